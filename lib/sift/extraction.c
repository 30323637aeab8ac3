/* The steps that the device and the reference share. */
#include "sift/extraction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "image/pixels.h"
#include "sift/device/device.h"
#include "sift/model/features.h"
#include "sift/model/frame.h"
#include "sift/model/select.h"
#include "sift/reference/reference.h"

struct sift_extraction {
    clml_context *context;
    const clml_sift_options *options;
    const sift_scales *scales;
    sift_frame frame;
    uint32_t octaves;    /* Of the frame. */
    sift_device *device; /* NULL on the reference, which uses the next. */
    sift_ref_pyramid pyramid;
    array chosen; /* The clml_keypoints to describe, in the frame's coordinates. */
};

clml_status sift_extraction_create(clml_context *team, clml_context *lead,
                                   const clml_sift_options *options, const sift_scales *scales,
                                   sift_extraction **out, clml_error *error)
{
    sift_device *device = NULL;
    if (rt_context_device(lead)) {
        TRY(sift_device_create(team, rt_context_device(lead), scales, &device, error));
    }
    *out = malloc(sizeof **out);
    if (!*out) {
        sift_device_destroy(device);
        return FAIL_MEMORY(error, "an extractor");
    }
    **out =
        (sift_extraction){.context = lead, .options = options, .scales = scales, .device = device};
    return CLML_OK;
}

void sift_extraction_destroy(sift_extraction *sift)
{
    if (!sift) {
        return;
    }
    sift_device_destroy(sift->device);
    sift_ref_free(&sift->pyramid);
    rt_host_release(&sift->frame.copy);
    free(sift->chosen.items);
    free(sift);
}

void sift_extraction_release_buffers(sift_extraction *sift)
{
    if (sift && sift->device) {
        sift_device_release_buffers(sift->device);
    }
}

static clml_status load_image(sift_extraction *sift, const clml_image *image, clml_error *error)
{
    TRY(sift_frame_load(&sift->frame, sift->context, image, sift->options, error));
    const clml_image *gray = &sift->frame.gray;
    sift->octaves = sift_octave_count(sift->scales, gray->width, gray->height);
    if (sift->device) {
        return sift->octaves > 0 ? sift_device_load(sift->device, gray, error) : CLML_OK;
    }
    const double start = rt_clock();
    TRY(sift_ref_build(&sift->pyramid, sift->scales, gray, error));
    rt_stage_done(sift->context, "sift.blur", start);
    return CLML_OK;
}

/* A device keeps the keypoints; the reference puts them in `chosen`. */
static clml_status detect(sift_extraction *sift, size_t *count, clml_error *error)
{
    sift->chosen.count = *count = 0;
    if (sift->device) {
        return sift->octaves > 0 ? sift_device_detect(sift->device, count, error) : CLML_OK;
    }
    const double start = rt_clock();
    TRY(sift_ref_detect(&sift->pyramid, &sift->chosen, error));
    rt_stage_done(sift->context, "sift.search", start);
    *count = sift->chosen.count;
    return CLML_OK;
}

static clml_status start_result(const sift_extraction *sift, size_t count, features_block **block,
                                clml_error *error)
{
    TRY(features_create_on(rt_context_device(sift->context), count, block, error));
    (*block)->result.image_width = sift->frame.width;
    (*block)->result.image_height = sift->frame.height;
    (*block)->result.doubling = sift->options->doubling;
    return CLML_OK;
}

static clml_status describe_chosen(sift_extraction *sift, uint8_t *descriptors, clml_error *error)
{
    const clml_keypoint *chosen = sift->chosen.items;
    const size_t count = sift->chosen.count;
    if (sift->octaves == 0) {
        memset(descriptors, 0, count * CLML_SIFT_DESCRIPTOR_BYTES);
        return CLML_OK;
    }
    if (sift->device) {
        return sift_device_describe(sift->device, chosen, count, descriptors, error);
    }
    const double start = rt_clock();
    for (size_t i = 0; i < count; i++) {
        sift_ref_describe(&sift->pyramid, &chosen[i], descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES);
    }
    rt_stage_done(sift->context, "sift.describe", start);
    return CLML_OK;
}

static clml_status make_room_for_chosen(sift_extraction *sift, size_t count, clml_error *error)
{
    sift->chosen.count = 0;
    return array_append(&sift->chosen, count, sizeof(clml_keypoint))
               ? CLML_OK
               : FAIL_MEMORY(error, "the keypoints");
}

/* When every keypoint is kept, the device writes the result and the host touches none of it. */
static clml_status describe_all(sift_extraction *sift, size_t count, features_block **block,
                                clml_error *error)
{
    TRY(start_result(sift, count, block, error));
    TRY(sift_device_fetch(sift->device, (*block)->keypoints, count, error));
    return sift_device_describe(sift->device, NULL, count, (*block)->descriptors, error);
}

