/* Element-wise operations: each operator's types, and the expressions that it makes. */
#include "tensor/array/axes.h"
#include "tensor/array/expression.h"
#include "tensor/array/promotion.h"

/* The type that an operator works on. */
typedef enum type_rule {
    PROMOTED,
    NOT_BOOL,     /* Booleans are refused. */
    BOOL_AS_INT8, /* Booleans count as INT8. */
    BITWISE,      /* Floats are refused. */
    SHIFT,        /* Both of the last two. */
    REAL,         /* The least floating-point type that holds each operand. */
    QUOTIENT,     /* Booleans and integers count as FLOAT64. */
    /* These give BOOL. */
    COMPARISON,
    REAL_TEST,
    LOGICAL,
} type_rule;

typedef struct operator_facts {
    const char *name;
    type_rule rule;
    int on_bool; /* The operator that takes its place for booleans, if any. */
} operator_facts;

static const operator_facts OPERATORS[OP_INPUT] = {
    [CLML_OP_ABS] = {"abs", PROMOTED, 0},
    [CLML_OP_NEGATIVE] = {"negative", NOT_BOOL, 0},
    [CLML_OP_POSITIVE] = {"positive", NOT_BOOL, 0},
    [CLML_OP_SIGN] = {"sign", NOT_BOOL, 0},
    [CLML_OP_SQUARE] = {"square", BOOL_AS_INT8, 0},
    [CLML_OP_RECIPROCAL] = {"reciprocal", BOOL_AS_INT8, 0},
    [CLML_OP_CEIL] = {"ceil", PROMOTED, 0},
    [CLML_OP_FLOOR] = {"floor", PROMOTED, 0},
    [CLML_OP_ROUND] = {"round", PROMOTED, 0},
    [CLML_OP_TRUNC] = {"trunc", PROMOTED, 0},
    [CLML_OP_SQRT] = {"sqrt", REAL, 0},
    [CLML_OP_EXP] = {"exp", REAL, 0},
    [CLML_OP_EXPM1] = {"expm1", REAL, 0},
    [CLML_OP_LOG] = {"log", REAL, 0},
    [CLML_OP_LOG1P] = {"log1p", REAL, 0},
    [CLML_OP_LOG2] = {"log2", REAL, 0},
    [CLML_OP_LOG10] = {"log10", REAL, 0},
    [CLML_OP_SIN] = {"sin", REAL, 0},
    [CLML_OP_COS] = {"cos", REAL, 0},
    [CLML_OP_TAN] = {"tan", REAL, 0},
    [CLML_OP_ASIN] = {"asin", REAL, 0},
    [CLML_OP_ACOS] = {"acos", REAL, 0},
    [CLML_OP_ATAN] = {"atan", REAL, 0},
    [CLML_OP_SINH] = {"sinh", REAL, 0},
    [CLML_OP_COSH] = {"cosh", REAL, 0},
    [CLML_OP_TANH] = {"tanh", REAL, 0},
    [CLML_OP_ASINH] = {"asinh", REAL, 0},
    [CLML_OP_ACOSH] = {"acosh", REAL, 0},
    [CLML_OP_ATANH] = {"atanh", REAL, 0},
    [CLML_OP_ISFINITE] = {"isfinite", REAL_TEST, 0},
    [CLML_OP_ISINF] = {"isinf", REAL_TEST, 0},
    [CLML_OP_ISNAN] = {"isnan", REAL_TEST, 0},
    [CLML_OP_SIGNBIT] = {"signbit", REAL_TEST, 0},
    [CLML_OP_LOGICAL_NOT] = {"logical_not", LOGICAL, 0},
    [CLML_OP_BITWISE_INVERT] = {"bitwise_invert", BITWISE, CLML_OP_LOGICAL_NOT},
    [CLML_OP_ADD] = {"add", PROMOTED, CLML_OP_BITWISE_OR},
    [CLML_OP_SUBTRACT] = {"subtract", NOT_BOOL, 0},
    [CLML_OP_MULTIPLY] = {"multiply", PROMOTED, 0},
    [CLML_OP_DIVIDE] = {"divide", QUOTIENT, 0},
    [CLML_OP_FLOOR_DIVIDE] = {"floor_divide", BOOL_AS_INT8, 0},
    [CLML_OP_REMAINDER] = {"remainder", BOOL_AS_INT8, 0},
    [CLML_OP_POW] = {"pow", BOOL_AS_INT8, 0},
    [CLML_OP_MAXIMUM] = {"maximum", PROMOTED, 0},
    [CLML_OP_MINIMUM] = {"minimum", PROMOTED, 0},
    [CLML_OP_ATAN2] = {"atan2", REAL, 0},
    [CLML_OP_HYPOT] = {"hypot", REAL, 0},
    [CLML_OP_COPYSIGN] = {"copysign", REAL, 0},
    [CLML_OP_NEXTAFTER] = {"nextafter", REAL, 0},
    [CLML_OP_LOGADDEXP] = {"logaddexp", REAL, 0},
    [CLML_OP_EQUAL] = {"equal", COMPARISON, 0},
    [CLML_OP_NOT_EQUAL] = {"not_equal", COMPARISON, 0},
    [CLML_OP_LESS] = {"less", COMPARISON, 0},
    [CLML_OP_LESS_EQUAL] = {"less_equal", COMPARISON, 0},
    [CLML_OP_GREATER] = {"greater", COMPARISON, 0},
    [CLML_OP_GREATER_EQUAL] = {"greater_equal", COMPARISON, 0},
    [CLML_OP_LOGICAL_AND] = {"logical_and", LOGICAL, CLML_OP_BITWISE_AND},
    [CLML_OP_LOGICAL_OR] = {"logical_or", LOGICAL, CLML_OP_BITWISE_OR},
    [CLML_OP_LOGICAL_XOR] = {"logical_xor", LOGICAL, CLML_OP_BITWISE_XOR},
    [CLML_OP_BITWISE_AND] = {"bitwise_and", BITWISE, 0},
    [CLML_OP_BITWISE_OR] = {"bitwise_or", BITWISE, 0},
    [CLML_OP_BITWISE_XOR] = {"bitwise_xor", BITWISE, 0},
    [CLML_OP_BITWISE_LEFT_SHIFT] = {"bitwise_left_shift", SHIFT, 0},
    [CLML_OP_BITWISE_RIGHT_SHIFT] = {"bitwise_right_shift", SHIFT, 0},
};

