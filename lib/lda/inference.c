#include "lda/inference.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/memory.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "lda/device/fold_in.h"
#include "lda/reference/fold_in.h"
#include "pipeline/pipeline.h"

static const char PURPOSE[] = "inference";

enum {
    /* These bound a batch's memory. It still has one document at least. */
    HOST_BATCH_SUMS = 1 << 20,
    HOST_BATCH_TOKENS = 1 << 24,
    DEVICE_BATCH_SUMS = 1 << 22,
    DEVICE_BATCH_TOKENS = 1 << 26,
    /* With this many for each compute unit, a batch outweighs its transfers and waits. */
    UNIT_DRAWS = 1 << 21,
    /* Starting a thread costs about as much as preparing or finishing so many tokens or sums. */
    THREAD_ITEMS = 1 << 14,
};

/* A batch, and memory that the later batches use again. */
typedef struct slot {
    lda_fold_batch batch;
    size_t first; /* In the corpus. */
    size_t tokens;
    size_t finished; /* The documents whose results the caller has. */
    array documents;
    array words;
    array sums;
} slot;

typedef struct thread_state {
    lda_fold_sampler *sampler;
    array assignments;
} thread_state;

struct lda_inference {
    lda_fold_in fold;
    const clml_corpus_info *corpus;
    size_t first;
    size_t end;
    arena memory;
    thread_state *threads;
    size_t thread_count;

    /* A batch ends at a limit, or once it has the least tokens and keeps the device busy for as
     * long as its longest document takes. */
    size_t document_limit;
    size_t token_limit;
    size_t least_tokens;
    size_t resident_documents;

    slot *slots; /* A ring. */
    size_t slot_count;
    size_t started; /* Batches. */
    size_t finished;
    size_t next_document; /* The first that is in no batch. */
    atomic_size_t done;   /* Documents. */

    clml_context *context; /* NULL without one. */
    sched_dispatcher dispatcher;
    clml_pipeline *pipeline; /* NULL if the reference samples everything. */
    size_t left_to_host;     /* Documents that were too long for their device. */
};

/* What the threads of a parallel loop over one batch share. */
typedef struct batch_step {
    lda_inference *inference;
    slot *own;
    void *results;
    size_t first_result; /* That of the batch's next document. */
} batch_step;

size_t lda_inference_thread_limit(const clml_lda_infer_options *options)
{
    return options->threads == 0 && options->context ? rt_context_thread_limit(options->context)
                                                     : options->threads;
}

clml_status lda_read_infer_options(const clml_lda_infer_options *given, clml_lda_infer_options *out,
                                   clml_error *error)
{
    *out = (clml_lda_infer_options)CLML_LDA_INFER_OPTIONS_INIT;
    TRY(options_read(out, given, "clml_lda_infer_options", error));
    if (out->sweeps <= out->burn_in) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "sweeps is %" PRIu32 ", but must be more than the burn-in of %" PRIu32,
                    out->sweeps, out->burn_in);
    }
    if (out->flags != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "flags is 0x%" PRIx32 ", but must be 0",
                    out->flags);
    }
    out->threads = (uint32_t)size_min(lda_inference_thread_limit(out), UINT32_MAX);
    return CLML_OK;
}

/* ---- Starting ---- */

static clml_status sample_on_device(void *handle, const pipeline_call *call, clml_error *error)
{
    lda_inference *inference = handle;
    slot *own = call->item->user;
    const dispatch_task task = {&inference->dispatcher, lda_fold_on_device, &own->batch,
                                (double)own->batch.count + (double)own->tokens / 64, false};
    return sched_dispatch(task, error);
}

static void size_device_batches(lda_inference *inference)
{
    const sched_dispatcher *dispatcher = &inference->dispatcher;
    const uint64_t *offsets = inference->corpus->offsets;
    const uint32_t sweeps = inference->fold.options.sweeps;
    const double draws = (double)(offsets[inference->end] - offsets[inference->first]) * sweeps;
    const size_t parts = sched_dispatcher_split(dispatcher, draws * LDA_FOLD_DRAW_OPERATIONS);
    inference->document_limit =
        size_min(DEVICE_BATCH_SUMS / inference->fold.model->info.topic_count,
                 size_div_up(inference->end - inference->first, parts));
    inference->token_limit = DEVICE_BATCH_TOKENS;
    inference->least_tokens =
        (size_t)dispatcher->pool.devices[0].scheduler.model.units * UNIT_DRAWS / sweeps;
    inference->resident_documents = lda_fold_resident_documents(dispatcher->devices[0].workers[0]);
    inference->slot_count = sched_dispatcher_threads(dispatcher) + 1;
}

