/* The arguments of filter_rectangle.cl. Both languages compile this. */
#ifndef TENSOR_RECTANGLE_LAYOUT_H
#define TENSOR_RECTANGLE_LAYOUT_H

#include "sched/layout.h"

#define RECTANGLE_MAX_SIDE 33
#define RECTANGLE_LIST_BYTES                                            \
    256 /* The start of a tile, which lists where its image rows start. \
         */

typedef struct rectangle_job {
    int32_t offset; /* Of the image's first element, */
    int32_t pitch;  /* and from one row to the next. */
    int32_t height;
    int32_t width;
    int32_t anchor_y;
    int32_t anchor_x;
    int32_t border; /* A clml_border. */
    int32_t strips; /* Tiles side by side. */
    int32_t tiles;
    float border_value;
    float scale;
    float delta;
    float weights[2][RECTANGLE_MAX_SIDE]; /* Along y, then along x. */
} rectangle_job;

#endif
