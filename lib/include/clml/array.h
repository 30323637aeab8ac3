/* NumPy's operations on tensors, with the broadcasting and the result types of NumPy 2. In an
 * engine without doubles, a result that NumPy makes float64 is FLOAT32.
 *
 * A negative axis counts from the last. A result that is no view is a new tensor in C order.
 * Element-wise results are computed when they are needed, so a chain of them is one kernel, which
 * may end in a reduction. No value depends on that: FLOAT16 is rounded after every operation. */
#ifndef CLML_ARRAY_H
#define CLML_ARRAY_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* ---- Views, which share their tensor's elements ---- */

/* Python's start:stop:step along one axis. Negative positions count from the end, and those outside
 * are clamped, so INT64_MIN and INT64_MAX stand for the open ends. */
CLML_API clml_status clml_tensor_slice(clml_tensor *tensor, int axis, int64_t start, int64_t stop,
                                       int64_t step, clml_tensor **out, clml_error *error);
/* One position along the axis, which the result lacks. A negative one counts from the end. */
CLML_API clml_status clml_tensor_index(clml_tensor *tensor, int axis, int64_t index,
                                       clml_tensor **out, clml_error *error);
/* Axis i of the result is axes[i] of the tensor. NULL reverses the axes, whatever the count. */
CLML_API clml_status clml_tensor_permute(clml_tensor *tensor, const int *axes, size_t count,
                                         clml_tensor **out, clml_error *error);

#define CLML_SIDE_INFERRED SIZE_MAX

/* The same elements in C order. One side may be CLML_SIDE_INFERRED. It is a view if strides can
 * describe it, as in NumPy, and otherwise a copy. */
CLML_API clml_status clml_tensor_reshape(clml_tensor *tensor, const clml_shape *shape,
                                         clml_tensor **out, clml_error *error);
CLML_API clml_status clml_tensor_broadcast(clml_tensor *tensor, const clml_shape *shape,
                                           clml_tensor **out, clml_error *error);

/* ---- Values ---- */

typedef enum clml_value_kind {
    CLML_VALUE_TENSOR = 0,
    CLML_VALUE_BOOL = 1,     /* True unless `integer` is 0. */
    CLML_VALUE_INTEGER = 2,  /* `integer` */
    CLML_VALUE_UNSIGNED = 3, /* The bits of `integer`, for numbers from 2^63 on. */
    CLML_VALUE_REAL = 4,     /* `real` */
} clml_value_kind;

/* A tensor, or a number that acts like one of Python's: it takes the type of the other operand if
 * that is of its kind or a higher one. So float32 * 2.0 is float32, and uint8 + 300 is an error.
 * Numbers are arguments of a kernel, so a new one compiles nothing. Fixed. */
typedef struct clml_value {
    clml_value_kind kind;
    clml_tensor *tensor;
    int64_t integer;
    double real;
} clml_value;

CLML_API clml_value clml_value_tensor(clml_tensor *tensor);
CLML_API clml_value clml_value_integer(int64_t integer);
CLML_API clml_value clml_value_real(double real);

/* ---- Making and changing tensors ---- */

/* The value, broadcast and cast. The default type is the value's: BOOL, INT64, UINT64 or FLOAT64
 * for a number. An integer that the type cannot hold is an error. */
CLML_API clml_status clml_tensor_full(clml_tensor_engine *engine, clml_dtype dtype,
                                      const clml_shape *shape, clml_value value, clml_tensor **out,
                                      clml_error *error);
/* start, start + step and so on, up to but without `stop`. All three are numbers. The default type
 * is FLOAT64 if one is real, and otherwise INT64. */
CLML_API clml_status clml_tensor_arange(clml_tensor_engine *engine, clml_dtype dtype,
                                        clml_value start, clml_value stop, clml_value step,
                                        clml_tensor **out, clml_error *error);
CLML_API clml_status clml_tensor_copy(clml_tensor *tensor, clml_tensor **out, clml_error *error);
/* A copy with another type. Integers wrap. A float that becomes an integer is truncated; where
 * NumPy leaves that undefined, it saturates, and NaN becomes 0. */
