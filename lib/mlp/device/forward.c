/* A narrow network takes one fused launch, and a wide one a matrix product for each layer. Each
 * launch reads one of two buffers and writes the other. A batch that does not fit them goes in
 * chunks. No sum's order depends on the number of rows. */
#include "mlp/device/forward.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/device/device.h"
#include "sched/matmul.h"

extern const unsigned char mlp_forward_cl[];
extern const unsigned char mlp_units_cl[];

enum {
    MAX_CHUNK_BYTES = 64 << 20, /* In each of the two buffers. */
    TILES_DIVISOR = 4,          /* Tiles in global memory take at most a quarter of what is free. */
};

static const float SATURATION = MLP_SATURATION;

typedef struct forward_pass {
    matmul_config config; /* Unless it is fused. */
    sched_tiled built;
} forward_pass;

typedef struct forward_worker {
    mlp_forward_shape shape;
    sched scheduler;
    rt_stream *stream;
    mlp_plan plan;
    sched_kernel units; /* Follows a product, for a layer that mlp_needs_units_pass. */
    rt_buffer *layers;
    rt_buffer *weights;
    rt_buffer *neurons;
    /* These are planned by the first batch, for the memory that is free then. */
    size_t chunk_rows;
    size_t tile_groups;
    rt_buffer *tiles;
    rt_buffer *values[2];
    size_t pass_count;
    forward_pass passes[];
} forward_worker;

static const mlp_layer *last_layer(const forward_worker *w)
{
    return &w->plan.layers[w->plan.setup.layer_count - 1];
}

static bool needs_units_pass(const forward_worker *w, const mlp_layer *layer)
{
    return mlp_needs_units_pass(w->shape.model->info.is_imported, layer->activation,
                                layer == last_layer(w));
}

static matmul describe_product(const mlp_layer *layer, size_t rows)
{
    return (matmul){.b = layer->weights,
                    .kind = MATMUL_AB_BIAS,
                    .epilogue = layer->activation,
                    .height = rows,
                    .width = layer->out.padded,
                    .depth = layer->in.padded,
                    .split_depth = layer->in.padded};
}

/* ---- Opening ---- */

static clml_status build_fused(forward_worker *w, clml_error *error)
{
    char defines[64];
    snprintf(defines, sizeof defines, "-DMLP_TILE_ROWS=%u -DMLP_IS_IMPORTED=%d",
             w->plan.setup.tile_rows, w->shape.model->info.is_imported);
    const rt_program program = {"network prediction", (const char *)mlp_forward_cl, defines};
    w->pass_count = 1;
    w->passes->built.tile = w->plan.tile;
    return sched_tiled_build(&w->scheduler, &program, "mlp_forward", w->plan.shape,
                             &w->passes->built, error);
}

static clml_status build_layered(forward_worker *w, clml_error *error)
{
    const rt_program units = {"network units", (const char *)mlp_units_cl,
                              w->shape.model->info.is_imported ? "-DMLP_IS_IMPORTED=1"
                                                               : "-DMLP_IS_IMPORTED=0"};
    w->pass_count = w->plan.setup.layer_count;
    for (size_t i = 0; i < w->pass_count; i++) {
        const matmul product = describe_product(&w->plan.layers[i], w->shape.batch_rows);
        TRY(matmul_build(&w->scheduler, MLP_MATMUL_PROGRAMS, &product, MATMUL_FLOAT,
                         &w->passes[i].config, &w->passes[i].built, error));
        if (!w->units.kernel && needs_units_pass(w, &w->plan.layers[i])) {
            TRY(sched_build(&w->scheduler, &units, "mlp_units", sched_item_shape(&w->scheduler),
                            NULL, &w->units, error));
        }
    }
    return CLML_OK;
}

static clml_status upload_network(forward_worker *w, clml_error *error)
{
    const clml_mlp_model *model = w->shape.model;
    const size_t bytes = w->plan.setup.weight_count * sizeof(float);
    g_autofree float *padded = calloc(bytes, 1);
    if (!padded) {
        return FAIL_MEMORY(error, "the weights");
    }
    mlp_pad_weights(&w->plan, model->weights, padded);
    TRY(rt_upload_table(w->stream, &w->weights, padded, bytes, "the weights", error));
    TRY(rt_upload_table(w->stream, &w->layers, w->plan.layers,
                        model->info.layer_count * sizeof(mlp_layer), "the layers", error));
    const mlp_neuron unused = {0};
    return rt_upload_table(
        w->stream, &w->neurons, model->info.is_imported ? model->neurons : &unused,
        (model->info.is_imported ? model_neurons(model) : 1) * sizeof unused, "the neurons", error);
}

