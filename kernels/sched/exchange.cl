/* Sums and maxima in which work-items swap values pairwise, in a butterfly. A group that is one of
 * NVIDIA's warps swaps registers, and any other goes through local memory. All are collective, and
 * `scratch` has a word for each work-item. */
#ifndef SCHED_EXCHANGE_CL
#define SCHED_EXCHANGE_CL

#include "common/ptx.cl"
#include "sched/team.cl"

/* The value of the work-item whose number is this one's xor `mask`. */
SCHED_INLINE uint sched_exchange(uint value, uint mask, local uint *scratch)
{
    uint other;
#if SCHED_PTX && SCHED_GROUP_ITEMS == 32
    (void)scratch;
    PTX_SHUFFLE_XOR(other, value, mask);
#else
    scratch[sched_item()] = value;
    sched_barrier();
    other = scratch[sched_item() ^ mask];
    sched_barrier();
#endif
    return other;
}

/* Gives the sum of the values of the team's lower lanes, and the sum of all, which is the same in
 * each lane. A value passes through at most log2(SCHED_TEAM_ITEMS) additions. */
SCHED_INLINE float2 sched_team_scan_floats(float value, local uint *scratch)
{
    float before = 0;
#pragma unroll
    for (uint mask = 1; mask < SCHED_TEAM_ITEMS; mask *= 2) {
        const float other = as_float(sched_exchange(as_uint(value), mask, scratch));
        before = sched_item() & mask ? before + other : before;
        value += other;
    }
    return (float2)(before, value);
}

/* The largest value that this lane has in any team of the group. */
SCHED_INLINE uint sched_max_over_teams(uint value, local uint *scratch)
{
#pragma unroll
    for (uint mask = SCHED_TEAM_ITEMS; mask < SCHED_GROUP_ITEMS; mask *= 2) {
        value = max(value, sched_exchange(value, mask, scratch));
    }
    return value;
}

#endif
