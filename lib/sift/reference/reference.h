/* SIFT in plain C, to be read against Lowe (2004), with OpenCV's choices where the paper has none.
 *
 * Intensities run from 0 to 255. Octave o has planes G[0] to G[layers + 2], where G[i] has blur
 * sigma * 2^(i / layers) in the octave's pixels, and the next octave starts from every other pixel
 * of G[layers]. Keypoints are the extrema in space and scale of D[i] = G[i + 1] - G[i]. Unlike the
 * paper, histograms are centred on the nearest whole pixel.
 *
 * Threads take strips of a plane's rows, or keypoints. Each value is computed as by one thread. */
#ifndef SIFT_REFERENCE_REFERENCE_H
#define SIFT_REFERENCE_REFERENCE_H

#include "core/sizes.h"
#include "sift/model/scales.h"

typedef struct sift_ref_plane {
    float *pixels;
    int32_t width;
    int32_t height;
} sift_ref_plane;

enum {
    SIFT_STRIP_PIXELS = 1 << 15
};

/* The rows from `top` up to `bottom`. */
typedef struct sift_ref_strip {
    int32_t top;
    int32_t bottom;
} sift_ref_strip;

static inline size_t sift_ref_strip_count(const sift_ref_plane *plane)
{
    return size_div_up(plane->height, size_div_up(SIFT_STRIP_PIXELS, plane->width));
}

static inline sift_ref_strip sift_ref_strip_at(const sift_ref_plane *plane, size_t index)
{
    const size_t rows = size_div_up(SIFT_STRIP_PIXELS, plane->width);
    return (sift_ref_strip){(int32_t)(index * rows),
                            (int32_t)size_min((index + 1) * rows, plane->height)};
}

/* Start it as {0}. */
typedef struct sift_ref_pyramid {
    const sift_scales *scales;
    size_t thread_limit; /* For all work on it. */
    uint32_t octaves;
    sift_ref_plane planes[SIFT_MAX_OCTAVES][SIFT_MAX_PLANES];
} sift_ref_pyramid;

/* `gray` has packed rows. The pyramid must be freed even if this fails. */
clml_status sift_ref_build(sift_ref_pyramid *pyramid, const sift_scales *scales,
                           const clml_image *gray, clml_error *error);
void sift_ref_free(sift_ref_pyramid *pyramid);

/* Fills an empty array with the clml_keypoints, in the order of a result. */
clml_status sift_ref_detect(const sift_ref_pyramid *pyramid, array *keypoints, clml_error *error);

/* Gives the angles, at most SIFT_DIRECTIONS, and their number. */
size_t sift_ref_orient(const sift_ref_pyramid *pyramid, const clml_keypoint *keypoint,
                       float *angles);

void sift_ref_describe(const sift_ref_pyramid *pyramid, const clml_keypoint *keypoint,
                       uint8_t *descriptor);

#endif
