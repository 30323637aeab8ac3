/* An item is loaded, and then goes through the module and processing. Each thread takes the oldest
 * item that is ready for either step. Only the oldest few may be in work, which bounds the memory.
 * Files are read further ahead, while the device opens or is busy. */
#include "pipeline/pipeline.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "core/sizes.h"

OPTIONS_DEFINE(clml_pipeline_options, CLML_PIPELINE_OPTIONS_INIT, preload_threads);

enum {
    MAX_THREADS = 256,
    THREADS_PER_DEVICE = 16, /* By default. Each may hold a picture of any size. */
    MAX_PREVIEW_ITEMS = 64,
    MAX_PRELOADED_ITEMS = 512,    /* While the device opens. Large pictures reach the next first. */
    MAX_PREVIEW_PIXELS = 1 << 23, /* One thread decodes them in about a tenth of a second. */
    /* Files are read ahead up to so many pixels for each thread but the first. */
    READ_AHEAD_PIXELS = 1 << 24,
    LEAST_ITEM_PIXELS = 1 << 21, /* A smaller picture counts as this many. */
    QUEUED_FILES = 2,            /* They wait in the module, so that a worker is never idle. */
    BATCH_ITEMS_PER_THREAD = 4,  /* A batch's images take no memory while they wait. */
    PROGRESS_MICROSECONDS = 100000,
};

static const char PURPOSE[] = "a pipeline";

typedef enum item_state {
    ITEM_SUBMITTED,
    ITEM_LOADING,
    ITEM_LOADED,
    ITEM_RUNNING,
    ITEM_DONE,
} item_state;

typedef struct entry {
    clml_pipeline_item item;
    struct entry *next;
    item_state state;
    uint64_t pixels; /* Once it is loaded. */
    clml_status status;
    char *message; /* Of a failure. A clml_error would be too large for millions of entries. */
    char path[];
} entry;

struct clml_pipeline {
    clml_pipeline_options options;
    clml_picture_options decoding;
    clml_progress_fn progress; /* Only a batch has one. */
    GThread *progress_thread;  /* The batch's caller, which alone may call it. */
    void *progress_user;
    uint64_t batch_count;
    entry *last_taken;
    atomic_bool is_closing;
    GMutex lock; /* Guards all below, and each entry's `next`, `state` and `pixels`. */
    GCond changed;
    bool is_started;
    pipeline_module module;
    bool should_split;
    size_t max_in_work; /* How many of the oldest items may be in work. */
    uint64_t read_ahead_pixels;
    uint64_t last_pixels;
    size_t module_room;  /* How many more files may enter the module. */
    size_t thread_limit; /* With 0, taking an item does its work. */
    size_t thread_count; /* Those that loaded before the start may be more than the limit. */
    size_t working_threads;
    GThread *threads[MAX_THREADS];
    entry *oldest;
    entry *newest;
    uint64_t submitted;
    uint64_t taken;
};

/* ---- The threads ---- */

/* The caller holds the lock. Without threads nobody waits, and the system call can be saved. */
static void announce_change(clml_pipeline *pipeline)
{
    if (pipeline->thread_count > 0) {
        g_cond_broadcast(&pipeline->changed);
    }
}

static clml_status load(const clml_pipeline *pipeline, clml_pipeline_item *item, clml_error *error)
{
    if (pipeline->options.load) {
        TRY(pipeline->options.load(item, pipeline->options.user, error));
    } else if (item->path) {
        TRY(clml_picture_load(item->path, &pipeline->decoding, &item->picture, error));
    }
    item->image = item->picture ? item->picture->image : item->image;
    return CLML_OK;
}

static bool is_file(const entry *e)
{
    return e->item.path != NULL;
}

static clml_status run_module(clml_pipeline *pipeline, clml_pipeline_item *item, clml_error *error)
{
    const pipeline_module *module = &pipeline->module;
    if (!module->run || pipeline->is_closing || (!item->image.data && pipeline->options.load)) {
        return CLML_OK;
    }
    const pipeline_call call = {pipeline, item, pipeline->should_split};
    const clml_status status = module->run(module->handle, &call, error);
    if (status != CLML_OK && item->path) {
        error_prefix(error, "%s", item->path);
    }
    return status;
}

