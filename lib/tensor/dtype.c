#include "tensor/dtype.h"

#include <math.h>
#include <string.h>

#include "core/sizes.h"

typedef struct dtype_facts {
    const char *name;
    const char *kernel_name;
    size_t bytes;
    bool is_signed_integer;
} dtype_facts;

static const dtype_facts FACTS[] = {
    [CLML_DTYPE_BOOL] = {"bool", "uchar", 1, false},
    [CLML_DTYPE_INT8] = {"int8", "char", 1, true},
    [CLML_DTYPE_UINT8] = {"uint8", "uchar", 1, false},
    [CLML_DTYPE_INT16] = {"int16", "short", 2, true},
    [CLML_DTYPE_UINT16] = {"uint16", "ushort", 2, false},
    [CLML_DTYPE_INT32] = {"int32", "int", 4, true},
    [CLML_DTYPE_UINT32] = {"uint32", "uint", 4, false},
    [CLML_DTYPE_INT64] = {"int64", "long", 8, true},
    [CLML_DTYPE_UINT64] = {"uint64", "ulong", 8, false},
    [CLML_DTYPE_FLOAT16] = {"float16", "float", 2, false},
    [CLML_DTYPE_FLOAT32] = {"float32", "float", 4, false},
    [CLML_DTYPE_FLOAT64] = {"float64", "double", 8, false},
};

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
    HALF_FRACTION_BITS = 10,
    HALF_LEAST_EXPONENT = -14,
};

static const dtype_facts *facts(clml_dtype dtype)
{
    return &FACTS[(size_t)dtype < COUNT_OF(FACTS) ? dtype : CLML_DTYPE_DEFAULT];
}

size_t clml_dtype_bytes(clml_dtype dtype)
{
    return facts(dtype)->bytes;
}

const char *clml_dtype_name(clml_dtype dtype)
{
    return facts(dtype)->name;
}

bool dtype_is_signed_integer(clml_dtype dtype)
{
    return facts(dtype)->is_signed_integer;
}

const char *dtype_kernel_name(clml_dtype dtype)
{
    return facts(dtype)->kernel_name;
}

/* A half's bits, moved to a float's places, are that float divided by 2^112. */
float half_to_float(uint16_t bits)
{
    const bool is_finite = (bits & HALF_INFINITY) != HALF_INFINITY;
    const uint32_t moved = (uint32_t)(bits & ~HALF_SIGN) << 13 | (is_finite ? 0 : 0x7F800000);
    float size;
    memcpy(&size, &moved, sizeof size);
    size *= 0x1p112F;
    return bits & HALF_SIGN ? -size : size;
}

uint16_t half_from_double(double value)
{
    const uint16_t sign = signbit(value) ? HALF_SIGN : 0;
    const double size = fabs(value);
    if (!(size < 0x1p16)) {
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    }
    /* A fraction that rounds up to 2 carries into the exponent, and from there to infinity. */
    const int exponent = size < ldexp(1, HALF_LEAST_EXPONENT) ? HALF_LEAST_EXPONENT : ilogb(size);
    const int fraction = (int)rint(ldexp(size, HALF_FRACTION_BITS - exponent));
    return sign | (((exponent - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) + fraction);
}

double dtype_get(clml_dtype dtype, const void *elements, ptrdiff_t index)
{
    switch (dtype) {
    case CLML_DTYPE_INT8:
        return ((const int8_t *)elements)[index];
    case CLML_DTYPE_INT16:
        return ((const int16_t *)elements)[index];
    case CLML_DTYPE_UINT16:
        return ((const uint16_t *)elements)[index];
    case CLML_DTYPE_INT32:
        return ((const int32_t *)elements)[index];
    case CLML_DTYPE_UINT32:
        return ((const uint32_t *)elements)[index];
    case CLML_DTYPE_INT64:
        return (double)((const int64_t *)elements)[index];
    case CLML_DTYPE_UINT64:
        return (double)((const uint64_t *)elements)[index];
    case CLML_DTYPE_FLOAT16:
        return half_to_float(((const uint16_t *)elements)[index]);
    case CLML_DTYPE_FLOAT32:
        return ((const float *)elements)[index];
    case CLML_DTYPE_FLOAT64:
        return ((const double *)elements)[index];
    default:
        return ((const uint8_t *)elements)[index];
    }
}

void dtype_set_integer(clml_dtype dtype, void *elements, ptrdiff_t index, int64_t value)
{
    switch (clml_dtype_bytes(dtype)) {
    case sizeof(uint8_t):
        ((uint8_t *)elements)[index] = dtype == CLML_DTYPE_BOOL ? value != 0 : (uint8_t)value;
        break;
    case sizeof(uint16_t):
        ((uint16_t *)elements)[index] = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        ((uint32_t *)elements)[index] = (uint32_t)value;
        break;
    default:
        ((int64_t *)elements)[index] = value;
    }
}

static int64_t saturate(clml_dtype dtype, double value)
{
    const bool is_signed = dtype_is_signed_integer(dtype);
    const uint64_t most = UINT64_MAX >> (64 - 8 * clml_dtype_bytes(dtype) + is_signed);
    if (value >= (double)most) {
        return (int64_t)most;
    }
    if (value > 0) {
        return (int64_t)(uint64_t)value;
    }
    return is_signed && value < 0 ? (int64_t)fmax(value, -(double)most - 1) : 0;
}

void dtype_set(clml_dtype dtype, void *elements, ptrdiff_t index, double value)
{
    if (dtype == CLML_DTYPE_FLOAT16) {
        ((uint16_t *)elements)[index] = half_from_double(value);
    } else if (dtype == CLML_DTYPE_FLOAT32) {
        ((float *)elements)[index] = (float)value;
    } else if (dtype == CLML_DTYPE_FLOAT64) {
        ((double *)elements)[index] = value;
    } else {
        dtype_set_integer(dtype, elements, index,
                          dtype == CLML_DTYPE_BOOL ? value != 0 : saturate(dtype, value));
    }
}
