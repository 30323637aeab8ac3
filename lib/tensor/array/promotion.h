/* NumPy's rules for result types, and for Python's numbers. */
#ifndef TENSOR_ARRAY_PROMOTION_H
#define TENSOR_ARRAY_PROMOTION_H

#include "tensor/array/chain.h"

/* The least type that holds both, or FLOAT64. Like all types here it ignores the engine. */
clml_dtype dtype_promote(clml_dtype a, clml_dtype b);
/* The least floating-point type that holds it, or FLOAT64. */
static inline clml_dtype dtype_as_real(clml_dtype dtype)
{
    return dtype_promote(dtype, CLML_DTYPE_FLOAT16);
}

/* FLOAT32 in place of a FLOAT64 that the engine lacks. */
static inline clml_dtype dtype_in_engine(const clml_tensor_engine *engine, clml_dtype dtype)
{
    return dtype == CLML_DTYPE_FLOAT64 && !engine->has_doubles ? CLML_DTYPE_FLOAT32 : dtype;
}

/* The least or the greatest value of a type. */
array_number dtype_extreme(clml_dtype dtype, bool is_greatest);

/* Refuses a value of no kind, and a tensor that is NULL or of another engine. */
clml_status value_check(const clml_tensor_engine *engine, clml_value value, const char *role,
                        clml_error *error);
/* Its type when it stands alone, */
clml_dtype value_dtype(clml_value value);
/* and when it meets another value. */
clml_dtype value_dtype_beside(clml_value value, clml_value other);
/* These two are for numbers. */
double value_as_real(clml_value value);
array_number value_cast(clml_value value, clml_dtype dtype);
/* False for an integer outside the range of an integer type. */
bool value_fits(clml_value value, clml_dtype dtype);
/* A tensor of that type, with no axes for a number. A number that does not fit is an error. */
clml_status value_to_tensor(clml_tensor_engine *engine, clml_value value, clml_dtype dtype,
                            clml_tensor **out, clml_error *error);

#endif
