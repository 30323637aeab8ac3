/* A row's second nearest, for match_tensor.
 *
 * Keeping the two least keys costs five times as much as keeping the least. So the search keeps
 * only the least of each cell: the columns that one lane has, two in every step, within a span.
 * That misses the second nearest only if it shares the nearest's cell, which match_merge reads
 * again. */
#ifndef MATCH_MATCH_CELLS_CL
#define MATCH_MATCH_CELLS_CL

#include "common/ptx.cl"
#include "match/match_slabs.cl"

#define MATCH_CELL_SPAN 32

SCHED_INLINE uint match_add_dot(uint sum, uint a, uint b)
{
#if SCHED_PTX >= MATCH_DP4A_PTX
    PTX_DP4A(sum, a, b);
    return sum;
#else
    const uint4 products = convert_uint4(as_uchar4(a)) * convert_uint4(as_uchar4(b));
    return sum + products.x + products.y + products.z + products.w;
#endif
}

SCHED_INLINE int match_dot(global const uint4 *a, global const uint4 *b)
{
    uint sum = 0;
#pragma unroll
    for (uint k = 0; k < MATCH_WORDS / 4; k++) {
        sum = match_add_dot(match_add_dot(sum, a[k].x, b[k].x), a[k].y, b[k].y);
        sum = match_add_dot(match_add_dot(sum, a[k].z, b[k].z), a[k].w, b[k].w);
    }
    return (int)sum;
}

/* The least score of a row among the other columns in the cell of its `nearest`. */
SCHED_INLINE int match_rest_of_cell(global const uint4 *row, global const uint4 *b,
                                    global const int *b_keys, uint nearest)
{
    const uint steps = (MATCH_CELL_SPAN - 1) & ~(MMA_GROUPS - 1);
    const uint cell = nearest & ~(steps | 1);
    int least = MATCH_FAR;
#pragma unroll 1
    for (uint i = 0; i < MATCH_CELL_SPAN / MMA_GROUP_LANES; i++) {
        const uint column = cell + i / 2 * MMA_GROUPS + i % 2;
        const int score = (b_keys[column] >> MATCH_PLACE_BITS) -
                          2 * match_dot(row, b + (size_t)column * (MATCH_WORDS / 4));
        least = column == nearest ? least : min(least, score);
    }
    return least;
}

#endif
