/* A product of matrices. Compiles as C and as OpenCL C.
 *
 * result[m][n] = epilogue(sum over k of a(m, k) b[k][n], operand). The matrices are row-major, with
 * no gaps between rows. There are three kernels, in matmul_{direct,packed,tiled}.cl, and
 * lib/sched/matmul.h chooses between them. A module includes them after it has defined its
 * epilogue:
 *
 *     SCHED_INLINE wide matmul_epilogue(matmul p, wide sum, wide operand)
 */
#ifndef COMMON_MATMUL_H
#define COMMON_MATMUL_H

#include "sched/layout.h"

typedef enum matmul_kind {
    MATMUL_AB_BIAS,     /* The operand is one more row of b. */
    MATMUL_AB_IN_PLACE, /* The operand is what the result held before. */
    /* `a` is stored transposed, and the operand is 0. The sum is split along k (split-K). Each
     * split has a partial result, which has one more row for the sums of b's columns. */
    MATMUL_ATB,
    MATMUL_KINDS,
} matmul_kind;

/* The factors' precision. Sums are always floats, and only tensor cores have the last two. */
typedef enum matmul_precision {
    MATMUL_FLOAT,
    MATMUL_TF32, /* Floats, which are rounded to 11 significant bits. */
    /* The factors are stored as halves, and so is a result that is not MATMUL_ATB's. All sides are
     * multiples of 8. There is no operand, and the sums of b's columns are left out. */
    MATMUL_HALF,
} matmul_precision;

typedef struct matmul {
    uint64_t a; /* Where each matrix starts in its buffer, in elements. */
    uint64_t b;
    uint64_t result;
    uint32_t kind;
    uint32_t epilogue;    /* A parameter for the module's matmul_epilogue. */
    uint32_t height;      /* M: a multiple of 4. */
    uint32_t width;       /* N: a multiple of WIDE. */
    uint32_t depth;       /* K: a multiple of 4. */
    uint32_t split_depth; /* The terms in one split: a multiple of 4. */
} matmul;

enum {
    MATMUL_DIRECT_ROWS = 4, /* The rows of a work-item's tile in matmul_direct. */

    /* In matmul_tiled, each warp computes one block of its work-group's tile. */
    MATMUL_WARP_ITEMS = 32,
    MATMUL_WARP_ROWS = 64,
    MATMUL_WARP_COLUMN_STEP = 16, /* A block has 1, 2 or 4 times this many columns. */

    /* The tile of matmul_packed. Its sums and its copy of `a` fit a core's L2 cache, and a
     * micro-panel of b fits the L1 cache. */
    MATMUL_PACKED_ROWS = 132,
    MATMUL_PACKED_COLUMNS = 256,
    MATMUL_PACKED_DEPTH = 256,
    MATMUL_PACKED_FLOATS = MATMUL_PACKED_ROWS * (MATMUL_PACKED_COLUMNS + MATMUL_PACKED_DEPTH) +
                           MATMUL_PACKED_COLUMNS * (MATMUL_PACKED_DEPTH + 1),
};

#endif
