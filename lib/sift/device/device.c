#include "sift/device/device.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    MIN_FREE_BYTES = 4 << 20,
};

static void free_tiled_result(sift_device *device)
{
    clml_features_free(device->tiled_result ? &device->tiled_result->result : NULL);
    device->tiled_result = NULL;
}

static void release_buffers(void *state)
{
    sift_device *device = state;
    device->width = device->height = 0;
    sift_workspace_release_buffers(&device->workspace);
    g_clear_pointer(&device->image, rt_buffer_release);
    g_clear_pointer(&device->sort_spare, rt_buffer_release);
}

static void destroy(void *state)
{
    sift_device *device = state;
    rt_stream_destroy(device->stream);
    rt_stream_destroy(device->side);
    release_buffers(device);
    sift_workspace_close(&device->workspace);
    free_tiled_result(device);
    free(device);
}

static clml_status create(clml_context *shared, clml_context *own, const sift_scales *scales,
                          void **state, clml_error *error)
{
    sift_device *device = *state = calloc(1, sizeof *device);
    if (!device) {
        return FAIL_MEMORY(error, "an extractor");
    }
    device->on = rt_context_device(own);
    device->request = (sift_request){.scales = scales, .context = shared};
    TRY(rt_stream_create(device->on, &device->stream, error));
    TRY(rt_stream_create(device->on, &device->side, error));
    return sift_workspace_open(&device->workspace, device->on, device->stream, scales, error);
}

static clml_status finish_streams(sift_device *device, clml_error *error)
{
    return rt_finish_or_abandon(device->side, rt_finish(device->stream, error), error);
}

/* ---- The whole pyramid on one device ---- */

/* A launch too long for the watchdog is reported as lack of memory, so that tiling takes over. */
static clml_status check_duration(size_t tasks, size_t most, clml_error *error)
{
    return tasks <= most ? CLML_OK
                         : FAIL(error, CLML_ERROR_MEMORY, "the image is too large for one launch");
}

static clml_status update_plan(sift_device *device, uint32_t width, uint32_t height,
                               clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    device->width = device->height = 0;
    const sift_plan_limits limits = sift_workspace_limits(workspace);
    TRY(sift_plan_make(&workspace->plan, workspace->program.scales, width, height, &limits, error));
    const sift_plane *first = workspace->plan.planes;
    TRY(check_duration((size_t)first->width * first->height, workspace->launch_pixels, error));
    TRY(rt_buffer_reserve(workspace->program.scheduler.device, &device->image,
                          (size_t)width * height, "the pixels", error));
    TRY(rt_finish_or_abandon(workspace->stream, sift_workspace_load_plan(workspace, error), error));

    const size_t likely = (size_t)first->width * first->height / SIFT_PIXELS_PER_KEYPOINT;
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = size_max(workspace->queues[i].capacity, likely);
    }
    device->width = width;
    device->height = height;
    return CLML_OK;
}

static clml_status load_untiled(sift_device *device, const clml_image *gray, clml_error *error)
{
    if (gray->width != device->width || gray->height != device->height) {
        TRY(update_plan(device, gray->width, gray->height, error));
    }
    return rt_upload(device->workspace.stream, device->image, 0, gray->data,
                     (size_t)gray->width * gray->height, error);
}

/* The pyramid is built and searched in two parts: the first octave, and the others. */
static clml_status build_part(sift_device *device, int32_t part, clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    const uint32_t starts[] = {0, workspace->program.scales->planes, workspace->plan.phase_count};
    return sift_workspace_blur(workspace, RT_REPLICATED(device->image), starts[part],
                               starts[part + 1], error);
}

static clml_status build_untiled(sift_device *device, clml_error *error)
{
    TRY(build_part(device, 0, error));
    return build_part(device, 1, error);
}

