#include "search/traits.h"

#include <glib.h>
#include <math.h>

enum {
    NORM = 512, /* Of a descriptor of either form. */
    /* Plain elements add up to at most 512 sqrt(128), so the root of a 1 is at least this. */
    LEAST_ROOT = 6,
    SAMPLES = 256, /* Of the keypoints or descriptors, where one would nearly always do. */
};

/* Most pictures have a keypoint within this factor of the faintest that is allowed. */
static const double NEAR_LIMIT = 1.2;
static const double LEAST_LIMIT = 0.002; /* Half a grey level. Fainter extrema are rare. */
static const double ROUNDING = 0.999;

bool traits_is_root(const clml_features *features)
{
    const size_t bytes = MIN(features->count, SAMPLES) * CLML_SIFT_DESCRIPTOR_BYTES;
    for (size_t i = 0; i < bytes; i++) {
        if (features->descriptors[i] > 0 && features->descriptors[i] < LEAST_ROOT) {
            return false;
        }
    }
    return true;
}

bool traits_is_upright(const clml_features *features)
{
    for (size_t i = 0; i < features->count; i++) {
        if (features->keypoints[i].angle != 0) {
            return false;
        }
    }
    return true;
}

/* A keypoint's size is within half a layer of its layer's. Shrinking the image makes it larger. */
static bool has_own_size(const clml_keypoint *point, const clml_sift_options *options)
{
    const double layers_off =
        (log2(point->size / options->sigma) - 1 - point->octave) * options->layers - point->layer;
    return layers_off * ROUNDING >= -0.5 &&
           (layers_off * ROUNDING <= 0.5 || options->max_image_size > 0);
}

static bool has_own_scales(const clml_features *features, const clml_sift_options *options)
{
    const size_t step = features->count / SAMPLES + 1;
    for (size_t i = 0; i < features->count; i += step) {
        if (!has_own_size(&features->keypoints[i], options)) {
            return false;
        }
    }
    /* A file with the image's size also names the doubling. */
    if (features->image_width > 0) {
        return features->doubling == options->doubling;
    }
    bool is_doubled = false;
    for (size_t i = 0; i < features->count && !is_doubled; i++) {
        is_doubled = features->keypoints[i].octave < 0;
    }
    return is_doubled == (options->doubling != CLML_SIFT_DOUBLING_NONE);
}

/* Whether only the options' own threshold or limit has left faint keypoints out. */
static bool is_complete(const clml_features *features, const clml_sift_options *options)
{
    double faintest = INFINITY;
    for (size_t i = 0; i < features->count; i++) {
        faintest = MIN(faintest, features->keypoints[i].response);
    }
    const double limit = options->contrast_threshold / options->layers;
    const size_t most = options->max_keypoints > 0 ? options->max_keypoints : SIZE_MAX;
    return faintest >= limit * ROUNDING && features->count <= most &&
           (features->count == most || faintest <= MAX(limit, LEAST_LIMIT) * NEAR_LIMIT);
}

bool traits_fit(const clml_features *features, const clml_sift_options *options)
{
    return is_complete(features, options) && has_own_scales(features, options) &&
           traits_is_root(features) == options->root &&
           traits_is_upright(features) == options->upright;
}

void traits_convert(const clml_features *features, uint8_t *descriptors)
{
    const bool is_root = traits_is_root(features);
    for (size_t row = 0; row < features->count; row++) {
        const uint8_t *from = features->descriptors + row * CLML_SIFT_DESCRIPTOR_BYTES;
        double squares[CLML_SIFT_DESCRIPTOR_BYTES]; /* Of the new elements, up to a factor. */
        double sum = 0;
        for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
            const double value = from[i];
            sum += squares[i] = is_root ? value * value * value * value : value;
        }
        for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
            const double value = NORM * sqrt(squares[i] / MAX(sum, 1)) + 0.5;
            *descriptors++ = (uint8_t)MIN(value, UINT8_MAX);
        }
    }
}
