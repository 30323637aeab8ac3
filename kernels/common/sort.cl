/* A stable merge sort in phases. Before including this, define the type `sched_sort_item`,
 * `float sched_sort_key(global const sched_sort_item *)`, and for items of equal keys
 * `int sched_sort_compare(sched_sort_item, sched_sort_item)`, whose result is as for qsort.
 *
 * A phase merges each SCHED_SORT_WAYS sorted runs into one. Every item finds its own place by a
 * binary search in each of the other runs, so work-items share nothing but the phases. */
#ifndef COMMON_SORT_CL
#define COMMON_SORT_CL

#include "sched/grid_barrier.cl"

/* The place of item `index` after runs of `run` items are merged. */
SCHED_INLINE uint sched_merged_place(global const sched_sort_item *items, uint count, uint run_bits,
                                     uint index)
{
    const ulong run = 1UL << run_bits;
    const float key = sched_sort_key(items + index);
    const uint own_way = (index >> run_bits) % SCHED_SORT_WAYS;
    const uint first = index & ~(run * SCHED_SORT_WAYS - 1);
    uint starts[SCHED_SORT_WAYS];
    uint lengths[SCHED_SORT_WAYS];
    uint before[SCHED_SORT_WAYS] = {0};
#pragma unroll
    for (uint way = 0; way < SCHED_SORT_WAYS; way++) {
        starts[way] = min(first + way * run, (ulong)count);
        lengths[way] = way == own_way ? 0 : min(run, (ulong)(count - starts[way]));
    }
    /* The searches go in step, and read before any of them branches, so that the reads overlap. */
    for (uint step = run; step > 0; step /= 2) {
        float keys[SCHED_SORT_WAYS];
#pragma unroll
        for (uint way = 0; way < SCHED_SORT_WAYS; way++) {
            const uint probe = before[way] + step - 1;
            keys[way] =
                sched_sort_key(items + (probe < lengths[way] ? starts[way] + probe : index));
        }
#pragma unroll
        for (uint way = 0; way < SCHED_SORT_WAYS; way++) {
            const uint probe = before[way] + step - 1;
            bool is_before = keys[way] < key;
            if ((keys[way] == key) & (probe < lengths[way])) {
                const int order = sched_sort_compare(items[starts[way] + probe], items[index]);
                is_before = order < 0 || (order == 0 && way < own_way);
            }
            before[way] += is_before ? step : 0;
        }
    }
    uint place = first + (index & (run - 1));
#pragma unroll
    for (uint way = 0; way < SCHED_SORT_WAYS; way++) {
        place += before[way];
    }
    return place;
}

/* Collective. Run it for sched_sort_phases(count) phases; `spare` has room for `count` items. */
SCHED_INLINE void sched_sort(global sched_sort_item *items, global sched_sort_item *spare,
                             uint count, sched_grid p)
{
    for (; sched_grid_is_running(&p); sched_grid_barrier(&p)) {
        global sched_sort_item *from = p.phase % 2 ? spare : items;
        global sched_sort_item *to = p.phase % 2 ? items : spare;
        const uint run_bits = p.phase * SCHED_SORT_WAY_BITS;
        for (size_t i = p.group * SCHED_GROUP_ITEMS + sched_item(); i < count;
             i += p.groups * SCHED_GROUP_ITEMS) {
            to[1UL << run_bits < count ? sched_merged_place(from, count, run_bits, i) : i] =
                from[i];
        }
    }
}

#endif
