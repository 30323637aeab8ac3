#include "face/network/detector.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "face/model/reveal.h"
#include "face/network/backend.h"
#include "face/search.h"
#include "image/pixels.h"

static clml_status open_worker(void *handle, clml_context *context, void **out, clml_error *error)
{
    const clml_face_detector *detector = handle;
    network_worker *worker = *out = g_new0(network_worker, 1);
    worker->network = detector->network;
    worker->backend = rt_context_device(context) ? &NETWORK_DEVICE : &NETWORK_REFERENCE;
    return worker->backend->create(context, worker->network, &worker->state, error);
}

static void release_buffers(void *user)
{
    const network_worker *worker = user;
    worker->backend->release_buffers(worker->state);
}

static void close_worker(void *user)
{
    network_worker *worker = user;
    g_clear_pointer(&worker->state, worker->backend->destroy);
    g_free(worker);
}

clml_status clml_face_detector_create_network(clml_context *context,
                                              const clml_face_network *network,
                                              clml_face_detector **out, clml_error *error)
{
    static const dispatch_worker_ops type = {open_worker, release_buffers, close_worker, false};
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    g_autoptr(clml_face_detector) detector = calloc(1, sizeof *detector);
    if (!detector) {
        return FAIL_MEMORY(error, "a detector");
    }
    if (!network) {
        TRY(clml_face_network_load_default(&detector->default_network, error));
    }
    detector->network = network ? network : detector->default_network;
    TRY(rt_context_for(context, "face", &context, error));
    TRY(sched_dispatcher_start(&detector->dispatcher, context, "face", &type, detector, error));
    *out = g_steal_pointer(&detector);
    return CLML_OK;
}

typedef struct image_task {
    const clml_face_options *options;
    const pipeline_call *call;
    clml_image image;
    clml_image revealed; /* Searched too, if it is not the image itself. */
    array found;         /* network_face */
} image_task;

static clml_status search(network_worker *worker, image_task *task, clml_error *error)
{
    if (task->options->flags & CLML_FACE_EVERYWHERE) {
        return face_search_everywhere(worker, &worker->image, task->options, &task->found, error);
    }
    const network_view upright = network_whole_view(&task->image, 0, 1, 0);
    return network_pass(worker, &upright, 1, task->options->min_score, &task->found, error);
}

static clml_status load_and_search(network_worker *worker, image_task *task,
                                   const clml_image *image, clml_error *error)
{
    const network_backend *backend = worker->backend;
    worker->image = *image;
    worker->call = task->call;
    clml_status status = backend->load(worker->state, image, &worker->tile_pixels, error);
    status = status == CLML_OK ? search(worker, task, error) : status;
    return backend->finish ? backend->finish(worker->state, status, error) : status;
}

static clml_status run_task(void *worker, void *user, clml_error *error)
{
    image_task *task = user;
    task->found.count = 0;
    TRY(load_and_search(worker, task, &task->image, error));
    return task->revealed.data == task->image.data
               ? CLML_OK
               : load_and_search(worker, task, &task->revealed, error);
}

static bool has_wanted_size(const clml_face_pose *pose, const image_task *task)
{
    const clml_face_options *o = task->options;
    const double percent =
        100 * sqrt(pose->width * pose->height / ((double)task->image.width * task->image.height));
    const double width = roundf(pose->width);
    const double height = roundf(pose->height);
    const bool has_maximum = o->max_width > 0 && o->max_height > 0;
    return (o->min_percent > 0 ? percent >= o->min_percent
                               : width >= o->min_width && height >= o->min_height) &&
           (o->max_percent > 0
                ? percent <= o->max_percent
                : !has_maximum || (width <= o->max_width && height <= o->max_height));
}

static clml_status check_task(const image_task *task, clml_error *error)
{
    const double score = task->options->min_score;
    if (!(score > 0 && score <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "min_score is %g; it must be above 0, and at most 1", score);
    }
    if (size_max(task->image.width, task->image.height) > NETWORK_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; the limit is %d pixels a side",
                    task->image.width, task->image.height, NETWORK_MAX_SIDE);
    }
    return CLML_OK;
}

clml_status network_detect(void *handle, const pipeline_call *call, clml_error *error)
{
    clml_face_detector *detector = handle;
    image_task task = {.options = &detector->options, .call = call};
    TRY(pixels_check(&call->item->image, &task.image, error));
    TRY(check_task(&task, error));
    g_auto(arena) memory = {0};
    task.revealed = task.image;
    if (task.options->flags & CLML_FACE_EVERYWHERE) {
        TRY(face_reveal(&task.image, &memory, &task.revealed, error));
    }
    const dispatch_task work = {&detector->dispatcher, run_task, &task,
                                (double)task.image.width * task.image.height, call->should_split};
    const clml_status status = sched_dispatch(work, error);
    g_auto(array) found = task.found;
    TRY(status);
    network_face *faces = found.items;
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        if (has_wanted_size(&faces[i].pose, &task)) {
            faces[count++] = faces[i];
        }
    }
    clml_faces *result;
    TRY(network_make_faces(faces, count, task.image.width, task.image.height, &result, error));
    call->item->output = result;
    return CLML_OK;
}
