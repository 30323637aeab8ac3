/* The steps that the device and the reference share. */
#include "sift/extraction.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/pixels.h"
#include "sift/model/select.h"

static clml_status use_scales(sift_extraction *sift, bool is_for_bases, clml_error *error)
{
    if (sift->state && sift->scales.is_for_bases == is_for_bases) {
        return CLML_OK;
    }
    g_clear_pointer(&sift->state, sift->backend->destroy);
    clml_sift_options options = *sift->options;
    options.doubling = is_for_bases ? CLML_SIFT_DOUBLING_NONE : options.doubling;
    TRY(sift_scales_make(&options, &sift->scales, error));
    sift->scales.is_for_bases = is_for_bases;
    const clml_status status =
        sift->backend->create(sift->shared, sift->context, &sift->scales, &sift->state, error);
    if (status != CLML_OK) {
        g_clear_pointer(&sift->state, sift->backend->destroy);
    }
    return status;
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
    array_free(&sift->chosen);
    free(sift);
}

void sift_extraction_release_buffers(void *extraction)
{
    const sift_extraction *sift = extraction;
    if (sift->state && sift->backend->release_buffers) {
        sift->backend->release_buffers(sift->state);
    }
}

clml_status sift_load_image(sift_extraction *sift, const clml_image *image, bool is_for_bases,
                            clml_error *error)
{
    TRY(use_scales(sift, is_for_bases, error));
    TRY(sift_frame_load(&sift->frame, sift->context, image, sift->options, error));
    const clml_image *gray = &sift->frame.gray;
    sift->octaves = sift_octave_count(&sift->scales, gray->width, gray->height);
    return sift->octaves > 0 ? sift->backend->load(sift->state, gray, error) : CLML_OK;
}

/* When every keypoint is kept, the device writes the result and the host touches none of it. */
static clml_status describe_all(sift_extraction *sift, size_t count, features_block **block,
                                clml_error *error)
{
    TRY(features_create(rt_context_device(sift->context), count, block, error));
    if (count == 0) {
        return CLML_OK;
    }
    TRY(sift->backend->fetch(sift->state, (*block)->keypoints, count, false, error));
    return sift->backend->describe(sift->state, NULL, count, (*block)->descriptors, error);
}

/* `mask` may be NULL. */
static clml_status describe_some(sift_extraction *sift, size_t count, const clml_image *mask,
                                 size_t limit, features_block **block, clml_error *error)
{
    array *chosen = &sift->chosen;
    chosen->count = 0;
    if (!array_extend(chosen, count, sizeof(clml_keypoint))) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    TRY(sift->backend->fetch(sift->state, chosen->items, count, true, error));
    if (mask) {
        sift_apply_mask(chosen, &sift->frame, mask);
    }
    TRY(sift_keep_strongest(chosen, limit, error));
    TRY(features_create(rt_context_device(sift->context), chosen->count, block, error));
    memcpy((*block)->keypoints, chosen->items, chosen->count * sizeof(clml_keypoint));
    return sift->backend->describe(sift->state, chosen->items, chosen->count, (*block)->descriptors,
                                   error);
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
    TRY(sift_load_image(sift, image, false, error));
    if (sift->octaves > 0) {
        TRY(sift->backend->detect(sift->state, &count, error));
    }
    const size_t limit = sift->options->max_keypoints ? sift->options->max_keypoints : SIZE_MAX;
    if (count == 0 || (!checked_mask.data && count <= limit)) {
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

clml_status sift_extraction_run(sift_extraction *sift, const clml_image *image,
                                const clml_image *mask, const clml_features *given,
                                clml_features **out, clml_error *error)
{
    features_block *block = NULL;
    const clml_status status = given ? sift_describe_given(sift, image, given, &block, error)
                                     : extract(sift, image, mask, &block, error);
    if (sift->state) {
        sift->backend->end_image(sift->state, status != CLML_OK);
    }
    if (status != CLML_OK) {
        clml_features_free(block ? &block->result : NULL);
        return status;
    }
    *out = &block->result;
    (*out)->image_width = sift->frame.width;
    (*out)->image_height = sift->frame.height;
    (*out)->doubling = sift->options->doubling;
    return CLML_OK;
}
