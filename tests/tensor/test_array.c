/* Element-wise operations and reductions: the device against the reference, and what is refused.
 * peers/test_array.py compares both with NumPy. */
#include <clml/array.h>
#include <math.h>

#include "tensor/array/chain.h"
#include "tensor/tensors.h"

TestSuite(tensor_array, .fini = test_destroy_kept, .timeout = 120);
TestSuite(kernels_tensor_array, .fini = test_destroy_kept, .timeout = 900);
TestSuite(slow_tensor_array, .fini = test_destroy_kept, .timeout = 3000);

#define T clml_value_tensor

/* The result of clml_tensor_VERB, which lives until the test ends. */
#define MADE(verb, ...) keep_made(clml_tensor_##verb(__VA_ARGS__, &made, &test_error))
#define FAILS(status, text, verb, ...) \
    ASSERT_FAILS(clml_tensor_##verb(__VA_ARGS__, &made, &test_error), status, text)
#define REFUSED(...) FAILS(CLML_ERROR_ARGUMENT, __VA_ARGS__)

static clml_tensor *made;

static clml_tensor *keep_made(clml_status status)
{
    cr_assert_eq(status, CLML_OK, "%s", test_error.message);
    return test_keep(made);
}

static clml_tensor *binary(clml_operator op, clml_value a, clml_value b)
{
    return MADE(binary, op, a, b);
}

static clml_tensor *reduce(clml_reduction reduction, clml_tensor *tensor, int axis)
{
    clml_reduce_options options = CLML_REDUCE_OPTIONS_INIT;
    options.axes = &axis;
    options.axis_count = 1;
    return MADE(reduce, reduction, tensor, &options);
}

static void assert_values(clml_tensor *tensor, const double *expected, size_t count)
{
    cr_assert_eq(tensor->info.count, count);
    const double *got = test_values(tensor);
    for (size_t i = 0; i < count; i++) {
        cr_assert(got[i] == expected[i] || (isnan(got[i]) && isnan(expected[i])),
                  "element %zu is %.17g, not %.17g", i, got[i], expected[i]);
    }
}

#define ASSERT_VALUES(tensor, ...) \
    assert_values(tensor, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* ---- The device against the reference ---- */

typedef clml_tensor *recipe(clml_tensor *x);

static clml_tensor *fused_chain(clml_tensor *x)
{
    clml_tensor *row = MADE(index, x, 0, -1);
    clml_tensor *reversed = MADE(slice, x, 1, -1, INT64_MIN, -1);
    clml_tensor *y = binary(CLML_OP_ADD, T(binary(CLML_OP_MULTIPLY, T(x), T(reversed))), T(row));
    clml_tensor *is_large = binary(CLML_OP_GREATER, T(x), clml_value_real(0.5));
    clml_tensor *tanh = MADE(unary, CLML_OP_TANH, y);
    return MADE(where, is_large, T(tanh), T(y));
}

static clml_tensor *integer_chain(clml_tensor *x)
{
    clml_tensor *scaled = binary(CLML_OP_MULTIPLY, T(x), clml_value_integer(70));
    clml_tensor *a = MADE(cast, scaled, CLML_DTYPE_INT8);
    clml_tensor *b = MADE(cast, x, CLML_DTYPE_INT8);
    clml_tensor *quotient = binary(CLML_OP_FLOOR_DIVIDE, T(a), T(b));
    clml_tensor *shifted = binary(CLML_OP_BITWISE_RIGHT_SHIFT, T(a), T(b));
    return reduce(CLML_REDUCE_SUM, binary(CLML_OP_SUBTRACT, T(quotient), T(shifted)), 0);
}

static clml_tensor *half_chain(clml_tensor *x)
{
    clml_tensor *turned = MADE(permute, x, NULL, 0);
    clml_tensor *half = MADE(cast, turned, CLML_DTYPE_FLOAT16);
    clml_tensor *large = binary(CLML_OP_ADD, T(half), clml_value_integer(1000));
    return binary(CLML_OP_SUBTRACT, T(large), clml_value_integer(1000));
}

static clml_tensor *row_means(clml_tensor *x)
{
    return reduce(CLML_REDUCE_MEAN, x, -1);
}

static clml_tensor *first_maxima(clml_tensor *x)
{
    clml_tensor *rounded = MADE(unary, CLML_OP_ROUND, x);
    return reduce(CLML_REDUCE_ARGMAX, rounded, 1);
}

static clml_tensor *masked_softmax(clml_tensor *x)
{
    clml_tensor *is_masked = binary(CLML_OP_LESS, T(x), clml_value_integer(-1));
    clml_tensor *masked = MADE(where, is_masked, clml_value_real(-INFINITY), T(x));
    return MADE(softmax, masked, 1);
}

static clml_tensor *running_counts(clml_tensor *x)
{
    clml_tensor *is_positive = binary(CLML_OP_GREATER, T(x), clml_value_integer(0));
    return MADE(cumulative_sum, is_positive, 1);
}

static clml_tensor *taken_columns(clml_tensor *x)
{
    return MADE(take, x,
                test_tensor(x->info.engine, CLML_DTYPE_INT64, SHAPE(3), (double[]){-1, 0, 0}), 1);
}

static clml_tensor *transposed_copy(clml_tensor *x)
{
    clml_tensor *view = MADE(permute, x, NULL, 0);
    return MADE(copy, view);
}

static void compare_recipes(const char *schedule, const clml_shape *shape)
{
    static recipe *const RECIPES[] = {fused_chain,    integer_chain, half_chain,
                                      row_means,      first_maxima,  masked_softmax,
                                      running_counts, taken_columns, transposed_copy};
    clml_tensor *on_host =
        test_random_tensor(test_engine("ref", NULL), CLML_DTYPE_FLOAT32, shape, -3, 3);
    clml_tensor *on_device = test_tensor_in(test_engine(test_device(), schedule), on_host);
    for (size_t i = 0; i < COUNT_OF(RECIPES); i++) {
        const char *what = test_format("recipe %zu on %s", i, shape_to_text(shape).text);
        clml_tensor *got = RECIPES[i](on_device);
        /* Sums differ in their order, and tanh and exp in their last bits. */
        const double tolerance = got->info.dtype == CLML_DTYPE_FLOAT32 ? 1e-6 : 0;
        test_assert_tensors_close(got, RECIPES[i](on_host), tolerance, what);
    }
}

Test(kernels_tensor_array, agrees_with_the_reference)
{
    compare_recipes(NULL, SHAPE(9, 67));
}

Test(kernels_tensor_array, agrees_with_the_reference_under_a_gpus_schedule)
{
    compare_recipes(TEST_GPU_SCHEDULE, SHAPE(9, 67));
}

Test(slow_tensor_array, agrees_with_the_reference_at_every_aspect_ratio)
{
    const clml_shape *shapes[] = {SHAPE(1, 1),     SHAPE(70001, 1), SHAPE(9000, 8),
                                  SHAPE(256, 256), SHAPE(17, 9001), SHAPE(2, 300001)};
    for (size_t i = 0; i < COUNT_OF(shapes) * 2; i++) {
        compare_recipes(i % 2 ? TEST_GPU_SCHEDULE : NULL, shapes[i / 2]);
    }
}

/* All pairs of some hard values: a column and a row. */
static clml_tensor *hard_values(clml_tensor_engine *engine, clml_dtype dtype, bool is_column)
{
    static const double VALUES[] = {0,  -0.0, 1,    -1,    0.5,   2.5,      -7, 7,
                                    33, 88.5, 1e-7, 65504, -1e30, INFINITY, NAN};
    const size_t count = COUNT_OF(VALUES);
    return test_tensor(engine, dtype, is_column ? SHAPE(count, 1) : SHAPE(count), VALUES);
}

/* Plane k of the result has operator k, or the cast to type k. Choosing between the planes makes
 * chains of several operators, so that few kernels are compiled. */
static clml_tensor *apply_all(clml_tensor_engine *engine, clml_dtype dtype, bool casts)
{
    clml_tensor *row = hard_values(engine, dtype, false);
    clml_tensor *column = hard_values(engine, dtype, true);
    clml_tensor *numbers = MADE(arange, engine, CLML_DTYPE_INT32, clml_value_integer(0),
                                clml_value_integer(OP_INPUT), clml_value_integer(1));
    clml_tensor *planes = MADE(reshape, numbers, SHAPE(OP_INPUT, 1, 1));
    clml_tensor *all = tensor_retain(column);
    for (int k = 1; k < OP_INPUT; k++) {
        const clml_status status = casts ? clml_tensor_cast(row, k, &made, NULL)
                                   : k < CLML_OP_ADD
                                       ? clml_tensor_unary(k, row, &made, NULL)
                                       : clml_tensor_binary(k, T(column), T(row), &made, NULL);
        g_autoptr(clml_tensor) result = status == CLML_OK ? made : NULL;
        /* An operator that casts integers to floats has nothing new. */
        if (result && (casts || dtype_is_float(dtype) || !dtype_is_float(result->info.dtype))) {
            g_autoptr(clml_tensor) is_chosen = NULL;
            g_autoptr(clml_tensor) before = all;
            ASSERT_OK(clml_tensor_binary(CLML_OP_EQUAL, T(planes), clml_value_integer(k),
                                         &is_chosen, &test_error));
            ASSERT_OK(clml_tensor_where(is_chosen, T(result), T(before), &all, &test_error));
        }
    }
    return test_keep(all);
}

Test(slow_tensor_array, every_operator_and_cast_agrees_with_the_reference)
{
    /* OpenCL allows pow an error of 16 units in the last place. */
    static const double TOLERANCES[] = {
        [CLML_DTYPE_FLOAT16] = 1e-3, [CLML_DTYPE_FLOAT32] = 2e-6, [CLML_DTYPE_FLOAT64] = 4e-15};
    clml_tensor_engine *device = test_engine(test_device(), NULL);
    clml_tensor_engine *host =
        test_engine_on(test_context("ref", NULL), device->has_doubles ? 0 : CLML_TENSOR_NO_DOUBLES);
    const clml_dtype last = device->has_doubles ? CLML_DTYPE_FLOAT64 : CLML_DTYPE_FLOAT32;
    for (clml_dtype dtype = CLML_DTYPE_BOOL; dtype <= last; dtype++) {
        const char *name = clml_dtype_name(dtype);
        test_assert_tensors_close(apply_all(device, dtype, false), apply_all(host, dtype, false),
                                  TOLERANCES[dtype], test_format("operators on %s", name));
        test_assert_tensors_close(apply_all(device, dtype, true), apply_all(host, dtype, true), 0,
                                  test_format("casts of %s", name));
    }
}

Test(tensor_array, a_long_sum_keeps_its_small_terms)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_tensor *tenths =
        MADE(full, engine, CLML_DTYPE_FLOAT32, SHAPE(1 << 26), clml_value_real(0.1));
    cr_assert_float_eq(*test_values(reduce(CLML_REDUCE_MEAN, tenths, 0)), 0.1, 1e-5);
}

/* ---- When expressions are computed ---- */

Test(tensor_array, a_chain_and_its_reduction_are_one_kernel)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    clml_tensor *x =
        test_tensor(test_engine_on(context, 0), CLML_DTYPE_INT32, SHAPE(3), (double[]){1, 2, 3});
    for (int i = 0; i < 4; i++) {
        x = binary(CLML_OP_ADD, T(binary(CLML_OP_ADD, T(x), T(x))), clml_value_integer(i));
    }
    ASSERT_VALUES(reduce(CLML_REDUCE_SUM, x, 0), 129);
    cr_assert_eq(test_stage_calls(context, "tensor.reduce"), 1);
    cr_assert_eq(test_stage_calls(context, "tensor.elementwise"), 0);
}

