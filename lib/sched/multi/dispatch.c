#include "sched/multi/dispatch.h"

#include <math.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/sizes.h"

enum {
    /* A device opens one more worker for every this many tasks, since opening one takes time. */
    TASKS_PER_NEW_WORKER = 8,
    /* SIFT, which needs the most memory, holds about 110 bytes a pixel. An image that would take
     * over a twentieth of a device's memory goes to its first worker, so that only one grows large.
     */
    DEVICE_BYTES_PER_SMALL_PIXEL = 2200,
    /* A slow device gets a task only while others wait for the fast one. See choose_worker. */
    WAITING_THREADS = 8,
    PIXELS_PER_THREAD = 1 << 15, /* For the reference: some tens of milliseconds of work. */
    SPLIT_TASKS_PER_DEVICE = 8,  /* The last task is then a small part of a device's time. */
};

/* Long tasks repay a new worker sooner than TASKS_PER_NEW_WORKER. */
static const double SECONDS_PER_NEW_WORKER = 0.1;
/* A part of split work must outweigh starting threads, planning and waiting. */
static const double LEAST_TASK_SECONDS = 1e-3;

typedef struct worker_id {
    size_t device;
    size_t number; /* SCHED_MAX_WORKERS if the device has none free. */
} worker_id;

static size_t context_threads(const clml_context *context)
{
    return parallel_threads(SIZE_MAX, rt_context_thread_limit(context));
}

static size_t share_threads(size_t threads, double pixels)
{
    const double side_by_side = (double)threads / ceil(pixels / PIXELS_PER_THREAD);
    return threads / (size_t)fmax(fmin(side_by_side, SCHED_MAX_WORKERS), 1);
}

size_t sched_reference_threads(const clml_context *context, double pixels)
{
    return share_threads(context_threads(context), pixels);
}

void sched_dispatcher_share_threads(sched_dispatcher *dispatcher)
{
    if (!rt_context_device(dispatcher->context)) {
        dispatch_device *reference = &dispatcher->devices[0];
        reference->threads = context_threads(dispatcher->context);
        reference->limit = size_min(reference->threads, SCHED_MAX_WORKERS);
    }
}

void sched_dispatcher_close_workers(sched_dispatcher *dispatcher)
{
    for (size_t i = 0; i < dispatcher->pool.count; i++) {
        for (size_t number = 0; number < SCHED_MAX_WORKERS; number++) {
            g_clear_pointer(&dispatcher->devices[i].workers[number], dispatcher->type->close);
        }
    }
}

void sched_dispatcher_end(sched_dispatcher *dispatcher)
{
    if (dispatcher->type) {
        sched_dispatcher_close_workers(dispatcher);
        g_cond_clear(&dispatcher->changed);
        g_mutex_clear(&dispatcher->lock);
    }
}

static clml_status open_worker(sched_dispatcher *dispatcher, worker_id id, clml_error *error)
{
    void **worker = &dispatcher->devices[id.device].workers[id.number];
    clml_context *context = dispatcher->pool.devices[id.device].context;
    const clml_status status =
        *worker ? CLML_OK : dispatcher->type->open(dispatcher->handle, context, worker, error);
    if (status != CLML_OK) {
        g_clear_pointer(worker, dispatcher->type->close);
    }
    return status;
}

static clml_status open_first_worker(size_t device, G_GNUC_UNUSED size_t thread, void *dispatcher,
                                     clml_error *error)
{
    return open_worker(dispatcher, (worker_id){device, 0}, error);
}

static clml_status open_first_workers(void *user, clml_error *error)
{
    sched_dispatcher *dispatcher = user;
    const size_t count = dispatcher->type->starts_with_one ? 1 : dispatcher->pool.count;
    return parallel_try(count, count, open_first_worker, dispatcher, error);
}