static clml_status run_and_process(clml_pipeline *pipeline, entry *e, clml_error *error)
{
    const clml_status status =
        e->status == CLML_OK ? run_module(pipeline, &e->item, error) : e->status;
    if (is_file(e)) {
        g_mutex_lock(&pipeline->lock);
        pipeline->module_room++;
        announce_change(pipeline);
        g_mutex_unlock(&pipeline->lock);
    }
    if (status != CLML_OK || !pipeline->options.process || pipeline->is_closing) {
        return status;
    }
    return pipeline->options.process(&e->item, pipeline->options.user, error);
}

/* Does the item's next step. The caller holds the lock, which this gives up while it works. */
static void work_on(clml_pipeline *pipeline, entry *e)
{
    const bool loads = e->state == ITEM_SUBMITTED;
    e->state = loads ? ITEM_LOADING : ITEM_RUNNING;
    pipeline->working_threads++;
    pipeline->module_room -= !loads && is_file(e);
    g_mutex_unlock(&pipeline->lock);
    clml_error error = {0}; /* A callback may leave its message unset. */
    e->status = loads ? load(pipeline, &e->item, &error) : run_and_process(pipeline, e, &error);
    if (e->status != CLML_OK && !e->message) {
        e->message = g_strdup(error.message);
    }
    g_mutex_lock(&pipeline->lock);
    if (loads) {
        pipeline->last_pixels = e->pixels = (uint64_t)e->item.image.width * e->item.image.height;
    }
    e->state = loads ? ITEM_LOADED : ITEM_DONE;
    pipeline->working_threads--;
    announce_change(pipeline);
}

/* What an item takes of the room to read ahead. One that is loading is taken to be like the last
 * that was loaded, and one without a picture may hold anything. */
static uint64_t read_ahead_weight(const clml_pipeline *pipeline, const entry *e)
{
    const uint64_t pixels = e->state == ITEM_LOADING ? pipeline->last_pixels : e->pixels;
    return pixels ? MAX(pixels, LEAST_ITEM_PIXELS) : READ_AHEAD_PIXELS;
}

static entry *find_work(const clml_pipeline *pipeline)
{
    uint64_t pixels = 0;
    uint64_t weight = 0;
    entry *e = pipeline->oldest;
    for (; e && e->state != ITEM_SUBMITTED; e = e->next) {
        if (e->state == ITEM_LOADED && pipeline->is_started &&
            (!is_file(e) || pipeline->module_room > 0)) {
            return e;
        }
        pixels += e->pixels;
        weight += read_ahead_weight(pipeline, e);
    }
    const bool is_due = e && e->item.index < pipeline->taken + pipeline->max_in_work &&
                        (pipeline->is_started || pixels <= MAX_PREVIEW_PIXELS);
    const bool reads_ahead = e && is_file(e) && weight < pipeline->read_ahead_pixels;
    return is_due || reads_ahead ? e : NULL;
}

/* A batch's threads end as soon as they can, since waiting for them to end takes time. */
static bool is_batch_handed_out(const clml_pipeline *pipeline)
{
    return pipeline->batch_count > 0 &&
           (!pipeline->oldest || pipeline->newest->state != ITEM_SUBMITTED);
}

static void *run_thread(void *user)
{
    clml_pipeline *pipeline = user;
    g_mutex_lock(&pipeline->lock);
    while (!pipeline->is_closing) {
        entry *e = pipeline->working_threads < pipeline->thread_limit ? find_work(pipeline) : NULL;
        if (e) {
            work_on(pipeline, e);
        } else if (is_batch_handed_out(pipeline)) {
            break;
        } else {
            g_cond_wait(&pipeline->changed, &pipeline->lock);
        }
    }
    g_mutex_unlock(&pipeline->lock);
    return NULL;
}

