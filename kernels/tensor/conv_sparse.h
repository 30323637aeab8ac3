/* The arguments of conv_sparse.cl and conv_sparse_boxes.cl. Compiles as C and as OpenCL C. */
#ifndef TENSOR_CONV_SPARSE_H
#define TENSOR_CONV_SPARSE_H

#include "sched/layout.h"

enum {
    SPARSE_COLUMNS = 16, /* On a CPU, the width of a tile of outputs, and of a strip. */
    SPARSE_SIDE = 8,     /* On a GPU, both sides of a tile. */
};

typedef struct sparse_entry {
    uint32_t offset; /* In bytes, within a chunk of strips. */
    float weight;
} __attribute__((aligned(8))) sparse_entry;

typedef struct sparse_job {
    int64_t offset; /* The input's layout, */
    int64_t strides[4];
    int64_t storage_count; /* and the elements in its buffer. */
    int64_t chunk_step;    /* From an input to its like in the next chunk, or the one after. */
    uint32_t first_task;
    uint32_t end_task;
    uint32_t groups;
    uint32_t group_inputs;
    uint32_t group_outputs;
    uint32_t window_width;
    uint32_t strip_rows;   /* The room for each strip, */
    uint32_t used_rows;    /* and how much of it a tile reads. */
    uint32_t chunk_strips; /* The strips that are in the tile's memory at once. */
    uint32_t tile_bytes;
    int32_t input_height;
    int32_t input_width;
    int32_t height; /* Of the result. */
    int32_t width;
    int32_t above; /* Padding. */
    int32_t left;
    int32_t stride_x;
    int32_t dilation_x;
    float negative_slope;
    uint32_t images;
} sparse_job;

#endif
