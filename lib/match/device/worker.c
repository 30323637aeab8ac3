#include "match/device/worker.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"

extern const unsigned char match_tensor_cl[];
extern const unsigned char match_tiles_cl[];

enum {
    /* The kernels need many registers, so small groups give a higher occupancy. */
    GROUP_ROWS_WANTED = 256,
    /* Enough to amortize two barriers, and few enough for a CPU's L1 cache. */
    TILE_COLUMNS = 32,
    TENSOR_REGISTERS = 168, /* What the compiled match_tensor needs. */
    WORK_DIVISOR = 16,      /* Each working buffer may take this part of the free device memory. */
    NEAREST_BLOCK_BYTES = MATCH_BLOCK * sizeof(match_nearest),
    MINIMA_BLOCK_BYTES = MATCH_BLOCK * sizeof(uint32_t),
};

static const char PROGRAM_NAME[] = "descriptor matching";

/* ---- The kernels ---- */

/* All come from one program, so they share its shape. A group of the others takes one block. */
static clml_status build(match_worker *worker, const rt_program *program, const char *search,
                         sched_shape shape, clml_error *error)
{
    const sched *scheduler = &worker->scheduler;
    const sched_tile *tile = &worker->search.tile;
    TRY(sched_build(scheduler, program, search, shape, tile, &worker->search.kernel, error));
    shape = worker->search.kernel.shape;
    TRY(sched_build(scheduler, program, "match_merge", shape, tile, &worker->merge, error));
    TRY(sched_build(scheduler, program, "match_select", shape, tile, &worker->select, error));
    return sched_build(scheduler, program, "match_keys", shape, tile, &worker->keys, error);
}

/* Under granularity=team, any device runs the kernel in its portable form. */
static bool can_use_tensors(const sched *scheduler)
{
    return (scheduler->ptx_level >= MATCH_TENSOR_PTX || scheduler->forced == SCHED_TEAM) &&
           scheduler->max_group_items >= MATCH_TENSOR_ITEMS &&
           sched_plan_memory(scheduler, MATCH_TENSOR_LOCAL_BYTES, 0).is_cached;
}

static clml_status build_tensor(match_worker *worker, clml_error *error)
{
    const rt_program program = {PROGRAM_NAME, (const char *)match_tensor_cl, ""};
    const sched_shape shape = {SCHED_GROUP, MATCH_TENSOR_ITEMS, MATCH_TENSOR_ITEMS};
    worker->search.tile = sched_plan_memory(&worker->scheduler, MATCH_TENSOR_LOCAL_BYTES, 0);
    TRY(build(worker, &program, "match_tensor", shape, error));
    if (worker->search.kernel.shape.group_items != MATCH_TENSOR_ITEMS) {
        return FAIL(error, CLML_ERROR_DEVICE, "match_tensor cannot run in groups of %d",
                    MATCH_TENSOR_ITEMS);
    }
    worker->search.kernel.occupancy = sched_model_occupancy(
        &worker->scheduler.model, MATCH_TENSOR_ITEMS, MATCH_TENSOR_LOCAL_BYTES, TENSOR_REGISTERS);
    return CLML_OK;
}

static clml_status build_tiles(match_worker *worker, clml_error *error)
{
    const sched *scheduler = &worker->scheduler;
    const bool is_packed = scheduler->ptx_level >= MATCH_DP4A_PTX && scheduler->vector == 1;
    /* A GPU's work-item has registers for only one row of floats. */
    const uint32_t row_vectors = is_packed || scheduler->vector != 1 ? 2 : 1;
    sched_shape shape =
        sched_choose(scheduler, (sched_work){.parts = GROUP_ROWS_WANTED, .needs_group = true});
    shape.group_items = shape.team_items =
        size_min(shape.group_items, MATCH_BLOCK / row_vectors / scheduler->vector);
    const uint32_t slots = size_min(shape.group_items, SCHED_BANKS);
    const sched_tile_request request = {
        .footprint_width = 1,
        .footprint_height = 1,
        .step = 1,
        .task_bytes =
            (is_packed ? MATCH_BYTES : MATCH_BYTES * sizeof(float)) + slots * sizeof(uint32_t),
        .max_cells = TILE_COLUMNS,
        .max_tasks = TILE_COLUMNS,
    };
    const sched_tile tile = worker->search.tile = sched_plan_tile(scheduler, &request);
    char defines[160];
    snprintf(defines, sizeof defines,
             "-DMATCH_TILE_COLUMNS=%u -DMATCH_TILE_BYTES=%u -DMATCH_SLOTS=%u "
             "-DMATCH_ROW_VECTORS=%u -DMATCH_PACKED=%d",
             tile.columns * tile.rows, tile.bytes, slots, row_vectors, is_packed);
    const rt_program program = {PROGRAM_NAME, (const char *)match_tiles_cl, defines};
    return build(worker, &program, "match_tiles", shape, error);
}

