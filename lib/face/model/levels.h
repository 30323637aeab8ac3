/* The image pyramid's geometry, as OpenCV's detectMultiScale lays it out. */
#ifndef FACE_MODEL_LEVELS_H
#define FACE_MODEL_LEVELS_H

#include <clml/face.h>

#include "core/sizes.h"

enum {
    FACE_MAX_LEVELS = 10000,
    FACE_MAX_SIDE = 1 << 22, /* A resize table's entry has 23 bits for a position. */
};

typedef struct face_level {
    float scale;
    uint32_t width; /* Of the resized image. */
    uint32_t height;
    uint32_t box_width;
    uint32_t box_height;
    uint32_t step;    /* Pixels between windows. */
    uint32_t columns; /* Windows; neither is 0. */
    uint32_t rows;
} face_level;

/* Replaces the contents of `levels` with the face_levels to search, largest first. */
clml_status face_levels_list(const clml_cascade_info *cascade, uint32_t width, uint32_t height,
                             const clml_face_options *options, array *levels, clml_error *error);

double face_levels_windows(const array *levels);

/* The resize table (see face/layout.h) from `source` pixels, at least 2, to `target`. */
void face_axis_fill(uint32_t source, uint32_t target, uint32_t *entries);

#endif
