/* Describing the keypoints that a caller gives.
 *
 * OpenCV's compute reads each from the plane that its octave and layer name, whatever its size.
 * Those of other detectors have layer 0, the octave's base, and for them it does not double the
 * image. So they are described in a scale space of their own, apart from SIFT's keypoints. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/string_list.h"
#include "sift/extraction.h"

/* Within these, pixel offsets are exact as floats. */
static const float MAX_COORDINATE = 4e6F;
static const float MIN_SIZE = 1e-3F;

/* Stands in for a keypoint whose octave is too small to have a gradient, and so gets zeros. */
static const clml_keypoint OFF_THE_IMAGE = {.x = -100, .y = -100, .size = 1};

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

/* OpenCV's KeyPoint.octave has the octave in its low byte, and the layer in the next. */
static clml_keypoint unpacked(clml_keypoint keypoint)
{
    if (keypoint.layer == 0 && keypoint.octave > INT8_MAX) {
        const int32_t low = keypoint.octave & UINT8_MAX;
        keypoint.layer = keypoint.octave >> 8 & UINT8_MAX;
        keypoint.octave = low > INT8_MAX ? low - (UINT8_MAX + 1) : low;
    }
    return keypoint;
}

static bool is_on_base(clml_keypoint keypoint)
{
    return keypoint.layer == 0 && keypoint.octave >= 0;
}

/* Completes a keypoint of the result, and returns the one that the backend is to describe. */
static clml_keypoint place_in_frame(const sift_extraction *sift, clml_keypoint *reported)
{
    reported->angle = sift->options->upright ? 0 : reported->angle;
    clml_keypoint placed = sift_frame_from_image(&sift->frame, *reported);
    placed.angle = fmodf(placed.angle, 360) + (placed.angle < 0 ? 360.0F : 0);
    if (sift->scales.is_for_bases) {
        return placed.octave < (int32_t)sift->octaves ? placed : OFF_THE_IMAGE;
    }
    sift_choose_plane(&sift->scales, sift->octaves, &placed);
    reported->octave = placed.octave;
    reported->layer = placed.layer;
    return placed;
}

/* Describes the keypoints that `indices` names, which share a scale space. */
static clml_status describe_group(sift_extraction *sift, const clml_image *image, bool are_on_bases,
                                  clml_keypoint *keypoints, const size_t *indices, size_t count,
                                  uint8_t *descriptors, clml_error *error)
{
    TRY(sift_load_image(sift, image, are_on_bases, error));
    if (sift->octaves > 0 && sift->backend->build) {
        TRY(sift->backend->build(sift->state, error));
    }
    sift->chosen.count = 0;
    clml_keypoint *placed = array_extend(&sift->chosen, count, sizeof *placed);
    if (!placed) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    for (size_t i = 0; i < count; i++) {
        placed[i] = place_in_frame(sift, &keypoints[indices[i]]);
    }
    if (sift->octaves == 0) {
        memset(descriptors, 0, count * CLML_SIFT_DESCRIPTOR_BYTES);
        return CLML_OK;
    }
    return sift->backend->describe(sift->state, placed, count, descriptors, error);
}

clml_status sift_describe_given(sift_extraction *sift, const clml_image *image,
                                const clml_features *given, features_block **block,
                                clml_error *error)
{
    const size_t count = given->count;
    TRY(check_keypoints(given->keypoints, count, error));
    TRY(features_create(rt_context_device(sift->context), count, block, error));
    clml_keypoint *keypoints = (*block)->keypoints;
    uint8_t *descriptors = (*block)->descriptors;
    size_t in_layers = 0;
    for (size_t i = 0; i < count; i++) {
        keypoints[i] = unpacked(given->keypoints[i]);
        in_layers += !is_on_base(keypoints[i]);
    }
    /* They are described in two groups: first those in layers, then those on bases. */
    g_auto(array) indices = {0};
    size_t *order = array_extend(&indices, count, sizeof *order);
    if (!order) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    for (size_t i = 0, layered = 0, based = in_layers; i < count; i++) {
        order[is_on_base(keypoints[i]) ? based++ : layered++] = i;
    }
    if (in_layers == 0 || in_layers == count) {
        return describe_group(sift, image, in_layers < count, keypoints, order, count, descriptors,
                              error);
    }
    TRY(describe_group(sift, image, false, keypoints, order, in_layers, descriptors, error));
    TRY(describe_group(sift, image, true, keypoints, order + in_layers, count - in_layers,
                       descriptors + in_layers * CLML_SIFT_DESCRIPTOR_BYTES, error));
    g_autofree uint8_t *grouped = duplicate_bytes(descriptors, count * CLML_SIFT_DESCRIPTOR_BYTES);
    if (!grouped) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    features_scatter(descriptors, order, grouped, count);
    return CLML_OK;
}
