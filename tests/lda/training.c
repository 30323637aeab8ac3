#include "lda/training.h"

#include <math.h>
#include <stdlib.h>

#include "lda/backend.h"
#include "lda/model/model.h"

clml_corpus *lda_test_corpus(lda_recipe recipe)
{
    GRand *random = test_random();
    GArray *offsets = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    GArray *words = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_set_size(offsets, 1);
    const uint32_t topic_words = recipe.words / recipe.topics;
    for (size_t d = 0; d < recipe.documents; d++) {
        const uint32_t mixed[] = {g_rand_int(random) % recipe.topics,
                                  g_rand_int(random) % recipe.topics};
        const uint32_t length =
            d < 3 ? MIN(d, recipe.longest) : g_rand_int(random) % (recipe.longest + 1);
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t rank = (uint32_t)pow(topic_words + 1, g_rand_double(random)) - 1;
            const uint32_t word = rank * recipe.topics + mixed[g_rand_int(random) % 3 == 0];
            g_array_append_val(words, word);
        }
        const uint64_t end = words->len;
        g_array_append_val(offsets, end);
    }
    const clml_corpus_arrays arrays = {sizeof arrays,
                                       recipe.documents,
                                       recipe.words,
                                       (uint64_t *)offsets->data,
                                       (uint32_t *)words->data,
                                       NULL,
                                       NULL};
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_create(&arrays, &corpus, &test_error));
    g_array_unref(offsets);
    g_array_unref(words);
    return corpus;
}

clml_lda_options lda_test_fixed_priors(double alpha, double beta, uint64_t seed)
{
    return (clml_lda_options){sizeof(clml_lda_options), seed, alpha, beta, 0, 0};
}

static clml_lda_model *run_and_end(clml_lda_trainer *trainer, uint32_t sweeps)
{
    clml_lda_model *model;
    ASSERT_OK(clml_lda_trainer_run(trainer, sweeps, NULL, NULL, &test_error));
    ASSERT_OK(clml_lda_trainer_get_model(trainer, &model, &test_error));
    clml_lda_trainer_destroy(trainer);
    return model;
}

clml_lda_model *lda_test_train(clml_context *context, const clml_corpus *corpus, uint32_t topics,
                               const clml_lda_options *options, uint32_t sweeps)
{
    clml_lda_trainer *trainer;
    ASSERT_OK(clml_lda_trainer_create(context, corpus, topics, options, &trainer, &test_error));
    return run_and_end(trainer, sweeps);
}

void lda_assert_identical(const clml_lda_model *a, const clml_lda_model *b, const char *what)
{
    const clml_lda_info *x = &a->info;
    const clml_lda_info *y = &b->info;
    cr_assert_arr_eq(x->assignments, y->assignments, x->token_count * sizeof(uint16_t),
                     "topics differ: %s", what);
    cr_assert_arr_eq(x->alpha, y->alpha, x->topic_count * sizeof(double), "alphas differ: %s",
                     what);
    cr_assert(x->beta == y->beta && x->log_likelihood == y->log_likelihood &&
                  x->sweeps == y->sweeps && x->record_count == y->record_count,
              "%s", what);
    cr_assert_arr_eq(x->records, y->records, x->record_count * sizeof(clml_lda_record),
                     "records differ: %s", what);
    cr_assert(isfinite(x->log_likelihood));
}

void lda_assert_agreement(const char *schedule, const clml_corpus *corpus, uint32_t topics,
                          const clml_lda_options *options, uint32_t sweeps)
{
    clml_context *contexts[] = {test_context("ref", NULL), test_context(test_device(), schedule)};
    clml_lda_model *expected = lda_test_train(contexts[0], corpus, topics, options, sweeps);
    clml_lda_model *got = lda_test_train(contexts[1], corpus, topics, options, sweeps);
    lda_assert_identical(got, expected,
                         test_format("%u topics under \"%s\"", topics, schedule ? schedule : ""));
    clml_lda_model_destroy(got);
    clml_lda_model_destroy(expected);
    clml_context_destroy(contexts[0]);
    clml_context_destroy(contexts[1]);
}

double *lda_test_alphas(uint32_t topics, double alpha)
{
    double *alphas = g_new(double, topics);
    for (uint32_t k = 0; k < topics; k++) {
        alphas[k] = alpha;
    }
    return alphas;
}

clml_lda_model *lda_test_model_of(clml_context *context, const clml_corpus *corpus, uint32_t topics,
                                  double alpha, double beta, const uint16_t *assignments)
{
    double *alphas = lda_test_alphas(topics, alpha);
    const clml_lda_info info = {
        .topic_count = topics,
        .alpha = alphas,
        .beta = beta,
        .assignments = g_memdup2(assignments, corpus->info.token_count * sizeof *assignments)};
    clml_lda_model *bare;
    clml_lda_trainer *trainer;
    ASSERT_OK(lda_model_create(&(clml_ranks)CLML_RANKS_INIT, 0, corpus, &info, &bare, &test_error));
    ASSERT_OK(clml_lda_trainer_resume(context, corpus, bare, &trainer, &test_error));
    clml_lda_model_destroy(bare);
    g_free(alphas);
    return run_and_end(trainer, 0);
}

double lda_test_likelihood(clml_context *context, const clml_corpus *corpus, uint32_t topics,
                           const clml_lda_options *options, uint32_t sweeps, bool is_dense)
{
    lda_chain chain;
    ASSERT_OK(lda_chain_make(&corpus->info, NULL, topics, options->seed, &chain, &test_error));
    chain.is_dense = is_dense;
    uint16_t *assignments = lda_chain_start(&chain);
    g_autofree double *alphas = lda_test_alphas(topics, options->alpha);
    lda_backend *backend;
    ASSERT_OK(lda_backend_create(context, &chain, assignments, &backend, &test_error));
    ASSERT_OK(backend->set_priors(backend, alphas, options->beta, &test_error));
    for (uint32_t sweep = 0; sweep < sweeps; sweep++) {
        ASSERT_OK(backend->sweep(backend, sweep, &test_error));
    }
    ASSERT_OK(backend->read_assignments(backend, assignments, &test_error));
    backend->destroy(backend);
    clml_lda_model *model =
        lda_test_model_of(context, corpus, topics, options->alpha, options->beta, assignments);
    const double likelihood = model->info.log_likelihood;
    clml_lda_model_destroy(model);
    free(assignments);
    return likelihood;
}
