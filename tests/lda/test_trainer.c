/* The trainer: the same draws everywhere, resuming, and limits. */
#include <math.h>
#include <stdatomic.h>

#include "lda/backend.h"
#include "lda/io/reading.h"
#include "lda/training.h"

enum {
    DENSE_TOPICS = 13,
    SPARSE_TOPICS = LDA_MAX_DENSE_TOPICS + 5,
};

TestSuite(kernels_lda, .timeout = 900);

Test(kernels_lda, a_sweep_equals_the_references_with_the_schedules_of_a_gpu_and_a_cpu)
{
    clml_corpus *corpus = lda_test_corpus((lda_recipe){5, 60, 2, 6});
    const clml_lda_options options = lda_test_fixed_priors(0.3, 0.2, 5);
    const uint32_t topics[] = {DENSE_TOPICS, SPARSE_TOPICS};
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        lda_assert_agreement("group=8,cache=on,sync=launch", corpus, topics[i], &options, 1);
        lda_assert_agreement("group=1,cache=off,sync=launch", corpus, topics[i], &options, 1);
    }
    clml_corpus_destroy(corpus);
}

TestSuite(lda_trainer, .timeout = 600);

Test(lda_trainer, every_schedule_makes_the_references_draws)
{
    /* Its most frequent words are cut into several segments, have rows of changes, and have counts
     * past the histogram's table. */
    clml_corpus *corpus = lda_test_corpus((lda_recipe){200, 1500, 1, 30});
    const clml_lda_options options = {sizeof options, 7, 0.2, 0.05, 2, 1};
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        lda_assert_agreement(TEST_SCHEDULES[i], corpus, SPARSE_TOPICS, &options, 3);
    }
    /* A dense chain has only the size of its groups and their barrier to schedule. */
    lda_assert_agreement("", corpus, DENSE_TOPICS, &options, 3);
    lda_assert_agreement("group=64,sync=barrier", corpus, DENSE_TOPICS, &options, 3);
    clml_corpus_destroy(corpus);
}

Test(lda_trainer, any_number_of_topics_and_any_priors_agree_with_the_reference)
{
    const double cases[][3] = {{1, 1, 0.01},      {2, 1e4, 1e4},      {128, 1e-8, 1e-6},
                               {129, 1e-8, 1e-6}, {1025, 0.05, 0.01}, {10000, 1e-5, 0.01},
                               {32768, 1e4, 1e-6}};
    clml_corpus *corpus = lda_test_corpus((lda_recipe){60, 90, 5, 500});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const clml_lda_options options = {
            sizeof options, UINT64_MAX - i, cases[i][1], cases[i][2], 4, 0};
        lda_assert_agreement(NULL, corpus, (uint32_t)cases[i][0], &options, 6);
    }
    clml_corpus_destroy(corpus);
    corpus = lda_test_corpus((lda_recipe){2, 1, 1, 1}); /* An empty document, and one token. */
    lda_assert_agreement(NULL, corpus, 3, NULL, 120);
    lda_assert_agreement(NULL, corpus, SPARSE_TOPICS, NULL, 120);
    clml_corpus_destroy(corpus);
}

static clml_bytes *train_on_threads(size_t threads, const clml_corpus *corpus, uint32_t topics)
{
    clml_context *context = test_reference_context(threads);
    clml_lda_model *model = lda_test_train(context, corpus, topics, NULL, 1);
    clml_bytes *bytes;
    ASSERT_OK(clml_lda_model_encode(model, CLML_LDA_SAVE_ASSIGNMENTS, &bytes, &test_error));
    clml_lda_model_destroy(model);
    clml_context_destroy(context);
    return bytes;
}

/* The corpus is large enough for every pass to be divided, and for the slots of one step to be
 * arranged in two parts. */
