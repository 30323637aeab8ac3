/* The extractor's public entry points, and the steps that the device and the reference share. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "io/pixels.h"
#include "sift/device.h"
#include "sift/features.h"
#include "sift/frame.h"
#include "sift/reference.h"
#include "sift/select.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_sift_options, progress_user);

/* For keypoints that the caller gives. Within these, pixel offsets are exact as floats. */
static const float MAX_COORDINATE = 4e6F;
static const float MIN_SIZE = 1e-3F;

struct clml_sift {
    clml_context *context;
    clml_sift_options options;
    sift_scales scales;
    sift_frame frame;
    uint32_t octaves;    /* Of the frame. */
    sift_device *device; /* NULL on the reference, which uses the next two. */
    sift_ref_pyramid pyramid;
    array found;
    array order;  /* uint32_t */
    array chosen; /* clml_keypoint, in the frame's coordinates */
};

clml_status clml_sift_create(clml_context *context, const clml_sift_options *options,
                             clml_sift **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    clml_sift_options settings = CLML_SIFT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_sift_options", error));
    clml_sift *sift = calloc(1, sizeof *sift);
    if (!sift) {
        return FAIL_MEMORY(error, "an extractor");
    }
    sift->context = context;
    sift->options = settings;
    clml_status status = sift_scales_make(&settings, &sift->scales, error);
    if (status == CLML_OK && rt_context_device(context)) {
        status = sift_device_create(context, &sift->scales, &sift->device, error);
    }
    if (status != CLML_OK) {
        clml_sift_destroy(sift);
        return status;
    }
    *out = sift;
    return CLML_OK;
}

void clml_sift_destroy(clml_sift *sift)
{
    if (!sift) {
        return;
    }
    sift_device_destroy(sift->device);
    sift_ref_free(&sift->pyramid);
    rt_host_release(&sift->frame.copy);
    free(sift->found.items);
    free(sift->order.items);
    free(sift->chosen.items);
    free(sift);
}

static clml_status load_image(clml_sift *sift, const clml_image *image, clml_error *error)
{
    TRY(sift_frame_load(&sift->frame, sift->context, image, &sift->options, error));
    const clml_image *gray = &sift->frame.gray;
    sift->octaves = sift_octave_count(&sift->scales, gray->width, gray->height);
    if (sift->device) {
        return sift->octaves > 0 ? sift_device_load(sift->device, gray, error) : CLML_OK;
    }
    const double start = rt_clock();
    TRY(sift_ref_build(&sift->pyramid, &sift->scales, gray, error));
    rt_stage_done(sift->context, "sift.blur", start);
    return CLML_OK;
}

static clml_status detect(clml_sift *sift, const clml_keypoint **found, size_t *count,
                          clml_error *error)
{
    if (sift->device) {
        return sift->octaves > 0 ? sift_device_detect(sift->device, found, count, error) : CLML_OK;
    }
    const double start = rt_clock();
    sift->found.count = 0;
    TRY(sift_ref_detect(&sift->pyramid, &sift->found, error));
    rt_stage_done(sift->context, "sift.search", start);
    *found = sift->found.items;
    *count = sift->found.count;
    return CLML_OK;
}

static clml_status sort(clml_sift *sift, const clml_keypoint *found, size_t count,
                        clml_error *error)
{
    const double start = rt_clock();
    TRY(sift_sort(found, count, sift->frame.gray.width, &sift->order, error));
    rt_stage_done(sift->context, "sift.sort", start);
    return CLML_OK;
}

static clml_status start_result(const clml_sift *sift, size_t count, features_block **block,
                                clml_error *error)
{
    TRY(features_create(count, block, error));
    (*block)->result.image_width = sift->frame.width;
    (*block)->result.image_height = sift->frame.height;
    (*block)->result.doubling = sift->options.doubling;
    return CLML_OK;
}