clml_status match_worker_open(match_worker *worker, rt_device *device, clml_error *error)
{
    TRY(sched_init(&worker->scheduler, device, "match", error));
    TRY(rt_stream_create(device, &worker->stream, error));
    worker->uses_tensors = can_use_tensors(&worker->scheduler);
    return worker->uses_tensors ? build_tensor(worker, error) : build_tiles(worker, error);
}

void match_worker_release_buffers(match_worker *worker)
{
    rt_buffer **const buffers[] = {
        &worker->search.scratch, &worker->slabs,   &worker->partial, &worker->minima,
        &worker->rows,           &worker->columns, &worker->runs,    &worker->kept,
    };
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        g_clear_pointer(buffers[i], rt_buffer_release);
    }
}

void match_worker_close(match_worker *worker)
{
    rt_stream_destroy(worker->stream);
    match_worker_release_buffers(worker);
    rt_host_release(&worker->host_runs);
    rt_host_release(&worker->host_kept);
    sched_tiled_destroy(&worker->search);
    rt_kernel_destroy(worker->merge.kernel);
    rt_kernel_destroy(worker->select.kernel);
    rt_kernel_destroy(worker->keys.kernel);
}

/* ---- Memory ---- */

void match_worker_budget(match_worker *worker, size_t most_bytes)
{
    const sched *scheduler = &worker->scheduler;
    worker->work_bytes = size_min(rt_device_free_bytes(scheduler->device) / WORK_DIVISOR,
                                  size_min(scheduler->buffer_bytes, most_bytes));
}

/* The hardware hands out the groups of match_tensor, one for each task. */
static size_t search_groups(const match_worker *worker, size_t tasks)
{
    return worker->uses_tensors
               ? tasks
               : sched_groups_within(
                     &worker->search.tile, worker->work_bytes,
                     sched_kernel_groups(&worker->scheduler, &worker->search.kernel, tasks));
}

static clml_status reserve(match_worker *worker, const uint32_t *count, rt_arg *tile,
                           clml_error *error)
{
    rt_device *device = worker->scheduler.device;
    const size_t slabs = size_max(worker->launch.slabs, 1);
    TRY(rt_buffer_reserve(device, &worker->slabs, slabs * sizeof(match_slab), "the pairs", error));
    TRY(rt_buffer_reserve(device, &worker->partial,
                          (size_t)count[MATCH_TASKS] * NEAREST_BLOCK_BYTES, "the partial matches",
                          error));
    TRY(rt_buffer_reserve(device, &worker->minima,
                          (size_t)count[MATCH_MINIMA_BLOCKS] * MINIMA_BLOCK_BYTES,
                          "the partial cross-check", error));
    TRY(rt_buffer_reserve(device, &worker->rows,
                          (size_t)count[MATCH_ROW_BLOCKS] * NEAREST_BLOCK_BYTES, "the matches",
                          error));
    TRY(rt_buffer_reserve(device, &worker->columns,
                          (size_t)count[MATCH_COLUMN_BLOCKS] * NEAREST_BLOCK_BYTES,
                          "the cross-check", error));
    return sched_tiled_arg(&worker->scheduler, &worker->search,
                           search_groups(worker, count[MATCH_TASKS]), tile, error);
}

static size_t blocks_of(size_t descriptors)
{
    return size_div_up(descriptors, MATCH_BLOCK);
}

clml_status match_worker_reserve_most(match_worker *worker, pair_size size, bool cross_check,
                                      clml_error *error)
{
    const size_t rows = blocks_of(size.rows);
    const size_t columns = blocks_of(size.columns);
    const size_t tasks = size_max(worker->work_bytes / NEAREST_BLOCK_BYTES, rows);
    const size_t minima = size_max(worker->work_bytes / MINIMA_BLOCK_BYTES, 1);
    const uint32_t count[MATCH_UNITS] = {
        [MATCH_TASKS] = size_min(rows * columns, tasks),
        [MATCH_ROW_BLOCKS] = rows,
        [MATCH_COLUMN_BLOCKS] = cross_check ? columns : 0,
        [MATCH_MINIMA_BLOCKS] = cross_check ? size_min(rows * columns, minima) : 0,
    };
    rt_arg tile;
    return reserve(worker, count, &tile, error);
}

