#include "search/traits.h"

#include <glib.h>
#include <math.h>

enum {
    NORM = 512, /* Of a descriptor of either form. */
    /* Plain elements add up to at most 512 sqrt(128), so the root of a 1 is at least this. */
    LEAST_ROOT = 6,
    SAMPLED_DESCRIPTORS = 256,
};

/* Most pictures have a feature within this factor of the faintest, and of the smallest, allowed. */
static const double NEAR_LIMIT = 1.2;
static const double ROUNDING = 0.999;

bool traits_is_root(const clml_features *features)
{
    const size_t bytes = MIN(features->count, SAMPLED_DESCRIPTORS) * CLML_SIFT_DESCRIPTOR_BYTES;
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

/* Whether the least value lies just above its limit. A cut may have raised it by any amount. */
static bool starts_at(double least, double limit, bool is_cut)
{
    return least >= limit * ROUNDING && (is_cut || least <= limit * NEAR_LIMIT);
}

bool traits_fit(const clml_features *features, const clml_sift_options *options)
{
    double faintest = INFINITY;
    double smallest = INFINITY;
    for (size_t i = 0; i < features->count; i++) {
        faintest = MIN(faintest, features->keypoints[i].response);
        smallest = MIN(smallest, features->keypoints[i].size);
    }
    const bool is_capped = options->max_keypoints > 0 && features->count == options->max_keypoints;
    const double least_size = options->sigma * exp2(0.5 / options->layers) *
                              (options->doubling == CLML_SIFT_DOUBLING_NONE ? 2 : 1);
    return features->count > 0 && features->doubling == options->doubling &&
           (options->max_keypoints == 0 || features->count <= options->max_keypoints) &&
           traits_is_root(features) == options->root &&
           traits_is_upright(features) == options->upright &&
           starts_at(faintest, options->contrast_threshold / options->layers,
                     is_capped || options->contrast_threshold == 0) &&
           starts_at(smallest, least_size, is_capped || options->max_image_size > 0);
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
