/* A group's task list that avoids bank conflicts: it has a sublist for each bank of local memory.
 *
 * Where all tasks read a tile at the same offsets from a cell of their own, two tasks whose cells
 * share a bank conflict at every read. A packed list (queue.cl) mixes banks at random.
 * Here a work-item only gets tasks of one bank, so neighbours never collide, at the price of some
 * idle work-items. It needs SCHED_QUEUE, and a group of at least SCHED_BANKS. */
#ifndef SCHED_BANKS_CL
#define SCHED_BANKS_CL

#include "sched/queue.cl"

/* Rounds and counters work as in sched_list. Slot i belongs to bank i % SCHED_BANKS. */
typedef struct sched_bank_list {
    SCHED_CACHED ushort *current;
    SCHED_CACHED ushort *next;
    local uint *counters;
    uint turn;
} sched_bank_list;

SCHED_INLINE uint sched_own_bank(void)
{
    return sched_item() % SCHED_BANKS;
}

/* Collective. An empty list. `memory` holds two ushorts for each of `slots` tasks, of which no bank
 * may have more than its share. */
SCHED_INLINE sched_bank_list sched_bank_list_start(SCHED_CACHED ushort *memory, uint slots,
                                                   local uint *counters)
{
    SCHED_FOR_EACH (i, SCHED_BANK_COUNTERS) {
        counters[i] = 0;
    }
    sched_barrier();
    return (sched_bank_list){memory, memory + slots, counters, 0};
}

/* SCHED_FOR_EACH up to this slot gives the work-item its tasks, as list.current[slot]. */
SCHED_INLINE uint sched_bank_list_end(const sched_bank_list *list)
{
    const uint last_turn = (list->turn + SCHED_LIST_COUNTERS - 1) % SCHED_LIST_COUNTERS;
    /* NOLINTNEXTLINE(clang-analyzer-core.*): other work-items set it. */
    return list->counters[last_turn * SCHED_BANKS + sched_own_bank()] * SCHED_BANKS;
}

/* Keeps a task for the next round. */
SCHED_INLINE void sched_bank_list_put(const sched_bank_list *list, uint bank, uint task)
{
    const uint place = atomic_inc(list->counters + list->turn * SCHED_BANKS + bank);
    list->next[place * SCHED_BANKS + bank] = task;
}

/* Collective. Ends the round. */
SCHED_INLINE void sched_bank_list_advance(sched_bank_list *list)
{
    sched_barrier();
    if (sched_item() < SCHED_BANKS) {
        list->counters[(list->turn + 2) % SCHED_LIST_COUNTERS * SCHED_BANKS + sched_item()] = 0;
    }
    sched_pocl_barrier();
    list->turn = (list->turn + 1) % SCHED_LIST_COUNTERS;
    SCHED_CACHED ushort *filled = list->next;
    list->next = list->current;
    list->current = filled;
}

/* Collective. Turns it into a packed list in the same memory, with `counters` of its own. */
SCHED_INLINE sched_list sched_bank_list_pack(const sched_bank_list *banks, local uint *counters)
{
    sched_list list = sched_list_start(banks->current, 0, counters);
    list.next = banks->next;
    const uint end = sched_bank_list_end(banks);
    SCHED_FOR_EACH (slot, end) {
        sched_list_put(&list, slot, banks->current[slot], true);
    }
    sched_list_advance(&list);
    return list;
}

#endif
