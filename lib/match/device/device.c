/* The device backend: a search kernel finds the two nearest within each part of B, and a merge
 * kernel combines the parts. */
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"
#include "match/backend.h"
#include "runtime/shared.h"
#include "sched/sched.h"

extern const unsigned char match_merge_cl[];
extern const unsigned char match_tensor_cl[];
extern const unsigned char match_tiles_cl[];

enum {
    /* The kernels need many registers, so small groups give a higher occupancy. */
    GROUP_ROWS_WANTED = 256,
    /* Enough to amortize two barriers, and few enough for a CPU's L1 cache. */
    TILE_COLUMNS = 32,
    PAIR_OPERATIONS = MATCH_BYTES / 4,
    /* Each working buffer may take a tenth of the free device memory, and a range of a set that is
     * streamed from the host a fifth. */
    WORK_DIVISOR = 10,
    RANGE_DIVISOR = 5,
    MAX_STREAMING_WORK_BYTES = 32 << 20,
};

/* A set that is streamed from the host, as shared buffers whose slices are blocks. */
typedef struct match_source {
    rt_shared *bytes;
    rt_shared *keys;
} match_source;

typedef struct match_device {
    sched scheduler;
    rt_stream *stream;
    sched_tiled search; /* It has no tile if it uses tensor cores. */
    sched_kernel merge;
    bool uses_tensors;
    uint32_t group_rows; /* Rows that one work-group searches for. */
    rt_buffer *partial;
    rt_buffer *results;
    /* The rest is set by begin. */
    size_t work_bytes; /* The limit for each of the tiles' scratch, `partial` and `results`. */
    rt_store *store;   /* NULL if both sets are on the device. */
    match_source a;
    match_source b;
} match_device;

static clml_status build_tensor(match_device *device, sched_shape shape, clml_error *error)
{
    const rt_program program = {"descriptor matching", (const char *)match_tensor_cl, ""};
    TRY(sched_build(&device->scheduler, &program, "match_tensor", shape, NULL,
                    &device->search.kernel, error));
    device->group_rows =
        device->search.kernel.shape.group_items / MATCH_WARP_ITEMS * MATCH_WARP_ROWS;
    return CLML_OK;
}

static clml_status build_tiles(match_device *device, sched_shape shape, clml_error *error)
{
    const sched *scheduler = &device->scheduler;
    const bool is_packed = scheduler->ptx_level >= MATCH_DP4A_PTX && scheduler->vector == 1;
    /* A GPU's work-item has registers for only one row of floats. */
    const uint32_t row_vectors = is_packed || scheduler->vector > 1 ? 2 : 1;
    const sched_tile_request request = {
        .footprint_width = 1,
        .footprint_height = 1,
        .step = 1,
        .task_bytes = is_packed ? MATCH_BYTES : MATCH_BYTES * sizeof(float),
        .max_cells = TILE_COLUMNS,
        .max_tasks = TILE_COLUMNS,
    };
    const sched_tile tile = device->search.tile = sched_plan_tile(scheduler, &request);
    char defines[128];
    snprintf(defines, sizeof defines,
             "-DMATCH_TILE_COLUMNS=%u -DMATCH_TILE_BYTES=%u -DMATCH_ROW_VECTORS=%u "
             "-DMATCH_PACKED=%d",
             tile.columns * tile.rows, tile.bytes, row_vectors, is_packed);
    const rt_program program = {"descriptor matching", (const char *)match_tiles_cl, defines};
    TRY(sched_tiled_build(scheduler, &program, "match_tiles", shape, &device->search, error));
    device->group_rows = device->search.kernel.shape.group_items * row_vectors * scheduler->vector;
    return CLML_OK;
}

