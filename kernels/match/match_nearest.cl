/* What the search kernels share: keeping the two nearest neighbours, and dividing a slab into
 * tasks. */
#ifndef MATCH_MATCH_NEAREST_CL
#define MATCH_MATCH_NEAREST_CL

#include "match/layout.h"
#include "sched/group.cl"

#define MATCH_VECTORS (MATCH_BYTES / 16) /* uint4s in a descriptor. */
#define MATCH_NOTHING ((match_nearest){0, MATCH_FAR, MATCH_FAR})
/* A key is the column's own key plus this times the dot product. The product alone may not fit an
 * int, so the arithmetic is unsigned. */
#define MATCH_DOT_WEIGHT (0U - 2U * MATCH_BLOCK)

/* Inserts a key into the two smallest. It has no branch, since some lane would nearly always take
 * it. */
#define MATCH_KEEP(best, second, key)               \
    do {                                            \
        (second) = min(second, max((best), (key))); \
        (best) = min(best, key);                    \
    } while (0)

/* Merges the results of two searches over different columns. */
SCHED_INLINE match_nearest match_merge_two(match_nearest p, match_nearest q)
{
    const bool takes_q = q.best < p.best || (q.best == p.best && q.index < p.index);
    return (match_nearest){takes_q ? q.index : p.index, min(p.best, q.best),
                           min(max(p.best, q.best), min(p.second, q.second))};
}

/* Decodes the two smallest keys of the block that starts at column `block`. */
SCHED_INLINE match_nearest match_from_keys(uint block, int best, int second)
{
    return (match_nearest){block + (best & (MATCH_BLOCK - 1)), best >> MATCH_PLACE_BITS,
                           second >> MATCH_PLACE_BITS};
}

typedef struct match_task {
    uint row; /* The work-group's first row, counted within the slab. */
    uint part;
    uint first_column;
    uint end_column;
} match_task;

SCHED_INLINE uint match_task_count(match_slab slab, uint group_rows)
{
    return sched_div_up(slab.rows, group_rows) * slab.parts;
}

/* Adjacent tasks read the same columns, so that they share them in cache. */
SCHED_INLINE match_task match_task_at(match_slab slab, uint group_rows, uint number)
{
    const uint row_tiles = sched_div_up(slab.rows, group_rows);
    const uint part = number / row_tiles;
    const uint first = slab.first_column + part * slab.part_columns;
    return (match_task){number % row_tiles * group_rows, part, first,
                        min(first + slab.part_columns, slab.end_column)};
}

/* Rows past the slab's end repeat its last, and match_put drops them. */
SCHED_INLINE global const uint4 *match_row(global const uint4 *a, match_slab slab, uint row)
{
    return a + (size_t)(slab.first_row + min(row, slab.rows - 1)) * MATCH_VECTORS;
}

SCHED_INLINE void match_put(global match_nearest *partial, match_slab slab, uint part, uint row,
                            match_nearest nearest)
{
    if (row < slab.rows) {
        partial[part * slab.rows + row] = nearest;
    }
}

#endif
