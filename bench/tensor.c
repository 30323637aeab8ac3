/* array, gemm, conv, window and sparse: the tensor module, with the data on the device. */
#include <glib.h>
#include <math.h>

#include "tensor_job.h"

enum {
    SEED = 1,
    LAKE_WIDTH = 1920,
    LAKE_HEIGHT = 1080,
    FILTER_SIDE = 7,
    SPARSE_SIDE = 1 << 20,
};

static const char LAKE[] = "sift/lake_1920x1080.jpg";

/* ---- Arrays ---- */

static bool add(clml_tensor *a, clml_tensor *b, clml_tensor **out, clml_error *error)
{
    return clml_tensor_binary(CLML_OP_ADD, clml_value_tensor(a), clml_value_tensor(b), out,
                              error) == CLML_OK;
}

static bool multiply(clml_tensor *a, clml_value b, clml_tensor **out, clml_error *error)
{
    return clml_tensor_binary(CLML_OP_MULTIPLY, clml_value_tensor(a), b, out, error) == CLML_OK;
}

static bool add_pair(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return add(call->operands[0], call->operands[1], out, error);
}

static bool add_itself(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return add(call->operands[0], call->operands[0], out, error);
}

static bool add_transposed(tensor_call *call, clml_tensor **out, clml_error *error)
{
    clml_tensor **view = call->temporaries;
    return clml_tensor_permute(call->operands[1], NULL, 0, view, error) == CLML_OK &&
           add(call->operands[0], *view, out, error);
}

/* tanh(a * b + row) * 0.5 + a */
static bool chain(tensor_call *call, clml_tensor **out, clml_error *error)
{
    clml_tensor **in = call->operands;
    clml_tensor **step = call->temporaries;
    return multiply(in[0], clml_value_tensor(in[1]), &step[0], error) &&
           add(step[0], in[2], &step[1], error) &&
           clml_tensor_unary(CLML_OP_TANH, step[1], &step[2], error) == CLML_OK &&
           multiply(step[2], clml_value_real(0.5), &step[3], error) &&
           add(step[3], in[0], out, error);
}

static bool channels_last(tensor_call *call, clml_tensor **out, clml_error *error)
{
    static const int AXES[] = {0, 2, 3, 1};
    clml_tensor **view = call->temporaries;
    return clml_tensor_permute(call->operands[0], AXES, 4, view, error) == CLML_OK &&
           clml_tensor_copy(*view, out, error) == CLML_OK;
}

/* The settings are the axis. */
static bool sum(tensor_call *call, clml_tensor **out, clml_error *error)
{
    clml_reduce_options options = CLML_REDUCE_OPTIONS_INIT;
    options.axes = call->job->settings;
    options.axis_count = 1;
    return clml_tensor_reduce(CLML_REDUCE_SUM, call->operands[0], &options, out, error) == CLML_OK;
}

static bool softmax(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_softmax(call->operands[0], 1, out, error) == CLML_OK;
}

/* ---- Matrix products ---- */

static bool square(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_matmul(call->operands[0], call->operands[0], out, error) == CLML_OK;
}

static bool cast_to_half(tensor_call *call, clml_error *error)
{
    clml_tensor *single = call->operands[0];
    const bool is_ok =
        clml_tensor_cast(single, CLML_DTYPE_FLOAT16, &call->operands[0], error) == CLML_OK &&
        clml_tensor_evaluate(call->operands[0], error) == CLML_OK;
    clml_tensor_destroy(single);
    return is_ok;
}

static double square_element(const tensor_job *job, const tensor_inputs *inputs, size_t position)
{
    const size_t side = job->shapes[0].sides[0];
    const float *matrix = inputs->operands[0].data;
    double total = 0;
    for (size_t k = 0; k < side; k++) {
        total += (double)matrix[position / side * side + k] * matrix[k * side + position % side];
    }
    return total;
}

/* ---- Convolutions, which keep the input's height and width ---- */

typedef struct conv_settings {
    uint32_t dilation;
    clml_conv_method method;
    double zeros; /* The share of the weights that are 0. */
} conv_settings;

static clml_conv_options conv_options(const tensor_job *job)
{
    const conv_settings *settings = job->settings;
    clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    options.flags = CLML_CONV_SAME;
    options.dilation[0] = options.dilation[1] = settings->dilation;
    options.groups = job->shapes[0].sides[1] / job->shapes[1].sides[1];
    options.method = settings->method;
    return options;
}

