/* Direct convolution and pooling as ranged inner products, and the choice between the methods. */
#include "tensor/conv/device.h"

#include <clml/array.h>
#include <math.h>

#include "core/error.h"
#include "tensor/conv_sparse.h"

extern const unsigned char conv_activation_cl[];

/* The lanes of a vector share a pooling window from this size on, and else have one each. */
static const int64_t LEAST_DIVIDED_WINDOW = 32;
/* The ends of a row cost the direct method as much as this many more columns. */
static const int64_t EDGE_COLUMNS = 8;
/* Winograd's method is less accurate, so it has to take less than this part of the time. */
static const double WINOGRAD_MARGIN = 0.9;

static clml_index window_index(const window_axis *axis, size_t output_axis, size_t tap_axis)
{
    clml_index index = {.offset = -axis->before};
    index.strides[output_axis] = axis->stride;
    index.strides[tap_axis] = axis->dilation;
    return index;
}

/* ---- Convolution ---- */

const conv_rates *conv_rates_of(const window_job *job)
{
    static const conv_rates SERIAL = {0.95,         0.7,       0.35,      .dilated = 1,
                                      .entry = 1.5, .list = 6, .copy = 12};
    static const conv_rates PARALLEL = {0.65,       0.7,       0.8,       .dilated = 4,
                                        .entry = 6, .list = 4, .copy = 12};
    return job->input->info.engine->scheduler->is_serial ? &SERIAL : &PARALLEL;
}

double conv_bytes(const window_job *job)
{
    const size_t *sides = job->result.sides;
    const double outputs = (double)sides[0] * (double)sides[1] * (double)(sides[2] * sides[3]);
    return ((double)job->input->info.count + outputs) *
           (double)clml_dtype_bytes(job->input->info.dtype);
}

void conv_add_epilogue(const clml_conv *conv, clml_index channel, clml_inner_product *product)
{
    const clml_dtype real = dtype_computed(conv->weights->info.dtype);
    product->constants[0] =
        (clml_constant){"negative_slope", real, conv->options.negative_slope, 0};
    if (conv->bias) {
        size_t count = 0;
        while (product->inputs[count].name) {
            count++;
        }
        product->inputs[count] = (clml_operand){"bias", conv->bias, {channel}, .dtype = real};
    } else {
        product->constants[1] = (clml_constant){.name = "bias", .dtype = real};
    }
}

char *conv_hook_functions(const clml_conv *conv, const unsigned char *source)
{
    return g_strdup_printf("#define CONV_ACTIVATION %d\n#define CONV_DOUBLES %d\n%s",
                           (int)conv->options.activation,
                           conv->weights->info.dtype == CLML_DTYPE_FLOAT64, (const char *)source);
}

static clml_status convolve_directly(clml_conv *conv, const window_job *job, clml_tensor **out,
                                     clml_error *error)
{
    enum {
        IMAGE,
        GROUP,
        OUTPUT,
        Y,
        X,
        CHANNEL,
        TAP_Y,
        TAP_X
    };
    const clml_tensor_info *input = &job->input->info;
    const clml_dtype real = dtype_computed(input->dtype);
    const size_t *weights = conv->weights->info.shape.sides;
    const size_t outputs = weights[0] / conv->options.groups;
    const clml_index output_channel = {.strides = {[GROUP] = (int64_t)outputs, [OUTPUT] = 1}};
    g_autofree char *functions = conv_hook_functions(conv, conv_activation_cl);
    clml_inner_product product = {
        .parallel_axes = CHANNEL,
        .accumulation_axes = 3,
        .sizes = {job->result.sides[0], conv->options.groups, outputs, job->y.output, job->x.output,
                  weights[1], weights[2], weights[3]},
        .inputs = {{.name = "pixel",
                    .tensor = job->input,
                    .index = {{.strides[IMAGE] = 1},
                              {.strides = {[GROUP] = (int64_t)weights[1], [CHANNEL] = 1}},
                              window_index(&job->y, Y, TAP_Y),
                              window_index(&job->x, X, TAP_X)},
                    .dtype = real},
                   {.name = "weight",
                    .tensor = conv->weights,
                    .index = {output_channel,
                              {.strides[CHANNEL] = 1},
                              {.strides[TAP_Y] = 1},
                              {.strides[TAP_X] = 1}},
                    .dtype = real}},
        .results = {{.name = "out", .dtype = input->dtype}},
        .strategy = {.state = {{"sum", real, 0}},
                     .loop = "sum = pixel * weight + sum;",
                     .post = "out = activate(sum + bias, negative_slope);",
                     .functions = functions,
                     .flags = CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED},
    };
    conv_add_epilogue(conv, output_channel, &product);
    g_autoptr(clml_tensor) grouped = NULL;
    TRY(ranged_run(input->engine, &product, &grouped, "tensor.conv", error));
    return clml_tensor_reshape(grouped, &job->result, out, error);
}

