/* Generates a Haar cascade's first stages as straight-line code.
 *
 * On a GPU the scan is bound by its reads of local memory and of the nodes. With a stage written
 * out, offsets and weights are part of the instructions, and a corner that several rectangles share
 * is read once. */
#ifndef FACE_DEVICE_UNROLL_H
#define FACE_DEVICE_UNROLL_H

#include "face/device/program.h"

enum {
    /* Every cascade needs a compilation of its own, which does not pay off for a smaller one. */
    FACE_MIN_UNROLLED_CASCADE_NODES = 256
};

/* The number of stages to unroll, which may be 0. The last stage is never unrolled. */
uint32_t face_unrolled_stages(const face_program *program);

/* The definitions that kernels/face/unrolled.cl and tree_parallel.cl need, followed by `source`.
 * Its length is bounded, whatever the cascade. Free it with g_free. */
char *face_unroll(const face_program *program, const char *source);

#endif