static bool convolve(tensor_call *call, clml_tensor **out, clml_error *error)
{
    const clml_conv_options options = conv_options(call->job);
    return clml_tensor_conv2d(call->operands[0], call->operands[1], NULL, &options, out, error) ==
           CLML_OK;
}

/* The weights are uniform up to the root of 3, and the smallest go. */
static bool prune(const tensor_job *job, const char *data_dir, tensor_inputs *inputs,
                  clml_error *error)
{
    (void)data_dir;
    (void)error;
    const conv_settings *settings = job->settings;
    const size_t *sides = job->shapes[1].sides;
    float *weights = (float *)inputs->operands[1].data;
    for (size_t i = 0; i < sides[0] * sides[1] * sides[2] * sides[3]; i++) {
        weights[i] = fabsf(weights[i]) < settings->zeros * sqrt(3) ? 0 : weights[i];
    }
    return true;
}

static bool make_layer(tensor_call *call, clml_error *error)
{
    const clml_conv_options options = conv_options(call->job);
    return clml_conv_create(call->operands[1], NULL, &options, &call->layer, error) == CLML_OK;
}

static bool run_layer(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_conv_run(call->layer, call->operands[0], out, error) == CLML_OK;
}

/* Pictures and windows are square, and there are as many channels out as in. */
static double conv_element(const tensor_job *job, const tensor_inputs *inputs, size_t position)
{
    const size_t dilation = conv_options(job).dilation[0];
    const size_t side = job->shapes[0].sides[2];
    const size_t depth = job->shapes[1].sides[1];
    const size_t window = job->shapes[1].sides[2];
    const size_t plane = position / side / side;
    const size_t filter = plane % job->shapes[1].sides[0];
    const float *group =
        (const float *)inputs->operands[0].data + plane / depth * depth * side * side;
    const float *weights =
        (const float *)inputs->operands[1].data + filter * depth * window * window;
    double total = 0;
    for (size_t tap = 0; tap < window * window; tap++) {
        /* A position before the picture wraps round to a large one. */
        const size_t y = position / side % side + (tap / window - window / 2) * dilation;
        const size_t x = position % side + (tap % window - window / 2) * dilation;
        for (size_t c = 0; y < side && x < side && c < depth; c++) {
            total += (double)group[(c * side + y) * side + x] * weights[c * window * window + tap];
        }
    }
    return total;
}

/* ---- Windows ---- */

/* A rectangle of a plane that is tiled with the lake. The settings are two, and the second may be
 * empty. */
typedef struct lake_crop {
    clml_dtype dtype; /* UINT8 or FLOAT32. */
    size_t width;
    size_t height;
    size_t left;
    size_t top;
} lake_crop;

static clml_host_tensor cut(const clml_image *lake, lake_crop crop)
{
    void *data = g_malloc_n(crop.width * crop.height, clml_dtype_bytes(crop.dtype));
    for (size_t i = 0; i < crop.width * crop.height; i++) {
        const size_t y = (crop.top + i / crop.width) % lake->height;
        const size_t x = (crop.left + i % crop.width) % lake->width;
        const uint8_t pixel = ((const uint8_t *)lake->data)[y * lake->stride_bytes + x];
        if (crop.dtype == CLML_DTYPE_FLOAT32) {
            ((float *)data)[i] = pixel;
        } else {
            ((uint8_t *)data)[i] = pixel;
        }
    }
    return (clml_host_tensor){crop.dtype, {2, {crop.height, crop.width}}, data};
}

static bool cut_lake(const tensor_job *job, const char *data_dir, tensor_inputs *inputs,
                     clml_error *error)
{
    const lake_crop *crops = job->settings;
    g_autofree char *path = g_build_filename(data_dir, LAKE, NULL);
    clml_picture *lake;
    if (clml_picture_load(path, NULL, &lake, error) != CLML_OK) {
        return false;
    }
    for (size_t i = 0; i < 2 && crops[i].width > 0; i++) {
        inputs->operands[i] = cut(&lake->image, crops[i]);
    }
    clml_picture_free(lake);
    return true;
}

static bool gauss(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_gaussian_blur(call->operands[0], 17, 17, 2, 2, CLML_BORDER_REFLECT_101, out,
                                     error) == CLML_OK;
}

static bool filter_2d(tensor_call *call, clml_tensor **out, clml_error *error)
{
    double weights[FILTER_SIDE * FILTER_SIDE];
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {
        weights[i] = 1.0 / (FILTER_SIDE * FILTER_SIDE);
    }
    return clml_tensor_filter_2d(call->operands[0], weights, FILTER_SIDE, FILTER_SIDE, NULL, out,
                                 error) == CLML_OK;
}

