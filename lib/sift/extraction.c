/* The steps that the device and the reference share. */
#include "sift/extraction.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/pixels.h"
#include "sift/backend.h"
#include "sift/model/features.h"
#include "sift/model/frame.h"
#include "sift/model/select.h"

struct sift_extraction {
    clml_context *shared;
    clml_context *context;
    const clml_sift_options *options;
    const sift_backend *backend;
    void *state; /* The backend's, for `scales`. NULL after a failure to make it. */
    sift_scales scales;
    sift_frame frame;
    uint32_t octaves; /* Of the frame. */
    array chosen;     /* The clml_keypoints to describe, in the frame's coordinates. */
};

/* Keypoints of other detectors are described in a scale space of their own. See given.c. */
static clml_status use_scales(sift_extraction *sift, bool is_for_bases, clml_error *error)
{
    if (sift->state && sift->scales.is_for_bases == is_for_bases) {
        return CLML_OK;
    }
    g_clear_pointer(&sift->state, sift->backend->destroy);
    TRY((is_for_bases ? sift_scales_make_for_bases : sift_scales_make)(sift->options, &sift->scales,
                                                                       error));
    return sift->backend->create(sift->shared, sift->context, &sift->scales, &sift->state, error);
}

clml_status sift_extraction_create(clml_context *shared, clml_context *own,
                                   const clml_sift_options *options, void **out, clml_error *error)
{
    const sift_extraction sift = {.shared = shared,
                                  .context = own,
                                  .options = options,
                                  .backend =
                                      rt_context_device(own) ? &SIFT_DEVICE : &SIFT_REFERENCE};
    *out = duplicate_bytes(&sift, sizeof sift);
    return *out ? use_scales(*out, false, error) : FAIL_MEMORY(error, "an extractor");
}

void sift_extraction_destroy(void *extraction)
{
    sift_extraction *sift = extraction;
    g_clear_pointer(&sift->state, sift->backend->destroy);
    rt_host_release(&sift->frame.copy);
    free(sift->chosen.items);
    free(sift);
}

void sift_extraction_release_buffers(void *extraction)
{
    const sift_extraction *sift = extraction;
    if (sift->state && sift->backend->release_buffers) {
        sift->backend->release_buffers(sift->state);
    }
}

static clml_status load_image(sift_extraction *sift, const clml_image *image, clml_error *error)
{
    TRY(sift_frame_load(&sift->frame, sift->context, image, sift->options, error));
    const clml_image *gray = &sift->frame.gray;
    sift->octaves = sift_octave_count(&sift->scales, gray->width, gray->height);
    return sift->octaves > 0 ? sift->backend->load(sift->state, gray, error) : CLML_OK;
}

static clml_status start_result(const sift_extraction *sift, size_t count, features_block **block,
                                clml_error *error)
{
    TRY(features_create(rt_context_device(sift->context), count, block, error));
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
    return sift->backend->describe(sift->state, chosen, count, descriptors, error);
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
    TRY(sift->backend->fetch(sift->state, (*block)->keypoints, count, false, error));
    return sift->backend->describe(sift->state, NULL, count, (*block)->descriptors, error);
}

/* `mask` may be NULL. */
static clml_status describe_some(sift_extraction *sift, size_t count, const clml_image *mask,
                                 size_t limit, features_block **block, clml_error *error)
{
    TRY(make_room_for_chosen(sift, count, error));
    TRY(sift->backend->fetch(sift->state, sift->chosen.items, count, true, error));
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
    size_t count = 0;
    TRY(load_image(sift, image, error));
    if (sift->octaves > 0) {
        TRY(sift->backend->detect(sift->state, &count, error));
    }
    if (count == 0) {
        return start_result(sift, 0, block, error);
    }
    const size_t limit = sift->options->max_keypoints ? sift->options->max_keypoints : SIZE_MAX;
    if (!checked_mask.data && count <= limit) {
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
    sift->backend->end_image(sift->state, status != CLML_OK);
    *out = block ? &block->result : NULL;
    if (status != CLML_OK) {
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
    if (sift->octaves > 0) {
        TRY(sift->backend->build(sift->state, error));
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
        if (sift->scales.is_for_bases) {
            chosen[i] = chosen[i].octave < (int32_t)sift->octaves ? chosen[i] : OFF_THE_IMAGE;
            continue;
        }
        sift_choose_plane(&sift->scales, sift->octaves, &chosen[i]);
        reported->octave = chosen[i].octave;
        reported->layer = chosen[i].layer;
    }
    return describe_chosen(sift, (*block)->descriptors, error);
}

clml_status sift_extract(sift_extraction *sift, const clml_image *image, const clml_image *mask,
                         clml_features **out, clml_error *error)
{
    TRY(use_scales(sift, false, error));
    features_block *block = NULL;
    const clml_status status = extract(sift, image, mask, &block, error);
    return conclude(sift, status, block, out);
}

clml_status sift_describe_kind(sift_extraction *sift, const clml_image *image, bool are_on_bases,
                               const clml_keypoint *keypoints, size_t count, clml_features **out,
                               clml_error *error)
{
    TRY(use_scales(sift, are_on_bases, error));
    features_block *block = NULL;
    const clml_status status = describe_given(sift, image, keypoints, count, &block, error);
    return conclude(sift, status, block, out);
}