/* Runs before the host knows the number of keypoints. */
static clml_status sort_keypoints(sift_device *device, clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    const sift_program *program = &workspace->program;
    const sched_queue *keypoints = &workspace->queues[SIFT_KEYPOINTS];
    const size_t most = keypoints->capacity;
    TRY(rt_buffer_reserve(program->scheduler.device, &device->sort_spare,
                          most * sizeof(sift_keypoint), "sorting the keypoints", error));
    const size_t groups = sched_kernel_groups(&program->scheduler, &program->sort,
                                              sched_groups_for(program->sort.shape, most / 2));
    const rt_arg args[] = {RT_PRIVATE(keypoints->buffer), RT_PRIVATE(device->sort_spare)};
    const rt_launch launch =
        sched_launch(&program->sort, "sift.sort", most, groups, args, COUNT_OF(args));
    return sched_enqueue_cooperative(&program->scheduler, workspace->stream, &launch, 0,
                                     sched_sort_phases(most), &workspace->sync_state, error);
}

static clml_status search_part(sift_device *device, int32_t part, clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    const sift_bounds bounds = {0, 0, SIFT_BORDER, SIFT_BORDER, SIFT_BORDER, SIFT_BORDER, false};
    const sift_queue candidates = part == 0 ? SIFT_CANDIDATES : SIFT_OTHER_CANDIDATES;
    TRY(sift_workspace_search(workspace, workspace->plan.planes, workspace->planes, part,
                              part == 0 ? 1 : (int32_t)workspace->plan.octaves, candidates, error));
    return sift_workspace_refine(workspace, candidates, bounds, error);
}

/* Runs everything up to the sorted keypoints, and says whether they all fitted their queues. */
static clml_status try_detection(sift_device *device, bool *did_fit, clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    /* The queues are emptied while the image is uploaded. */
    TRY(rt_flush(device->stream, error));
    TRY(sift_workspace_start_detection(workspace, device->side, error));
    TRY(rt_flush(device->side, error));
    TRY(build_part(device, 0, error));
    TRY(rt_flush(device->stream, error));
    TRY(rt_finish(device->side, error));
    TRY(search_part(device, 0, error));
    TRY(build_part(device, 1, error));
    TRY(search_part(device, 1, error));
    TRY(sift_workspace_orient(workspace, error));
    TRY(sort_keypoints(device, error));
    return sift_workspace_end_detection(workspace, did_fit, error);
}

static clml_status detect_untiled(sift_device *device, size_t *count, clml_error *error)
{
    sift_workspace *workspace = &device->workspace;
    for (bool did_fit = false; !did_fit;) {
        TRY(check_duration(workspace->queues[SIFT_POINTS].capacity, workspace->launch_keypoints,
                           error));
        TRY(check_duration(workspace->queues[SIFT_KEYPOINTS].capacity, workspace->launch_keypoints,
                           error));
        TRY(try_detection(device, &did_fit, error));
    }
    *count = workspace->queues[SIFT_KEYPOINTS].usual_items;
    return CLML_OK;
}

/* ---- Choosing between that and tiles ---- */

static clml_status switch_to_tiles(sift_device *device, clml_error *error)
{
    TRY(finish_streams(device, error));
    release_buffers(device);
    device->is_tiled = true;
    return CLML_OK;
}

/* A whole pyramid's memory need is known only once its keypoints are counted. So any step may run
 * out of memory, and the image is then tiled. */
static clml_status tile_if_out_of_memory(sift_device *device, clml_status status, clml_error *error)
{
    if (status != CLML_ERROR_MEMORY) {
        return status;
    }
    const sift_request *request = &device->request;
    log_message(rt_context_log(request->context), CLML_LOG_INFO,
                "schedule: a %ux%u image is tiled, since it is too large for %s",
                request->gray.width, request->gray.height, rt_device_name(device->on));
    return switch_to_tiles(device, error);
}

static clml_status load(void *state, const clml_image *gray, clml_error *error)
{
    sift_device *device = state;
    sift_request *request = &device->request;
    free_tiled_result(device);
    device->is_tiled = false;
    request->gray = *gray;
    bool is_divided = false;
    if (rt_context_device_at(request->context, 1)) {
        TRY(sift_tiled_pays_off(request, &is_divided, error));
    }
    return is_divided ? switch_to_tiles(device, error)
                      : tile_if_out_of_memory(device, load_untiled(device, gray, error), error);
}

