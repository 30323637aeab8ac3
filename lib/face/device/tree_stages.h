/* The table for kernels/face/spread.cl, where neighbouring work-items test different trees on one
 * window. They then read cells at the same distances from each other for every window, so which
 * reads share a bank of local memory is known here, and most such meetings can be avoided. */
#ifndef FACE_DEVICE_TREE_STAGES_H
#define FACE_DEVICE_TREE_STAGES_H

#include "face/device/program.h"

/* The most nodes in a tree, or 0 if the program's later stages cannot be spread. */
uint32_t face_spread_nodes(const face_program *program);

/* Leaves are rounded to multiples of this power of two, in a stage whose sum is within the bound.
 */
int face_spread_unit_exponent(double sum_bound);

/* Fills the chunks of a stage, which start as zeros: program->spread_nodes face_chunks for every
 * SCHED_BANKS trees or part of that. */
void face_spread_pack(const face_program *program, const cascade_stage *stage, double sum_bound,
                      face_planes planes, face_chunk *chunks);

#endif