/* The caller holds the lock. If no thread can be started, the thread that takes does the work. */
static void wake_threads(clml_pipeline *pipeline)
{
    const uint64_t wanted = MIN(pipeline->thread_limit, pipeline->submitted - pipeline->taken);
    while (pipeline->thread_count < wanted &&
           (pipeline->threads[pipeline->thread_count] =
                g_thread_try_new("clml", run_thread, pipeline, NULL))) {
        pipeline->thread_count++;
    }
    announce_change(pipeline);
}

/* ---- Making and starting ---- */

clml_status clml_pipeline_create(const clml_pipeline_options *options, clml_pipeline **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    clml_pipeline_options settings = CLML_PIPELINE_OPTIONS_INIT;
    clml_picture_options decoding = CLML_PICTURE_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_pipeline_options", error));
    TRY(options_read(&decoding, settings.picture, "clml_picture_options", error));
    clml_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    pipeline->options = settings;
    pipeline->decoding = decoding;
    pipeline->max_in_work = MAX_PRELOADED_ITEMS;
    pipeline->thread_limit = settings.preload_threads
                                 ? size_min(settings.preload_threads, MAX_THREADS)
                                 : size_min(parallel_cores(), THREADS_PER_DEVICE);
    pipeline->read_ahead_pixels = (uint64_t)READ_AHEAD_PIXELS * (pipeline->thread_limit - 1);
    g_mutex_init(&pipeline->lock);
    g_cond_init(&pipeline->changed);
    *out = pipeline;
    return CLML_OK;
}

static void free_entry(const clml_pipeline *pipeline, entry *e)
{
    if (!e) {
        return;
    }
    if (e->item.output && pipeline->module.free_output) {
        pipeline->module.free_output(e->item.output);
    }
    if (e->item.user && pipeline->options.free_item_user) {
        pipeline->options.free_item_user(e->item.user);
    }
    g_free(e->message);
    clml_picture_free(e->item.picture);
    free(e);
}

void clml_pipeline_destroy(clml_pipeline *pipeline)
{
    if (!pipeline) {
        return;
    }
    g_mutex_lock(&pipeline->lock);
    pipeline->is_closing = true;
    announce_change(pipeline);
    g_mutex_unlock(&pipeline->lock);
    for (size_t i = 0; i < pipeline->thread_count; i++) {
        g_thread_join(pipeline->threads[i]);
    }
    free_entry(pipeline, pipeline->last_taken);
    for (entry *e = pipeline->oldest, *next; e; e = next) {
        next = e->next;
        free_entry(pipeline, e);
    }
    g_cond_clear(&pipeline->changed);
    g_mutex_clear(&pipeline->lock);
    free(pipeline);
}

/* `count` is the number of images, or 0 if it is unknown. */
static clml_status start(clml_pipeline *pipeline, const pipeline_module *module, uint64_t count,
                         size_t threads, size_t max_in_work, clml_error *error)
{
    if (pipeline->is_started) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the pipeline has been started already");
    }
    const bool should_split =
        module->dispatcher && count > 0 && count < module->dispatcher->pool.count;
    if (module->prepare) {
        module->prepare(module->handle, should_split);
    }
    g_mutex_lock(&pipeline->lock);
    pipeline->is_started = true;
    pipeline->module = *module;
    pipeline->should_split = should_split;
    pipeline->thread_limit = MIN(threads, MAX_THREADS);
    pipeline->max_in_work = max_in_work;
    pipeline->read_ahead_pixels = (uint64_t)READ_AHEAD_PIXELS * (MIN(max_in_work, MAX_THREADS) - 1);
    pipeline->module_room =
        module->dispatcher ? sched_dispatcher_threads(module->dispatcher) + QUEUED_FILES : SIZE_MAX;
    wake_threads(pipeline);
    g_mutex_unlock(&pipeline->lock);
    return CLML_OK;
}

