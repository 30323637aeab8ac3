/* The scale space's parameters and blur weights. They depend only on the options. */
#ifndef SIFT_MODEL_SCALES_H
#define SIFT_MODEL_SCALES_H

#include <clml/sift.h>

#include "sift/layout.h"

enum {
    SIFT_MAX_LAYERS = 16,
    SIFT_MAX_PLANES = SIFT_MAX_LAYERS + 3, /* In an octave. */
    SIFT_MAX_RADIUS = 96,
    SIFT_MAX_SIDE = 1 << 20,
    SIFT_MAX_OCTAVES = 20,
};

typedef struct sift_scales {
    sift_setup setup;
    sift_source first_source;
    uint32_t planes; /* In an octave. */
    /* For given keypoints of layer 0: nothing is detected, and only base planes are described. */
    bool is_for_bases;
    /* The blur that makes each plane from the one before, or plane 0 from the image. */
    uint32_t radii[SIFT_MAX_PLANES];
    float weights[SIFT_MAX_PLANES][SIFT_MAX_RADIUS + 1]; /* From the centre outwards. */
} sift_scales;

/* Also checks the options. */
clml_status sift_scales_make(const clml_sift_options *options, sift_scales *scales,
                             clml_error *error);

/* An octave's width or height, given the image's. Octaves count from 0. */
uint32_t sift_octave_side(const sift_scales *scales, uint32_t image_side, uint32_t octave);
/* The octaves large enough to hold a keypoint. */
uint32_t sift_octave_count(const sift_scales *scales, uint32_t width, uint32_t height);

/* Gives a keypoint the plane nearest its size, unless it names one in the `octaves` there are. */
void sift_choose_plane(const sift_scales *scales, uint32_t octaves, clml_keypoint *keypoint);

#endif