Test(lda_trainer, the_model_does_not_depend_on_the_threads)
{
    clml_corpus *corpus = lda_test_corpus((lda_recipe){30000, 40, 3, 3000});
    const uint32_t topics[] = {DENSE_TOPICS, SPARSE_TOPICS};
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        clml_bytes *alone = train_on_threads(1, corpus, topics[i]);
        clml_bytes *shared = train_on_threads(19, corpus, topics[i]);
        cr_assert(alone->size == shared->size &&
                  memcmp(alone->data, shared->data, alone->size) == 0);

        clml_lda_load_options options = CLML_LDA_LOAD_OPTIONS_INIT;
        options.threads = 5;
        clml_lda_model *model;
        ASSERT_OK(
            clml_lda_model_decode_with(shared->data, shared->size, &options, &model, &test_error));
        cr_assert(clml_lda_model_was_trained_on(model, corpus));
        clml_lda_model_destroy(model);
        clml_bytes_free(alone);
        clml_bytes_free(shared);
    }
    clml_corpus_destroy(corpus);
}

static bool stop_at_seven(const clml_progress *progress, void *user)
{
    (void)user;
    return progress->done < 7;
}

Test(lda_trainer, a_run_cancelled_and_resumed_on_another_device_ends_as_an_unbroken_one)
{
    clml_corpus *corpus = lda_test_corpus((lda_recipe){80, 60, 4, 200});
    clml_context *device = test_context(test_device(), NULL);
    clml_context *reference = test_context("ref", NULL);
    const clml_lda_options options = {sizeof options, 3, 0, 0.01, 3, 4};
    clml_lda_model *unbroken = lda_test_train(reference, corpus, 6, &options, 25);

    clml_lda_trainer *trainer;
    clml_lda_model *model;
    ASSERT_OK(clml_lda_trainer_create(reference, corpus, 6, &options, &trainer, &test_error));
    ASSERT_FAILS(clml_lda_trainer_run(trainer, 25, stop_at_seven, NULL, &test_error),
                 CLML_CANCELLED, "cancelled");
    ASSERT_OK(clml_lda_trainer_get_model(trainer, &model, &test_error));
    clml_lda_trainer_destroy(trainer);

    clml_corpus *other = lda_test_corpus((lda_recipe){80, 60, 4, 200});
    ASSERT_FAILS(clml_lda_trainer_resume(device, other, model, &trainer, &test_error),
                 CLML_ERROR_ARGUMENT, "not the one");
    ASSERT_OK(clml_lda_trainer_resume(device, corpus, model, &trainer, &test_error));
    clml_lda_model_destroy(model);
    ASSERT_OK(clml_lda_trainer_run(trainer, 25 - clml_lda_trainer_sweeps(trainer), NULL, NULL,
                                   &test_error));
    cr_assert_eq(clml_lda_trainer_last_record(trainer).sweep, 20);
    ASSERT_OK(clml_lda_trainer_get_model(trainer, &model, &test_error));
    lda_assert_identical(model, unbroken, "resumed");

    clml_lda_trainer_destroy(trainer);
    clml_lda_model_destroy(model);
    clml_lda_model_destroy(unbroken);
    clml_corpus_destroy(other);
    clml_corpus_destroy(corpus);
    clml_context_destroy(reference);
    clml_context_destroy(device);
}

