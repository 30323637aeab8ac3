/* The C reference. It walks a chain's axes in some order, and computes each step for a block of
 * consecutive points at a time. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "tensor/array/axes.h"
#include "tensor/array/backend.h"
#include "tensor/array/blocks.h"
#include "tensor/array/streams.h"

enum {
    TASK_VALUES = 1 << 16,
    /* A reduction runs along its own axes only if they are this long. */
    LEAST_RUN = 64,
    /* With fewer tasks than this it divides them. No result depends on the number of threads. */
    LEAST_TASKS = 64,
};

typedef struct walk {
    const array_chain *chain;
    int order[CLML_MAX_AXES];
    stream inputs[CHAIN_MAX_STEPS];
    stream output;
    size_t rows;     /* The points of the axes that are not folded, */
    size_t length;   /* and of those that are. */
    clml_dtype wide; /* In which they are folded: FLOAT64 for all floats. */
    const array_fold *fold;
    stream starts;
    size_t width; /* A task takes `width` rows, and one of the `parts` of their length. */
    size_t parts;
    bool is_across; /* The rows are the fastest axes, so a block has one value of each. */
    char *partials;
    char *scratch;
} walk;

/* A thread's blocks: these, and then one for each step. */
enum {
    WIDENED,
    TOTALS,
    SPARE,
    FIRST_STEP,
};

static char *block_of(const walk *work, size_t thread, size_t number)
{
    return work->scratch + (thread * (FIRST_STEP + work->chain->count) + number) * BLOCK_BYTES;
}

static char *cast_block(clml_dtype from, clml_dtype to, char *block, char *spare, size_t count)
{
    if (from == to) {
        return block;
    }
    block_apply(OP_CAST, from, to, spare, (const void *[STEP_MAX_OPERANDS]){block}, count);
    return spare;
}

/* The chain's values at points `at` and on, in the walk's wide type. They may be an input's. */
static char *compute(const walk *work, size_t thread, size_t at, size_t count)
{
    const array_chain *chain = work->chain;
    char *blocks[CHAIN_MAX_STEPS];
    char *out = NULL;
    for (size_t i = 0; i < chain->count; i++) {
        const chain_step *step = &chain->steps[i];
        const void *operands[STEP_MAX_OPERANDS] = {0};
        for (size_t j = 0; j < step->operand_count; j++) {
            operands[j] = blocks[step->operands[j]];
        }
        out = block_of(work, thread, FIRST_STEP + i);
        if (step->op == OP_CONSTANT) {
            block_fill(step->dtype, out, step->constant, count);
        } else if (step->operand_count == 0) {
            char *in_place = stream_as_block(&work->inputs[i], at, count);
            if (in_place) {
                out = in_place;
            } else {
                stream_transfer(&work->inputs[i], at, count, out, false);
            }
        } else {
            block_apply(step->op, chain_operand_dtype(chain, step), step->dtype, out, operands,
                        count);
        }
        blocks[i] = out;
    }
    return cast_block(chain_dtype(chain), work->wide, out, block_of(work, thread, WIDENED), count);
}

/* Puts the axes of `folded` last. A task takes whole rows. */
static walk start_walk(const array_chain *chain, uint32_t folded)
{
    const clml_dtype dtype = chain_dtype(chain);
    walk work = {.chain = chain,
                 .rows = axes_count(chain->shape, ~folded),
                 .length = axes_count(chain->shape, folded),
                 .wide = dtype_is_float(dtype) ? CLML_DTYPE_FLOAT64 : dtype,
                 .parts = 1};
    work.width = size_div_up(TASK_VALUES, work.length);
    axes_order(chain->shape->rank, folded, work.order);
    return work;
}

static clml_status run_walk(walk *work, parallel_task *run, clml_error *error)
{
    const array_chain *chain = work->chain;
    for (size_t i = 0; i < chain->count; i++) {
        clml_tensor *tensor = chain->steps[i].tensor;
        if (chain->steps[i].op == OP_INPUT) {
            TRY(stream_open(tensor, chain->shape, work->order, &work->inputs[i], error));
        } else if (chain->steps[i].op == OP_POSITION) {
            work->inputs[i] = stream_along(tensor, chain->shape, work->order);
        }
    }
    const size_t tasks = size_div_up(work->rows, work->width) * work->parts;
    const bool is_small = work->rows * work->length <= TASK_VALUES;
    const size_t threads = is_small ? 1 : parallel_threads(tasks, chain->engine->thread_limit);
    work->scratch = g_malloc(threads * (FIRST_STEP + chain->count) * BLOCK_BYTES);
    parallel_for(tasks, threads, run, work);
    g_clear_pointer(&work->scratch, g_free);
    return CLML_OK;
}

static void map_task(size_t task, size_t thread, void *user)
{
    const walk *work = user;
    const size_t end = size_min((task + 1) * work->width, work->rows);
    for (size_t at = task * work->width; at < end; at += BLOCK_VALUES) {
        const size_t count = size_min(BLOCK_VALUES, end - at);
        stream_transfer(&work->output, at, count, compute(work, thread, at, count), true);
    }
}

