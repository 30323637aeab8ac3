#include <math.h>

#include "tensor/products.h"

TestSuite(tensor_inner_product, .fini = test_destroy_kept, .timeout = 300);
TestSuite(slow_tensor_inner_product, .fini = test_destroy_kept, .timeout = 1800);
TestSuite(kernels_tensor_inner_product, .fini = test_destroy_kept, .timeout = 300);

static void assert_random_products_agree(clml_tensor_engine *engine, size_t count, size_t points)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    for (size_t i = 0; i < count; i++) {
        const clml_inner_product product =
            product_draw(reference, test_random(), i % PRODUCT_KINDS, points);
        product_assert_agrees(engine, &product, test_format("case %zu", i));
    }
}

Test(tensor_inner_product, random_products_agree_with_the_reference)
{
    assert_random_products_agree(test_engine(test_device(), NULL), 10, 200000);
}

Test(tensor_inner_product, random_products_agree_in_a_gpus_plan)
{
    assert_random_products_agree(test_engine(test_device(), TEST_GPU_SCHEDULE), 5, 200000);
}

Test(slow_tensor_inner_product, random_products_agree_under_every_schedule)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        assert_random_products_agree(test_engine(test_device(), TEST_SCHEDULES[i]), 25, 1000000);
    }
}

Test(slow_tensor_inner_product, random_products_agree_in_pieces_on_two_devices)
{
    assert_random_products_agree(test_engine(test_two_devices(), "split=even"), 40, 300000);
}

Test(kernels_tensor_inner_product, both_kernels_agree_with_the_reference)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    clml_tensor_engine *engine = test_engine(test_device(), TEST_GPU_SCHEDULE);
    const clml_inner_product window = product_window(reference, 11, 21, 3, CLML_BORDER_REFLECT);
    product_assert_agrees(engine, &window, "a window");
    const clml_inner_product rows = product_rows(reference, 3, 301);
    product_assert_agrees(engine, &rows, "rows");
}

/* The values come from the definition, and not from the library's reference. */
Test(tensor_inner_product, reads_each_border_as_opencv_does)
{
    static const double EXPECTED[][10] = {
        [CLML_BORDER_CONSTANT] = {9, 9, 9, 9, 1, 2, 3, 9, 9, 9},
        [CLML_BORDER_REPLICATE] = {1, 1, 1, 1, 1, 2, 3, 3, 3, 3},
        [CLML_BORDER_REFLECT] = {3, 3, 2, 1, 1, 2, 3, 3, 2, 1},
        [CLML_BORDER_WRAP] = {3, 1, 2, 3, 1, 2, 3, 1, 2, 3},
        [CLML_BORDER_REFLECT_101] = {1, 2, 3, 2, 1, 2, 3, 2, 1, 2},
    };
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    for (size_t border = 0; border < G_N_ELEMENTS(EXPECTED); border++) {
        const clml_inner_product padding = {
            .parallel_axes = 1,
            .sizes = {10},
            .inputs = {{.name = "x",
                        .tensor =
                            test_tensor(engine, CLML_DTYPE_UINT8, SHAPE(3), (double[]){1, 2, 3}),
                        .index = {{.strides = {1}, .offset = -4}},
                        .border = border,
                        .border_value = 9}},
            .results = {{.name = "y", .dtype = CLML_DTYPE_UINT8}},
            .strategy = {.post = "y = x;"},
        };
        clml_tensor *got;
        ASSERT_OK(clml_inner_product_run(engine, &padding, &got, &test_error));
        test_assert_tensors_close(
            test_keep(got), test_tensor(engine, CLML_DTYPE_UINT8, SHAPE(10), EXPECTED[border]), 0,
            test_format("border %zu", border));
    }
}

