/* One device's part in training. The weights and the optimiser's state stay there, and the rows
 * come in batches of the shape that the plan was made for. */
#ifndef MLP_DEVICE_DEVICE_H
#define MLP_DEVICE_DEVICE_H

#include "mlp/device/plan.h"
#include "sched/matmul.h"
#include "sched/multi/partition.h"

typedef struct mlp_layered mlp_layered;

typedef struct mlp_device {
    sched scheduler;
    rt_stream *stream;
    mlp_plan plan;
    uint32_t weight_count; /* Without padding. */
    sched_kernel epoch;    /* In the layered mode, it has only the update. */
    sched_kernel collect;  /* With gradient accumulation, these two replace the update. */
    sched_kernel step;
    mlp_layered *layered; /* NULL in the other modes. */
    bool uses_tf32;
    rt_shared *inputs; /* Borrowed. A slice for each batch, laid out by the plan. */
    rt_shared *targets;
    rt_buffer *layers;
    rt_buffer *arrays;
    rt_buffer *transposed;
    rt_buffer *partials;
    rt_buffer *block_losses;
    rt_buffer *stopping;
    rt_buffer *records;
    rt_buffer *values; /* The groups' tiles, or all layers' values for a chunk of rows. */
    rt_buffer *sync_state;
} mlp_device;

/* Fills a zeroed `d` with a plan for this many batches. */
clml_status mlp_device_plan(mlp_device *d, const sched_worker *worker, const mlp_problem *problem,
                            size_t batches, clml_error *error);
/* Builds the kernels and reserves all memory but that of the shared buffers. */
clml_status mlp_device_prepare(mlp_device *d, const mlp_problem *problem, clml_error *error);
/* Leaves `d` zeroed. No work may be queued. */
void mlp_device_release(mlp_device *d);
void mlp_device_log(const mlp_device *d, const mlp_problem *problem);

/* The arrays are laid out as in mlp_checkpoint. Both calls block. */
clml_status mlp_device_write(mlp_device *d, const float *arrays, clml_error *error);
clml_status mlp_device_read(mlp_device *d, float *arrays, clml_error *error);

/* Without gradient accumulation: whole epochs, as in mlp_backend. */
clml_status mlp_device_run(mlp_device *d, uint32_t epochs, mlp_early_stopping *stopping,
                           clml_mlp_record *records, clml_error *error);
uint32_t mlp_device_epochs_per_call(const mlp_device *d);

/* With gradient accumulation: these only queue their work. `sums` are an epoch's sums, as in
 * mlp/backend.h. A batch overwrites them if their access is RT_WRITE, and otherwise adds to them.
 */
clml_status mlp_device_add_batch(mlp_device *d, size_t batch, rt_arg sums, clml_error *error);
clml_status mlp_device_step(mlp_device *d, rt_arg sums, mlp_step_flags flags, clml_error *error);

/* A layer's products, for matmul_build. */
extern const rt_program MLP_MATMUL_PROGRAMS[MATMUL_METHODS];

/* The layered mode. Enqueuing computes a batch's losses and gradient. */
clml_status mlp_layered_prepare(mlp_device *d, bool allows_tf32, clml_error *error);
clml_status mlp_layered_enqueue(mlp_device *d, size_t batch, clml_error *error);
void mlp_layered_destroy(mlp_layered *layered);

#endif