/* `mask` may be NULL. */
static clml_status describe_some(sift_extraction *sift, size_t count, const clml_image *mask,
                                 size_t limit, features_block **block, clml_error *error)
{
    if (sift->device) {
        TRY(make_room_for_chosen(sift, count, error));
        TRY(sift_device_fetch(sift->device, sift->chosen.items, count, error));
        TRY(rt_finish(sift->device->stream, error));
    }
    if (mask) {
        sift_apply_mask(&sift->chosen, &sift->frame, mask);
    }
    TRY(sift_keep_strongest(&sift->chosen, limit, error));
    TRY(start_result(sift, sift->chosen.count, block, error));
    memcpy((*block)->keypoints, sift->chosen.items, sift->chosen.count * sizeof(clml_keypoint));
    return describe_chosen(sift, (*block)->descriptors, error);
}

static clml_status check_mask(const clml_image *image, const clml_image *mask, clml_image *checked,
                              clml_error *error)
{
    if (mask->format != CLML_PIXEL_GRAY8 || mask->width != image->width ||
        mask->height != image->height) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the mask is %ux%u%s; it must be grey and %ux%u, like the image", mask->width,
                    mask->height, mask->format == CLML_PIXEL_GRAY8 ? "" : " in colour",
                    image->width, image->height);
    }
    return pixels_check(mask, checked, error);
}

/* May leave a block behind when it fails. */
static clml_status extract(sift_extraction *sift, const clml_image *image, const clml_image *mask,
                           features_block **block, clml_error *error)
{
    clml_image checked_mask = {0};
    if (mask && mask->data) {
        TRY(check_mask(image, mask, &checked_mask, error));
    }
    size_t count;
    TRY(load_image(sift, image, error));
    TRY(detect(sift, &count, error));
    if (count == 0) {
        return start_result(sift, 0, block, error);
    }
    const size_t limit = sift->options->max_keypoints ? sift->options->max_keypoints : SIZE_MAX;
    if (sift->device && !checked_mask.data && count <= limit) {
        TRY(describe_all(sift, count, block, error));
    } else {
        TRY(describe_some(sift, count, checked_mask.data ? &checked_mask : NULL, limit, block,
                          error));
    }
    for (size_t i = 0; sift_frame_is_shrunk(&sift->frame) && i < (*block)->result.count; i++) {
        (*block)->keypoints[i] = sift_frame_to_image(&sift->frame, (*block)->keypoints[i]);
    }
    return CLML_OK;
}

/* Hands over the result of one image, or cleans up after its failure. */
static clml_status conclude(sift_extraction *sift, clml_status status, features_block *block,
                            clml_features **out)
{
    sift_ref_free(&sift->pyramid);
    *out = block ? &block->result : NULL;
    if (status != CLML_OK) {
        if (sift->device) {
            rt_abandon(sift->device->stream);
        }
        clml_features_free(*out);
        *out = NULL;
    }
    return status;
}

/* Stands in for a keypoint whose octave is too small to have a gradient, and so gets zeros. */
static const clml_keypoint OFF_THE_IMAGE = {.x = -100, .y = -100, .size = 1};

static clml_status describe_given(sift_extraction *sift, const clml_image *image,
                                  const clml_keypoint *keypoints, size_t count,
                                  features_block **block, clml_error *error)
{
    TRY(load_image(sift, image, error));
    if (sift->device && sift->octaves > 0) {
        TRY(sift_device_build(sift->device, error));
    }
    TRY(start_result(sift, count, block, error));
    TRY(make_room_for_chosen(sift, count, error));
    clml_keypoint *chosen = sift->chosen.items;
    for (size_t i = 0; i < count; i++) {
        clml_keypoint *reported = &(*block)->keypoints[i];
        *reported = keypoints[i];
        reported->angle = sift->options->upright ? 0 : reported->angle;
        chosen[i] = sift_frame_from_image(&sift->frame, *reported);
        chosen[i].angle = fmodf(chosen[i].angle, 360) + (chosen[i].angle < 0 ? 360.0F : 0);
        if (sift->scales->is_for_bases) {
            chosen[i] = chosen[i].octave < (int32_t)sift->octaves ? chosen[i] : OFF_THE_IMAGE;
            continue;
        }
        sift_choose_plane(sift->scales, sift->octaves, &chosen[i]);
        reported->octave = chosen[i].octave;
        reported->layer = chosen[i].layer;
    }
    return describe_chosen(sift, (*block)->descriptors, error);
}

clml_status sift_extract(sift_extraction *sift, const clml_image *image, const clml_image *mask,
                         clml_features **out, clml_error *error)
{
    features_block *block = NULL;
    const clml_status status = extract(sift, image, mask, &block, error);
    return conclude(sift, status, block, out);
}

clml_status sift_describe(sift_extraction *sift, const clml_image *image,
                          const clml_keypoint *keypoints, size_t count, clml_features **out,
                          clml_error *error)
{
    features_block *block = NULL;
    const clml_status status = describe_given(sift, image, keypoints, count, &block, error);
    return conclude(sift, status, block, out);
}
