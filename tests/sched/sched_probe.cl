/* Small users of each scheduler mechanism, whose answers the host can work out. */
#include "sched/grid_barrier.cl"
#include "sched/queue.cl"
#include "sched/team.cl"

/* Adds 1 + 2 + ... + parts to each task's total. */
SCHED_KERNEL void add_parts(uint tasks, uint parts, global uint *totals)
{
    for (uint part = sched_lane(); sched_task() < tasks && part < parts; part += SCHED_TEAM_ITEMS) {
        atomic_add(&totals[sched_task()], part + 1);
    }
}

/* Collective. Of the list's numbers, keeps those that `prime` does not divide. Each decision is a
 * sum over `prime` parts, of which at most one is not zero. */
SCHED_INLINE void strike_multiples(sched_list *list, uint first, uint prime, local float *scratch)
{
    const sched_team team = sched_split_group(list->slots, prime);
    for (uint base = 0; base < list->slots; base += team.slots) {
        const uint task = sched_list_get(list, base + team.slot);
        float remainders[SCHED_BUNDLE] = {0};
        for (uint part = sched_first_part(team, team.lane, prime);
             part < sched_first_part(team, team.lane + 1, prime); part++) {
            remainders[0] += (first + task) % prime == part ? part : 0;
        }
        sched_split_sum(team, remainders, scratch);
        if (team.lane == 0 && task != SCHED_NO_TASK) {
            sched_list_put(list, base + team.slot, task, remainders[0] != 0);
        }
    }
    sched_list_advance(list);
}

/* Queues the numbers that 2, 3, 5 and 7 do not divide, a block of them to each task, and
 * gives each block's sum of them. */
SCHED_KERNEL void sieve(global sched_queue_header *blocks, uint block_size,
                        global sched_queue_header *found, global long *sums, uint tile_bytes,
                        SCHED_CACHED uint4 *tile)
{
    local float split_scratch[SCHED_SPLIT_SCRATCH_FLOATS];
    local long sum_scratch[SCHED_SUM_SCRATCH_LONGS];
    local uint counters[SCHED_LIST_COUNTERS];
    local uint ticket;
    for (uint block; (block = sched_queue_pop(blocks, 1, &ticket)) != SCHED_NO_TASK;) {
        sched_list list = sched_list_start(
            (SCHED_CACHED ushort *)sched_tile_memory(tile, tile_bytes), block_size, counters);
        const uint first = block * block_size;
        SCHED_FOR_EACH (task, block_size) {
            sched_list_put(&list, task, task, (first + task) % 2 != 0);
        }
        sched_list_advance(&list);
        for (uint prime = 3; prime <= 7 && list.alive > 0; prime += 2) {
            strike_multiples(&list, first, prime, split_scratch);
        }
        long sum = 0;
        SCHED_FOR_EACH (slot, list.slots) {
            const uint task = sched_list_get(&list, slot);
            const uint place = task == SCHED_NO_TASK ? task : sched_queue_push(found);
            if (place != SCHED_NO_TASK) {
                ((global uint *)sched_queue_items(found))[place] = first + task;
                sum += first + task;
            }
        }
        sum = sched_group_sum(sum, sum_scratch);
        if (sched_item() == 0) {
            sums[block] = sum;
        }
    }
}

/* Message passing: in each phase every task reads what another wrote in the phase before, with
 * plain loads and stores. A stale or early read changes every later value. */
SCHED_KERNEL void relay(global uint *words, uint tasks, uint task_words, uint2 range,
                        global sched_grid_state *state)
{
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    for (sched_grid p = sched_grid_start(range, state, shared); sched_grid_is_running(&p);
         sched_grid_barrier(&p)) {
        global uint *from = words + p.phase % 2 * tasks * task_words;
        global uint *to = words + (1 - p.phase % 2) * tasks * task_words;
        for (uint task = p.group; task < tasks; task += p.groups) {
            const uint sender = (task + 1 + p.phase) % tasks;
            SCHED_FOR_EACH (i, task_words) {
                to[task * task_words + i] =
                    from[sender * task_words + task_words - 1 - i] * 2654435761U + task;
            }
        }
    }
}
