/* The held-out split, and the comparison of numbers of topics. */
#include <clml/lda_compare.h>
#include <math.h>

#include "lda/model/small_models.h"

TestSuite(lda_compare, .timeout = 60);

#define TWO_THEMES "aabbc|abbcc|aabcc|abcab|ddeef|deeff|ddeff|defde||cbaab"

Test(lda_compare, a_split_keeps_copies_together_and_loses_nothing)
{
    clml_corpus *corpus = small_corpus("ab|ba|cd||dc|ef|fe");
    clml_corpus *training;
    clml_corpus *held_out;
    for (uint64_t seed = 0; seed < 8; seed++) {
        ASSERT_OK(clml_corpus_split(corpus, 0.1, seed, &training, &held_out, &test_error));
        const clml_corpus_info *held = clml_corpus_get_info(held_out);
        cr_assert(held->document_count == 2 && held->words[0] == held->words[3]);
        cr_assert_eq(clml_corpus_get_info(training)->document_count, 5);
        clml_corpus_destroy(training);
        clml_corpus_destroy(held_out);
    }
    ASSERT_FAILS(clml_corpus_split(corpus, NAN, 1, &training, &held_out, &test_error),
                 CLML_ERROR_ARGUMENT, "between 0 and 1");
    cr_assert(!training && !held_out);
    clml_corpus_destroy(corpus);
}

Test(lda_compare, the_mean_coherence_skips_topics_without_a_score)
{
    const clml_lda_coherence scores[] = {{NAN, NAN}, {0.5, -1}, {0, -3}};
    const clml_lda_coherence mean = clml_lda_mean_coherence(scores, 3);
    cr_assert(mean.npmi == 0.25 && mean.umass == -2);
    cr_assert(isnan(clml_lda_mean_coherence(scores, 1).npmi));
}

typedef struct observer {
    clml_progress last;
    uint64_t cancel_at;
    size_t results;
} observer;

static bool observe_progress(const clml_progress *progress, void *user)
{
    observer *seen = user;
    seen->last = *progress;
    return progress->done != seen->cancel_at;
}

static void observe_result(const clml_lda_comparison *result, void *user)
{
    observer *seen = user;
    cr_assert_eq(result->topic_count, ++seen->results);
}

Test(lda_compare, the_true_number_of_topics_scores_best)
{
    clml_corpus *corpus = small_corpus(TWO_THEMES);
    clml_context_options on_host = CLML_CONTEXT_OPTIONS_INIT;
    on_host.device = "ref";
    clml_context *context;
    ASSERT_OK(clml_context_create(&on_host, &context, &test_error));
    clml_lda_options training = CLML_LDA_OPTIONS_INIT;
    training.alpha = 0.1;
    observer seen = {0};
    const clml_lda_compare_options usual = {sizeof usual,     &training,      NULL, 50, 2, 0.2, 3,
                                            observe_progress, observe_result, &seen};
    const uint32_t counts[] = {1, 2};
    clml_lda_comparison results[2];
    ASSERT_OK(clml_lda_compare(context, corpus, counts, 2, &usual, results, &test_error));
    cr_assert(seen.results == 2 && seen.last.done == 200 && seen.last.total == 200);
    cr_assert_lt(results[1].perplexity, results[0].perplexity);
    cr_assert(results[1].stability == 1 && results[1].coherence.npmi == 1);

    seen = (observer){.cancel_at = 160};
    ASSERT_FAILS(clml_lda_compare(context, corpus, counts, 2, &usual, results, &test_error),
                 CLML_CANCELLED, "cancelled");
    cr_assert(seen.results == 1 && seen.last.done == 160);
    clml_lda_compare_options no_seeds = usual;
    no_seeds.seeds = 0;
    ASSERT_FAILS(clml_lda_compare(context, corpus, counts, 2, &no_seeds, results, &test_error),
                 CLML_ERROR_ARGUMENT, "at least one seed");
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}
