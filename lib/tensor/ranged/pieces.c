#include "tensor/ranged/pieces.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "tensor/ranged/launch.h"
#include "tensor/strided_copy.h"

enum {
    MAX_PIECE_BYTES = 256 << 20
};

/* To and from a device, packing included; and what the threads and waits of pieces cost. */
static const double TRANSFER_BYTES_PER_SECOND = 3e9;
static const double PIECES_SECONDS = 2e-3;

typedef struct workspace {
    rt_buffer *buffers[RANGED_MAX_OPERANDS];
    rt_host_block blocks[RANGED_MAX_OPERANDS];
} workspace;

typedef struct job {
    clml_tensor_engine *engine;
    const ranged_operation *whole;
    int64_t sizes[RANGED_MAX_AXES]; /* Of a piece. Those at the far edges are smaller. */
    workspace workspaces[CLML_MAX_DEVICES];
} job;

/* The elements that the indices in `span` read. A side that is cut down to them has the same
 * borders, since it keeps each edge that is crossed and all that is mirrored at that edge. */
static ranged_span elements_read(clml_border border, ranged_span span, int64_t size)
{
    const int64_t last = size - 1;
    if (size == 0 || (border == CLML_BORDER_WRAP && (span.low < 0 || span.high > last))) {
        return (ranged_span){0, last};
    }
    if (border == CLML_BORDER_REFLECT || border == CLML_BORDER_REFLECT_101) {
        span = (ranged_span){MIN(span.low, 2 * last - span.high), MAX(span.high, -span.low)};
    }
    return (ranged_span){CLAMP(span.low, 0, last), CLAMP(span.high, 0, last)};
}

static bool is_whole_side(const ranged_operand *operand, size_t side)
{
    return side + operand->whole_sides >= operand->rank;
}

/* The most bytes that a piece of these sizes needs of an operand, wherever it lies. */
static size_t most_bytes(const ranged_operation *whole, const ranged_operand *operand,
                         const int64_t *sizes)
{
    size_t bytes = operand->storage ? clml_dtype_bytes(operand->stored) : 0;
    for (size_t i = 0; i < operand->rank && bytes > 0; i++) {
        const ranged_side *side = &operand->sides[i];
        const ranged_span all = ranged_side_span(side, whole->sizes, whole->axes);
        const ranged_span span = ranged_side_span(side, sizes, whole->axes);
        const int64_t length = span.high - span.low;
        const ranged_span first =
            elements_read(operand->border, (ranged_span){all.low, all.low + length}, side->size);
        const ranged_span last =
            elements_read(operand->border, (ranged_span){all.high - length, all.high}, side->size);
        const int64_t most = 1 + MAX(length, MAX(first.high - first.low, last.high - last.low));
        bytes = size_mul(bytes, is_whole_side(operand, i) ? side->size : MIN(most, side->size));
    }
    return bytes;
}

static size_t piece_bytes(const ranged_operation *whole, const int64_t *sizes, size_t *largest)
{
    size_t total = 0;
    *largest = 0;
    FOR_OPERANDS (operand, whole) {
        const size_t bytes = most_bytes(whole, operand, sizes);
        total = size_add(total, operand->storage ? rt_buffer_footprint(bytes) : 0);
        *largest = size_max(*largest, bytes);
    }
    return total;
}

static size_t count_pieces(const job *all)
{
    size_t count = 1;
    for (size_t j = 0; j < all->whole->parallel; j++) {
        count *= size_div_up(all->whole->sizes[j], all->sizes[j]);
    }
    return count;
}

/* Halves the axis that saves the most, and of those the outermost. False if all are single. */
static bool halve(job *all)
{
    size_t best = SIZE_MAX;
    double least = 0;
    for (size_t j = 0; j < all->whole->parallel; j++) {
        int64_t sizes[RANGED_MAX_AXES];
        memcpy(sizes, all->sizes, sizeof sizes);
        sizes[j] = (sizes[j] + 1) / 2;
        double bytes = 0;
        FOR_OPERANDS (operand, all->whole) {
            bytes += (double)most_bytes(all->whole, operand, sizes);
        }
        if (sizes[j] < all->sizes[j] && (best == SIZE_MAX || bytes < 0.9 * least)) {
            best = j;
            least = bytes;
        }
    }
    if (best != SIZE_MAX) {
        all->sizes[best] = (all->sizes[best] + 1) / 2;
    }
    return best != SIZE_MAX;
}

