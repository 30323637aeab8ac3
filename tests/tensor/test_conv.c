#include <math.h>

#include "tensor/tensors.h"

TestSuite(tensor_conv, .fini = test_destroy_kept, .timeout = 120);
TestSuite(kernels_tensor_conv, .fini = test_destroy_kept, .timeout = 300);
TestSuite(slow_tensor_conv, .fini = test_destroy_kept, .timeout = 1800);

#define F16 CLML_DTYPE_FLOAT16
#define F32 CLML_DTYPE_FLOAT32

/* Pairs have the same value twice, and 0 is the default. */
typedef struct layer_case {
    clml_shape input;
    clml_shape weights;
    clml_conv_method method;
    clml_conv_activation activation;
    clml_dtype dtype;
    uint32_t stride, dilation, before, after;
    double zeros; /* Their part of the weights. */
} layer_case;

static clml_tensor *pruned_weights(clml_tensor_engine *engine, const layer_case *c,
                                   clml_dtype dtype)
{
    const size_t *sides = c->weights.sides;
    const size_t terms = sides[1] * sides[2] * sides[3];
    const double size = 1 / sqrt((double)terms);
    g_autofree double *values = g_new(double, sides[0] * terms);
    for (size_t i = 0; i < sides[0] * terms; i++) {
        const double value = g_rand_double_range(test_random(), -size, size);
        values[i] = g_rand_double(test_random()) < c->zeros ? 0 : value;
    }
    return test_tensor(engine, dtype, &c->weights, values);
}

static clml_conv_options options_of(const layer_case *c)
{
    clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    for (size_t i = 0; i < 2; i++) {
        options.stride[i] = MAX(c->stride, 1);
        options.dilation[i] = MAX(c->dilation, 1);
        options.padding_before[i] = c->before;
        options.padding_after[i] = c->after;
    }
    options.groups = c->input.sides[c->input.rank - 3] / c->weights.sides[1];
    options.method = c->method;
    options.activation = c->activation;
    return options;
}

static void compare_layer(clml_tensor_engine *device, const layer_case *c)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    const clml_dtype dtype = c->dtype ? c->dtype : F32;
    const clml_conv_options options = options_of(c);
    clml_tensor *input = test_random_tensor(reference, dtype, &c->input, -1, 1);
    clml_tensor *weights = pruned_weights(reference, c, dtype);
    clml_tensor *bias = test_random_tensor(reference, dtype, SHAPE(c->weights.sides[0]), -1, 1);
    clml_tensor *expected;
    clml_tensor *got;
    clml_conv *conv;
    ASSERT_OK(clml_tensor_conv2d(input, weights, bias, &options, &expected, &test_error));
    ASSERT_OK(clml_conv_create(test_tensor_in(device, weights), test_tensor_in(device, bias),
                               &options, &conv, &test_error));
    ASSERT_OK(clml_conv_run(conv, test_tensor_in(device, input), &got, &test_error));
    clml_conv_destroy(conv);
    /* Outputs are near 1. A half may round to its neighbour, and Winograd's worst error is about
     * ten times its usual one. */
    const double tolerance = dtype == F16 ? 1e-3 : dtype == F32 ? 3e-5 : 1e-13;
    test_assert_tensors_close(test_keep(got), test_keep(expected), tolerance,
                              test_format("%s with %s by method %d", shape_to_text(&c->input).text,
                                          shape_to_text(&c->weights).text, (int)c->method));
}

static void compare_layers(const char *schedule, const layer_case *cases, size_t count)
{
    clml_tensor_engine *device = test_engine(test_device(), schedule);
    for (size_t i = 0; i < count; i++) {
        compare_layer(device, &cases[i]);
    }
}

