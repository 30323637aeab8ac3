/* The tables that the host prepares for the detector's kernels. Compiles as C and as OpenCL C. */
#ifndef FACE_LAYOUT_H
#define FACE_LAYOUT_H

#include "sched/layout.h"

/* A resize table has an entry for each pixel of a level's axis: the index of a source pixel,
 * shifted left by FACE_AXIS_SHIFT, plus the bilinear weight of the next pixel, from 0 to
 * FACE_AXIS_ONE. The next pixel always exists. */
enum {
    FACE_AXIS_SHIFT = 9,
    FACE_AXIS_ONE = 256,
};

/* The layout of a tile's integral images (planes), whose elements are called cells. The upright
 * plane comes first, then the tilted one if the cascade needs it. Where windows are two pixels
 * apart, a row holds its even columns before its odd ones, so that neighbouring windows always read
 * neighbouring cells. */
typedef struct face_planes {
    uint32_t step;
    uint32_t pitch;
    uint32_t plane_cells;
    uint32_t first_node; /* Where the copy of the nodes with offsets for this layout starts. */
} face_planes;

static inline uint32_t face_cell(face_planes planes, uint32_t x, uint32_t y)
{
    const uint32_t column = planes.step == 2 ? x / 2 + x % 2 * ((planes.pitch + 1) / 2) : x;
    return y * planes.pitch + column;
}

/* The constants of one cascade on one device. */
typedef struct face_setup {
    uint32_t window_width;
    uint32_t window_height;
    uint32_t stage_count;
    uint32_t plane_count;
    float max_norm;            /* A window with a larger norm has too little contrast. */
    uint32_t tile_column_bits; /* A tile has 2^tile_column_bits by 2^tile_row_bits windows. */
    uint32_t tile_row_bits;
    uint32_t spill_tasks;
    uint32_t tile_bytes;
    uint32_t patch_bytes; /* A patch is a tile of one window. */
    uint32_t block_count; /* Tree blocks for each of the two window steps. */
    face_planes patch;
} face_setup;

/* A band is a range of consecutive rows of windows in one pyramid level. It is cut into tiles. */
typedef struct face_band {
    uint32_t first_tile;
    uint32_t tiles_across;
    uint32_t columns; /* Windows. */
    uint32_t rows;
    uint32_t x_axis; /* Where its first window's entries are in the resize table. */
    uint32_t y_axis;
    face_planes planes;
    uint32_t first_row; /* In its level. */
    float scale;
    uint32_t box_width;
    uint32_t box_height;
} face_band;

typedef struct face_stage {
    uint32_t first_tree;
    uint32_t tree_count;
    float fails_below; /* A float sum between these two is recomputed exactly. */
    float passes_above;
    int64_t threshold; /* Exact, in the stage's fixed point. */
    uint32_t first_block;
    int32_t rounded_threshold; /* In the unit of the tree blocks' leaves. */
} face_stage;

/* Nodes are read in 16-byte parts; without the alignment, compilers split those into words. Corners
 * are offsets in cells from the window's top left cell, and a rectangle's sum is (a - b) - (c - d)
 * of its four.
 */
typedef struct __attribute__((aligned(16))) face_branches {
    float value[2];
    uint32_t next[2];
} face_branches;

typedef struct face_haar_node {
    face_branches branches;
    float weights[3];
    float threshold;
    uint16_t corners[16]; /* Four for each rectangle. */
} face_haar_node;

typedef struct face_lbp_node {
    face_branches branches;
    uint16_t corners[16]; /* The 4x4 grid, row by row. */
    uint32_t set[8];
} face_lbp_node;

/* A node's outcome is a rounded leaf, or this value plus the child's index within the tree. */
enum {
    FACE_BLOCK_ROOT = 1 << 30
};

/* A tree block holds one Haar node from each of SCHED_BANKS trees, laid out for coalesced reads.
 * Corners are byte offsets. The block with the trees' next nodes follows. */
typedef struct __attribute__((aligned(16))) face_tree_block {
    float weights[SCHED_BANKS][4]; /* The threshold is the fourth. */
    uint16_t corners[SCHED_BANKS][8];
    struct {
        uint16_t corners[4];
        int32_t outcomes[2];
    } rest[SCHED_BANKS];
} face_tree_block;

/* A window that face_scan leaves in the queue for face_finish. */
typedef struct face_survivor {
    uint32_t band;
    uint32_t window; /* row * columns + column, in the band. */
    uint32_t stage;  /* The first stage still to run. */
    float norm;
} face_survivor;

/* Two boxes are linked (put in one cluster) if no edge differs by more than their smaller width
 * plus their smaller height, divided by this. OpenCV's double 0.2 is just above a fifth, so its
 * rule is the same. */
enum {
    FACE_SPAN_PER_REACH = 10
};

typedef struct __attribute__((aligned(16))) face_pass_hit {
    int32_t box[4];  /* x, y, width and height. */
    int64_t sum;     /* Of the last stage, in its fixed point. */
    uint32_t parent; /* The union-find parent: the hit's own index until face_link runs. */
} face_pass_hit;

#endif