Test(tensor_array, a_loop_compiles_few_kernels_and_keeps_few_expressions)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_tensor *x = test_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(2), (double[]){0, 1});
    tensor_retain(x);
    for (int i = 1; i <= 1000; i++) {
        ASSERT_OK(clml_tensor_binary(CLML_OP_ADD, T(x), clml_value_integer(i), &made, &test_error));
        clml_tensor_destroy(x);
        x = made;
        cr_assert_leq(engine->pending.length, CHAIN_MAX_STEPS);
    }
    ASSERT_VALUES(test_keep(x), 500500, 500501);
    cr_assert_eq(engine->kernels[0].by_use.length, 2);
    cr_assert_eq(engine->pending.length, 0);
}

Test(tensor_array, a_reused_or_broadcast_expression_is_kept)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *x = test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(200), 0, 1);
    clml_tensor *inner = MADE(unary, CLML_OP_EXP, x);
    clml_tensor *reused = MADE(unary, CLML_OP_SIN, inner);
    reduce(CLML_REDUCE_SUM, reused, 0);
    cr_assert_not_null(reused->expression);
    reduce(CLML_REDUCE_MAX, reused, 0);
    cr_assert(!reused->expression && inner->expression);
    cr_assert_eq(inner->references, 1);

    clml_tensor *row = MADE(unary, CLML_OP_COS, x);
    binary(CLML_OP_ADD, T(row), T(MADE(reshape, x, SHAPE(200, 1))));
    cr_assert_null(row->expression);
}

