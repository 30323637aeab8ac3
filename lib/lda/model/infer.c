/* Inference and held-out perplexity, with one parallel task for each document. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "lda/model/fold_in.h"
#include "lda/model/model.h"

OPTIONS_DEFINE(clml_lda_infer_options, CLML_LDA_INFER_OPTIONS_INIT, progress_user);

typedef struct batch {
    const clml_lda_model *model;
    const clml_corpus *corpus;
    clml_lda_infer_options options;
    size_t first;
    size_t count;
    double *proportions; /* One of these two is filled. */
    lda_completion *completions;
    lda_inference **states; /* One for each thread. */
    atomic_size_t done;
    atomic_bool is_cancelled;
    clml_error *error;
} batch;

static clml_status report(batch *work)
{
    return progress_report(work->options.progress, work->options.progress_user,
                           (clml_progress){work->done, work->count}, work->error);
}

/* Only thread 0, which is the caller's, reports progress. */
static void infer_document(size_t index, size_t thread, void *user)
{
    batch *work = user;
    if (work->is_cancelled) {
        return;
    }
    const uint64_t *offsets = work->corpus->info.offsets + work->first + index;
    const size_t length = offsets[1] - offsets[0];
    const uint32_t *words = length > 0 ? work->corpus->info.words + offsets[0] : NULL;
    if (work->completions) {
        work->completions[index] = lda_fold_in_completion(work->states[thread], words, length);
    } else {
        lda_fold_in_proportions(work->states[thread], words, length,
                                work->proportions + index * work->model->info.topic_count);
    }
    work->done++;
    if (thread == 0 && report(work) != CLML_OK) {
        work->is_cancelled = true;
    }
}

static clml_status run_batch(batch *work, clml_error *error)
{
    const uint64_t *offsets = work->corpus->info.offsets + work->first;
    size_t longest = 0;
    for (size_t i = 0; i < work->count; i++) {
        longest = size_max(longest, offsets[i + 1] - offsets[i]);
    }
    const size_t threads = parallel_threads(work->count, work->options.threads);
    work->error = error;
    g_auto(arena) memory = {0};
    work->states = arena_alloc(&memory, threads, sizeof(lda_inference *));
    for (size_t i = 0; work->states && i < threads; i++) {
        work->states[i] = lda_inference_create(work->model, &work->options, longest, &memory);
    }
    TRY(arena_check(&memory, "inference", error));
    parallel_for(work->count, threads, infer_document, work);
    return work->is_cancelled ? CLML_CANCELLED : report(work);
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
                           size_t count, const clml_lda_infer_options *options, double *proportions,
                           clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    if (count > 0) {
        REQUIRE(proportions, error);
    }
    if (size_add(first, count) > corpus->info.document_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%zu documents from number %zu on were asked for, but the corpus has %zu",
                    count, first, corpus->info.document_count);
    }
    batch work = {.model = model,
                  .corpus = corpus,
                  .first = first,
                  .count = count,
                  .proportions = proportions};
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
    *out = duplicate_bytes(&sum, sizeof sum);
    return *out ? CLML_OK : FAIL_MEMORY(error, "a result");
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
    g_auto(arena) memory = {0};
    work.completions = arena_alloc(&memory, work.count, sizeof *work.completions);
    TRY(work.completions ? run_batch(&work, error) : FAIL_MEMORY(error, "the perplexity"));
    return sum_completions(&work, out, error);
}

void clml_lda_perplexity_free(clml_lda_perplexity *perplexity)
{
    free(perplexity);
}
