#include <math.h>
#include <string.h>

#include "lda/training.h"
#include "small_models.h"

TestSuite(lda_apply, .timeout = 60);

static void infer(const clml_lda_model *model, const char *text,
                  const clml_lda_infer_options *options, double *shares)
{
    clml_corpus *corpus = small_corpus(text);
    ASSERT_OK(clml_lda_infer(model, corpus, 0, corpus->info.document_count, options, shares,
                             &test_error));
    clml_corpus_destroy(corpus);
}

static clml_lda_perplexity complete(const clml_lda_model *model, const char *text, uint32_t threads)
{
    clml_corpus *corpus = small_corpus(text);
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.threads = threads;
    clml_lda_perplexity *result = NULL;
    ASSERT_OK(clml_lda_measure_perplexity(model, corpus, &options, &result, &test_error));
    const clml_lda_perplexity copy = *result;
    clml_lda_perplexity_free(result);
    clml_corpus_destroy(corpus);
    return copy;
}

Test(lda_apply, shares_converge_to_the_exact_posterior_mean)
{
    enum {
        TOPICS = 3,
        STATES = TOPICS * TOPICS * TOPICS * TOPICS
    };
    const size_t words[] = {0, 0, 1, 2};
    clml_lda_model *model = small_model(SMALL_TEXT, TOPICS);
    double phi[TOPICS][SMALL_WORDS];
    for (uint32_t topic = 0; topic < TOPICS; topic++) {
        ASSERT_OK(clml_lda_model_topic_words(model, topic, phi[topic], &test_error));
    }
    double total = 0;
    double expected[TOPICS] = {0};
    for (size_t state = 0; state < STATES; state++) {
        double counts[TOPICS] = {0.25, 0.5, 0.75};
        double weight = 1;
        for (size_t i = 0, rest = state; i < G_N_ELEMENTS(words); i++, rest /= TOPICS) {
            weight *= counts[rest % TOPICS]++ * phi[rest % TOPICS][words[i]];
        }
        total += weight;
        for (size_t topic = 0; topic < TOPICS; topic++) {
            expected[topic] += weight * counts[topic] / 5.5;
        }
    }
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.sweeps = 200000; /* The standard error is then about 0.001. */
    double shares[TOPICS];
    infer(model, "aabc", &options, shares);
    for (size_t topic = 0; topic < TOPICS; topic++) {
        cr_assert_float_eq(shares[topic], expected[topic] / total, 0.005);
    }
    clml_lda_model_destroy(model);
}

Test(lda_apply, a_document_does_not_depend_on_its_batch_or_the_threads)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    double alone[2];
    infer(model, "aabcdd", &options, alone);
    double shares[5][2];
    clml_corpus *corpus = small_corpus("ccc|aabcdd||dfcbeada|aabcdd");
    for (options.threads = 1; options.threads < 8; options.threads++) {
        const size_t first = options.threads % 2;
        memset(shares, 0, sizeof shares);
        ASSERT_OK(
            clml_lda_infer(model, corpus, first, 5 - first, &options, shares[first], &test_error));
        cr_assert_arr_eq(shares[1], alone, sizeof alone);
        cr_assert_arr_eq(shares[3], alone, sizeof alone, "order and unseen words do not matter");
        cr_assert_arr_eq(shares[4], alone, sizeof alone);
    }
    options.seed++;
    infer(model, "aabcdd", &options, shares[0]);
    cr_assert_neq(shares[0][0], alone[0]);
    const char *text = "aabcdd|ccab|bbbdda|cd";
    cr_assert_eq(complete(model, text, 1).perplexity, complete(model, text, 4).perplexity);
    clml_corpus_destroy(corpus);
    clml_lda_model_destroy(model);
}