const char *clml_operator_name(clml_operator op)
{
    return (size_t)op < COUNT_OF(OPERATORS) ? OPERATORS[op].name : NULL;
}

static clml_status check_operator(clml_operator op, bool is_binary, clml_error *error)
{
    if (!clml_operator_name(op)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not an operator", (int)op);
    }
    if ((op >= CLML_OP_ADD) != is_binary) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s takes %s", OPERATORS[op].name,
                    is_binary ? "one operand, not two" : "two operands, not one");
    }
    return CLML_OK;
}

static clml_status choose_dtype(clml_operator op, clml_dtype a, clml_dtype b, clml_dtype *out,
                                clml_error *error)
{
    const type_rule rule = OPERATORS[op].rule;
    *out = dtype_promote(a, b);
    if (*out == CLML_DTYPE_BOOL ? rule == NOT_BOOL
                                : dtype_is_float(*out) && (rule == BITWISE || rule == SHIFT)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s is not defined for %s%s%s", OPERATORS[op].name,
                    clml_dtype_name(a), a == b ? "" : " and ", a == b ? "" : clml_dtype_name(b));
    }
    if (rule == BOOL_AS_INT8 || rule == SHIFT) {
        *out = MAX(*out, CLML_DTYPE_INT8);
    } else if (rule == REAL || rule == REAL_TEST) {
        *out = dtype_promote(dtype_as_real(a), dtype_as_real(b));
    } else if (rule == QUOTIENT && !dtype_is_float(*out)) {
        *out = CLML_DTYPE_FLOAT64;
    } else if (rule == LOGICAL) {
        *out = CLML_DTYPE_BOOL;
    }
    return CLML_OK;
}

/* An operation on values that are first cast to `dtype`. Only OP_WHERE has three. */
static clml_status combine(clml_tensor_engine *engine, int op, const clml_value *values,
                           size_t count, clml_dtype dtype, clml_tensor **out, clml_error *error)
{
    dtype = dtype_in_engine(engine, dtype);
    expression_recipe recipe = {.op = op, .dtype = dtype};
    if (op != OP_WHERE && OPERATORS[op].rule >= COMPARISON) {
        recipe.dtype = CLML_DTYPE_BOOL;
    }
    if (op != OP_WHERE && OPERATORS[op].on_bool && dtype == CLML_DTYPE_BOOL) {
        recipe.op = OPERATORS[op].on_bool;
    } else if (op == CLML_OP_NEXTAFTER && dtype == CLML_DTYPE_FLOAT16) {
        recipe.op = OP_NEXTAFTER_HALF;
    }
    clml_shape shape = {0};
    clml_status status = CLML_OK;
    for (size_t i = 0; i < count && status == CLML_OK; i++) {
        const clml_dtype wanted = op == OP_WHERE && i == 0 ? CLML_DTYPE_BOOL : dtype;
        status = value_to_tensor(engine, values[i], wanted, &recipe.operands[i], error);
        if (status == CLML_OK) {
            status = shape_broadcast_with(&shape, &recipe.operands[i]->info.shape, error);
        }
    }
    if (status == CLML_OK) {
        status = expression_create(engine, &recipe, &shape, out, error);
    }
    for (size_t i = 0; i < count; i++) {
        clml_tensor_destroy(recipe.operands[i]);
    }
    return status;
}

