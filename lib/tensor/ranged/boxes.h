/* The boxes that a tile touches, and their layout in local memory. */
#ifndef TENSOR_RANGED_BOXES_H
#define TENSOR_RANGED_BOXES_H

#include "tensor/ranged/plan.h"

bool ranged_wants_box(const ranged_operation *operation, const ranged_operand *operand);

/* Sets a box's grains and extents for a tile, and gives its elements without padding. */
double ranged_box_measure(const ranged_operand *operand, const int64_t *tile, size_t axes,
                          ranged_box *box);
/* The sides from the fastest in global memory to the slowest. Those of extent 1 come last. */
void ranged_box_source_order(const ranged_operand *operand, const ranged_box *box, size_t *order);
/* The side whose elements are neighbours in the box; 0 for an operand without sides. */
size_t ranged_box_fastest_side(const ranged_operation *operation, const ranged_plan *plan,
                               const ranged_operand *operand, const ranged_box *box);
/* The side along which a CPU copies runs into the box. */
size_t ranged_box_copied_side(const ranged_operand *operand, const ranged_box *box);
/* How far one step of a loop axis moves in the box. */
int64_t ranged_box_step(const ranged_plan *plan, const ranged_operand *operand,
                        const ranged_box *box, size_t axis);

/* One digit of a worker's number. */
typedef struct ranged_digit {
    size_t axis;
    int64_t base;
    int64_t points; /* Along the axis, for each unit of the digit. */
} ranged_digit;

/* Gives the digits, the lowest first, and how many there are. */
size_t ranged_worker_digits(const ranged_operation *operation, const ranged_plan *plan,
                            ranged_digit *digits);

/* Lays out the boxes of a plan whose tile is chosen, within `most_bytes` if they fit unpadded. It
 * also sets lane_workers. */
void ranged_lay_out_boxes(const ranged_operation *operation, ranged_plan *plan, size_t most_bytes);
/* The turns that a GPU's local memory takes for a warp's load from a box, over the least possible.
 * It is 1 if there are no bank conflicts. */
double ranged_box_conflicts(const ranged_operation *operation, const ranged_plan *plan, size_t n);

#endif
