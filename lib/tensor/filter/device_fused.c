/* Launches kernels/tensor/filter_rectangle.cl, which says why it is written by hand. */
#include "core/error.h"
#include "tensor/filter/device.h"
#include "tensor/rectangle_layout.h"

extern const unsigned char filter_rectangle_cl[];

enum {
    GPU_TILE_BYTES = 16384,
    CPU_TILE_BYTES = 65536, /* Long rows suit its prefetcher. */
    MAX_CHANNELS = 4,
    MAX_ELEMENTS = 1 << 30, /* The kernel counts in ints. */
    GROUP_ITEMS = 256,
    OUTPUT_ALIGNMENT = 16 /* Elements; a multiple of any number of lanes. */
};

typedef struct fused_plan {
    size_t rows; /* Of a tile. */
    size_t columns;
    size_t outputs; /* In each of its rows. */
    sched_tile tile;
    sched_kernel kernel;
} fused_plan;

static bool is_taken(const filter_job *job)
{
    const clml_tensor *image = job->image;
    const int64_t channels = (int64_t)image->info.shape.sides[FILTER_CHANNEL];
    return image->info.engine->scheduler->use_fusion &&
           filter_real_dtype(job) == CLML_DTYPE_FLOAT32 &&
           MAX(job->sides[FILTER_Y], job->sides[FILTER_X]) <= RECTANGLE_MAX_SIDE &&
           size_max(image->info.count, image->storage->bytes) < MAX_ELEMENTS &&
           channels <= MAX_CHANNELS && image->layout.strides[FILTER_X] == channels &&
           (channels == 1 || image->layout.strides[FILTER_CHANNEL] == 1);
}

static clml_status make_plan(const filter_job *job, fused_plan *plan, clml_error *error)
{
    static const char *const FOLDS[] = {"sum", "least", "greatest"};
    clml_tensor_engine *engine = job->image->info.engine;
    const sched *scheduler = engine->scheduler;
    const clml_dtype work = filter_work_dtype(job, job->sides[FILTER_Y] * job->sides[FILTER_X]);
    const size_t channels = job->image->info.shape.sides[FILTER_CHANNEL];
    const size_t halo = (job->sides[FILTER_X] - 1) * channels;
    const size_t bytes = scheduler->vector == 1 ? GPU_TILE_BYTES : CPU_TILE_BYTES;
    const size_t cells = bytes / clml_dtype_bytes(work);
    plan->rows = scheduler->vector == 1 && 4 * halo <= cells / 16 ? 16 : 8;
    plan->columns = cells / plan->rows;
    plan->outputs = (plan->columns - halo) / OUTPUT_ALIGNMENT * OUTPUT_ALIGNMENT;
    plan->tile = sched_plan_memory(scheduler, RECTANGLE_LIST_BYTES + bytes, 0);

    const char *finish = job->fold != FILTER_SUM      ? "plain"
                         : dtype_is_float(job->dtype) ? "scaled"
                         : job->is_fixed_point        ? "truncated"
                                                      : "rounded";
    const int lanes = scheduler->vector == 1 ? 4 : 16;
    g_autofree char *defines = g_strdup_printf(
        "-DPIXEL=%s -DWORK=%s -DRESULT=%s -DFOLD=fold_%s -DFINISH=finish_%s -DLEAST=%d -DMOST=%d "
        "-DSIDE_Y=%d -DSIDE_X=%d -DCHANNELS=%zu -DHAS_CONSTANT_BORDER=%d -DTILE_ROWS=%zu "
        "-DTILE_COLUMNS=%zu -DTILE_OUTPUTS=%zu -DTENSOR_LANES=%d",
        dtype_kernel_name(job->image->info.dtype), dtype_kernel_name(work),
        dtype_kernel_name(job->dtype), job->axis_weights[FILTER_X] ? "weighted" : FOLDS[job->fold],
        finish, (int)filter_nearest(job->dtype, INT16_MIN),
        (int)filter_nearest(job->dtype, UINT16_MAX), (int)job->sides[FILTER_Y],
        (int)job->sides[FILTER_X], channels, job->border == CLML_BORDER_CONSTANT, plan->rows,
        plan->columns, plan->outputs, lanes);
    const rt_program program = {"tensor", (const char *)filter_rectangle_cl, defines};
    const sched_work task = {.parts = (size_t)2 * GROUP_ITEMS, .needs_group = true};
    return engine_kernel(engine, &program, "filter_rectangle", sched_choose(scheduler, task),
                         &plan->tile, &plan->kernel, error);
}

static rectangle_job describe(const filter_job *job, const fused_plan *plan)
{
    const size_t *sides = job->image->info.shape.sides;
    const size_t strips = size_div_up(sides[FILTER_X] * sides[FILTER_CHANNEL], plan->outputs);
    rectangle_job described = {
        .offset = (int32_t)job->image->layout.offset,
        .pitch = (int32_t)job->image->layout.strides[FILTER_Y],
        .height = (int32_t)sides[FILTER_Y],
        .width = (int32_t)sides[FILTER_X],
        .anchor_y = (int32_t)job->anchors[FILTER_Y],
        .anchor_x = (int32_t)job->anchors[FILTER_X],
        .border = job->border,
        .strips = (int32_t)strips,
        .tiles = (int32_t)(strips * size_div_up(sides[FILTER_Y], plan->rows)),
        .border_value = (float)job->border_value,
        .scale = (float)job->scale,
        .delta = (float)job->delta,
    };
    for (int axis = FILTER_Y; axis <= FILTER_X; axis++) {
        for (int64_t i = 0; job->axis_weights[axis] && i < job->sides[axis]; i++) {
            described.weights[axis][i] = (float)job->axis_weights[axis][i];
        }
    }
    return described;
}

clml_status filter_run_fused(const filter_job *job, clml_tensor **out, clml_error *error)
{
    if (!is_taken(job)) {
        return CLML_OK;
    }
    clml_tensor_engine *engine = job->image->info.engine;
    fused_plan plan;
    TRY(make_plan(job, &plan, error));
    const rectangle_job described = describe(job, &plan);
    size_t groups = described.tiles;
    g_autoptr(clml_tensor) scratch = NULL;
    if (!plan.tile.is_cached) {
        groups = sched_kernel_groups(engine->scheduler, &plan.kernel, groups);
        TRY(tensor_new(engine, CLML_DTYPE_UINT8, &(clml_shape){2, {groups, plan.tile.bytes}},
                       &scratch, error));
    }
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(engine, job->dtype, &job->image->info.shape, &result, error));
    clml_error problem;
    if (tensor_hold_on_device(engine, (clml_tensor *[]){job->image, result, scratch}, 3,
                              &problem)) {
        return problem.status == CLML_ERROR_MEMORY
                   ? CLML_OK
                   : FAIL(error, problem.status, "%s", problem.message);
    }
    const rt_arg args[] = {
        RT_REPLICATED(job->image->storage->buffer),
        RT_PRIVATE(result->storage->buffer),
        RT_VALUE(described),
        scratch ? RT_PRIVATE(scratch->storage->buffer) : RT_LOCAL(plan.tile.bytes),
    };
    TRY(sched_enqueue(engine->stream, &plan.kernel, "tensor.filter", described.tiles, groups, args,
                      COUNT_OF(args), error));
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
