#include "tensor/array/hook_text.h"

#include <string.h>

extern const unsigned char operators_cl[];

/* Names that start with op_ are in kernels/tensor/operators.cl. Signed integers are computed as
 * unsigned ones, which wrap. */
typedef struct operator_text {
    const char *real;
    const char *integer; /* NULL if it is the same. */
} operator_text;

#define TRUTH(test) "to_uchar(" test ") & (vuchar)1"
#define WRAPPED(value) "to_$t(" value ")"

static const operator_text TEXTS[OP_COUNT] = {
    [CLML_OP_ABS] = {"fabs($a)", "$a < (v$t)0 ? to_$t(-to_$u($a)) : $a"},
    [CLML_OP_NEGATIVE] = {"-$a", WRAPPED("-to_$u($a)")},
    [CLML_OP_POSITIVE] = {"$a", NULL},
    [CLML_OP_SIGN] = {"$a > (v$t)0 ? (v$t)1 : $a < (v$t)0 ? (v$t)-1 : $a + (v$t)0", NULL},
    [CLML_OP_SQUARE] = {"$a * $a", WRAPPED("to_$u($a) * to_$u($a)")},
    [CLML_OP_RECIPROCAL] = {"(v$t)1 / $a", "op_reciprocal_$t($a)"},
    [CLML_OP_CEIL] = {"ceil($a)", "$a"},
    [CLML_OP_FLOOR] = {"floor($a)", "$a"},
    [CLML_OP_ROUND] = {"rint($a)", "$a"},
    [CLML_OP_TRUNC] = {"trunc($a)", "$a"},
    [CLML_OP_SQRT] = {"sqrt($a)", NULL},
    [CLML_OP_EXP] = {"op_exp_$t($a)", NULL},
    [CLML_OP_EXPM1] = {"op_expm1_$t($a)", NULL},
    [CLML_OP_LOG] = {"log($a)", NULL},
    [CLML_OP_LOG1P] = {"log1p($a)", NULL},
    [CLML_OP_LOG2] = {"log2($a)", NULL},
    [CLML_OP_LOG10] = {"log10($a)", NULL},
    [CLML_OP_SIN] = {"op_sin_$t($a)", NULL},
    [CLML_OP_COS] = {"op_cos_$t($a)", NULL},
    [CLML_OP_TAN] = {"op_tan_$t($a)", NULL},
    [CLML_OP_ASIN] = {"asin($a)", NULL},
    [CLML_OP_ACOS] = {"acos($a)", NULL},
    [CLML_OP_ATAN] = {"atan($a)", NULL},
    [CLML_OP_SINH] = {"sinh($a)", NULL},
    [CLML_OP_COSH] = {"cosh($a)", NULL},
    [CLML_OP_TANH] = {"op_tanh_$t($a)", NULL},
    [CLML_OP_ASINH] = {"asinh($a)", NULL},
    [CLML_OP_ACOSH] = {"acosh($a)", NULL},
    [CLML_OP_ATANH] = {"atanh($a)", NULL},
    [CLML_OP_ISFINITE] = {TRUTH("fabs($a) < (v$t)INFINITY"), NULL},
    [CLML_OP_ISINF] = {TRUTH("fabs($a) == (v$t)INFINITY"), NULL},
    [CLML_OP_ISNAN] = {TRUTH("$a != $a"), NULL},
    [CLML_OP_SIGNBIT] = {TRUTH("bits_as($s, $a) < (v$s)0"), NULL},
    [CLML_OP_LOGICAL_NOT] = {"$a ^ (v$t)1", NULL},
    [CLML_OP_BITWISE_INVERT] = {"~$a", NULL},
    [CLML_OP_ADD] = {"$a + $b", WRAPPED("to_$u($a) + to_$u($b)")},
    [CLML_OP_SUBTRACT] = {"$a - $b", WRAPPED("to_$u($a) - to_$u($b)")},
    [CLML_OP_MULTIPLY] = {"$a * $b", WRAPPED("to_$u($a) * to_$u($b)")},
    [CLML_OP_DIVIDE] = {"$a / $b", NULL},
    [CLML_OP_FLOOR_DIVIDE] = {"op_floor_divide_$t($a, $b)", NULL},
    [CLML_OP_REMAINDER] = {"op_remainder_$t($a, $b)", NULL},
    [CLML_OP_POW] = {"op_pow_$t($a, $b)", NULL},
    [CLML_OP_MAXIMUM] = {"$a > $b || $a != $a ? $a : $b", "$a > $b ? $a : $b"},
    [CLML_OP_MINIMUM] = {"$a < $b || $a != $a ? $a : $b", "$a < $b ? $a : $b"},
    [CLML_OP_ATAN2] = {"atan2($a, $b)", NULL},
    [CLML_OP_HYPOT] = {"hypot($a, $b)", NULL},
    [CLML_OP_COPYSIGN] = {"copysign($a, $b)", NULL},
    [CLML_OP_NEXTAFTER] = {"nextafter($a, $b)", NULL},
    [CLML_OP_LOGADDEXP] = {"op_logaddexp_$t($a, $b)", NULL},
    [CLML_OP_EQUAL] = {TRUTH("$a == $b"), NULL},
    [CLML_OP_NOT_EQUAL] = {TRUTH("$a != $b"), NULL},
    [CLML_OP_LESS] = {TRUTH("$a < $b"), NULL},
    [CLML_OP_LESS_EQUAL] = {TRUTH("$a <= $b"), NULL},
    [CLML_OP_GREATER] = {TRUTH("$a > $b"), NULL},
    [CLML_OP_GREATER_EQUAL] = {TRUTH("$a >= $b"), NULL},
    [CLML_OP_BITWISE_AND] = {"$a & $b", NULL},
    [CLML_OP_BITWISE_OR] = {"$a | $b", NULL},
    [CLML_OP_BITWISE_XOR] = {"$a ^ $b", NULL},
    [CLML_OP_BITWISE_LEFT_SHIFT] = {"op_left_shift_$t($a, $b)", NULL},
    [CLML_OP_BITWISE_RIGHT_SHIFT] = {"op_right_shift_$t($a, $b)", NULL},
    [OP_WHERE] = {"to_$s($a) != (v$s)0 ? $b : $c", NULL},
    [OP_NEXTAFTER_HALF] = {"op_next_half($a, $b)", NULL},
};

