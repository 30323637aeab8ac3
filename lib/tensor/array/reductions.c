/* Reductions, softmax and running sums: their types and shapes, and how they are put together. */
#include <math.h>

#include "core/options.h"
#include "tensor/array/axes.h"
#include "tensor/array/backend.h"
#include "tensor/array/expression.h"
#include "tensor/array/promotion.h"

OPTIONS_DEFINE(clml_reduce_options, CLML_REDUCE_OPTIONS_INIT, flags);

enum {
    /* Rows are divided when they are this long, and too few to fill the device. */
    LONG_ROW = 1 << 13,
    CPU_ROWS = 16,
    GPU_SOFTMAX_ROWS = 1 << 8, /* A team takes a row, */
    GPU_SCAN_ROWS = 1 << 15,   /* and here a work-item. */
    SCAN_BLOCK = 256,
};

typedef struct reduction_facts {
    const char *name;
    clml_operator op;
} reduction_facts;

static const reduction_facts REDUCTIONS[] = {
    [CLML_REDUCE_SUM] = {"sum", CLML_OP_ADD},
    [CLML_REDUCE_PROD] = {"prod", CLML_OP_MULTIPLY},
    [CLML_REDUCE_MIN] = {"min", CLML_OP_MINIMUM},
    [CLML_REDUCE_MAX] = {"max", CLML_OP_MAXIMUM},
    [CLML_REDUCE_ANY] = {"any", CLML_OP_MAXIMUM},
    [CLML_REDUCE_ALL] = {"all", CLML_OP_MINIMUM},
    [CLML_REDUCE_ARGMIN] = {"argmin", CLML_OP_MINIMUM},
    [CLML_REDUCE_ARGMAX] = {"argmax", CLML_OP_MAXIMUM},
    [CLML_REDUCE_MEAN] = {"mean", CLML_OP_ADD},
    [CLML_REDUCE_VAR] = {"var", CLML_OP_ADD},
    [CLML_REDUCE_STD] = {"std", CLML_OP_ADD},
};

/* NumPy's type for the result, or for the extreme whose position is the result. */
static clml_dtype reduced_dtype(clml_reduction reduction, const clml_tensor *tensor)
{
    const clml_dtype dtype = tensor->info.dtype;
    if (reduction == CLML_REDUCE_ANY || reduction == CLML_REDUCE_ALL) {
        return CLML_DTYPE_BOOL;
    }
    if (dtype_is_float(dtype) || (reduction > CLML_REDUCE_PROD && reduction < CLML_REDUCE_MEAN)) {
        return dtype;
    }
    if (reduction >= CLML_REDUCE_MEAN) {
        return dtype_in_engine(tensor->info.engine, CLML_DTYPE_FLOAT64);
    }
    return dtype == CLML_DTYPE_BOOL || dtype_is_signed_integer(dtype) ? CLML_DTYPE_INT64
                                                                      : CLML_DTYPE_UINT64;
}

static clml_shape reduced_shape(const clml_shape *shape, uint32_t axes, bool keeps_axes)
{
    clml_shape reduced = {0};
    for (size_t i = 0; i < shape->rank; i++) {
        if (keeps_axes || !(axes >> i & 1)) {
            reduced.sides[reduced.rank++] = axes >> i & 1 ? 1 : shape->sides[i];
        }
    }
    return reduced;
}

