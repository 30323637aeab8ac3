/* Convolution with pruned weights: the host's side of kernels/tensor/conv_sparse*.cl. */
#include <string.h>

#include "core/error.h"
#include "tensor/conv/device.h"
#include "tensor/conv_sparse.h"
#include "tensor/matmul/tile_scratch.h"

extern const unsigned char conv_sparse_cl[];
extern const unsigned char conv_sparse_boxes_cl[];

enum {
    /* A chunk of strips fits a core's first cache, and leaves a GPU's unit room for more groups. */
    CHUNK_BYTES = 30 << 10,
    MAX_STRIP_BYTES = 256 << 10,
    WARP_ITEMS = 32,
    TASK_TILES = 4,
};

/* With more weights than this part, skipping the zeros gains little or nothing. */
static const double MAX_DENSITY = 0.5;

/* What follows from the device and the layer, whatever the input. */
typedef struct sparse_plan {
    sched_shape shape;
    uint32_t columns; /* Of a tile of outputs. */
    uint32_t rows;    /* The most. */
    uint32_t task_tiles;
    uint32_t team_outputs;
    size_t strip_taps; /* The window's columns that read one strip. */
    size_t strip_rows;
    size_t pitch;
    size_t strips;
    size_t chunk_strips;
} sparse_plan;

/* The inputs that some adjacent outputs read along axis 0 or 1. */
static size_t span(const clml_conv *conv, size_t axis, size_t outputs)
{
    return (outputs - 1) * conv->options.stride[axis] +
           (conv->weights->info.shape.sides[2 + axis] - 1) * conv->options.dilation[axis] + 1;
}

static bool has_boxes(const sparse_plan *plan)
{
    return plan->shape.team_items > 1;
}

static size_t strip_bytes(const sparse_plan *plan)
{
    return size_mul(size_mul(plan->strip_rows, plan->pitch), sizeof(float));
}

