/* Granularity: how many work-items share a task. */
#ifndef SCHED_TEAM_CL
#define SCHED_TEAM_CL

#include "sched/group.cl"

/* ---- Chosen by the host, for a launch of sched_groups_for() groups ---- */

/* This work-item's task, which in the last group may be past the end. */
SCHED_INLINE size_t sched_task(void)
{
    return get_global_id(0) / SCHED_TEAM_ITEMS;
}

/* Its place among the SCHED_TEAM_ITEMS work-items on that task. */
SCHED_INLINE uint sched_lane(void)
{
    return sched_item() % SCHED_TEAM_ITEMS;
}

/* ---- Chosen by the kernel, once it knows how many tasks there are ---- */

/* The group works on `slots` tasks at a time, with `items` work-items on each. */
typedef struct sched_team {
    uint items;
    uint lane; /* This work-item's place in its team; at least `items` if it is left over. */
    uint slots;
    uint slot;
} sched_team;

/* The host's teams, made larger if the launch has so few tasks that work-items would go idle.
 * Neighbouring work-items share a task, so they read neighbouring data. */
SCHED_INLINE sched_team sched_team_for(uint tasks)
{
    uint items = SCHED_TEAM_ITEMS;
    while (SCHED_GRANULARITY == SCHED_AUTO && items < SCHED_GROUP_ITEMS &&
           (ulong)tasks * items * 2 <= get_global_size(0)) {
        items *= 2;
    }
    return (sched_team){items, sched_item() & (items - 1), SCHED_GROUP_ITEMS / items,
                        sched_item() / items};
}

/* A loop over a task's parts, strided across the team's lanes. */
#define SCHED_FOR_PARTS(i, team, count) \
    for (uint i = (team).lane; (i) < (count); (i) += (team).items)

/* Divides the group among its remaining `tasks`, at least 1, of `parts` parts each.
 * Neighbouring work-items have the same lane of different tasks, so they read the same table
 * entries. */
SCHED_INLINE sched_team sched_split_group(uint tasks, uint parts)
{
    const uint items = SCHED_GROUP_ITEMS;
    uint lanes = clamp(items / tasks, 1U, min(parts, (uint)SCHED_MAX_TEAM_ITEMS));
    const bool is_alone = items == 1;
    const sched_granularity forced = SCHED_GRANULARITY;
    if (is_alone || forced == SCHED_ITEM) {
        lanes = 1;
    } else if (forced == SCHED_TEAM) {
        lanes = min(items, (uint)SCHED_FORCED_TEAM_ITEMS);
    } else if (forced == SCHED_GROUP) {
        lanes = items;
    }
    const uint slots = is_alone ? 1 : min(tasks, items / lanes);
    return (sched_team){lanes, sched_item() / slots, slots, sched_item() % slots};
}

/* The first of the parts that fall to `lane`; they end where the next lane's start. */
SCHED_INLINE uint sched_first_part(sched_team team, uint lane, uint parts)
{
    return team.items == 1 ? min(lane, 1U) * parts : min(lane, team.items) * parts / team.items;
}

#define SCHED_SPLIT_SCRATCH_FLOATS (SCHED_GROUP_ITEMS * SCHED_BUNDLE)

/* Collective, for teams from sched_split_group(). Adds up each task's lanes, leaving the totals
 * with lane 0. */
SCHED_INLINE void sched_split_sum(sched_team team, float values[SCHED_BUNDLE], local float *scratch)
{
#if SCHED_RECENT_POCL
    sched_barrier(); /* It otherwise loses what the caller's loop over its parts has added. */
#endif
    if (team.items == 1) {
        return;
    }
    local float *own = scratch + sched_item();
#pragma unroll
    for (uint b = 0; b < SCHED_BUNDLE; b++) {
        own[b * SCHED_GROUP_ITEMS] = values[b];
    }
    sched_barrier();
    for (uint lane = 1; team.lane == 0 && lane < team.items; lane++) {
#pragma unroll
        for (uint b = 0; b < SCHED_BUNDLE; b++) {
            values[b] += own[b * SCHED_GROUP_ITEMS + lane * team.slots];
        }
    }
    sched_barrier();
}

/* ---- A whole group on one task ---- */

/* Divides `count` parts evenly among the work-items. Returns this one's first and end. */
SCHED_INLINE uint2 sched_item_range(uint count)
{
    const uint each = sched_div_up(count, SCHED_GROUP_ITEMS);
    return min((uint2)(sched_item(), sched_item() + 1) * each, (uint2)count);
}

#define SCHED_SUM_FANOUT (SCHED_GROUP_ITEMS < SCHED_SUM_WAYS ? SCHED_GROUP_ITEMS : SCHED_SUM_WAYS)
#define SCHED_SUM_SCRATCH_LONGS (SCHED_GROUP_ITEMS + SCHED_SUM_FANOUT)

/* Collective prefix sum. Gives each work-item the sum of the values of those before it, and the sum
 * of all. */
SCHED_INLINE long2 sched_group_scan(long value, local long *scratch)
{
    if (SCHED_GROUP_ITEMS == 1) {
        return (long2)(0, value);
    }
    const uint run = SCHED_GROUP_ITEMS / SCHED_SUM_FANOUT;
    local long *subtotals = scratch + SCHED_GROUP_ITEMS;
    scratch[sched_item()] = value;
    sched_barrier();
    if (sched_item() < SCHED_SUM_FANOUT) {
        long subtotal = 0;
        for (uint i = 0; i < run; i++) {
            const long next = scratch[sched_item() * run + i];
            scratch[sched_item() * run + i] = subtotal;
            subtotal += next;
        }
        subtotals[sched_item()] = subtotal;
    }
    sched_barrier();
    long2 sums = (long2)(scratch[sched_item()], 0);
    for (uint i = 0; i < SCHED_SUM_FANOUT; i++) {
        sums += (long2)(i < sched_item() / run ? subtotals[i] : 0, subtotals[i]);
    }
    return sums;
}

/* Collective. */
SCHED_INLINE long sched_group_sum(long value, local long *scratch)
{
    return sched_group_scan(value, scratch).y;
}

/* Collective. The same for floats, in an order that the group's size fixes. `scratch` has a float
 * for each work-item. */
SCHED_INLINE float sched_group_sum_floats(float value, local float *scratch)
{
    if (SCHED_GROUP_ITEMS == 1) {
        return value;
    }
    const uint ways = min(SCHED_GROUP_ITEMS, 16);
    scratch[sched_item()] = value;
    sched_barrier();
    if (sched_item() < ways) {
        for (uint i = ways; i < SCHED_GROUP_ITEMS; i += ways) {
            value += scratch[sched_item() + i];
        }
        scratch[sched_item()] = value;
    }
    sched_barrier();
    float total = 0;
    for (uint i = 0; i < ways; i++) {
        total += scratch[i];
    }
    sched_barrier();
    return total;
}

#endif
