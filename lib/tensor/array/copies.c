/* Operations that fill a tensor with numbers, or with the elements of others. */
#include <inttypes.h>
#include <math.h>

#include "tensor/array/axes.h"
#include "tensor/array/backend.h"
#include "tensor/array/expression.h"
#include "tensor/array/promotion.h"

clml_status clml_tensor_full(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                             clml_value value, clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(engine, out, error);
    REQUIRE(shape, error);
    TRY(value_check(engine, value, "the value", error));
    dtype = dtype ? dtype : dtype_in_engine(engine, value_dtype(value));
    TRY(tensor_check_dtype(engine, dtype, error));
    g_autoptr(clml_tensor) number = NULL;
    if (value.kind != CLML_VALUE_TENSOR) {
        TRY(value_to_tensor(engine, value, dtype, &number, error));
    }
    const expression_recipe cast = {OP_CAST, dtype, .operands = {number ? number : value.tensor}};
    TRY(shape_check_broadcast(&cast.operands[0]->info.shape, shape, error));
    return expression_create(engine, &cast, shape, out, error);
}

clml_status clml_tensor_cast(clml_tensor *tensor, clml_dtype dtype, clml_tensor **out,
                             clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    return clml_tensor_full(tensor->info.engine, dtype, &tensor->info.shape,
                            clml_value_tensor(tensor), out, error);
}

clml_status clml_tensor_copy(clml_tensor *tensor, clml_tensor **out, clml_error *error)
{
    return clml_tensor_cast(tensor, CLML_DTYPE_DEFAULT, out, error);
}

/* Integers are subtracted exactly, and only then rounded. */
static double difference(clml_value a, clml_value b)
{
    if (value_dtype(a) != value_dtype(b) || a.kind == CLML_VALUE_REAL ||
        fabs(value_as_real(a) - value_as_real(b)) > 0x1p62) {
        return value_as_real(a) - value_as_real(b);
    }
    return (double)(int64_t)((uint64_t)a.integer - (uint64_t)b.integer);
}

/* As in NumPy, the step is the distance between the first two elements once they have the type. */
static clml_value step_in_type(clml_value start, clml_value step, clml_dtype dtype)
{
    if (!dtype_is_float(dtype) && start.kind != CLML_VALUE_REAL && step.kind != CLML_VALUE_REAL) {
        return clml_value_integer(step.integer);
    }
    const array_number first = value_cast(start, dtype);
    const array_number second =
        value_cast(clml_value_real(value_as_real(start) + value_as_real(step)), dtype);
    return dtype_is_float(dtype)
               ? clml_value_real(second.real - first.real)
               : clml_value_integer((int64_t)((uint64_t)second.integer - (uint64_t)first.integer));
}

static clml_status progression(clml_tensor_engine *engine, clml_dtype dtype, clml_value start,
                               clml_value step, size_t count, clml_tensor **out, clml_error *error)
{
    const expression_recipe position = {.op = OP_POSITION, .dtype = CLML_DTYPE_INT64};
    g_autoptr(clml_tensor) first = NULL;
    g_autoptr(clml_tensor) positions = NULL;
    g_autoptr(clml_tensor) factors = NULL;
    g_autoptr(clml_tensor) products = NULL;
    g_autoptr(clml_tensor) offsets = NULL;
    g_autoptr(clml_tensor) sums = NULL;
    TRY(value_to_tensor(engine, start, dtype, &first, error));
    TRY(expression_create(engine, &position, &(clml_shape){1, {count}}, &positions, error));
    TRY(expression_as(positions, dtype_is_float(dtype) ? dtype_computed(dtype) : CLML_DTYPE_INT64,
                      &factors, error));
    TRY(clml_tensor_binary(CLML_OP_MULTIPLY, clml_value_tensor(factors),
                           step_in_type(start, step, dtype), &products, error));
    TRY(expression_as(products, dtype_computed(dtype), &offsets, error));
    TRY(clml_tensor_binary(CLML_OP_ADD, clml_value_tensor(first), clml_value_tensor(offsets), &sums,
                           error));
    return expression_as(sums, dtype, out, error);
}