static clml_status create(clml_matcher *matcher, clml_error *error)
{
    match_device *device = matcher->state = calloc(1, sizeof *device);
    if (!device) {
        return FAIL_MEMORY(error, "a matcher");
    }
    sched *scheduler = &device->scheduler;
    TRY(sched_init(scheduler, rt_context_device(matcher->context), "match", error));
    matcher->range_pairs = sched_launch_tasks(scheduler, PAIR_OPERATIONS);
    TRY(rt_stream_create(scheduler->device, &device->stream, error));
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){.parts = GROUP_ROWS_WANTED, .needs_group = true});
    device->uses_tensors =
        scheduler->ptx_level >= MATCH_TENSOR_PTX && shape.group_items >= MATCH_WARP_ITEMS;
    TRY(device->uses_tensors ? build_tensor(device, shape, error)
                             : build_tiles(device, shape, error));
    const rt_program merge = {"merging matches", (const char *)match_merge_cl, ""};
    return sched_build(scheduler, &merge, "match_merge",
                       sched_choose(scheduler, (sched_work){.parts = 1}), NULL, &device->merge,
                       error);
}

static void release_buffers(void *state)
{
    match_device *device = state;
    rt_buffer_release(device->search.scratch);
    rt_buffer_release(device->partial);
    rt_buffer_release(device->results);
    device->search.scratch = device->partial = device->results = NULL;
}

static void destroy(void *state)
{
    match_device *device = state;
    if (!device) {
        return;
    }
    rt_stream_destroy(device->stream);
    release_buffers(device);
    sched_tiled_destroy(&device->search);
    rt_kernel_destroy(device->merge.kernel);
    free(device);
}

static size_t search_groups(const match_device *device, size_t tasks)
{
    const sched_tile *tile = &device->search.tile;
    const size_t groups = sched_kernel_groups(&device->scheduler, &device->search.kernel, tasks);
    return device->uses_tensors ? groups : sched_groups_within(tile, device->work_bytes, groups);
}

static clml_status reserve_work(match_device *device, size_t rows, size_t parts, size_t groups,
                                rt_arg *tile, clml_error *error)
{
    rt_device *on = device->scheduler.device;
    const size_t bytes = rows * sizeof(match_nearest);
    TRY(rt_buffer_reserve(on, &device->results, bytes, "the matches", error));
    TRY(rt_buffer_reserve(on, &device->partial, bytes * parts, "the partial matches", error));
    return device->uses_tensors
               ? CLML_OK
               : sched_tiled_arg(&device->scheduler, &device->search, groups, tile, error);
}

static clml_status borrow(rt_store *store, const clml_descriptors *set, match_source *source,
                          clml_error *error)
{
    if (!set->host) {
        return CLML_OK;
    }
    const size_t blocks = size_div_up(set->count, MATCH_BLOCK);
    TRY(rt_shared_borrow(store, (rt_slicing){blocks, (size_t)MATCH_BLOCK * MATCH_BYTES, NULL},
                         set->host, "the descriptors", &source->bytes, error));
    return rt_shared_borrow(store, (rt_slicing){blocks, MATCH_BLOCK * sizeof(int32_t), NULL},
                            set->host_keys, "the descriptors' norms", &source->keys, error);
}

static size_t whole_blocks(size_t count)
{
    return size_max(count / MATCH_BLOCK, 1) * MATCH_BLOCK;
}

static clml_status begin(void *state, const clml_descriptors *a, const clml_descriptors *b,
                         match_limits *limits, clml_error *error)
{
    match_device *device = state;
    const size_t free_bytes = rt_device_free_bytes(device->scheduler.device);
    const size_t largest = device->scheduler.buffer_bytes;
    const bool streams = a->host || b->host;
    device->work_bytes = size_min(size_min(free_bytes / WORK_DIVISOR, largest),
                                  streams ? MAX_STREAMING_WORK_BYTES : SIZE_MAX);
    const size_t side = whole_blocks(size_min(free_bytes / RANGE_DIVISOR, largest) / MATCH_BYTES);
    limits->rows = size_min(whole_blocks(device->work_bytes / sizeof(match_nearest)),
                            a->host ? side : MATCH_MAX_COUNT);
    limits->columns = b->host ? side : MATCH_MAX_COUNT;
    if (!streams) {
        return CLML_OK;
    }
    /* Reserve the working buffers first: the shared buffers take whatever memory is left. */
    const size_t rows = size_min(limits->rows, a->count);
    rt_arg tile;
    TRY(reserve_work(device, rows, 1, search_groups(device, SIZE_MAX), &tile, error));
    TRY(rt_buffer_reserve(device->scheduler.device, &device->partial, device->work_bytes,
                          "the partial matches", error));
    device->store = rt_store_create(&device->stream, 1);
    TRY(borrow(device->store, a, &device->a, error));
    return borrow(device->store, b, &device->b, error);
}

