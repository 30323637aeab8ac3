/* What the matcher's host and device halves share. Compiles as C and as OpenCL C.
 *
 * The rows of the distance matrix are the descriptors of A, and its columns those of B.
 * |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, and |a|^2 is the same along a row, so kernels rank a row by
 * the score |b|^2 - 2 a.b. A score fits 24 bits with its sign. A key has the score in its high
 * bits, and b's place in its block in the low 8. So the smaller key is the nearer descriptor or, in
 * a tie, the earlier one.
 *
 * A descriptor's own key has its squared norm as the score. Adding a's own key to the key of a and
 * b gives the squared distance and the sum of both places, which ranks a column in the same way. */
#ifndef MATCH_LAYOUT_H
#define MATCH_LAYOUT_H

#include "sched/layout.h"

#ifndef __OPENCL_VERSION__
#include <stdbool.h>
#endif

enum {
    MATCH_BYTES = 128,
    MATCH_PLACE_BITS = 8,
    /* Sets are padded to whole blocks, with zeros whose key is MATCH_NO_KEY. */
    MATCH_BLOCK = 1 << MATCH_PLACE_BITS,
    MATCH_NO_KEY = 0x7FFFFFFF,
    MATCH_FAR = MATCH_NO_KEY >> MATCH_PLACE_BITS, /* Above every score and squared distance. */
    /* The ratio is held in millionths, so that its square times a squared distance fits 64 bits. */
    MATCH_RATIO_UNITS = 1000000,
    MATCH_TENSOR_ITEMS = 128, /* In a group of match_tensor. */
    MATCH_TENSOR_LOCAL_BYTES = 37376,
};

/* The compute capabilities from which kernels may use dp4a, and tensor cores. */
#define MATCH_DP4A_PTX 61
#define MATCH_TENSOR_PTX 80

/* A descriptor's two nearest neighbours. `best` and `second` are scores until match_merge makes
 * them squared distances. */
typedef struct match_nearest {
    uint32_t index;
    int32_t best;
    int32_t second; /* MATCH_FAR if there is none. It is not sought for a column. */
} match_nearest;

#define MATCH_NOTHING ((match_nearest){0, MATCH_FAR, MATCH_FAR})

/* Merges the results of two searches over different descriptors. */
static inline match_nearest match_merge_two(match_nearest p, match_nearest q)
{
    const bool takes_q = q.best < p.best || (q.best == p.best && q.index < p.index);
    const int32_t beaten = takes_q ? p.best : q.best;
    const int32_t second = p.second < q.second ? p.second : q.second;
    return (match_nearest){takes_q ? q.index : p.index, takes_q ? q.best : p.best,
                           beaten < second ? beaten : second};
}

/* What a row's nearest neighbour must pass to be a match. */
typedef struct match_rules {
    uint32_t ratio; /* In MATCH_RATIO_UNITS. */
    uint32_t cross_check;
} match_rules;

static inline bool match_passes_ratio(match_nearest nearest, uint64_t ratio)
{
    return ratio == MATCH_RATIO_UNITS || nearest.second == MATCH_FAR ||
           (uint64_t)nearest.best * MATCH_RATIO_UNITS * MATCH_RATIO_UNITS <
               (uint64_t)nearest.second * ratio * ratio;
}

/* A row that passed. */
typedef struct match_kept {
    uint32_t row;
    match_nearest nearest;
} match_kept;

/* Where the kept rows of one block are in the launch's list. */
typedef struct match_run {
    uint32_t first;
    uint32_t count;
} match_run;

/* What a launch numbers through all its slabs. */
typedef enum match_unit {
    /* A search task compares one block of rows with one part of the columns. Within a slab, the
     * tasks of a part are adjacent, so that they share its columns in cache. */
    MATCH_TASKS,
    MATCH_ROW_BLOCKS,
    MATCH_COLUMN_BLOCKS, /* None without a cross-check. */
    /* For a cross-check: blocks of keys, with each column's least in each block of rows. */
    MATCH_MINIMA_BLOCKS,
    MATCH_UNITS,
} match_unit;

/* A slab is a rectangle of one distance matrix, and is not empty. Results count from its corner. */
typedef struct match_slab {
    uint32_t a_block; /* Where it starts in the buffers of descriptors. */
    uint32_t b_block;
    uint32_t rows;
    uint32_t columns;
    uint32_t first[MATCH_UNITS];
} match_slab;

/* A launch works through a table of slabs. */
typedef struct match_launch {
    uint32_t slabs;
    uint32_t part_blocks; /* Of columns, in one part. */
    uint32_t count[MATCH_UNITS];
    match_rules rules;
} match_launch;

#endif