static bool median(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_median_blur(call->operands[0], 5, out, error) == CLML_OK;
}

static bool erode(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_erode(call->operands[0], 15, 15, NULL, out, error) == CLML_OK;
}

static bool bilateral(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_bilateral_filter(call->operands[0], 9, 30, 3, CLML_BORDER_REFLECT_101, out,
                                        error) == CLML_OK;
}

static bool match_template(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_match_template(call->operands[0], call->operands[1],
                                      CLML_TEMPLATE_CCOEFF_NORMED, out, error) == CLML_OK;
}

static bool stereo(tensor_call *call, clml_tensor **out, clml_error *error)
{
    clml_stereo_options options = CLML_STEREO_OPTIONS_INIT;
    options.disparities = 128;
    options.block_size = 15;
    return clml_tensor_block_stereo(call->operands[0], call->operands[1], &options, out, error) ==
           CLML_OK;
}

static bool motion(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_tensor_block_motion(call->operands[0], call->operands[1], NULL, out, NULL, error) ==
           CLML_OK;
}

/* ---- Sparse products ---- */

/* The settings say whether the rows' lengths are skewed. The rows come in a drawn order. */
static bool make_matrix(const tensor_job *job, const char *data_dir, tensor_inputs *inputs,
                        clml_error *error)
{
    (void)data_dir;
    (void)error;
    const bool *is_skewed = job->settings;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int32_t *starts = g_new0(int32_t, SPARSE_SIDE + 1);
    int32_t *lengths = starts + 1;
    for (int32_t i = 0; i < SPARSE_SIDE; i++) {
        const int32_t place = g_rand_int_range(random, 0, i + 1);
        lengths[i] = lengths[place];
        lengths[place] = *is_skewed ? 1 + 2000000 / (i + 64) : 32;
    }
    for (size_t i = 0; i < SPARSE_SIDE; i++) {
        starts[i + 1] += starts[i];
    }
    const size_t entries = (size_t)starts[SPARSE_SIDE];
    int32_t *columns = g_new(int32_t, entries);
    float *values = g_new(float, entries);
    for (size_t i = 0; i < entries; i++) {
        columns[i] = (int32_t)(g_rand_int(random) % SPARSE_SIDE);
        values[i] = (float)g_rand_double_range(random, -sqrt(3), sqrt(3));
    }
    inputs->matrix = (clml_csr){SPARSE_SIDE, SPARSE_SIDE, entries,          starts,
                                columns,     values,      CLML_DTYPE_INT32, CLML_DTYPE_FLOAT32};
    return true;
}

static bool multiply_sparse(tensor_call *call, clml_tensor **out, clml_error *error)
{
    return clml_sparse_multiply(call->matrix, call->operands[0], out, error) == CLML_OK;
}

/* ---- The table ----
 * Devices add in other orders, so a float32 result may be wrong by a few 1e-5 of its usual size,
 * which for a sum is the root of its number of terms. Factors of 11 bits make that 5e-3. */

/* clang-format off */
#define JOB(name, function, most_error, ...)                                  \
    {name, WORKLOAD_QUEUED, &tensor_job_steps,                                \
     &(const tensor_job){.compute = (function), .tolerance = (most_error), __VA_ARGS__}}
#define ARRAY(name, function, most_error, ...) \
    JOB("array/" name, function, most_error, .shapes = {__VA_ARGS__})
#define SUM(name, axis, most_error, ...) \
    JOB("array/" name, sum, most_error, .shapes = {__VA_ARGS__}, .settings = &(const int){axis})
#define GEMM(name, most_error, ...)                                      \
    JOB("gemm/" name, square, most_error, .shapes = {{2, {4096, 4096}}}, \
        .element = square_element, __VA_ARGS__)
