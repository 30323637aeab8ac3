/* What the trainer asks of the reference and of the device.
 *
 * A layer computes y = f(x W + b). The loss is the weighted mean over the training rows of the
 * softmax cross-entropy, or of half the sum of squared errors. An epoch takes its gradient by
 * backpropagation over all rows, and moves each weight by kernels/mlp/rprop.h. */
#ifndef MLP_BACKEND_H
#define MLP_BACKEND_H

#include <clml/context.h>

#include "mlp/model.h"

/* What is fixed for a run. */
typedef struct mlp_problem {
    const clml_dataset_info *data; /* This rank's rows. */
    const uint32_t *widths;
    uint32_t layer_count;
    mlp_settings settings;
    const float *class_weights;
    uint32_t precision; /* A clml_mlp_precision. */
    const clml_ranks *ranks;
    /* 1 over the total weight of such rows on all ranks; 0 if there are none. */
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
 * and validation losses. Some of the rows give their part of each. */
static inline size_t mlp_sum_count(const mlp_problem *problem)
{
    return mlp_weight_count(problem->widths, problem->layer_count) + MLP_LOSSES;
}

/* Collective. Turns this rank's sums into those of all, and gives the losses. */
clml_status mlp_sum_over_ranks(const mlp_problem *problem, float *sums, clml_mlp_record *record,
                               clml_error *error);

/* What a step needs to know of the losses before it. */
typedef struct mlp_verdict {
    uint32_t loss_rose;
    uint32_t is_best;
} mlp_verdict;

mlp_verdict mlp_judge(const mlp_problem *problem, mlp_watch *watch, clml_mlp_record record);

typedef struct mlp_engine mlp_engine;
struct mlp_engine {
    /* Runs up to `epochs`, at most batch_epochs, with a record for each that the watch counts. */
    clml_status (*run)(mlp_engine *engine, uint32_t epochs, mlp_watch *watch,
                       clml_mlp_record *records, clml_error *error);
    /* Copies out the arrays, laid out as in mlp_checkpoint. */
    clml_status (*read)(mlp_engine *engine, float *arrays, clml_error *error);
    void (*destroy)(mlp_engine *engine);
    uint32_t batch_epochs;
};

/* The problem must outlive the engine. `*out`, unless NULL, needs destroying even if these fail. */
clml_status mlp_reference_create(const mlp_problem *problem, const float *arrays, mlp_engine **out,
                                 clml_error *error);
clml_status mlp_shards_create(clml_context *context, const mlp_problem *problem,
                              const float *arrays, mlp_engine **out, clml_error *error);

#endif
