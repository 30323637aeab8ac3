/* What the booster's host code and kernels share. Compiles as C and as OpenCL C. */
#ifndef FACE_BOOST_LAYOUT_H
#define FACE_BOOST_LAYOUT_H

#include "sched/layout.h"

enum {
    BOOST_CODE_BITS = 8,
    BOOST_CODES = 1 << BOOST_CODE_BITS,
    BOOST_RECTS = 3,
    BOOST_BLOCK = 128,  /* Samples whose integral images are interleaved, cell by cell. */
    BOOST_FEATURES = 8, /* Features whose codes are interleaved on a device: a strand. */

    /* The samples' weights add up to at most 2^30. A leaf counts on a little more, of no class, so
     * that one with few samples stays near 0. */
    BOOST_WEIGHT_BITS = 30,
    BOOST_LEAF_PRIOR = 1 << (BOOST_WEIGHT_BITS - 8),

    /* Each bit of an LBP code is taken to flip with a chance of 2^-BOOST_FLIP_SHIFT. A rare code
     * then goes the way of its neighbours. */
    BOOST_FLIP_SHIFT = 3,

    /* A Haar code is the value's sign, and its magnitude as a float without these low bits: 16
     * steps in each of 8 octaves. So every edge between two codes is a float. */
    BOOST_STEP_SHIFT = 19,
    BOOST_STEPS = BOOST_CODES / 2,

    /* This less a float's bits is within 13% of its reciprocal. Devices round a division in their
     * own ways, but agree on Newton's steps from there. */
    BOOST_RECIPROCAL_BITS = 0x7EF311C7,
    BOOST_NEWTON_STEPS = 3,
};

/* In cells of an integral image. */
typedef struct boost_rect {
    int32_t corner;
    int32_t right; /* From a left corner to the right one. */
    int32_t down;  /* From a top corner to the bottom one. */
    int32_t weight;
} boost_rect;

typedef struct boost_feature {
    boost_rect rects[BOOST_RECTS]; /* As in a cascade_node. */
    int32_t first_step;            /* Haar: the magnitude up to which values share a code. */
} boost_feature;

/* A sample that takes part in a search. */
typedef struct boost_entry {
    uint32_t sample;
    uint32_t weight;
} boost_entry;

#endif