/* Starts a result with the keypoints in `order`. */
static clml_status gather_keypoints(const clml_sift *sift, const clml_keypoint *found,
                                    features_block **block, clml_error *error)
{
    TRY(start_result(sift, sift->order.count, block, error));
    const uint32_t *order = sift->order.items;
    for (size_t i = 0; i < sift->order.count; i++) {
        (*block)->keypoints[i] = sift_frame_to_image(&sift->frame, found[order[i]]);
    }
    return CLML_OK;
}

/* When every keypoint is kept, the device describes them as they lie while the host sorts. */
static clml_status describe_all(clml_sift *sift, const clml_keypoint *found, size_t count,
                                features_block **block, clml_error *error)
{
    TRY(sift_device_describe(sift->device, NULL, count, error));
    TRY(sort(sift, found, count, error));
    TRY(gather_keypoints(sift, found, block, error));
    const uint8_t *descriptors;
    TRY(sift_device_collect(sift->device, &descriptors, error));

    const double start = rt_clock();
    const uint32_t *order = sift->order.items;
    for (size_t i = 0; i < sift->order.count; i++) {
        memcpy((*block)->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES,
               descriptors + (size_t)order[i] * CLML_SIFT_DESCRIPTOR_BYTES,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    rt_stage_done(sift->context, "sift.gather", start);
    return CLML_OK;
}

static clml_status describe_chosen(clml_sift *sift, uint8_t *descriptors, clml_error *error)
{
    const clml_keypoint *chosen = sift->chosen.items;
    const size_t count = sift->chosen.count;
    if (sift->octaves == 0) {
        memset(descriptors, 0, count * CLML_SIFT_DESCRIPTOR_BYTES);
    } else if (sift->device) {
        const uint8_t *described;
        TRY(sift_device_describe(sift->device, chosen, count, error));
        TRY(sift_device_collect(sift->device, &described, error));
        memcpy(descriptors, described, count * CLML_SIFT_DESCRIPTOR_BYTES);
    } else {
        const double start = rt_clock();
        for (size_t i = 0; i < count; i++) {
            sift_ref_describe(&sift->pyramid, &chosen[i],
                              descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES);
        }
        rt_stage_done(sift->context, "sift.describe", start);
    }
    return CLML_OK;
}

static clml_keypoint *make_room_for_chosen(clml_sift *sift, size_t count)
{
    sift->chosen.count = 0;
    return array_append(&sift->chosen, count, sizeof(clml_keypoint));
}

static void apply_mask(clml_sift *sift, const clml_keypoint *found, const clml_image *mask)
{
    uint32_t *order = sift->order.items;
    size_t kept = 0;
    for (size_t i = 0; i < sift->order.count; i++) {
        const clml_keypoint k = sift_frame_to_image(&sift->frame, found[order[i]]);
        if (((const uint8_t *)
                 mask->data)[(size_t)(k.y + 0.5F) * mask->stride_bytes + (size_t)(k.x + 0.5F)]) {
            order[kept++] = order[i];
        }
    }
    sift->order.count = kept;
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
static clml_status extract(clml_sift *sift, const clml_image *image, const clml_image *mask,
                           features_block **block, clml_error *error)
{
    clml_image checked_mask = {0};
    if (mask && mask->data) {
        TRY(check_mask(image, mask, &checked_mask, error));
    }
    const clml_keypoint *found = NULL;
    size_t count = 0;
    TRY(load_image(sift, image, error));
    TRY(detect(sift, &found, &count, error));
    if (count == 0) {
        return start_result(sift, 0, block, error);
    }
    const size_t limit = sift->options.max_keypoints ? sift->options.max_keypoints : SIZE_MAX;
    if (sift->device && !checked_mask.data && count <= limit) {
        return describe_all(sift, found, count, block, error);
    }

    TRY(sort(sift, found, count, error));
    if (checked_mask.data) {
        apply_mask(sift, found, &checked_mask);
    }
    TRY(sift_keep_strongest(found, limit, &sift->order, error));
    TRY(gather_keypoints(sift, found, block, error));
    clml_keypoint *chosen = make_room_for_chosen(sift, sift->order.count);
    if (!chosen) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    for (size_t i = 0; i < sift->order.count; i++) {
        chosen[i] = found[((const uint32_t *)sift->order.items)[i]];
    }
    return describe_chosen(sift, (*block)->descriptors, error);
}

/* Hands over the result of one image, or cleans up after its failure. */
static clml_status conclude(clml_sift *sift, clml_status status, features_block *block,
                            clml_features **out)
{
    sift_ref_free(&sift->pyramid);
    *out = block ? &block->result : NULL;
    if (status != CLML_OK) {
        clml_features_free(*out);
        *out = NULL;
        if (sift->device) {
            rt_abandon(sift->device->stream);
        }
    }
    return status;
}

clml_status clml_sift_extract_batch(clml_sift *sift, const clml_image *images,
                                    const clml_image *masks, size_t count, clml_features **out,
                                    clml_error *error)
{
    if (count == 0) {
        return CLML_OK;
    }
    REQUIRE(out, error);
    memset(out, 0, count * sizeof(clml_features *));
    REQUIRE(sift, error);
    REQUIRE(images, error);
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        features_block *block = NULL;
        status = extract(sift, &images[i], masks ? &masks[i] : NULL, &block, error);
        if (conclude(sift, status, block, &out[i]) == CLML_OK) {
            status = progress_report(sift->options.progress, sift->options.progress_user,
                                     (clml_progress){i + 1, count}, error);
        } else if (count > 1) {
            error_prefix(error, "image %zu", i);
        }
    }
    for (size_t i = 0; status != CLML_OK && i < count; i++) {
        clml_features_free(out[i]);
        out[i] = NULL;
    }
    return status;
}

clml_status clml_sift_extract(clml_sift *sift, const clml_image *image, const clml_image *mask,
                              clml_features **out, clml_error *error)
{
    return clml_sift_extract_batch(sift, image, mask, 1, out, error);
}

static clml_status check_keypoints(const clml_keypoint *keypoints, size_t count, clml_error *error)
{
    if (count > INT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are %zu keypoints; the limit is %d", count,
                    INT32_MAX);
    }
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *k = &keypoints[i];
        if (!(fabsf(k->x) <= MAX_COORDINATE && fabsf(k->y) <= MAX_COORDINATE &&
              k->size >= MIN_SIZE && k->size <= MAX_COORDINATE && isfinite(k->angle))) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "keypoint %zu is at (%g, %g) with size %g and angle %g; all must be "
                        "finite, the size at least %g, and it and the position at most %g",
                        i, k->x, k->y, k->size, k->angle, MIN_SIZE, MAX_COORDINATE);
        }
    }
    return CLML_OK;
}

