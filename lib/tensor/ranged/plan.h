/* How an operation's kernel lies on one device. The source is made from this and the strategy. */
#ifndef TENSOR_RANGED_PLAN_H
#define TENSOR_RANGED_PLAN_H

#include "tensor/ranged/operation.h"

/* The part of an input that a tile touches, in local memory. */
typedef struct ranged_box {
    uint32_t elements; /* With padding. 0 for an operand that is read from global memory. */
    uint32_t width;    /* Neighbouring elements that one aligned load can take. */
    /* The box has every `grain`th element of a side, `extent` of them, `pitch` elements apart. */
    int64_t grain[RANGED_MAX_SIDES];
    uint32_t extent[RANGED_MAX_SIDES];
    uint32_t pitch[RANGED_MAX_SIDES];
    uint32_t fillers[RANGED_MAX_SIDES]; /* Workers that fill the box side by side, on a GPU. */
} ranged_box;

typedef struct ranged_plan {
    bool is_tiled;
    bool is_serial; /* A group is one work-item, which runs loops of vector instructions. */
    bool has_long_index;
    bool is_full; /* No vector crosses the end of the lane axis. */
    bool pads_boxes;
    uint32_t lanes;
    size_t lane_axis;
    sched_shape shape;

    /* The direct kernel. */
    uint32_t inner_team; /* The part of a team that shares the last accumulation axis. */
    uint32_t run;        /* Neighbouring vectors that take each step together. */
    /* If not 0, a task has at most so many steps, and its team holds their inputs for a second
     * pass. */
    uint32_t held_steps;

    /* The tiled kernel. Along parallel axis j, a tile has `workers` register blocks of `slots`
     * vectors. A work-item of a GPU is one worker or a few, and that of a CPU is all in turn. */
    int64_t slots[RANGED_MAX_AXES];
    int64_t workers[RANGED_MAX_AXES];
    int64_t tile[RANGED_MAX_AXES];   /* In points, along every axis. */
    int64_t unroll[RANGED_MAX_AXES]; /* Steps of an accumulation axis that are written out. */
    bool copies_async; /* The boxes have several stages, and the device can fill them directly. */
    int64_t lane_workers; /* Neighbouring workers that go along the lane axis before any other. */
    ranged_box boxes[RANGED_MAX_OPERANDS];
    uint32_t copies[RANGED_MAX_OPERANDS]; /* A table's room in local memory, in elements, or 0. */
} ranged_plan;

bool ranged_needs_long_index(const ranged_operation *operation);
void ranged_plan_make(const sched *scheduler, const ranged_operation *operation, ranged_plan *plan);

/* The lanes for an axis of this size. */
uint32_t ranged_choose_lanes(const sched *scheduler, const ranged_operation *operation,
                             int64_t size);
/* The bytes of one lane of the state. */
size_t ranged_state_bytes(const ranged_operation *operation);
/* The bytes of a vector register of a CPU. */
size_t ranged_register_bytes(const sched *scheduler);
/* False, leaving a plan to be overwritten, if not even the smallest tile fits local memory. */
bool ranged_plan_tiles(const sched *scheduler, const ranged_operation *operation,
                       ranged_plan *plan);

/* Whether a tile's steps pass through its boxes in more than one stage. */
static inline bool ranged_has_stages(const ranged_operation *operation, const ranged_plan *plan)
{
    bool has_stages = false;
    for (size_t j = operation->parallel; j < operation->axes; j++) {
        has_stages |= plan->tile[j] < operation->sizes[j];
    }
    return has_stages;
}

/* The points of a register block along a parallel axis. */
static inline int64_t ranged_block_size(const ranged_plan *plan, size_t axis)
{
    return plan->slots[axis] * (axis == plan->lane_axis ? plan->lanes : 1);
}

#endif
