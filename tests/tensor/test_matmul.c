#include "tensor/tensors.h"

TestSuite(tensor_matmul, .fini = test_destroy_kept, .timeout = 120);
TestSuite(kernels_tensor_matmul, .fini = test_destroy_kept, .timeout = 120);
TestSuite(slow_tensor_matmul, .fini = test_destroy_kept, .timeout = 900);

typedef struct product_case {
    clml_shape a;
    clml_shape b;
    clml_dtype dtype;
    bool is_tuned;
    bool transposes_a;
} product_case;

static clml_tensor *multiply(clml_tensor *a, clml_tensor *b, bool transposes_a)
{
    if (transposes_a) {
        ASSERT_OK(clml_tensor_permute(a, NULL, 0, &a, &test_error));
        test_keep(a);
    }
    clml_tensor *product;
    ASSERT_OK(clml_tensor_matmul(a, b, &product, &test_error));
    return test_keep(product);
}

/* The factors are small whole numbers, so a sum is exact in any order, and in TF32. */
static clml_tensor *whole_numbers(clml_tensor_engine *engine, clml_dtype dtype,
                                  const clml_shape *shape)
{
    clml_tensor *bytes =
        test_random_tensor(engine, CLML_DTYPE_INT8, shape, dtype == CLML_DTYPE_BOOL ? 0 : -9,
                           dtype == CLML_DTYPE_BOOL ? 1 : 9);
    return test_tensor(engine, dtype, shape, test_values(bytes));
}

static void compare_with(uint32_t engine_flags, const char *schedule, uint64_t memory_limit,
                         const product_case *cases, size_t count)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = schedule;
    options.memory_limit = memory_limit;
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    clml_tensor_engine *device = test_engine_on(context, engine_flags);
    clml_tensor_engine *reference = test_engine("ref", NULL);
    for (const product_case *c = cases; c < cases + count; c++) {
        const char *what =
            test_format("%s by %s", shape_to_text(&c->a).text, shape_to_text(&c->b).text);
        clml_tensor *a = whole_numbers(reference, c->dtype, &c->a);
        clml_tensor *b = whole_numbers(reference, c->dtype, &c->b);
        const uint64_t before = test_stage_calls(context, "tensor.matmul_tuned");
        test_assert_tensors_close(
            multiply(test_tensor_in(device, a), test_tensor_in(device, b), c->transposes_a),
            multiply(a, b, c->transposes_a), 0, what);
        cr_assert_eq(test_stage_calls(context, "tensor.matmul_tuned") > before, c->is_tuned, "%s",
                     what);
    }
}

static void compare(const char *schedule, uint64_t memory_limit, const product_case *cases,
                    size_t count)
{
    compare_with(0, schedule, memory_limit, cases, count);
}

#define F16 CLML_DTYPE_FLOAT16
#define F32 CLML_DTYPE_FLOAT32

static const product_case GENERAL[] = {
    {{1, {70001}}, {1, {70001}}, F32, false, false},
    {{2, {3, 0}}, {2, {0, 4}}, F32, false, false},
    {{3, {0, 3, 2}}, {2, {2, 4}}, F32, false, false},
};

static const product_case TUNED[] = {
    {{2, {272, 128}}, {2, {128, 272}}, F32, true, false},       /* Nothing is copied. */
    {{3, {3, 45, 131}}, {2, {131, 130}}, F32, true, false},     /* The batch joins the rows. */
    {{3, {3, 129, 127}}, {3, {3, 127, 130}}, F32, true, false}, /* A split for each matrix. */
};

static const product_case RARER[] = {
    {{3, {2, 5, 7}}, {4, {3, 1, 7, 19}}, F32, false, false},
    {{2, {2001, 128}}, {2, {2001, 127}}, F32, true, true}, /* A long sum is split. */
    {{2, {9, 300}}, {1, {300}}, CLML_DTYPE_INT8, false, false},
    {{1, {33}}, {3, {2, 33, 40}}, CLML_DTYPE_FLOAT16, false, false},
    {{2, {20, 3}}, {2, {3, 21}}, CLML_DTYPE_BOOL, false, false},
    {{2, {130, 100}}, {2, {100, 131}}, CLML_DTYPE_INT64, false, false},
    {{2, {130, 100}}, {2, {130, 131}}, CLML_DTYPE_INT32, false, true},
    {{4, {2, 1, 129, 128}}, {3, {3, 128, 144}}, CLML_DTYPE_FLOAT16, true, false},
    {{2, {128, 9000}}, {2, {9000, 128}}, CLML_DTYPE_FLOAT16, true, false},
    {{2, {600, 300}}, {2, {600, 520}}, F32, true, true},
    {{2, {300, 600}}, {2, {600, 520}}, F32, true, false},
    {{2, {530, 128}}, {2, {128, 2050}}, F32, true, false}, /* A GPU transposes `a`. */
};