static clml_status choose_pieces(job *all, clml_error *error)
{
    const sched_partition *partition = &all->engine->partition;
    size_t free_bytes = SIZE_MAX;
    size_t buffer_bytes = SIZE_MAX;
    for (size_t i = 0; i < partition->count; i++) {
        const sched *scheduler = &partition->workers[i].scheduler;
        rt_device_probe_free_bytes(scheduler->device, MAX_PIECE_BYTES);
        free_bytes = size_min(free_bytes, rt_device_free_bytes(scheduler->device));
        buffer_bytes = size_min(buffer_bytes, scheduler->buffer_bytes);
    }
    const size_t wanted = partition->count > 1 ? partition->count * SCHED_TASKS_PER_WORKER : 1;
    memcpy(all->sizes, all->whole->sizes, sizeof all->sizes);
    for (;;) {
        size_t largest;
        const size_t bytes = piece_bytes(all->whole, all->sizes, &largest);
        const bool fits = bytes <= free_bytes && largest <= buffer_bytes;
        /* Smaller pieces do not shrink a table, which every piece holds. */
        size_t table_bytes = 0;
        FOR_OPERANDS (table, all->whole) {
            table_bytes += table->role == RANGED_TABLE ? table->storage->bytes : 0;
        }
        if (fits && bytes <= MAX_PIECE_BYTES + 2 * table_bytes && count_pieces(all) >= wanted) {
            return CLML_OK;
        }
        if (!halve(all)) {
            return fits ? CLML_OK
                        : FAIL(error, CLML_ERROR_MEMORY,
                               "one output of the operation needs %zu bytes, %zu of them in one "
                               "buffer, but a device has %zu free and takes %zu in one buffer",
                               bytes, largest, free_bytes, buffer_bytes);
        }
    }
}

/* Cuts an operand of a piece down to the box that it touches, packed in the order of its strides.
 * Gives the copy from the tensor into the box, which has no destination yet. */