Test(tensor_array, expressions_do_not_pile_up_memory)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    for (int i = 0; i < 40; i++) {
        g_autoptr(clml_tensor) large = NULL;
        g_autoptr(clml_tensor) corner = NULL;
        ASSERT_OK(clml_tensor_create(engine, CLML_DTYPE_UINT8, SHAPE(64 << 20), NULL, &large,
                                     &test_error));
        ASSERT_OK(clml_tensor_index(large, 0, i, &corner, &test_error));
        binary(CLML_OP_ADD, T(corner), clml_value_integer(1));
        cr_assert_leq(engine->pending.length, 9);
    }
    clml_tensor *small = test_tensor(engine, CLML_DTYPE_UINT8, SHAPE(1), (double[]){1});
    for (int i = 0; i < 1000; i++) {
        binary(CLML_OP_ADD, T(small), T(small));
    }
    cr_assert_eq(engine->pending.length, 256);
}

Test(tensor_array, an_assignment_changes_no_earlier_result)
{
    clml_tensor *x = test_tensor(test_engine(test_device(), NULL), CLML_DTYPE_INT32, SHAPE(4),
                                 (double[]){1, 2, 3, 4});
    clml_tensor *copy = MADE(copy, x);
    clml_tensor *head = MADE(slice, x, 0, 0, -1, 1);
    clml_tensor *tail = MADE(slice, x, 0, 1, INT64_MAX, 1);
    ASSERT_OK(clml_tensor_assign(tail, T(head), &test_error));
    ASSERT_VALUES(x, 1, 1, 2, 3);
    ASSERT_VALUES(copy, 1, 2, 3, 4);
}

