/* What the host and the device share for sparse products. Compiles as C and as OpenCL C. */
#ifndef TENSOR_SPARSE_LAYOUT_H
#define TENSOR_SPARSE_LAYOUT_H

#include "sched/layout.h"

enum {
    SPARSE_BLOCK_COLUMNS = 64, /* Of the result, in one task. */
    SPARSE_PREFETCH_ENTRIES = 32,
};

/* In a segment's target: it is a row of the partial sums, and not of the result. */
#define SPARSE_PARTIAL 0x80000000U

/* A short row, or a part of a long one. The segments of a slice are interleaved: entry k is at
 * first + k * the number of segments in a slice. */
typedef struct sparse_segment {
    uint32_t first;
    uint32_t length;
    uint32_t target;
} sparse_segment;

typedef struct sparse_task {
    uint32_t first_segment;
    uint32_t end_segment;
    uint32_t cost;
} sparse_task;

/* The columns that one launch works on. Offsets and pitches count elements. */
typedef struct sparse_columns {
    uint64_t count;
    uint64_t dense_offset;
    uint64_t dense_pitch;
    uint64_t result_offset;
    uint64_t result_pitch;
} sparse_columns;

#endif
