/* A boosted cascade in memory, whatever file format it came from. */
#ifndef FACE_MODEL_CASCADE_H
#define FACE_MODEL_CASCADE_H

#include <clml/face.h>
#include <glib.h>

/* The device keeps a window's integral images as exact floats behind 16-bit offsets, which bounds
 * the window. The largest stock window is 12x80, and the largest stock cascade has 8468 nodes. */
enum {
    CASCADE_MAX_SIDE = 256,
    CASCADE_MAX_AREA = 160 * 160,
    CASCADE_MAX_NODES = 1 << 18,
    CASCADE_MAX_FILE_BYTES = 64 << 20,
    CASCADE_MAX_RECTS = 3,
    CASCADE_LBP_WORDS = 8,
};

/* Leaves and weights are at most this in magnitude, so that no sum overflows a float. */
#define CASCADE_MAX_VALUE 1e9

/* OpenCV lowers every stage's threshold by this. */
#define CASCADE_STAGE_SLACK 0.00001f

typedef struct cascade_rect {
    uint16_t x;
    uint16_t y;
    uint16_t width;
    uint16_t height;
    float weight;
} cascade_rect;

/* A test on one feature. Every pixel that it reads lies inside the window.
 *
 * The trees of a stage lie one after another, root first and children after their parents. So a
 * stage is one walk: start at its first node, add value[side], go to next[side], and stop at the
 * first node of the next stage. */
typedef struct cascade_node {
    /* Haar: rect_count weighted rectangles; the rest are zero. LBP: rects[0] is the top left cell.
     */
    cascade_rect rects[CASCADE_MAX_RECTS];
    uint8_t rect_count;
    bool tilted;
    float threshold;                     /* Haar: left if the normalised feature is below it. */
    uint32_t lbp_set[CASCADE_LBP_WORDS]; /* LBP: left if the code's bit is set. */
    float value[2];                      /* Left, right: the leaf, or 0 on the way to a child. */
    uint32_t next[2]; /* Left, right: the child, or after a leaf the root of the next tree. */
} cascade_node;

typedef struct cascade_stage {
    uint32_t first_tree;
    uint32_t tree_count; /* At least 1. */
    float threshold; /* A window fails if its sum is below it. It is the file's value - 0.00001f. */
    /* The stage's leaves are whole multiples of 2^unit_exponent, and the sum over its trees of the
     * largest |leaf| is at most 2^52 such units. Sums in double and in 64-bit fixed point are thus
     * both exact, in any order. */
    int32_t unit_exponent;
} cascade_stage;

struct clml_cascade {
    clml_cascade_info info;
    cascade_stage *stages; /* info.stage_count, at least 1. */
    uint32_t *tree_roots;  /* info.tree_count + 1 node indices; the last is info.node_count. */
    cascade_node *nodes;   /* info.node_count. */
    bool is_growing;       /* A trainer's: its kernels must not depend on its stages. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_cascade, clml_cascade_destroy)

/* Sets the stage's unit_exponent, and rounds its leaves to that unit. */
void cascade_round_leaves(clml_cascade *cascade, cascade_stage *stage);

#endif
