/* Convolution and pooling as they are defined, with sums in doubles. */
#include <math.h>

#include "core/error.h"
#include "core/parallel.h"
#include "tensor/conv/backend.h"

enum {
    /* A task has one row of this many output channels, and takes as many columns at a time. */
    BLOCK = 32
};

typedef struct host_job {
    const window_job *job;
    const clml_conv *conv;
    pool_kind kind;
    clml_dtype dtype;
    void *input;
    void *weights;
    void *bias;
    void *result;
} host_job;

static int64_t input_at(const window_axis *axis, int64_t output, int64_t tap)
{
    return output * axis->stride + tap * axis->dilation - axis->before;
}

static double pixel(const host_job *h, int64_t n, int64_t c, int64_t y, int64_t x, double outside)
{
    const int64_t *strides = h->job->input->layout.strides;
    if (y < 0 || y >= h->job->y.input || x < 0 || x >= h->job->x.input) {
        return outside;
    }
    return dtype_get(h->dtype, h->input,
                     n * strides[0] + c * strides[1] + y * strides[2] + x * strides[3]);
}

static double activate(const clml_conv_options *options, double x)
{
    switch (options->activation) {
    case CLML_CONV_RELU:
        return x < 0 ? 0 : x;
    case CLML_CONV_LEAKY_RELU:
        return x < 0 ? options->negative_slope * x : x;
    case CLML_CONV_SIGMOID:
        return 1 / (1 + exp(-x));
    case CLML_CONV_TANH:
        return tanh(x);
    default:
        return x;
    }
}

typedef struct output_block {
    int64_t n, first_input, first_output, outputs, y, x, columns;
} output_block;

static void convolve_block(const host_job *h, const output_block *b)
{
    const window_job *job = h->job;
    const int64_t taps = job->y.window * job->x.window;
    const int64_t terms = (int64_t)h->conv->weights->info.shape.sides[1] * taps;
    double sums[BLOCK][BLOCK] = {{0}};
    double row[BLOCK] = {0};
    for (int64_t k = 0; k < terms; k++) {
        const int64_t c = b->first_input + k / taps;
        const int64_t y = input_at(&job->y, b->y, k % taps / job->x.window);
        const int64_t left = input_at(&job->x, b->x, k % job->x.window);
        for (int64_t x = 0; x < b->columns; x++) {
            row[x] = pixel(h, b->n, c, y, left + x * job->x.stride, 0);
        }
        for (int64_t o = 0; o < b->outputs; o++) {
            const double weight =
                dtype_get(h->dtype, h->weights, (b->first_output + o) * terms + k);
            for (int64_t x = 0; x < BLOCK; x++) {
                sums[o][x] += weight * row[x];
            }
        }
    }
    for (int64_t o = 0; o < b->outputs; o++) {
        const int64_t channel = b->first_output + o;
        const int64_t plane = b->n * (int64_t)job->result.sides[1] + channel;
        const double bias = h->bias ? dtype_get(h->dtype, h->bias, channel) : 0;
        for (int64_t x = 0; x < b->columns; x++) {
            dtype_set(h->dtype, h->result,
                      (plane * job->y.output + b->y) * job->x.output + b->x + x,
                      activate(&h->conv->options, sums[o][x] + bias));
        }
    }
}

/* A task is a row of one group of one image. */
static void convolve_row(size_t task, size_t thread, void *user)
{
    (void)thread;
    const host_job *h = user;
    const window_job *job = h->job;
    const int64_t groups = (int64_t)h->conv->options.groups;
    const int64_t outputs = (int64_t)job->result.sides[1] / groups;
    const int64_t group = (int64_t)task / job->y.output % groups;
    output_block b = {.n = (int64_t)task / job->y.output / groups,
                      .first_input = group * (int64_t)h->conv->weights->info.shape.sides[1],
                      .y = (int64_t)task % job->y.output};
    for (int64_t o = 0; o < outputs; o += BLOCK) {
        b.first_output = group * outputs + o;
        b.outputs = MIN(BLOCK, outputs - o);
        for (b.x = 0; b.x < job->x.output; b.x += BLOCK) {
            b.columns = MIN(BLOCK, job->x.output - b.x);
            convolve_block(h, &b);
        }
    }
}

static clml_status convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                            clml_error *error)
{
    clml_tensor_engine *engine = job->input->info.engine;
    host_job h = {.job = job, .conv = conv, .dtype = job->input->info.dtype};
    g_autoptr(clml_tensor) weights = NULL;
    g_autoptr(clml_tensor) bias = NULL;
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(engine, h.dtype, &job->result, &result, error));
    TRY(tensor_contiguous(conv->weights, &weights, error));
    if (conv->bias) {
        TRY(tensor_contiguous(conv->bias, &bias, error));
        TRY(tensor_on_host(bias, &h.bias, error));
    }
    TRY(tensor_on_host(weights, &h.weights, error));
    TRY(tensor_on_host(job->input, &h.input, error));
    TRY(tensor_on_host(result, &h.result, error));
    parallel_for(job->result.sides[0] * conv->options.groups * job->y.output, engine->thread_limit,
                 convolve_row, &h);
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

/* How many elements a mean counts along one axis. */
static double counted(pool_kind kind, const window_axis *axis, int64_t output)
{
    const int64_t start = input_at(axis, output, 0);
    const int64_t padding = kind == POOL_MEAN ? axis->before : 0;
    return (double)(MIN(start + axis->window, axis->input + padding) - MAX(start, -padding));
}

static double pool_window(const host_job *h, int64_t n, int64_t c, int64_t y, int64_t x)
{
    const window_job *job = h->job;
    const double neutral = h->kind == POOL_MAX ? -INFINITY : 0;
    double total = neutral;
    for (int64_t i = 0; i < job->y.window; i++) {
        for (int64_t j = 0; j < job->x.window; j++) {
            const double value =
                pixel(h, n, c, input_at(&job->y, y, i), input_at(&job->x, x, j), neutral);
            if (h->kind != POOL_MAX) {
                total += value;
            } else if (value > total || isnan(value)) {
                total = value;
            }
        }
    }
    return h->kind == POOL_MAX
               ? total
               : total / (counted(h->kind, &job->y, y) * counted(h->kind, &job->x, x));
}

static void pool_plane(size_t plane, size_t thread, void *user)
{
    (void)thread;
    const host_job *h = user;
    const window_job *job = h->job;
    const int64_t n = (int64_t)(plane / job->result.sides[1]);
    const int64_t c = (int64_t)(plane % job->result.sides[1]);
    for (int64_t y = 0; y < job->y.output; y++) {
        for (int64_t x = 0; x < job->x.output; x++) {
            dtype_set(h->dtype, h->result, ((int64_t)plane * job->y.output + y) * job->x.output + x,
                      pool_window(h, n, c, y, x));
        }
    }
}

static clml_status pool(pool_kind kind, const window_job *job, clml_tensor *result,
                        clml_error *error)
{
    host_job h = {.job = job, .kind = kind, .dtype = result->info.dtype};
    TRY(tensor_on_host(job->input, &h.input, error));
    TRY(tensor_on_host(result, &h.result, error));
    parallel_for(job->result.sides[0] * job->result.sides[1], result->info.engine->thread_limit,
                 pool_plane, &h);
    return CLML_OK;
}

const conv_backend CONV_REFERENCE = {.convolve = convolve, .pool = pool};
