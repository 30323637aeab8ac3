/* An image is one task for the dispatcher, unless it is too large for a device or there are fewer
 * images than devices. Then each of its shards is a task. */
#include "face/detect.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "face/device/plan.h"
#include "face/network/detector.h"
#include "image/pixels.h"

/* ---- Workers ---- */

typedef struct face_worker {
    clml_context *context;
    const face_backend *backend;
    rt_host_block gray; /* For an image that needs converting. */
    face_found found;
    size_t state_count;
    void *states[]; /* The backend's, one for each cascade. */
} face_worker;

static clml_status open_worker(void *handle, clml_context *context, void **out, clml_error *error)
{
    const clml_face_detector *detector = handle;
    const size_t count = detector->cascade_count;
    face_worker *worker = calloc(1, sizeof *worker + count * sizeof *worker->states);
    *out = worker;
    if (!worker) {
        return FAIL_MEMORY(error, "a detector");
    }
    worker->context = context;
    worker->backend = rt_context_device(context) ? &FACE_DEVICE : &FACE_REFERENCE;
    worker->state_count = count;
    for (size_t i = 0; i < count; i++) {
        TRY(worker->backend->create(context, detector->cascades[i], count, &worker->states[i],
                                    error));
    }
    return CLML_OK;
}

static void release_buffers(void *user)
{
    const face_worker *worker = user;
    for (size_t i = 0; worker->backend->release_buffers && i < worker->state_count; i++) {
        worker->backend->release_buffers(worker->states[i]);
    }
}

static void close_worker(void *user)
{
    face_worker *worker = user;
    for (size_t i = 0; i < worker->state_count; i++) {
        g_clear_pointer(&worker->states[i], worker->backend->destroy);
    }
    rt_host_release(&worker->gray);
    free(worker->found.hits.items);
    free(worker);
}

clml_status face_detector_open(clml_face_detector *detector, clml_context *context,
                               clml_error *error)
{
    static const dispatch_worker_ops type = {open_worker, release_buffers, close_worker, false};
    sched_dispatcher *dispatcher = &detector->dispatcher;
    TRY(sched_dispatcher_start(dispatcher, context, "face", &type, detector, error));
    sched_dispatcher_share_threads(dispatcher);
    detector->image_room = SIZE_MAX;
    for (size_t i = 0; i < dispatcher->pool.count; i++) {
        const face_worker *worker = dispatcher->devices[i].workers[0];
        if (worker->backend->image_room) {
            detector->image_room =
                size_min(detector->image_room, worker->backend->image_room(worker->states[0]));
        }
    }
    return CLML_OK;
}

/* ---- One image and one cascade ---- */

typedef struct image_job {
    clml_face_detector *detector;
    const pipeline_call *call;
    size_t cascade;
    clml_image image;
    array levels;
    size_t shards;
    GMutex lock;
    array shard_hits; /* Of all shards, in any order. `lock` guards it. */
    clml_faces *faces;
} image_job;

/* An image that is not split is shard 0 of 1. */
typedef struct shard_task {
    image_job *job;
    size_t index;
} shard_task;