static clml_status describe_given(clml_sift *sift, const clml_image *image,
                                  const clml_keypoint *keypoints, size_t count,
                                  features_block **block, clml_error *error)
{
    TRY(check_keypoints(keypoints, count, error));
    TRY(load_image(sift, image, error));
    if (sift->device && sift->octaves > 0) {
        TRY(sift_device_build(sift->device, error));
    }
    TRY(start_result(sift, count, block, error));
    clml_keypoint *chosen = make_room_for_chosen(sift, count);
    if (!chosen) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    for (size_t i = 0; i < count; i++) {
        chosen[i] = sift_frame_from_image(&sift->frame, keypoints[i]);
        chosen[i].angle = fmodf(chosen[i].angle, 360) + (chosen[i].angle < 0 ? 360.0F : 0);
        sift_choose_plane(&sift->scales, sift->octaves, &chosen[i]);
        (*block)->keypoints[i] = keypoints[i];
        (*block)->keypoints[i].octave = chosen[i].octave;
        (*block)->keypoints[i].layer = chosen[i].layer;
    }
    return describe_chosen(sift, (*block)->descriptors, error);
}

clml_status clml_sift_describe(clml_sift *sift, const clml_image *image,
                               const clml_keypoint *keypoints, size_t count, clml_features **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(sift, error);
    REQUIRE(image, error);
    if (count > 0) {
        REQUIRE(keypoints, error);
    }
    features_block *block = NULL;
    const clml_status status = describe_given(sift, image, keypoints, count, &block, error);
    return conclude(sift, status, block, out);
}