static const layer_case LAYERS[] = {
    {{4, {1, 6, 7, 17}},
     {4, {4, 3, 3, 2}},
     CLML_CONV_DIRECT,
     CLML_CONV_LEAKY_RELU,
     .stride = 2,
     .before = 1,
     .after = 2},
    /* A GPU takes these channels in several stages, of which the last is not full. */
    {{4, {2, 75, 9, 14}}, {4, {20, 75, 3, 3}}, CLML_CONV_DIRECT, .before = 1, .after = 1},
    {{4, {2, 21, 17, 35}},
     {4, {70, 21, 3, 3}},
     CLML_CONV_SPARSE,
     CLML_CONV_SIGMOID,
     .before = 1,
     .after = 1,
     .zeros = 0.8},
    {{4, {2, 3, 13, 21}},
     {4, {5, 3, 3, 3}},
     CLML_CONV_WINOGRAD,
     .dilation = 2,
     .before = 2,
     .after = 2},
    {{4, {2, 5, 11, 37}},
     {4, {6, 5, 3, 3}},
     CLML_CONV_WINOGRAD,
     CLML_CONV_RELU,
     .before = 1,
     .after = 1},
};

static const layer_case RARER_LAYERS[] = {
    {{3, {8, 30, 33}}, {4, {8, 1, 3, 3}}, CLML_CONV_AUTO, CLML_CONV_RELU, .before = 1, .after = 1},
    {{4, {1, 64, 20, 20}}, {4, {10, 64, 1, 1}}, CLML_CONV_AUTO, CLML_CONV_SIGMOID, .dtype = F16},
    {{4, {1, 3, 1, 1}},
     {4, {1, 3, 9, 9}},
     CLML_CONV_DIRECT,
     CLML_CONV_TANH,
     .before = 4,
     .after = 4},
    {{4, {3, 4, 40, 23}},
     {4, {6, 2, 3, 3}},
     CLML_CONV_WINOGRAD,
     CLML_CONV_TANH,
     F16,
     .dilation = 3,
     .after = 2},
    {{4, {7, 64, 57, 55}}, {4, {64, 64, 3, 3}}, CLML_CONV_WINOGRAD, .before = 1, .after = 1},
    {{4, {1, 33, 300, 131}}, {4, {35, 33, 3, 3}}, CLML_CONV_WINOGRAD, .dilation = 2, .before = 2},
    {{4, {2, 40, 41, 50}},
     {4, {18, 20, 5, 4}},
     CLML_CONV_SPARSE,
     CLML_CONV_RELU,
     F16,
     3,
     2,
     5,
     1,
     0.7},
    {{4, {1, 300, 1, 15}}, {4, {130, 300, 1, 1}}, CLML_CONV_SPARSE, .zeros = 0.9},
    {{4, {1, 2, 700, 9}}, {4, {3, 2, 2, 1}}, CLML_CONV_SPARSE, .dilation = 600},
    {{4, {1, 2, 5, 5}}, {4, {3, 2, 3, 3}}, CLML_CONV_SPARSE, .zeros = 1},
};

Test(tensor_conv, matches_reference)
{
    /* Winograd's four kernels are compiled once in these checks, by kernels_tensor_conv. */
    compare_layers(NULL, LAYERS, COUNT_OF(LAYERS) - 2);
}

Test(slow_tensor_conv, matches_reference_in_every_form)
{
    compare_layers(NULL, LAYERS, COUNT_OF(LAYERS));
    compare_layers(NULL, RARER_LAYERS, COUNT_OF(RARER_LAYERS));
}

Test(slow_tensor_conv, matches_reference_with_a_gpus_tiles)
{
    compare_layers(TEST_GPU_SCHEDULE, LAYERS, COUNT_OF(LAYERS));
    compare_layers(TEST_GPU_SCHEDULE, RARER_LAYERS, COUNT_OF(RARER_LAYERS));
}

Test(slow_tensor_conv, matches_reference_in_many_launches)
{
    compare_layers("watchdog=on,gflops=1", LAYERS, COUNT_OF(LAYERS));
}

Test(slow_tensor_conv, goes_in_pieces_if_it_does_not_fit)
{
    clml_tensor_engine *device =
        test_engine_on(test_limited_context(test_device(), NULL, 8 << 20), 0);
    layer_case c = {{4, {6, 32, 100, 100}}, {4, {32, 32, 3, 3}}, .before = 1, .zeros = 0.95};
    for (c.method = CLML_CONV_AUTO; c.method <= CLML_CONV_WINOGRAD; c.method++) {
        compare_layer(device, &c);
    }
}

