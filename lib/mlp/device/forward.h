/* The dispatcher's workers for prediction. Each has the weights on one device, and takes batches of
 * rows forward through the network. */
#ifndef MLP_DEVICE_FORWARD_H
#define MLP_DEVICE_FORWARD_H

#include "mlp/device/plan.h"
#include "sched/multi/dispatch.h"

enum {
    MLP_MAX_OUTPUT_PADDING = 16 /* A multiple of every matmul_vector. */
};

/* The dispatcher's handle. */
typedef struct mlp_forward_shape {
    const clml_mlp_model *model;
    size_t batch_rows; /* The most in a batch. */
} mlp_forward_shape;

typedef struct mlp_batch {
    size_t rows;          /* A multiple of MLP_QUAD. */
    float *inputs;        /* Each row is padded with zeros to a multiple of MLP_QUAD. */
    float *outputs;       /* Receives the last layer's values. */
    size_t output_stride; /* Is set to the floats from one row of those to the next. */
} mlp_batch;

extern const dispatch_worker_ops MLP_FORWARD_WORKERS;

/* A dispatch_task's function, for an mlp_batch. */
clml_status mlp_forward_batch(void *worker, void *batch, clml_error *error);

#endif
