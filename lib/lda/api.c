/* The trainer: it runs the sweeps on a backend, records the likelihood and fits the priors. */
#include <clml/lda.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/memory.h"
#include "core/options.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "lda/backend.h"
#include "lda/model/model.h"
#include "runtime/runtime.h"

OPTIONS_DEFINE(clml_lda_options, CLML_LDA_OPTIONS_INIT, burn_in);

enum {
    RECORD_INTERVAL = 10
};

static const double DEFAULT_ALPHA_SUM = 5;

struct clml_lda_trainer {
    clml_context *context;
    const clml_corpus *corpus;
    clml_lda_options options; /* With beta as last fitted. */
    double *alpha;
    lda_chain chain;
    lda_backend *backend;
    lda_histogram histogram;
    bool histogram_is_current; /* No sweep has run since it was filled. */
    bool is_broken;            /* A sweep failed part of the way. */
    uint32_t sweeps;
    array records;
};

void clml_lda_trainer_destroy(clml_lda_trainer *trainer)
{
    if (!trainer) {
        return;
    }
    if (trainer->backend) {
        trainer->backend->destroy(trainer->backend);
    }
    lda_histogram_free(&trainer->histogram);
    free(trainer->alpha);
    free(trainer->records.items);
    free(trainer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_lda_trainer, clml_lda_trainer_destroy)

static clml_status update_histogram(clml_lda_trainer *trainer, clml_error *error)
{
    if (!trainer->histogram_is_current) {
        lda_histogram_clear(&trainer->histogram);
        TRY(trainer->backend->fill_histogram(trainer->backend, &trainer->histogram, error));
        TRY(lda_histogram_finish(&trainer->histogram, error));
        trainer->histogram_is_current = true;
    }
    return CLML_OK;
}

static clml_status measure(clml_lda_trainer *trainer, double *per_token, clml_error *error)
{
    TRY(update_histogram(trainer, error));
    const double start = rt_clock();
    *per_token = lda_log_likelihood(&trainer->histogram, trainer->corpus->info.word_count,
                                    trainer->alpha, trainer->options.beta) /
                 (double)trainer->chain.all_tokens;
    rt_stage_done(trainer->context, "lda.likelihood", start);
    return CLML_OK;
}

static clml_status record(clml_lda_trainer *trainer, clml_error *error)
{
    clml_lda_record now = {.sweep = trainer->sweeps};
    TRY(measure(trainer, &now.log_likelihood, error));
    return array_add(&trainer->records, &now, 1, sizeof now)
               ? CLML_OK
               : FAIL_MEMORY(error, "the record of likelihoods");
}

/* Sets up everything but the alphas' values and the backend. */
static clml_status prepare(clml_lda_trainer *trainer, uint32_t topics, clml_error *error)
{
    const clml_ranks *ranks = rt_context_ranks(trainer->context);
    TRY(lda_chain_make(&trainer->corpus->info, ranks, topics, trainer->options.seed,
                       &trainer->chain, error));
    trainer->chain.thread_limit = rt_context_thread_limit(trainer->context);
    TRY(lda_histogram_create(&trainer->corpus->info, ranks, topics, &trainer->histogram, error));
    trainer->alpha = calloc(topics, sizeof *trainer->alpha);
    return trainer->alpha ? CLML_OK : FAIL_MEMORY(error, "the priors");
}

/* Compares the settings that lda_chain_make does not. Ranks that differed in them would train a
 * wrong model. */
static clml_status check_ranks_agree(const clml_lda_trainer *trainer, clml_error *error)
{
    const clml_ranks *ranks = &trainer->chain.ranks;
    if (ranks->count == 1) {
        return CLML_OK;
    }
    const clml_lda_options *options = &trainer->options;
    const double settings[] = {trainer->alpha[0], options->beta, options->optimize_interval,
                               options->burn_in};
    const array *words = &trainer->corpus->vocabulary.text;
    TRY(ranks_check_same(ranks, crc32_z(0, (const Bytef *)settings, sizeof settings),
                         "the priors or when they are fitted", error));
    return ranks_check_same(ranks, crc32_z(0, words->items, words->count), "the vocabulary", error);
}

static clml_status start_backend(clml_lda_trainer *trainer, const uint16_t *assignments,
                                 clml_error *error)
{
    TRY(check_ranks_agree(trainer, error));
    TRY(lda_backend_create(trainer->context, &trainer->chain, assignments, &trainer->backend,
                           error));
    return trainer->backend->set_priors(trainer->backend, trainer->alpha, trainer->options.beta,
                                        error);
}

static clml_status start_afresh(clml_lda_trainer *trainer, uint32_t topics,
                                const clml_lda_options *options, clml_error *error)
{
    TRY(options_read(&trainer->options, options, "clml_lda_options", error));
    TRY(prepare(trainer, topics, error));
    const double alpha =
        trainer->options.alpha == 0 ? DEFAULT_ALPHA_SUM / topics : trainer->options.alpha;
    const double beta = trainer->options.beta;
    if (!(alpha >= LDA_MIN_ALPHA && alpha <= LDA_MAX_PRIOR)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "alpha is %g; it must be from %g to %g for each topic", alpha, LDA_MIN_ALPHA,
                    LDA_MAX_PRIOR);
    }
    if (!(beta >= LDA_MIN_BETA && beta <= LDA_MAX_PRIOR)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "beta is %g; it must be from %g to %g", beta,
                    LDA_MIN_BETA, LDA_MAX_PRIOR);
    }
    for (uint32_t k = 0; k < topics; k++) {
        trainer->alpha[k] = alpha;
    }
    const double start = rt_clock();
    g_autofree uint16_t *assignments = lda_chain_start(&trainer->chain);
    rt_stage_done(trainer->context, "lda.first_topics", start);
    TRY(assignments ? start_backend(trainer, assignments, error)
                    : FAIL_MEMORY(error, "the topic assignments"));
    return record(trainer, error);
}