static clml_status open_worker(void *handle, clml_context *context, void **worker,
                               clml_error *error)
{
    const mlp_forward_shape *shape = handle;
    forward_worker *w = *worker =
        calloc(1, sizeof *w + shape->model->info.layer_count * sizeof *w->passes);
    if (!w) {
        return FAIL_MEMORY(error, "a predictor");
    }
    w->shape = *shape;
    TRY(sched_init(&w->scheduler, rt_context_device(context), "mlp", error));
    TRY(rt_stream_create(w->scheduler.device, &w->stream, error));
    TRY(mlp_plan_forward(&w->scheduler, shape->model, shape->batch_rows, &w->plan, error));
    TRY(upload_network(w, error));
    return w->plan.mode == MLP_FUSED ? build_fused(w, error) : build_layered(w, error);
}

static void release_buffers(void *worker)
{
    forward_worker *w = worker;
    g_clear_pointer(&w->tiles, rt_buffer_release);
    g_clear_pointer(&w->values[0], rt_buffer_release);
    g_clear_pointer(&w->values[1], rt_buffer_release);
    w->chunk_rows = 0;
}

static void close_worker(void *worker)
{
    forward_worker *w = worker;
    rt_stream_destroy(w->stream);
    release_buffers(w);
    for (size_t i = 0; i < w->pass_count; i++) {
        sched_tiled_destroy(&w->passes[i].built);
    }
    rt_kernel_destroy(w->units.kernel);
    rt_buffer_release(w->layers);
    rt_buffer_release(w->weights);
    rt_buffer_release(w->neurons);
    free(w);
}

const dispatch_worker_ops MLP_FORWARD_WORKERS = {open_worker, release_buffers, close_worker, true};

/* ---- Memory ---- */

/* The fused kernel and the packed product take a tile, and their groups loop over the work. */
static bool takes_tile(const forward_worker *w)
{
    return w->plan.mode == MLP_FUSED || w->passes->config.method == MATMUL_PACKED;
}

static clml_status tile_arg(forward_worker *w, rt_arg *out, clml_error *error)
{
    return sched_tile_arg(&w->scheduler, &w->passes->built.tile, w->tile_groups, &w->tiles, out,
                          error);
}

/* What a row takes in each of the two buffers. */
static size_t row_bytes(const forward_worker *w)
{
    size_t widest = size_max(w->plan.layers->in.padded, last_layer(w)->out.padded);
    for (size_t i = 0; i + 1 < w->pass_count; i++) {
        widest = size_max(widest, w->plan.layers[i].out.padded);
    }
    return widest * sizeof(float);
}

static size_t fitting_rows(const forward_worker *w)
{
    const sched *scheduler = &w->scheduler;
    const sched_cost row = {.operations = 2 * (double)w->plan.setup.weight_count};
    size_t rows = size_min(size_min(w->shape.batch_rows, sched_watchdog_tasks(scheduler, row)),
                           size_min(MAX_CHUNK_BYTES, scheduler->buffer_bytes) / row_bytes(w));
    const size_t room = rt_device_free_bytes(scheduler->device) / COUNT_OF(w->values);
    while (rows > MLP_QUAD && rt_buffer_footprint(rows * row_bytes(w)) > room) {
        rows /= 2;
    }
    return size_max(rows / MLP_QUAD, 1) * MLP_QUAD;
}

static clml_status reserve_buffers(forward_worker *w, clml_error *error)
{
    release_buffers(w);
    if (takes_tile(w)) {
        const sched_tiled *built = &w->passes->built;
        w->tile_groups = sched_groups_within(
            &built->tile, rt_device_free_bytes(w->scheduler.device) / TILES_DIVISOR,
            sched_kernel_groups(&w->scheduler, &built->kernel, w->shape.batch_rows));
        TRY(tile_arg(w, &(rt_arg){0}, error));
    }
    const size_t rows = fitting_rows(w);
    for (size_t i = 0; i < COUNT_OF(w->values); i++) {
        TRY(rt_buffer_reserve(w->scheduler.device, &w->values[i], rows * row_bytes(w),
                              "the layers' values", error));
    }
    w->chunk_rows = rows;
    return CLML_OK;
}

