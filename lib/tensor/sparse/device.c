/* Sparse products on the engine's first device. */
#include <stdio.h>

#include "core/error.h"
#include "sched/queue.h"
#include "tensor/sparse/layout.h"

extern const unsigned char sparse_multiply_cl[];

enum {
    GROUP_PARTS = 256,
    LOAD_BYTES = 16, /* The most that a GPU's work-item loads at once. */
    MAX_LANES = 16,
    /* Partial sums take at most this part of the device's memory. */
    PARTIAL_MEMORY_PARTS = 8,
};

/* Segments times columns. A launch's work-items then stay below 2^32, with those that idle. */
static const size_t MAX_PASS_SUMS = (size_t)1 << 30;

typedef struct device_matrix {
    sparse_level *levels;
    sched_queue queue;
} device_matrix;

/* One level's work on some columns. */
typedef struct pass {
    sparse_columns columns;
    clml_tensor *dense;
    clml_tensor *result;
    clml_tensor *partials;
} pass;

static clml_status create(clml_sparse *matrix, const clml_csr *csr, clml_error *error)
{
    clml_tensor_engine *engine = matrix->info.engine;
    device_matrix *state = matrix->state = g_new0(device_matrix, 1);
    /* The queue takes its buffer now, since tensors may later fill the device. */
    TRY(storage_make_room(engine, rt_buffer_footprint(sizeof(sched_queue_header)), error));
    TRY(sched_queue_fill_indices(engine->scheduler, &state->queue, engine->stream, 0, error));
    return sparse_lay_out(engine, csr, &state->levels, error);
}

static void destroy(clml_sparse *matrix)
{
    device_matrix *state = matrix->state;
    rt_finish(matrix->info.engine->stream, NULL);
    sched_queue_destroy(&state->queue);
    sparse_level_free(state->levels);
    g_free(state);
}

/* A CPU takes a whole block of columns at once, and a GPU's work-item one aligned vector. */
static size_t columns_per_item(const clml_sparse_info *info, const sparse_columns *columns)
{
    const uint64_t steps = columns->count | columns->dense_offset | columns->dense_pitch |
                           columns->result_offset | columns->result_pitch;
    return sparse_slice(info->engine->scheduler) == 1
               ? size_floor_pow2(size_min(columns->count, SPARSE_BLOCK_COLUMNS))
               : size_min(steps & -steps, LOAD_BYTES / clml_dtype_bytes(info->dtype));
}

static clml_status find_kernel(const clml_sparse_info *info, const sparse_columns *columns,
                               sched_kernel *out, clml_error *error)
{
    const sched *scheduler = info->engine->scheduler;
    const uint32_t slice = sparse_slice(scheduler);
    const size_t item_columns = columns_per_item(info, columns);
    const size_t lanes = size_min(item_columns, MAX_LANES);
    char defines[160];
    snprintf(defines, sizeof defines,
             "-DSPARSE_REAL=%s -DSPARSE_SLICE=%u -DSPARSE_VECTORS=%zu -DSPARSE_ALIGNED=%d "
             "-DSPARSE_SINGLE=%d -DTENSOR_LANES=%zu",
             dtype_kernel_name(info->dtype), slice, item_columns / lanes, slice > 1,
             columns->dense_pitch == 1, lanes);
    const rt_program program = {"tensor", (const char *)sparse_multiply_cl, defines};
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){.parts = GROUP_PARTS, .needs_group = true});
    return engine_kernel(info->engine, &program, "sparse_multiply", shape, NULL, out, error);
}