static double direct_seconds(const clml_conv *conv, const window_job *job)
{
    const sched_model *model = &job->input->info.engine->scheduler->model;
    const double products = (double)conv->weights->info.count * (double)job->result.sides[0] *
                            (double)(job->y.output * (job->x.output + EDGE_COLUMNS));
    const sched_cost cost = {conv_bytes(job), 2 * products / conv_rates_of(job)->direct};
    return model->launch_seconds + sched_model_seconds(model, cost);
}

static clml_status choose_and_convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                                       clml_error *error)
{
    const clml_conv_options *options = &conv->options;
    if (options->method != CLML_CONV_AUTO) {
        return (options->method == CLML_CONV_WINOGRAD ? winograd_convolve
                : options->method == CLML_CONV_SPARSE ? sparse_conv_convolve
                                                      : convolve_directly)(conv, job, out, error);
    }
    const double direct = direct_seconds(conv, job);
    const double winograd = winograd_applies(&conv->weights->info.shape, options)
                                ? winograd_seconds(conv, job) / WINOGRAD_MARGIN
                                : INFINITY;
    if (conv->pruned.entries && sparse_conv_seconds(conv, job) < fmin(direct, winograd)) {
        clml_error failure;
        const clml_status status = sparse_conv_convolve(conv, job, out, &failure);
        if (status != CLML_ERROR_MEMORY && status != CLML_ERROR_LIMIT) {
            return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", failure.message);
        }
    }
    return (winograd < direct ? winograd_convolve : convolve_directly)(conv, job, out, error);
}

static bool is_pointwise(const window_axis *axis)
{
    return axis->window == 1 && axis->stride == 1 && axis->output == axis->input;
}

/* A 1x1 convolution has no use for the rows. So a plane is cut anew, into rows that fill vectors:
 * as wide as a tile for pruned weights, and otherwise a single one. */
static clml_status convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                            clml_error *error)
{
    const int64_t pixels = job->y.input * job->x.input;
    const int64_t width = conv->pruned.entries ? SPARSE_COLUMNS : pixels;
    tensor_layout layout = job->input->layout;
    if (!is_pointwise(&job->y) || !is_pointwise(&job->x) || pixels > WINDOW_MAX_SIDE ||
        layout.strides[2] != job->x.input * layout.strides[3] || pixels % width != 0) {
        return choose_and_convolve(conv, job, out, error);
    }
    window_job cut = *job;
    clml_shape shape = job->input->info.shape;
    cut.result.sides[2] = shape.sides[2] = cut.y.input = cut.y.output = pixels / width;
    cut.result.sides[3] = shape.sides[3] = cut.x.input = cut.x.output = width;
    layout.strides[2] = width * layout.strides[3];
    g_autoptr(clml_tensor) input = NULL;
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_view(job->input, job->input->info.dtype, &shape, &layout, &input, error));
    cut.input = input;
    TRY(choose_and_convolve(conv, &cut, &result, error));
    return clml_tensor_reshape(result, &job->result, out, error);
}

/* ---- Pooling ---- */

enum {
    POOL_IMAGE,
    POOL_CHANNEL,
    POOL_Y,
    POOL_X,
    POOL_TAP_Y,
    POOL_TAP_X
};

