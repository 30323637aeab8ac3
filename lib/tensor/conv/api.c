#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "core/options.h"
#include "tensor/conv/backend.h"

OPTIONS_DEFINE(clml_conv_options, CLML_CONV_OPTIONS_INIT, negative_slope);
OPTIONS_DEFINE(clml_pool_options, CLML_POOL_OPTIONS_INIT, dilation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_conv, clml_conv_destroy)

static const conv_backend *backend_of(const clml_tensor *tensor)
{
    return engine_is_reference(tensor->info.engine) ? &CONV_REFERENCE : &CONV_DEVICE;
}

/* ---- Windows ---- */

static clml_status check_pair(const char *name, const uint32_t pair[2], uint32_t least,
                              clml_error *error)
{
    if (MIN(pair[0], pair[1]) < least || MAX(pair[0], pair[1]) > WINDOW_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the %s must be from %u to 2^29, not (%u, %u)",
                    name, least, pair[0], pair[1]);
    }
    return CLML_OK;
}

/* Views the input as (N, C, H, W). */
static clml_status view_as_batch(clml_tensor *input, clml_tensor **out, clml_error *error)
{
    const clml_shape *given = &input->info.shape;
    if (given->rank != 3 && given->rank != 4) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the input must be (N, C, H, W) or (C, H, W), not %s",
                    shape_to_text(given).text);
    }
    TRY(clml_tensor_evaluate(input, error));
    clml_shape shape = {4, {1}};
    tensor_layout layout = {.offset = input->layout.offset};
    for (size_t i = 0; i < given->rank; i++) {
        shape.sides[4 - given->rank + i] = given->sides[i];
        layout.strides[4 - given->rank + i] = input->layout.strides[i];
    }
    if (shape.sides[1] == 0 || shape.sides[2] == 0 || shape.sides[3] == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "only the batch may be empty, but the input is %s",
                    shape_to_text(given).text);
    }
    return tensor_view(input, input->info.dtype, &shape, &layout, out, error);
}

/* Views a result with as many axes as the caller's input had. */
static clml_status view_with_rank(clml_tensor *result, size_t rank, clml_tensor **out,
                                  clml_error *error)
{
    clml_shape shape = {.rank = rank};
    tensor_layout layout = {.offset = result->layout.offset};
    for (size_t i = 0; i < rank; i++) {
        shape.sides[i] = result->info.shape.sides[4 - rank + i];
        layout.strides[i] = result->layout.strides[4 - rank + i];
    }
    return tensor_view(result, result->info.dtype, &shape, &layout, out, error);
}

static int64_t window_span(const window_axis *axis)
{
    return axis->dilation * (axis->window - 1) + 1;
}

/* Sets axis->output. */
static clml_status count_outputs(window_axis *axis, const char *name, bool rounds_up,
                                 clml_error *error)
{
    const int64_t padded = axis->before + axis->input + axis->after;
    if (padded > WINDOW_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the input's %s is %" PRId64 " with padding, past the limit of 2^29", name,
                    padded);
    }
    const int64_t room = padded - window_span(axis) + (rounds_up ? axis->stride - 1 : 0);
    if (room < 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the window spans %" PRId64 ", but the input's %s is %" PRId64 " with padding",
                    window_span(axis), name, padded);
    }
    axis->output = room / axis->stride + 1;
    if (rounds_up && (axis->output - 1) * axis->stride >= axis->before + axis->input) {
        axis->output--;
    }
    return CLML_OK;
}

static clml_status complete_job(window_job *job, size_t channels, bool rounds_up, clml_error *error)
{
    TRY(count_outputs(&job->y, "height", rounds_up, error));
    TRY(count_outputs(&job->x, "width", rounds_up, error));
    job->result =
        (clml_shape){4, {job->input->info.shape.sides[0], channels, job->y.output, job->x.output}};
    return CLML_OK;
}

/* ---- Convolution ---- */

static clml_status check_conv_options(const clml_conv_options *o, clml_error *error)
{
    TRY(check_pair("stride", o->stride, 1, error));
    TRY(check_pair("dilation", o->dilation, 1, error));
    if (o->flags & ~CLML_CONV_SAME) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_conv_options.flags has unknown bits");
    }
    if (o->flags & CLML_CONV_SAME &&
        (o->padding_before[0] | o->padding_before[1] | o->padding_after[0] | o->padding_after[1])) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "with CLML_CONV_SAME, the padding must be 0");
    }
    if ((unsigned)o->method > CLML_CONV_SPARSE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a clml_conv_method", (int)o->method);
    }
    if ((unsigned)o->activation > CLML_CONV_TANH) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a clml_conv_activation",
                    (int)o->activation);
    }
    if (!isfinite(o->negative_slope)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the negative slope must be finite, not %g",
                    o->negative_slope);
    }
    return CLML_OK;
}