clml_status clml_tensor_arange(clml_tensor_engine *engine, clml_dtype dtype, clml_value start,
                               clml_value stop, clml_value step, clml_tensor **out,
                               clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(engine, out, error);
    const clml_value values[] = {start, stop, step};
    clml_dtype usual = CLML_DTYPE_INT64;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i].kind < CLML_VALUE_INTEGER || values[i].kind > CLML_VALUE_REAL) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "a range is given by integers or real numbers");
        }
        usual = dtype_promote(usual, value_dtype(values[i]));
    }
    dtype = dtype ? dtype : dtype_in_engine(engine, usual);
    TRY(tensor_check_dtype(engine, dtype, error));
    const double count = ceil(difference(stop, start) / value_as_real(step));
    if (dtype == CLML_DTYPE_BOOL || value_as_real(step) == 0 || !(count <= TENSOR_MAX_COUNT)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "no %s range goes from %g to %g in steps of %g",
                    clml_dtype_name(dtype), value_as_real(start), value_as_real(stop),
                    value_as_real(step));
    }
    return progression(engine, dtype, start, step, (size_t)fmax(count, 0), out, error);
}

/* Nothing pending may read the target, and the source may not share its storage. */
static clml_status write_into(clml_tensor *target, clml_value source, clml_error *error)
{
    const clml_tensor_info *info = &target->info;
    g_autoptr(clml_tensor) cast = NULL;
    TRY(clml_tensor_full(info->engine, info->dtype, &info->shape, source, &cast, error));
    if (info->count == 0) {
        return CLML_OK;
    }
    array_chain chain;
    TRY(expression_chain(cast, &chain, error));
    return array_backend_of(info->engine)->map(&chain, target, error);
}

clml_status clml_tensor_assign(clml_tensor *target, clml_value source, clml_error *error)
{
    REQUIRE(target, error);
    const clml_shape *shape = &target->info.shape;
    TRY(value_check(target->info.engine, source, "the source", error));
    for (size_t i = 0; i < shape->rank && target->info.count > 0; i++) {
        if (shape->sides[i] > 1 && target->layout.strides[i] == 0) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the target is broadcast along axis %zu, and cannot be assigned to", i);
        }
    }
    TRY(clml_tensor_evaluate(target, error));
    TRY(expression_evaluate_readers(target->storage, error));
    if (source.kind != CLML_VALUE_TENSOR) {
        return write_into(target, source, error);
    }
    g_autoptr(clml_tensor) from = tensor_retain(source.tensor);
    while (from->info.shape.rank > shape->rank && from->info.shape.sides[0] == 1) {
        g_autoptr(clml_tensor) longer = g_steal_pointer(&from);
        TRY(clml_tensor_index(longer, 0, 0, &from, error));
    }
    if (from->storage == target->storage) {
        g_autoptr(clml_tensor) shared = g_steal_pointer(&from);
        TRY(tensor_copy(shared, &from, error));
    }
    return write_into(target, clml_value_tensor(from), error);
}

/* Floats come first, since int8, uint8 and float16 promote to float16 only in that order. */
static clml_dtype promote_all(clml_tensor *const *tensors, size_t count)
{
    clml_dtype dtype = CLML_DTYPE_BOOL;
    for (size_t i = 0; i < count; i++) {
        dtype = MAX(dtype, tensors[i]->info.dtype);
    }
    for (size_t i = 0; i < count; i++) {
        dtype = dtype_promote(dtype, tensors[i]->info.dtype);
    }
    return dtype_in_engine(tensors[0]->info.engine, dtype);
}

clml_status clml_tensor_concatenate(clml_tensor *const *tensors, size_t count, int axis,
                                    clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensors, out, error);
    if (count == 0 || !tensors[0]) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no first tensor to concatenate");
    }
    const clml_tensor_info *first = &tensors[0]->info;
    size_t along;
    TRY(axis_resolve(&first->shape, axis, &along, error));
    clml_shape shape = first->shape;
    for (size_t i = 1; i < count; i++) {
        TRY(tensor_check_engine(first->engine, tensors[i], "a tensor to concatenate", error));
        clml_shape others = tensors[i]->info.shape;
        shape.sides[along] = size_add(shape.sides[along], others.sides[along]);
        others.sides[along] = shape.sides[along];
        if (!shapes_equal(&others, &shape)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the shapes %s and %s cannot be concatenated along axis %d",
                        shape_to_text(&first->shape).text,
                        shape_to_text(&tensors[i]->info.shape).text, axis);
        }
    }
    g_autoptr(clml_tensor) whole = NULL;
    TRY(tensor_new(first->engine, promote_all(tensors, count), &shape, &whole, error));
    int64_t start = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t stop = start + (int64_t)tensors[i]->info.shape.sides[along];
        g_autoptr(clml_tensor) part = NULL;
        TRY(clml_tensor_slice(whole, axis, start, stop, 1, &part, error));
        TRY(write_into(part, clml_value_tensor(tensors[i]), error));
        start = stop;
    }
    *out = g_steal_pointer(&whole);
    return CLML_OK;
}

