/* For each row of a slab, merges the partial results with those of earlier slabs, and turns scores
 * into squared distances. */
#include "match/match_nearest.cl"
#include "sched/team.cl"

SCHED_INLINE int to_distance(int score, int norm)
{
    return score == MATCH_FAR ? MATCH_FAR : score + norm;
}

SCHED_KERNEL void match_merge(match_slab slab, global const int *restrict a_keys,
                              global const match_nearest *restrict partial,
                              global match_nearest *restrict results)
{
    const uint row = sched_task();
    if (row >= slab.rows || sched_lane() != 0) {
        return;
    }
    match_nearest nearest = MATCH_NOTHING;
    for (uint part = 0; part < slab.parts; part++) {
        nearest = match_merge_two(nearest, partial[part * slab.rows + row]);
    }
    const int norm = a_keys[slab.first_row + row] >> MATCH_PLACE_BITS;
    nearest.index += slab.skipped_columns;
    nearest.best = to_distance(nearest.best, norm);
    nearest.second = to_distance(nearest.second, norm);
    const bool is_first = slab.skipped_columns + slab.first_column == 0;
    results[row] = is_first ? nearest : match_merge_two(results[row], nearest);
}
