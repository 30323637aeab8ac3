/* One matrix product of the layered regime. Compiles as C and as OpenCL C.
 *
 * result[m][n] = sum over k of a(m, k) b[k][n]. All three are stored by rows, with no gaps. */
#ifndef MLP_PRODUCT_H
#define MLP_PRODUCT_H

#include "sched/layout.h"

typedef enum mlp_product_kind {
    /* outputs = f(inputs * weights + biases). The biases are one more row of b. */
    MLP_FORWARD,
    /* The result holds a layer's inputs, which become f'(inputs) (deltas * transposed weights). */
    MLP_BACKWARD,
    /* Transposed inputs * deltas, so `a` lies by k. The sum is cut into slices. Each has a result
     * of its own, with one more row for the sums of b's columns: the biases' gradient. */
    MLP_GRADIENT,
    MLP_PRODUCT_KINDS,
} mlp_product_kind;

typedef struct mlp_product {
    uint64_t a; /* Where each matrix starts in its buffer, in floats. */
    uint64_t b;
    uint64_t result;
    uint32_t kind;
    uint32_t activation;
    uint32_t height;      /* Whole fours, */
    uint32_t width;       /* whole vectors, */
    uint32_t depth;       /* and whole fours, */
    uint32_t slice_depth; /* as is this. */
} mlp_product;

enum {
    MLP_DIRECT_ROWS = 4, /* Of a work-item's block in mlp_product_direct. */

    /* In mlp_product_tiled, each band of work-items computes a block of the group's tile. */
    MLP_BAND_ITEMS = 32,
    MLP_BAND_ROWS = 64,
    MLP_BAND_COLUMN_STEP = 16, /* Its columns are 1, 2 or 4 times this. */
    MLP_PANEL_SKEW = 4,        /* Floats after a panel's row, to put the next in other banks. */

    /* A task of mlp_product_packed. Its sums and its copy of `a` stay in a core's second cache,
     * and a strip of b in the first. */
    MLP_PACKED_ROWS = 132,
    MLP_PACKED_COLUMNS = 256,
    MLP_PACKED_DEPTH = 256,
    MLP_PACKED_FLOATS = MLP_PACKED_ROWS * (MLP_PACKED_COLUMNS + MLP_PACKED_DEPTH) +
                        MLP_PACKED_COLUMNS * (MLP_PACKED_DEPTH + 1),
};

#endif
