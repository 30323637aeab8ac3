/* The ratio test and the cross-check, for slabs that are whole pairs. A group takes a block of
 * rows, and appends those that pass to one list, in their order. Blocks arrive in any order. */
#include "match/match_slabs.cl"
#include "sched/team.cl"

SCHED_INLINE bool is_kept(match_rules rules, uint row, match_nearest nearest,
                          global const match_nearest *columns)
{
    return match_passes_ratio(nearest, rules.ratio) &&
           (!rules.cross_check || columns[nearest.index].index == row);
}

/* `runs` has an entry for each block, and then one that counts the list and starts as zeros. */
SCHED_KERNEL void match_select(match_launch launch, global const match_slab *restrict slabs,
                               global const match_nearest *restrict rows,
                               global const match_nearest *restrict columns, global match_run *runs,
                               global match_kept *restrict kept)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    local uint first_kept;
    const uint number = get_group_id(0);
    global const match_slab *slab = match_find_slab(slabs, launch.slabs, MATCH_ROW_BLOCKS, number);
    const uint first_row = (number - slab->first[MATCH_ROW_BLOCKS]) * MATCH_BLOCK;
    const uint2 own = first_row + sched_item_range(min(slab->rows - first_row, (uint)MATCH_BLOCK));
    rows += (size_t)slab->first[MATCH_ROW_BLOCKS] * MATCH_BLOCK;
    columns += (size_t)slab->first[MATCH_COLUMN_BLOCKS] * MATCH_BLOCK;

    uint count = 0;
#pragma unroll 1
    for (uint row = own.x; row < own.y; row++) {
        count += is_kept(launch.rules, row, rows[row], columns);
    }
    const uint2 sums = convert_uint2(sched_group_scan(count, scratch));
    if (sched_item() == 0) {
        first_kept = atomic_add(&runs[launch.count[MATCH_ROW_BLOCKS]].count, sums.y);
        runs[number] = (match_run){first_kept, sums.y};
    }
    sched_barrier();
    /* NOLINTNEXTLINE(clang-analyzer-core.*): work-item 0 set it. */
    kept += first_kept + sums.x;
#pragma unroll 1
    for (uint row = own.x; row < own.y; row++) {
        if (is_kept(launch.rules, row, rows[row], columns)) {
            *kept++ = (match_kept){row, rows[row]};
        }
    }
}
