/* How one piece of a problem's rows lies on a device: its regime, its padded layout, and the blocks
 * of its sums. A piece has an equal share of the training rows and of the validation rows. */
#ifndef MLP_DEVICE_PLAN_H
#define MLP_DEVICE_PLAN_H

#include <clml/mlp.h>

#include "mlp/backend.h"
#include "mlp/layout.h"
#include "sched/sched.h"

enum {
    /* A work-item of the fused kernel has at most these, as its blocks are planned for. */
    MLP_FUSED_REGISTERS = 128,
    MLP_OPERATIONS_PER_WEIGHT = 6, /* For one row: forward, backward and gradient. */
};

typedef enum mlp_regime {
    MLP_RESIDENT, /* Fused, with many epochs in a launch. */
    MLP_FUSED,
    MLP_LAYERED,
} mlp_regime;

typedef struct mlp_plan {
    mlp_regime regime;
    bool is_divided; /* There are other pieces, here or on other ranks. */
    mlp_setup setup;
    mlp_layer layers[CLML_MLP_MAX_LAYERS];
    sched_shape shape; /* Of the fused kernel, as is the tile. */
    sched_tile tile;
    /* The layered regime goes through the rows in chunks, to bound its memory. */
    size_t chunk_rows;
    size_t value_floats;
} mlp_plan;

/* Fills everything but the setup's sum_ways, which depends on the kernel built. */
clml_status mlp_plan_make(const sched *scheduler, const mlp_problem *problem, size_t pieces,
                          mlp_plan *plan, clml_error *error);
/* Whether more pieces would be no smaller. */
bool mlp_piece_is_smallest(const mlp_plan *plan);

/* The parts of mlp_plan_make for each regime, once the weights are laid out. The first gives false
 * if the network is not to be fused. */
bool mlp_plan_fused(const sched *scheduler, mlp_plan *plan);
void mlp_plan_layers(const sched *scheduler, mlp_plan *plan);

/* Between the arrays of a checkpoint and the device's. Those that are filled start as zeros. */
void mlp_pad_arrays(const mlp_plan *plan, const float *arrays, float *padded, float *transposed);
void mlp_unpad_arrays(const mlp_plan *plan, const float *padded, float *arrays);

/* The targets of a row. */
size_t mlp_target_floats(const mlp_plan *plan);
/* Of a piece. */
size_t mlp_input_bytes(const mlp_plan *plan);
size_t mlp_target_bytes(const mlp_plan *plan);
/* The floats from one of a row's values to the next. The pieces' layout depends on nothing else. */
size_t mlp_row_step(const mlp_plan *plan);
/* Fills the zeroed arrays of all pieces. */
void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, size_t pieces, float *inputs,
                  float *targets);

#endif
