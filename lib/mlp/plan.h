/* How a problem lies on a device: its regime, its padded layout, and the blocks of its sums. */
#ifndef MLP_PLAN_H
#define MLP_PLAN_H

#include <clml/mlp.h>

#include "mlp/engine.h"
#include "mlp/layout.h"
#include "sched/sched.h"

enum {
    /* A work-item of the fused kernel has at most these, as its blocks are planned for. */
    MLP_FUSED_REGISTERS = 128,
};

typedef enum mlp_regime {
    MLP_RESIDENT, /* Fused, with many epochs in a launch. */
    MLP_FUSED,
    MLP_LAYERED,
} mlp_regime;

typedef struct mlp_plan {
    mlp_regime regime;
    mlp_setup setup;
    mlp_layer layers[CLML_MLP_MAX_LAYERS];
    uint32_t vector;   /* Widths are padded to so many floats. */
    sched_shape shape; /* Of the fused kernel, as is the tile. */
    sched_tile tile;
    /* The layered regime goes through the rows in chunks, to bound its memory. */
    size_t chunk_rows;
    size_t value_floats;
} mlp_plan;

/* Fills everything but the setup's sum_ways, which depends on the kernel built. */
clml_status mlp_plan_make(const sched *scheduler, const mlp_problem *problem, mlp_plan *plan,
                          clml_error *error);

/* The parts of mlp_plan_make for each regime, once the weights are laid out. The first gives false
 * if the network is not to be fused. */
bool mlp_plan_fused(const sched *scheduler, mlp_plan *plan);
void mlp_plan_layers(const sched *scheduler, mlp_plan *plan);

/* Between the arrays of a checkpoint and the device's. Those that are filled start as zeros. */
void mlp_pad_arrays(const mlp_plan *plan, const float *arrays, float *padded, float *transposed);
void mlp_unpad_arrays(const mlp_plan *plan, const float *padded, float *arrays);

/* The targets of a row, and the zeroed arrays of all rows. */
size_t mlp_target_floats(const mlp_plan *plan);
void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, float *inputs, float *targets);

#endif