#define CONV(name, most_error, dilation, method, ...)                                         \
    JOB("conv/" name, convolve, most_error, .shapes = {__VA_ARGS__}, .element = conv_element, \
        .settings = &(const conv_settings){dilation, CLML_CONV_##method, 0})
#define LAYER(name, method, zeros)                                                     \
    JOB("conv/" name, run_layer, 1e-3, .shapes = {CONV_3X3}, .element = conv_element,  \
        .settings = &(const conv_settings){1, CLML_CONV_##method, zeros},              \
        .make_inputs = prune, .set_up = make_layer)
#define WINDOW(name, function, most_error, ...)                        \
    JOB("window/" name, function, most_error, .make_inputs = cut_lake, \
        .settings = (const lake_crop[2]){__VA_ARGS__})
#define SPARSE(name, is_skewed, most_error, ...)                              \
    JOB("sparse/" name, multiply_sparse, most_error, .shapes = {__VA_ARGS__}, \
        .make_inputs = make_matrix, .settings = &(const bool){is_skewed})

#define TALL {2, {16384, 4096}}
#define CONV_3X3 {4, {32, 64, 56, 56}}, {4, {64, 64, 3, 3}}
#define CONV_DILATED {4, {8, 64, 128, 128}}, {4, {64, 64, 3, 3}}
#define LAKE_4K(dtype) {CLML_DTYPE_##dtype, 2 * LAKE_WIDTH, 2 * LAKE_HEIGHT, 0, 0}
#define LAKE_ROWS(height, left) {CLML_DTYPE_UINT8, LAKE_WIDTH, height, left, 0}
/* clang-format on */

const workload tensor_workloads[] = {
    ARRAY("add-broadcast", add_pair, 0, TALL, {1, {4096}}),
    ARRAY("add-transposed", add_transposed, 0, {2, {8192, 8192}}, {2, {8192, 8192}}),
    ARRAY("fused-chain", chain, 1e-5, TALL, TALL, {1, {4096}}),
    ARRAY("permute", channels_last, 0, {4, {64, 256, 64, 64}}),
    SUM("sum-rows", 1, 2e-3, TALL),
    SUM("sum-columns", 0, 4e-3, TALL),
    SUM("sum-short", 1, 1e-5, {2, {1 << 23, 8}}),
    ARRAY("softmax", softmax, 1e-8, TALL),
    ARRAY("add-small", add_itself, 0, {1, {1024}}),
    GEMM("4096", 2e-3, .engine_flags = 0),
    GEMM("4096-tf32", 0.3, .engine_flags = CLML_TENSOR_TF32),
    GEMM("4096-half", 0.3, .set_up = cast_to_half),
    CONV("3x3", 1e-3, 1, AUTO, CONV_3X3),
    CONV("9x9", 2e-3, 1, AUTO, {4, {1, 32, 512, 512}}, {4, {32, 32, 9, 9}}),
    CONV("dilated", 1e-3, 2, AUTO, CONV_DILATED),
    CONV("depthwise", 1e-5, 1, AUTO, {4, {32, 64, 112, 112}}, {4, {64, 1, 3, 3}}),
    CONV("dilated-direct", 1e-3, 2, DIRECT, CONV_DILATED),
    LAYER("3x3-direct", DIRECT, 0),
    LAYER("3x3-winograd", WINOGRAD, 0),
    LAYER("3x3-sparse", SPARSE, 0),
    LAYER("3x3-zeros80", AUTO, 0.8),
    LAYER("3x3-zeros90", AUTO, 0.9),
    LAYER("3x3-zeros95", AUTO, 0.95),
    LAYER("3x3-zeros80-sparse", SPARSE, 0.8),
    LAYER("3x3-zeros90-sparse", SPARSE, 0.9),
    LAYER("3x3-zeros95-sparse", SPARSE, 0.95),
    WINDOW("gauss-4k", gauss, 1e-3, LAKE_4K(FLOAT32)),
    WINDOW("filter-4k", filter_2d, 1e-3, LAKE_4K(FLOAT32)),
    WINDOW("median-4k", median, 0, LAKE_4K(UINT8)),
    WINDOW("erode-4k", erode, 0, LAKE_4K(UINT8)),
    WINDOW("bilateral-4k", bilateral, 1, LAKE_4K(UINT8)),
    WINDOW("template-1080p", match_template, 1e-5, LAKE_ROWS(LAKE_HEIGHT, 0),
           {CLML_DTYPE_UINT8, 32, 32, 900, 500}),
    WINDOW("stereo-1080p", stereo, 0, LAKE_ROWS(LAKE_HEIGHT, 0), LAKE_ROWS(LAKE_HEIGHT, 20)),
    WINDOW("motion-1080p", motion, 0, LAKE_ROWS(1072, 0), LAKE_ROWS(1072, LAKE_WIDTH - 3)),
    SPARSE("spmv-even", false, 1e-4, {1, {SPARSE_SIDE}}),
    SPARSE("spmv-skewed", true, 5e-3, {1, {SPARSE_SIDE}}),
    SPARSE("spmm-even", false, 1e-4, {2, {SPARSE_SIDE, 64}}),
    SPARSE("spmm-skewed", true, 5e-3, {2, {SPARSE_SIDE, 64}}),
    {0},
};
