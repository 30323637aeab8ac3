/* What the search kernels share: their tasks, and keeping the two nearest neighbours. */
#ifndef MATCH_MATCH_NEAREST_CL
#define MATCH_MATCH_NEAREST_CL

#include "match/match_slabs.cl"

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

/* Decodes the two smallest keys of the block that starts at column `block`. */
SCHED_INLINE match_nearest match_from_keys(uint block, int best, int second)
{
    return (match_nearest){block + (best & (MATCH_BLOCK - 1)), best >> MATCH_PLACE_BITS,
                           second >> MATCH_PLACE_BITS};
}

/* The arguments that every search kernel starts with. */
#define MATCH_SEARCH_PARAMETERS                                                                  \
    match_launch launch, global const match_slab *restrict slabs, global const uint *restrict a, \
        global const int *restrict a_keys, global const uint *restrict b,                        \
        global const int *restrict b_keys, global match_nearest *restrict partial,               \
        global uint *restrict minima
#define MATCH_TASK_AT(number) \
    match_task_at(launch, slabs, a, a_keys, b, b_keys, partial, minima, number)

typedef struct match_task {
    global const uint *a; /* From the task's first row. */
    global const int *a_keys;
    global match_nearest *partial;
    uint rows;
    global const uint *b; /* From the slab's first column. */
    global const int *b_keys;
    global uint *minima;
    uint first_column;
    uint end_column;
} match_task;

SCHED_INLINE match_task match_task_at(MATCH_SEARCH_PARAMETERS, uint number)
{
    global const match_slab *slab = match_find_slab(slabs, launch.slabs, MATCH_TASKS, number);
    const uint row_blocks = match_blocks(slab->rows);
    const uint row_block = (number - slab->first[MATCH_TASKS]) % row_blocks;
    const uint part = (number - slab->first[MATCH_TASKS]) / row_blocks;
    const uint part_columns = launch.part_blocks * MATCH_BLOCK;
    const size_t first_a = (size_t)(slab->a_block + row_block) * MATCH_BLOCK;
    const size_t first_b = (size_t)slab->b_block * MATCH_BLOCK;
    return (match_task){
        .a = a + first_a * MATCH_WORDS,
        .a_keys = a_keys + first_a,
        .partial = partial + (size_t)number * MATCH_BLOCK,
        .rows = min(slab->rows - row_block * MATCH_BLOCK, (uint)MATCH_BLOCK),
        .b = b + first_b * MATCH_WORDS,
        .b_keys = b_keys + first_b,
        .minima = minima + (launch.rules.cross_check ? match_minima_offset(slab, row_block) : 0),
        .first_column = part * part_columns,
        .end_column = min((part + 1) * part_columns, slab->columns),
    };
}

/* Rows past the task's end repeat its last, which changes no column's minimum. */
SCHED_INLINE uint match_real_row(const match_task *task, uint row)
{
    return min(row, task->rows - 1);
}

#endif