static clml_status check_weights(const clml_tensor_info *weights, const clml_conv_options *o,
                                 clml_error *error)
{
    const size_t *sides = weights->shape.sides;
    if (weights->shape.rank != 4 || weights->count == 0 || !dtype_is_float(weights->dtype)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the weights must be floating-point, of shape (O, C / groups, height, width) "
                    "and not empty, but are %s %s",
                    clml_dtype_name(weights->dtype), shape_to_text(&weights->shape).text);
    }
    if (MAX(sides[2], sides[3]) > WINDOW_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the weights %s are past the limit of 2^29 on a side",
                    shape_to_text(&weights->shape).text);
    }
    if (o->groups == 0 || sides[0] % o->groups != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu groups do not divide %zu output channels",
                    o->groups, sides[0]);
    }
    if (o->method == CLML_CONV_WINOGRAD && !winograd_applies(&weights->shape, o)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "CLML_CONV_WINOGRAD needs 3x3 weights and stride 1, not %zux%zu and (%u, %u)",
                    sides[2], sides[3], o->stride[0], o->stride[1]);
    }
    if (o->method == CLML_CONV_SPARSE && weights->dtype == CLML_DTYPE_FLOAT64) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "CLML_CONV_SPARSE does not take float64");
    }
    return CLML_OK;
}

static clml_status check_like_weights(const clml_tensor *weights, const clml_tensor *tensor,
                                      const char *role, clml_error *error)
{
    TRY(tensor_check_engine(weights->info.engine, tensor, role, error));
    if (tensor->info.dtype != weights->info.dtype) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s is %s, but the weights are %s", role,
                    clml_dtype_name(tensor->info.dtype), clml_dtype_name(weights->info.dtype));
    }
    return CLML_OK;
}

static clml_status check_bias(const clml_tensor *weights, const clml_tensor *bias,
                              clml_error *error)
{
    TRY(check_like_weights(weights, bias, "the bias", error));
    const size_t outputs = weights->info.shape.sides[0];
    if (bias->info.shape.rank != 1 || bias->info.count != outputs) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the bias must be (%zu,), not %s", outputs,
                    shape_to_text(&bias->info.shape).text);
    }
    return CLML_OK;
}

/* A layer for one call shares the caller's tensors. */
static clml_status make_layer(clml_tensor *weights, clml_tensor *bias,
                              const clml_conv_options *options, bool is_for_one_call,
                              clml_conv **out, clml_error *error)
{
    clml_conv_options chosen = CLML_CONV_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_conv_options", error));
    TRY(check_conv_options(&chosen, error));
    TRY(check_weights(&weights->info, &chosen, error));
    TRY(bias ? check_bias(weights, bias, error) : CLML_OK);

    g_autoptr(clml_conv) conv = g_new0(clml_conv, 1);
    conv->options = chosen;
    if (is_for_one_call) {
        conv->weights = tensor_retain(weights);
        conv->bias = bias ? tensor_retain(bias) : NULL;
    } else {
        TRY(tensor_copy(weights, &conv->weights, error));
        TRY(bias ? tensor_copy(bias, &conv->bias, error) : CLML_OK);
    }
    const bool may_prune =
        chosen.method == CLML_CONV_SPARSE || (chosen.method == CLML_CONV_AUTO && !is_for_one_call);
    if (may_prune && backend_of(weights)->prune) {
        TRY(backend_of(weights)->prune(conv, error));
    }
    *out = g_steal_pointer(&conv);
    return CLML_OK;
}

clml_status clml_conv_create(clml_tensor *weights, clml_tensor *bias,
                             const clml_conv_options *options, clml_conv **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(weights, error);
    return make_layer(weights, bias, options, false, out, error);
}

void clml_conv_destroy(clml_conv *conv)
{
    if (conv) {
        clml_tensor_destroy(conv->weights);
        clml_tensor_destroy(conv->bias);
        clml_tensor_destroy(conv->transformed);
        clml_tensor_destroy(conv->pruned.entries);
        clml_tensor_destroy(conv->pruned.starts);
        clml_tensor_destroy(conv->pruned.bias);
        g_free(conv);
    }
}

static window_axis conv_axis(const clml_conv *conv, const clml_tensor *batch, size_t i)
{
    const clml_conv_options *o = &conv->options;
    window_axis axis = {.input = (int64_t)batch->info.shape.sides[2 + i],
                        .window = (int64_t)conv->weights->info.shape.sides[2 + i],
                        .stride = o->stride[i],
                        .dilation = o->dilation[i],
                        .before = o->padding_before[i],
                        .after = o->padding_after[i]};
    if (o->flags & CLML_CONV_SAME) {
        const int64_t last = (axis.input - 1) / axis.stride * axis.stride;
        const int64_t total = MAX(last + window_span(&axis) - axis.input, 0);
        axis.before = total / 2;
        axis.after = total - axis.before;
    }
    return axis;
}