static clml_status map(const array_chain *chain, clml_tensor *into, clml_error *error)
{
    walk work = start_walk(chain, 0);
    work.wide = chain_dtype(chain);
    TRY(stream_open(into, chain->shape, NULL, &work.output, error));
    return run_walk(&work, map_task, error);
}

static void fold_block(const walk *work, char *totals, const char *values, char *spare,
                       size_t count)
{
    const void *operands[STEP_MAX_OPERANDS] = {totals, values};
    block_apply(work->fold->op, work->wide, work->wide, spare, operands, count);
    memcpy(totals, spare, count * sizeof(int64_t));
}

/* Stores wide values, which it may change, as the outputs `at` and on. */
static void store_wide(const walk *work, size_t at, size_t count, char *values, char *spare)
{
    for (size_t i = 0; i < count && work->fold && work->fold->divides; i++) {
        ((double *)values)[i] /= work->fold->divisor;
    }
    stream_transfer(&work->output, at, count,
                    cast_block(work->wide, work->output.dtype, values, spare, count), true);
}

/* Folds steps `begin` to `end` of a row into the first of the thread's totals, or those of `width`
 * rows into as many. */
static void fold_rows(const walk *work, size_t thread, size_t row, size_t width, size_t begin,
                      size_t end)
{
    char *totals = block_of(work, thread, TOTALS);
    char *spare = block_of(work, thread, SPARE);
    size_t held = work->is_across ? width : size_min(BLOCK_VALUES, end - begin);
    block_fill(work->wide, totals, work->fold->start, held);
    for (size_t step = begin; step < end; step += work->is_across ? 1 : BLOCK_VALUES) {
        const size_t count = work->is_across ? width : size_min(BLOCK_VALUES, end - step);
        const size_t at = work->is_across ? step * work->rows + row : row * work->length + step;
        fold_block(work, totals, compute(work, thread, at, count), spare, count);
    }
    for (; held > width; held -= held / 2) {
        fold_block(work, totals, totals + (held - held / 2) * sizeof(int64_t), spare, held / 2);
    }
}

static void reduce_task(size_t task, size_t thread, void *user)
{
    const walk *work = user;
    const size_t part = task % work->parts;
    const size_t first = task / work->parts * work->width;
    const size_t end = size_min(first + work->width, work->rows);
    const size_t width = work->is_across ? end - first : 1;
    char *totals = block_of(work, thread, TOTALS);
    for (size_t row = first; row < end; row += width) {
        fold_rows(work, thread, row, width, work->length * part / work->parts,
                  work->length * (part + 1) / work->parts);
        if (work->parts > 1) {
            memcpy(work->partials + (part * work->rows + row) * sizeof(int64_t), totals,
                   width * sizeof(int64_t));
        } else {
            store_wide(work, row, width, totals, block_of(work, thread, SPARE));
        }
    }
}

static void merge_parts(const walk *work)
{
    g_autofree char *spare = g_malloc(BLOCK_BYTES);
    for (size_t row = 0; row < work->rows; row += BLOCK_VALUES) {
        const size_t count = size_min(BLOCK_VALUES, work->rows - row);
        char *totals = work->partials + row * sizeof(int64_t);
        for (size_t part = 1; part < work->parts; part++) {
            fold_block(work, totals, totals + part * work->rows * sizeof(int64_t), spare, count);
        }
        store_wide(work, row, count, totals, spare);
    }
}

static clml_status reduce(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error)
{
    walk work = start_walk(chain, fold->axes);
    work.fold = fold;
    const clml_tensor *first = chain->steps[0].tensor;
    const stream along = stream_along(first, chain->shape, work.order);
    const bool is_strided = imaxabs(along.strides[along.rank - 1]) > 1;
    work.is_across = work.length < LEAST_RUN || (is_strided && work.rows >= LEAST_RUN);
    if (work.is_across) {
        axes_order(chain->shape->rank, ~fold->axes & ((1U << chain->shape->rank) - 1), work.order);
        work.width = BLOCK_VALUES;
    }
    const size_t values = work.length * size_min(work.width, work.rows);
    work.parts = size_max(
        size_min(LEAST_TASKS / size_div_up(work.rows, work.width), values / TASK_VALUES), 1);
    g_autofree char *partials =
        work.parts > 1 ? g_malloc(work.parts * work.rows * sizeof(int64_t)) : NULL;
    work.partials = partials;
    TRY(stream_open(into, &into->info.shape, NULL, &work.output, error));
    TRY(run_walk(&work, reduce_task, error));
    if (partials) {
        merge_parts(&work);
    }
    return CLML_OK;
}

typedef union wide_value {
    double real;
    int64_t integer;
    uint64_t bits;
} wide_value;