/* By default each worker has a thread to wait for it, besides one for each core. */
clml_status pipeline_start(clml_pipeline *pipeline, const clml_context *context,
                           const pipeline_module *module, clml_error *error)
{
    REQUIRE(pipeline, error);
    const size_t devices = module->dispatcher ? module->dispatcher->pool.count : 1;
    const size_t limit = context ? rt_context_thread_limit(context) : 0;
    const size_t in_work =
        limit ? limit : MIN(parallel_cores() + devices, THREADS_PER_DEVICE * devices);
    const size_t waiting =
        module->dispatcher && !limit ? sched_dispatcher_threads(module->dispatcher) : 0;
    return start(pipeline, module, pipeline->submitted, in_work + waiting, in_work, error);
}

clml_status clml_pipeline_start(clml_pipeline *pipeline, const clml_context *context,
                                clml_error *error)
{
    return pipeline_start(pipeline, context, &(pipeline_module){0}, error);
}

/* ---- Submitting and taking ---- */

static clml_status submit(clml_pipeline *pipeline, clml_pipeline_item item, clml_error *error)
{
    const size_t path_bytes = item.path ? strlen(item.path) + 1 : 0;
    entry *e = calloc(1, sizeof *e + path_bytes);
    if (!e) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    e->item = item;
    e->item.path = item.path ? memcpy(e->path, item.path, path_bytes) : NULL;
    g_mutex_lock(&pipeline->lock);
    e->item.index = pipeline->submitted++;
    *(pipeline->oldest ? &pipeline->newest->next : &pipeline->oldest) = e;
    pipeline->newest = e;
    if (e->item.index < pipeline->taken + pipeline->max_in_work || find_work(pipeline) == e) {
        wake_threads(pipeline);
    }
    g_mutex_unlock(&pipeline->lock);
    return CLML_OK;
}

clml_status clml_pipeline_submit_path(clml_pipeline *pipeline, const char *path, void *user,
                                      clml_error *error)
{
    REQUIRE(pipeline, error);
    REQUIRE(path, error);
    return submit(pipeline, (clml_pipeline_item){.path = path, .user = user}, error);
}

clml_status clml_pipeline_submit_image(clml_pipeline *pipeline, const clml_image *image, void *user,
                                       clml_error *error)
{
    REQUIRE(pipeline, error);
    REQUIRE(image, error);
    return submit(pipeline, (clml_pipeline_item){.image = *image, .user = user}, error);
}

const clml_pipeline_item *clml_pipeline_preview(clml_pipeline *pipeline, uint64_t index)
{
    if (!pipeline || pipeline->is_started) {
        return NULL;
    }
    g_mutex_lock(&pipeline->lock);
    /* Only the items before this one count, so the answer does not depend on the threads' timing.
     */
    entry *e = index < MAX_PREVIEW_ITEMS ? pipeline->oldest : NULL;
    for (uint64_t pixels = 0; e; e = pixels <= MAX_PREVIEW_PIXELS ? e->next : NULL) {
        while (e->state != ITEM_LOADED) {
            if (pipeline->thread_count == 0) {
                work_on(pipeline, e);
            } else {
                g_cond_wait(&pipeline->changed, &pipeline->lock);
            }
        }
        if (e->item.index == index) {
            break;
        }
        pixels += e->pixels;
    }
    g_mutex_unlock(&pipeline->lock);
    return e ? &e->item : NULL;
}

static clml_status report_progress(const clml_pipeline *pipeline, clml_error *error)
{
    return progress_report(pipeline->progress, pipeline->progress_user,
                           (clml_progress){pipeline->taken, pipeline->batch_count}, error);
}

clml_status pipeline_check_cancelled(const pipeline_call *call, clml_error *error)
{
    clml_pipeline *pipeline = call->pipeline;
    if (pipeline->progress && pipeline->progress_thread == g_thread_self() &&
        !pipeline->is_closing && report_progress(pipeline, error) != CLML_OK) {
        pipeline->is_closing = true;
    }
    return pipeline->is_closing ? FAIL(error, CLML_CANCELLED, "cancelled by the progress callback")
                                : CLML_OK;
}