/* ---- The launches ---- */

void match_worker_start(match_worker *worker, match_rules rules)
{
    worker->launch = (match_launch){.rules = rules};
}

void match_worker_add_slab(match_worker *worker, size_t a_block, size_t b_block, pair_size size)
{
    match_launch *launch = &worker->launch;
    match_slab *slab = &worker->table[launch->slabs++];
    *slab = (match_slab){a_block, b_block, size.rows, size.columns, {0}};
    memcpy(slab->first, launch->count, sizeof slab->first);
    const size_t checked_blocks = launch->rules.cross_check ? blocks_of(size.columns) : 0;
    launch->count[MATCH_ROW_BLOCKS] += blocks_of(size.rows);
    launch->count[MATCH_COLUMN_BLOCKS] += checked_blocks;
    launch->count[MATCH_MINIMA_BLOCKS] += blocks_of(size.rows) * checked_blocks;
}

/* Splits the columns only as far as it takes to fill the device, which bounds the parts' memory. */
static void plan_tasks(match_worker *worker)
{
    match_launch *launch = &worker->launch;
    sched_tiling tiling = {
        .strips = launch->count[MATCH_ROW_BLOCKS],
        .overhead = 1, /* Loading the rows, and writing and merging their results. */
        .quantum = 1,
    };
    for (size_t i = 0; i < launch->slabs; i++) {
        tiling.length = size_max(tiling.length, blocks_of(worker->table[i].columns));
    }
    const size_t most_parts = size_max(worker->work_bytes / NEAREST_BLOCK_BYTES / tiling.strips, 1);
    launch->part_blocks = size_max(sched_model_tile_length(worker->search.kernel.occupancy, tiling),
                                   size_div_up(tiling.length, most_parts));
    for (match_slab *slab = worker->table; slab < worker->table + launch->slabs; slab++) {
        slab->first[MATCH_TASKS] = launch->count[MATCH_TASKS];
        launch->count[MATCH_TASKS] +=
            blocks_of(slab->rows) * size_div_up(blocks_of(slab->columns), launch->part_blocks);
    }
}

static clml_status launch_merge(match_worker *worker, match_side a, match_side b, clml_error *error)
{
    const uint32_t *count = worker->launch.count;
    const size_t blocks = count[MATCH_ROW_BLOCKS] + count[MATCH_COLUMN_BLOCKS];
    const rt_arg args[] = {
        RT_VALUE(worker->launch),
        RT_REPLICATED(worker->slabs),
        a.bytes,
        a.keys,
        b.bytes,
        b.keys,
        RT_PRIVATE(worker->partial),
        RT_PRIVATE(worker->minima),
        RT_PRIVATE(worker->rows),
        RT_PRIVATE(worker->columns),
    };
    return sched_enqueue(worker->stream, &worker->merge, "match.merge", blocks, blocks, args,
                         COUNT_OF(args), error);
}

clml_status match_worker_search(match_worker *worker, match_side a, match_side b, clml_error *error)
{
    plan_tasks(worker);
    const size_t tasks = worker->launch.count[MATCH_TASKS];
    rt_arg tile = {0};
    TRY(reserve(worker, worker->launch.count, &tile, error));
    TRY(rt_upload(worker->stream, worker->slabs, 0, worker->table,
                  worker->launch.slabs * sizeof(match_slab), error));
    const rt_arg args[] = {
        RT_VALUE(worker->launch),
        RT_REPLICATED(worker->slabs),
        a.bytes,
        a.keys,
        b.bytes,
        b.keys,
        RT_SLICED(worker->partial, RT_WRITE, NEAREST_BLOCK_BYTES),
        RT_PRIVATE(worker->minima),
        tile,
    };
    TRY(sched_enqueue(worker->stream, &worker->search.kernel, "match.search", tasks,
                      search_groups(worker, tasks), args, COUNT_OF(args), error));
    return launch_merge(worker, a, b, error);
}
