/* A sparse matrix as a device wants it, which is a form of sliced ELLPACK.
 *
 * Rows are cut into segments of bounded length, and nearby segments are sorted by length. So the
 * work-items of a warp finish together, and a CPU predicts its branches. The segments of a cut row
 * give partial sums. Adding those is another sparse product, whose values are 1: the next level. */
#ifndef TENSOR_SPARSE_LAYOUT_HOST_H
#define TENSOR_SPARSE_LAYOUT_HOST_H

#include "tensor/sparse/backend.h"
#include "tensor/sparse_layout.h"

/* What one launch needs of the matrix. Only one piece has to be on the device at a time. */
typedef struct sparse_piece {
    clml_tensor *tasks; /* The most costly first. */
    clml_tensor *segments;
    clml_tensor *indices;
    clml_tensor *values;
    uint32_t task_count;
} sparse_piece;

typedef struct sparse_level {
    array pieces;
    size_t partial_rows;
    struct sparse_level *next; /* NULL if no row is cut. */
} sparse_level;

/* How many segments are interleaved. */
uint32_t sparse_slice(const sched *scheduler);

/* Sets `out` even if it fails. */
clml_status sparse_lay_out(clml_tensor_engine *engine, const clml_csr *csr, sparse_level **out,
                           clml_error *error);
/* Also frees the levels after it. */
void sparse_level_free(sparse_level *level);

#endif