static clml_status start_devices(lda_inference *inference, clml_error *error)
{
    TRY(rt_context_for(inference->fold.options.context, "lda", &inference->context, error));
    if (!rt_context_device(inference->context)) {
        return CLML_OK;
    }
    TRY(sched_dispatcher_start(&inference->dispatcher, inference->context, "lda", &LDA_FOLD_WORKERS,
                               &inference->fold, error));
    size_device_batches(inference);
    TRY(clml_pipeline_create(NULL, &inference->pipeline, error));
    /* Its threads only drive the devices, so the context's limit does not apply. */
    const pipeline_module module = {
        .run = sample_on_device, .handle = inference, .dispatcher = &inference->dispatcher};
    return pipeline_start(inference->pipeline, NULL, &module, error);
}

static clml_status allocate(lda_inference *inference, clml_error *error)
{
    arena *memory = &inference->memory;
    const size_t threads =
        parallel_threads(inference->end - inference->first, inference->fold.options.threads);
    inference->slots = arena_alloc(memory, inference->slot_count, sizeof *inference->slots);
    inference->threads = arena_alloc(memory, threads, sizeof *inference->threads);
    for (; inference->threads && inference->thread_count < threads; inference->thread_count++) {
        inference->threads[inference->thread_count].sampler =
            lda_fold_sampler_create(&inference->fold, memory);
    }
    return arena_check(memory, PURPOSE, error);
}

clml_status lda_inference_start(const lda_inference_request *request, lda_inference **out,
                                clml_error *error)
{
    lda_inference *inference = *out = calloc(1, sizeof *inference);
    if (!inference) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    *inference = (lda_inference){
        .fold = {.model = request->model, .scores_half = request->scores_half},
        .corpus = &request->corpus->info,
        .first = request->first,
        .end = request->first + request->count,
        .document_limit = size_div_up(HOST_BATCH_SUMS, request->model->info.topic_count),
        .token_limit = HOST_BATCH_TOKENS,
        .least_tokens = SIZE_MAX,
        .slot_count = 1,
        .next_document = request->first,
    };
    TRY(lda_read_infer_options(request->options, &inference->fold.options, error));
    TRY(lda_validate_vocabulary(request->model, request->corpus, error));
    TRY(lda_fold_in_make_tables(&inference->fold, &inference->memory, error));
    if (inference->fold.options.context && request->count > 0) {
        TRY(start_devices(inference, error));
    }
    return allocate(inference, error);
}

void lda_inference_destroy(lda_inference *inference)
{
    if (!inference) {
        return;
    }
    clml_pipeline_destroy(inference->pipeline);
    sched_dispatcher_end(&inference->dispatcher);
    for (size_t i = 0; inference->slots && i < inference->slot_count; i++) {
        array_free(&inference->slots[i].documents);
        array_free(&inference->slots[i].words);
        array_free(&inference->slots[i].sums);
    }
    for (size_t i = 0; i < inference->thread_count; i++) {
        array_free(&inference->threads[i].assignments);
    }
    arena_free(&inference->memory);
    free(inference);
}

/* ---- Batches ---- */

static void time_stage(const lda_inference *inference, const char *stage, double start)
{
    if (inference->context) {
        rt_stage_done(inference->context, stage, start);
    }
}

/* The threads that are worth starting for light work on so many tokens and sums. */
static size_t threads_for(const lda_inference *inference, size_t items)
{
    return size_min(inference->thread_count, 1 + items / THREAD_ITEMS);
}

static size_t count_next_batch(const lda_inference *inference)
{
    const uint64_t *offsets = inference->corpus->offsets + inference->next_document;
    const size_t most =
        size_min(inference->document_limit, inference->end - inference->next_document);
    size_t count = 0;
    for (size_t longest = 0; count < most;) {
        longest = size_max(longest, offsets[count + 1] - offsets[count]);
        const size_t enough =
            size_max(inference->least_tokens, size_mul(longest, inference->resident_documents));
        if (offsets[++count] - offsets[0] >= size_min(enough, inference->token_limit)) {
            break;
        }
    }
    return count;
}

static void prepare_document(size_t index, size_t thread G_GNUC_UNUSED, void *user)
{
    const batch_step *step = user;
    const clml_corpus_info *corpus = step->inference->corpus;
    const uint64_t *offsets = corpus->offsets + step->own->first;
    const size_t length = offsets[index + 1] - offsets[index];
    step->own->batch.documents[index] = lda_fold_in_prepare(
        &step->inference->fold, length > 0 ? corpus->words + offsets[index] : NULL, length,
        (uint32_t *)step->own->words.items + (offsets[index] - offsets[0]));
}

