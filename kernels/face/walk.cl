/* Evaluates a stage's decision trees on the windows of a tile. */
#ifndef FACE_WALK_CL
#define FACE_WALK_CL

#include "face/layout.h"
#include "sched/tile.cl"

#ifndef FACE_LBP
#define FACE_LBP 0   /* Otherwise Haar. */
#define FACE_TREES 1 /* Otherwise every tree is a stump. */
#endif

#if FACE_LBP
typedef face_lbp_node node;
#else
typedef face_haar_node node;
#endif

typedef struct window {
    SCHED_CACHED const uint *cells; /* The window's top left cell. */
    float norm;
} window;

/* The cascade's tables, with the nodes for one layout of the planes. */
typedef struct cascade {
    global const uint *roots;
    global const node *nodes;
    global const long *leaves; /* Left and right of each node, in its stage's fixed point. */
} cascade;

SCHED_INLINE float rectangle_sum(window w, ushort4 corners)
{
    return (as_float(w.cells[corners.x]) - as_float(w.cells[corners.y])) -
           (as_float(w.cells[corners.z]) - as_float(w.cells[corners.w]));
}

#if FACE_LBP

/* Tests `count` windows, which must be a constant. */
SCHED_INLINE void test_node(global const node *n, const window *windows, uint count, bool *left)
{
    const ushort8 top = *(global const ushort8 *)n->corners;
    const ushort8 bottom = *(global const ushort8 *)(n->corners + 8);
#pragma unroll
    for (uint b = 0; b < count; b++) {
        const window w = windows[b];
        const ushort8 middle = (ushort8)(top.hi, bottom.lo);
        const float centre = rectangle_sum(w, middle.s1256);
        const uint word = (rectangle_sum(w, top.s0145) >= centre) << 2 |
                          (rectangle_sum(w, top.s1256) >= centre) << 1 |
                          (rectangle_sum(w, top.s2367) >= centre);
        const uint bit = (rectangle_sum(w, middle.s2367) >= centre) << 4 |
                         (rectangle_sum(w, bottom.s2367) >= centre) << 3 |
                         (rectangle_sum(w, bottom.s1256) >= centre) << 2 |
                         (rectangle_sum(w, bottom.s0145) >= centre) << 1 |
                         (rectangle_sum(w, middle.s0145) >= centre);
        left[b] = n->set[word] >> bit & 1;
    }
}

#else

SCHED_INLINE void test_node(global const node *n, const window *windows, uint count, bool *left)
{
    const float4 weights = *(global const float4 *)n->weights; /* The threshold is the fourth. */
    const ushort8 corners = *(global const ushort8 *)n->corners;
    float features[SCHED_BUNDLE];
#pragma unroll
    for (uint b = 0; b < count; b++) {
        features[b] = weights.x * rectangle_sum(windows[b], corners.lo) +
                      weights.y * rectangle_sum(windows[b], corners.hi);
    }
    if (weights.z != 0) {
        const ushort4 third = *(global const ushort4 *)(n->corners + 8);
#pragma unroll
        for (uint b = 0; b < count; b++) {
            features[b] += weights.z * rectangle_sum(windows[b], third);
        }
    }
#pragma unroll
    for (uint b = 0; b < count; b++) {
        left[b] = features[b] * windows[b].norm < weights.w;
    }
}

#endif

/* Sums a range of trees in floats, for the windows that one work-item processes together. Every
 * node is tested, and masked out for windows that do not reach it. That avoids divergence on a GPU
 * and mispredicted branches on a CPU. */
SCHED_INLINE void walk_bundle(cascade c, uint first_tree, uint end_tree,
                              const window windows[SCHED_BUNDLE], float sums[SCHED_BUNDLE])
{
    const uint first = FACE_TREES ? c.roots[first_tree] : first_tree;
    const uint end = FACE_TREES ? c.roots[end_tree] : end_tree;
    uint at[SCHED_BUNDLE];
#pragma unroll
    for (uint b = 0; b < SCHED_BUNDLE; b++) {
        at[b] = first;
        sums[b] = 0;
    }
    for (uint k = first; k < end; k++) {
        const uint4 branches = *(global const uint4 *)&c.nodes[k].branches;
        bool left[SCHED_BUNDLE];
        test_node(&c.nodes[k], windows, SCHED_BUNDLE, left);
#pragma unroll
        for (uint b = 0; b < SCHED_BUNDLE; b++) {
            const uint is_here = !FACE_TREES || at[b] == k ? ~0U : 0;
            const uint is_left = left[b] ? ~0U : 0;
            sums[b] += as_float(bitselect(branches.y, branches.x, is_left) & is_here);
            at[b] = bitselect(at[b], bitselect(branches.w, branches.z, is_left), is_here);
        }
    }
}

/* One tree's leaf for one window, exactly. */
SCHED_INLINE long walk_tree(cascade c, uint tree, window w)
{
    uint k = FACE_TREES ? c.roots[tree] : tree;
    const uint end = FACE_TREES ? c.roots[tree + 1] : 0;
    for (;;) {
        bool left;
        test_node(&c.nodes[k], &w, 1, &left);
        const uint next = FACE_TREES ? c.nodes[k].branches.next[!left] : 0;
        if (next == end) {
            return c.leaves[2 * k + !left];
        }
        k = next;
    }
}

#endif