clml_status clml_conv_run(clml_conv *conv, clml_tensor *input, clml_tensor **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(conv, error);
    TRY(check_like_weights(conv->weights, input, "the input", error));
    g_autoptr(clml_tensor) batch = NULL;
    TRY(view_as_batch(input, &batch, error));
    const clml_shape *weights = &conv->weights->info.shape;
    if (batch->info.shape.sides[1] != weights->sides[1] * conv->options.groups) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "weights of shape %s in %zu groups need %zu channels, but the input is %s",
                    shape_to_text(weights).text, conv->options.groups,
                    weights->sides[1] * conv->options.groups,
                    shape_to_text(&input->info.shape).text);
    }
    window_job job = {batch, .y = conv_axis(conv, batch, 0), .x = conv_axis(conv, batch, 1)};
    TRY(complete_job(&job, weights->sides[0], false, error));
    g_autoptr(clml_tensor) result = NULL;
    TRY(batch->info.count == 0
            ? tensor_new(input->info.engine, input->info.dtype, &job.result, &result, error)
            : backend_of(input)->convolve(conv, &job, &result, error));
    return view_with_rank(result, input->info.shape.rank, out, error);
}

clml_status clml_tensor_conv2d(clml_tensor *input, clml_tensor *weights, clml_tensor *bias,
                               const clml_conv_options *options, clml_tensor **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(weights, error);
    g_autoptr(clml_conv) conv = NULL;
    TRY(make_layer(weights, bias, options, true, &conv, error));
    return clml_conv_run(conv, input, out, error);
}

/* ---- Pooling ---- */

static clml_status check_pooling(clml_dtype dtype, bool is_mean, const clml_pool_options *o,
                                 clml_error *error)
{
    TRY(check_pair("window", o->window, 1, error));
    TRY(check_pair("stride", o->stride, 0, error));
    TRY(check_pair("dilation", o->dilation, 1, error));
    if (o->flags & ~(CLML_POOL_CEIL | CLML_POOL_EXCLUDE_PADDING)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_pool_options.flags has unknown bits");
    }
    if (o->padding[0] > o->window[0] / 2 || o->padding[1] > o->window[1] / 2) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the padding (%u, %u) is more than half the window (%u, %u)", o->padding[0],
                    o->padding[1], o->window[0], o->window[1]);
    }
    if (is_mean && MAX(o->dilation[0], o->dilation[1]) > 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "average pooling needs dilation 1, not (%u, %u)",
                    o->dilation[0], o->dilation[1]);
    }
    if (!dtype_is_float(dtype) &&
        (is_mean || dtype == CLML_DTYPE_BOOL || clml_dtype_bytes(dtype) > sizeof(int32_t))) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "%s pooling does not take %s",
                    is_mean ? "average" : "max", clml_dtype_name(dtype));
    }
    return CLML_OK;
}

static window_axis pool_axis(const clml_pool_options *o, const clml_tensor *batch, size_t i)
{
    return (window_axis){.input = (int64_t)batch->info.shape.sides[2 + i],
                         .window = o->window[i],
                         .stride = o->stride[i] ? o->stride[i] : o->window[i],
                         .dilation = o->dilation[i],
                         .before = o->padding[i],
                         .after = o->padding[i]};
}

static clml_status pool(clml_tensor *input, bool is_mean, const clml_pool_options *options,
                        clml_tensor **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(input, error);
    clml_pool_options chosen = CLML_POOL_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_pool_options", error));
    TRY(check_pooling(input->info.dtype, is_mean, &chosen, error));
    g_autoptr(clml_tensor) batch = NULL;
    TRY(view_as_batch(input, &batch, error));
    window_job job = {batch, .y = pool_axis(&chosen, batch, 0), .x = pool_axis(&chosen, batch, 1)};
    TRY(complete_job(&job, batch->info.shape.sides[1], chosen.flags & CLML_POOL_CEIL, error));
    const pool_kind mean =
        chosen.flags & CLML_POOL_EXCLUDE_PADDING ? POOL_MEAN_OF_INPUT : POOL_MEAN;
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(input->info.engine, input->info.dtype, &job.result, &result, error));
    if (result->info.count > 0) {
        TRY(backend_of(input)->pool(is_mean ? mean : POOL_MAX, &job, result, error));
    }
    return view_with_rank(result, input->info.shape.rank, out, error);
}

clml_status clml_tensor_max_pool2d(clml_tensor *input, const clml_pool_options *options,
                                   clml_tensor **out, clml_error *error)
{
    return pool(input, false, options, out, error);
}

clml_status clml_tensor_avg_pool2d(clml_tensor *input, const clml_pool_options *options,
                                   clml_tensor **out, clml_error *error)
{
    return pool(input, true, options, out, error);
}