Test(tensor_inner_product, looks_up_tables_within_their_range)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const clml_inner_product lookup = {
        .parallel_axes = 1,
        .sizes = {5},
        .inputs = {{.name = "table",
                    .tensor =
                        test_tensor(engine, CLML_DTYPE_FLOAT16, SHAPE(3), (double[]){.5, 2, 7}),
                    .is_table = true},
                   {.name = "i",
                    .tensor = test_tensor(engine, CLML_DTYPE_INT64, SHAPE(5),
                                          (double[]){1, -4, 2, 0x1p32, 0}),
                    .index = {{.strides = {1}}}}},
        .results = {{.name = "y", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.post = "y = table(i) + 100 * table(to_char(i));",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    clml_tensor *got;
    ASSERT_OK(clml_inner_product_run(engine, &lookup, &got, &test_error));
    test_assert_tensors_close(
        test_keep(got),
        test_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(5), (double[]){202, 50.5, 707, 57, 50.5}), 0,
        "the entries");
}

Test(kernels_tensor_inner_product, looks_up_a_table_from_a_window_in_large_groups)
{
    clml_tensor_engine *engine = test_engine(test_device(), TEST_GPU_SCHEDULE);
    const clml_inner_product lookup = {
        .parallel_axes = 1,
        .accumulation_axes = 1,
        .sizes = {5, 3},
        .inputs = {{.name = "table",
                    .tensor =
                        test_tensor(engine, CLML_DTYPE_FLOAT16, SHAPE(3), (double[]){.5, 2, 7}),
                    .is_table = true},
                   {.name = "i",
                    .tensor =
                        test_tensor(engine, CLML_DTYPE_INT32, SHAPE(5), (double[]){1, -4, 2, 3, 0}),
                    .index = {{.strides = {1, 1}}},
                    .border = CLML_BORDER_WRAP}},
        .results = {{.name = "y", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.state = {{"sum", CLML_DTYPE_FLOAT32, 0}},
                     .loop = "sum += table(i);",
                     .post = "y = sum;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    clml_tensor *got;
    ASSERT_OK(clml_inner_product_run(engine, &lookup, &got, &test_error));
    test_assert_tensors_close(
        test_keep(got),
        test_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(5), (double[]){9.5, 14.5, 14.5, 9.5, 3}), 0,
        "the sums");
}

Test(slow_tensor_inner_product, stores_the_largest_block)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const clml_inner_product counting = {
        .parallel_axes = 1,
        .sizes = {21},
        .inputs = {{.name = "first", .index = {{.strides = {CLML_MAX_BLOCK}}}}},
        .results = {{.name = "out", .dtype = CLML_DTYPE_INT64, .block = {8, 32}}},
        .strategy = {.post = "for (int i = 0; i < 256; i++) out[i] = first + i;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    clml_tensor *got;
    ASSERT_OK(clml_inner_product_run(engine, &counting, &got, &test_error));
    const double *values = test_values(test_keep(got));
    for (size_t i = 0; i < got->info.count; i++) {
        cr_assert_eq(values[i], (double)i);
    }
}

static void divide_and_root(const clml_hook_values *v)
{
    v->results[0] = v->inputs[0] / v->inputs[1];
    v->results[1] = sqrt(v->inputs[0]);
}

/* A double's quotient or root of floats rounds to the right float. */
Test(slow_tensor_inner_product, quotients_and_roots_are_correctly_rounded)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const rt_traits *traits = rt_device_traits(engine->scheduler->device);
    if (!traits->items_are_serial && !traits->ptx_level) {
        cr_skip_test("OpenCL allows this device an error");
    }
    const clml_inner_product product = {
        .parallel_axes = 2,
        .sizes = {1000, 1000},
        .inputs = {{.name = "a",
                    .tensor = test_random_tensor(test_engine("ref", NULL), CLML_DTYPE_INT32,
                                                 SHAPE(1000), 0, 10000),
                    .index = {{.strides = {1}}},
                    .dtype = CLML_DTYPE_FLOAT32},
                   {.name = "b", .index = {{{0, 1}, 1}}, .dtype = CLML_DTYPE_FLOAT32}},
        .results = {{.name = "quotient", .dtype = CLML_DTYPE_FLOAT32},
                    {.name = "root", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.post = "quotient = a / b; root = sqrt(a);",
                     .flags = CLML_STRATEGY_VECTORS,
                     .host_post = divide_and_root},
    };
    product_assert_agrees(engine, &product, "whole numbers");
}

static uint64_t launches(clml_context *context)
{
    return test_stage_calls(context, "tensor.inner_product");
}

Test(tensor_inner_product, splits_a_long_accumulation_with_few_outputs)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    clml_tensor_engine *engine = test_engine_on(context, 0);
    /* The length is prime, so a shorter segment is left over. */
    const clml_inner_product rows = product_rows(test_engine("ref", NULL), 2, 200003);
    product_assert_agrees(engine, &rows, "two long rows");
    cr_assert_eq(launches(context), 3);
}

Test(tensor_inner_product, names_what_is_wrong_with_a_description)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    const clml_inner_product good = product_window(engine, 4, 4, 3, CLML_BORDER_WRAP);
    clml_tensor *out[CLML_MAX_RESULTS];
#define ASSERT_REFUSED(change, status, text)                                              \
    do {                                                                                  \
        clml_inner_product p = good;                                                      \
        (change);                                                                         \
        ASSERT_FAILS(clml_inner_product_run(engine, &p, out, &test_error), status, text); \
        cr_assert_null(out[0]);                                                           \
    } while (0)
    ASSERT_REFUSED(p.parallel_axes = 11, CLML_ERROR_LIMIT, "12 loop axes, not 13");
    ASSERT_REFUSED(p.sizes[0] = SIZE_MAX, CLML_ERROR_LIMIT, "2^60");
    ASSERT_REFUSED(p.inputs[1].name = "a", CLML_ERROR_ARGUMENT, "\"a\" is used twice");
    ASSERT_REFUSED(p.inputs[1].name = "b c", CLML_ERROR_ARGUMENT, "\"b c\" must be a letter");
    ASSERT_REFUSED(p.inputs[0].index[2].offset = 1, CLML_ERROR_ARGUMENT,
                   "input \"a\": index[2] is set, but it has 2 axes");
    ASSERT_REFUSED(p.inputs[0].index[0].strides[4] = 1, CLML_ERROR_ARGUMENT, "loop axis 4");
    ASSERT_REFUSED(p.inputs[0].index[0].strides[0] = INT64_MIN, CLML_ERROR_LIMIT, "2^56");
    ASSERT_REFUSED(p.inputs[0].border = 9, CLML_ERROR_ARGUMENT, "9 is not a border");
    ASSERT_REFUSED(p.inputs[0].tensor = test_tensor(engine, CLML_DTYPE_INT8, SHAPE(0, 4), NULL),
                   CLML_ERROR_ARGUMENT, "\"a\" has no element");
    ASSERT_REFUSED(p.inputs[0].tensor =
                       test_tensor_in(test_engine("ref", NULL), p.inputs[0].tensor),
                   CLML_ERROR_ARGUMENT, "another tensor engine");
    ASSERT_REFUSED(p.results[0].name = NULL, CLML_ERROR_ARGUMENT, "no result");
    ASSERT_REFUSED(p.results[0].dtype = 0, CLML_ERROR_ARGUMENT, "result \"out\": 0 is not");
    ASSERT_REFUSED(p.results[0].block[0] = 257, CLML_ERROR_ARGUMENT, "257");
    ASSERT_REFUSED(p.strategy.state[0].length = 257, CLML_ERROR_ARGUMENT, "variable \"sum\"");
    ASSERT_REFUSED(p.strategy.loop = "sum++; if (a) return;", CLML_ERROR_ARGUMENT, "\"return\"");
    ASSERT_REFUSED((p.strategy.merge = "", p.inputs[2].name = "other_sum"), CLML_ERROR_ARGUMENT,
                   "\"other_sum\" must not start with other_");
    ASSERT_REFUSED(p.strategy.host_loop = p.strategy.host_post = NULL, CLML_ERROR_UNSUPPORTED,
                   "choose an OpenCL device");
}

Test(tensor_inner_product, names_the_hook_that_does_not_compile)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_inner_product product = product_rows(engine, 2, 2);
    product.strategy.loop = "sum += misspelt;";
    clml_tensor *out[CLML_MAX_RESULTS];
    ASSERT_FAILS(clml_inner_product_run(engine, &product, out, &test_error), CLML_ERROR_DEVICE,
                 "misspelt");
    cr_assert(!out[0] && !out[1]);
}