Test(lda_apply, no_words_one_word_and_one_topic)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    double shares[6];
    infer(model, "|ef|c", NULL, shares);
    for (size_t document = 0; document < 2; document++) {
        ASSERT_NEAR(shares[2 * document], 1.0 / 3);
        ASSERT_NEAR(shares[2 * document + 1], 2.0 / 3);
    }
    ASSERT_NEAR(shares[4] + shares[5], 1);
    cr_assert(shares[5] > 2.0 / 3 && shares[5] <= 1.5 / 1.75);
    clml_lda_model_destroy(model);

    model = small_model("a0a0b0", 1);
    infer(model, "|a|abb", NULL, shares);
    cr_assert(shares[0] == 1 && shares[1] == 1 && shares[2] == 1);
    const clml_lda_perplexity result = complete(model, "aaaaaf||b|bbc", 0);
    cr_assert(result.tokens_observed == 5 && result.tokens_scored == 3 &&
              result.tokens_dropped == 2);
    ASSERT_NEAR(result.log_likelihood, (2 * log(2.5 / 6) + log(1.5 / 6)) / 3);
    ASSERT_NEAR(result.perplexity, exp(-result.log_likelihood));
    clml_lda_model_destroy(model);
}

/* Two kinds of document with three words each, so that the true perplexity is 3. */
Test(lda_apply, perplexity_does_not_explode_with_spare_topics)
{
    enum {
        DOCUMENTS = 40,
        LENGTH = 60
    };
    char text[DOCUMENTS][LENGTH + 1];
    for (size_t document = 0; document < DOCUMENTS; document++) {
        for (size_t i = 0; i < LENGTH; i++) {
            text[document][i] = (char)('a' + document % 2 * 3 + i * 3 / LENGTH);
        }
        text[document][LENGTH] = document + 1 < DOCUMENTS ? '|' : '\0';
    }
    clml_corpus *corpus = small_corpus((const char *)text);
    const uint32_t topic_counts[] = {1, 2, 20, 10000};
    for (size_t i = 0; i < G_N_ELEMENTS(topic_counts); i++) {
        const uint32_t topics = topic_counts[i];
        uint16_t assignments[DOCUMENTS * LENGTH];
        for (size_t token = 0; token < G_N_ELEMENTS(assignments); token++) {
            assignments[token] = (uint16_t)(token / LENGTH % topics);
        }
        g_autofree double *alpha = g_new(double, topics);
        for (size_t topic = 0; topic < topics; topic++) {
            alpha[topic] = 0.1 / topics;
        }
        clml_lda_model *model = model_of(corpus, assignments, topics, alpha, 0.01);
        const double perplexity = complete(model, (const char *)text, 0).perplexity;
        const double truth = topics == 1 ? 6 : 3;
        cr_assert(perplexity > truth - 1e-9 && perplexity < truth * 1.1, "%u topics: %g", topics,
                  perplexity);
        clml_lda_model_destroy(model);
    }
    clml_corpus_destroy(corpus);
}

Test(lda_apply, coherence_follows_the_formulas)
{
    clml_lda_model *model = small_model("a0a0a0b0b0c0|e1e1a1|f2", 4);
    clml_corpus *corpus = small_corpus("aabb|ba|ca|d|a");
    clml_lda_coherence scores[4];
    ASSERT_OK(clml_lda_measure_coherence(model, corpus, NULL, scores, &test_error));
    const double ab = log(0.4 / (0.8 * 0.4)) / -log(0.4);
    const double ac = log(0.2 / (0.8 * 0.2)) / -log(0.2);
    ASSERT_NEAR(scores[0].npmi, (ab + ac - 1) / 3);
    ASSERT_NEAR(scores[0].umass, log(3.0 / 4) + log(2.0 / 4) + log(1.0 / 2));
    cr_assert(scores[1].npmi == -1 && scores[1].umass == 0);
    cr_assert(isnan(scores[2].npmi) && isnan(scores[3].umass));
    clml_corpus_destroy(corpus);

    corpus = small_corpus("abe|eba");
    clml_lda_coherence_options options = CLML_LDA_COHERENCE_OPTIONS_INIT;
    options.top_words = 2;
    ASSERT_OK(clml_lda_measure_coherence(model, corpus, &options, scores, &test_error));
    cr_assert(scores[0].npmi == 1 && scores[1].npmi == 1);
    ASSERT_NEAR(scores[1].umass, log(3.0 / 2));
    options.top_words = 1;
    ASSERT_FAILS(clml_lda_measure_coherence(model, corpus, &options, scores, &test_error),
                 CLML_ERROR_ARGUMENT, "top_words is 1");
    clml_corpus_destroy(corpus);
    clml_lda_model_destroy(model);
}

