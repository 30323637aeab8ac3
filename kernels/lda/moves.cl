/* Records a token's move from one topic to another, for its document and for its word. */
#ifndef LDA_MOVES_CL
#define LDA_MOVES_CL

#include "lda/layout.h"
#include "sched/tile.cl"

/* Both arrays are all 0 when a step starts. */
typedef struct move_lists {
    uint step_bits;
    global uint *moves; /* For the documents; `cells` is for the words. */
    global uint *cells;
} move_lists;

SCHED_INLINE void list_move(move_lists lists, lda_segment segment, uint number, lda_slot slot,
                            uint from, uint to)
{
    lists.moves[lda_move_place(slot, lists.step_bits)] = lda_move(from, to);
    global uint *cells = lists.cells + segment.first_cell;
    if (!segment.is_frequent) {
        cells[number - segment.first_slot] = lda_move(from, to);
        return;
    }
    atomic_inc(cells + to);
    if (from != LDA_NO_TOPIC) {
        atomic_dec(cells + from);
    }
}

/* Builds the initial counts: every token moves from no topic to its own. The tasks are the block's
 * segments. */
SCHED_KERNEL void lda_load(lda_setup setup, lda_block block, global const lda_segment *segments,
                           global const lda_slot *slots, global const ushort *slot_topics,
                           global uint *moves, global uint *cells)
{
    const move_lists lists = {setup.step_bits, moves, cells};
    for (uint p = get_group_id(0); p < block.segments; p += get_num_groups(0)) {
        const lda_segment segment = segments[p];
        SCHED_FOR_EACH (i, segment.slots) {
            const uint slot = segment.first_slot + i;
            list_move(lists, segment, slot, slots[slot], LDA_NO_TOPIC, slot_topics[slot]);
        }
    }
}

#endif