/* The caller holds the lock. A batch reports its progress while it waits, and may be cancelled. */
static clml_status wait_until_done(clml_pipeline *pipeline, entry *e, clml_error *error)
{
    clml_status status = CLML_OK;
    while (status == CLML_OK && e->state != ITEM_DONE) {
        if (pipeline->thread_count == 0) {
            work_on(pipeline, e);
        } else if (!g_cond_wait_until(&pipeline->changed, &pipeline->lock,
                                      g_get_monotonic_time() + PROGRESS_MICROSECONDS) &&
                   pipeline->module.has_parts) {
            g_mutex_unlock(&pipeline->lock);
            status = report_progress(pipeline, error);
            g_mutex_lock(&pipeline->lock);
        }
    }
    return status;
}

clml_status clml_pipeline_take(clml_pipeline *pipeline, clml_pipeline_item **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(pipeline, error);
    if (!pipeline->is_started) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the pipeline has not been started");
    }
    free_entry(pipeline, g_steal_pointer(&pipeline->last_taken));
    g_mutex_lock(&pipeline->lock);
    entry *e = pipeline->oldest;
    const clml_status status = e ? wait_until_done(pipeline, e, error) : CLML_OK;
    if (e && status == CLML_OK) {
        pipeline->oldest = e->next;
        pipeline->taken++;
        pipeline->last_taken = e;
        *out = &e->item;
        wake_threads(pipeline);
    }
    g_mutex_unlock(&pipeline->lock);
    return *out && e->message ? FAIL(error, e->status, "%s", e->message) : status;
}

/* ---- Batches ---- */

/* Unlike wake_threads this leaves the lock free, so the first thread works while the others start.
 */
static void start_batch_threads(clml_pipeline *pipeline, size_t count)
{
    pipeline->thread_limit = size_min(count, MAX_THREADS);
    for (GThread *thread; pipeline->thread_count < pipeline->thread_limit &&
                          (thread = g_thread_try_new("clml", run_thread, pipeline, NULL));) {
        g_mutex_lock(&pipeline->lock);
        pipeline->threads[pipeline->thread_count++] = thread;
        g_mutex_unlock(&pipeline->lock);
    }
}

static clml_status run_batch(clml_pipeline *pipeline, const pipeline_module *module,
                             const clml_image *images, size_t count, void **outputs,
                             clml_error *error)
{
    /* These threads mostly wait for the devices, so the context's limit does not apply. */
    const size_t useful = size_min(sched_dispatcher_threads(module->dispatcher), count);
    const size_t threads = useful > 1 && count >= module->dispatcher->pool.count ? useful : 0;
    TRY(start(pipeline, module, count, 0, useful * BATCH_ITEMS_PER_THREAD, error));
    for (size_t i = 0; i < count; i++) {
        TRY(clml_pipeline_submit_image(pipeline, &images[i], NULL, error));
    }
    start_batch_threads(pipeline, threads);
    for (size_t done = 0; done < count; done++) {
        clml_pipeline_item *item;
        const clml_status status = clml_pipeline_take(pipeline, &item, error);
        if (status != CLML_OK && status != CLML_CANCELLED && count > 1) {
            error_prefix(error, "image %zu", done);
        }
        if (status != CLML_OK || !item) {
            return status;
        }
        outputs[done] = g_steal_pointer(&item->output);
        TRY(report_progress(pipeline, error));
    }
    return CLML_OK;
}

clml_status pipeline_run_batch(const pipeline_module *module, const clml_image *images,
                               size_t count, clml_progress_fn progress, void *progress_user,
                               void **outputs, clml_error *error)
{
    clml_pipeline *pipeline;
    TRY(clml_pipeline_create(NULL, &pipeline, error));
    pipeline->progress = progress;
    pipeline->progress_thread = progress ? g_thread_self() : NULL;
    pipeline->progress_user = progress_user;
    pipeline->batch_count = count;
    const clml_status status = run_batch(pipeline, module, images, count, outputs, error);
    clml_pipeline_destroy(pipeline);
    for (size_t i = 0; status != CLML_OK && i < count; i++) {
        g_clear_pointer(&outputs[i], module->free_output);
    }
    return status;
}