Test(kernels_tensor_conv, matches_reference)
{
    layer_case c = {{4, {1, 2, 3, 6}}, {4, {3, 2, 3, 3}}, .before = 1, .after = 1, .zeros = 0.5};
    for (c.method = CLML_CONV_WINOGRAD; c.method <= CLML_CONV_SPARSE; c.method++) {
        compare_layers(TEST_GPU_SCHEDULE, &c, 1);
    }
}

Test(slow_tensor_conv, chooses_the_method_from_shapes_and_zeros)
{
    const struct {
        layer_case layer;
        const char *stage;
    } choices[] = {
        {{{4, {16, 128, 28, 28}}, {4, {128, 128, 3, 3}}, .before = 1, .after = 1},
         "tensor.winograd_output"},
        {{{4, {16, 128, 28, 28}}, {4, {128, 128, 3, 3}}, .before = 1, .after = 1, .zeros = 0.9},
         "tensor.conv_sparse"},
        {{{4, {16, 128, 28, 28}}, {4, {128, 1, 3, 3}}, .before = 1, .after = 1}, "tensor.conv"},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
        options.device = test_device();
        options.flags = CLML_CONTEXT_PROFILE;
        clml_context *context;
        ASSERT_OK(clml_context_create(&options, &context, &test_error));
        compare_layer(test_engine_on(context, 0), &choices[i].layer);
        cr_assert_gt(test_stage_calls(context, choices[i].stage), 0, "%s", choices[i].stage);
    }
}

Test(tensor_conv, a_layer_keeps_its_own_weights)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *weights = test_tensor(engine, F32, SHAPE(1, 1, 1, 2), (double[]){1, 10});
    clml_tensor *input = test_tensor(engine, F32, SHAPE(1, 1, 3), (double[]){1, 2, 3});
    clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    options.flags = CLML_CONV_SAME;
    clml_conv *conv;
    clml_tensor *got;
    ASSERT_OK(clml_conv_create(weights, NULL, &options, &conv, &test_error));
    ASSERT_OK(clml_tensor_assign(weights, clml_value_integer(0), &test_error));
    ASSERT_OK(clml_conv_run(conv, input, &got, &test_error));
    clml_conv_destroy(conv);
    test_assert_tensors_close(
        test_keep(got), test_tensor(engine, F32, SHAPE(1, 1, 3), (double[]){21, 32, 3}), 0, "same");
}

/* ---- Pooling ---- */

typedef clml_status pool_call(clml_tensor *, const clml_pool_options *, clml_tensor **,
                              clml_error *);

static void compare_pooling(const char *schedule, pool_call *call, uint64_t flags,
                            const clml_shape *shape)
{
    const clml_pool_options options = {sizeof options, flags, {3, 2}, {2, 0}, {1, 1}, {1, 1}};
    clml_tensor_engine *reference = test_engine("ref", NULL);
    clml_tensor *input = test_random_tensor(reference, F32, shape, -2, -1);
    void *values;
    ASSERT_OK(tensor_on_host(input, &values, &test_error));
    ((float *)values)[input->info.count / 2] = NAN;
    clml_tensor *expected;
    clml_tensor *got;
    ASSERT_OK(call(input, &options, &expected, &test_error));
    ASSERT_OK(call(test_tensor_in(test_engine(test_device(), schedule), input), &options, &got,
                   &test_error));
    test_assert_tensors_close(test_keep(got), test_keep(expected), 1e-6, "pooling");
}

Test(tensor_conv, pooling_matches_reference)
{
    compare_pooling(NULL, clml_tensor_avg_pool2d, CLML_POOL_CEIL, SHAPE(2, 3, 10, 7));
}

Test(kernels_tensor_conv, pooling_matches_reference)
{
    compare_pooling(TEST_GPU_SCHEDULE, clml_tensor_max_pool2d, CLML_POOL_CEIL, SHAPE(2, 4, 5));
}