static strided_copy cut_operand(const ranged_operation *piece, ranged_operand *operand)
{
    const size_t element_bytes = clml_dtype_bytes(operand->stored);
    strided_copy copy = {.element_bytes = element_bytes, .rank = operand->rank};
    size_t order[RANGED_MAX_SIDES];
    for (size_t i = 0; i < operand->rank; i++) {
        ranged_side *side = &operand->sides[i];
        if (!is_whole_side(operand, i)) {
            const ranged_span span = ranged_side_span(side, piece->sizes, piece->axes);
            const ranged_span read = elements_read(operand->border, span, side->size);
            operand->base += read.low * side->stride;
            side->offset -= read.low;
            side->size = read.high - read.low + 1;
        }
        size_t place = i;
        for (; place > 0 && llabs(operand->sides[order[place - 1]].stride) < llabs(side->stride);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
    copy.from = (const char *)operand->storage->host + operand->base * (int64_t)element_bytes;
    operand->base = 0;
    int64_t stride = 1;
    for (size_t i = operand->rank; i-- > 0;) {
        ranged_side *side = &operand->sides[order[i]];
        copy.axes[i] = (strided_axis){side->size, stride, side->stride};
        side->stride = stride;
        stride *= side->size;
    }
    /* A kernel reads at the first element before it takes the border's constant instead. */
    for (size_t i = 0; stride == 0 && i < operand->rank; i++) {
        operand->sides[i].stride = 0;
    }
    return copy;
}

static size_t copy_bytes(const strided_copy *copy)
{
    size_t bytes = copy->element_bytes;
    for (size_t i = 0; i < copy->rank; i++) {
        bytes *= copy->axes[i].size;
    }
    return bytes;
}

static void copy_back(const strided_copy *packing, size_t thread_limit)
{
    strided_copy copy = *packing;
    copy.to = (void *)packing->from;
    copy.from = packing->to;
    for (size_t i = 0; i < copy.rank; i++) {
        copy.axes[i].to_stride = packing->axes[i].from_stride;
        copy.axes[i].from_stride = packing->axes[i].to_stride;
    }
    strided_copy_run(&copy, thread_limit);
}

static void place_piece(const job *all, size_t number, ranged_operation *piece)
{
    ranged_copy(piece, all->whole);
    for (size_t j = piece->parallel; j-- > 0;) {
        const size_t count = size_div_up(all->whole->sizes[j], all->sizes[j]);
        const int64_t first = (int64_t)(number % count) * all->sizes[j];
        number /= count;
        piece->sizes[j] = MIN(all->sizes[j], all->whole->sizes[j] - first);
        FOR_OPERANDS (operand, piece) {
            for (size_t i = 0; i < operand->rank; i++) {
                operand->sides[i].offset += operand->sides[i].steps[j] * first;
            }
        }
    }
}

static clml_status queue_piece(job *all, const sched_worker *worker, ranged_operation *piece,
                               strided_copy *copies, clml_error *error)
{
    workspace *w = &all->workspaces[worker->index];
    rt_device *device = worker->scheduler.device;
    for (size_t n = 0; n < piece->count; n++) {
        ranged_operand *operand = &piece->operands[n];
        if (!operand->storage) {
            continue;
        }
        const size_t most = most_bytes(all->whole, &all->whole->operands[n], all->sizes);
        TRY(rt_buffer_reserve(device, &w->buffers[n], most, "a piece of a tensor", error));
        TRY(rt_host_reserve(device, &w->blocks[n], size_max(most, 1), error));
        copies[n] = cut_operand(piece, operand);
        copies[n].to = w->blocks[n].data;
        rt_context_count_moved(all->engine->context, copy_bytes(&copies[n]));
        if (operand->role != RANGED_RESULT) {
            strided_copy_run(&copies[n], all->engine->thread_limit);
            TRY(rt_upload(worker->stream, w->buffers[n], 0, copies[n].to, copy_bytes(&copies[n]),
                          error));
        }
    }
    TRY(ranged_launch(worker, &all->engine->kernels[worker->index], piece, w->buffers, error));
    for (size_t n = 0; n < piece->count; n++) {
        if (piece->operands[n].role == RANGED_RESULT) {
            TRY(rt_download(worker->stream, w->buffers[n], 0, copies[n].to, copy_bytes(&copies[n]),
                            error));
        }
    }
    return CLML_OK;
}

static clml_status run_piece(const sched_worker *worker, size_t number, void *user,
                             clml_error *error)
{
    job *all = user;
    g_autofree ranged_operation *piece = g_new(ranged_operation, 1);
    strided_copy copies[RANGED_MAX_OPERANDS];
    place_piece(all, number, piece);
    TRY(rt_finish_or_abandon(worker->stream, queue_piece(all, worker, piece, copies, error),
                             error));
    for (size_t n = 0; n < piece->count; n++) {
        if (piece->operands[n].role == RANGED_RESULT) {
            copy_back(&copies[n], all->engine->thread_limit);
        }
    }
    return CLML_OK;
}

static clml_status run_job(job *all, clml_error *error)
{
    sched_partition *partition = &all->engine->partition;
    FOR_OPERANDS (operand, all->whole) {
        TRY(operand->storage ? storage_move_to_host(operand->storage, error) : CLML_OK);
    }
    TRY(storage_make_room(all->engine, 2 * (size_t)MAX_PIECE_BYTES, error));
    TRY(choose_pieces(all, error));
    const size_t count = count_pieces(all);
    log_message(rt_context_log(all->engine->context), CLML_LOG_INFO,
                "schedule: %s runs in %zu pieces", all->whole->stage, count);
    /* The partition would leave a device without a task out for good. */
    if (count < partition->count * SCHED_TASKS_PER_WORKER) {
        for (size_t i = 0; i < count; i++) {
            TRY(run_piece(&partition->workers[0], i, all, error));
        }
        return CLML_OK;
    }
    sched_partition_divide(partition, count);
    return sched_partition_round(partition, false, run_piece, all, error);
}

/* Whether the other devices save more time than moving the tensors takes. */
static bool gains_from_devices(const clml_tensor_engine *engine, const ranged_operation *operation)
{
    const sched_pool *pool = &engine->partition.pool;
    if (pool->count == 1 || pool->split != SCHED_SPLIT_SPEED) {
        return pool->count > 1;
    }
    double speed = 0;
    for (size_t i = 0; i < pool->count; i++) {
        speed += sched_pool_speed(pool, i);
    }
    const sched_cost cost = ranged_cost(operation);
    const double alone = sched_model_seconds(&engine->scheduler->model, cost);
    return alone * (1 - sched_pool_speed(pool, 0) / speed) >
           PIECES_SECONDS + cost.bytes / TRANSFER_BYTES_PER_SECOND;
}

static clml_status launch_whole(clml_tensor_engine *engine, const ranged_operation *operation,
                                clml_error *error)
{
    rt_buffer *buffers[RANGED_MAX_OPERANDS];
    for (size_t n = 0; n < operation->count; n++) {
        buffers[n] = operation->operands[n].storage ? operation->operands[n].storage->buffer : NULL;
    }
    return ranged_launch(&engine->partition.workers[0], &engine->kernels[0], operation, buffers,
                         error);
}

clml_status ranged_run_in_pieces(clml_tensor_engine *engine, const ranged_operation *operation,
                                 clml_error *error)
{
    if (!gains_from_devices(engine, operation)) {
        tensor_storage *storages[RANGED_MAX_OPERANDS];
        for (size_t n = 0; n < operation->count; n++) {
            storages[n] = operation->operands[n].storage;
        }
        clml_error cause;
        const clml_status held = storage_hold_on_device(engine, storages, operation->count, &cause);
        if (held != CLML_ERROR_MEMORY) {
            return held == CLML_OK ? launch_whole(engine, operation, error)
                                   : FAIL(error, held, "%s", cause.message);
        }
    }
    g_autofree job *all = g_new0(job, 1);
    all->engine = engine;
    all->whole = operation;
    const clml_status status = run_job(all, error);
    for (size_t i = 0; i < engine->partition.count; i++) {
        for (size_t n = 0; n < operation->count; n++) {
            rt_buffer_release(all->workspaces[i].buffers[n]);
            rt_host_release(&all->workspaces[i].blocks[n]);
        }
    }
    return status;
}
