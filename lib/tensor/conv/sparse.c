/* Convolution with pruned weights: the host's side of kernels/tensor/conv_sparse.cl. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "tensor/conv/device.h"
#include "tensor/conv_sparse.h"
#include "tensor/matmul/tile_scratch.h"

extern const unsigned char conv_sparse_cl[];

enum {
    ROW_BYTES = SPARSE_COLUMNS * sizeof(float),
    /* A chunk of strips fits a core's first cache, and leaves a GPU's unit room for more groups. */
    CHUNK_BYTES = 30 << 10,
    MAX_STRIP_ROWS = 4096,
    WARP_ITEMS = 32,
};

/* With more weights than this part, skipping the zeros gains little or nothing. */
static const double MAX_DENSITY = 0.5;

/* What follows from the device and the layer, whatever the input. */
typedef struct sparse_plan {
    sched_shape shape;
    uint32_t lanes;
    uint32_t team_rows;
    uint32_t item_rows; /* The most. */
    uint32_t team_outputs;
    size_t strip_rows;
    size_t strips;
    size_t chunk_strips;
} sparse_plan;

static size_t rows_read(const clml_conv *conv, size_t output_rows)
{
    return (output_rows - 1) * conv->options.stride[0] +
           (conv->weights->info.shape.sides[2] - 1) * conv->options.dilation[0] + 1;
}

static sparse_plan plan_layer(const clml_conv *conv)
{
    const sched *scheduler = conv->weights->info.engine->scheduler;
    const size_t *weights = conv->weights->info.shape.sides;
    sparse_plan plan = {{SCHED_TEAM, scheduler->max_group_items, WARP_ITEMS},
                        .lanes = 4,
                        .team_rows = 8,
                        .item_rows = 2,
                        .team_outputs = 8};
    if (scheduler->max_group_items < WARP_ITEMS) {
        /* The sums of one channel fill half the registers of AVX-512, or most of those of AVX. */
        plan =
            (sparse_plan){{SCHED_GROUP, 1, 1},
                          .lanes = SPARSE_COLUMNS,
                          .team_rows = 1,
                          .item_rows = scheduler->model.unit.lanes >= 2 * SPARSE_COLUMNS ? 14 : 6,
                          .team_outputs = 64};
    }
    plan.team_outputs =
        size_min(plan.team_outputs, size_ceil_pow2(weights[0] / conv->options.groups));
    plan.strip_rows = rows_read(conv, (size_t)plan.team_rows * plan.item_rows);
    plan.strips = weights[1] * weights[3];
    const size_t fitting = size_max(CHUNK_BYTES / ROW_BYTES / plan.strip_rows, 1);
    plan.chunk_strips = size_div_up(plan.strips, size_div_up(plan.strips, fitting));
    return plan;
}

/* ---- Preparing ---- */

/* For g_free. */
static clml_status read_floats(clml_tensor *tensor, float **out, clml_error *error)
{
    const clml_tensor_info *info = &tensor->info;
    *out = g_try_new(float, info->count);
    if (!*out) {
        return FAIL_MEMORY(error, "the weights");
    }
    TRY(clml_tensor_read(tensor, *out, info->count * clml_dtype_bytes(info->dtype), error));
    for (size_t i = info->count; info->dtype == CLML_DTYPE_FLOAT16 && i-- > 0;) {
        uint16_t bits;
        memcpy(&bits, (char *)*out + i * sizeof bits, sizeof bits);
        (*out)[i] = half_to_float(bits);
    }
    return CLML_OK;
}

static void list_entries(const clml_conv *conv, const sparse_plan *plan, const float *weights,
                         uint32_t *starts, sparse_entry *entries)
{
    const size_t *sides = conv->weights->info.shape.sides;
    uint32_t count = 0;
    for (size_t first = 0; first < plan->strips; first += plan->chunk_strips) {
        const size_t strips = size_min(plan->chunk_strips, plan->strips - first);
        for (size_t o = 0; o < sides[0]; o++) {
            *starts++ = count;
            for (size_t tap = 0; tap < strips * sides[2]; tap++) {
                const size_t strip = first + tap / sides[2];
                const size_t i = tap % sides[2];
                const size_t plane = o * sides[1] + strip / sides[3];
                const float weight = weights[(plane * sides[2] + i) * sides[3] + strip % sides[3]];
                const size_t row =
                    (strip - first) * plan->strip_rows + i * conv->options.dilation[0];
                if (weight != 0) {
                    entries[count++] = (sparse_entry){row * ROW_BYTES, weight};
                }
            }
        }
    }
    *starts = count;
}