static bool is_better(const walk *work, wide_value value, wide_value best)
{
    const bool is_maximum = work->fold->op == CLML_OP_MAXIMUM;
    const wide_value high = is_maximum ? value : best;
    const wide_value low = is_maximum ? best : value;
    if (work->wide == CLML_DTYPE_FLOAT64) {
        return !(high.real <= low.real) && !isnan(best.real);
    }
    return work->wide == CLML_DTYPE_UINT64 ? high.bits > low.bits : high.integer > low.integer;
}

static void locate_task(size_t task, size_t thread, void *user)
{
    const walk *work = user;
    const size_t end = size_min((task + 1) * work->width, work->rows) * work->length;
    int64_t *position = (int64_t *)work->output.first + task * work->width;
    wide_value best = {0};
    size_t step = 0;
    for (size_t at = task * work->width * work->length; at < end; at += BLOCK_VALUES) {
        const size_t count = size_min(BLOCK_VALUES, end - at);
        const wide_value *values = (wide_value *)compute(work, thread, at, count);
        for (size_t i = 0; i < count; i++) {
            if (step == 0 || is_better(work, values[i], best)) {
                best = values[i];
                *position = (int64_t)step;
            }
            step = step + 1 < work->length ? step + 1 : 0;
            position += step == 0;
        }
    }
}

static clml_status locate(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error)
{
    walk work = start_walk(chain, fold->axes);
    work.fold = fold;
    TRY(stream_open(into, &into->info.shape, NULL, &work.output, error));
    return run_walk(&work, locate_task, error);
}

static wide_value start_of_row(const walk *work, size_t row)
{
    const stream *starts = &work->starts;
    if (!starts->first) {
        return (wide_value){0};
    }
    return work->wide == CLML_DTYPE_FLOAT64
               ? (wide_value){.real = dtype_get(starts->dtype, starts->first, (ptrdiff_t)row)}
               : (wide_value){.bits = ((const uint64_t *)starts->first)[row]};
}

static void scan_task(size_t task, size_t thread, void *user)
{
    const walk *work = user;
    size_t row = task * work->width;
    const size_t end = size_min(row + work->width, work->rows) * work->length;
    wide_value *sums = (wide_value *)block_of(work, thread, TOTALS);
    wide_value sum = {0};
    size_t step = 0;
    for (size_t at = row * work->length; at < end; at += BLOCK_VALUES) {
        const size_t count = size_min(BLOCK_VALUES, end - at);
        const wide_value *values = (wide_value *)compute(work, thread, at, count);
        for (size_t i = 0; i < count; i++) {
            sum = step == 0 ? start_of_row(work, row++) : sum;
            if (work->wide == CLML_DTYPE_FLOAT64) {
                sum.real += values[i].real;
            } else {
                sum.bits += values[i].bits;
            }
            sums[i] = sum;
            step = step + 1 < work->length ? step + 1 : 0;
        }
        store_wide(work, at, count, (char *)sums, block_of(work, thread, SPARE));
    }
}

static clml_status scan(const array_chain *chain, size_t axis, clml_tensor *starts,
                        clml_tensor *into, clml_error *error)
{
    walk work = start_walk(chain, 1U << axis);
    if (starts) {
        TRY(stream_open(starts, &starts->info.shape, NULL, &work.starts, error));
    }
    TRY(stream_open(into, chain->shape, work.order, &work.output, error));
    return run_walk(&work, scan_task, error);
}

typedef struct gather {
    void *table;
    void *indices;
    void *into;
    size_t side;  /* Of the table, */
    size_t count; /* and of the result. */
    size_t runs;  /* In all, and their size. */
    size_t run_bytes;
} gather;

static void take_task(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const gather *work = user;
    const size_t share = size_div_up(TASK_VALUES, work->run_bytes);
    for (size_t run = task * share; run < size_min((task + 1) * share, work->runs); run++) {
        const int64_t index = ((const int64_t *)work->indices)[run % work->count];
        const size_t from = (run / work->count + (index < 0)) * work->side + (size_t)index;
        memcpy((char *)work->into + run * work->run_bytes,
               (const char *)work->table + from * work->run_bytes, work->run_bytes);
    }
}

static clml_status take(clml_tensor *table, clml_tensor *indices, clml_tensor *into,
                        clml_error *error)
{
    const size_t *sides = into->info.shape.sides;
    gather work = {.side = table->info.shape.sides[1],
                   .count = sides[1],
                   .runs = sides[0] * sides[1],
                   .run_bytes = sides[2] * clml_dtype_bytes(into->info.dtype)};
    TRY(tensor_on_host(table, &work.table, error));
    TRY(tensor_on_host(indices, &work.indices, error));
    TRY(tensor_on_host(into, &work.into, error));
    parallel_for(size_div_up(work.runs, size_div_up(TASK_VALUES, work.run_bytes)),
                 into->info.engine->thread_limit, take_task, &work);
    return CLML_OK;
}

const array_backend ARRAY_REFERENCE = {map, reduce, locate, scan, NULL, take};