clml_status clml_tensor_unary(clml_operator op, clml_tensor *tensor, clml_tensor **out,
                              clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    TRY(check_operator(op, false, error));
    clml_dtype dtype;
    TRY(choose_dtype(op, tensor->info.dtype, tensor->info.dtype, &dtype, error));
    const clml_value value = clml_value_tensor(tensor);
    return combine(tensor->info.engine, op, &value, 1, dtype, out, error);
}

/* No type holds both a signed integer and a UINT64. Where the signed one is negative, the two are
 * replaced by 0 and 1, which compare in the same way. */
static clml_status compare_mixed_signs(clml_tensor_engine *engine, clml_operator op,
                                       const clml_value values[2], clml_tensor **out,
                                       clml_error *error)
{
    const size_t has_sign = value_dtype(values[0]) == CLML_DTYPE_UINT64;
    g_autoptr(clml_tensor) wide = NULL;
    g_autoptr(clml_tensor) is_negative = NULL;
    g_autoptr(clml_tensor) low = NULL;
    g_autoptr(clml_tensor) high = NULL;
    TRY(value_to_tensor(engine, values[has_sign], CLML_DTYPE_INT64, &wide, error));
    const clml_value test[] = {clml_value_tensor(wide), clml_value_integer(0)};
    TRY(combine(engine, CLML_OP_LESS, test, 2, CLML_DTYPE_INT64, &is_negative, error));
    clml_value choice[] = {clml_value_tensor(is_negative), test[1], test[0]};
    TRY(combine(engine, OP_WHERE, choice, 3, CLML_DTYPE_UINT64, &low, error));
    choice[1] = clml_value_integer(1);
    choice[2] = values[!has_sign];
    TRY(combine(engine, OP_WHERE, choice, 3, CLML_DTYPE_UINT64, &high, error));
    choice[has_sign] = clml_value_tensor(low);
    choice[!has_sign] = clml_value_tensor(high);
    return combine(engine, op, choice, 2, CLML_DTYPE_UINT64, out, error);
}

clml_status clml_tensor_binary(clml_operator op, clml_value a, clml_value b, clml_tensor **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(check_operator(op, true, error));
    const clml_value *first = a.kind == CLML_VALUE_TENSOR ? &a : &b;
    if (first->kind != CLML_VALUE_TENSOR || !first->tensor) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s needs a tensor", OPERATORS[op].name);
    }
    clml_tensor_engine *engine = first->tensor->info.engine;
    TRY(value_check(engine, a, "the first operand", error));
    TRY(value_check(engine, b, "the second operand", error));

    const clml_value values[] = {a, b};
    clml_dtype dtype;
    TRY(choose_dtype(op, value_dtype_beside(a, b), value_dtype_beside(b, a), &dtype, error));
    const bool are_integers = !dtype_is_float(value_dtype(a)) && !dtype_is_float(value_dtype(b));
    if (OPERATORS[op].rule == COMPARISON && are_integers) {
        if (!value_fits(a, dtype) || !value_fits(b, dtype)) {
            dtype = dtype_promote(value_dtype(a), value_dtype(b));
        }
        if (dtype_is_float(dtype)) {
            return compare_mixed_signs(engine, op, values, out, error);
        }
    }
    if (op == CLML_OP_POW && b.kind != CLML_VALUE_TENSOR) {
        if (are_integers && value_as_real(b) < 0) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "%s cannot be raised to the negative power %g",
                        clml_dtype_name(dtype), value_as_real(b));
        }
        if (value_as_real(b) == 2) { /* A product is exact, and pow() is not. */
            return combine(engine, CLML_OP_SQUARE, values, 1, dtype, out, error);
        }
    }
    return combine(engine, op, values, 2, dtype, out, error);
}

clml_status clml_tensor_where(clml_tensor *condition, clml_value a, clml_value b, clml_tensor **out,
                              clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(condition, out, error);
    clml_tensor_engine *engine = condition->info.engine;
    TRY(value_check(engine, a, "the first choice", error));
    TRY(value_check(engine, b, "the second choice", error));
    const clml_value values[] = {clml_value_tensor(condition), a, b};
    const clml_dtype dtype = dtype_promote(value_dtype_beside(a, b), value_dtype_beside(b, a));
    return combine(engine, OP_WHERE, values, 3, dtype, out, error);
}