/* ---- Types and errors ---- */

Test(tensor_array, an_engine_without_doubles_gives_float32)
{
    clml_tensor_engine *engine = test_engine_on(test_context("ref", NULL), CLML_TENSOR_NO_DOUBLES);
    clml_tensor *x = test_tensor(engine, CLML_DTYPE_INT32, SHAPE(2), (double[]){1, 4});
    clml_tensor *results[] = {
        binary(CLML_OP_DIVIDE, T(x), T(x)),
        binary(CLML_OP_ADD, T(x), clml_value_real(0.5)),
        reduce(CLML_REDUCE_STD, x, 0),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        cr_assert_eq(results[i]->info.dtype, CLML_DTYPE_FLOAT32);
    }
    ASSERT_VALUES(results[2], 1.5);
    FAILS(CLML_ERROR_UNSUPPORTED, "float64 needs doubles", cast, x, CLML_DTYPE_FLOAT64);
}

Test(tensor_array, errors_name_what_is_wrong)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *x = test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(2, 3), 0, 1);
    clml_tensor *y = test_tensor(engine, CLML_DTYPE_INT8, SHAPE(2), (double[]){2, -4});
    clml_tensor *empty = MADE(slice, x, 1, 0, 0, 1);
    const clml_value one = clml_value_integer(1);
    REFUSED("(2, 3) and (2,) do not broadcast", binary, CLML_OP_ADD, T(x), T(y));
    REFUSED("300 is out of range for uint8", binary, CLML_OP_ADD, T(x), clml_value_integer(300));
    REFUSED("bitwise_or is not defined for uint8 and float64", binary, CLML_OP_BITWISE_OR, T(x),
            clml_value_real(1));
    REFUSED("negative power -1", binary, CLML_OP_POW, T(y), clml_value_integer(-1));
    REFUSED("add needs a tensor", binary, CLML_OP_ADD, one, one);
    REFUSED("another tensor engine", binary, CLML_OP_ADD, T(x),
            T(test_tensor_in(test_engine("ref", NULL), x)));
    REFUSED("add takes two operands", unary, CLML_OP_ADD, x);
    REFUSED("99 is not an operator", unary, 99, x);
    REFUSED("(2, 3) has no axis -3", softmax, x, -3);
    REFUSED("step of a slice is 0", slice, x, 0, 0, 1, 0);
    REFUSED("index 3 is outside axis 1", index, x, 1, 3);
    REFUSED("index -4 is outside axis 1", take, x, y, 1);
    REFUSED("index 2 is outside axis 0", take, x, y, 0);
    REFUSED("axis 1 is named twice", permute, x, (int[]){1, -1}, 2);
    REFUSED("cannot be reshaped to (4,)", reshape, x, SHAPE(4));
    REFUSED("no side can be inferred", reshape, empty, SHAPE(0, CLML_SIDE_INFERRED));
    REFUSED("does not broadcast to (3,)", broadcast, x, SHAPE(3));
    FAILS(CLML_ERROR_LIMIT, "2^48", broadcast, x, SHAPE((size_t)1 << 47, 2, 3));
    REFUSED("no max along an empty axis", reduce, CLML_REDUCE_MAX, empty, NULL);
    REFUSED("(2, 3) and (2, 0) cannot be concatenated", concatenate, (clml_tensor *[]){x, empty}, 2,
            0);
    REFUSED("in steps of 0", arange, engine, CLML_DTYPE_DEFAULT, one, one, clml_value_integer(0));

    clml_tensor *repeated = MADE(broadcast, y, SHAPE(3, 2));
    ASSERT_VALUES(repeated, 2, -4, 2, -4, 2, -4);
    ASSERT_FAILS(clml_tensor_assign(repeated, one, &test_error), CLML_ERROR_ARGUMENT,
                 "broadcast along axis 0");
}