static clml_status store_pruned(clml_conv *conv, const sparse_plan *plan, const float *weights,
                                size_t count, clml_error *error)
{
    clml_tensor_engine *engine = conv->weights->info.engine;
    const size_t outputs = conv->weights->info.shape.sides[0];
    const size_t start_count = size_div_up(plan->strips, plan->chunk_strips) * outputs + 1;
    g_autofree uint32_t *starts = g_try_new(uint32_t, start_count);
    g_autofree sparse_entry *entries = g_try_new(sparse_entry, count + 1);
    g_autofree float *bias = NULL;
    if (!starts || !entries) {
        return FAIL_MEMORY(error, "the pruned weights");
    }
    list_entries(conv, plan, weights, starts, entries);
    TRY(conv->bias ? read_floats(conv->bias, &bias, error) : CLML_OK);
    TRY(clml_tensor_create(engine, CLML_DTYPE_FLOAT32, &(clml_shape){1, {outputs}}, bias,
                           &conv->pruned.bias, error));
    TRY(clml_tensor_create(engine, CLML_DTYPE_UINT32, &(clml_shape){1, {start_count}}, starts,
                           &conv->pruned.starts, error));
    return clml_tensor_create(engine, CLML_DTYPE_UINT64, &(clml_shape){1, {count}}, entries,
                              &conv->pruned.entries, error);
}

clml_status sparse_conv_prune(clml_conv *conv, clml_error *error)
{
    const clml_tensor_info *info = &conv->weights->info;
    const bool is_forced = conv->options.method == CLML_CONV_SPARSE;
    const sparse_plan plan = plan_layer(conv);
    if (info->dtype == CLML_DTYPE_FLOAT64 || info->count > INT32_MAX ||
        plan.strip_rows > MAX_STRIP_ROWS) {
        return is_forced
                   ? FAIL(error, CLML_ERROR_LIMIT,
                          "CLML_CONV_SPARSE takes fewer than 2^31 weights and tiles that read "
                          "up to %d rows, not %zu and %zu",
                          MAX_STRIP_ROWS, info->count, plan.strip_rows)
                   : CLML_OK;
    }
    g_autofree float *weights = NULL;
    TRY(read_floats(conv->weights, &weights, error));
    size_t count = 0;
    for (size_t i = 0; i < info->count; i++) {
        count += weights[i] != 0;
    }
    return is_forced || (double)count <= MAX_DENSITY * (double)info->count
               ? store_pruned(conv, &plan, weights, count, error)
               : CLML_OK;
}

/* ---- Running ---- */

typedef struct sparse_tiling {
    uint32_t item_rows;
    size_t tiles;  /* In all the images. */
    size_t blocks; /* Of output channels, in all the groups. */
    double operations;
} sparse_tiling;

static sparse_tiling plan_tiles(const clml_conv *conv, const sparse_plan *plan,
                                const window_job *job)
{
    const size_t groups = conv->options.groups;
    const size_t teams = plan->shape.group_items / plan->shape.team_items;
    const size_t down = size_div_up(job->y.output, (size_t)plan->team_rows * plan->item_rows);
    sparse_tiling t = {
        .item_rows = size_div_up(job->y.output, down * plan->team_rows),
        .tiles = job->result.sides[0] * down * size_div_up(job->x.output, SPARSE_COLUMNS),
        .blocks = groups * size_div_up(job->result.sides[1] / groups, teams * plan->team_outputs),
    };
    const size_t rows = (size_t)t.item_rows * plan->team_rows;
    const conv_rates *rates = conv_rates_of(job);
    const double summing = rates->entry * (double)conv->pruned.entries->info.count +
                           rates->list * (double)conv->pruned.starts->info.count;
    const double copying = rates->copy * (double)(t.blocks * plan->strips * rows_read(conv, rows));
    t.operations = 2.0 * SPARSE_COLUMNS * (double)t.tiles * (summing * (double)rows + copying);
    return t;
}

double sparse_conv_seconds(const clml_conv *conv, const window_job *job)
{
    const sched_model *model = &job->input->info.engine->scheduler->model;
    const sparse_plan plan = plan_layer(conv);
    const sparse_tiling tiling = plan_tiles(conv, &plan, job);
    const double idle = MAX(model->units / ((double)tiling.tiles * (double)tiling.blocks), 1);
    const sched_cost cost = {conv_bytes(job), tiling.operations * idle};
    return model->launch_seconds + sched_model_seconds(model, cost);
}