static clml_status start_from(clml_lda_trainer *trainer, const clml_lda_info *saved,
                              const uint16_t *assignments, clml_error *error)
{
    trainer->options = (clml_lda_options){sizeof trainer->options,  saved->seed,   0, saved->beta,
                                          saved->optimize_interval, saved->burn_in};
    trainer->sweeps = saved->sweeps;
    TRY(prepare(trainer, saved->topic_count, error));
    memcpy(trainer->alpha, saved->alpha, saved->topic_count * sizeof *trainer->alpha);
    TRY(start_backend(trainer, assignments, error));
    if (saved->record_count == 0) {
        return record(trainer, error);
    }
    return array_add(&trainer->records, saved->records, saved->record_count, sizeof *saved->records)
               ? CLML_OK
               : FAIL_MEMORY(error, "the record of likelihoods");
}

static clml_status allocate(clml_context *context, const clml_corpus *corpus,
                            clml_lda_trainer **out, clml_error *error)
{
    REQUIRE(context, error);
    REQUIRE(corpus, error);
    TRY(rt_context_for(context, "lda", &context, error));
    const clml_lda_trainer blank = {
        .context = context, .corpus = corpus, .options = CLML_LDA_OPTIONS_INIT};
    *out = duplicate_bytes(&blank, sizeof blank);
    return *out ? CLML_OK : FAIL_MEMORY(error, "a trainer");
}

clml_status clml_lda_trainer_create(clml_context *context, const clml_corpus *corpus,
                                    uint32_t topics, const clml_lda_options *options,
                                    clml_lda_trainer **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    g_autoptr(clml_lda_trainer) trainer = NULL;
    TRY(allocate(context, corpus, &trainer, error));
    TRY(start_afresh(trainer, topics, options, error));
    *out = g_steal_pointer(&trainer);
    return CLML_OK;
}

clml_status clml_lda_trainer_resume(clml_context *context, const clml_corpus *corpus,
                                    const clml_lda_model *model, clml_lda_trainer **out,
                                    clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    g_autoptr(clml_lda_trainer) trainer = NULL;
    g_autoptr(clml_lda_model) metadata = NULL;
    const uint16_t *assignments = NULL;
    TRY(allocate(context, corpus, &trainer, error));
    TRY(lda_scatter_checkpoint(rt_context_ranks(context), rt_context_thread_limit(context), model,
                               corpus, &metadata, &assignments, error));
    TRY(start_from(trainer, &metadata->info, assignments, error));
    *out = g_steal_pointer(&trainer);
    return CLML_OK;
}