const char *hook_step_name(size_t step)
{
    static const char NAMES[CHAIN_MAX_STEPS][4] = {
        "v0",  "v1",  "v2",  "v3",  "v4",  "v5",  "v6",  "v7",  "v8",  "v9",  "v10",
        "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21",
        "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31",
    };
    return NAMES[step];
}

void hook_append(GString *text, const char *pattern, clml_dtype dtype,
                 const char *const names[STEP_MAX_OPERANDS])
{
    static const char *const UNSIGNED[] = {
        [1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    const char *integer = UNSIGNED[clml_dtype_bytes(dtype_computed(dtype))];
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        g_string_append_len(text, pattern, mark - pattern);
        g_string_append(text, mark[1] == 't'   ? dtype_kernel_name(dtype)
                              : mark[1] == 's' ? integer + 1
                              : mark[1] == 'u' ? integer
                                               : names[mark[1] - 'a']);
    }
    g_string_append(text, pattern);
}

void hook_append_operator(GString *text, int op, clml_dtype dtype,
                          const char *const names[STEP_MAX_OPERANDS])
{
    const bool is_real = dtype_is_float(dtype) || !TEXTS[op].integer;
    hook_append(text, is_real ? TEXTS[op].real : TEXTS[op].integer, dtype, names);
}

static void append_cast(GString *text, clml_dtype from, clml_dtype to, const char *name)
{
    const char *names[STEP_MAX_OPERANDS] = {name, dtype_kernel_name(to)};
    const char *pattern = "to_$b($a)";
    if (to == CLML_DTYPE_BOOL) {
        pattern = TRUTH("$a != (v$t)0");
    } else if (dtype_is_float(from) && !dtype_is_float(to)) {
        pattern = "op_$t_to_$b($a)";
    } else if (from == CLML_DTYPE_FLOAT64 && to == CLML_DTYPE_FLOAT16) {
        pattern = "to_float(op_round_half_double($a))";
    }
    hook_append(text, pattern, from, names);
}

void hook_append_chain(GString *text, const array_chain *chain)
{
    for (size_t i = 0; i < chain->count; i++) {
        const chain_step *step = &chain->steps[i];
        if (step->operand_count == 0) {
            continue;
        }
        const char *names[STEP_MAX_OPERANDS] = {hook_step_name(i)};
        const clml_dtype from = chain_operand_dtype(chain, step);
        const bool is_copy = step->op == OP_WHERE || (step->op == OP_CAST && from == step->dtype);
        const bool rounds = step->dtype == CLML_DTYPE_FLOAT16 && !is_copy;
        hook_append(text, rounds ? "const v$t $a = op_round_half_float(" : "const v$t $a = (",
                    step->dtype, names);
        for (size_t j = 0; j < step->operand_count; j++) {
            names[j] = hook_step_name(step->operands[j]);
        }
        if (step->op == OP_CAST) {
            append_cast(text, from, step->dtype, names[0]);
        } else {
            hook_append_operator(text, step->op, from, names);
        }
        g_string_append(text, ");\n");
    }
}

const char *hook_functions(const GString *text)
{
    return strstr(text->str, "op_") ? (const char *)operators_cl : NULL;
}