Test(tensor_matmul, matches_reference)
{
    compare(NULL, 0, GENERAL, COUNT_OF(GENERAL));
    compare(NULL, 0, TUNED, COUNT_OF(TUNED));
}

Test(tensor_matmul, matches_reference_with_a_gpus_tiles)
{
    compare(TEST_GPU_SCHEDULE, 0, TUNED, 1);
}

/* Tensor cores have a kernel for each type, with `a` transposed or not. */
Test(tensor_matmul, matches_reference_with_short_factors)
{
    static const product_case cases[] = {
        {{3, {2, 72, 128}}, {2, {128, 200}}, F16, true, false}, /* Nothing is copied. */
        {{3, {2, 65, 140}}, {2, {140, 131}}, F16, true, false},
        {{2, {137, 150}}, {2, {137, 132}}, F16, true, true},
        {{3, {2, 65, 140}}, {2, {140, 131}}, F32, true, false},
        {{2, {137, 150}}, {2, {137, 132}}, F32, true, true},
    };
    compare_with(CLML_TENSOR_TF32, NULL, 0, cases, COUNT_OF(cases));
}

Test(slow_tensor_matmul, matches_reference_in_every_form)
{
    /* With a watchdog, so slow a device gets a launch for each row of tiles. */
    const char *const schedules[] = {NULL, TEST_GPU_SCHEDULE, "watchdog=on,gflops=1"};
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        compare(schedules[i], 0, GENERAL, COUNT_OF(GENERAL));
        compare(schedules[i], 0, TUNED, COUNT_OF(TUNED));
        compare(schedules[i], 0, RARER, COUNT_OF(RARER));
    }
}

Test(slow_tensor_matmul, goes_in_pieces_if_it_does_not_fit)
{
    const product_case large = {{2, {1500, 200}}, {2, {200, 1500}}, F32, false, false};
    compare(NULL, 8 << 20, &large, 1);
}

Test(kernels_tensor_matmul, matches_reference)
{
    const product_case small = {{3, {2, 3, 5}}, {2, {5, 6}}, F32, false, false};
    compare(TEST_GPU_SCHEDULE, 0, &small, 1);
}

Test(tensor_matmul, promotes_to_float32_without_doubles)
{
    clml_tensor_engine *engine = test_engine_on(test_context("ref", NULL), CLML_TENSOR_NO_DOUBLES);
    clml_tensor *a = test_tensor(engine, CLML_DTYPE_INT32, SHAPE(2), (double[]){3, -4});
    clml_tensor *b = test_tensor(engine, F32, SHAPE(2), (double[]){0.5, 2});
    test_assert_tensors_close(multiply(a, b, false),
                              test_tensor(engine, F32, &(clml_shape){0}, (double[]){-6.5}), 0,
                              "dot");
}

Test(tensor_matmul, names_what_is_wrong)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *a = test_random_tensor(engine, F32, SHAPE(2, 3, 4), 0, 1);
    clml_tensor *b = test_random_tensor(engine, F32, SHAPE(3, 4, 5), 0, 1);
    clml_tensor *number = test_random_tensor(engine, F32, &(clml_shape){0}, 0, 1);
    clml_tensor *out = a;
    ASSERT_FAILS(clml_tensor_matmul(a, a, &out, &test_error), CLML_ERROR_ARGUMENT,
                 "(2, 3, 4) and (2, 3, 4) have no matrix product: the columns");
    cr_assert_null(out);
    ASSERT_FAILS(clml_tensor_matmul(a, b, &out, &test_error), CLML_ERROR_ARGUMENT, "broadcast");
    ASSERT_FAILS(clml_tensor_matmul(a, number, &out, &test_error), CLML_ERROR_ARGUMENT, "an axis");
    ASSERT_FAILS(clml_tensor_matmul(a, NULL, &out, &test_error), CLML_ERROR_ARGUMENT, "NULL");
    ASSERT_FAILS(
        clml_tensor_matmul(a, test_tensor_in(test_engine("ref", NULL), b), &out, &test_error),
        CLML_ERROR_ARGUMENT, "another tensor engine");
    ASSERT_OK(clml_tensor_broadcast(number, SHAPE(1 << 30, 1), &a, &test_error));
    ASSERT_OK(clml_tensor_broadcast(number, SHAPE(1, 1 << 30), &b, &test_error));
    ASSERT_FAILS(clml_tensor_matmul(test_keep(a), test_keep(b), &out, &test_error),
                 CLML_ERROR_LIMIT, "2^48");
}
