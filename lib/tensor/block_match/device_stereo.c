/* Block stereo on a device: the engine filters the pictures, and a kernel of its own matches them.
 */
#include <stdio.h>

#include "core/error.h"
#include "tensor/block_match/backend.h"
#include "tensor/ranged/ranged.h"

extern const unsigned char stereo_match_cl[];

enum {
    SERIAL_LANES = 16,
    MOST_TILE_COLUMNS = 64,
    LEAST_TILE_COLUMNS = 16,
    UNCACHED_TILE_COLUMNS = 128,
    SCRATCH_BYTES = 64 << 20, /* For all groups' tiles, where those are not in local memory. */
};

/* The clipped Sobel gradient plus the cap. OpenCV leaves it flat in the outer columns, and in the
 * last row of an odd height. */
static clml_status prefilter(const stereo_job *job, clml_tensor *picture, clml_tensor **out,
                             clml_error *error)
{
    const clml_inner_product sobel = {
        .parallel_axes = 2,
        .accumulation_axes = 2,
        .sizes = {job->height, job->width, 3, 2},
        .inputs = {{.name = "pixel",
                    .tensor = picture,
                    .index = {{{1, 0, 1, 0}, -1}, {{0, 1, 0, 2}, -1}},
                    .dtype = CLML_DTYPE_INT32,
                    .border = CLML_BORDER_REFLECT_101},
                   {.name = "y", .index = {{{1}, 0}}, .dtype = CLML_DTYPE_INT32},
                   {.name = "x", .index = {{{0, 1}, 0}}, .dtype = CLML_DTYPE_INT32},
                   {.name = "dy", .index = {{{0, 0, 1}, -1}}, .dtype = CLML_DTYPE_INT32},
                   {.name = "dx", .index = {{{0, 0, 0, 2}, -1}}, .dtype = CLML_DTYPE_INT32}},
        .constants = {{.name = "cap", .dtype = CLML_DTYPE_INT32, .integer = job->cap},
                      {.name = "end_y", .dtype = CLML_DTYPE_INT32, .integer = job->height & ~1},
                      {.name = "end_x", .dtype = CLML_DTYPE_INT32, .integer = job->width - 1}},
        .results = {{.name = "filtered", .dtype = CLML_DTYPE_UINT16}},
        .strategy = {.state = {{.name = "g", .dtype = CLML_DTYPE_INT32}},
                     .loop = "g += pixel * (dx * (2 - dy * dy));",
                     .post = "const vint clipped = g < -cap ? -cap : g > cap ? cap : g;"
                             "const vint is_inside = (x > 0) & (x < end_x) & (y < end_y);"
                             "filtered = to_ushort(is_inside ? clipped + cap : cap);",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    return ranged_run(picture->info.engine, &sobel, out, "tensor.stereo_prefilter", error);
}

typedef struct stereo_plan {
    sched_kernel kernel;
    sched_tile memory;
    stereo_tiles tiles;
    size_t tile_count;
} stereo_plan;

/* The widest tile that fits local memory, or else one in global memory. */
static void plan_columns(const sched *scheduler, const stereo_job *job, size_t cost_bytes,
                         size_t lanes, stereo_plan *plan)
{
    /* An odd number of words, or of vectors, keeps the columns in different banks or cache sets. */
    const size_t unit = size_max(lanes, sizeof(uint32_t) / cost_bytes);
    plan->tiles.pitch = (job->disparities / unit | 1) * unit;
    for (size_t columns = MOST_TILE_COLUMNS;; columns /= 2) {
        plan->tiles.columns = columns < LEAST_TILE_COLUMNS ? UNCACHED_TILE_COLUMNS : columns;
        const size_t with_halo = plan->tiles.columns + 2 * (size_t)job->radius;
        const size_t costs = (plan->tiles.columns + with_halo) * plan->tiles.pitch + with_halo;
        plan->memory = sched_plan_memory(scheduler, costs * cost_bytes, 0);
        if (plan->memory.is_cached || columns < LEAST_TILE_COLUMNS) {
            plan->tiles.bytes = plan->memory.bytes;
            return;
        }
    }
}

static clml_status make_plan(clml_tensor_engine *engine, const stereo_job *job, stereo_plan *plan,
                             clml_error *error)
{
    const sched *scheduler = engine->scheduler;
    const int block = 2 * job->radius + 1;
    const clml_dtype cost =
        2 * job->cap * block * block < UINT16_MAX ? CLML_DTYPE_UINT16 : CLML_DTYPE_UINT32;
    const size_t lanes = scheduler->vector == 1 ? 1 : SERIAL_LANES;
    plan_columns(scheduler, job, clml_dtype_bytes(cost), lanes, plan);

    char defines[80];
    snprintf(defines, sizeof defines, "-DSTEREO_COST=%s -DSTEREO_NEGATIVE=%d -DTENSOR_LANES=%zu",
             dtype_kernel_name(cost), job->max_disparity + 1 < job->disparities, lanes);
    const rt_program program = {"tensor", (const char *)stereo_match_cl, defines};
    /* The scheduler gives a work-item two parts, and each disparity should have a work-item. */
    const sched_work work = {.parts = 2 * (size_t)job->disparities, .needs_group = true};
    TRY(engine_kernel(engine, &program, "stereo_match", sched_choose(scheduler, work),
                      &plan->memory, &plan->kernel, error));

    const size_t rows = job->height - 2 * job->radius;
    plan->tiles.across = size_div_up(job->end_x - job->first_x, plan->tiles.columns);
    const sched_tiling tiling = {plan->tiles.across, rows, job->radius, 1};
    plan->tiles.rows = sched_model_tile_length(plan->kernel.occupancy, tiling);
    plan->tile_count = plan->tiles.across * size_div_up(rows, plan->tiles.rows);
    return CLML_OK;
}

clml_status device_stereo(const stereo_job *job, clml_tensor *left, clml_tensor *right,
                          clml_tensor *result, clml_error *error)
{
    clml_tensor_engine *engine = left->info.engine;
    g_autoptr(clml_tensor) a = NULL;
    g_autoptr(clml_tensor) b = NULL;
    g_autoptr(clml_tensor) scratch = NULL;
    stereo_plan plan;
    TRY(prefilter(job, left, &a, error));
    TRY(prefilter(job, right, &b, error));
    TRY(make_plan(engine, job, &plan, error));
    const size_t groups =
        plan.memory.is_cached
            ? size_min(plan.tile_count, INT32_MAX / plan.kernel.shape.group_items)
            : sched_groups_within(
                  &plan.memory, SCRATCH_BYTES,
                  sched_kernel_groups(engine->scheduler, &plan.kernel, plan.tile_count));
    if (!plan.memory.is_cached) {
        TRY(tensor_new(engine, CLML_DTYPE_UINT8, &(clml_shape){2, {groups, plan.memory.bytes}},
                       &scratch, error));
    }
    TRY(tensor_hold_on_device(engine, (clml_tensor *[]){a, b, result, scratch}, 4, error));

    /* Each cost of a tile takes about this many operations. */
    const double operations = 40.0 * plan.tiles.rows * plan.tiles.columns * job->disparities;
    const size_t most =
        size_max(sched_watchdog_tasks(engine->scheduler, (sched_cost){.operations = operations}),
                 engine->scheduler->model.units);
    for (uint64_t first = 0, end; first < plan.tile_count; first = end) {
        end = size_min(size_add(first, most), plan.tile_count);
        const rt_arg args[] = {
            RT_VALUE(*job),
            RT_VALUE(plan.tiles),
            RT_VALUE(first),
            RT_VALUE(end),
            RT_REPLICATED(a->storage->buffer),
            RT_REPLICATED(b->storage->buffer),
            RT_PRIVATE(result->storage->buffer),
            scratch ? RT_PRIVATE(scratch->storage->buffer) : RT_LOCAL(plan.memory.bytes),
        };
        TRY(sched_enqueue(engine->stream, &plan.kernel, "tensor.stereo", end - first,
                          size_min(groups, end - first), args, COUNT_OF(args), error));
    }
    return CLML_OK;
}
