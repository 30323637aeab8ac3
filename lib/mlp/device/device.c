#include "mlp/device/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

extern const unsigned char mlp_epoch_cl[];
extern const unsigned char mlp_shards_cl[];
extern const unsigned char mlp_update_cl[];

enum {
    MAX_EPOCHS_PER_CALL = 500,
    MAX_SUM_WAYS = 8,
};

/* The first arguments of both kernels that update. */
#define NETWORK_ARGS(d)                                                                        \
    RT_VALUE((d)->plan.setup), RT_REPLICATED((d)->layers), RT_PRIVATE((d)->arrays),            \
        RT_PRIVATE((d)->transposed), RT_PRIVATE((d)->partials), RT_PRIVATE((d)->block_losses), \
        RT_PRIVATE((d)->stopping), RT_PRIVATE((d)->records)

static size_t update_tasks(const mlp_device *d)
{
    const mlp_setup *setup = &d->plan.setup;
    return size_div_up(setup->weight_count, d->epoch.shape.group_items / setup->sum_ways);
}

/* Only groups that work on rows need a tile; a larger launch only updates. In a persistent launch,
 * any group may get a block of rows. */
static clml_status reserve_tiles(mlp_device *d, rt_arg *out, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t least_groups = d->plan.mode == MLP_PERSISTENT ? scheduler->model.units : 0;
    const size_t most_groups =
        sched_kernel_groups(scheduler, &d->epoch, size_max(d->plan.setup.blocks, least_groups));
    return sched_tile_arg(scheduler, &d->plan.tile, most_groups, &d->values, out, error);
}

static clml_status enqueue_phases(mlp_device *d, const char *stage, size_t batch, uint32_t first,
                                  uint32_t end, size_t tasks, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    rt_arg tile;
    TRY(reserve_tiles(d, &tile, error));
    const rt_arg args[] = {NETWORK_ARGS(d), RT_SLICES(d->inputs, RT_READ, batch, 1),
                           RT_SLICES(d->targets, RT_READ, batch, 1), tile};
    const rt_launch launch =
        sched_launch(&d->epoch, stage, tasks, sched_kernel_groups(scheduler, &d->epoch, tasks),
                     args, COUNT_OF(args));
    return sched_enqueue_cooperative(scheduler, d->stream, &launch, first, end, &d->sync_state,
                                     error);
}

static clml_status enqueue_epoch(mlp_device *d, uint32_t epoch, clml_error *error)
{
    const size_t tasks = update_tasks(d);
    if (d->plan.mode == MLP_LAYERED) {
        TRY(mlp_layered_enqueue(d, 0, error));
        const rt_arg args[] = {NETWORK_ARGS(d), RT_VALUE(epoch)};
        return sched_enqueue(d->stream, &d->epoch, "mlp.update", tasks,
                             sched_kernel_groups(&d->scheduler, &d->epoch, tasks), args,
                             COUNT_OF(args), error);
    }
    const uint32_t update = epoch * MLP_PHASES + MLP_PHASE_UPDATE;
    TRY(enqueue_phases(d, "mlp.rows", 0, update - 1, update, d->plan.setup.blocks, error));
    return enqueue_phases(d, "mlp.update", 0, update, update + 1, tasks, error);
}

static clml_status enqueue_epochs(mlp_device *d, uint32_t epochs, clml_error *error)
{
    if (d->plan.mode == MLP_PERSISTENT) {
        /* Even with few blocks, the update gets a group on each compute unit. */
        const size_t tasks =
            size_max(d->plan.setup.blocks, size_min(update_tasks(d), d->scheduler.model.units));
        return enqueue_phases(d, "mlp.epochs", 0, 0, epochs * MLP_PHASES, tasks, error);
    }
    for (uint32_t epoch = 0; epoch < epochs; epoch++) {
        TRY(enqueue_epoch(d, epoch, error));
    }
    return CLML_OK;
}

static clml_status enqueue_run(mlp_device *d, uint32_t epochs, mlp_early_stopping *stopping,
                               clml_mlp_record *records, clml_error *error)
{
    TRY(rt_upload(d->stream, d->stopping, 0, stopping, sizeof *stopping, error));
    TRY(enqueue_epochs(d, epochs, error));
    TRY(rt_download(d->stream, d->stopping, epochs % 2 * sizeof *stopping, stopping,
                    sizeof *stopping, error));
    return rt_download(d->stream, d->records, 0, records, epochs * sizeof *records, error);
}