static clml_status check_extreme_index(clml_reduction extreme, clml_tensor *indices,
                                       const clml_shape *shape, size_t axis, clml_error *error)
{
    const bool is_signed = dtype_is_signed_integer(indices->info.dtype);
    g_autoptr(clml_tensor) wide = NULL;
    g_autoptr(clml_tensor) found = NULL;
    uint64_t index;
    TRY(expression_as(indices, is_signed ? CLML_DTYPE_INT64 : CLML_DTYPE_UINT64, &wide, error));
    TRY(clml_tensor_reduce(extreme, wide, NULL, &found, error));
    TRY(clml_tensor_read(found, &index, sizeof index, error));
    const bool is_negative = is_signed && index > INT64_MAX;
    if ((is_negative ? ~index : index) >= shape->sides[axis]) {
        return FAIL(
            error, CLML_ERROR_ARGUMENT, "index %s%" PRIu64 " is outside axis %zu of the shape %s",
            is_negative ? "-" : "", is_negative ? -index : index, axis, shape_to_text(shape).text);
    }
    return CLML_OK;
}

static clml_status reshape_packed(clml_tensor *tensor, clml_dtype dtype, const clml_shape *shape,
                                  clml_tensor **out, clml_error *error)
{
    g_autoptr(clml_tensor) cast = NULL;
    g_autoptr(clml_tensor) packed = NULL;
    TRY(expression_as(tensor, dtype, &cast, error));
    TRY(tensor_contiguous(cast, &packed, error));
    return clml_tensor_reshape(packed, shape, out, error);
}

static clml_status take_into(clml_tensor *tensor, clml_tensor *indices, size_t axis,
                             clml_tensor *result, clml_error *error)
{
    clml_shape shape = shape_around_axis(&tensor->info.shape, axis);
    g_autoptr(clml_tensor) table = NULL;
    g_autoptr(clml_tensor) list = NULL;
    g_autoptr(clml_tensor) into = NULL;
    TRY(reshape_packed(tensor, tensor->info.dtype, &shape, &table, error));
    shape.sides[1] = indices->info.count;
    TRY(reshape_packed(indices, CLML_DTYPE_INT64, &(clml_shape){1, {shape.sides[1]}}, &list,
                       error));
    TRY(clml_tensor_reshape(result, &shape, &into, error));
    return array_backend_of(tensor->info.engine)->take(table, list, into, error);
}

clml_status clml_tensor_take(clml_tensor *tensor, clml_tensor *indices, int axis, clml_tensor **out,
                             clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    TRY(tensor_check_engine(tensor->info.engine, indices, "the tensor of indices", error));
    if (indices->info.dtype == CLML_DTYPE_BOOL || dtype_is_float(indices->info.dtype)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "indices are integers, not %s",
                    clml_dtype_name(indices->info.dtype));
    }
    const clml_shape *before = &tensor->info.shape;
    const clml_shape *inserted = &indices->info.shape;
    size_t along;
    TRY(axis_resolve(before, axis, &along, error));
    clml_shape shape = {.rank = before->rank - 1 + inserted->rank};
    for (size_t i = 0; i < size_min(shape.rank, CLML_MAX_AXES); i++) {
        shape.sides[i] = i < along                    ? before->sides[i]
                         : i < along + inserted->rank ? inserted->sides[i - along]
                                                      : before->sides[i + 1 - inserted->rank];
    }
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(tensor->info.engine, tensor->info.dtype, &shape, &result, error));
    if (indices->info.count > 0) {
        TRY(clml_tensor_evaluate(indices, error));
        TRY(check_extreme_index(CLML_REDUCE_MAX, indices, before, along, error));
        TRY(check_extreme_index(CLML_REDUCE_MIN, indices, before, along, error));
    }
    if (result->info.count > 0) {
        TRY(take_into(tensor, indices, along, result, error));
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