Test(lda_trainer, bad_options_are_named)
{
    clml_corpus *corpus = lda_test_corpus((lda_recipe){5, 9, 1, 9});
    clml_context *context = test_context("ref", NULL);
    const struct {
        uint32_t topics;
        double alpha;
        double beta;
        const char *cause;
    } cases[] = {{0, 1, 1, "topics is 0"},
                 {40000, 1, 1, "1 to 32768"},
                 {2, -1, 1, "alpha is -1"},
                 {2, NAN, 1, "alpha"},
                 {2, 1, 0, "beta is 0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const clml_lda_options options = lda_test_fixed_priors(cases[i].alpha, cases[i].beta, 1);
        clml_lda_trainer *trainer;
        ASSERT_FAILS(clml_lda_trainer_create(context, corpus, cases[i].topics, &options, &trainer,
                                             &test_error),
                     CLML_ERROR_ARGUMENT, cases[i].cause);
    }
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

Test(lda_trainer, counts_are_dense_only_where_they_are_few_and_fit_a_sign)
{
    const struct {
        size_t words;
        uint64_t tokens;
        uint32_t topics;
        bool is_dense;
    } cases[] = {{10000, 100, LDA_MAX_DENSE_TOPICS, true},
                 {10000, 100, LDA_MAX_DENSE_TOPICS + 1, false},
                 {1000000, 1000000, 50, false},
                 {1000000, 30000000, 50, true},
                 {10000, 3000000000, 1, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const uint64_t offsets[] = {0, cases[i].tokens};
        const clml_corpus_info corpus = {.document_count = 1, cases[i].words, offsets[1], offsets};
        lda_chain chain;
        ASSERT_OK(lda_chain_make(&corpus, NULL, cases[i].topics, 1, &chain, &test_error));
        cr_assert_eq(chain.is_dense, cases[i].is_dense, "case %zu", i);
    }
}

Test(lda_trainer, every_narrow_counter_is_checked_up_front)
{
    lda_chain chain;
    uint64_t offsets[] = {0, 2000000000, 4000000000, 6000000000};
    ASSERT_OK(lda_chain_make(&(clml_corpus_info){.document_count = 2, 9, offsets[2], offsets}, NULL,
                             2, 1, &chain, &test_error));
    ASSERT_FAILS(lda_chain_make(&(clml_corpus_info){.document_count = 3, 9, offsets[3], offsets},
                                NULL, 2, 1, &chain, &test_error),
                 CLML_ERROR_LIMIT, "6000000000 tokens");
    ASSERT_FAILS(lda_chain_make(&(clml_corpus_info){.document_count = 2, 9, offsets[2], offsets},
                                NULL, 10000, 1, &chain, &test_error),
                 CLML_ERROR_LIMIT, "limit is 262143");
    ASSERT_FAILS(lda_chain_make(&(clml_corpus_info){.document_count = 0, 9, 0, offsets}, NULL, 2, 1,
                                &chain, &test_error),
                 CLML_ERROR_ARGUMENT, "no words");

    /* One topic that holds over 2^31 tokens, all of one word: the likelihood is that of the word.
     */
    lda_histogram histogram;
    ASSERT_OK(lda_histogram_create(&(clml_corpus_info){.document_count = 2, 1, offsets[2], offsets},
                                   NULL, 1, &histogram, &test_error));
    ASSERT_OK(lda_histogram_add(&histogram, 0, 2000000000, &test_error));
    ASSERT_OK(lda_histogram_add(&histogram, 0, 2000000000, &test_error));
    ASSERT_OK(lda_histogram_add(&histogram, 1, 4000000000, &test_error));
    ASSERT_OK(lda_histogram_finish(&histogram, &test_error));
    cr_assert(histogram.topic_tokens[0] == 4000000000 &&
              fabs(lda_log_likelihood(&histogram, 1, &(double){1}, 1)) < 1e-3);
    lda_histogram_free(&histogram);
}

static atomic_size_t started_threads;

/* Stands in for GLib's function in the test program, to count the threads of parallel_for. */
GThread *g_thread_try_new(const char *name, GThreadFunc run, void *user,
                          G_GNUC_UNUSED GError **error)
{
    started_threads++;
    return g_thread_new(name, run, user);
}

Test(lda_trainer, a_thread_limit_of_one_starts_no_thread, .fini = reading_end)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t line = 0; line < 100000; line++) {
        g_string_append(text, "pear fig plum apple lime kiwi\n");
    }
    const clml_corpus *corpus = reading_parse(text->str, READ_OPTIONS(.format = CLML_CORPUS_LINES));
    clml_context *context = test_reference_context(1);
    started_threads = 0;
    clml_lda_model_destroy(lda_test_train(context, corpus, SPARSE_TOPICS, NULL, 0));
    cr_assert_eq(started_threads, 0);
    clml_context_destroy(context);
}
