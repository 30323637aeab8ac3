/* Tree-parallel stages: the later stages on a GPU, where few windows meet many trees.
 *
 * A team of SCHED_BANKS work-items loads a block of trees into registers, one tree each, and tests
 * them on one window after another. Leaves are rounded to integers, so that atomics can add them in
 * any order. */
#ifndef FACE_TREE_PARALLEL_CL
#define FACE_TREE_PARALLEL_CL

#include "face/scan.cl"
#include "sched/banks.cl"

#ifndef FACE_TREE_PARALLEL_NODES
#define FACE_TREE_PARALLEL_NODES 2 /* The most nodes in a tree; 0 disables these stages. */
#endif
#define LOADED_NODES (FACE_TREE_PARALLEL_NODES ? FACE_TREE_PARALLEL_NODES : 1)

typedef struct loaded_node {
    float4 weights; /* The threshold is the fourth. */
    uint8 corners;
    uint4 third;
    int2 outcomes;
} loaded_node;

SCHED_INLINE loaded_node load_node(global const face_tree_block *block)
{
    const uint lane = sched_own_bank();
    const int4 rest = ((global const int4 *)block->rest)[lane];
    return (loaded_node){((global const float4 *)block->weights)[lane],
                         convert_uint8(((global const ushort8 *)block->corners)[lane]),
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

SCHED_INLINE int rounded_leaf(const loaded_node tree[LOADED_NODES], window w)
{
    int outcome = FACE_BLOCK_ROOT;
#pragma unroll
    for (int k = 0; k < LOADED_NODES; k++) {
        const loaded_node n = tree[k];
        float feature = weigh(w, n.weights.x, n.corners.lo) + weigh(w, n.weights.y, n.corners.hi);
        if (n.weights.z != 0) {
            feature += weigh(w, n.weights.z, n.third);
        }
        const int chosen = feature * w.norm < n.weights.w ? n.outcomes.x : n.outcomes.y;
        outcome = outcome == FACE_BLOCK_ROOT + k ? chosen : outcome;
    }
    return outcome;
}

/* Adds a stage's rounded leaves to the sums of `count` windows. The (block, window) pairs are
 * divided evenly between the teams. */
SCHED_INLINE void sum_blocks(const scan *s, global const face_tree_block *blocks, uint block_count,
                             SCHED_CACHED const ushort *tasks, uint count, local int *sums)
{
    const uint teams = max(SCHED_GROUP_ITEMS / SCHED_BANKS, 1);
    const uint team = sched_item() / SCHED_BANKS;
    const uint first = team * block_count * count / teams;
    uint left = (team + 1) * block_count * count / teams - first;
    blocks += first / count * LOADED_NODES;
    for (uint slot = first % count; left > 0; slot = 0) {
        loaded_node tree[LOADED_NODES];
#pragma unroll
        for (uint k = 0; k < LOADED_NODES; k++) {
            tree[k] = load_node(blocks++);
        }
        const uint end = min(slot + left, count);
        left -= end - slot;
#pragma unroll 1
        for (; slot < end; slot++) {
            atomic_add(sums + slot, rounded_leaf(tree, task_window(s, tasks[slot])));
        }
    }
}

/* The scratch is double-buffered, which saves a barrier. */
#define TREE_PARALLEL_SCRATCH_INTS (2 * SCHED_GROUP_ITEMS)

/* Collective. Runs one stage over the list, and leaves in it the windows that pass. `scratch` is
 * all zeros, before and after. */
SCHED_INLINE void tree_parallel_stage(const scan *s, cascade c,
                                      global const face_tree_block *blocks, face_stage stage,
                                      sched_list *list, local int *scratch)
{
    for (uint base = 0; base < list->slots; base += SCHED_GROUP_ITEMS) {
        const uint count = min(list->slots - base, (uint)SCHED_GROUP_ITEMS);
        local int *sums = scratch + base % TREE_PARALLEL_SCRATCH_INTS;
        sum_blocks(s, blocks + stage.first_block, sched_div_up(stage.tree_count, SCHED_BANKS),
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
