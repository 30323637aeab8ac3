/* Element types: their names in kernels, and their values on the host. */
#ifndef TENSOR_DTYPE_H
#define TENSOR_DTYPE_H

#include <clml/tensor.h>

static inline bool dtype_is_float(clml_dtype dtype)
{
    return dtype >= CLML_DTYPE_FLOAT16;
}

bool dtype_is_signed_integer(clml_dtype dtype);

/* The type that arithmetic uses: FLOAT32 for FLOAT16, and otherwise the same. */
static inline clml_dtype dtype_computed(clml_dtype dtype)
{
    return dtype == CLML_DTYPE_FLOAT16 ? CLML_DTYPE_FLOAT32 : dtype;
}

/* The OpenCL name of the computed type, such as "uchar". */
const char *dtype_kernel_name(clml_dtype dtype);

float half_to_float(uint16_t bits);
/* Rounds to the nearest, and ties to even. */
uint16_t half_from_double(double value);

/* Element `index` of an array. Integers past 2^53 lose bits. */
double dtype_get(clml_dtype dtype, const void *elements, ptrdiff_t index);
/* An integer type truncates the value, and saturates; NaN becomes 0. */
void dtype_set(clml_dtype dtype, void *elements, ptrdiff_t index, double value);
/* For a type that is not floating-point. It keeps the low bits. */
void dtype_set_integer(clml_dtype dtype, void *elements, ptrdiff_t index, int64_t value);

#endif