#define TAKE_LARGER(x) "best = (" x " > best) | (" x " != " x ") ? " x " : best;"

static void describe_maximum(clml_dtype dtype, clml_inner_product *product)
{
    const double half_range = ldexp(1, 8 * (int)clml_dtype_bytes(dtype) - 1);
    const double lowest = dtype_is_float(dtype)            ? -INFINITY
                          : dtype_is_signed_integer(dtype) ? -half_range
                                                           : 0;
    product->inputs[0].border_value = lowest;
    product->constants[0] = (clml_constant){"lowest", dtype_computed(dtype), lowest,
                                            dtype_is_float(dtype) ? 0 : (int64_t)lowest};
    product->strategy.state[0] = (clml_variable){"best", dtype_computed(dtype), 0};
    product->strategy.pre = "best = lowest;";
    product->strategy.loop = TAKE_LARGER("pixel");
    product->strategy.merge = TAKE_LARGER("other_best");
    product->strategy.post = "out = best;";
}

/* The part of a window that counts is from `top` to `bottom`, which start at the first row that
 * counts, and are clipped to `rows`. The same holds for columns. */
#define CLIPPED_MEAN(to_real)                                              \
    "out = sum / (" to_real "(min(bottom, rows) - max(top, 0)) * " to_real \
    "(min(right, columns) - max(left, 0)));"

static void describe_mean(pool_kind kind, const window_job *job, clml_inner_product *product)
{
    static const char *const NAMES[2][3] = {{"top", "bottom", "rows"},
                                            {"left", "right", "columns"}};
    const clml_dtype real = dtype_computed(job->input->info.dtype);
    for (size_t i = 0; i < 2; i++) {
        const window_axis *axis = i == 0 ? &job->y : &job->x;
        const int64_t padding = kind == POOL_MEAN ? axis->before : 0;
        clml_index edge = {.offset = padding - axis->before};
        edge.strides[POOL_Y + i] = axis->stride;
        for (size_t end = 0; end < 2; end++, edge.offset += axis->window) {
            product->inputs[1 + 2 * i + end] =
                (clml_operand){.name = NAMES[i][end], .index = {edge}, .dtype = CLML_DTYPE_INT32};
        }
        product->constants[i] =
            (clml_constant){NAMES[i][2], CLML_DTYPE_INT32, 0, axis->input + 2 * padding};
    }
    product->strategy.state[0] = (clml_variable){"sum", real, 0};
    product->strategy.loop = "sum += pixel;";
    product->strategy.merge = "sum += other_sum;";
    product->strategy.post =
        real == CLML_DTYPE_FLOAT64 ? CLIPPED_MEAN("to_double") : CLIPPED_MEAN("to_float");
}

static clml_status pool(pool_kind kind, const window_job *job, clml_tensor *result,
                        clml_error *error)
{
    const size_t *sides = job->result.sides;
    clml_inner_product product = {
        .parallel_axes = 4,
        .accumulation_axes = 2,
        .sizes = {sides[0], sides[1], sides[2], sides[3], job->y.window, job->x.window},
        .inputs = {{.name = "pixel",
                    .tensor = job->input,
                    .index = {{.strides[POOL_IMAGE] = 1},
                              {.strides[POOL_CHANNEL] = 1},
                              window_index(&job->y, POOL_Y, POOL_TAP_Y),
                              window_index(&job->x, POOL_X, POOL_TAP_X)}}},
        .results = {{.name = "out", .dtype = result->info.dtype}},
        .strategy.flags = CLML_STRATEGY_VECTORS,
    };
    if (kind == POOL_MAX) {
        describe_maximum(result->info.dtype, &product);
    } else {
        describe_mean(kind, job, &product);
    }
    if (job->y.window * job->x.window < LEAST_DIVIDED_WINDOW) {
        product.strategy.merge = NULL;
    }
    return ranged_run_into(result->info.engine, &product, &result, "tensor.pool", error);
}

const conv_backend CONV_DEVICE = {sparse_conv_prune, convolve, pool};