/* Any reduction but VAR and STD. A mean's divisor is the number of elements less `ddof`. */
static clml_status reduce_once(clml_reduction reduction, clml_tensor *tensor, uint32_t axes,
                               double ddof, clml_tensor **out, clml_error *error)
{
    clml_tensor_engine *engine = tensor->info.engine;
    const size_t steps = axes_count(&tensor->info.shape, axes);
    const clml_shape shape = reduced_shape(&tensor->info.shape, axes, false);
    const clml_dtype dtype = reduced_dtype(reduction, tensor);
    const bool locates = reduction == CLML_REDUCE_ARGMIN || reduction == CLML_REDUCE_ARGMAX;
    array_fold fold = {.op = REDUCTIONS[reduction].op,
                       .axes = axes,
                       .divides = reduction == CLML_REDUCE_MEAN,
                       .divisor = fmax((double)steps - ddof, 0)};
    fold.start = fold.op == CLML_OP_ADD        ? (array_number){0, 0}
                 : fold.op == CLML_OP_MULTIPLY ? (array_number){1, 1}
                                               : dtype_extreme(dtype, fold.op == CLML_OP_MINIMUM);
    if (steps == 0 && (locates || reduction == CLML_REDUCE_MIN || reduction == CLML_REDUCE_MAX)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "there is no %s along an empty axis of the shape %s",
                    REDUCTIONS[reduction].name, shape_to_text(&tensor->info.shape).text);
    }
    if (tensor->info.count == 0) {
        const clml_value value = clml_value_real(fold.divides ? NAN : (double)fold.start.integer);
        return clml_tensor_full(engine, locates ? CLML_DTYPE_INT64 : dtype, &shape, value, out,
                                error);
    }
    g_autoptr(clml_tensor) values = NULL;
    g_autoptr(clml_tensor) result = NULL;
    array_chain chain;
    TRY(expression_as(tensor, dtype_computed(dtype), &values, error));
    TRY(tensor_new(engine, locates ? CLML_DTYPE_INT64 : dtype, &shape, &result, error));
    TRY(expression_chain(values, &chain, error));
    const array_backend *backend = array_backend_of(engine);
    TRY((locates ? backend->locate : backend->reduce)(&chain, &fold, result, error));
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

/* tensor OP reduction(tensor), with the reduction broadcast back along its axes. */
static clml_status relate_to_reduction(clml_tensor *tensor, clml_operator op,
                                       clml_reduction reduction, uint32_t axes, clml_tensor **out,
                                       clml_error *error)
{
    const clml_shape shape = reduced_shape(&tensor->info.shape, axes, true);
    g_autoptr(clml_tensor) reduced = NULL;
    g_autoptr(clml_tensor) aligned = NULL;
    TRY(reduce_once(reduction, tensor, axes, 0, &reduced, error));
    TRY(clml_tensor_reshape(reduced, &shape, &aligned, error));
    return clml_tensor_binary(op, clml_value_tensor(tensor), clml_value_tensor(aligned), out,
                              error);
}

static clml_status reduce_spread(clml_reduction reduction, clml_tensor *tensor, uint32_t axes,
                                 double ddof, clml_tensor **out, clml_error *error)
{
    const clml_dtype dtype = reduced_dtype(reduction, tensor);
    g_autoptr(clml_tensor) values = NULL;
    g_autoptr(clml_tensor) deviations = NULL;
    g_autoptr(clml_tensor) squares = NULL;
    g_autoptr(clml_tensor) variance = NULL;
    g_autoptr(clml_tensor) root = NULL;
    TRY(expression_as(tensor, dtype_computed(dtype), &values, error));
    TRY(relate_to_reduction(values, CLML_OP_SUBTRACT, CLML_REDUCE_MEAN, axes, &deviations, error));
    TRY(clml_tensor_unary(CLML_OP_SQUARE, deviations, &squares, error));
    TRY(reduce_once(CLML_REDUCE_MEAN, squares, axes, ddof, &variance, error));
    if (reduction == CLML_REDUCE_STD) {
        TRY(clml_tensor_unary(CLML_OP_SQRT, variance, &root, error));
    }
    return expression_as(root ? root : variance, dtype, out, error);
}

