/* The later stages on a GPU, where a tile has few windows left and a stage many trees.
 *
 * A team of SCHED_BANKS work-items holds a chunk of trees in registers, one each, and tests them on
 * one window after another. Leaves are rounded to integers, so that atomics can add them in any
 * order. */
#ifndef FACE_SPREAD_CL
#define FACE_SPREAD_CL

#include "face/scan.cl"
#include "sched/banks.cl"

#ifndef FACE_SPREAD_NODES
#define FACE_SPREAD_NODES 2 /* The most in a tree; 0 if stages are not spread. */
#endif
#define HELD_NODES (FACE_SPREAD_NODES ? FACE_SPREAD_NODES : 1)

typedef struct held_node {
    float4 weights; /* The threshold is the fourth. */
    uint8 corners;
    uint4 third;
    int2 outcomes;
} held_node;

SCHED_INLINE held_node hold_node(global const face_chunk *chunk)
{
    const uint lane = sched_own_bank();
    const int4 rest = ((global const int4 *)chunk->rest)[lane];
    return (held_node){((global const float4 *)chunk->weights)[lane],
                       convert_uint8(((global const ushort8 *)chunk->corners)[lane]),
                       convert_uint4(as_ushort4(rest.lo)), rest.hi};
}

SCHED_INLINE float cell_at(window w, uint bytes)
{
    return *(SCHED_CACHED const float *)((SCHED_CACHED const uchar *)w.cells + bytes);
}

SCHED_INLINE float weigh(window w, float weight, uint4 corners)
{
    return weight * ((cell_at(w, corners.x) - cell_at(w, corners.y)) -
                     (cell_at(w, corners.z) - cell_at(w, corners.w)));
}

SCHED_INLINE int rounded_leaf(const held_node tree[HELD_NODES], window w)
{
    int outcome = FACE_CHUNK_ROOT;
#pragma unroll
    for (int k = 0; k < HELD_NODES; k++) {
        const held_node n = tree[k];
        float feature = weigh(w, n.weights.x, n.corners.lo) + weigh(w, n.weights.y, n.corners.hi);
        if (n.weights.z != 0) {
            feature += weigh(w, n.weights.z, n.third);
        }
        const int chosen = feature * w.norm < n.weights.w ? n.outcomes.x : n.outcomes.y;
        outcome = outcome == FACE_CHUNK_ROOT + k ? chosen : outcome;
    }
    return outcome;
}

/* Adds a stage's rounded leaves to the sums of `count` windows. Each team takes an equal run of
 * the pairs of a chunk and a window. */
SCHED_INLINE void sum_chunks(const scan *s, global const face_chunk *chunks, uint chunk_count,
                             SCHED_CACHED const ushort *tasks, uint count, local int *sums)
{
    const uint teams = max(SCHED_GROUP_ITEMS / SCHED_BANKS, 1);
    const uint team = sched_item() / SCHED_BANKS;
    const uint first = team * chunk_count * count / teams;
    uint left = (team + 1) * chunk_count * count / teams - first;
    chunks += first / count * HELD_NODES;
    for (uint slot = first % count; left > 0; slot = 0) {
        held_node tree[HELD_NODES];
#pragma unroll
        for (uint k = 0; k < HELD_NODES; k++) {
            tree[k] = hold_node(chunks++);
        }
        const uint end = min(slot + left, count);
        left -= end - slot;
#pragma unroll 1
        for (; slot < end; slot++) {
            atomic_add(sums + slot, rounded_leaf(tree, task_window(s, tasks[slot])));
        }
    }
}

/* Its halves are used in turn, which spares a barrier. */
#define SPREAD_SCRATCH_INTS (2 * SCHED_GROUP_ITEMS)

/* Collective. Runs one stage over the list, and leaves in it the windows that pass. `scratch` is
 * all zeros, before and after. */
SCHED_INLINE void spread_stage(const scan *s, cascade c, global const face_chunk *chunks,
                               face_stage stage, sched_list *list, local int *scratch)
{
    for (uint base = 0; base < list->slots; base += SCHED_GROUP_ITEMS) {
        const uint count = min(list->slots - base, (uint)SCHED_GROUP_ITEMS);
        local int *sums = scratch + base % SPREAD_SCRATCH_INTS;
        sum_chunks(s, chunks + stage.first_chunk, sched_div_up(stage.tree_count, SCHED_BANKS),
                   list->current + base, count, sums);
        sched_barrier();
        if (sched_item() < count) {
            const uint slot = base + sched_item();
            const uint task = list->current[slot];
            const int excess = sums[sched_item()] - stage.rounded_threshold;
            sums[sched_item()] = 0;
            /* Each leaf, and the threshold, is off by at most a half. */
            const bool is_clear = abs(excess) > (stage.tree_count + 1) / 2;
            sched_list_put(list, slot, task,
                           is_clear ? excess > 0 : passes_exactly(c, stage, task_window(s, task)));
        }
        sched_pocl_barrier();
    }
    sched_list_advance(list);
}

#endif
