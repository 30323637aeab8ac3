#include "sift/model/scales.h"

#include <math.h>

#include "core/error.h"
#include "core/sizes.h"

/* The blur that a camera is taken to have left in the image. */
static const double IMAGE_SIGMA = 0.5;

static clml_status check_options(const clml_sift_options *options, clml_error *error)
{
    if (options->layers < 1 || options->layers > SIFT_MAX_LAYERS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the number of layers is %u; it must be 1 to %d",
                    options->layers, SIFT_MAX_LAYERS);
    }
    if (!(options->contrast_threshold >= 0 && isfinite(options->contrast_threshold))) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the contrast threshold is %g; it must be 0 or more",
                    options->contrast_threshold);
    }
    if (!(options->edge_threshold > 0 && isfinite(options->edge_threshold))) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the edge threshold is %g; it must be above 0",
                    options->edge_threshold);
    }
    if (!(options->sigma > 0 && isfinite(options->sigma))) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "sigma is %g; it must be above 0", options->sigma);
    }
    if ((uint32_t)options->doubling > CLML_SIFT_DOUBLING_NONE) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the doubling is %d, which is no clml_sift_doubling", (int)options->doubling);
    }
    return CLML_OK;
}

/* Variances add, so this blur takes the previous plane to sigma * 2^(plane / layers). */
static double added_sigma(const clml_sift_options *options, uint32_t plane)
{
    if (plane == 0) {
        const double present = IMAGE_SIGMA * (options->doubling == CLML_SIFT_DOUBLING_NONE ? 1 : 2);
        return sqrt(fmax(options->sigma * options->sigma - present * present, 0.01));
    }
    const double ratio = exp2(1.0 / options->layers);
    return options->sigma * pow(ratio, plane - 1) * sqrt(ratio * ratio - 1);
}

static void fill_weights(double sigma, uint32_t radius, float *weights)
{
    double exact[SIFT_MAX_RADIUS + 1] = {1};
    double total = 1;
    for (uint32_t i = 1; i <= radius; i++) {
        exact[i] = exp(-0.5 * i * i / (sigma * sigma));
        total += 2 * exact[i];
    }
    for (uint32_t i = 0; i <= radius; i++) {
        weights[i] = (float)(exact[i] / total);
    }
}

clml_status sift_scales_make(const clml_sift_options *options, sift_scales *scales,
                             clml_error *error)
{
    static const sift_source SOURCES[] = {
        [CLML_SIFT_DOUBLING_OPENCV] = SIFT_FROM_DOUBLED_IMAGE,
        [CLML_SIFT_DOUBLING_PRECISE] = SIFT_FROM_PRECISELY_DOUBLED_IMAGE,
        [CLML_SIFT_DOUBLING_NONE] = SIFT_FROM_IMAGE,
    };
    TRY(check_options(options, error));
    *scales = (sift_scales){
        .setup =
            {
                .sigma = (float)options->sigma,
                .contrast = (float)options->contrast_threshold,
                /* A larger threshold rejects nothing more, and its square would overflow. */
                .edge = (float)fmin(options->edge_threshold, 1e15),
                .threshold =
                    (float)floor(0.5 * options->contrast_threshold / options->layers * 255),
                .layers = (int32_t)options->layers,
                .first_octave = options->doubling == CLML_SIFT_DOUBLING_NONE ? 0 : -1,
                .upright = options->upright,
                .root = options->root,
            },
        .first_source = SOURCES[options->doubling],
        .planes = options->layers + 3,
    };
    for (uint32_t plane = 0; plane < scales->planes; plane++) {
        const double sigma = added_sigma(options, plane);
        const double radius = floor(rint(8 * sigma + 1) / 2);
        if (radius > SIFT_MAX_RADIUS) {
            return FAIL(error, CLML_ERROR_LIMIT,
                        "sigma %g with %u layers needs a blur of radius %.0f; the limit is %d",
                        options->sigma, options->layers, radius, SIFT_MAX_RADIUS);
        }
        scales->radii[plane] = (uint32_t)radius;
        fill_weights(sigma, scales->radii[plane], scales->weights[plane]);
    }
    return CLML_OK;
}

uint32_t sift_octave_side(const sift_scales *scales, uint32_t image_side, uint32_t octave)
{
    return image_side << -scales->setup.first_octave >> octave;
}

uint32_t sift_octave_count(const sift_scales *scales, uint32_t width, uint32_t height)
{
    const uint32_t border = scales->is_for_bases ? 1 : SIFT_BORDER;
    uint32_t count = 0;
    while (sift_octave_side(scales, size_min(width, height), count) > 2 * border) {
        count++;
    }
    return count;
}

void sift_choose_plane(const sift_scales *scales, uint32_t octaves, clml_keypoint *keypoint)
{
    const int32_t layers = scales->setup.layers;
    const int32_t first = scales->setup.first_octave;
    if (keypoint->layer >= 1 && keypoint->layer <= layers && keypoint->octave >= first &&
        keypoint->octave < first + (int32_t)octaves) {
        return;
    }
    /* Counting the searched planes of all octaves from 0. */
    const double place = (log2(keypoint->size / (2.0 * scales->setup.sigma)) - first) * layers - 1;
    const int32_t index = (int32_t)fmax(fmin(rint(place), (double)octaves * layers - 1), 0);
    keypoint->octave = first + index / layers;
    keypoint->layer = 1 + index % layers;
}