/* Gives a packed grey view of the job's image, which lies in `copy` if it had to be converted. */
static clml_status make_gray(const image_job *job, rt_device *device, rt_host_block *copy,
                             clml_image *gray, clml_error *error)
{
    const clml_image image = job->image;
    const bool equalize = job->detector->options.equalize;
    *gray = image;
    if (image.format == CLML_PIXEL_GRAY8 && image.stride_bytes == image.width && !equalize) {
        return CLML_OK;
    }
    const size_t bytes = (size_t)image.width * image.height;
    TRY(rt_host_reserve(device, copy, bytes, error));
    const double start = rt_clock();
    pixels_convert(&image, CLML_PIXEL_GRAY8, copy->data, image.width);
    if (equalize) {
        pixels_equalize(copy->data, bytes);
    }
    rt_stage_done(job->detector->dispatcher.context, "face.gray", start);
    *gray = (clml_image){copy->data, image.width, image.height, image.width, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

static clml_status group(image_job *job, const face_found *found, clml_error *error)
{
    const double start = rt_clock();
    TRY(face_group(found->hits.items, found->hits.count, found->labels,
                   job->detector->options.min_neighbors, job->image.width, job->image.height,
                   &job->faces, error));
    rt_stage_done(job->detector->dispatcher.context, "face.group", start);
    return CLML_OK;
}

static clml_status search(face_worker *worker, shard_task *task, clml_image gray, clml_error *error)
{
    const image_job *job = task->job;
    const bool wants_clusters = job->shards == 1 && job->detector->options.min_neighbors > 0;
    const face_search wanted = {
        gray, &job->levels, {task->index, job->shards}, wants_clusters, job->call};
    worker->found.hits.count = 0;
    worker->found.labels = (face_labels){0};
    return worker->backend->search(worker->states[job->cascade], &wanted, &worker->found, error);
}

static clml_status run_whole_image(void *on, void *user, clml_error *error)
{
    face_worker *worker = on;
    shard_task *task = user;
    clml_image gray;
    TRY(make_gray(task->job, rt_context_device(worker->context), &worker->gray, &gray, error));
    TRY(search(worker, task, gray, error));
    return group(task->job, &worker->found, error);
}

static clml_status run_shard(void *on, void *user, clml_error *error)
{
    face_worker *worker = on;
    shard_task *task = user;
    image_job *job = task->job;
    TRY(search(worker, task, job->image, error));
    const array *hits = &worker->found.hits;
    g_mutex_lock(&job->lock);
    const bool is_added = array_add(&job->shard_hits, hits->items, hits->count, sizeof(face_hit));
    g_mutex_unlock(&job->lock);
    return is_added ? CLML_OK : FAIL_MEMORY(error, "the windows found");
}

static clml_status dispatch_part(size_t index, G_GNUC_UNUSED size_t thread, void *user,
                                 clml_error *error)
{
    image_job *job = user;
    shard_task shard = {job, index};
    if (index > 0) {
        TRY(pipeline_check_cancelled(job->call, error));
    }
    const double pixels = (double)job->image.width * job->image.height / (double)job->shards;
    const dispatch_task task = {&job->detector->dispatcher,
                                job->shards > 1 ? run_shard : run_whole_image, &shard, pixels,
                                .has_affinity = job->shards == 1 && job->call->should_split};
    return sched_dispatch(task, error);
}

static clml_status detect_in_shards(image_job *job, clml_error *error)
{
    const sched_dispatcher *dispatcher = &job->detector->dispatcher;
    const size_t threads = dispatcher->pool.count > 1 ? sched_dispatcher_threads(dispatcher) : 1;
    rt_host_block copy = {0};
    TRY(make_gray(job, NULL, &copy, &job->image, error));
    g_mutex_init(&job->lock);
    const clml_status status = parallel_try(job->shards, threads, dispatch_part, job, error);
    g_mutex_clear(&job->lock);
    rt_host_release(&copy);
    g_auto(array) hits = job->shard_hits;
    return status == CLML_OK ? group(job, &(face_found){.hits = hits}, error) : status;
}

static clml_status detect_with_cascade(image_job *job, clml_error *error)
{
    const clml_face_detector *detector = job->detector;
    const clml_image *image = &job->image;
    TRY(pixels_check(&job->call->item->image, &job->image, error));
    TRY(face_levels_list(clml_cascade_get_info(detector->cascades[job->cascade]), image->width,
                         image->height, &detector->options, &job->levels, error));
    if (job->levels.count == 0) {
        return group(job, &(face_found){0}, error);
    }
    job->shards = face_plan_shards(detector->image_room, image->width, image->height);
    if (job->call->should_split) {
        job->shards =
            size_max(job->shards, sched_dispatcher_split(&detector->dispatcher,
                                                         face_plan_operations(&job->levels)));
    }
    return job->shards > 1 ? detect_in_shards(job, error) : dispatch_part(0, 0, job, error);
}

/* ---- In a pipeline ---- */

static clml_status detect(void *handle, const pipeline_call *call, clml_error *error)
{
    clml_face_detector *detector = handle;
    clml_faces *all = NULL;
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < detector->cascade_count; i++) {
        image_job job = {.detector = detector, .call = call, .cascade = i};
        status = detect_with_cascade(&job, error);
        free(job.levels.items);
        if (status != CLML_OK) {
            g_clear_pointer(&all, clml_faces_free);
        } else if (all) {
            status = face_merge(all, job.faces, &all, error);
        } else {
            all = job.faces;
        }
    }
    call->item->output = all;
    return status;
}

static void free_faces(void *faces)
{
    clml_faces_free(faces);
}

pipeline_module face_pipeline_module(clml_face_detector *detector)
{
    return (pipeline_module){.run = detector->network ? network_detect : detect,
                             .free_output = free_faces,
                             .handle = detector,
                             .dispatcher = &detector->dispatcher,
                             .has_parts = true};
}
