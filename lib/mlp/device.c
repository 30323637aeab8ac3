#include "mlp/device.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"

extern const unsigned char mlp_epoch_cl[];
extern const unsigned char mlp_update_cl[];

enum {
    MAX_BATCH_EPOCHS = 500,
    OPERATIONS_PER_WEIGHT = 3, /* Multiplications for one row: forward, backward and gradient. */
    MAX_SUM_WAYS = 8,
};

/* The first arguments of both kernels that update. */
#define NETWORK_ARGS(d)                                                                      \
    RT_VALUE((d)->plan.setup), RT_REPLICATED((d)->layers), RT_PRIVATE((d)->arrays),          \
        RT_PRIVATE((d)->transposed), RT_PRIVATE((d)->slices), RT_PRIVATE((d)->block_losses), \
        RT_PRIVATE((d)->watches), RT_PRIVATE((d)->records)

static size_t update_tasks(const mlp_device *d)
{
    const mlp_setup *setup = &d->plan.setup;
    return size_div_up(setup->weight_count, d->epoch.shape.group_items / setup->sum_ways);
}

static clml_status enqueue_phases(mlp_device *d, const char *stage, uint32_t first, uint32_t end,
                                  size_t tasks, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t most_groups = sched_kernel_groups(
        scheduler, &d->epoch, size_max(d->plan.setup.blocks, scheduler->model.units));
    rt_arg tile; /* A launch of more groups than that only updates, and has no use for it. */
    TRY(sched_tile_arg(scheduler, &d->plan.tile, most_groups, &d->values, &tile, error));
    const rt_arg args[] = {NETWORK_ARGS(d), RT_REPLICATED(d->inputs), RT_REPLICATED(d->targets),
                           tile};
    const rt_launch launch =
        sched_launch(&d->epoch, stage, tasks, sched_kernel_groups(scheduler, &d->epoch, tasks),
                     args, COUNT_OF(args));
    return sched_enqueue_phases(scheduler, d->stream, &launch, first, end, &d->sync_state, error);
}

static clml_status enqueue_epoch(mlp_device *d, uint32_t epoch, clml_error *error)
{
    const size_t tasks = update_tasks(d);
    if (d->plan.regime == MLP_LAYERED) {
        TRY(mlp_layered_enqueue(d, error));
        const rt_arg args[] = {NETWORK_ARGS(d), RT_VALUE(epoch)};
        return sched_enqueue(d->stream, &d->epoch, "mlp.update", tasks,
                             sched_kernel_groups(&d->scheduler, &d->epoch, tasks), args,
                             COUNT_OF(args), error);
    }
    const uint32_t update = epoch * MLP_PHASES + MLP_PHASE_UPDATE;
    TRY(enqueue_phases(d, "mlp.rows", update - 1, update, d->plan.setup.blocks, error));
    return enqueue_phases(d, "mlp.update", update, update + 1, tasks, error);
}

static clml_status enqueue_epochs(mlp_device *d, uint32_t epochs, clml_error *error)
{
    if (d->plan.regime == MLP_RESIDENT) {
        /* Few blocks still leave the update a group on each unit. */
        const size_t tasks =
            size_max(d->plan.setup.blocks, size_min(update_tasks(d), d->scheduler.model.units));
        return enqueue_phases(d, "mlp.epochs", 0, epochs * MLP_PHASES, tasks, error);
    }
    for (uint32_t epoch = 0; epoch < epochs; epoch++) {
        TRY(enqueue_epoch(d, epoch, error));
    }
    return CLML_OK;
}

static clml_status enqueue_run(mlp_device *d, uint32_t epochs, mlp_watch *watch,
                               clml_mlp_record *records, clml_error *error)
{
    TRY(rt_upload(d->stream, d->watches, 0, watch, sizeof *watch, error));
    TRY(enqueue_epochs(d, epochs, error));
    TRY(rt_download(d->stream, d->watches, epochs % 2 * sizeof *watch, watch, sizeof *watch,
                    error));
    return rt_download(d->stream, d->records, 0, records, epochs * sizeof *records, error);
}

static clml_status run(mlp_engine *engine, uint32_t epochs, mlp_watch *watch,
                       clml_mlp_record *records, clml_error *error)
{
    mlp_device *d = (mlp_device *)engine;
    return rt_conclude(d->stream, enqueue_run(d, epochs, watch, records, error), error);
}

static size_t arrays_bytes(const mlp_device *d)
{
    return MLP_ARRAYS * sizeof(float) * d->plan.setup.weight_count;
}

static clml_status read_arrays(mlp_engine *engine, float *arrays, clml_error *error)
{
    mlp_device *d = (mlp_device *)engine;
    float *padded = malloc(arrays_bytes(d));
    if (!padded) {
        return FAIL_MEMORY(error, "the weights");
    }
    const clml_status status = rt_conclude(
        d->stream, rt_download(d->stream, d->arrays, 0, padded, arrays_bytes(d), error), error);
    if (status == CLML_OK) {
        mlp_unpad_arrays(&d->plan, padded, arrays);
    }
    free(padded);
    return status;
}

static void destroy(mlp_engine *engine)
{
    mlp_device *d = (mlp_device *)engine;
    rt_stream_destroy(d->stream);
    rt_buffer *buffers[] = {d->layers,     d->inputs, d->targets,      d->arrays,
                            d->transposed, d->slices, d->block_losses, d->watches,
                            d->records,    d->values, d->sync_state};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        rt_buffer_release(buffers[i]);
    }
    rt_kernel_destroy(d->epoch.kernel);
    mlp_layered_destroy(d->layered);
    free(d);
}

