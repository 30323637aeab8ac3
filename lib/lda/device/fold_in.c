#include "lda/device/fold_in.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "lda/device/fold_in_plan.h"
#include "sched/queue.h"

extern const unsigned char lda_fold_in_cl[];

enum {
    /* A larger tile leaves room for fewer documents, so each gets more lanes. */
    TOPICS_PER_PART = 8,
    MIN_PARTS = 16,
    MAX_PARTS = 64,
    ITEM_LOCAL_BYTES = 32, /* The kernel's own arrays. */
    MASS_BITS = 31,

    /* A document's draws follow one another, and a GPU makes under a million a second. A CPU core
     * is several times as fast, so the host is sooner done with a few long documents. */
    LONG_DRAWS = 1 << 22,
    LONG_DOCUMENTS_PER_THREAD = 4,
    WATCHDOG_DRAWS = 1 << 18, /* No document on a card with a watchdog has more. */
    /* The kernel counts tokens in steps of a team, in 32 bits. */
    MAX_TOKENS = INT32_MAX,
};

typedef struct worker {
    const lda_fold_in *fold;
    sched scheduler;
    rt_stream *stream;
    sched_tiled sampler;
    lda_fold_in_setup setup;
    size_t groups;          /* The most in a launch; 0 until the tables are on the device. */
    lda_fold_limits limits; /* Set with `groups`. */
    rt_buffer *constants;
    rt_buffer *exact_constants;
    lda_fold_rows rows;
    /* These last for one launch. */
    sched_queue queue;
    rt_buffer *words;
    rt_buffer *topics;
    rt_buffer *sums;
} worker;