clml_status sched_dispatcher_start(sched_dispatcher *dispatcher, clml_context *context,
                                   const char *module, const dispatch_worker_ops *type,
                                   void *handle, clml_error *error)
{
    *dispatcher = (sched_dispatcher){.type = type, .handle = handle};
    g_mutex_init(&dispatcher->lock);
    g_cond_init(&dispatcher->changed);
    TRY(rt_context_for(context, module, &dispatcher->context, error));
    sched_pool *pool = &dispatcher->pool;
    TRY(sched_pool_init(pool, dispatcher->context, module, SCHED_IMAGE_BATCH, true, error));
    sched_pool_log_left_out(pool);
    for (size_t i = 0; i < pool->count; i++) {
        /* Under a memory limit one worker may need all of it. */
        const sched *scheduler = &pool->devices[i].scheduler;
        const bool overlaps =
            scheduler->device && !scheduler->is_serial && !rt_context_memory_limit(context);
        dispatcher->devices[i].limit = overlaps ? SCHED_MAX_DEVICE_WORKERS : 1;
    }
    const rt_replanned_call call = {open_first_workers, NULL, dispatcher};
    return rt_run_replanning(dispatcher->context, &call, error);
}

size_t sched_dispatcher_threads(const sched_dispatcher *dispatcher)
{
    size_t threads = dispatcher->pool.count > 1 ? WAITING_THREADS : 0;
    for (size_t i = 0; i < dispatcher->pool.count; i++) {
        threads += dispatcher->devices[i].limit;
    }
    return threads;
}

size_t sched_dispatcher_split(const sched_dispatcher *dispatcher, double operations)
{
    const sched_pool *pool = &dispatcher->pool;
    const double most = pool->count > 1 ? (double)pool->count * SPLIT_TASKS_PER_DEVICE : 1;
    const double seconds =
        operations / SCHED_IMAGE_BATCH.work.operations / pool->devices[0].predicted;
    return (size_t)(pool->split == SCHED_SPLIT_SPEED
                        ? fmax(fmin(seconds / LEAST_TASK_SECONDS, most), 1)
                        : most);
}

static double running_pixels(const dispatch_device *device)
{
    double pixels = 0;
    for (size_t number = 0; number < device->limit; number++) {
        pixels += device->pixels[number];
    }
    return pixels;
}

static bool has_threads_for(const dispatch_device *device, const dispatch_task *task)
{
    size_t needed = share_threads(device->threads, task->pixels);
    for (size_t number = 0; number < device->limit; number++) {
        const double pixels = device->pixels[number];
        needed += pixels > 0 ? share_threads(device->threads, pixels) : 0;
    }
    return needed <= device->threads;
}

static worker_id find_free_worker(const sched_dispatcher *dispatcher, size_t device,
                                  const dispatch_task *task)
{
    const dispatch_device *own = &dispatcher->devices[device];
    const clml_device_info *info = clml_context_device(dispatcher->pool.devices[device].context, 0);
    const bool is_small = task->pixels * DEVICE_BYTES_PER_SMALL_PIXEL <= (double)info->memory_bytes;
    const size_t earned = size_max(own->started / TASKS_PER_NEW_WORKER,
                                   (size_t)(own->seconds / SECONDS_PER_NEW_WORKER));
    size_t usable = is_small && !task->has_affinity ? size_min(own->limit, 1 + earned) : 1;
    if (own->threads) {
        usable = has_threads_for(own, task) ? own->limit : 0;
    }
    size_t number = 0;
    while (number < usable && own->pixels[number] > 0) {
        number++;
    }
    return (worker_id){device, number < usable ? number : SCHED_MAX_WORKERS};
}

/* Results are taken in order, so a task on a slow device holds up the later ones. A free device
 * therefore gets the task only if it would finish before a busy one finishes all that are waiting.
 */