/* ---- Launches ---- */

static rt_arg values_arg(const forward_worker *w, size_t pass, rt_access access, size_t floats)
{
    return RT_SLICED(w->values[pass % COUNT_OF(w->values)], access, floats * sizeof(float));
}

static clml_status enqueue_fused(forward_worker *w, uint32_t rows, clml_error *error)
{
    rt_arg tile;
    TRY(tile_arg(w, &tile, error));
    const rt_arg args[] = {RT_VALUE(w->plan.setup),
                           RT_REPLICATED(w->layers),
                           RT_REPLICATED(w->weights),
                           RT_REPLICATED(w->neurons),
                           RT_VALUE(SATURATION),
                           RT_VALUE(rows),
                           values_arg(w, 0, RT_READ, w->plan.layers->in.padded),
                           values_arg(w, 1, RT_WRITE, last_layer(w)->out.padded),
                           tile};
    const size_t groups = size_min(size_div_up(rows, w->plan.setup.tile_rows), w->tile_groups);
    return sched_enqueue(w->stream, &w->passes->built.kernel, "mlp.forward", rows, groups, args,
                         COUNT_OF(args), error);
}

static clml_status enqueue_product(forward_worker *w, size_t index, uint32_t rows,
                                   clml_error *error)
{
    const forward_pass *pass = &w->passes[index];
    const matmul product = describe_product(&w->plan.layers[index], rows);
    const size_t tasks = matmul_tile_count(&pass->config, &product);
    rt_arg args[] = {RT_VALUE(product),
                     RT_REPLICATED(w->values[index % 2]),
                     RT_REPLICATED(w->weights),
                     RT_PRIVATE(w->values[(index + 1) % 2]),
                     {0}};
    size_t arg_count = COUNT_OF(args) - 1;
    size_t groups = sched_groups_for(pass->built.kernel.shape, tasks);
    if (takes_tile(w)) {
        groups = size_min(groups, w->tile_groups);
        TRY(tile_arg(w, &args[arg_count++], error));
    }
    return sched_enqueue(w->stream, &pass->built.kernel, "mlp.forward", tasks, groups, args,
                         arg_count, error);
}

static clml_status enqueue_layered(forward_worker *w, uint32_t rows, clml_error *error)
{
    uint32_t first_neuron = 0;
    for (size_t i = 0; i < w->pass_count; i++) {
        const mlp_layer *layer = &w->plan.layers[i];
        TRY(enqueue_product(w, i, rows, error));
        if (needs_units_pass(w, layer)) {
            const rt_arg args[] = {
                RT_VALUE(*layer),       RT_REPLICATED(w->neurons),
                RT_VALUE(first_neuron), RT_VALUE(SATURATION),
                RT_VALUE(rows),         values_arg(w, i + 1, RT_READ_WRITE, layer->out.padded)};
            TRY(sched_enqueue(w->stream, &w->units, "mlp.units", rows,
                              sched_kernel_groups(&w->scheduler, &w->units, rows), args,
                              COUNT_OF(args), error));
        }
        first_neuron += layer->outputs;
    }
    return CLML_OK;
}

static clml_status enqueue_batch(forward_worker *w, const mlp_batch *batch, clml_error *error)
{
    const size_t input_stride = w->plan.layers->in.padded;
    for (size_t first = 0; first < batch->rows; first += w->chunk_rows) {
        const size_t rows = size_min(w->chunk_rows, batch->rows - first);
        TRY(rt_upload(w->stream, w->values[0], 0, batch->inputs + first * input_stride,
                      rows * input_stride * sizeof(float), error));
        TRY((w->plan.mode == MLP_FUSED ? enqueue_fused : enqueue_layered)(w, rows, error));
        TRY(rt_download(w->stream, w->values[w->pass_count % 2], 0,
                        batch->outputs + first * batch->output_stride,
                        rows * batch->output_stride * sizeof(float), error));
    }
    return CLML_OK;
}

clml_status mlp_forward_batch(void *worker, void *batch, clml_error *error)
{
    forward_worker *w = worker;
    if (w->chunk_rows == 0) {
        TRY(reserve_buffers(w, error));
    }
    ((mlp_batch *)batch)->output_stride = last_layer(w)->out.padded;
    return rt_finish_or_abandon(w->stream, enqueue_batch(w, batch, error), error);
}
