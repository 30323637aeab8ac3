/* What the matcher's host and device halves share. Compiles as C and as OpenCL C.
 *
 * |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, and |a|^2 is the same along a row, so kernels rank by the
 * score |b|^2 - 2 a.b. A score fits 24 bits with its sign. A key has the score in its high bits,
 * and b's index in its block in the low 8. So the smaller key is the nearer descriptor or, in a
 * tie, the earlier one. */
#ifndef MATCH_LAYOUT_H
#define MATCH_LAYOUT_H

#include "sched/layout.h"

enum {
    MATCH_BYTES = 128,
    MATCH_PLACE_BITS = 8,
    /* Sets are padded to whole blocks, with zeros whose key is MATCH_NO_KEY. */
    MATCH_BLOCK = 1 << MATCH_PLACE_BITS,
    MATCH_NO_KEY = 0x7FFFFFFF,
    MATCH_FAR = MATCH_NO_KEY >> MATCH_PLACE_BITS, /* Above every score and squared distance. */
    MATCH_WARP_ITEMS = 32,
    MATCH_WARP_ROWS = 64, /* Rows that a warp of match_tensor has. */
    MATCH_DP4A_PTX = 61,
    MATCH_TENSOR_PTX = 80,
};

/* A descriptor's two nearest neighbours. `best` and `second` are scores until match_merge makes
 * them squared distances. */
typedef struct match_nearest {
    uint32_t index;
    int32_t best;
    int32_t second; /* MATCH_FAR if there is none. */
} match_nearest;

/* A slab is the rectangle of pairs that one launch compares. Rows are descriptors of A, and columns
 * of B. A task compares a group's rows with one part of the columns. Columns come in whole blocks.
 */
typedef struct match_slab {
    uint32_t first_row;
    uint32_t rows;
    uint32_t first_column;
    uint32_t end_column;
    uint32_t part_columns;
    uint32_t parts;
    uint32_t skipped_columns; /* The descriptors of B that come before the launch's buffer. */
} match_slab;

#endif
