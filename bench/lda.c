/* lda-*: sampling with fixed priors from a random start, until the likelihood reaches a target. */
#include <glib.h>
#include <math.h>
#include <zlib.h>

#include "common/mpi_job.h"
#include "lda_corpus.h"
#include "workload.h"

enum {
    RECORD_SWEEPS = 10, /* How often the trainer records the likelihood. */
    FEW_SWEEPS = 20,
};

static const char AP_CORPUS[] = "lda/ap.ldac.gz";

typedef struct lda_settings {
    size_t synthetic_documents; /* 0: AP. */
    uint64_t tokens;
    uint32_t topics;
    double alpha;
    double target; /* For each token. Infinity: run all the sweeps. */
    uint32_t max_sweeps;
} lda_settings;

typedef struct lda_state {
    const lda_settings *settings;
    clml_context *context;
    clml_corpus *corpus;
    clml_lda_trainer *trainer;
    double setup_seconds;
    double sampling_seconds;
    clml_lda_record start;
    clml_lda_record end;
    uint32_t checksum;
} lda_state;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static bool restart(lda_state *state, clml_error *error)
{
    clml_lda_trainer_destroy(state->trainer);
    clml_lda_options options = CLML_LDA_OPTIONS_INIT;
    options.alpha = state->settings->alpha;
    options.beta = 0.01;
    options.optimize_interval = 0;
    const gint64 start = g_get_monotonic_time();
    const clml_status status = clml_lda_trainer_create(
        state->context, state->corpus, state->settings->topics, &options, &state->trainer, error);
    state->setup_seconds = seconds_since(start);
    return status == CLML_OK;
}

static bool prepare(void *opaque, const void *settings, const workload_inputs *inputs,
                    clml_context *context, clml_error *error)
{
    lda_state *state = opaque;
    state->settings = settings;
    state->context = context;
    const size_t documents = state->settings->synthetic_documents;
    g_autofree char *path = g_build_filename(inputs->data_dir, AP_CORPUS, NULL);
    const clml_ranks *ranks = mpi_job_ranks();
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.ranks = ranks;
    if ((documents > 0 ? synthesize_corpus(documents, ranks, &state->corpus, error)
                       : clml_corpus_load(path, &options, &state->corpus, error)) != CLML_OK) {
        return false;
    }
    uint64_t tokens = clml_corpus_get_info(state->corpus)->token_count;
    mpi_job_sum(&tokens, 1, CLML_UINT64);
    if (tokens != state->settings->tokens) {
        g_snprintf(error->message, sizeof error->message,
                   "the corpus has %" G_GUINT64_FORMAT " tokens, not %" G_GUINT64_FORMAT, tokens,
                   state->settings->tokens);
        return false;
    }
    return restart(state, error);
}

static bool run(void *opaque, clml_error *error)
{
    lda_state *state = opaque;
    const gint64 start = g_get_monotonic_time();
    state->end = state->start = clml_lda_trainer_last_record(state->trainer);
    while (state->end.log_likelihood < state->settings->target &&
           clml_lda_trainer_sweeps(state->trainer) < state->settings->max_sweeps) {
        const uint32_t sweeps = MIN(RECORD_SWEEPS, state->settings->max_sweeps);
        if (clml_lda_trainer_run(state->trainer, sweeps, NULL, NULL, error) != CLML_OK) {
            return false;
        }
        state->end = clml_lda_trainer_last_record(state->trainer);
    }
    state->sampling_seconds = seconds_since(start);
    return true;
}

/* A run may end between two records, so this asks for the model. */
static bool read_end(lda_state *state, clml_error *error)
{
    clml_lda_model *model;
    if (clml_lda_trainer_get_model(state->trainer, &model, error) != CLML_OK) {
        return false;
    }
    if (!mpi_job_is_root()) {
        return true;
    }
    const clml_lda_info *info = clml_lda_model_get_info(model);
    state->end = (clml_lda_record){.sweep = info->sweeps, .log_likelihood = info->log_likelihood};
    state->checksum =
        crc32_z(0, (const Bytef *)info->assignments, info->token_count * sizeof(uint16_t));
    clml_lda_model_destroy(model);
    return true;
}

static bool check(void *opaque, clml_error *error)
{
    lda_state *state = opaque;
    if (!read_end(state, error)) {
        return false;
    }
    const double target = state->settings->target;
    const double needed = isfinite(target) ? target : nextafter(state->start.log_likelihood, 0);
    if (state->end.log_likelihood >= needed || !mpi_job_is_root()) {
        return true;
    }
    g_snprintf(error->message, sizeof error->message,
               "wrong answer: LL/token is %.4f after %" G_GUINT64_FORMAT
               " sweeps in %.2f s, short of %.4f",
               state->end.log_likelihood, state->end.sweep, state->sampling_seconds, needed);
    return false;
}

static bool check_and_restart(void *state, clml_error *error)
{
    return check(state, error) && restart(state, error);
}

static void describe(const void *opaque, workload_figure figures[WORKLOAD_MAX_FIGURES])
{
    const lda_state *state = opaque;
    const double sweeps = (double)state->end.sweep;
    const double tokens = (double)state->settings->tokens;
    figures[0] = (workload_figure){"sweeps", sweeps};
    figures[1] = (workload_figure){"log_likelihood_per_token", state->end.log_likelihood};
    figures[2] = (workload_figure){"tokens_per_second", sweeps * tokens / state->sampling_seconds};
    figures[3] = (workload_figure){"setup_ms", state->setup_seconds * 1e3};
    figures[4] = (workload_figure){"state_checksum", state->checksum};
}

static void finish(void *opaque)
{
    lda_state *state = opaque;
    clml_lda_trainer_destroy(state->trainer);
    clml_corpus_destroy(state->corpus);
}

static const workload_steps once = {sizeof(lda_state), prepare, run, check, finish, describe, true};
static const workload_steps repeated = {sizeof(lda_state), prepare, run, check_and_restart, finish,
                                        describe,          false};

const workload lda_workloads[] = {
    {"lda-ap/k50", 1, &repeated, &(const lda_settings){0, 435838, 50, 0.1, -8.488, 1000}},
    {"lda-ap/k500", 1, &repeated, &(const lda_settings){0, 435838, 500, 0.1, -9.08, 1000}},
    {"lda-100m/k1024", 1, &once,
     &(const lda_settings){300000, 99931658, 1024, 50.0 / 1024, -10.55, 400}},
    {"lda-100m-short/k1024", 1, &once,
     &(const lda_settings){300000, 99931658, 1024, 50.0 / 1024, INFINITY, FEW_SWEEPS}},
    {"lda-100m-once/k1024", 1, &once,
     &(const lda_settings){300000, 99931658, 1024, 50.0 / 1024, INFINITY, 1}},
    {"lda-100m-once/k48", 1, &once,
     &(const lda_settings){300000, 99931658, 48, 50.0 / 48, INFINITY, 1}},
    {"lda-1b/k1024", 1, &once,
     &(const lda_settings){3010000, 1003060366, 1024, 50.0 / 1024, INFINITY, 5}},
    {"lda-100m-tenth/k1024", 1, &once,
     &(const lda_settings){30000, 9960859, 1024, 50.0 / 1024, INFINITY, FEW_SWEEPS}},
    {"lda-100m-tenfold/k1024", 1, &once,
     &(const lda_settings){3000000, 999746781, 1024, 50.0 / 1024, INFINITY, FEW_SWEEPS}},
    {0},
};