static worker_id choose_worker(const sched_dispatcher *dispatcher, const dispatch_task *task)
{
    const sched_pool *pool = &dispatcher->pool;
    if (task->has_affinity || pool->split != SCHED_SPLIT_SPEED) {
        const uint64_t shift = pool->split == SCHED_SPLIT_SHIFTING ? dispatcher->started / 3 : 0;
        const size_t device = task->has_affinity ? 0 : (dispatcher->started + shift) % pool->count;
        return find_free_worker(dispatcher, device, task);
    }
    worker_id best = {0};
    double best_seconds = INFINITY;
    for (size_t i = 0; i < pool->count; i++) {
        const worker_id id = find_free_worker(dispatcher, i, task);
        const double added =
            id.number < SCHED_MAX_WORKERS ? task->pixels : dispatcher->waiting_pixels;
        const double seconds =
            (running_pixels(&dispatcher->devices[i]) + added) / sched_pool_speed(pool, i);
        if (seconds < best_seconds) {
            best = id;
            best_seconds = seconds;
        }
    }
    return best;
}

/* GLib's broadcast is a system call even if nobody waits, which a call on one frame feels. */
static void wake_waiting(sched_dispatcher *dispatcher)
{
    if (dispatcher->arrived > dispatcher->started) {
        g_cond_broadcast(&dispatcher->changed);
    }
}

static worker_id acquire_worker(sched_dispatcher *dispatcher, const dispatch_task *task)
{
    g_mutex_lock(&dispatcher->lock);
    dispatcher->waiting_pixels += task->pixels;
    wake_waiting(dispatcher);
    const uint64_t ticket = dispatcher->arrived++;
    worker_id id;
    while (ticket != dispatcher->started ||
           (id = choose_worker(dispatcher, task)).number == SCHED_MAX_WORKERS) {
        g_cond_wait(&dispatcher->changed, &dispatcher->lock);
    }
    dispatcher->devices[id.device].pixels[id.number] = task->pixels;
    dispatcher->devices[id.device].started++;
    dispatcher->waiting_pixels -= task->pixels;
    dispatcher->started++;
    wake_waiting(dispatcher);
    g_mutex_unlock(&dispatcher->lock);
    return id;
}

/* A device runs its tasks concurrently, so its speed is the pixels of all of them over this task's
 * time. */
static void release_worker(sched_dispatcher *dispatcher, worker_id id, bool is_timed,
                           double seconds)
{
    g_mutex_lock(&dispatcher->lock);
    dispatch_device *own = &dispatcher->devices[id.device];
    if (is_timed) {
        sched_pool_record(&dispatcher->pool, id.device, running_pixels(own), seconds);
    }
    own->pixels[id.number] = 0;
    own->seconds += seconds;
    wake_waiting(dispatcher);
    g_mutex_unlock(&dispatcher->lock);
}

static clml_status run_task(void *user, clml_error *error)
{
    const dispatch_task *task = user;
    sched_dispatcher *dispatcher = task->dispatcher;
    const worker_id id = acquire_worker(dispatcher, task);
    clml_status status = open_worker(dispatcher, id, error);
    const double start = rt_clock();
    if (status == CLML_OK) {
        void *worker = dispatcher->devices[id.device].workers[id.number];
        status = task->run(worker, task->user, error);
    }
    release_worker(dispatcher, id, status == CLML_OK, rt_clock() - start);
    return status;
}

static void release_idle_buffers(void *user)
{
    sched_dispatcher *dispatcher = ((const dispatch_task *)user)->dispatcher;
    g_mutex_lock(&dispatcher->lock);
    for (size_t i = 0; i < dispatcher->pool.count; i++) {
        const dispatch_device *own = &dispatcher->devices[i];
        for (size_t number = 0; number < own->limit; number++) {
            if (own->pixels[number] == 0 && own->workers[number]) {
                dispatcher->type->release_buffers(own->workers[number]);
            }
        }
    }
    g_mutex_unlock(&dispatcher->lock);
}

clml_status sched_dispatch(dispatch_task task, clml_error *error)
{
    /* Whole numbers keep waiting_pixels exact, and 0 pixels would mark the worker as free. */
    task.pixels = fmax(fmin(ceil(task.pixels), 0x1p44), 1);
    const rt_replanned_call call = {run_task, release_idle_buffers, &task};
    return rt_run_replanning(task.dispatcher->context, &call, error);
}
