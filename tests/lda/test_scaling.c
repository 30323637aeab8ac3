/* The same states on several devices, in little memory, and on several ranks. */
#include <stdlib.h>
#include <string.h>

#include "lda/backend.h"
#include "lda/training.h"
#include "support/ranks.h"

TestSuite(lda_scaling, .timeout = 600);

enum {
    SWEEPS = 3,
    MAX_RANKS = 3,
};

static const uint32_t TOPICS[] = {13, LDA_MAX_DENSE_TOPICS + 5};
/* Fitting the priors puts the tallies into the states. */
static const clml_lda_options OPTIONS = {sizeof OPTIONS, 7, 0.2, 0.05, 1, 1};
/* It has frequent words and rare ones, and counts past the histogram's table. */
static const lda_recipe RECIPE = {600, 400, 2, 6000};

/* Gives the statistics of a run that equals the reference's. */
static clml_stats check_run(clml_context_options options, const clml_corpus *corpus,
                            uint32_t topics)
{
    clml_context *reference = test_context("ref", NULL);
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    clml_lda_model *expected = lda_test_train(reference, corpus, topics, &OPTIONS, SWEEPS);
    clml_lda_model *got = lda_test_train(context, corpus, topics, &OPTIONS, SWEEPS);
    lda_assert_identical(got, expected,
                         test_format("%u topics on %s in %" G_GUINT64_FORMAT " bytes", topics,
                                     options.device, options.memory_limit));
    const clml_stats stats = test_stats(context);
    clml_lda_model_destroy(got);
    clml_lda_model_destroy(expected);
    clml_context_destroy(context);
    clml_context_destroy(reference);
    return stats;
}

Test(lda_scaling, two_devices_make_the_references_draws_however_they_share)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_two_devices();
    clml_corpus *corpus = lda_test_corpus(RECIPE);
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++) {
        options.schedule = "split=shifting";
        options.memory_limit = 0;
        options.memory_limit = check_run(options, corpus, TOPICS[i]).peak_device_bytes / 8;
        options.schedule = "split=even";
        check_run(options, corpus, TOPICS[i]);
    }
    clml_corpus_destroy(corpus);
}

Test(lda_scaling, a_quarter_of_the_memory_or_less_makes_the_references_draws)
{
    clml_corpus *corpus = lda_test_corpus(RECIPE);
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++) {
        clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
        options.device = test_device();
        const clml_stats whole = check_run(options, corpus, TOPICS[i]);
        for (uint64_t part = 4; part <= 8; part *= 2) {
            options.memory_limit = whole.peak_device_bytes / part;
            const clml_stats streamed = check_run(options, corpus, TOPICS[i]);
            cr_assert_leq(streamed.peak_device_bytes, options.memory_limit);
            cr_assert_gt(streamed.moved_bytes, whole.moved_bytes);
        }
        options.memory_limit = 20000;
        clml_context *context;
        clml_lda_trainer *trainer;
        ASSERT_OK(clml_context_create(&options, &context, &test_error));
        ASSERT_FAILS(
            clml_lda_trainer_create(context, corpus, TOPICS[i], NULL, &trainer, &test_error),
            CLML_ERROR_MEMORY, "memory limit");
        clml_context_destroy(context);
    }
    clml_corpus_destroy(corpus);
}

typedef struct job {
    const clml_corpus_info *corpus;
    uint32_t topics;
    const size_t *starts; /* Of each rank's documents. */
    uint16_t *assignments;
    double likelihoods[MAX_RANKS];
} job;

/* Criterion cannot assert on the threads of ranks, so a failure ends the test's process. */
static void must(clml_status status)
{
    g_assert(status == CLML_OK);
}

static double run_chain(clml_context *context, const lda_chain *chain, uint16_t *assignments)
{
    g_autofree double *alphas = lda_test_alphas(chain->topics, OPTIONS.alpha);
    uint16_t *start = lda_chain_start(chain);
    lda_backend *backend;
    lda_histogram histogram;
    must(lda_backend_create(context, chain, start, &backend, NULL));
    must(backend->set_priors(backend, alphas, OPTIONS.beta, NULL));
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++) {
        must(backend->sweep(backend, sweep, NULL));
    }
    must(backend->read_assignments(backend, assignments, NULL));
    must(lda_histogram_create(chain->corpus, &chain->ranks, chain->topics, &histogram, NULL));
    must(backend->fill_histogram(backend, &histogram, NULL));
    must(lda_histogram_finish(&histogram, NULL));
    const double likelihood =
        lda_log_likelihood(&histogram, chain->corpus->word_count, alphas, OPTIONS.beta);
    lda_histogram_free(&histogram);
    backend->destroy(backend);
    free(start);
    return likelihood;
}

/* Rank 0 is on the reference, and the others on the device: the last in little memory. */
static void train_share(const clml_ranks *ranks, void *user)
{
    job *j = user;
    const size_t first = j->starts[ranks->rank];
    const uint64_t first_token = j->corpus->offsets[first];
    clml_corpus_info share = *j->corpus;
    share.document_count = j->starts[ranks->rank + 1] - first;
    g_autofree uint64_t *offsets = g_new(uint64_t, share.document_count + 1);
    for (size_t d = 0; d <= share.document_count; d++) {
        offsets[d] = j->corpus->offsets[first + d] - first_token;
    }
    share.offsets = offsets;
    share.words += first_token;
    share.token_count = offsets[share.document_count];

    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = ranks->rank == 0 ? "ref" : test_device();
    options.memory_limit = ranks->rank == MAX_RANKS - 1 ? 1 << 20 : 0;
    options.ranks = ranks;
    clml_context *context;
    lda_chain chain;
    must(clml_context_create(&options, &context, NULL));
    must(lda_chain_make(&share, ranks, j->topics, OPTIONS.seed, &chain, NULL));
    j->likelihoods[ranks->rank] = run_chain(context, &chain, j->assignments + first_token);
    clml_context_destroy(context);
}

Test(lda_scaling, any_ranks_with_any_shares_make_the_draws_of_one)
{
    const size_t all = RECIPE.documents;
    const struct {
        size_t ranks;
        size_t starts[MAX_RANKS + 1];
    } cases[] = {{1, {0, all}}, {2, {0, 2, all}}, {3, {0, 101, 101, all}}, {3, {0, 0, 333, all}}};
    clml_corpus *corpus = lda_test_corpus(RECIPE);
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    for (size_t t = 0; t < G_N_ELEMENTS(TOPICS); t++) {
        job jobs[G_N_ELEMENTS(cases)];
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            jobs[i] =
                (job){info, TOPICS[t], cases[i].starts, g_new0(uint16_t, info->token_count), {0}};
            test_run_ranks(cases[i].ranks, train_share, &jobs[i]);
            cr_assert_arr_eq(jobs[i].assignments, jobs[0].assignments,
                             info->token_count * sizeof(uint16_t), "case %zu", i);
            for (size_t rank = 0; rank < cases[i].ranks; rank++) {
                cr_assert_eq(jobs[i].likelihoods[rank], jobs[0].likelihoods[0], "case %zu", i);
            }
        }
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            g_free(jobs[i].assignments);
        }
    }
    clml_corpus_destroy(corpus);
}
