/* After a search: each row's two nearest among all parts, and each column's nearest among all
 * blocks of rows. A group takes one block of either.
 *
 * The program defines MATCH_HAS_CELLS first: whether its search keeps only one key of each cell. */
#include "match/match_cells.cl"
#include "sched/tile.cl"

SCHED_INLINE int to_distance(int score, int norm)
{
    return score == MATCH_FAR ? MATCH_FAR : score + norm;
}

SCHED_INLINE void merge_rows(match_launch launch, global const match_slab *slab, uint number,
                             global const uint4 *a, global const int *a_keys, global const uint4 *b,
                             global const int *b_keys, global const match_nearest *partial,
                             global match_nearest *rows)
{
    const uint block = number - slab->first[MATCH_ROW_BLOCKS];
    const uint parts = sched_div_up(match_blocks(slab->columns), launch.part_blocks);
    const size_t part_stride = (size_t)match_blocks(slab->rows) * MATCH_BLOCK;
    partial += (size_t)(slab->first[MATCH_TASKS] + block) * MATCH_BLOCK;
    const size_t first_a = (size_t)(slab->a_block + block) * MATCH_BLOCK;
#pragma unroll 1
    SCHED_FOR_EACH (row, min(slab->rows - block * MATCH_BLOCK, (uint)MATCH_BLOCK)) {
        match_nearest nearest = MATCH_NOTHING;
        for (uint part = 0; part < parts; part++) {
            nearest = match_merge_two(nearest, partial[part * part_stride + row]);
        }
        if (MATCH_HAS_CELLS) {
            const size_t first_b = (size_t)slab->b_block * MATCH_BLOCK;
            nearest.second =
                min(nearest.second, match_rest_of_cell(a + (first_a + row) * (MATCH_WORDS / 4),
                                                       b + first_b * (MATCH_WORDS / 4),
                                                       b_keys + first_b, nearest.index));
        }
        const int norm = a_keys[first_a + row] >> MATCH_PLACE_BITS;
        nearest.best = to_distance(nearest.best, norm);
        nearest.second = to_distance(nearest.second, norm);
        rows[(size_t)number * MATCH_BLOCK + row] = nearest;
    }
}

SCHED_INLINE void merge_columns(global const match_slab *slab, uint number,
                                global const uint *minima, global match_nearest *columns)
{
    const uint first = (number - slab->first[MATCH_COLUMN_BLOCKS]) * MATCH_BLOCK;
    const uint row_blocks = match_blocks(slab->rows);
    const size_t stride = (size_t)match_blocks(slab->columns) * MATCH_BLOCK;
    minima += match_minima_offset(slab, 0) + first;
#pragma unroll 1
    SCHED_FOR_EACH (place, min(slab->columns - first, (uint)MATCH_BLOCK)) {
        match_nearest nearest = MATCH_NOTHING;
#pragma unroll 4
        for (uint block = 0; block < row_blocks; block++) {
            const uint key = minima[block * stride + place] - place;
            const int distance = (int)(key >> MATCH_PLACE_BITS);
            if (distance < nearest.best) {
                nearest.index = block * MATCH_BLOCK + key % MATCH_BLOCK;
                nearest.best = distance;
            }
        }
        columns[(size_t)number * MATCH_BLOCK + place] = nearest;
    }
}

SCHED_KERNEL void match_merge(match_launch launch, global const match_slab *restrict slabs,
                              global const uint4 *restrict a, global const int *restrict a_keys,
                              global const uint4 *restrict b, global const int *restrict b_keys,
                              global const match_nearest *restrict partial,
                              global const uint *restrict minima,
                              global match_nearest *restrict rows,
                              global match_nearest *restrict columns)
{
    const uint task = get_group_id(0);
    if (task < launch.count[MATCH_ROW_BLOCKS]) {
        merge_rows(launch, match_find_slab(slabs, launch.slabs, MATCH_ROW_BLOCKS, task), task, a,
                   a_keys, b, b_keys, partial, rows);
    } else {
        const uint number = task - launch.count[MATCH_ROW_BLOCKS];
        merge_columns(match_find_slab(slabs, launch.slabs, MATCH_COLUMN_BLOCKS, number), number,
                      minima, columns);
    }
}