/* The documents that have both words. */
static double count_together(const clml_corpus_info *corpus, uint32_t first, uint32_t second)
{
    double count = 0;
    for (size_t d = 0; d < corpus->document_count; d++) {
        bool has[] = {false, false};
        for (size_t i = corpus->offsets[d]; i < corpus->offsets[d + 1]; i++) {
            has[0] |= corpus->words[i] == first;
            has[1] |= corpus->words[i] == second;
        }
        count += has[0] && has[1];
    }
    return count;
}

Test(lda_apply, coherence_counts_every_document_once_on_any_threads)
{
    clml_corpus *corpus = lda_test_corpus((lda_recipe){333, 12, 4, 200});
    clml_context *context = test_context("ref", NULL);
    clml_lda_model *model = lda_test_train(context, corpus, 5, NULL, 1);
    clml_lda_top_words *top;
    ASSERT_OK(clml_lda_model_top_words(model, 10, &top, &test_error));
    double expected[5] = {0};
    for (size_t k = 0; k < G_N_ELEMENTS(expected); k++) {
        for (size_t lower = top->offsets[k]; lower < top->offsets[k + 1]; lower++) {
            for (size_t higher = top->offsets[k]; higher < lower; higher++) {
                const uint32_t word = top->words[higher].word;
                expected[k] +=
                    log((count_together(&corpus->info, word, top->words[lower].word) + 1) /
                        count_together(&corpus->info, word, word));
            }
        }
    }
    clml_lda_coherence_options options = CLML_LDA_COHERENCE_OPTIONS_INIT;
    for (options.threads = 1; options.threads < 5; options.threads++) {
        clml_lda_coherence scores[G_N_ELEMENTS(expected)];
        ASSERT_OK(clml_lda_measure_coherence(model, corpus, &options, scores, &test_error));
        for (size_t k = 0; k < G_N_ELEMENTS(expected); k++) {
            ASSERT_NEAR(scores[k].umass, expected[k]);
        }
    }
    clml_lda_top_words_free(top);
    clml_lda_model_destroy(model);
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

static bool stop_at_two(const clml_progress *progress, void *last)
{
    *(clml_progress *)last = *progress;
    return progress->done < 2;
}

Test(lda_apply, cancelling_and_refusals)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    clml_corpus *corpus = small_corpus("a|b|ce");
    double shares[6];
    clml_progress last = {0};
    clml_lda_infer_options options = {sizeof options, 1, 10, 5, 1, 0, stop_at_two, &last, NULL};
    ASSERT_FAILS(clml_lda_infer(model, corpus, 0, 3, &options, shares, &test_error), CLML_CANCELLED,
                 "");
    cr_assert(last.done == 2 && last.total == 3);
    options.burn_in = options.sweeps;
    ASSERT_FAILS(clml_lda_infer(model, corpus, 0, 3, &options, shares, &test_error),
                 CLML_ERROR_ARGUMENT, "burn-in");
    ASSERT_FAILS(clml_lda_infer(model, corpus, 2, SIZE_MAX, NULL, shares, &test_error),
                 CLML_ERROR_ARGUMENT, "corpus has 3");
    clml_lda_perplexity *perplexity = NULL;
    ASSERT_FAILS(clml_lda_measure_perplexity(model, corpus, NULL, &perplexity, &test_error),
                 CLML_ERROR_ARGUMENT, "nothing to score");

    *(char *)corpus->vocabulary.text.items = 'z';
    clml_lda_coherence scores[2];
    ASSERT_FAILS(clml_lda_infer(model, corpus, 0, 3, NULL, shares, &test_error),
                 CLML_ERROR_ARGUMENT, "vocabulary");
    ASSERT_FAILS(clml_lda_measure_coherence(model, corpus, NULL, scores, &test_error),
                 CLML_ERROR_ARGUMENT, "vocabulary");
    clml_corpus_destroy(corpus);
    clml_lda_model_destroy(model);
}