static sparse_plan plan_layer(const clml_conv *conv)
{
    const sched *scheduler = conv->weights->info.engine->scheduler;
    const size_t *weights = conv->weights->info.shape.sides;
    /* The sums of one channel fill half the registers of AVX-512, or most of those of AVX. */
    sparse_plan plan = {{SCHED_GROUP, 1, 1},
                        .columns = SPARSE_COLUMNS,
                        .rows = scheduler->model.unit.lanes >= 2 * SPARSE_COLUMNS ? 14 : 6,
                        .task_tiles = 1,
                        .team_outputs = 64,
                        .strip_taps = 1,
                        .pitch = SPARSE_COLUMNS};
    if (scheduler->max_group_items >= WARP_ITEMS) {
        /* With an odd number of tile sides in the pitch, a warp's four rows are in different banks.
         */
        const size_t sides = size_div_up(TASK_TILES * span(conv, 1, SPARSE_SIDE), SPARSE_SIDE);
        plan = (sparse_plan){{SCHED_TEAM, scheduler->max_group_items, WARP_ITEMS},
                             .columns = SPARSE_SIDE,
                             .rows = SPARSE_SIDE,
                             .task_tiles = TASK_TILES,
                             .team_outputs = 4,
                             .strip_taps = weights[3],
                             .pitch = (sides | 1) * SPARSE_SIDE};
    }
    plan.team_outputs =
        size_min(plan.team_outputs, size_ceil_pow2(weights[0] / conv->options.groups));
    plan.strip_rows = span(conv, 0, plan.rows);
    plan.strips = weights[1] * weights[3] / plan.strip_taps;
    const size_t fitting = size_max(CHUNK_BYTES / strip_bytes(&plan), 1);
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
            for (size_t tap = 0; tap < strips * plan->strip_taps * sides[2]; tap++) {
                const size_t column =
                    first * plan->strip_taps + tap / sides[2]; /* Of all windows. */
                const size_t i = tap % sides[2];
                const size_t plane = o * sides[1] + column / sides[3];
                const float weight = weights[(plane * sides[2] + i) * sides[3] + column % sides[3]];
                const size_t row = (column / plan->strip_taps - first) * plan->strip_rows +
                                   i * conv->options.dilation[0];
                const size_t at =
                    row * plan->pitch + column % plan->strip_taps * conv->options.dilation[1];
                if (weight != 0) {
                    entries[count++] = (sparse_entry){at * sizeof(float), weight};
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
        strip_bytes(&plan) > MAX_STRIP_BYTES) {
        return is_forced
                   ? FAIL(error, CLML_ERROR_LIMIT,
                          "CLML_CONV_SPARSE takes fewer than 2^31 weights and tiles that read "
                          "up to %d bytes of a channel, not %zu and %zu",
                          MAX_STRIP_BYTES, info->count, strip_bytes(&plan))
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
    uint32_t rows; /* Of a tile. */
    size_t tiles;  /* In all the images, with those of one task as one. */
    size_t blocks; /* Of output channels, in all the groups. */
    double operations;
} sparse_tiling;

static sparse_tiling plan_tiles(const clml_conv *conv, const sparse_plan *plan,
                                const window_job *job)
{
    const size_t groups = conv->options.groups;
    const size_t teams = plan->shape.group_items / plan->shape.team_items;
    const size_t down = size_div_up(job->y.output, plan->rows);
    sparse_tiling t = {
        .rows = has_boxes(plan) ? plan->rows : size_div_up(job->y.output, down),
        .tiles =
            size_div_up(job->result.sides[0] * down * size_div_up(job->x.output, plan->columns),
                        plan->task_tiles),
        .blocks = groups * size_div_up(job->result.sides[1] / groups, teams * plan->team_outputs),
    };
    const conv_rates *rates = conv_rates_of(job);
    const double summing = rates->entry * (double)conv->pruned.entries->info.count +
                           rates->list * (double)conv->pruned.starts->info.count;
    const double copying =
        rates->copy * (double)(t.blocks * plan->strips * span(conv, 0, t.rows) * plan->pitch);
    t.operations =
        2 * (double)t.tiles * (summing * t.rows * plan->columns * plan->task_tiles + copying);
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
        .images = job->result.sides[0],
    };
}

static clml_status build(const clml_conv *conv, const sparse_plan *plan, uint32_t rows,
                         const sched_tile *tile, sched_kernel *out, clml_error *error)
{
    const uint32_t *stride = conv->options.stride;
    g_autofree char *geometry =
        has_boxes(plan)
            ? g_strdup_printf(
                  "-DTASK_TILES=%u -DBOX_ROWS=%zu -DBOX_COLUMNS=%zu -DPITCH=%zu -DSTRIDE_X=%u",
                  plan->task_tiles, plan->strip_rows, span(conv, 1, SPARSE_SIDE), plan->pitch,
                  stride[1])
            : g_strdup_printf("-DITEM_ROWS=%u", rows);
    g_autofree char *defines = g_strdup_printf(
        "%s -DTEAM_OUTPUTS=%u -DSTRIDE_Y=%u -DIS_HALF=%d -DCONV_ACTIVATION=%d -DCONV_DOUBLES=0",
        geometry, plan->team_outputs, stride[0], conv->weights->info.dtype == CLML_DTYPE_FLOAT16,
        (int)conv->options.activation);
    const rt_program program = {
        "tensor", (const char *)(has_boxes(plan) ? conv_sparse_boxes_cl : conv_sparse_cl), defines};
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
    const sched_tile tile = sched_plan_memory(scheduler, plan.chunk_strips * strip_bytes(&plan), 0);
    sched_kernel kernel;
    TRY(build(conv, &plan, plan_tiles(conv, &plan, job).rows, &tile, &kernel, error));
    plan.shape = kernel.shape;
    const sparse_tiling tiling = plan_tiles(conv, &plan, job);
    const size_t tasks = size_mul(tiling.tiles, tiling.blocks);
    if (tasks > INT32_MAX / plan.task_tiles) {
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
    part.used_rows = span(conv, 0, tiling.rows);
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
