/* Tensors that do not fit the device, and operations that several devices share. */
#include "tensor/products.h"

TestSuite(tensor_pieces, .fini = test_destroy_kept, .timeout = 300);
TestSuite(slow_tensor_pieces, .fini = test_destroy_kept, .timeout = 1800);
TestSuite(kernels_tensor_pieces, .fini = test_destroy_kept, .timeout = 300);

enum {
    SMALL_MEMORY = 96 << 10
};

static clml_tensor_engine *limited_engine(uint64_t bytes, clml_context **context)
{
    *context = test_limited_context(test_device(), NULL, bytes);
    return test_engine_on(*context, 0);
}

static void assert_window_runs_in_pieces(clml_border border)
{
    clml_context *context;
    clml_tensor_engine *engine = limited_engine(SMALL_MEMORY, &context);
    const clml_inner_product window = product_window(test_engine("ref", NULL), 128, 160, 5, border);
    product_assert_agrees(engine, &window, test_format("border %d", border));
    cr_assert_leq(test_stats(context).peak_device_bytes, SMALL_MEMORY);
    cr_assert_gt(test_stats(context).moved_bytes, SMALL_MEMORY);
}

Test(tensor_pieces, a_window_gives_the_same_in_less_memory_than_it_needs)
{
    assert_window_runs_in_pieces(CLML_BORDER_REFLECT_101);
}

Test(slow_tensor_pieces, so_does_every_border)
{
    for (clml_border border = 0; border <= CLML_BORDER_REFLECT_101; border++) {
        assert_window_runs_in_pieces(border);
    }
}

static clml_tensor *sum_along(clml_tensor_engine *engine, clml_tensor *matrix, size_t axis)
{
    const size_t *sides = matrix->info.shape.sides;
    const clml_inner_product sum = {
        .parallel_axes = 1,
        .accumulation_axes = 1,
        .sizes = {sides[!axis], sides[axis]},
        .inputs = {{.name = "x",
                    .tensor = test_tensor_in(engine, matrix),
                    .index = {{.strides = {axis, !axis}}, {.strides = {!axis, axis}}}}},
        .results = {{.name = "y", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.state = {{.name = "sum", .dtype = CLML_DTYPE_FLOAT32}},
                     .loop = "sum += x;",
                     .post = "y = sum;",
                     .merge = "sum += other_sum;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    clml_tensor *out;
    ASSERT_OK(clml_inner_product_run(engine, &sum, &out, &test_error));
    return test_keep(out);
}

Test(tensor_pieces, float_sums_keep_their_bits)
{
    clml_context *context;
    clml_tensor_engine *limited = limited_engine(1 << 20, &context);
    clml_tensor_engine *whole = test_engine(test_device(), NULL);
    clml_tensor *matrix = test_random_tensor(whole, CLML_DTYPE_FLOAT32, SHAPE(40, 16384), -1, 1);
    for (size_t axis = 0; axis < 2; axis++) {
        test_assert_tensors_close(sum_along(limited, matrix, axis), sum_along(whole, matrix, axis),
                                  0, test_format("axis %zu", axis));
    }
    cr_assert_gt(test_stats(context).moved_bytes, 2 << 20);
}

Test(tensor_pieces, two_devices_share_an_operation)
{
    clml_context *context = test_context(test_two_devices(), "split=even");
    clml_tensor_engine *engine = test_engine_on(context, 0);
    const clml_inner_product rows = product_rows(test_engine("ref", NULL), 64, 50);
    product_assert_agrees(engine, &rows, "rows");
    cr_assert_gt(engine->kernels[0].by_use.length, 0);
    cr_assert_gt(engine->kernels[1].by_use.length, 0);
}

/* A kernel loads an element before it takes the constant instead, so that must be a valid one. */
Test(kernels_tensor_pieces, an_input_without_elements_is_all_border)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    clml_inner_product rows = product_rows(reference, 1100, 3);
    rows.inputs[0] = (clml_operand){
        .name = "a",
        .tensor = test_tensor(reference, CLML_DTYPE_INT32, SHAPE(0, 3000), NULL),
        .index = {{.strides = {1}}, {.strides = {0, 1000}, .offset = -1}},
        .border_value = 5,
    };
    clml_context *context;
    product_assert_agrees(limited_engine(20 << 10, &context), &rows, "rows");
    cr_assert_gt(test_stats(context).moved_bytes, 0);
}

Test(tensor_pieces, an_output_that_cannot_fit_is_refused)
{
    clml_context *context;
    clml_tensor_engine *engine = limited_engine(SMALL_MEMORY, &context);
    clml_inner_product rows = product_rows(engine, 1, 100000);
    product_set_strategy(&rows, PRODUCT_ORDERED, true);
    clml_tensor *out[CLML_MAX_RESULTS];
    ASSERT_FAILS(clml_inner_product_run(engine, &rows, out, &test_error), CLML_ERROR_MEMORY,
                 "one output of the operation needs");
}

Test(tensor_pieces, a_full_device_moves_tensors_to_the_host_and_loses_nothing)
{
    clml_context *context;
    clml_tensor_engine *engine = limited_engine(SMALL_MEMORY, &context);
    clml_tensor_engine *reference = test_engine("ref", NULL);
    clml_tensor *expected[12];
    clml_tensor *got[12];
    for (size_t i = 0; i < G_N_ELEMENTS(got); i++) {
        expected[i] = test_random_tensor(reference, CLML_DTYPE_INT16, SHAPE(6000 * i), -999, 999);
        got[i] = test_tensor_in(engine, expected[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(got); i++) {
        test_assert_tensors_close(got[i], expected[i], 0, test_format("tensor %zu", i));
    }
    cr_assert_leq(test_stats(context).peak_device_bytes, SMALL_MEMORY);
}
