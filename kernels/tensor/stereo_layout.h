/* What the host and the device share for block stereo. Compiles as C and as OpenCL C. */
#ifndef TENSOR_STEREO_LAYOUT_H
#define TENSOR_STEREO_LAYOUT_H

#include "sched/layout.h"

typedef struct stereo_job {
    int32_t width;
    int32_t height;
    int32_t first_x; /* The columns that get a disparity. */
    int32_t end_x;
    int32_t radius; /* Of a block; so many rows at the top and at the bottom get none. */
    int32_t disparities;
    int32_t max_disparity;
    int32_t cap;
    uint32_t texture_threshold;
    uint32_t uniqueness_ratio;
} stereo_job;

typedef struct stereo_tiles {
    uint32_t columns;
    uint32_t rows;
    uint32_t across;
    uint32_t pitch; /* From one column's costs to the next one's. */
    uint32_t bytes;
} stereo_tiles;

#endif