/* ---- Errors ---- */

static void assert_refused(const clml_shape *input, const clml_shape *weights,
                           clml_conv_options options, clml_status status, const char *text)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *out;
    ASSERT_FAILS(clml_tensor_conv2d(test_random_tensor(engine, F32, input, 0, 1),
                                    test_random_tensor(engine, F32, weights, 0, 1), NULL, &options,
                                    &out, &test_error),
                 status, text);
    cr_assert_null(out);
}

#define ASSERT_OPTION_REFUSED(field, value, status, text)                         \
    do {                                                                          \
        clml_conv_options options = CLML_CONV_OPTIONS_INIT;                       \
        options.padding_after[1] = 1;                                             \
        options.field = value;                                                    \
        assert_refused(SHAPE(2, 4, 4), SHAPE(3, 2, 2, 2), options, status, text); \
    } while (0)

Test(tensor_conv, names_a_wrong_option)
{
    ASSERT_OPTION_REFUSED(stride[1], 0, CLML_ERROR_ARGUMENT, "stride must be from 1");
    ASSERT_OPTION_REFUSED(dilation[0], 4, CLML_ERROR_ARGUMENT,
                          "spans 5, but the input's height is 4");
    ASSERT_OPTION_REFUSED(padding_before[1], UINT32_MAX, CLML_ERROR_LIMIT, "width");
    ASSERT_OPTION_REFUSED(groups, 2, CLML_ERROR_ARGUMENT, "2 groups do not divide 3");
    ASSERT_OPTION_REFUSED(groups, 3, CLML_ERROR_ARGUMENT, "need 6 channels");
    ASSERT_OPTION_REFUSED(flags, CLML_CONV_SAME, CLML_ERROR_ARGUMENT, "padding must be 0");
    ASSERT_OPTION_REFUSED(flags, 2, CLML_ERROR_ARGUMENT, "unknown bits");
    ASSERT_OPTION_REFUSED(method, CLML_CONV_WINOGRAD, CLML_ERROR_ARGUMENT, "not 2x2");
    ASSERT_OPTION_REFUSED(activation, 5, CLML_ERROR_ARGUMENT, "clml_conv_activation");
}

Test(tensor_conv, names_a_wrong_tensor)
{
    const clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    assert_refused(SHAPE(4, 4), SHAPE(1, 1, 1, 1), options, CLML_ERROR_ARGUMENT, "not (4, 4)");
    assert_refused(SHAPE(1, 0, 4), SHAPE(1, 1, 1, 1), options, CLML_ERROR_ARGUMENT, "empty");
    assert_refused(SHAPE(1, 4, 4), SHAPE(3, 3), options, CLML_ERROR_ARGUMENT, "float32 (3, 3)");

    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *reals = test_random_tensor(engine, F32, SHAPE(1, 1, 2, 2), 0, 1);
    clml_tensor *bytes = test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(1, 2, 2), 0, 1);
    clml_tensor *out;
    ASSERT_FAILS(clml_tensor_conv2d(bytes, reals, NULL, NULL, &out, &test_error),
                 CLML_ERROR_ARGUMENT, "the input is uint8, but the weights are float32");
    ASSERT_FAILS(clml_tensor_conv2d(reals, reals, reals, NULL, &out, &test_error),
                 CLML_ERROR_ARGUMENT, "the bias must be (1,)");
    ASSERT_FAILS(clml_tensor_avg_pool2d(bytes, NULL, &out, &test_error), CLML_ERROR_UNSUPPORTED,
                 "uint8");
    clml_pool_options pooling = CLML_POOL_OPTIONS_INIT;
    pooling.dilation[0] = 2;
    ASSERT_FAILS(clml_tensor_avg_pool2d(reals, &pooling, &out, &test_error), CLML_ERROR_ARGUMENT,
                 "dilation 1");
    pooling.padding[1] = 2;
    ASSERT_FAILS(clml_tensor_max_pool2d(reals, &pooling, &out, &test_error), CLML_ERROR_ARGUMENT,
                 "half the window");
}