clml_status mlp_device_run(mlp_device *d, uint32_t epochs, mlp_early_stopping *stopping,
                           clml_mlp_record *records, clml_error *error)
{
    return rt_finish_or_abandon(d->stream, enqueue_run(d, epochs, stopping, records, error), error);
}

uint32_t mlp_device_epochs_per_call(const mlp_device *d)
{
    const mlp_setup *setup = &d->plan.setup;
    const size_t multiplications =
        size_mul(MLP_OPERATIONS_PER_WEIGHT / 2 * (size_t)setup->weight_count, setup->rows);
    return size_min(size_max(sched_launch_tasks(&d->scheduler, 1) / multiplications, 1),
                    MAX_EPOCHS_PER_CALL);
}

static clml_status enqueue_weights(mlp_device *d, const sched_kernel *kernel, const char *stage,
                                   const rt_arg *args, size_t arg_count, clml_error *error)
{
    const size_t groups = sched_kernel_groups(&d->scheduler, kernel,
                                              sched_groups_for(kernel->shape, d->weight_count));
    return sched_enqueue(d->stream, kernel, stage, d->weight_count, groups, args, arg_count, error);
}

clml_status mlp_device_add_batch(mlp_device *d, size_t batch, rt_arg sums, clml_error *error)
{
    TRY(d->layered ? mlp_layered_enqueue(d, batch, error)
                   : enqueue_phases(d, "mlp.rows", batch, MLP_PHASE_ROWS, MLP_PHASE_ROWS + 1,
                                    d->plan.setup.blocks, error));
    const uint32_t is_first = sums.access == RT_WRITE;
    const rt_arg args[] = {RT_VALUE(d->plan.setup),
                           RT_REPLICATED(d->layers),
                           RT_PRIVATE(d->partials),
                           RT_PRIVATE(d->block_losses),
                           RT_VALUE(d->weight_count),
                           RT_VALUE(is_first),
                           sums};
    return enqueue_weights(d, &d->collect, "mlp.collect", args, COUNT_OF(args), error);
}

clml_status mlp_device_step(mlp_device *d, rt_arg sums, mlp_step_flags flags, clml_error *error)
{
    const rt_arg args[] = {RT_VALUE(d->plan.setup),   RT_REPLICATED(d->layers),
                           RT_PRIVATE(d->arrays),     RT_PRIVATE(d->transposed),
                           RT_VALUE(d->weight_count), RT_VALUE(flags.loss_rose),
                           RT_VALUE(flags.is_best),   sums};
    return enqueue_weights(d, &d->step, "mlp.update", args, COUNT_OF(args), error);
}

static size_t arrays_bytes(const mlp_device *d)
{
    return MLP_ARRAYS * sizeof(float) * d->plan.setup.weight_count;
}

clml_status mlp_device_read(mlp_device *d, float *arrays, clml_error *error)
{
    g_autofree float *padded = malloc(arrays_bytes(d));
    if (!padded) {
        return FAIL_MEMORY(error, "the weights");
    }
    TRY(rt_finish_or_abandon(
        d->stream, rt_download(d->stream, d->arrays, 0, padded, arrays_bytes(d), error), error));
    mlp_unpad_arrays(&d->plan, padded, arrays);
    return CLML_OK;
}

static size_t weights_bytes(const mlp_device *d)
{
    return sizeof(float) * d->plan.setup.weight_count;
}

clml_status mlp_device_write(mlp_device *d, const float *arrays, clml_error *error)
{
    g_autofree float *padded = calloc(arrays_bytes(d) + weights_bytes(d), 1);
    if (!padded) {
        return FAIL_MEMORY(error, "the weights");
    }
    float *transposed = padded + arrays_bytes(d) / sizeof *padded;
    mlp_pad_arrays(&d->plan, arrays, padded, transposed);
    clml_status status = rt_upload(d->stream, d->arrays, 0, padded, arrays_bytes(d), error);
    if (status == CLML_OK) {
        status = rt_upload(d->stream, d->transposed, 0, transposed, weights_bytes(d), error);
    }
    return rt_finish_or_abandon(d->stream, status, error);
}

