/* The filters on a device: what they share, and the windows that have weights or a small mask. */
#include "tensor/filter/device.h"

#include "core/error.h"
#include "tensor/constants.h"

enum {
    MAX_PLAIN_MASK = 81 /* Cells. A larger mask takes less time as runs. */
};

clml_inner_product filter_product(const clml_shape *shape, const int64_t sides[2])
{
    return (clml_inner_product){
        .parallel_axes = 3,
        .accumulation_axes = sides ? 2 : 0,
        .sizes = {shape->sides[FILTER_Y], shape->sides[FILTER_X], shape->sides[FILTER_CHANNEL],
                  sides ? sides[FILTER_Y] : 0, sides ? sides[FILTER_X] : 0},
        .strategy.flags = CLML_STRATEGY_VECTORS,
    };
}

clml_operand filter_window_input(const filter_job *job, clml_tensor *image, const char *name)
{
    return (clml_operand){
        .name = name,
        .tensor = image,
        .index = {{{[FILTER_Y] = 1, [WINDOW_Y] = 1}, -job->anchors[FILTER_Y]},
                  {{[FILTER_X] = 1, [WINDOW_X] = 1}, -job->anchors[FILTER_X]},
                  {{[FILTER_CHANNEL] = 1}, 0}},
        .border = job->border,
        .border_value = job->border_value,
    };
}

clml_status filter_upload(const filter_job *job, const double *values, size_t count,
                          clml_tensor **out, clml_error *error)
{
    const clml_dtype dtype = filter_real_dtype(job);
    g_autofree void *elements = g_malloc_n(count, clml_dtype_bytes(dtype));
    for (size_t i = 0; i < count; i++) {
        dtype_set(dtype, elements, (ptrdiff_t)i, values[i]);
    }
    return tensor_constant(job->image->info.engine, dtype, count, elements, out, error);
}

clml_dtype filter_work_dtype(const filter_job *job, int64_t cells)
{
    const clml_dtype pixel = job->image->info.dtype;
    if (job->fold != FILTER_SUM) {
        return pixel;
    }
    if (job->weights || job->axis_weights[FILTER_X] || dtype_is_float(pixel)) {
        return filter_real_dtype(job);
    }
    const int64_t most = cells * (pixel == CLML_DTYPE_UINT8 ? UINT8_MAX : UINT16_MAX);
    return most <= UINT16_MAX && pixel == CLML_DTYPE_UINT8 ? CLML_DTYPE_UINT16
           : most <= INT32_MAX                             ? CLML_DTYPE_INT32
                                                           : CLML_DTYPE_INT64;
}

void filter_describe_fold(const filter_job *job, clml_dtype work, bool is_last, GString *post,
                          clml_inner_product *product)
{
    static const char *const FOLDS[] = {
        [FILTER_SUM] = "#define FOLD(x) folded += x\n",
        [FILTER_LEAST] = "#define FOLD(x) folded = x < folded ? x : folded\n",
        [FILTER_GREATEST] = "#define FOLD(x) folded = x > folded ? x : folded\n",
    };
    const clml_dtype real = filter_real_dtype(job);
    const clml_dtype dtype = is_last ? job->dtype : job->is_fixed_point ? CLML_DTYPE_UINT16 : work;
    const char *value = real == CLML_DTYPE_FLOAT64 ? "to_double(folded) * scale + delta"
                                                   : "to_float(folded) * scale + delta";
    g_string_append_printf(post, "out = to_%s(", dtype_kernel_name(dtype));
    if (!is_last || job->fold != FILTER_SUM) {
        g_string_append(post, "folded);");
    } else {
        product->constants[1] = (clml_constant){"scale", real, job->scale, 0};
        product->constants[2] = (clml_constant){"delta", real, job->delta, 0};
        if (dtype_is_float(dtype) || job->is_fixed_point) {
            g_string_append_printf(post, job->is_fixed_point ? "to_int(%s));" : "%s);", value);
        } else {
            g_string_append_printf(post, "round_within(to_float(%s), %d, %d));", value,
                                   (int)filter_nearest(dtype, -INFINITY),
                                   (int)filter_nearest(dtype, INFINITY));
        }
    }
    product->results[0] = (clml_result){.name = "out", .dtype = dtype};
    product->strategy.state[0] = (clml_variable){"folded", work, 0};
    product->strategy.functions = FOLDS[job->fold];
    product->strategy.post = post->str;
    product->strategy.flags |= CLML_STRATEGY_FUSED;
}

/* Folds the window of `image` by the job's weights or mask, from the value `start` on. */
static clml_status fold_cells(const filter_job *job, clml_tensor *image, double start, bool is_last,
                              clml_tensor **out, clml_error *error)
{
    const size_t cells = job->sides[FILTER_Y] * job->sides[FILTER_X];
    const clml_dtype work = filter_work_dtype(job, (int64_t)cells);
    g_autoptr(clml_tensor) weights = NULL;
    TRY(job->mask ? tensor_constant(image->info.engine, CLML_DTYPE_UINT8, cells, job->mask,
                                    &weights, error)
                  : filter_upload(job, job->weights, cells, &weights, error));
    clml_inner_product product = filter_product(&image->info.shape, job->sides);
    product.inputs[0] = filter_window_input(job, image, "pixel");
    product.inputs[0].dtype = work;
    product.inputs[1] = (clml_operand){
        .name = "weight",
        .tensor = weights,
        .index[0].strides = {[WINDOW_Y] = job->sides[FILTER_X], [WINDOW_X] = 1},
    };
    product.constants[0] = (clml_constant){
        "start", work, start, dtype_is_float(work) ? 0 : (int64_t)filter_nearest(work, start)};
    product.strategy.pre = "folded = start;";
    product.strategy.loop =
        job->mask ? "if (first_lane(weight)) FOLD(pixel);" : "folded += weight * pixel;";
    g_autoptr(GString) post = g_string_new(NULL);
    filter_describe_fold(job, work, is_last, post, &product);
    return ranged_run(image->info.engine, &product, out, "tensor.filter", error);
}

static clml_status weigh_axis(filter_job job, clml_tensor *image, int axis, clml_tensor **out,
                              clml_error *error)
{
    job.sides[1 - axis] = 1;
    job.anchors[1 - axis] = 0;
    job.weights = job.axis_weights[axis];
    return fold_cells(&job, image, 0, axis == FILTER_Y, out, error);
}

static clml_status separable(const filter_job *job, clml_tensor **out, clml_error *error)
{
    TRY(filter_run_fused(job, out, error));
    if (*out) {
        return CLML_OK;
    }
    if (!job->axis_weights[FILTER_X]) {
        return filter_fold_runs(job, out, error);
    }
    g_autoptr(clml_tensor) rows = NULL;
    TRY(weigh_axis(*job, job->image, FILTER_X, &rows, error));
    return weigh_axis(*job, rows, FILTER_Y, out, error);
}

static clml_status general(const filter_job *job, clml_tensor **out, clml_error *error)
{
    if (job->mask && job->sides[FILTER_Y] * job->sides[FILTER_X] > MAX_PLAIN_MASK) {
        return filter_fold_runs(job, out, error);
    }
    /* A sum starts from delta, as in OpenCV. */
    filter_job without_delta = *job;
    without_delta.delta = 0;
    return fold_cells(&without_delta, job->image, filter_fold_start(job) + job->delta, true, out,
                      error);
}

const filter_backend filter_device = {separable, general, filter_device_median,
                                      filter_device_bilateral};