clml_status clml_tensor_reduce(clml_reduction reduction, clml_tensor *tensor,
                               const clml_reduce_options *options, clml_tensor **out,
                               clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    clml_reduce_options chosen = CLML_REDUCE_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_reduce_options", error));
    if (reduction < CLML_REDUCE_SUM || reduction > CLML_REDUCE_STD) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a reduction", (int)reduction);
    }
    if (chosen.flags & ~CLML_REDUCE_KEEPDIMS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_reduce_options.flags has unknown bits");
    }
    if (!isfinite(chosen.ddof)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_reduce_options.ddof is %g", chosen.ddof);
    }
    uint32_t axes = (1U << tensor->info.shape.rank) - 1;
    if (chosen.axes) {
        TRY(axes_resolve(&tensor->info.shape, chosen.axes, chosen.axis_count, &axes, error));
    }
    g_autoptr(clml_tensor) result = NULL;
    TRY(reduction >= CLML_REDUCE_VAR
            ? reduce_spread(reduction, tensor, axes, chosen.ddof, &result, error)
            : reduce_once(reduction, tensor, axes, 0, &result, error));
    if (chosen.flags & CLML_REDUCE_KEEPDIMS) {
        const clml_shape shape = reduced_shape(&tensor->info.shape, axes, true);
        return clml_tensor_reshape(result, &shape, out, error);
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

static bool has_few_long_rows(const clml_tensor *tensor, size_t axis, size_t gpu_rows)
{
    const sched *scheduler = tensor->info.engine->scheduler;
    const size_t length = tensor->info.shape.sides[axis];
    return length >= LONG_ROW &&
           tensor->info.count / length < (scheduler && !scheduler->is_serial ? gpu_rows : CPU_ROWS);
}

static clml_status softmax_by_reductions(clml_tensor *values, size_t axis, clml_dtype dtype,
                                         clml_tensor **out, clml_error *error)
{
    g_autoptr(clml_tensor) shifted = NULL;
    g_autoptr(clml_tensor) powers = NULL;
    g_autoptr(clml_tensor) shares = NULL;
    TRY(relate_to_reduction(values, CLML_OP_SUBTRACT, CLML_REDUCE_MAX, 1U << axis, &shifted,
                            error));
    TRY(clml_tensor_unary(CLML_OP_EXP, shifted, &powers, error));
    TRY(clml_tensor_evaluate(powers, error));
    TRY(relate_to_reduction(powers, CLML_OP_DIVIDE, CLML_REDUCE_SUM, 1U << axis, &shares, error));
    return expression_as(shares, dtype, out, error);
}

clml_status clml_tensor_softmax(clml_tensor *tensor, int axis, clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    clml_tensor_engine *engine = tensor->info.engine;
    const array_backend *backend = array_backend_of(engine);
    const clml_dtype dtype = dtype_in_engine(engine, dtype_as_real(tensor->info.dtype));
    size_t along;
    TRY(axis_resolve(&tensor->info.shape, axis, &along, error));
    if (tensor->info.count == 0) {
        return tensor_new(engine, dtype, &tensor->info.shape, out, error);
    }
    g_autoptr(clml_tensor) values = NULL;
    TRY(expression_as(tensor, dtype_computed(dtype), &values, error));
    if (!backend->softmax || has_few_long_rows(tensor, along, GPU_SOFTMAX_ROWS)) {
        return softmax_by_reductions(values, along, dtype, out, error);
    }
    g_autoptr(clml_tensor) result = NULL;
    array_chain chain;
    TRY(tensor_new(engine, dtype, &tensor->info.shape, &result, error));
    TRY(expression_chain(values, &chain, error));
    TRY(backend->softmax(&chain, along, result, error));
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

/* Axis 1 of three, as `count` blocks of `length` elements from `start` on. */
static clml_status view_blocks(clml_tensor *rows, size_t start, size_t count, size_t length,
                               clml_tensor **out, clml_error *error)
{
    const size_t *sides = rows->info.shape.sides;
    const int64_t *strides = rows->layout.strides;
    const tensor_layout layout = {
        rows->layout.offset + (int64_t)start * strides[1],
        {strides[0], (int64_t)length * strides[1], strides[1], strides[2]}};
    return tensor_view(rows, rows->info.dtype,
                       &(clml_shape){4, {sides[0], count, length, sides[2]}}, &layout, out, error);
}

static clml_status scan_rows(clml_tensor *tensor, size_t axis, clml_tensor *starts,
                             clml_tensor *into, clml_error *error)
{
    if (tensor->info.count == 0) {
        return CLML_OK;
    }
    g_autoptr(clml_tensor) values = NULL;
    array_chain chain;
    TRY(expression_as(tensor, dtype_computed(into->info.dtype), &values, error));
    TRY(expression_chain(values, &chain, error));
    return array_backend_of(chain.engine)->scan(&chain, axis, starts, into, error);
}

/* Blocks `first` and on of the rows, each of which starts from the sum of those before it. */
static clml_status scan_blocks(clml_tensor *rows, clml_tensor *sums, size_t first, size_t count,
                               size_t length, clml_tensor *into, clml_error *error)
{
    g_autoptr(clml_tensor) from = NULL;
    g_autoptr(clml_tensor) to = NULL;
    g_autoptr(clml_tensor) before = NULL;
    g_autoptr(clml_tensor) starts = NULL;
    TRY(view_blocks(rows, first * SCAN_BLOCK, count, length, &from, error));
    TRY(view_blocks(into, first * SCAN_BLOCK, count, length, &to, error));
    if (first > 0) {
        TRY(clml_tensor_slice(sums, 1, (int64_t)first - 1, (int64_t)(first + count) - 1, 1, &before,
                              error));
        TRY(tensor_contiguous(before, &starts, error));
    }
    return scan_rows(from, 2, starts, to, error);
}

/* NOLINTBEGIN(misc-no-recursion): each level is SCAN_BLOCK times shorter. */
static clml_status scan_in_blocks(clml_tensor *tensor, size_t axis, clml_tensor *result,
                                  clml_error *error)
{
    const clml_shape shape = shape_around_axis(&tensor->info.shape, axis);
    const size_t count = shape.sides[1] / SCAN_BLOCK;
    g_autoptr(clml_tensor) rows = NULL;
    g_autoptr(clml_tensor) into = NULL;
    g_autoptr(clml_tensor) blocks = NULL;
    g_autoptr(clml_tensor) values = NULL;
    g_autoptr(clml_tensor) totals = NULL;
    g_autoptr(clml_tensor) sums = NULL;
    TRY(clml_tensor_reshape(tensor, &shape, &rows, error));
    TRY(clml_tensor_reshape(result, &shape, &into, error));
    TRY(view_blocks(rows, 0, count, SCAN_BLOCK, &blocks, error));
    TRY(expression_as(blocks, dtype_computed(result->info.dtype), &values, error));
    TRY(reduce_once(CLML_REDUCE_SUM, values, 1U << 2, 0, &totals, error));
    TRY(clml_tensor_cumulative_sum(totals, 1, &sums, error));
    TRY(scan_blocks(rows, sums, 0, 1, SCAN_BLOCK, into, error));
    TRY(scan_blocks(rows, sums, 1, count - 1, SCAN_BLOCK, into, error));
    return scan_blocks(rows, sums, count, 1, shape.sides[1] % SCAN_BLOCK, into, error);
}

clml_status clml_tensor_cumulative_sum(clml_tensor *tensor, int axis, clml_tensor **out,
                                       clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    size_t along;
    TRY(axis_resolve(&tensor->info.shape, axis, &along, error));
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(tensor->info.engine, reduced_dtype(CLML_REDUCE_SUM, tensor), &tensor->info.shape,
                   &result, error));
    TRY(has_few_long_rows(tensor, along, GPU_SCAN_ROWS)
            ? scan_in_blocks(tensor, along, result, error)
            : scan_rows(tensor, along, NULL, result, error));
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
/* NOLINTEND(misc-no-recursion) */
