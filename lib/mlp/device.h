/* Training on an OpenCL device. The rows, the weights and the optimiser's state stay there. */
#ifndef MLP_DEVICE_H
#define MLP_DEVICE_H

#include "mlp/plan.h"

typedef struct mlp_layered mlp_layered;

typedef struct mlp_device {
    mlp_engine engine;
    sched scheduler;
    rt_stream *stream;
    mlp_plan plan;
    sched_kernel epoch;   /* In the layered regime, it has only the update. */
    mlp_layered *layered; /* NULL in the other regimes. */
    bool uses_tf32;
    rt_buffer *layers;
    rt_buffer *inputs;
    rt_buffer *targets;
    rt_buffer *arrays;
    rt_buffer *transposed;
    rt_buffer *slices;
    rt_buffer *block_losses;
    rt_buffer *watches;
    rt_buffer *records;
    rt_buffer *values; /* The groups' tiles, or all layers' values for a chunk of rows. */
    rt_buffer *sync_state;
} mlp_device;

/* The layered regime: its kernels, and its form of an epoch's first phase. */
clml_status mlp_layered_prepare(mlp_device *d, bool allows_tf32, clml_error *error);
clml_status mlp_layered_enqueue(mlp_device *d, clml_error *error);
void mlp_layered_destroy(mlp_layered *layered);

#endif
