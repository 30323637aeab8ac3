/* Keeping the two nearest, and dividing a slab into tasks. */
#ifndef MATCH_MATCH_NEAREST_CL
#define MATCH_MATCH_NEAREST_CL

#include "match/layout.h"
#include "sched/group.cl"

#define MATCH_QUADS (MATCH_BYTES / 16) /* uint4s in a descriptor. */
#define MATCH_NOTHING ((match_nearest){0, MATCH_FAR, MATCH_FAR})
/* A key is the column's own key plus this times the dot product. The product alone may not fit an
 * int, so the arithmetic is unsigned. */
#define MATCH_DOT_WEIGHT (0U - 2U * MATCH_BLOCK)

/* Without a branch, since among many lanes there is nearly always one that would take it. */
#define MATCH_KEEP(best, second, key)               \
    do {                                            \
        (second) = min(second, max((best), (key))); \
        (best) = min(best, key);                    \
    } while (0)

/* The two nearest of two sets that share no column. */
SCHED_INLINE match_nearest match_join(match_nearest p, match_nearest q)
{
    const bool takes_q = q.best < p.best || (q.best == p.best && q.index < p.index);
    return (match_nearest){takes_q ? q.index : p.index, min(p.best, q.best),
                           min(max(p.best, q.best), min(p.second, q.second))};
}

/* From the two smallest keys of the block that starts at column `block`. */
SCHED_INLINE match_nearest match_from_keys(uint block, int best, int second)
{
    return (match_nearest){block + (best & (MATCH_BLOCK - 1)), best >> MATCH_PLACE_BITS,
                           second >> MATCH_PLACE_BITS};
}

typedef struct match_task {
    uint row; /* The group's first, counted within the slab. */
    uint part;
    uint first_column;
    uint end_column;
} match_task;

SCHED_INLINE uint match_task_count(match_slab slab, uint group_rows)
{
    return sched_div_up(slab.rows, group_rows) * slab.parts;
}

/* Neighbouring tasks have the same columns, which they then find in a cache. */
SCHED_INLINE match_task match_task_at(match_slab slab, uint group_rows, uint number)
{
    const uint bands = sched_div_up(slab.rows, group_rows);
    const uint part = number / bands;
    const uint first = slab.first_column + part * slab.part_columns;
    return (match_task){number % bands * group_rows, part, first,
                        min(first + slab.part_columns, slab.end_column)};
}

/* Rows past the slab's end repeat its last, and match_put drops them. */
SCHED_INLINE global const uint4 *match_row(global const uint4 *a, match_slab slab, uint row)
{
    return a + (size_t)(slab.first_row + min(row, slab.rows - 1)) * MATCH_QUADS;
}

SCHED_INLINE void match_put(global match_nearest *partial, match_slab slab, uint part, uint row,
                            match_nearest nearest)
{
    if (row < slab.rows) {
        partial[part * slab.rows + row] = nearest;
    }
}

#endif
