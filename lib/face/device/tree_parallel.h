/* Builds the table for kernels/face/tree_parallel.cl, where neighbouring work-items test different
 * trees on one window. The offsets between their reads are the same for every window, so the host
 * can predict local-memory bank conflicts, and reorders the reads to avoid most of them. */
#ifndef FACE_DEVICE_TREE_PARALLEL_H
#define FACE_DEVICE_TREE_PARALLEL_H

#include "face/device/program.h"

/* The most nodes in a tree, or 0 if the program's later stages cannot be tree-parallel. */
uint32_t face_tree_parallel_nodes(const face_program *program);

/* The leaves of a stage whose sum is within `sum_bound` are rounded to multiples of 2^result.
 */
int face_tree_parallel_unit_exponent(double sum_bound);

/* Fills the blocks of a stage, which start as zeros: program->tree_parallel_nodes blocks for every
 * SCHED_BANKS trees, rounded up. */
void face_tree_parallel_pack(const face_program *program, const cascade_stage *stage,
                             double sum_bound, face_planes planes, face_tree_block *blocks);

#endif
