/* The device backend. A range of one pair is a launch of one slab, whose sets are on the device or
 * are streamed from the host. */
#include <stdlib.h>

#include "core/error.h"
#include "match/device/whole_pairs.h"
#include "runtime/shared.h"

enum {
    /* A range of a set that is streamed from the host may take a fifth of the free memory. */
    RANGE_DIVISOR = 5,
    MAX_WORK_BYTES = 32 << 20,
};

/* A set that is streamed from the host, as shared buffers whose slices are blocks. */
typedef struct match_source {
    rt_shared *bytes;
    rt_shared *keys;
} match_source;

typedef struct match_device {
    match_worker worker;
    /* The rest is set by begin. */
    rt_store *store; /* NULL if both sets are on the device. */
    match_source a;
    match_source b;
} match_device;

static clml_status create(clml_matcher *matcher, clml_error *error)
{
    match_device *device = matcher->state = calloc(1, sizeof *device);
    if (!device) {
        return FAIL_MEMORY(error, "a matcher");
    }
    TRY(match_worker_open(&device->worker, rt_context_device(matcher->context), error));
    matcher->range_distances =
        sched_launch_tasks(&device->worker.scheduler, MATCH_DISTANCE_OPERATIONS);
    return CLML_OK;
}

static void release_buffers(void *state)
{
    match_worker_release_buffers(&((match_device *)state)->worker);
}

static void destroy(void *state)
{
    match_device *device = state;
    if (device) {
        match_worker_close(&device->worker);
        free(device);
    }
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

static void lower_limits(const match_worker *worker, const clml_descriptors *a,
                         const clml_descriptors *b, bool cross_check, match_limits *limits)
{
    const size_t streamed_bytes =
        size_min(rt_device_free_bytes(worker->scheduler.device) / RANGE_DIVISOR,
                 worker->scheduler.buffer_bytes);
    const size_t streamed = whole_blocks(streamed_bytes / MATCH_BYTES);
    const size_t results = whole_blocks(worker->work_bytes / sizeof(match_nearest));
    limits->rows = size_min(size_min(limits->rows, results), a->host ? streamed : SIZE_MAX);
    limits->columns = size_min(limits->columns, b->host ? streamed : SIZE_MAX);
    if (cross_check) {
        limits->columns = size_min(limits->columns, results);
        limits->distances = size_min(limits->distances,
                                     size_mul(worker->work_bytes, MATCH_DISTANCES_PER_MINIMA_BYTE));
    }
}

static clml_status begin(void *state, const clml_descriptors *a, const clml_descriptors *b,
                         bool cross_check, match_limits *limits, clml_error *error)
{
    match_device *device = state;
    match_worker *worker = &device->worker;
    match_worker_budget(worker, MAX_WORK_BYTES);
    lower_limits(worker, a, b, cross_check, limits);
    if (!a->host && !b->host) {
        return CLML_OK;
    }
    /* Reserve the working buffers first: the shared buffers take whatever memory is left. */
    TRY(match_worker_reserve_most(worker, (pair_size){limits->rows, limits->columns}, cross_check,
                                  error));
    device->store = rt_store_create(&worker->stream, 1);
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

/* The kernels get all of a set that is on the device, and the range's blocks of a streamed one. */
static match_side side_of(const clml_descriptors *set, match_source source, size_t first,
                          size_t count)
{
    const size_t blocks = size_div_up(count, MATCH_BLOCK);
    return set->host ? (match_side){RT_SLICES(source.bytes, RT_READ, first / MATCH_BLOCK, blocks),
                                    RT_SLICES(source.keys, RT_READ, first / MATCH_BLOCK, blocks)}
                     : (match_side){RT_REPLICATED(set->bytes), RT_REPLICATED(set->keys)};
}

static clml_status enqueue_range(match_device *device, const match_range *range, clml_error *error)
{
    match_worker *worker = &device->worker;
    match_worker_start(worker, (match_rules){.cross_check = range->backward != NULL});
    match_worker_add_slab(worker, range->a->host ? 0 : range->first_row / MATCH_BLOCK,
                          range->b->host ? 0 : range->first_column / MATCH_BLOCK,
                          (pair_size){range->rows, range->columns});
    TRY(match_worker_search(worker, side_of(range->a, device->a, range->first_row, range->rows),
                            side_of(range->b, device->b, range->first_column, range->columns),
                            error));
    TRY(rt_download(worker->stream, worker->rows, 0, range->forward,
                    range->rows * sizeof(match_nearest), error));
    return range->backward ? rt_download(worker->stream, worker->columns, 0, range->backward,
                                         range->columns * sizeof(match_nearest), error)
                           : CLML_OK;
}

static clml_status search_range(void *state, const match_range *range, clml_error *error)
{
    match_device *device = state;
    return rt_finish_or_abandon(device->worker.stream, enqueue_range(device, range, error), error);
}

static clml_status match_pairs(void *state, match_resident *resident, match_rules rules,
                               pair_batch *batch, clml_error *error)
{
    return match_whole_pairs(&((match_device *)state)->worker, resident, rules, batch, error);
}

const match_backend MATCH_DEVICE = {create, destroy,      release_buffers, begin,
                                    end,    search_range, match_pairs};