static void end(void *state)
{
    match_device *device = state;
    rt_store_destroy(device->store);
    device->store = NULL;
    device->a = device->b = (match_source){0};
}

/* The kernel gets all of a set that is on the device, and the range's blocks of a streamed one. */
static rt_arg part_of(rt_buffer *whole, rt_shared *shared, size_t first, size_t count)
{
    return shared ? RT_SLICES(shared, RT_READ, first / MATCH_BLOCK, size_div_up(count, MATCH_BLOCK))
                  : RT_REPLICATED(whole);
}

/* Splits the columns only as far as it takes to fill the device, which bounds the parts' memory. */
static match_slab plan_slab(const match_device *device, const match_range *range)
{
    const size_t blocks = size_div_up(range->columns, MATCH_BLOCK);
    const sched_tiling tiling = {
        .strips = size_div_up(range->rows, device->group_rows),
        .length = blocks,
        .overhead = 1, /* Loading the rows, and writing and merging their results. */
        .quantum = 1,
    };
    const size_t most_parts = size_max(device->work_bytes / sizeof(match_nearest) / range->rows, 1);
    const size_t part_blocks =
        size_max(sched_model_tile_length(device->search.kernel.occupancy, tiling),
                 size_div_up(blocks, most_parts));
    const size_t skipped = range->b->host ? range->first_column : 0;
    return (match_slab){
        .first_row = range->a->host ? 0 : range->first_row,
        .rows = range->rows,
        .first_column = range->first_column - skipped,
        .end_column = range->first_column - skipped + blocks * MATCH_BLOCK,
        .part_columns = part_blocks * MATCH_BLOCK,
        .parts = size_div_up(blocks, part_blocks),
        .skipped_columns = skipped,
    };
}

static clml_status launch_search(match_device *device, const match_range *range, match_slab slab,
                                 clml_error *error)
{
    const size_t tasks = size_div_up(slab.rows, device->group_rows) * slab.parts;
    const size_t groups = search_groups(device, tasks);
    rt_arg tile = {0};
    TRY(reserve_work(device, slab.rows, slab.parts, groups, &tile, error));
    const rt_arg args[] = {
        RT_VALUE(slab),
        part_of(range->a->bytes, device->a.bytes, range->first_row, range->rows),
        part_of(range->b->bytes, device->b.bytes, range->first_column, range->columns),
        part_of(range->b->keys, device->b.keys, range->first_column, range->columns),
        RT_PRIVATE(device->partial),
        tile,
    };
    return sched_enqueue(device->stream, &device->search.kernel, "match.search", tasks, groups,
                         args, COUNT_OF(args) - (device->uses_tensors ? 1 : 0), error);
}

static clml_status launch_merge(match_device *device, const match_range *range, match_slab slab,
                                clml_error *error)
{
    const rt_arg args[] = {
        RT_VALUE(slab),
        part_of(range->a->keys, device->a.keys, range->first_row, range->rows),
        RT_PRIVATE(device->partial),
        RT_SLICED(device->results, RT_READ_WRITE, sizeof(match_nearest)),
    };
    return sched_enqueue(device->stream, &device->merge, "match.merge", slab.rows,
                         sched_groups_for(device->merge.shape, slab.rows), args, COUNT_OF(args),
                         error);
}

static clml_status enqueue_range(match_device *device, const match_range *range,
                                 match_nearest *nearest, clml_error *error)
{
    const match_slab slab = plan_slab(device, range);
    const size_t bytes = range->rows * sizeof *nearest;
    TRY(launch_search(device, range, slab, error));
    TRY(launch_merge(device, range, slab, error));
    return range->first_column + range->columns < range->b->count
               ? CLML_OK
               : rt_download(device->stream, device->results, 0, nearest, bytes, error);
}

static clml_status search_range(void *state, const match_range *range, match_nearest *nearest,
                                clml_error *error)
{
    match_device *device = state;
    return rt_finish_or_abandon(device->stream, enqueue_range(device, range, nearest, error),
                                error);
}

const match_backend MATCH_DEVICE = {create, destroy, release_buffers, begin, end, search_range};