static clml_status multiply_piece(clml_sparse *matrix, const sparse_piece *piece, const pass *work,
                                  clml_error *error)
{
    clml_tensor_engine *engine = matrix->info.engine;
    sched_queue *queue = &((device_matrix *)matrix->state)->queue;
    const sched *scheduler = engine->scheduler;
    clml_tensor *const used[] = {piece->tasks, piece->segments, piece->indices, piece->values,
                                 work->dense,  work->result,    work->partials};
    sched_kernel kernel;
    TRY(find_kernel(&matrix->info, &work->columns, &kernel, error));
    TRY(tensor_hold_on_device(engine, used, COUNT_OF(used), error));
    const bool is_serial = sparse_slice(scheduler) == 1;
    const size_t team = size_div_up(size_min(work->columns.count, SPARSE_BLOCK_COLUMNS),
                                    columns_per_item(&matrix->info, &work->columns));
    const uint32_t parts =
        is_serial ? 1 : size_div_up(scheduler->max_group_items * team, kernel.shape.group_items);
    const size_t tasks =
        size_div_up(work->columns.count, SPARSE_BLOCK_COLUMNS) * piece->task_count * parts;
    if (is_serial) {
        TRY(sched_queue_fill_indices(scheduler, queue, engine->stream, tasks, error));
    }
    const rt_arg args[] = {
        RT_VALUE(piece->task_count),
        RT_VALUE(parts),
        RT_REPLICATED(piece->tasks->storage->buffer),
        RT_REPLICATED(piece->segments->storage->buffer),
        RT_REPLICATED(piece->indices->storage->buffer),
        RT_REPLICATED(piece->values->storage->buffer),
        RT_VALUE(work->columns),
        RT_REPLICATED(work->dense->storage->buffer),
        RT_PRIVATE(work->result->storage->buffer),
        RT_PRIVATE(work->partials->storage->buffer),
        RT_PRIVATE(queue->buffer),
    };
    return sched_enqueue(engine->stream, &kernel, "tensor.sparse", tasks,
                         is_serial ? sched_kernel_groups(scheduler, &kernel, tasks) : tasks, args,
                         COUNT_OF(args), error);
}

static clml_status multiply_levels(clml_sparse *matrix, pass work, clml_error *error)
{
    const device_matrix *state = matrix->state;
    g_autoptr(clml_tensor) previous = NULL;
    for (const sparse_level *level = state->levels; level; level = level->next) {
        g_autoptr(clml_tensor) partials = NULL;
        const clml_shape shape = {2, {level->partial_rows, work.columns.count}};
        TRY(tensor_new(matrix->info.engine, matrix->info.dtype, &shape, &partials, error));
        work.partials = partials;
        for (size_t i = 0; i < level->pieces.count; i++) {
            TRY(multiply_piece(matrix, (sparse_piece *)level->pieces.items + i, &work, error));
        }
        clml_tensor_destroy(previous);
        work.dense = previous = g_steal_pointer(&partials);
        work.columns.dense_offset = 0;
        work.columns.dense_pitch = work.columns.count;
    }
    return CLML_OK;
}

/* As many as the memory for partial sums, a display's watchdog and a launch's size allow. */
static size_t columns_per_pass(const clml_sparse *matrix)
{
    const sched *scheduler = matrix->info.engine->scheduler;
    const device_matrix *state = matrix->state;
    const size_t real_bytes = clml_dtype_bytes(matrix->info.dtype);
    const size_t memory_bytes = clml_context_device(scheduler->context, 0)->memory_bytes;
    const size_t bytes = size_min(memory_bytes / PARTIAL_MEMORY_PARTS, scheduler->buffer_bytes);
    const size_t fitting = bytes / real_bytes / size_max(state->levels->partial_rows, 1);
    const sched_cost column = {.bytes = (double)((matrix->info.entries + 1) * real_bytes)};
    const size_t quick = size_max(sched_watchdog_tasks(scheduler, column), SPARSE_BLOCK_COLUMNS);
    const size_t segments =
        matrix->info.rows + state->levels->partial_rows + scheduler->max_group_items;
    return size_floor_pow2(size_min(size_min(fitting, quick), MAX_PASS_SUMS / segments));
}

static clml_status multiply(clml_sparse *matrix, clml_tensor *dense, size_t width,
                            clml_tensor *result, clml_error *error)
{
    const size_t most = columns_per_pass(matrix);
    for (size_t first = 0; first < width; first += most) {
        const sparse_columns columns = {size_min(width - first, most), dense->layout.offset + first,
                                        width, first, width};
        TRY(multiply_levels(matrix, (pass){columns, dense, result, NULL}, error));
    }
    return CLML_OK;
}

const sparse_backend SPARSE_DEVICE = {create, destroy, multiply};