static clml_status start_batch(lda_inference *inference, clml_error *error)
{
    const double start = rt_clock();
    slot *own = &inference->slots[inference->started++ % inference->slot_count];
    const size_t count = count_next_batch(inference);
    own->first = inference->next_document;
    own->finished = 0;
    inference->next_document += count;
    own->tokens =
        inference->corpus->offsets[own->first + count] - inference->corpus->offsets[own->first];
    const size_t sums = count * inference->fold.model->info.topic_count;
    if (!array_reserve_large(&own->documents, count, sizeof(lda_fold_document)) ||
        !array_reserve_large(&own->words, own->tokens + 1, sizeof(uint32_t)) ||
        !array_reserve_large(&own->sums, sums, sizeof(uint64_t))) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    own->batch = (lda_fold_batch){count, own->documents.items, own->sums.items};
    parallel_for(count, threads_for(inference, own->tokens), prepare_document,
                 &(batch_step){inference, own, NULL, 0});
    time_stage(inference, "lda.infer.prepare", start);
    return inference->pipeline
               ? clml_pipeline_submit_image(inference->pipeline, &(clml_image){0}, own, error)
               : CLML_OK;
}

static clml_status report(const lda_inference *inference, clml_error *error)
{
    const clml_lda_infer_options *options = &inference->fold.options;
    return progress_report(options->progress, options->progress_user,
                           (clml_progress){inference->done, inference->end - inference->first},
                           error);
}

/* Only thread 0, which is the caller's, reports progress. */
static clml_status finish_document(size_t task, size_t thread, void *user, clml_error *error)
{
    const batch_step *step = user;
    lda_inference *inference = step->inference;
    const lda_fold_in *fold = &inference->fold;
    const size_t topics = fold->model->info.topic_count;
    const size_t index = step->own->finished + task;
    const size_t result = step->first_result + task;
    const lda_fold_document *document = &step->own->batch.documents[index];
    uint64_t *sums = step->own->batch.sums + index * topics;
    if (!document->is_sampled) {
        thread_state *state = &inference->threads[thread];
        if (!array_reserve_large(&state->assignments, (size_t)document->length + 1,
                                 sizeof(uint16_t))) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        lda_fold_sample(state->sampler, document, state->assignments.items, sums);
    }
    if (fold->scores_half) {
        ((lda_completion *)step->results)[result] = lda_fold_in_completion(fold, document, sums);
    } else {
        lda_fold_in_proportions(fold, document, sums, (double *)step->results + result * topics);
    }
    inference->done++;
    return thread == 0 ? report(inference, error) : CLML_OK;
}

/* Gives the results of the batch's next `count` documents. */
static clml_status finish_documents(batch_step *step, size_t count, clml_error *error)
{
    const double start = rt_clock();
    lda_inference *inference = step->inference;
    const lda_fold_document *documents = step->own->batch.documents + step->own->finished;
    size_t unsampled = 0;
    size_t items = count * inference->fold.model->info.topic_count;
    for (size_t d = 0; d < count; d++) {
        unsampled += !documents[d].is_sampled && documents[d].length > 0;
        items += documents[d].kept - documents[d].length;
    }
    inference->left_to_host += inference->pipeline ? unsampled : 0;
    TRY(parallel_try(count, threads_for(inference, unsampled > 0 ? SIZE_MAX : items),
                     finish_document, step, error));
    time_stage(inference, inference->pipeline ? "lda.infer.finish" : "lda.infer", start);
    step->own->finished += count;
    step->first_result += count;
    return CLML_OK;
}

/* Keeps every slot in use, and gives the oldest once its device is done with it. */
static clml_status wait_for_batch(lda_inference *inference, slot **out, clml_error *error)
{
    while (inference->next_document < inference->end &&
           inference->started < inference->finished + inference->slot_count) {
        TRY(start_batch(inference, error));
    }
    *out = &inference->slots[inference->finished % inference->slot_count];
    if (inference->pipeline && (*out)->finished == 0) {
        const double start = rt_clock();
        TRY(clml_pipeline_take(inference->pipeline, &(clml_pipeline_item *){NULL}, error));
        time_stage(inference, "lda.infer.wait", start);
    }
    return CLML_OK;
}

clml_status lda_inference_next(lda_inference *inference, size_t count, void *results,
                               clml_error *error)
{
    batch_step step = {.inference = inference, .results = results};
    while (step.first_result < count) {
        TRY(wait_for_batch(inference, &step.own, error));
        const size_t left = step.own->batch.count - step.own->finished;
        TRY(finish_documents(&step, size_min(left, count - step.first_result), error));
        inference->finished += step.own->finished == step.own->batch.count;
        TRY(report(inference, error));
    }
    if (inference->left_to_host > 0 && inference->done == inference->end - inference->first) {
        log_message(rt_context_log(inference->context), CLML_LOG_NOTICE,
                    "documents too long for the device, and inferred on the CPU instead: %zu",
                    inference->left_to_host);
    }
    return CLML_OK;
}