static clml_status upload_problem(mlp_device *d, const mlp_problem *problem, const float *arrays,
                                  clml_error *error)
{
    const mlp_plan *plan = &d->plan;
    struct {
        rt_buffer **buffer;
        size_t bytes;
        const char *purpose;
        float *data;
    } parts[] = {
        {&d->inputs, sizeof(float) * plan->setup.rows * plan->layers[0].in.padded, "the rows",
         NULL},
        {&d->targets, sizeof(float) * plan->setup.rows * mlp_target_floats(plan), "the targets",
         NULL},
        {&d->arrays, arrays_bytes(d), "the weights", NULL},
        {&d->transposed, sizeof(float) * plan->setup.weight_count, "the weights", NULL},
    };
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < COUNT_OF(parts); i++) {
        parts[i].data = calloc(parts[i].bytes, 1);
        status = parts[i].data ? CLML_OK : FAIL_MEMORY(error, parts[i].purpose);
    }
    if (status == CLML_OK) {
        mlp_pad_rows(plan, problem, parts[0].data, parts[1].data);
        mlp_pad_arrays(plan, arrays, parts[2].data, parts[3].data);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (status == CLML_OK) {
            status = rt_upload_table(d->stream, parts[i].buffer, parts[i].data, parts[i].bytes,
                                     parts[i].purpose, error);
        }
        free(parts[i].data);
    }
    return status;
}

static clml_status build_epoch(mlp_device *d, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    if (d->plan.regime == MLP_LAYERED) {
        const rt_program program = {"network update", (const char *)mlp_update_cl, ""};
        return sched_build(scheduler, &program, "mlp_update", sched_item_shape(scheduler), NULL,
                           &d->epoch, error);
    }
    char defines[64];
    const int length =
        snprintf(defines, sizeof defines, "-DMLP_TILE_ROWS=%u", d->plan.setup.tile_rows);
    if (scheduler->ptx_level > 0) {
        snprintf(defines + length, sizeof defines - length, " -cl-nv-maxrregcount=%d",
                 MLP_FUSED_REGISTERS);
    }
    const rt_program program = {"network training", (const char *)mlp_epoch_cl, defines};
    return sched_build(scheduler, &program, "mlp_epoch", d->plan.shape, &d->plan.tile, &d->epoch,
                       error);
}

static clml_status prepare(mlp_device *d, bool allows_tf32, clml_error *error)
{
    static const char *const REGIMES[] = {"fused, many epochs in a launch", "fused",
                                          "layer by layer"};
    const sched *scheduler = &d->scheduler;
    mlp_setup *setup = &d->plan.setup;
    log_message(rt_context_log(scheduler->context), CLML_LOG_INFO, "schedule: the network runs %s",
                REGIMES[d->plan.regime]);
    TRY(build_epoch(d, error));
    setup->sum_ways = size_min(size_ceil_pow2(size_div_up(setup->slices, MLP_SLICES_PER_WAY)),
                               size_min(MAX_SUM_WAYS, d->epoch.shape.group_items));
    if (d->plan.regime == MLP_LAYERED) {
        TRY(mlp_layered_prepare(d, allows_tf32, error));
    }
    if (allows_tf32) {
        log_message(rt_context_log(scheduler->context), CLML_LOG_INFO, "precision: %s",
                    d->uses_tf32 ? "TF32 in the wide layers' products"
                    : d->layered ? "float32; TF32 needs NVIDIA's tensor cores (Ampere or later), "
                                   "a schedule that allows them, and a layer of over 32 units"
                                 : "float32; TF32 is for networks that run layer by layer");
    }
    const size_t operations =
        size_mul(OPERATIONS_PER_WEIGHT * (size_t)setup->weight_count, setup->rows);
    d->engine.batch_epochs =
        size_min(size_max(sched_launch_tasks(scheduler, 1) / operations, 1), MAX_BATCH_EPOCHS);

    rt_device *device = scheduler->device;
    TRY(rt_buffer_reserve(device, &d->slices, sizeof(float) * setup->slices * setup->weight_count,
                          "the gradients", error));
    TRY(rt_buffer_reserve(device, &d->block_losses, sizeof(float) * setup->blocks, "the losses",
                          error));
    TRY(rt_buffer_reserve(device, &d->watches, 2 * sizeof(mlp_watch), "the losses", error));
    TRY(rt_buffer_reserve(device, &d->records, MAX_BATCH_EPOCHS * sizeof(clml_mlp_record),
                          "the losses", error));
    return rt_upload_table(d->stream, &d->layers, d->plan.layers,
                           setup->layer_count * sizeof(mlp_layer), "the layers", error);
}

clml_status mlp_device_create(clml_context *context, const mlp_problem *problem,
                              const float *arrays, mlp_engine **out, clml_error *error)
{
    mlp_device *d = calloc(1, sizeof *d);
    *out = (mlp_engine *)d;
    if (!d) {
        return FAIL_MEMORY(error, "the network");
    }
    d->engine = (mlp_engine){run, read_arrays, destroy, 1};
    TRY(sched_init(&d->scheduler, context, SCHED_JOB_MLP, error));
    TRY(rt_stream_create(d->scheduler.device, &d->stream, error));
    TRY(mlp_plan_make(&d->scheduler, problem, &d->plan, error));
    TRY(prepare(d, problem->precision == CLML_MLP_TF32, error));
    return upload_problem(d, problem, arrays, error);
}