static soft_double to_soft(double value)
{
    soft_double bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static lda_fold_in_setup make_setup(const lda_fold_in *fold)
{
    const clml_lda_info *info = &fold->model->info;
    const size_t topics = info->topic_count;
    double largest = 0;
    for (size_t k = 0; k < topics; k++) {
        largest = fmax(largest, fold->scales[k]);
    }
    return (lda_fold_in_setup){
        .beta = to_soft(info->beta),
        .topics = info->topic_count,
        .sweeps = fold->options.sweeps,
        .burn_in = fold->options.burn_in,
        .team_bytes = topics * FOLD_IN_TOPIC_BYTES + topics / FOLD_IN_RUN * sizeof(float),
        .mass_unit = ldexpf(1, ilogb(info->beta * largest) + 1 - MASS_BITS),
        .smoothing = (float)fold->smoothing[topics - 1],
    };
}

static clml_status build(worker *own, clml_error *error)
{
    const sched *s = &own->scheduler;
    const size_t parts = CLAMP(own->setup.topics / TOPICS_PER_PART, MIN_PARTS, MAX_PARTS);
    /* The tiles, and not the batch, limit how many documents a unit holds. */
    sched_shape shape = sched_choose(s, (sched_work){s->model.units, parts, false});
    /* The teams of a group wait for each other at every token. */
    shape.group_items = MIN(shape.group_items, MAX(shape.team_items, SCHED_MAX_TEAM_ITEMS));
    own->sampler.tile = sched_plan_teams(s, shape, own->setup.team_bytes,
                                         (size_t)shape.group_items * ITEM_LOCAL_BYTES);
    const rt_program program = {"topic inference", (const char *)lda_fold_in_cl, ""};
    return sched_tiled_build(s, &program, "lda_fold_in", shape, &own->sampler, error);
}

static clml_status open_worker(void *handle, clml_context *context, void **out, clml_error *error)
{
    worker *own = *out = calloc(1, sizeof *own);
    if (!own) {
        return FAIL_MEMORY(error, "inference");
    }
    own->fold = handle;
    own->setup = make_setup(own->fold);
    TRY(sched_init(&own->scheduler, rt_context_device(context), "lda", error));
    TRY(rt_stream_create(own->scheduler.device, &own->stream, error));
    return build(own, error);
}

/* Launches differ in which of their buffers are large, so none keeps those of the last. */
static void end_launch(worker *own)
{
    sched_queue_destroy(&own->queue);
    own->queue = (sched_queue){0};
    g_clear_pointer(&own->words, rt_buffer_release);
    g_clear_pointer(&own->topics, rt_buffer_release);
    g_clear_pointer(&own->sums, rt_buffer_release);
    if (!own->limits.has_model) {
        lda_fold_rows_release(&own->rows);
    }
}

static void release_buffers(void *opaque)
{
    worker *own = opaque;
    own->groups = 0;
    lda_fold_rows_release(&own->rows);
    g_clear_pointer(&own->constants, rt_buffer_release);
    g_clear_pointer(&own->exact_constants, rt_buffer_release);
    g_clear_pointer(&own->sampler.scratch, rt_buffer_release);
}

static void close_worker(void *opaque)
{
    worker *own = opaque;
    rt_stream_destroy(own->stream);
    release_buffers(own);
    sched_tiled_destroy(&own->sampler);
    free(own);
}

const dispatch_worker_ops LDA_FOLD_WORKERS = {open_worker, release_buffers, close_worker, true};

static size_t teams_in_group(const worker *own)
{
    return own->sampler.kernel.shape.group_items / own->sampler.kernel.shape.team_items;
}

size_t lda_fold_resident_documents(const void *opaque)
{
    const worker *own = opaque;
    return teams_in_group(own) *
           sched_kernel_groups(&own->scheduler, &own->sampler.kernel, SIZE_MAX);
}

/* ---- The model ---- */

static clml_status upload_constants(worker *own, clml_error *error)
{
    const lda_fold_in *fold = own->fold;
    const clml_lda_info *info = &fold->model->info;
    const size_t count = info->topic_count;
    g_auto(arena) memory = {0};
    lda_fold_in_topic *rounded = arena_alloc(&memory, count, sizeof *rounded);
    lda_fold_in_exact_topic *exact = arena_alloc(&memory, count, sizeof *exact);
    TRY(arena_check(&memory, "inference", error));
    for (size_t k = 0; k < count; k++) {
        const double mass = round(info->beta * fold->scales[k] / own->setup.mass_unit);
        rounded[k] = (lda_fold_in_topic){(float)info->alpha[k], (float)fold->scales[k],
                                         (uint32_t)mass, (float)fold->smoothing[k]};
        exact[k] = (lda_fold_in_exact_topic){to_soft(info->alpha[k]), to_soft(fold->scales[k]),
                                             to_soft(fold->smoothing[k])};
    }
    TRY(rt_upload_table(own->stream, &own->constants, rounded, count * sizeof *rounded,
                        "the topics' priors", error));
    return rt_upload_table(own->stream, &own->exact_constants, exact, count * sizeof *exact,
                           "the topics' priors", error);
}

/* Divides the worker's memory: up to a quarter for tiles, and half of the rest for the model. */
static clml_status upload_tables(worker *own, clml_error *error)
{
    const sched *s = &own->scheduler;
    const clml_lda_model *model = own->fold->model;
    const size_t words = model->info.word_count;
    const size_t workers =
        s->is_serial || rt_context_memory_limit(s->context) ? 1 : SCHED_MAX_DEVICE_WORKERS;
    TRY(upload_constants(own, error));
    const size_t groups = sched_groups_within(
        &own->sampler.tile,
        size_min(rt_device_free_bytes(s->device) / workers / 4, s->buffer_bytes),
        sched_kernel_groups(s, &own->sampler.kernel, SIZE_MAX));
    TRY(sched_tiled_arg(s, &own->sampler, groups, &(rt_arg){0}, error));
    const size_t bytes = rt_device_free_bytes(s->device) / workers;
    const size_t model_bytes =
        lda_fold_rows_bytes(words, lda_fold_count_runs(model, NULL, words), s->buffer_bytes);
    const bool has_model = model_bytes <= bytes / 2;
    const sched_cost token = {.operations = LDA_FOLD_DRAW_OPERATIONS * own->setup.sweeps};
    own->limits = (lda_fold_limits){.bytes = has_model ? bytes - model_bytes : bytes,
                                    .buffer_bytes = s->buffer_bytes,
                                    .tokens = sched_watchdog_tasks(s, token),
                                    .tasks = groups * teams_in_group(own),
                                    .has_model = has_model};
    if (has_model) {
        TRY(lda_fold_rows_upload(&own->rows, own->stream, model, NULL, words, error));
    }
    own->groups = groups;
    return CLML_OK;
}

/* ---- Launches ---- */

/* The most tokens that a document of the batch may have on the device. */
static size_t longest_document(const worker *own, const lda_fold_batch *batch)
{
    if (own->scheduler.has_watchdog) {
        return WATCHDOG_DRAWS / own->setup.sweeps;
    }
    const size_t usual = LONG_DRAWS / own->setup.sweeps;
    size_t longer = 0;
    for (size_t d = 0; d < batch->count; d++) {
        longer += batch->documents[d].length > usual;
    }
    const size_t threads = parallel_threads(SIZE_MAX, own->fold->options.threads);
    return own->scheduler.is_serial || longer > threads * LONG_DOCUMENTS_PER_THREAD ? MAX_TOKENS
                                                                                    : usual;
}

static clml_status queue_documents(worker *own, const lda_fold_plan *plan, clml_error *error)
{
    static const char PURPOSE[] = "the documents";
    rt_device *device = own->scheduler.device;
    const size_t tokens = plan->token_count;
    if (!own->limits.has_model) {
        TRY(lda_fold_rows_upload(&own->rows, own->stream, plan->model, plan->used_words.items,
                                 plan->used_words.count, error));
    }
    TRY(rt_buffer_reserve(device, &own->words, tokens * sizeof(uint32_t), PURPOSE, error));
    TRY(rt_buffer_reserve(device, &own->topics, tokens * sizeof(uint16_t), PURPOSE, error));
    TRY(rt_upload(own->stream, own->words, 0, plan->words, tokens * sizeof(uint32_t), error));
    own->queue = SCHED_QUEUE_INIT(PURPOSE, lda_fold_in_task, 0);
    return sched_queue_load(&own->scheduler, &own->queue, own->stream, plan->tasks.items,
                            plan->tasks.count, error);
}

static clml_status queue_launch(worker *own, const lda_fold_plan *plan, const lda_fold_batch *batch,
                                clml_error *error)
{
    const sched *s = &own->scheduler;
    const size_t row_bytes = own->setup.topics * sizeof *batch->sums;
    const size_t documents = plan->end - plan->first;
    const size_t groups =
        size_min(own->groups, sched_groups_for(own->sampler.kernel.shape, plan->tasks.count));
    rt_arg tile;
    TRY(queue_documents(own, plan, error));
    TRY(rt_buffer_reserve(s->device, &own->sums, documents * row_bytes, "the topics' sums", error));
    TRY(sched_tiled_arg(s, &own->sampler, groups, &tile, error));
    const rt_arg args[] = {RT_VALUE(own->setup),
                           RT_REPLICATED(own->constants),
                           RT_REPLICATED(own->exact_constants),
                           RT_REPLICATED(own->rows.first_runs),
                           RT_REPLICATED(own->rows.topics),
                           RT_REPLICATED(own->rows.counts),
                           RT_PRIVATE(own->queue.buffer),
                           RT_REPLICATED(own->words),
                           RT_PRIVATE(own->topics),
                           RT_SLICED(own->sums, RT_READ_WRITE, row_bytes),
                           RT_VALUE(own->sampler.tile.bytes),
                           tile};
    TRY(sched_enqueue(own->stream, &own->sampler.kernel, "lda.infer", documents, groups, args,
                      COUNT_OF(args), error));
    return rt_download(own->stream, own->sums, 0, batch->sums + plan->first * own->setup.topics,
                       documents * row_bytes, error);
}

clml_status lda_fold_on_device(void *opaque, void *user, clml_error *error)
{
    worker *own = opaque;
    const lda_fold_batch *batch = user;
    TRY(own->groups > 0 ? CLML_OK : upload_tables(own, error));
    g_auto(lda_fold_plan) plan = {.model = own->fold->model, .limits = own->limits};
    plan.limits.longest = longest_document(own, batch);
    /* A batch that runs again has other launches, which may overwrite the sums of the first. */
    for (size_t d = 0; d < batch->count; d++) {
        batch->documents[d].is_sampled = false;
    }
    for (;;) {
        TRY(lda_fold_plan_next(&plan, batch, error));
        if (plan.tasks.count == 0) {
            return CLML_OK;
        }
        const clml_status status =
            rt_finish_or_abandon(own->stream, queue_launch(own, &plan, batch, error), error);
        end_launch(own);
        TRY(status);
        const lda_fold_in_task *tasks = plan.tasks.items;
        for (size_t i = 0; i < plan.tasks.count; i++) {
            batch->documents[plan.first + tasks[i].row].is_sampled = true;
        }
    }
}
