/* Describing the keypoints that a caller gives.
 *
 * OpenCV's compute reads each from the plane that its octave and layer name, whatever its size.
 * Those of other detectors have layer 0, the octave's base, and for them it does not double the
 * image. So they are described in a scale space of their own, apart from SIFT's keypoints. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "sift/extraction.h"
#include "sift/model/features.h"

/* Within these, pixel offsets are exact as floats. */
static const float MAX_COORDINATE = 4e6F;
static const float MIN_SIZE = 1e-3F;

enum {
    KINDS = 2 /* Keypoints in a layer, and keypoints on a base plane. */
};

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
    const clml_keypoint plain = unpacked(keypoint);
    return plain.layer == 0 && plain.octave >= 0;
}

/* Leaves parts[kind] NULL for a kind that is not there. */
static clml_status describe_kinds(sift_extraction *sift, const clml_image *image,
                                  const clml_keypoint *keypoints, size_t count,

                                  clml_features *parts[KINDS], clml_error *error)
{
    clml_keypoint *chosen = malloc(size_mul(size_max(count, 1), sizeof *chosen));
    clml_status status = chosen ? CLML_OK : FAIL_MEMORY(error, "the keypoints");
    for (size_t kind = 0; kind < KINDS && status == CLML_OK; kind++) {
        size_t chosen_count = 0;
        for (size_t i = 0; i < count; i++) {
            if (is_on_base(keypoints[i]) == kind) {
                chosen[chosen_count++] = unpacked(keypoints[i]);
            }
        }
        if (chosen_count > 0 || (count == 0 && kind == 0)) {
            status =
                sift_describe_kind(sift, image, kind, chosen, chosen_count, &parts[kind], error);
        }
    }
    free(chosen);
    return status;
}

static clml_status join(const clml_keypoint *keypoints, size_t count,
                        clml_features *const parts[KINDS], clml_features **out, clml_error *error)
{
    features_block *block;
    TRY(features_create(NULL, count, &block, error));
    size_t taken[KINDS] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t kind = is_on_base(keypoints[i]);
        const size_t from = taken[kind]++;
        block->keypoints[i] = parts[kind]->keypoints[from];
        memcpy(block->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES,
               parts[kind]->descriptors + from * CLML_SIFT_DESCRIPTOR_BYTES,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    block->result.image_width = parts[0]->image_width;
    block->result.image_height = parts[0]->image_height;
    block->result.doubling = parts[0]->doubling;
    *out = &block->result;
    return CLML_OK;
}

clml_status sift_describe(sift_extraction *sift, const clml_image *image,
                          const clml_keypoint *keypoints, size_t count, clml_features **out,
                          clml_error *error)
{
    TRY(check_keypoints(keypoints, count, error));
    clml_features *parts[KINDS] = {NULL};
    clml_status status = describe_kinds(sift, image, keypoints, count, parts, error);
    if (status == CLML_OK && !(parts[0] && parts[1])) {
        *out = parts[0] ? parts[0] : parts[1];
        return CLML_OK;
    }
    if (status == CLML_OK) {
        status = join(keypoints, count, parts, out, error);
    }
    clml_features_free(parts[0]);
    clml_features_free(parts[1]);
    return status;
}