void mlp_device_release(mlp_device *d)
{
    rt_buffer *buffers[] = {d->layers,   d->arrays,  d->transposed, d->partials,  d->block_losses,
                            d->stopping, d->records, d->values,     d->sync_state};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        rt_buffer_release(buffers[i]);
    }
    rt_kernel_destroy(d->epoch.kernel);
    rt_kernel_destroy(d->collect.kernel);
    rt_kernel_destroy(d->step.kernel);
    mlp_layered_destroy(d->layered);
    memset(d, 0, sizeof *d);
}

static clml_status build_epoch(mlp_device *d, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    if (d->plan.mode == MLP_LAYERED) {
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

static clml_status build_kernels(mlp_device *d, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    mlp_setup *setup = &d->plan.setup;
    if (!d->plan.accumulates) {
        TRY(build_epoch(d, error));
        setup->sum_ways =
            size_min(size_ceil_pow2(size_div_up(setup->partial_count, MLP_PARTIALS_PER_WAY)),
                     size_min(MAX_SUM_WAYS, d->epoch.shape.group_items));
        return CLML_OK;
    }
    setup->sum_ways = 1;
    const rt_program program = {"network shards", (const char *)mlp_shards_cl, ""};
    const sched_shape shape = sched_item_shape(scheduler);
    TRY(sched_build(scheduler, &program, "mlp_collect", shape, NULL, &d->collect, error));
    TRY(sched_build(scheduler, &program, "mlp_step", shape, NULL, &d->step, error));
    return d->plan.mode == MLP_LAYERED ? CLML_OK : build_epoch(d, error);
}

static clml_status reserve_network(mlp_device *d, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    const struct {
        rt_buffer **buffer;
        size_t bytes;
        const char *purpose;
    } parts[] = {
        {&d->arrays, arrays_bytes(d), "the weights"},
        {&d->transposed, weights_bytes(d), "the weights"},
        {&d->partials, setup->partial_count * weights_bytes(d), "the gradients"},
        {&d->block_losses, sizeof(float) * setup->blocks, "the losses"},
        {&d->records, MAX_EPOCHS_PER_CALL * sizeof(clml_mlp_record), "the losses"},
        {&d->sync_state, sizeof(sched_grid_state), "a barrier"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TRY(rt_buffer_reserve(d->scheduler.device, parts[i].buffer, parts[i].bytes,
                              parts[i].purpose, error));
    }
    /* With gradient accumulation the host does the early stopping, and these states stay at
     * MLP_RUNNING. */
    const mlp_early_stopping running[2] = {0};
    TRY(rt_upload_table(d->stream, &d->stopping, running, sizeof running, "the losses", error));
    return rt_upload_table(d->stream, &d->layers, d->plan.layers,
                           setup->layer_count * sizeof(mlp_layer), "the layers", error);
}

clml_status mlp_device_plan(mlp_device *d, const sched_worker *worker, const mlp_problem *problem,
                            size_t batches, clml_error *error)
{
    d->scheduler = worker->scheduler;
    d->stream = worker->stream;
    d->weight_count = mlp_weight_count(problem->widths, problem->layer_count);
    return mlp_plan_make(&d->scheduler, problem, batches, &d->plan, error);
}

clml_status mlp_device_prepare(mlp_device *d, const mlp_problem *problem, clml_error *error)
{
    TRY(reserve_network(d, error));
    TRY(build_kernels(d, error));
    rt_arg unused;
    return d->plan.mode == MLP_LAYERED
               ? mlp_layered_prepare(d, problem->precision == CLML_MLP_TF32, error)
               : reserve_tiles(d, &unused, error);
}

void mlp_device_log(const mlp_device *d, const mlp_problem *problem)
{
    static const char *const MODES[] = {"fused, many epochs in a launch", "fused",
                                        "layer by layer"};
    const log_sink *log = rt_context_log(d->scheduler.context);
    log_message(log, CLML_LOG_INFO, "schedule: the network runs %s", MODES[d->plan.mode]);
    if (problem->precision == CLML_MLP_TF32) {
        log_message(log, CLML_LOG_INFO, "precision: %s",
                    d->uses_tf32 ? "TF32 in the wide layers' products"
                    : d->layered ? "float32; TF32 needs NVIDIA's tensor cores (Ampere or later), "
                                   "a schedule that allows them, and a layer of over 32 units"
                                 : "float32; TF32 is for networks that run layer by layer");
    }
}
