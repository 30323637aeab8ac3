/* Task queues: a list that compacts surviving tasks within a group, and a queue between launches.
 */
#ifndef SCHED_QUEUE_CL
#define SCHED_QUEUE_CL

#include "sched/tile.cl"

#define SCHED_NO_TASK 0xFFFFFFFFU

/* ---- The group's list ----
 * Work goes in rounds: read the tasks in slots 0 to `slots`, say whether each survives, then
 * advance. Without compaction, tasks stay in their slots and those that ended leave holes. */

#define SCHED_LIST_COUNTERS 3
#define SCHED_LIST_HOLE 0xFFFF

typedef struct sched_list {
    SCHED_CACHED ushort *current;
    SCHED_CACHED ushort *next;
    /* The three rotate: while one counts, the last is still being read and the third can be
     * cleared. So a round costs one barrier. */
    local uint *counters;
    uint turn;
    uint slots;
    uint alive;
} sched_list;

/* Collective. `memory` holds two ushorts for each of `slots` tasks, at most SCHED_MAX_LIST_TASKS.
 * The first round must give sched_list_put() every slot. */
SCHED_INLINE sched_list sched_list_start(SCHED_CACHED ushort *memory, uint slots,
                                         local uint *counters)
{
    SCHED_FOR_EACH (i, SCHED_LIST_COUNTERS) {
        counters[i] = 0;
    }
    sched_barrier();
    return (sched_list){memory, SCHED_QUEUE ? memory + slots : memory, counters, 0, slots, slots};
}

/* The task in a slot, or SCHED_NO_TASK. */
SCHED_INLINE uint sched_list_get(const sched_list *list, uint slot)
{
    if (slot >= list->slots) {
        return SCHED_NO_TASK;
    }
    const uint task = list->current[slot];
    return SCHED_QUEUE || task != SCHED_LIST_HOLE ? task : SCHED_NO_TASK;
}

SCHED_INLINE void sched_list_put(const sched_list *list, uint slot, uint task, bool survives)
{
    local uint *counter = list->counters + list->turn;
    if (survives) {
        const uint place = SCHED_GROUP_ITEMS == 1 ? (*counter)++ : atomic_inc(counter);
        list->next[SCHED_QUEUE ? place : slot] = task;
    } else if (!SCHED_QUEUE) {
        list->next[slot] = SCHED_LIST_HOLE;
    }
}

/* Collective. Ends the round. */
SCHED_INLINE void sched_list_advance(sched_list *list)
{
    sched_barrier();
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): other work-items set it. */
    list->alive = list->counters[list->turn];
    if (sched_item() == 0) {
        list->counters[(list->turn + 2) % SCHED_LIST_COUNTERS] = 0;
    }
    list->turn = (list->turn + 1) % SCHED_LIST_COUNTERS;
    if (SCHED_QUEUE) {
        SCHED_CACHED ushort *filled = list->next;
        list->next = list->current;
        list->current = filled;
        list->slots = list->alive;
    }
}

/* ---- The global queue ---- */

SCHED_INLINE global void *sched_queue_items(global sched_queue_header *queue)
{
    return queue + 1;
}

/* The index at which to write a new item, or SCHED_NO_TASK if the queue is full. The host then
 * enlarges it and runs the launch again. */
SCHED_INLINE uint sched_queue_push(global sched_queue_header *queue)
{
    const uint index = atomic_inc(&queue->pushed);
    return index < queue->capacity ? index : SCHED_NO_TASK;
}

/* How many items an earlier launch left in the queue. */
SCHED_INLINE uint sched_queue_count(global const sched_queue_header *queue)
{
    return min(queue->pushed, queue->capacity);
}

/* ---- Dynamic scheduling ----
 * Groups claim more tasks as they finish, which evens out tasks of unequal cost. Number the
 * costly tasks first, so that no group ends on one. */

/* Collective. Claims the next `chunk` of `count` tasks for the group. Returns their range, which is
 * empty when all are taken. `claimed` is 0 when the launch starts. */
SCHED_INLINE uint2 sched_claim_chunk(global uint *claimed, uint count, uint chunk,
                                     local uint *ticket)
{
    sched_barrier();
    if (sched_item() == 0) {
        *ticket = atomic_add(claimed, chunk);
    }
    sched_barrier();
    /* NOLINTNEXTLINE(clang-analyzer-core.*): work-item 0 set it. */
    return min((uint2)(*ticket, *ticket + chunk), (uint2)count);
}

/* Enough chunks to even out the load, and few enough that the atomics cost little. */
#define SCHED_CHUNKS_PER_GROUP 32U
#define SCHED_MAX_CHUNK 64U

/* A chunk size for tasks that are too small to be claimed one by one. */
SCHED_INLINE uint sched_chunk_size(uint count)
{
    return clamp(count / ((uint)get_num_groups(0) * SCHED_CHUNKS_PER_GROUP), 1U, SCHED_MAX_CHUNK);
}

/* Collective. Claims a chunk of a queue, and returns its first index or SCHED_NO_TASK. The rest of
 * the chunk may be past the end. */
SCHED_INLINE uint sched_queue_pop(global sched_queue_header *queue, uint chunk, local uint *ticket)
{
    const uint2 range = sched_claim_chunk(&queue->popped, sched_queue_count(queue), chunk, ticket);
    return range.x < range.y ? range.x : SCHED_NO_TASK;
}

#endif