static sparse_job describe(const clml_conv *conv, const sparse_plan *plan, const window_job *job)
{
    const clml_tensor *input = job->input;
    const int64_t *strides = input->layout.strides;
    return (sparse_job){
        .offset = input->layout.offset,
        .strides = {strides[0], strides[1], strides[2], strides[3]},
        .storage_count = (int64_t)(input->storage->bytes / clml_dtype_bytes(input->info.dtype)),
        .chunk_step = strides[1] * (int64_t)size_div_up(plan->chunk_strips, job->x.window),
        .groups = conv->options.groups,
        .group_inputs = conv->weights->info.shape.sides[1],
        .group_outputs = job->result.sides[1] / conv->options.groups,
        .window_width = job->x.window,
        .strip_rows = plan->strip_rows,
        .chunk_strips = plan->chunk_strips,
        .input_height = (int32_t)job->y.input,
        .input_width = (int32_t)job->x.input,
        .height = (int32_t)job->y.output,
        .width = (int32_t)job->x.output,
        .above = (int32_t)job->y.before,
        .left = (int32_t)job->x.before,
        .stride_x = (int32_t)job->x.stride,
        .dilation_x = (int32_t)job->x.dilation,
        .negative_slope = (float)conv->options.negative_slope,
    };
}

static clml_status build(const clml_conv *conv, const sparse_plan *plan, uint32_t item_rows,
                         const sched_tile *tile, sched_kernel *out, clml_error *error)
{
    char defines[200];
    snprintf(defines, sizeof defines,
             "-DTENSOR_LANES=%u -DITEM_ROWS=%u -DTEAM_OUTPUTS=%u -DSTRIDE_Y=%u -DIS_HALF=%d "
             "-DCONV_ACTIVATION=%d -DCONV_DOUBLES=0",
             plan->lanes, item_rows, plan->team_outputs, conv->options.stride[0],
             conv->weights->info.dtype == CLML_DTYPE_FLOAT16, (int)conv->options.activation);
    const rt_program program = {"tensor", (const char *)conv_sparse_cl, defines};
    TRY(engine_kernel(conv->weights->info.engine, &program, "conv_sparse", plan->shape, tile, out,
                      error));
    if (out->shape.team_items != plan->shape.team_items) {
        return FAIL(error, CLML_ERROR_LIMIT, "CLML_CONV_SPARSE needs groups of %u work-items",
                    plan->shape.team_items);
    }
    return CLML_OK;
}

clml_status sparse_conv_convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                                 clml_error *error)
{
    clml_tensor_engine *engine = job->input->info.engine;
    const sched *scheduler = engine->scheduler;
    sparse_plan plan = plan_layer(conv);
    const sched_tile tile =
        sched_plan_memory(scheduler, plan.chunk_strips * plan.strip_rows * ROW_BYTES, 0);
    sched_kernel kernel;
    TRY(build(conv, &plan, plan_tiles(conv, &plan, job).item_rows, &tile, &kernel, error));
    plan.shape = kernel.shape;
    const sparse_tiling tiling = plan_tiles(conv, &plan, job);
    const size_t tasks = size_mul(tiling.tiles, tiling.blocks);
    if (tasks > INT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT, "the result %s is too large for CLML_CONV_SPARSE",
                    shape_to_text(&job->result).text);
    }
    const size_t groups = sched_kernel_groups(scheduler, &kernel, tasks);
    g_autoptr(clml_tensor) result = NULL;
    g_autoptr(clml_tensor) scratch = NULL;
    TRY(tensor_new(engine, job->input->info.dtype, &job->result, &result, error));
    TRY(tile_scratch_new(engine, &tile, groups, &scratch, error));
    const pruned_weights *pruned = &conv->pruned;
    clml_tensor *const used[] = {job->input,   pruned->starts, pruned->entries,
                                 pruned->bias, result,         scratch};
    TRY(tensor_hold_on_device(engine, used, COUNT_OF(used), error));

    sparse_job part = describe(conv, &plan, job);
    part.used_rows = rows_read(conv, (size_t)tiling.item_rows * plan.team_rows);
    part.tile_bytes = tile.bytes;
    const rt_arg args[] = {RT_VALUE(part),
                           RT_REPLICATED(job->input->storage->buffer),
                           RT_REPLICATED(pruned->starts->storage->buffer),
                           RT_REPLICATED(pruned->entries->storage->buffer),
                           RT_REPLICATED(pruned->bias->storage->buffer),
                           RT_PRIVATE(result->storage->buffer),
                           tile_scratch_arg(&tile, scratch)};
    const size_t most =
        sched_watchdog_tasks(scheduler, (sched_cost){0, tiling.operations / (double)tasks});
    for (; part.first_task < tasks; part.first_task = part.end_task) {
        const size_t count = size_min(most, tasks - part.first_task);
        part.end_task = part.first_task + count;
        TRY(sched_enqueue(engine->stream, &kernel, "tensor.conv_sparse", count, groups, args,
                          COUNT_OF(args), error));
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
