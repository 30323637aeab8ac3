/* The plan for one batch of rows on a device: the mode, the padded layout, and the blocks that sums
 * run over. Every batch has an equal part of the training rows and of the validation rows. */
#ifndef MLP_DEVICE_PLAN_H
#define MLP_DEVICE_PLAN_H

#include "mlp/backend.h"
#include "mlp/layout.h"
#include "sched/sched.h"

enum {
    /* The fused kernel's register limit, which the planning of blocks relies on. */
    MLP_FUSED_REGISTERS = 128,
    MLP_OPERATIONS_PER_WEIGHT = 6, /* For one row: forward, backward and gradient. */
};

typedef enum mlp_mode {
    MLP_PERSISTENT, /* Fused, with many epochs in a launch. */
    MLP_FUSED,      /* One kernel takes a tile of rows through all layers. */
    MLP_LAYERED,    /* A launch for each matrix product. */
} mlp_mode;

typedef struct mlp_plan {
    mlp_mode mode;
    bool accumulates; /* There are other batches, on this rank or on others. */
    mlp_setup setup;
    mlp_layer layers[CLML_MLP_MAX_LAYERS];
    size_t target_floats; /* A row's weight, and its label or target values. */
    /* The stride between a row's values. Plans with the same stride lay out their batches alike. */
    size_t row_step;
    size_t input_bytes; /* The sizes of one batch. */
    size_t target_bytes;
    sched_shape shape; /* The fused kernel's shape and tile. */
    sched_tile tile;
    /* The layered mode goes through the rows in chunks, to bound its memory. */
    size_t chunk_rows;
    size_t value_floats;
} mlp_plan;

/* Fills everything but the setup's sum_ways, which depends on the kernel built. */
clml_status mlp_plan_make(const sched *scheduler, const mlp_problem *problem, size_t batches,
                          mlp_plan *plan, clml_error *error);
/* The plan for predicting, with batches of about this many rows. It has only the mode, which is
 * never persistent, the layers, the fused kernel's shape and tile, and the setup's part in those.
 */
clml_status mlp_plan_forward(const sched *scheduler, const clml_mlp_model *model, size_t rows,
                             mlp_plan *plan, clml_error *error);
/* Whether the batch is at the minimum size that padding allows. */
bool mlp_batch_is_smallest(const mlp_plan *plan);

/* The parts of those plans for each mode, once the weights are laid out. The first two return false
 * if the network is not to be fused. */
bool mlp_plan_fused(const sched *scheduler, mlp_plan *plan);
bool mlp_plan_fused_forward(const sched *scheduler, mlp_plan *plan);
void mlp_plan_layers(const sched *scheduler, mlp_plan *plan);

/* Fills the zeroed `padded` from one array of weights, and returns the end of that. */
const float *mlp_pad_weights(const mlp_plan *plan, const float *weights, float *padded);
/* Copy between a checkpoint's arrays and the device's padded ones. The destinations must be zeroed.
 */
void mlp_pad_arrays(const mlp_plan *plan, const float *arrays, float *padded, float *transposed);
void mlp_unpad_arrays(const mlp_plan *plan, const float *padded, float *arrays);

/* Fills the zeroed arrays of all batches. */
void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, size_t batches, float *inputs,
                  float *targets);

#endif
