#include "imfilter/window.h"

#include <clml/array.h>
#include <clml/estimate.h>
#include <math.h>

#include "common/message.h"
#include "common/path.h"
#include "imfilter/files.h"

static const size_t MAX_KERNEL_BYTES = 256 << 20;
/* A sum that is smaller than this share of the weights' sizes is 0, but for rounding. */
static const double LEAST_SUM_SHARE = 1e-6;

/* About how many sigmas a window without a size is wide. */
enum {
    GAUSSIAN_SIGMAS = 6,
    BILATERAL_SIGMAS = 3,
};

static bool take_weights(window *self, const clml_host_tensor *kernel, clml_error *error)
{
    const typed_options *typed = &self->given->typed;
    const char *name = path_name(typed->kernel);
    const size_t rank = kernel->shape.rank;
    if (rank < 1 || rank > 2) {
        return CLI_FAIL(error, "%s: a kernel has one or two axes, not %zu", name, rank);
    }
    self->width = kernel->shape.sides[rank - 1];
    self->height = rank == 2 ? kernel->shape.sides[0] : 1;
    const size_t count = self->width * self->height;
    if (count == 0 || MAX(self->width, self->height) > CLML_MAX_FILTER_SIDE) {
        return CLI_FAIL(error, "%s: the kernel is %zux%zu, but its sides must be from 1 to %d",
                        name, self->width, self->height, CLML_MAX_FILTER_SIDE);
    }
    self->weights = g_new(double, count);
    self->mask = g_new(uint8_t, count);
    double sum = 0;
    double sizes = 0;
    for (size_t i = 0; i < count; i++) {
        self->weights[i] = clml_host_tensor_get(kernel, typed->flip ? count - 1 - i : i);
        self->mask[i] = self->weights[i] != 0;
        sum += self->weights[i];
        sizes += fabs(self->weights[i]);
    }
    if (!isfinite(sizes)) {
        return CLI_FAIL(error, "%s: a weight is NaN or infinite", name);
    }
    if (typed->normalize && fabs(sum) <= LEAST_SUM_SHARE * sizes) {
        return CLI_FAIL(error, "%s: the weights add up to 0, so --normalize cannot divide by that",
                        name);
    }
    for (size_t i = 0; typed->normalize && i < count; i++) {
        self->weights[i] /= sum;
    }
    return true;
}

bool window_start(window *self, const settings *given, clml_error *error)
{
    *self = (window){.given = given, .width = given->width, .height = given->height};
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    options.flags = CLML_TENSOR_FILE_TABLES;
    options.max_bytes = MAX_KERNEL_BYTES;
    g_autoptr(clml_tensor_file) kernel = NULL;
    return !given->typed.kernel || (files_read(given->typed.kernel, &options, &kernel, error) &&
                                    take_weights(self, &kernel->tensor, error));
}

void window_clear(window *self)
{
    g_free(self->weights);
    g_free(self->mask);
}

void window_estimate(const window *self, const clml_tensor_file *file, clml_job *sum)
{
    static const clml_tensor_work KINDS[] = {
        [COMMAND_GAUSSIAN] = CLML_WORK_SEPARABLE, [COMMAND_BOX] = CLML_WORK_SEPARABLE,
        [COMMAND_MEDIAN] = CLML_WORK_MEDIAN,      [COMMAND_BILATERAL] = CLML_WORK_BILATERAL,
        [COMMAND_ERODE] = CLML_WORK_MORPHOLOGY,   [COMMAND_DILATE] = CLML_WORK_MORPHOLOGY,
        [COMMAND_CONVOLVE] = CLML_WORK_PRODUCTS,
    };
    const settings *given = self->given;
    const double sigmas = given->command == COMMAND_GAUSSIAN ? GAUSSIAN_SIGMAS : BILATERAL_SIGMAS;
    const size_t side = (size_t)fmin(sigmas * given->sigma + 1, CLML_MAX_FILTER_SIDE);
    const uint64_t elements = file->bytes / clml_dtype_bytes(file->tensor.dtype);
    clml_tensor_estimate(sum, KINDS[given->command], elements * given->morphology.iterations,
                         self->width ? self->width : side, self->height ? self->height : side,
                         NULL);
}

static clml_status round_to(clml_dtype dtype, clml_tensor *real, clml_tensor **out,
                            clml_error *error)
{
    g_autoptr(clml_tensor) rounded = NULL;
    const clml_operator op = dtype >= CLML_DTYPE_FLOAT16 ? CLML_OP_POSITIVE : CLML_OP_ROUND;
    const clml_status status = clml_tensor_unary(op, real, &rounded, error);
    return status == CLML_OK ? clml_tensor_cast(rounded, dtype, out, error) : status;
}

/* The library takes 16-bit samples only as float32, which holds them exactly. */
static clml_status bilateral(const settings *given, clml_tensor *image, clml_tensor **out,
                             clml_error *error)
{
    const clml_dtype dtype = clml_tensor_get_info(image)->dtype;
    if (dtype != CLML_DTYPE_UINT16 && dtype != CLML_DTYPE_INT16) {
        return clml_tensor_bilateral_filter(image, given->width, given->sigma_color, given->sigma,
                                            given->filter.border, out, error);
    }
    g_autoptr(clml_tensor) real = NULL;
    g_autoptr(clml_tensor) filtered = NULL;
    return OK(clml_tensor_cast(image, CLML_DTYPE_FLOAT32, &real, error)) &&
                   OK(clml_tensor_bilateral_filter(real, given->width, given->sigma_color,
                                                   given->sigma, given->filter.border, &filtered,
                                                   error))
               ? round_to(dtype, filtered, out, error)
               : error->status;
}

