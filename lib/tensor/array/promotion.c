#include "tensor/array/promotion.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "tensor/array/expression.h"

/* The types are numbered by size: each signed integer, its unsigned form, and then the floats. */
clml_dtype dtype_promote(clml_dtype a, clml_dtype b)
{
    const clml_dtype low = MIN(a, b);
    const clml_dtype high = MAX(a, b);
    if (dtype_is_float(high) && !dtype_is_float(low)) {
        const size_t bytes = clml_dtype_bytes(low);
        const clml_dtype least = bytes == 1   ? CLML_DTYPE_FLOAT16
                                 : bytes == 2 ? CLML_DTYPE_FLOAT32
                                              : CLML_DTYPE_FLOAT64;
        return MAX(least, high);
    }
    if (dtype_is_signed_integer(low) && !dtype_is_signed_integer(high)) {
        return high == CLML_DTYPE_UINT64 ? CLML_DTYPE_FLOAT64 : high + 1;
    }
    return high;
}

array_number dtype_extreme(clml_dtype dtype, bool is_greatest)
{
    const bool is_signed = dtype_is_signed_integer(dtype);
    const size_t bits = dtype == CLML_DTYPE_BOOL ? 1 : 8 * clml_dtype_bytes(dtype) - is_signed;
    const int64_t most = (int64_t)(UINT64_MAX >> (64 - bits));
    return is_greatest ? (array_number){most, INFINITY}
                       : (array_number){is_signed ? ~most : 0, -INFINITY};
}

clml_value clml_value_tensor(clml_tensor *tensor)
{
    return (clml_value){.kind = CLML_VALUE_TENSOR, .tensor = tensor};
}

clml_value clml_value_integer(int64_t integer)
{
    return (clml_value){.kind = CLML_VALUE_INTEGER, .integer = integer};
}

clml_value clml_value_real(double real)
{
    return (clml_value){.kind = CLML_VALUE_REAL, .real = real};
}

clml_status value_check(const clml_tensor_engine *engine, clml_value value, const char *role,
                        clml_error *error)
{
    if ((unsigned)value.kind > CLML_VALUE_REAL) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s has the unknown kind %d", role,
                    (int)value.kind);
    }
    return value.kind == CLML_VALUE_TENSOR ? tensor_check_engine(engine, value.tensor, role, error)
                                           : CLML_OK;
}

static bool is_past_int64(clml_value value)
{
    return value.kind == CLML_VALUE_UNSIGNED && value.integer < 0;
}

clml_dtype value_dtype(clml_value value)
{
    switch (value.kind) {
    case CLML_VALUE_TENSOR:
        return value.tensor->info.dtype;
    case CLML_VALUE_BOOL:
        return CLML_DTYPE_BOOL;
    case CLML_VALUE_REAL:
        return CLML_DTYPE_FLOAT64;
    default:
        return is_past_int64(value) ? CLML_DTYPE_UINT64 : CLML_DTYPE_INT64;
    }
}

static int rank_of_kind(clml_dtype dtype)
{
    return (dtype != CLML_DTYPE_BOOL) + dtype_is_float(dtype);
}

clml_dtype value_dtype_beside(clml_value value, clml_value other)
{
    const clml_dtype own = value_dtype(value);
    if (value.kind == CLML_VALUE_TENSOR || other.kind != CLML_VALUE_TENSOR) {
        return own;
    }
    if (rank_of_kind(own) <= rank_of_kind(value_dtype(other))) {
        return value_dtype(other);
    }
    return dtype_is_float(own) ? own : CLML_DTYPE_INT64;
}

double value_as_real(clml_value value)
{
    if (value.kind == CLML_VALUE_BOOL) {
        return value.integer != 0;
    }
    if (value.kind == CLML_VALUE_REAL) {
        return value.real;
    }
    return is_past_int64(value) ? (double)(uint64_t)value.integer : (double)value.integer;
}

bool value_fits(clml_value value, clml_dtype dtype)
{
    const bool is_integer = value.kind == CLML_VALUE_INTEGER || value.kind == CLML_VALUE_UNSIGNED;
    if (!is_integer || dtype == CLML_DTYPE_BOOL || dtype_is_float(dtype)) {
        return true;
    }
    return value.integer < 0 && !is_past_int64(value)
               ? value.integer >= dtype_extreme(dtype, false).integer
               : (uint64_t)value.integer <= (uint64_t)dtype_extreme(dtype, true).integer;
}

array_number value_cast(clml_value value, clml_dtype dtype)
{
    union {
        uint16_t half;
        float single;
        double real;
        int64_t integer;
    } stored;
    dtype_set(dtype, &stored, 0, value_as_real(value));
    const double real = dtype_get(dtype, &stored, 0);
    if (dtype_is_float(dtype)) {
        return (array_number){.real = real};
    }
    if (clml_dtype_bytes(dtype) < sizeof(int64_t)) {
        return (array_number){.integer = (int64_t)real};
    }
    const bool is_exact = value.kind == CLML_VALUE_BOOL || value.kind == CLML_VALUE_REAL;
    return (array_number){.integer = is_exact ? stored.integer : value.integer};
}

clml_status value_to_tensor(clml_tensor_engine *engine, clml_value value, clml_dtype dtype,
                            clml_tensor **out, clml_error *error)
{
    if (value.kind == CLML_VALUE_TENSOR) {
        return expression_as(value.tensor, dtype, out, error);
    }
    if (!value_fits(value, dtype)) {
        const bool is_negative = value_as_real(value) < 0;
        return FAIL(error, CLML_ERROR_ARGUMENT, "the integer %s%" PRIu64 " is out of range for %s",
                    is_negative ? "-" : "",
                    is_negative ? -(uint64_t)value.integer : (uint64_t)value.integer,
                    clml_dtype_name(dtype));
    }
    const expression_recipe constant = {OP_CONSTANT, dtype, .constant = value_cast(value, dtype)};
    return expression_create(engine, &constant, &(clml_shape){0}, out, error);
}
