/* The two nearest on NVIDIA's tensor cores. A warp keeps its rows in registers and streams the
 * columns, eight at a time.
 *
 * One instruction multiplies 16 rows by 8 columns over 32 bytes. The warp is 8 teams of 4. Team g
 * supplies an upper row, a lower row and column g, a quarter from each member. Member t receives
 * the products of those two rows with columns 2t and 2t + 1. A dot product takes its bytes in any
 * order, so a member's quarter is simply two uint4s of the descriptor. */
#include "match/match_nearest.cl"

#define TEAM_ITEMS 4
#define TEAMS (MATCH_WARP_ITEMS / TEAM_ITEMS)
#define TEAM_ROWS (MATCH_WARP_ROWS / TEAMS)
#define GROUP_ROWS (SCHED_GROUP_ITEMS / MATCH_WARP_ITEMS * MATCH_WARP_ROWS)

SCHED_INLINE uint4 multiply_add(uint2 upper, uint2 lower, uint2 column, uint4 sums)
{
    uint x, y, z, w;
    __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(column.x),
                       "r"(column.y), "r"(sums.x), "r"(sums.y), "r"(sums.z), "r"(sums.w));
    return (uint4)(x, y, z, w);
}

/* The value of the work-item whose number differs from this one's in the bits of `mask`. */
SCHED_INLINE uint exchange(uint value, uint mask)
{
    uint other;
    __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;"
                     : "=r"(other)
                     : "r"(value), "r"(mask));
    return other;
}

SCHED_INLINE uint member(void)
{
    return sched_item() % TEAM_ITEMS;
}

SCHED_INLINE uint team(void)
{
    return sched_item() / TEAM_ITEMS % TEAMS;
}

SCHED_INLINE uint8 read_quarter(global const uint4 *descriptor)
{
    return (uint8)(descriptor[member()], descriptor[member() + TEAM_ITEMS]);
}

/* A work-item's share of eight columns. */
typedef struct step_input {
    uint8 quarter;
    uint2 keys;
} step_input;

SCHED_INLINE step_input read_step(global const uint4 *b, global const uint2 *b_keys, uint column)
{
    return (step_input){read_quarter(b + (size_t)(column + team()) * MATCH_QUADS),
                        b_keys[column / 2 + member()]};
}

SCHED_INLINE void keep_pair(int *best, int *second, int2 keys)
{
    MATCH_KEEP(*best, *second, keys.x);
    MATCH_KEEP(*best, *second, keys.y);
}

SCHED_INLINE void compare(const uint8 *rows, step_input in, int *best, int *second)
{
#pragma unroll
    for (uint r = 0; r < TEAM_ROWS; r += 2) {
        uint4 dots = multiply_add(rows[r].s01, rows[r + 1].s01, in.quarter.s01, (uint4)(0));
        dots = multiply_add(rows[r].s23, rows[r + 1].s23, in.quarter.s23, dots);
        dots = multiply_add(rows[r].s45, rows[r + 1].s45, in.quarter.s45, dots);
        dots = multiply_add(rows[r].s67, rows[r + 1].s67, in.quarter.s67, dots);
        const int4 keys = as_int4(dots * MATCH_DOT_WEIGHT + in.keys.xyxy);
        keep_pair(&best[r], &second[r], keys.xy);
        keep_pair(&best[r + 1], &second[r + 1], keys.zw);
    }
}

SCHED_INLINE match_nearest join_team(match_nearest own)
{
#pragma unroll
    for (uint mask = 1; mask < TEAM_ITEMS; mask *= 2) {
        own = match_join(own, (match_nearest){exchange(own.index, mask), exchange(own.best, mask),
                                              exchange(own.second, mask)});
    }
    return own;
}

SCHED_INLINE void search(match_task task, const uint8 *rows, global const uint4 *b,
                         global const uint2 *b_keys, match_nearest *nearest)
{
    step_input next = read_step(b, b_keys, task.first_column);
    for (uint block = task.first_column; block < task.end_column; block += MATCH_BLOCK) {
        int best[TEAM_ROWS];
        int second[TEAM_ROWS];
#pragma unroll
        for (uint r = 0; r < TEAM_ROWS; r++) {
            best[r] = second[r] = MATCH_NO_KEY;
        }
#pragma unroll 2
        for (uint step = 1; step <= MATCH_BLOCK / TEAMS; step++) {
            /* Reading a step ahead hides the wait for memory. */
            const step_input now = next;
            next = read_step(b, b_keys, min(block + step * TEAMS, task.end_column - TEAMS));
            compare(rows, now, best, second);
        }
#pragma unroll
        for (uint r = 0; r < TEAM_ROWS; r++) {
            nearest[r] = match_join(nearest[r], match_from_keys(block, best[r], second[r]));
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
        const uint first_row = task.row + sched_item() / TEAM_ITEMS * TEAM_ROWS;
        uint8 rows[TEAM_ROWS];
        match_nearest nearest[TEAM_ROWS];
#pragma unroll
        for (uint r = 0; r < TEAM_ROWS; r++) {
            rows[r] = read_quarter(match_row(a, slab, first_row + r));
            nearest[r] = MATCH_NOTHING;
        }
        search(task, rows, b, b_keys, nearest);
#pragma unroll
        for (uint r = 0; r < TEAM_ROWS; r++) {
            const match_nearest joined = join_team(nearest[r]);
            if (member() == 0) {
                match_put(partial, slab, task.part, first_row + r, joined);
            }
        }
    }
}