static clml_status filter(const window *self, clml_tensor *image, clml_tensor **out,
                          clml_error *error)
{
    const settings *given = self->given;
    const size_t width = self->width;
    const size_t height = self->height;
    clml_filter_options options = given->filter;
    clml_morphology_options morphology = given->morphology;
    morphology.mask = self->mask;
    if (given->typed.flip) { /* The centre of an even side is mirrored too. */
        options.anchor_x = (int32_t)(width - 1) / 2;
        options.anchor_y = (int32_t)(height - 1) / 2;
    }
    switch (given->command) {
    case COMMAND_GAUSSIAN:
        return clml_tensor_gaussian_blur(image, width, height, given->sigma, 0, options.border, out,
                                         error);
    case COMMAND_BOX:
        return clml_tensor_box_filter(image, width, height, true, &options, out, error);
    case COMMAND_MEDIAN:
        return clml_tensor_median_blur(image, width, out, error);
    case COMMAND_BILATERAL:
        return bilateral(given, image, out, error);
    case COMMAND_ERODE:
        return clml_tensor_erode(image, width, height, &morphology, out, error);
    case COMMAND_DILATE:
        return clml_tensor_dilate(image, width, height, &morphology, out, error);
    default:
        return clml_tensor_filter_2d(image, self->weights, width, height, &options, out, error);
    }
}

static bool split(clml_tensor *image, clml_tensor **colours, clml_tensor **alpha, clml_error *error)
{
    return OK(clml_tensor_slice(image, -1, 0, -1, 1, colours, error)) &&
           OK(clml_tensor_slice(image, -1, -1, INT64_MAX, 1, alpha, error));
}

static bool join(clml_tensor *colours, clml_tensor *alpha, clml_tensor **out, clml_error *error)
{
    return OK(clml_tensor_concatenate((clml_tensor *[]){colours, alpha}, 2, -1, out, error));
}

static bool filter_colours(const window *self, clml_tensor *image, clml_tensor **out,
                           clml_error *error)
{
    g_autoptr(clml_tensor) colours = NULL;
    g_autoptr(clml_tensor) alpha = NULL;
    g_autoptr(clml_tensor) filtered = NULL;
    return split(image, &colours, &alpha, error) && OK(filter(self, colours, &filtered, error)) &&
           join(filtered, alpha, out, error);
}

/* Multiplies or divides the colours by alpha. Where that is 0, they become 0. */
static bool scale_by_alpha(clml_operator op, clml_tensor *image, clml_tensor **out,
                           clml_error *error)
{
    g_autoptr(clml_tensor) colours = NULL;
    g_autoptr(clml_tensor) alpha = NULL;
    g_autoptr(clml_tensor) scaled = NULL;
    g_autoptr(clml_tensor) defined = NULL;
    return split(image, &colours, &alpha, error) &&
           OK(clml_tensor_binary(op, clml_value_tensor(colours), clml_value_tensor(alpha), &scaled,
                                 error)) &&
           OK(clml_tensor_where(alpha, clml_value_tensor(scaled), clml_value_real(0), &defined,
                                error)) &&
           join(defined, alpha, out, error);
}

static bool filter_premultiplied(const window *self, clml_tensor *image, clml_tensor **out,
                                 clml_error *error)
{
    const clml_dtype dtype = clml_tensor_get_info(image)->dtype;
    g_autoptr(clml_tensor) real = NULL;
    g_autoptr(clml_tensor) weighted = NULL;
    g_autoptr(clml_tensor) filtered = NULL;
    g_autoptr(clml_tensor) straight = NULL;
    return OK(clml_tensor_cast(image, MAX(dtype, CLML_DTYPE_FLOAT32), &real, error)) &&
           scale_by_alpha(CLML_OP_MULTIPLY, real, &weighted, error) &&
           OK(filter(self, weighted, &filtered, error)) &&
           scale_by_alpha(CLML_OP_DIVIDE, filtered, &straight, error) &&
           OK(round_to(dtype, straight, out, error));
}

/* The library's own message would not name the option that helps. */
static bool check_type(command chosen, clml_dtype dtype, clml_error *error)
{
    return dtype == CLML_DTYPE_UINT8 || dtype == CLML_DTYPE_UINT16 || dtype == CLML_DTYPE_INT16 ||
           dtype == CLML_DTYPE_FLOAT32 ||
           (dtype == CLML_DTYPE_FLOAT64 && chosen != COMMAND_BILATERAL) ||
           CLI_FAIL(error, "this filter takes no %s; convert it, as with --type %s",
                    clml_dtype_name(dtype), dtype == CLML_DTYPE_BOOL ? "uint8" : "float32");
}

bool window_apply(const window *self, clml_tensor *image, bool is_picture, clml_tensor **out,
                  clml_error *error)
{
    const clml_shape *shape = &clml_tensor_get_info(image)->shape;
    const bool has_alpha = shape->rank == 3 && (shape->sides[2] == 2 || shape->sides[2] == 4);
    const command chosen = self->given->command;
    if (!check_type(chosen, clml_tensor_get_info(image)->dtype, error)) {
        return false;
    }
    alpha_mode mode = has_alpha ? self->given->alpha : ALPHA_FILTER;
    /* An edge kernel would make a picture transparent, and OpenCV's bilateral takes no alpha. */
    if (mode == ALPHA_AUTO && is_picture &&
        (chosen == COMMAND_CONVOLVE || chosen == COMMAND_BILATERAL)) {
        mode = ALPHA_KEEP;
    }
    if (mode == ALPHA_PREMULTIPLY) {
        return filter_premultiplied(self, image, out, error);
    }
    return mode == ALPHA_KEEP ? filter_colours(self, image, out, error)
                              : OK(filter(self, image, out, error));
}
