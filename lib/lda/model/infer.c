/* Inference and perplexity: documents are dealt to threads, and each has its own place for a
 * result. */
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "lda/model/fold.h"
#include "lda/model/validate.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_lda_infer_options, progress_user);

enum {
    MAX_THREADS = 256
};

typedef struct batch {
    const clml_lda_model *model;
    const clml_corpus *corpus;
    clml_lda_infer_options options;
    size_t first;
    size_t count;
    double *shares; /* One of these two is filled. */
    lda_completion *completions;
    atomic_size_t dealt;
    atomic_size_t done;
} batch;

typedef struct worker {
    batch *work;
    lda_folder *folder;
    pthread_t thread;
    bool is_started;
} worker;

/* Returns false if no document was left. */
static bool fold_next(const worker *self)
{
    batch *work = self->work;
    const size_t index = atomic_fetch_add(&work->dealt, 1);
    if (index >= work->count) {
        return false;
    }
    const uint64_t *offsets = work->corpus->info.offsets + work->first + index;
    const size_t length = offsets[1] - offsets[0];
    const uint32_t *words = length > 0 ? work->corpus->info.words + offsets[0] : NULL;
    if (work->completions) {
        work->completions[index] = lda_fold_completion(self->folder, words, length);
    } else {
        lda_fold_shares(self->folder, words, length,
                        work->shares + index * work->model->info.topic_count);
    }
    atomic_fetch_add(&work->done, 1);
    return true;
}

static void *fold_all(void *self)
{
    while (fold_next(self)) {
    }
    return NULL;
}

static clml_status report(batch *work, clml_error *error)
{
    return progress_report(work->options.progress, work->options.progress_user,
                           (clml_progress){atomic_load(&work->done), work->count}, error);
}

/* The caller is worker 0, so a thread that cannot start only leaves more to the others. */
static clml_status run_workers(batch *work, worker *workers, size_t count, clml_error *error)
{
    for (size_t i = 1; i < count; i++) {
        workers[i].is_started =
            pthread_create(&workers[i].thread, NULL, fold_all, &workers[i]) == 0;
    }
    clml_status status = CLML_OK;
    while (status == CLML_OK && fold_next(workers)) {
        status = report(work, error);
    }
    atomic_store(&work->dealt, work->count);
    for (size_t i = 1; i < count; i++) {
        if (workers[i].is_started) {
            pthread_join(workers[i].thread, NULL);
        }
    }
    return status == CLML_OK ? report(work, error) : status;
}

static clml_status run_batch(batch *work, clml_error *error)
{
    const uint64_t *offsets = work->corpus->info.offsets + work->first;
    uint64_t longest = 0;
    for (size_t i = 0; i < work->count; i++) {
        longest = MAX(longest, offsets[i + 1] - offsets[i]);
    }
    if (longest > UINT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a document has %" PRIu64 " tokens, but the limit is %" PRIu32, longest,
                    UINT32_MAX);
    }
    const size_t wanted = work->options.threads ? work->options.threads : g_get_num_processors();
    const size_t count = size_max(size_min(size_min(wanted, MAX_THREADS), work->count), 1);
    worker workers[MAX_THREADS] = {0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < count; i++) {
        workers[i].work = work;
        workers[i].folder = lda_folder_create(work->model, &work->options, longest);
        has_memory = workers[i].folder != NULL;
    }
    const clml_status status =
        has_memory ? run_workers(work, workers, count, error) : FAIL_MEMORY(error, "inference");
    for (size_t i = 0; i < count; i++) {
        lda_folder_destroy(workers[i].folder);
    }
    return status;
}

static clml_status start_batch(batch *work, const clml_lda_infer_options *given, clml_error *error)
{
    clml_lda_infer_options *options = &work->options;
    *options = (clml_lda_infer_options)CLML_LDA_INFER_OPTIONS_INIT;
    TRY(options_read(options, given, "clml_lda_infer_options", error));
    if (options->sweeps <= options->burn_in) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "sweeps is %" PRIu32 ", but must be more than the burn-in of %" PRIu32,
                    options->sweeps, options->burn_in);
    }
    if (options->flags != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "flags is 0x%" PRIx32 ", but must be 0",
                    options->flags);
    }
    return lda_validate_vocabulary(work->model, work->corpus, error);
}

clml_status clml_lda_infer(const clml_lda_model *model, const clml_corpus *corpus, size_t first,
                           size_t count, const clml_lda_infer_options *options, double *shares,
                           clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    if (count > 0) {
        REQUIRE(shares, error);
    }
    if (size_add(first, count) > corpus->info.document_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%zu documents from number %zu on were asked for, but the corpus has %zu",
                    count, first, corpus->info.document_count);
    }
    batch work = {
        .model = model, .corpus = corpus, .first = first, .count = count, .shares = shares};
    TRY(start_batch(&work, options, error));
    return run_batch(&work, error);
}

static clml_status sum_completions(const batch *work, clml_lda_perplexity **out, clml_error *error)
{
    clml_lda_perplexity sum = {0};
    for (size_t i = 0; i < work->count; i++) {
        sum.log_likelihood += work->completions[i].log_likelihood;
        sum.tokens_observed += work->completions[i].observed;
        sum.tokens_scored += work->completions[i].scored;
    }
    if (sum.tokens_scored == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "nothing to score: no document has two tokens that the model knows");
    }
    sum.tokens_dropped = work->corpus->info.token_count - sum.tokens_observed - sum.tokens_scored;
    sum.log_likelihood /= (double)sum.tokens_scored;
    sum.perplexity = exp(-sum.log_likelihood);
    *out = malloc(sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "a result");
    }
    **out = sum;
    return CLML_OK;
}

clml_status clml_lda_measure_perplexity(const clml_lda_model *model, const clml_corpus *corpus,
                                        const clml_lda_infer_options *options,
                                        clml_lda_perplexity **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    batch work = {.model = model, .corpus = corpus, .count = corpus->info.document_count};
    TRY(start_batch(&work, options, error));
    work.completions = calloc(work.count + 1, sizeof *work.completions);
    clml_status status =
        work.completions ? run_batch(&work, error) : FAIL_MEMORY(error, "the perplexity");
    if (status == CLML_OK) {
        status = sum_completions(&work, out, error);
    }
    free(work.completions);
    return status;
}

void clml_lda_perplexity_free(clml_lda_perplexity *perplexity)
{
    free(perplexity);
}
