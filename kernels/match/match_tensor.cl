/* The search for the two nearest neighbours on NVIDIA's tensor cores. A warp keeps its rows in
 * registers and streams the columns, eight at a time.
 *
 * common/ptx.cl gives the layout of the operands. A dot product may take its bytes in any order, so
 * a lane's quarter of a descriptor is simply two of its uint4s. */
#include "common/ptx.cl"
#include "match/match_nearest.cl"

#define ITEM_ROWS (MATCH_WARP_ROWS / MMA_GROUPS)
#define GROUP_ROWS (SCHED_GROUP_ITEMS / MATCH_WARP_ITEMS * MATCH_WARP_ROWS)

SCHED_INLINE uint4 multiply_add(uint2 upper, uint2 lower, uint2 column, uint4 sums)
{
    uint x, y, z, w;
    PTX_MMA_U8(x, y, z, w, upper.x, lower.x, upper.y, lower.y, column.x, column.y, sums);
    return (uint4)(x, y, z, w);
}

SCHED_INLINE uint shuffle_xor(uint value, uint mask)
{
    uint other;
    PTX_SHUFFLE_XOR(other, value, mask);
    return other;
}

SCHED_INLINE uint group_lane(void)
{
    return sched_item() % MMA_GROUP_LANES;
}

SCHED_INLINE uint lane_group(void)
{
    return sched_item() / MMA_GROUP_LANES % MMA_GROUPS;
}

SCHED_INLINE uint8 read_quarter(global const uint4 *descriptor)
{
    return (uint8)(descriptor[group_lane()], descriptor[group_lane() + MMA_GROUP_LANES]);
}

/* A work-item's part of eight columns. */
typedef struct step_input {
    uint8 quarter;
    uint2 keys;
} step_input;

SCHED_INLINE step_input read_step(global const uint4 *b, global const uint2 *b_keys, uint column)
{
    return (step_input){read_quarter(b + (size_t)(column + lane_group()) * MATCH_VECTORS),
                        b_keys[column / 2 + group_lane()]};
}

SCHED_INLINE void keep_pair(int *best, int *second, int2 keys)
{
    MATCH_KEEP(*best, *second, keys.x);
    MATCH_KEEP(*best, *second, keys.y);
}

SCHED_INLINE void compare(const uint8 *rows, step_input in, int *best, int *second)
{
#pragma unroll
    for (uint r = 0; r < ITEM_ROWS; r += 2) {
        uint4 dots = multiply_add(rows[r].s01, rows[r + 1].s01, in.quarter.s01, (uint4)(0));
        dots = multiply_add(rows[r].s23, rows[r + 1].s23, in.quarter.s23, dots);
        dots = multiply_add(rows[r].s45, rows[r + 1].s45, in.quarter.s45, dots);
        dots = multiply_add(rows[r].s67, rows[r + 1].s67, in.quarter.s67, dots);
        const int4 keys = as_int4(dots * MATCH_DOT_WEIGHT + in.keys.xyxy);
        keep_pair(&best[r], &second[r], keys.xy);
        keep_pair(&best[r + 1], &second[r + 1], keys.zw);
    }
}

SCHED_INLINE match_nearest merge_lanes(match_nearest own)
{
#pragma unroll
    for (uint mask = 1; mask < MMA_GROUP_LANES; mask *= 2) {
        own = match_merge_two(own, (match_nearest){shuffle_xor(own.index, mask),
                                                   shuffle_xor(own.best, mask),
                                                   shuffle_xor(own.second, mask)});
    }
    return own;
}

SCHED_INLINE void search(match_task task, const uint8 *rows, global const uint4 *b,
                         global const uint2 *b_keys, match_nearest *nearest)
{
    step_input next = read_step(b, b_keys, task.first_column);
    for (uint block = task.first_column; block < task.end_column; block += MATCH_BLOCK) {
        int best[ITEM_ROWS];
        int second[ITEM_ROWS];
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            best[r] = second[r] = MATCH_NO_KEY;
        }
#pragma unroll 2
        for (uint step = 1; step <= MATCH_BLOCK / MMA_GROUPS; step++) {
            /* Reading a step ahead hides the wait for memory. */
            const step_input now = next;
            next =
                read_step(b, b_keys, min(block + step * MMA_GROUPS, task.end_column - MMA_GROUPS));
            compare(rows, now, best, second);
        }
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            nearest[r] = match_merge_two(nearest[r], match_from_keys(block, best[r], second[r]));
        }
    }
}

SCHED_KERNEL void match_tensor(match_slab slab, global const uint4 *restrict a,
                               global const uint4 *restrict b, global const uint2 *restrict b_keys,
                               global match_nearest *restrict partial)
{
    const uint tasks = match_task_count(slab, GROUP_ROWS);
    for (uint number = get_group_id(0); number < tasks; number += get_num_groups(0)) {
        const match_task task = match_task_at(slab, GROUP_ROWS, number);
        const uint first_row = task.row + sched_item() / MMA_GROUP_LANES * ITEM_ROWS;
        uint8 rows[ITEM_ROWS];
        match_nearest nearest[ITEM_ROWS];
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            rows[r] = read_quarter(match_row(a, slab, first_row + r));
            nearest[r] = MATCH_NOTHING;
        }
        search(task, rows, b, b_keys, nearest);
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            const match_nearest joined = merge_lanes(nearest[r]);
            if (group_lane() == 0) {
                match_put(partial, slab, task.part, first_row + r, joined);
            }
        }
    }
}
