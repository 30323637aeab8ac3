#include "tensor/array/blocks.h"

#include <string.h>
#include <tgmath.h>

#include "core/simd.h"
#include "tensor/array/promotion.h"

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-signed-char-misuse): arguments are types. */

/* A case that sets out[i] to an expression of a and b, the operands' values at i. */
#define EACH(op, from, to, expression)                            \
    case op:                                                      \
        for (size_t i = 0; i < count; i++) {                      \
            const from a = ((const from *)first)[i];              \
            G_GNUC_UNUSED const from b = ((const from *)last)[i]; \
            ((to *)out)[i] = (expression);                        \
        }                                                         \
        break;

#define EACH_PARAMETERS \
    void *restrict out, const void *restrict first, const void *restrict last, size_t count

/* Floor division follows Python's steps, which make it agree with the remainder. */
#define REAL_FUNCTIONS(T)                                                                          \
    static T remainder_##T(T a, T b)                                                               \
    {                                                                                              \
        const T rest = fmod(a, b);                                                                 \
        return rest == 0 ? copysign(rest, b) : (rest < 0) != (b < 0) ? rest + b : rest;            \
    }                                                                                              \
    static T floor_divide_##T(T a, T b)                                                            \
    {                                                                                              \
        const T rest = fmod(a, b);                                                                 \
        const T near = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0));                      \
        const T whole = floor(near);                                                               \
        return b == 0 ? a / b : near == 0 ? copysign(near, a / b) : whole + (near - whole > 0.5F); \
    }                                                                                              \
    ALWAYS_INLINE void apply_to_##T(int op, EACH_PARAMETERS)                                       \
    {                                                                                              \
        switch (op) {                                                                              \
            EACH(CLML_OP_ABS, T, T, fabs(a))                                                       \
            EACH(CLML_OP_NEGATIVE, T, T, -a)                                                       \
            EACH(CLML_OP_POSITIVE, T, T, a)                                                        \
            EACH(CLML_OP_SIGN, T, T, isnan(a) ? a : (a > 0) - (a < 0))                             \
            EACH(CLML_OP_SQUARE, T, T, (a * a))                                                    \
            EACH(CLML_OP_RECIPROCAL, T, T, 1 / a)                                                  \
            EACH(CLML_OP_ROUND, T, T, rint(a))                                                     \
            EACH(CLML_OP_CEIL, T, T, ceil(a))                                                      \
            EACH(CLML_OP_FLOOR, T, T, floor(a))                                                    \
            EACH(CLML_OP_TRUNC, T, T, trunc(a))                                                    \
            EACH(CLML_OP_SQRT, T, T, sqrt(a))                                                      \
            EACH(CLML_OP_EXP, T, T, exp(a))                                                        \
            EACH(CLML_OP_EXPM1, T, T, expm1(a))                                                    \
            EACH(CLML_OP_LOG, T, T, log(a))                                                        \
            EACH(CLML_OP_LOG1P, T, T, log1p(a))                                                    \
            EACH(CLML_OP_LOG2, T, T, log2(a))                                                      \
            EACH(CLML_OP_LOG10, T, T, log10(a))                                                    \
            EACH(CLML_OP_SIN, T, T, sin(a))                                                        \
            EACH(CLML_OP_COS, T, T, cos(a))                                                        \
            EACH(CLML_OP_TAN, T, T, tan(a))                                                        \
            EACH(CLML_OP_ASIN, T, T, asin(a))                                                      \
            EACH(CLML_OP_ACOS, T, T, acos(a))                                                      \
            EACH(CLML_OP_ATAN, T, T, atan(a))                                                      \
            EACH(CLML_OP_SINH, T, T, sinh(a))                                                      \
            EACH(CLML_OP_COSH, T, T, cosh(a))                                                      \
            EACH(CLML_OP_TANH, T, T, sizeof a == sizeof(float) ? tanh_single(a) : tanh(a))         \
            EACH(CLML_OP_ASINH, T, T, asinh(a))                                                    \
            EACH(CLML_OP_ACOSH, T, T, acosh(a))                                                    \
            EACH(CLML_OP_ATANH, T, T, atanh(a))                                                    \
            EACH(CLML_OP_ISFINITE, T, int64_t, isfinite(a) != 0)                                   \
            EACH(CLML_OP_ISINF, T, int64_t, isinf(a) != 0)                                         \
            EACH(CLML_OP_ISNAN, T, int64_t, isnan(a) != 0)                                         \
            EACH(CLML_OP_SIGNBIT, T, int64_t, copysign((T)1, a) < 0)                               \
            EACH(CLML_OP_ADD, T, T, a + b)                                                         \
            EACH(CLML_OP_SUBTRACT, T, T, a - b)                                                    \
            EACH(CLML_OP_MULTIPLY, T, T, (a * b))                                                  \
            EACH(CLML_OP_DIVIDE, T, T, a / b)                                                      \
            EACH(CLML_OP_FLOOR_DIVIDE, T, T, floor_divide_##T(a, b))                               \
            EACH(CLML_OP_REMAINDER, T, T, remainder_##T(a, b))                                     \
            EACH(CLML_OP_POW, T, T, pow(a, b))                                                     \
            EACH(CLML_OP_MAXIMUM, T, T, (a > b) | isnan(a) ? a : b)                                \
            EACH(CLML_OP_MINIMUM, T, T, (a < b) | isnan(a) ? a : b)                                \
            EACH(CLML_OP_ATAN2, T, T, atan2(a, b))                                                 \
            EACH(CLML_OP_HYPOT, T, T, hypot(a, b))                                                 \
            EACH(CLML_OP_COPYSIGN, T, T, copysign(a, b))                                           \
            EACH(CLML_OP_NEXTAFTER, T, T, nextafter(a, b))                                         \
            EACH(OP_NEXTAFTER_HALF, T, T, next_half(a, b))                                         \
            EACH(CLML_OP_LOGADDEXP, T, T,                                                          \
                 a == b ? a + log((T)2) : fmax(a, b) + log1p(exp(-fabs(a - b))))                   \
            EACH(CLML_OP_EQUAL, T, int64_t, a == b)                                                \
            EACH(CLML_OP_NOT_EQUAL, T, int64_t, a != b)                                            \
            EACH(CLML_OP_LESS, T, int64_t, a < b)                                                  \
            EACH(CLML_OP_LESS_EQUAL, T, int64_t, a <= b)                                           \
            EACH(CLML_OP_GREATER, T, int64_t, a > b)                                               \
            EACH(CLML_OP_GREATER_EQUAL, T, int64_t, a >= b)                                        \
        }                                                                                          \
    }

/* glibc's tanhf takes several times as long. Doubles have the bits to spare for the difference. */
static float tanh_single(double x)
{
    const double power = exp(-2 * fabs(x));
    return fabs(x) < 0x1p-12 ? x : copysign((1 - power) / (1 + power), x);
}

static float next_half(double from, double towards)
{
    if (isunordered(from, towards) || from == towards) {
        return isnan(towards) ? towards : from;
    }
    if (from == 0) {
        return copysign(0x1p-24, towards);
    }
    return half_to_float(half_from_double(from) + ((from < towards) == (from > 0) ? 1 : -1));
}

REAL_FUNCTIONS(float)
REAL_FUNCTIONS(double)

static uint64_t floor_divide_signed(int64_t a, int64_t b)
{
    if (b == 0 || b == -1) {
        return (uint64_t)a * (uint64_t)b;
    }
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static uint64_t floor_divide(uint64_t a, uint64_t b, bool is_signed)
{
    return is_signed ? floor_divide_signed((int64_t)a, (int64_t)b) : b ? a / b : 0;
}

static uint64_t power(uint64_t base, uint64_t exponent, bool is_signed)
{
    if (is_signed && exponent > INT64_MAX && base + 1 > 2) {
        return 0;
    }
    uint64_t product = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
        product *= exponent % 2 ? base : 1;
    }
    return product;
}

/* Unsigned arithmetic wraps, and flipping the sign bit makes it compare as signed. */
ALWAYS_INLINE void apply_to_integers(int op, bool is_signed, EACH_PARAMETERS)
{
    typedef uint64_t T;
    const T sign = (T)is_signed << 63;
    switch (op) {
        EACH(CLML_OP_ABS, T, T, (a & sign) ? -a : a)
        EACH(CLML_OP_NEGATIVE, T, T, -a)
        EACH(CLML_OP_SIGN, T, T, (a & sign) ? UINT64_MAX : a != 0)
        EACH(CLML_OP_SQUARE, T, T, (a * a))
        EACH(CLML_OP_RECIPROCAL, T, T, power(a, UINT64_MAX, true) * (is_signed || a == 1))
        EACH(CLML_OP_LOGICAL_NOT, T, T, a ^ 1)
        EACH(CLML_OP_BITWISE_INVERT, T, T, ~a)
        EACH(CLML_OP_ADD, T, T, a + b)
        EACH(CLML_OP_SUBTRACT, T, T, a - b)
        EACH(CLML_OP_MULTIPLY, T, T, (a * b))
        EACH(CLML_OP_FLOOR_DIVIDE, T, T, floor_divide(a, b, is_signed))
        EACH(CLML_OP_REMAINDER, T, T, b ? a - floor_divide(a, b, is_signed) * b : 0)
        EACH(CLML_OP_POW, T, T, power(a, b, is_signed))
        EACH(CLML_OP_MAXIMUM, T, T, (a ^ sign) > (b ^ sign) ? a : b)
        EACH(CLML_OP_MINIMUM, T, T, (a ^ sign) < (b ^ sign) ? a : b)
        EACH(CLML_OP_EQUAL, T, T, a == b)
        EACH(CLML_OP_NOT_EQUAL, T, T, a != b)
        EACH(CLML_OP_LESS, T, T, (a ^ sign) < (b ^ sign))
        EACH(CLML_OP_LESS_EQUAL, T, T, (a ^ sign) <= (b ^ sign))
        EACH(CLML_OP_GREATER, T, T, (a ^ sign) > (b ^ sign))
        EACH(CLML_OP_GREATER_EQUAL, T, T, (a ^ sign) >= (b ^ sign))
        EACH(CLML_OP_BITWISE_AND, T, T, (a & b))
        EACH(CLML_OP_BITWISE_OR, T, T, a | b)
        EACH(CLML_OP_BITWISE_XOR, T, T, a ^ b)
        EACH(CLML_OP_BITWISE_LEFT_SHIFT, T, T, b < 64 ? a << b : 0)
        EACH(CLML_OP_BITWISE_RIGHT_SHIFT, T, T,
             (a & sign) ? ~(~a >> MIN(b, 63))
             : b < 64   ? a >> b
                        : 0)
    default: /* An integer is its own floor, and so on. */
        memcpy(out, first, count * sizeof(T));
    }
}

static int64_t saturate(clml_dtype dtype, double value, int64_t least, int64_t most)
{
    if (dtype == CLML_DTYPE_BOOL) {
        return value != 0;
    }
    if (value >= (double)(uint64_t)most || value <= (double)least) {
        return value > 0 ? most : least;
    }
    return isnan(value) ? 0 : value < 0x1p63 ? (int64_t)value : (int64_t)(uint64_t)value;
}

#define CAST_TO_REALS(from)                                                   \
    EACH(CLML_DTYPE_FLOAT16, from, float, half_to_float(half_from_double(a))) \
    EACH(CLML_DTYPE_FLOAT32, from, float, a)                                  \
    EACH(CLML_DTYPE_FLOAT64, from, double, a)

ALWAYS_INLINE void cast(clml_dtype from, clml_dtype to, EACH_PARAMETERS)
{
    const int64_t least = dtype_extreme(to, false).integer;
    const int64_t most = dtype_extreme(to, true).integer;
    const clml_dtype held = dtype_is_float(to) ? to : CLML_DTYPE_INT64;
    if (dtype_computed(from) == CLML_DTYPE_FLOAT32) {
        switch ((int)held) {
            CAST_TO_REALS(float)
            EACH(CLML_DTYPE_INT64, float, int64_t, saturate(to, a, least, most))
        }
    } else if (from == CLML_DTYPE_FLOAT64) {
        switch ((int)held) {
            CAST_TO_REALS(double)
            EACH(CLML_DTYPE_INT64, double, int64_t, saturate(to, a, least, most))
        }
    } else if (from == CLML_DTYPE_UINT64 && dtype_is_float(to)) {
        switch ((int)held) {
            CAST_TO_REALS(uint64_t)
        }
    } else {
        switch ((int)held) {
            CAST_TO_REALS(int64_t)
            EACH(CLML_DTYPE_INT64, int64_t, int64_t, to == CLML_DTYPE_BOOL ? a != 0 : a)
        }
    }
}

/* Brings results into their type: it rounds halves, and keeps the low bits of integers. */
ALWAYS_INLINE void narrow(clml_dtype dtype, void *block, size_t count)
{
    const size_t bits = 8 * clml_dtype_bytes(dtype);
    if (dtype == CLML_DTYPE_FLOAT16) {
        for (float *value = block; value < (float *)block + count; value++) {
            *value = half_to_float(half_from_double(*value));
        }
    } else if (!dtype_is_float(dtype) && dtype != CLML_DTYPE_BOOL && bits < 64) {
        const int64_t mask = (INT64_C(1) << bits) - 1;
        const int64_t sign = (int64_t)dtype_is_signed_integer(dtype) << (bits - 1);
        for (int64_t *value = block; value < (int64_t *)block + count; value++) {
            *value = ((*value & mask) ^ sign) - sign;
        }
    }
}

ALWAYS_INLINE void choose(size_t bytes, char *out, const int64_t *conditions, const char *a,
                          const char *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(out + i * bytes, (conditions[i] ? a : b) + i * bytes, bytes);
    }
}

ALWAYS_INLINE void apply(int op, clml_dtype from, clml_dtype to, void *out,
                         const void *const *operands, size_t count)
{
    const void *first = operands[0];
    const void *last = operands[1] ? operands[1] : first;
    if (op == OP_WHERE && block_value_bytes(to) == sizeof(float)) {
        choose(sizeof(float), out, first, last, operands[2], count);
    } else if (op == OP_WHERE) {
        choose(sizeof(int64_t), out, first, last, operands[2], count);
    } else if (op == OP_CAST) {
        cast(from, to, out, first, last, count);
    } else if (from == CLML_DTYPE_FLOAT64) {
        apply_to_double(op, out, first, last, count);
    } else if (dtype_is_float(from)) {
        apply_to_float(op, out, first, last, count);
    } else {
        apply_to_integers(op, dtype_is_signed_integer(from), out, first, last, count);
    }
    if (op != OP_CAST || !dtype_is_float(to)) {
        narrow(to, out, count);
    }
}

SIMD_FUNCTION(apply_widest, apply,
              (int op, clml_dtype from, clml_dtype to, void *out, const void *const *operands,
               size_t count),
              (op, from, to, out, operands, count))

void block_apply(int op, clml_dtype from, clml_dtype to, void *out,
                 const void *const operands[STEP_MAX_OPERANDS], size_t count)
{
    apply_widest(op, from, to, out, operands, count);
}

/* Each type as it is stored, and as a block holds it. */
#define EACH_LAYOUT(MOVE, half_conversion)                     \
    MOVE(CLML_DTYPE_INT8, int8_t, int64_t, )                   \
    MOVE(CLML_DTYPE_UINT8, uint8_t, int64_t, )                 \
    MOVE(CLML_DTYPE_INT16, int16_t, int64_t, )                 \
    MOVE(CLML_DTYPE_UINT16, uint16_t, int64_t, )               \
    MOVE(CLML_DTYPE_INT32, int32_t, int64_t, )                 \
    MOVE(CLML_DTYPE_UINT32, uint32_t, int64_t, )               \
    MOVE(CLML_DTYPE_INT64, int64_t, int64_t, )                 \
    MOVE(CLML_DTYPE_FLOAT16, uint16_t, float, half_conversion) \
    MOVE(CLML_DTYPE_FLOAT32, float, float, )                   \
    MOVE(CLML_DTYPE_FLOAT64, double, double, )

#define LOAD(dtype, stored, held, conversion)                                        \
    case dtype:                                                                      \
        for (int64_t i = 0; i < (int64_t)count; i++) {                               \
            ((held *)block)[i] = conversion(((const stored *)elements)[i * stride]); \
        }                                                                            \
        break;

#define STORE(dtype, stored, held, conversion)                                       \
    case dtype:                                                                      \
        for (int64_t i = 0; i < (int64_t)count; i++) {                               \
            ((stored *)elements)[i * stride] = conversion(((const held *)block)[i]); \
        }                                                                            \
        break;

static int layout_of(clml_dtype dtype)
{
    return dtype == CLML_DTYPE_BOOL     ? CLML_DTYPE_UINT8
           : dtype == CLML_DTYPE_UINT64 ? CLML_DTYPE_INT64
                                        : dtype;
}

void block_load(clml_dtype dtype, void *block, const void *elements, int64_t stride, size_t count)
{
    if (stride == 1 && clml_dtype_bytes(dtype) == block_value_bytes(dtype)) {
        memcpy(block, elements, count * block_value_bytes(dtype));
        return;
    }
    switch (layout_of(dtype)) {
        EACH_LAYOUT(LOAD, half_to_float)
    }
}

void block_store(clml_dtype dtype, void *elements, int64_t stride, const void *block, size_t count)
{
    if (stride == 1 && clml_dtype_bytes(dtype) == block_value_bytes(dtype)) {
        memcpy(elements, block, count * block_value_bytes(dtype));
        return;
    }
    switch (layout_of(dtype)) {
        EACH_LAYOUT(STORE, half_from_double)
    }
}

/* NOLINTEND(bugprone-macro-parentheses, bugprone-signed-char-misuse) */

void block_fill(clml_dtype dtype, void *block, array_number value, size_t count)
{
    const float single = (float)value.real;
    if (dtype == CLML_DTYPE_FLOAT64) {
        block_load(dtype, block, &value.real, 0, count);
    } else if (dtype_is_float(dtype)) {
        block_load(CLML_DTYPE_FLOAT32, block, &single, 0, count);
    } else {
        block_load(CLML_DTYPE_INT64, block, &value.integer, 0, count);
    }
}