CLML_API clml_status clml_tensor_cast(clml_tensor *tensor, clml_dtype dtype, clml_tensor **out,
                                      clml_error *error);
/* NumPy's target[...] = source, which broadcasts and casts. A source that overlaps the target acts
 * as if it were copied first. A target that repeats elements, as a broadcast does, is refused. */
CLML_API clml_status clml_tensor_assign(clml_tensor *target, clml_value source, clml_error *error);

/* ---- Element-wise operations ---- */

/* The functions of the Array API standard. They are numbered from 1 without gaps. */
typedef enum clml_operator {
    /* Of one operand. */
    CLML_OP_ABS = 1,
    CLML_OP_NEGATIVE = 2,
    CLML_OP_POSITIVE = 3,
    CLML_OP_SIGN = 4,
    CLML_OP_SQUARE = 5,
    CLML_OP_RECIPROCAL = 6, /* Of an integer it is truncated, and 0 gives 0. */
    CLML_OP_CEIL = 7,
    CLML_OP_FLOOR = 8,
    CLML_OP_ROUND = 9, /* Ties go to even. */
    CLML_OP_TRUNC = 10,
    CLML_OP_SQRT = 11,
    CLML_OP_EXP = 12,
    CLML_OP_EXPM1 = 13,
    CLML_OP_LOG = 14,
    CLML_OP_LOG1P = 15,
    CLML_OP_LOG2 = 16,
    CLML_OP_LOG10 = 17,
    CLML_OP_SIN = 18,
    CLML_OP_COS = 19,
    CLML_OP_TAN = 20,
    CLML_OP_ASIN = 21,
    CLML_OP_ACOS = 22,
    CLML_OP_ATAN = 23,
    CLML_OP_SINH = 24,
    CLML_OP_COSH = 25,
    CLML_OP_TANH = 26,
    CLML_OP_ASINH = 27,
    CLML_OP_ACOSH = 28,
    CLML_OP_ATANH = 29,
    CLML_OP_ISFINITE = 30,
    CLML_OP_ISINF = 31,
    CLML_OP_ISNAN = 32,
    CLML_OP_SIGNBIT = 33,
    CLML_OP_LOGICAL_NOT = 34,
    CLML_OP_BITWISE_INVERT = 35,
    /* Of two operands. */
    CLML_OP_ADD = 36,
    CLML_OP_SUBTRACT = 37,
    CLML_OP_MULTIPLY = 38,
    CLML_OP_DIVIDE = 39,
    CLML_OP_FLOOR_DIVIDE = 40, /* An integer divided by 0 gives 0, */
    CLML_OP_REMAINDER = 41,    /* and leaves 0. The remainder has the divisor's sign. */
    /* An integer to a negative power is an error if the power is a number. If it is an element of a
     * tensor, where NumPy also fails, the result is that power of the base's reciprocal. */
    CLML_OP_POW = 42,
    CLML_OP_MAXIMUM = 43, /* NaN if either is. */
    CLML_OP_MINIMUM = 44,
    CLML_OP_ATAN2 = 45,
    CLML_OP_HYPOT = 46,
    CLML_OP_COPYSIGN = 47,
    CLML_OP_NEXTAFTER = 48,
    CLML_OP_LOGADDEXP = 49,
    CLML_OP_EQUAL = 50, /* Integers compare exactly, whatever their types. */
    CLML_OP_NOT_EQUAL = 51,
    CLML_OP_LESS = 52,
    CLML_OP_LESS_EQUAL = 53,
    CLML_OP_GREATER = 54,
    CLML_OP_GREATER_EQUAL = 55,
    CLML_OP_LOGICAL_AND = 56,
    CLML_OP_LOGICAL_OR = 57,
    CLML_OP_LOGICAL_XOR = 58,
    CLML_OP_BITWISE_AND = 59,
    CLML_OP_BITWISE_OR = 60,
    CLML_OP_BITWISE_XOR = 61,
    CLML_OP_BITWISE_LEFT_SHIFT = 62, /* A count that is negative or too large shifts all out. */
    CLML_OP_BITWISE_RIGHT_SHIFT = 63,
} clml_operator;