static clml_status build(void *state, clml_error *error)
{
    sift_device *device = state;
    return device->is_tiled ? CLML_OK
                            : tile_if_out_of_memory(device, build_untiled(device, error), error);
}

static clml_status detect(void *state, size_t *count, clml_error *error)
{
    sift_device *device = state;
    if (!device->is_tiled) {
        TRY(tile_if_out_of_memory(device, detect_untiled(device, count, error), error));
    }
    if (device->is_tiled) {
        TRY(sift_tiled_extract(&device->request, &device->tiled_result, error));
        *count = device->tiled_result->result.count;
    }
    return CLML_OK;
}

static clml_status fetch(void *state, clml_keypoint *keypoints, size_t count, bool should_wait,
                         clml_error *error)
{
    sift_device *device = state;
    device->fetched = keypoints;
    if (!device->tiled_result) {
        TRY(sift_workspace_fetch(&device->workspace, device->side, keypoints, count, error));
        return should_wait ? rt_finish(device->side, error) : CLML_OK;
    }
    memcpy(keypoints, device->tiled_result->keypoints, count * sizeof *keypoints);
    return CLML_OK;
}

/* A pyramid that only just fitted is not kept, so that a matcher has memory to work in. */
static clml_status finish_untiled(sift_device *device, clml_error *error)
{
    TRY(finish_streams(device, error));
    if (rt_device_free_bytes(device->on) < MIN_FREE_BYTES) {
        release_buffers(device);
    }
    return CLML_OK;
}

static bool is_same(const clml_keypoint *a, const clml_keypoint *b)
{
    return a->x == b->x && a->y == b->y && a->size == b->size && a->angle == b->angle;
}

static void pick_descriptors(const features_block *tiled_result, const clml_keypoint *keypoints,
                             size_t count, uint8_t *descriptors)
{
    for (size_t i = 0, picked = 0; i < tiled_result->result.count && picked < count; i++) {
        if (is_same(&tiled_result->keypoints[i], &keypoints[picked])) {
            memcpy(descriptors + picked++ * CLML_SIFT_DESCRIPTOR_BYTES,
                   tiled_result->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES,
                   CLML_SIFT_DESCRIPTOR_BYTES);
        }
    }
}

static clml_status describe(void *state, const clml_keypoint *keypoints, size_t count,
                            uint8_t *descriptors, clml_error *error)
{
    sift_device *device = state;
    if (!device->is_tiled) {
        sift_workspace *workspace = &device->workspace;
        const clml_status queued =
            keypoints ? sift_workspace_describe_given(workspace, keypoints, count, SIZE_MAX,
                                                      descriptors, error)
                      : sift_workspace_describe(workspace, device->side, count, descriptors, error);
        if (queued == CLML_ERROR_MEMORY && !keypoints) {
            /* The failed wait dropped the keypoints' download, and tiling needs them. */
            TRY(sift_workspace_fetch(workspace, device->side, device->fetched, count, error));
        }
        TRY(tile_if_out_of_memory(device, queued, error));
    }
    if (!device->is_tiled) {
        return finish_untiled(device, error);
    }
    keypoints = keypoints ? keypoints : device->fetched;
    if (!device->tiled_result) {
        return sift_tiled_describe(&device->request, keypoints, count, descriptors, error);
    }
    pick_descriptors(device->tiled_result, keypoints, count, descriptors);
    free_tiled_result(device);
    return CLML_OK;
}

static void end_image(void *state, bool has_failed)
{
    if (has_failed) {
        const sift_device *device = state;
        rt_abandon(device->stream);
        rt_abandon(device->side);
    }
}

const sift_backend SIFT_DEVICE = {create, destroy, release_buffers, load,     build,
                                  detect, fetch,   describe,        end_image};
