/* What the trainer asks of the reference and of the device.
 *
 * A layer computes y = f(x W + b). The loss is the weighted mean over the training rows of the
 * softmax cross-entropy, or of half the sum of squared errors. An epoch takes its gradient by
 * backpropagation over all rows, and moves each weight by kernels/mlp/rprop.h. */
#ifndef MLP_BACKEND_H
#define MLP_BACKEND_H

#include <clml/context.h>

#include "mlp/model/model.h"

/* What is fixed for a run. */
typedef struct mlp_problem {
    const clml_dataset_info *data; /* This rank's rows. */
    const uint32_t *widths;
    uint32_t layer_count;
    mlp_settings settings;
    const float *class_weights;
    uint32_t precision; /* A clml_mlp_precision. */
    const clml_ranks *ranks;
    size_t thread_limit;
    /* 1 over the total weight of the training rows, and of the validation rows, on all ranks. The
     * second is 0 if there are none. */
    double training_scale;
    double validation_scale;
} mlp_problem;

static inline size_t mlp_training_rows(const mlp_problem *problem)
{
    return problem->data->row_count - problem->data->validation_rows;
}

static inline float mlp_row_weight(const mlp_problem *problem, size_t row)
{
    return problem->data->labels ? problem->class_weights[problem->data->labels[row]] : 1;
}

enum {
    MLP_LOSSES = 2
};

/* An epoch's sums are the mean gradient, laid out as a model's weights, and then the mean training
 * and validation losses. The sums of disjoint sets of rows add up to those of all. */
static inline size_t mlp_sum_count(const mlp_problem *problem)
{
    return mlp_weight_count(problem->widths, problem->layer_count) + MLP_LOSSES;
}

/* What an RPROP step needs to know about the epoch's losses. */
typedef struct mlp_step_flags {
    uint32_t loss_rose; /* The training loss is above the previous epoch's. */
    uint32_t is_best;   /* The validation loss is the lowest so far. */
} mlp_step_flags;

typedef struct mlp_backend mlp_backend;
struct mlp_backend {
    /* Runs `epochs`, from 1 to epochs_per_call, or fewer if training stops. It fills a
     * record for each epoch that it adds to stopping->epochs. */
    clml_status (*run)(mlp_backend *backend, uint32_t epochs, mlp_early_stopping *stopping,
                       clml_mlp_record *records, clml_error *error);
    /* Copies out the arrays, laid out as in mlp_checkpoint. */
    clml_status (*read)(mlp_backend *backend, float *arrays, clml_error *error);
    void (*destroy)(mlp_backend *backend);
    uint32_t epochs_per_call;
};

/* The problem must outlive the backend. `*out`, unless NULL, must be destroyed even on failure.
 */
clml_status mlp_reference_backend_create(const mlp_problem *problem, const float *arrays,
                                         mlp_backend **out, clml_error *error);
clml_status mlp_device_backend_create(clml_context *context, const mlp_problem *problem,
                                      const float *arrays, mlp_backend **out, clml_error *error);

#endif