static clml_status run_sweep(clml_lda_trainer *trainer, clml_error *error)
{
    clml_lda_options *options = &trainer->options;
    trainer->histogram_is_current = false;
    TRY(trainer->backend->sweep(trainer->backend, trainer->sweeps, error));
    trainer->sweeps++;
    if (options->optimize_interval > 0 && trainer->sweeps > options->burn_in &&
        trainer->sweeps % options->optimize_interval == 0) {
        TRY(update_histogram(trainer, error));
        const double start = rt_clock();
        lda_fit_priors(&trainer->histogram, trainer->corpus->info.word_count, trainer->alpha,
                       &options->beta);
        rt_stage_done(trainer->context, "lda.priors", start);
        TRY(trainer->backend->set_priors(trainer->backend, trainer->alpha, options->beta, error));
    }
    return trainer->sweeps % RECORD_INTERVAL == 0 ? record(trainer, error) : CLML_OK;
}

static clml_status check_usable(const clml_lda_trainer *trainer, clml_error *error)
{
    REQUIRE(trainer, error);
    return trainer->is_broken
               ? FAIL(error, CLML_ERROR_DEVICE,
                      "an earlier sweep failed, and left the trainer's state unusable")
               : CLML_OK;
}

clml_status clml_lda_trainer_run(clml_lda_trainer *trainer, uint32_t sweeps,
                                 clml_progress_fn progress, void *progress_user, clml_error *error)
{
    TRY(check_usable(trainer, error));
    if (sweeps > UINT32_MAX - trainer->sweeps) {
        return FAIL(error, CLML_ERROR_LIMIT, "a chain has at most %u sweeps", UINT32_MAX);
    }
    TRY(ranks_check_same(&trainer->chain.ranks, sweeps, "the sweeps to run", error));
    for (uint32_t done = 0; done < sweeps; done++) {
        const clml_status status = run_sweep(trainer, error);
        trainer->is_broken = status != CLML_OK;
        TRY(status);
        const clml_status reported =
            progress_report(progress, progress_user, (clml_progress){done + 1, sweeps}, error);
        TRY(ranks_share_cancel(&trainer->chain.ranks, reported, error));
    }
    return CLML_OK;
}

uint32_t clml_lda_trainer_sweeps(const clml_lda_trainer *trainer)
{
    return trainer ? trainer->sweeps : 0;
}

clml_lda_record clml_lda_trainer_last_record(const clml_lda_trainer *trainer)
{
    return trainer ? ((const clml_lda_record *)trainer->records.items)[trainer->records.count - 1]
                   : (clml_lda_record){0};
}

clml_status clml_lda_trainer_get_model(clml_lda_trainer *trainer, clml_lda_model **out,
                                       clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(check_usable(trainer, error));
    clml_lda_info info = {
        .topic_count = trainer->chain.topics,
        .sweeps = trainer->sweeps,
        .alpha = trainer->alpha,
        .beta = trainer->options.beta,
        .record_count = trainer->records.count,
        .records = trainer->records.items,
        .seed = trainer->options.seed,
        .optimize_interval = trainer->options.optimize_interval,
        .burn_in = trainer->options.burn_in,
    };
    TRY(measure(trainer, &info.log_likelihood, error));
    double start = rt_clock();
    g_autofree uint16_t *assignments =
        memory_large(trainer->corpus->info.token_count + 1, sizeof *assignments);
    TRY(assignments ? trainer->backend->read_assignments(trainer->backend, assignments, error)
                    : FAIL_MEMORY(error, "the topic assignments"));
    rt_stage_done(trainer->context, "lda.read_topics", start);
    info.assignments = g_steal_pointer(&assignments);
    start = rt_clock();
    const clml_status status = lda_model_create(&trainer->chain.ranks, trainer->chain.thread_limit,
                                                trainer->corpus, &info, out, error);
    rt_stage_done(trainer->context, "lda.make_model", start);
    return status;
}