/* The standard's name, such as "floor_divide"; NULL for a value that is no operator. */
CLML_API const char *clml_operator_name(clml_operator op);

CLML_API clml_status clml_tensor_unary(clml_operator op, clml_tensor *tensor, clml_tensor **out,
                                       clml_error *error);
/* At least one of the values is a tensor. */
CLML_API clml_status clml_tensor_binary(clml_operator op, clml_value a, clml_value b,
                                        clml_tensor **out, clml_error *error);
/* `a` where the condition is not 0, and `b` elsewhere. */
CLML_API clml_status clml_tensor_where(clml_tensor *condition, clml_value a, clml_value b,
                                       clml_tensor **out, clml_error *error);

/* ---- Operations along axes ---- */

/* The order of a floating-point sum or product depends on the device. FLOAT16 is accumulated as
 * FLOAT32, and rounded once. */
typedef enum clml_reduction {
    CLML_REDUCE_SUM = 1, /* Of booleans and integers it has 64 bits, as has their product. */
    CLML_REDUCE_PROD = 2,
    CLML_REDUCE_MIN = 3, /* NaN if any element is. Without elements it is an error. */
    CLML_REDUCE_MAX = 4,
    CLML_REDUCE_ANY = 5,
    CLML_REDUCE_ALL = 6,
    /* The INT64 position of the first NaN, or else of the first extreme. Several axes count as one,
     * in C order. */
    CLML_REDUCE_ARGMIN = 7,
    CLML_REDUCE_ARGMAX = 8,
    CLML_REDUCE_MEAN = 9, /* Of booleans and integers these three are FLOAT64. */
    CLML_REDUCE_VAR = 10,
    CLML_REDUCE_STD = 11,
} clml_reduction;

typedef struct clml_reduce_options {
    size_t size;
    const int *axes; /* NULL: all of them. */
    size_t axis_count;
    double ddof;    /* VAR and STD divide by the number of elements less this. */
    uint64_t flags; /* CLML_REDUCE_KEEPDIMS or 0. */
} clml_reduce_options;

/* The reduced axes stay, with sides of 1. */
#define CLML_REDUCE_KEEPDIMS UINT64_C(1)

#define CLML_REDUCE_OPTIONS_INIT                   \
    {                                              \
        sizeof(clml_reduce_options), NULL, 0, 0, 0 \
    }
CLML_API void clml_reduce_options_init(clml_reduce_options *options, size_t size);

CLML_API clml_status clml_tensor_reduce(clml_reduction reduction, clml_tensor *tensor,
                                        const clml_reduce_options *options, clml_tensor **out,
                                        clml_error *error);
/* exp(x) / sum(exp(x)), without overflow, in the type of exp(x). -inf gives 0. A row that has NaN
 * or +inf, or nothing but -inf, gives NaN throughout. */
CLML_API clml_status clml_tensor_softmax(clml_tensor *tensor, int axis, clml_tensor **out,
                                         clml_error *error);
/* Running sums, with the type and the accuracy of CLML_REDUCE_SUM. */
CLML_API clml_status clml_tensor_cumulative_sum(clml_tensor *tensor, int axis, clml_tensor **out,
                                                clml_error *error);
/* Joins at least one tensor. Their other sides are equal, and their types are promoted. */
CLML_API clml_status clml_tensor_concatenate(clml_tensor *const *tensors, size_t count, int axis,
                                             clml_tensor **out, clml_error *error);
/* The positions `indices` along the axis, whose place their axes take. They are integers, and
 * negative ones count from the end. The call waits for them, to refuse any that is out of range. */
CLML_API clml_status clml_tensor_take(clml_tensor *tensor, clml_tensor *indices, int axis,
                                      clml_tensor **out, clml_error *error);

CLML_END_DECLS

#endif
