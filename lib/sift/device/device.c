#include "sift/device/device.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

enum {
    LEAST_ROOM_BYTES = 4 << 20
};

static clml_status open_device(sift_device *device, clml_context *context, rt_device *on,
                               const sift_scales *scales, clml_error *error)
{
    device->on = on;
    device->request = (sift_request){.scales = scales, .context = context};
    TRY(rt_stream_create(on, &device->stream, error));
    return sift_workspace_open(&device->whole.workspace, on, device->stream, scales, error);
}

clml_status sift_device_create(clml_context *context, rt_device *on, const sift_scales *scales,
                               sift_device **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "an extractor");
    }
    const clml_status status = open_device(*out, context, on, scales, error);
    if (status != CLML_OK) {
        sift_device_destroy(*out);
        *out = NULL;
    }
    return status;
}

static void forget_found(sift_device *device)
{
    clml_features_free(device->found ? &device->found->result : NULL);
    device->found = NULL;
}

void sift_device_release_buffers(sift_device *device)
{
    sift_whole_empty(&device->whole);
}

void sift_device_destroy(sift_device *device)
{
    if (!device) {
        return;
    }
    rt_stream_destroy(device->stream);
    sift_whole_empty(&device->whole);
    sift_workspace_close(&device->whole.workspace);
    forget_found(device);
    free(device);
}

static clml_status turn_to_pieces(sift_device *device, clml_error *error)
{
    TRY(rt_finish(device->stream, error));
    sift_whole_empty(&device->whole);
    device->is_in_pieces = true;
    return CLML_OK;
}

/* How much a whole pyramid takes is only known once its keypoints are counted. So any step of it
 * may run out of memory, and pieces then take over. */
static clml_status unless_full(sift_device *device, clml_status status, clml_error *error)
{
    if (status != CLML_ERROR_MEMORY) {
        return status;
    }
    const sift_request *request = &device->request;
    log_message(rt_context_log(request->context), CLML_LOG_INFO,
                "schedule: a %ux%u image goes in pieces, since it is too large for %s",
                request->gray.width, request->gray.height, rt_device_name(device->on));
    return turn_to_pieces(device, error);
}

clml_status sift_device_load(sift_device *device, const clml_image *gray, clml_error *error)
{
    sift_request *request = &device->request;
    forget_found(device);
    device->is_in_pieces = false;
    request->gray = *gray;
    bool is_divided = false;
    if (rt_context_device_at(request->context, 1)) {
        TRY(sift_pieces_repay(request, &is_divided, error));
    }
    return is_divided ? turn_to_pieces(device, error)
                      : unless_full(device, sift_whole_load(&device->whole, gray, error), error);
}

clml_status sift_device_build(sift_device *device, clml_error *error)
{
    return device->is_in_pieces
               ? CLML_OK
               : unless_full(device, sift_whole_build(&device->whole, error), error);
}

clml_status sift_device_detect(sift_device *device, size_t *count, clml_error *error)
{
    if (!device->is_in_pieces) {
        TRY(unless_full(device, sift_whole_detect(&device->whole, count, error), error));
    }
    if (device->is_in_pieces) {
        TRY(sift_pieces_extract(&device->request, &device->found, error));
        *count = device->found->result.count;
    }
    return CLML_OK;
}

clml_status sift_device_fetch(sift_device *device, clml_keypoint *keypoints, size_t count,
                              clml_error *error)
{
    device->fetched = keypoints;
    if (!device->found) {
        return sift_workspace_fetch(&device->whole.workspace, keypoints, count, error);
    }
    memcpy(keypoints, device->found->keypoints, count * sizeof *keypoints);
    return CLML_OK;
}

/* A pyramid that only just fitted is not kept, so that a matcher has room to work. */
static clml_status finish_whole(sift_device *device, clml_error *error)
{
    TRY(rt_finish(device->stream, error));
    if (rt_device_room(device->on) < LEAST_ROOM_BYTES) {
        sift_whole_empty(&device->whole);
    }
    return CLML_OK;
}

static bool is_same(const clml_keypoint *a, const clml_keypoint *b)
{
    return a->x == b->x && a->y == b->y && a->size == b->size && a->angle == b->angle;
}

static void pick_found(const features_block *found, const clml_keypoint *keypoints, size_t count,
                       uint8_t *descriptors)
{
    for (size_t i = 0, picked = 0; i < found->result.count && picked < count; i++) {
        if (is_same(&found->keypoints[i], &keypoints[picked])) {
            memcpy(descriptors + picked++ * CLML_SIFT_DESCRIPTOR_BYTES,
                   found->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, CLML_SIFT_DESCRIPTOR_BYTES);
        }
    }
}

clml_status sift_device_describe(sift_device *device, const clml_keypoint *keypoints, size_t count,
                                 uint8_t *descriptors, clml_error *error)
{
    if (!device->is_in_pieces) {
        sift_workspace *workspace = &device->whole.workspace;
        const clml_status queued =
            keypoints ? sift_workspace_describe_given(workspace, keypoints, count, SIZE_MAX,
                                                      descriptors, error)
                      : sift_workspace_describe(workspace, NULL, count, descriptors, error);
        if (queued == CLML_ERROR_MEMORY && !keypoints) {
            /* A wait that failed has dropped their download, and pieces need them. */
            TRY(sift_workspace_fetch(&device->whole.workspace, device->fetched, count, error));
        }
        TRY(unless_full(device, queued, error));
    }
    if (!device->is_in_pieces) {
        return finish_whole(device, error);
    }
    keypoints = keypoints ? keypoints : device->fetched;
    if (!device->found) {
        return sift_pieces_describe(&device->request, keypoints, count, descriptors, error);
    }
    pick_found(device->found, keypoints, count, descriptors);
    forget_found(device);
    return CLML_OK;
}
