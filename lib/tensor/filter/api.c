/* Turns the parameters of each filter into a job, as OpenCV reads them. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "tensor/filter/backend.h"
#include "tensor/filter/windows.h"

OPTIONS_DEFINE(clml_filter_options, CLML_FILTER_OPTIONS_INIT, delta);
OPTIONS_DEFINE(clml_morphology_options, CLML_MORPHOLOGY_OPTIONS_INIT, border_value);

/* A bilateral filter with a sigma up to this leaves the image as it is. */
static const double NEGLIGIBLE_SIGMA = 1e-6;

static clml_status check_pixel_type(clml_dtype dtype, const char *role, clml_error *error)
{
    if (dtype != CLML_DTYPE_UINT8 && dtype != CLML_DTYPE_UINT16 && dtype != CLML_DTYPE_INT16 &&
        dtype != CLML_DTYPE_FLOAT32 && dtype != CLML_DTYPE_FLOAT64) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "a filter's %s is uint8, uint16, int16, float32 or float64, not %s", role,
                    clml_dtype_name(dtype));
    }
    return CLML_OK;
}

static clml_status start_job(filter_job *job, clml_tensor *image, clml_tensor **out,
                             clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(image, error);
    const clml_shape *shape = &image->info.shape;
    if (shape->rank != 2 && shape->rank != 3) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "an image has the shape (height, width) or (height, width, channels), not %s",
                    shape_to_text(shape).text);
    }
    *job = (filter_job){.image = image, .dtype = image->info.dtype, .scale = 1};
    return check_pixel_type(job->dtype, "image", error);
}

static clml_status set_window(filter_job *job, size_t width, size_t height, int32_t anchor_x,
                              int32_t anchor_y, clml_border border, clml_error *error)
{
    if (size_min(width, height) == 0 || size_max(width, height) > CLML_MAX_FILTER_SIDE) {
        return FAIL(error, size_min(width, height) ? CLML_ERROR_LIMIT : CLML_ERROR_ARGUMENT,
                    "a window's sides are from 1 to %d, not %zux%zu", CLML_MAX_FILTER_SIDE, width,
                    height);
    }
    if (MIN(anchor_x, anchor_y) < -1 || anchor_x >= (int)width || anchor_y >= (int)height) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the anchor (%d, %d) is outside the %zux%zu window",
                    anchor_x, anchor_y, width, height);
    }
    if ((unsigned)border > CLML_BORDER_REFLECT_101) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a border", (int)border);
    }
    job->sides[FILTER_Y] = (int64_t)height;
    job->sides[FILTER_X] = (int64_t)width;
    job->anchors[FILTER_Y] = anchor_y < 0 ? job->sides[FILTER_Y] / 2 : anchor_y;
    job->anchors[FILTER_X] = anchor_x < 0 ? job->sides[FILTER_X] / 2 : anchor_x;
    job->border = border;
    return CLML_OK;
}

static clml_status check_element_shape(clml_element_shape shape, clml_error *error)
{
    if ((unsigned)shape > CLML_ELEMENT_ELLIPSE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not an element's shape", (int)shape);
    }
    return CLML_OK;
}

static const filter_backend *backend_of(const filter_job *job)
{
    return engine_is_reference(job->image->info.engine) ? &filter_reference : &filter_device;
}

/* Runs a filter `times` over, on an image with two or three axes. */
static clml_status run_job(filter_job job, filter_fn *filter, uint32_t times, clml_tensor **out,
                           clml_error *error)
{
    const clml_tensor_info *info = &job.image->info;
    if (info->count == 0) {
        return clml_tensor_create(info->engine, job.dtype, &info->shape, NULL, out, error);
    }
    if (times == 0) {
        return tensor_copy(job.image, out, error);
    }
    clml_shape shape = info->shape;
    shape.sides[FILTER_CHANNEL] = shape.rank == 3 ? shape.sides[FILTER_CHANNEL] : 1;
    shape.rank = 3;
    TRY(clml_tensor_evaluate(job.image, error));
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_view(job.image, info->dtype, &shape, &job.image->layout, &result, error));
    for (uint32_t i = 0; i < times; i++) {
        g_autoptr(clml_tensor) image = g_steal_pointer(&result);
        job.image = image;
        TRY(filter(&job, &result, error));
    }
    return tensor_view(result, job.dtype, &info->shape, &result->layout, out, error);
}

/* ---- Weighted sums ---- */

static clml_status set_sum(filter_job *job, size_t width, size_t height,
                           const clml_filter_options *given, clml_error *error)
{
    clml_filter_options options = CLML_FILTER_OPTIONS_INIT;
    TRY(options_read(&options, given, "clml_filter_options", error));
    job->delta = options.delta;
    job->dtype = options.dtype == CLML_DTYPE_DEFAULT ? job->dtype : options.dtype;
    TRY(tensor_check_dtype(job->image->info.engine, job->dtype, error));
    TRY(check_pixel_type(job->dtype, "result", error));
    return set_window(job, width, height, options.anchor_x, options.anchor_y, options.border,
                      error);
}

clml_status clml_tensor_filter_2d(clml_tensor *image, const double *weights, size_t width,
                                  size_t height, const clml_filter_options *options,
                                  clml_tensor **out, clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    TRY(set_sum(&job, width, height, options, error));
    REQUIRE(weights, error);
    job.weights = weights;
    return run_job(job, backend_of(&job)->general, 1, out, error);
}

clml_status clml_tensor_separable_filter(clml_tensor *image, const double *x_weights, size_t width,
                                         const double *y_weights, size_t height,
                                         const clml_filter_options *options, clml_tensor **out,
                                         clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    TRY(set_sum(&job, width, height, options, error));
    REQUIRE(x_weights, error);
    REQUIRE(y_weights, error);
    job.axis_weights[FILTER_Y] = y_weights;
    job.axis_weights[FILTER_X] = x_weights;
    return run_job(job, backend_of(&job)->separable, 1, out, error);
}

clml_status clml_tensor_box_filter(clml_tensor *image, size_t width, size_t height, bool normalize,
                                   const clml_filter_options *options, clml_tensor **out,
                                   clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    TRY(set_sum(&job, width, height, options, error));
    job.scale = normalize ? 1 / (double)(width * height) : 1;
    return run_job(job, backend_of(&job)->separable, 1, out, error);
}

static clml_status check_sigmas(double first, double second, clml_error *error)
{
    return isfinite(first) && isfinite(second)
               ? CLML_OK
               : FAIL(error, CLML_ERROR_ARGUMENT, "sigmas must be finite, not %g and %g", first,
                      second);
}

/* Takes the side that a sigma implies, unless one is given. */
static clml_status derive_side(size_t *side, double implied, double sigma, clml_error *error)
{
    if (*side == 0 && implied > CLML_MAX_FILTER_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a sigma of %g needs a window of side %g, and the limit is %d", sigma, implied,
                    CLML_MAX_FILTER_SIDE);
    }
    *side = *side == 0 && sigma > 0 ? (size_t)implied : *side;
    return CLML_OK;
}

clml_status clml_tensor_gaussian_blur(clml_tensor *image, size_t width, size_t height,
                                      double sigma_x, double sigma_y, clml_border border,
                                      clml_tensor **out, clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    TRY(check_sigmas(sigma_x, sigma_y, error));
    sigma_y = sigma_y > 0 ? sigma_y : sigma_x;
    TRY(derive_side(&width, window_gaussian_side(sigma_x, job.dtype), sigma_x, error));
    TRY(derive_side(&height, window_gaussian_side(sigma_y, job.dtype), sigma_y, error));
    if (width % 2 == 0 || height % 2 == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a Gaussian's sides are odd, or 0 with a positive sigma, not %zux%zu", width,
                    height);
    }
    TRY(set_window(&job, width, height, -1, -1, border, error));
    g_autofree double *y_weights = window_gaussian(height, sigma_y, job.dtype);
    g_autofree double *x_weights = window_gaussian(width, sigma_x, job.dtype);
    job.axis_weights[FILTER_Y] = y_weights;
    job.axis_weights[FILTER_X] = x_weights;
    if (job.dtype == CLML_DTYPE_UINT8) {
        job.is_fixed_point = true;
        job.scale = 0x1p-16;
        job.delta = 0.5;
    }
    return run_job(job, backend_of(&job)->separable, 1, out, error);
}

/* ---- Filters that keep edges ---- */

clml_status clml_tensor_median_blur(clml_tensor *image, size_t side, clml_tensor **out,
                                    clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    if (side % 2 == 0 || side > CLML_MAX_MEDIAN_SIDE) {
        return FAIL(error, side % 2 ? CLML_ERROR_LIMIT : CLML_ERROR_ARGUMENT,
                    "a median's side is odd and at most %d, not %zu", CLML_MAX_MEDIAN_SIDE, side);
    }
    if (side > 5 && job.dtype != CLML_DTYPE_UINT8) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "a median of side %zu needs uint8; the side is at most 5 for %s", side,
                    clml_dtype_name(job.dtype));
    }
    TRY(set_window(&job, side, side, -1, -1, CLML_BORDER_REPLICATE, error));
    return run_job(job, backend_of(&job)->median, side > 1, out, error);
}

clml_status clml_tensor_bilateral_filter(clml_tensor *image, size_t diameter, double sigma_color,
                                         double sigma_space, clml_border border, clml_tensor **out,
                                         clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    const clml_shape *shape = &image->info.shape;
    const size_t channels = shape->rank == 3 ? shape->sides[FILTER_CHANNEL] : 1;
    if ((job.dtype != CLML_DTYPE_UINT8 && job.dtype != CLML_DTYPE_FLOAT32) ||
        (channels != 1 && channels != 3)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "the bilateral filter takes uint8 or float32 with 1 or 3 channels, not %s "
                    "with %zu",
                    clml_dtype_name(job.dtype), channels);
    }
    TRY(check_sigmas(sigma_color, sigma_space, error));
    TRY(derive_side(&diameter, 2 * rint(1.5 * sigma_space) + 1, sigma_space, error));
    const size_t side = size_max(diameter | 1, 3);
    TRY(set_window(&job, side, side, -1, -1, border, error));
    if (fmin(sigma_color, sigma_space) <= NEGLIGIBLE_SIGMA) {
        return run_job(job, NULL, 0, out, error);
    }
    const double exponent = -0.5 / (sigma_color * sigma_color);
    double color_weights[3 * UINT8_MAX + 1];
    for (size_t i = 0; i <= channels * UINT8_MAX; i++) {
        color_weights[i] = exp((double)(i * i) * exponent);
    }
    g_autofree double *weights = window_disc(job.anchors[FILTER_X], sigma_space);
    job.weights = weights;
    job.color_exponent = exponent / G_LN2;
    job.color_weights = job.dtype == CLML_DTYPE_UINT8 ? color_weights : NULL;
    return run_job(job, backend_of(&job)->bilateral, 1, out, error);
}

/* ---- Morphology ---- */

/* Iterations of a rectangle are one larger rectangle. Every border repeats within twice the image's
 * side, so it need reach no further. */
static void grow_rectangle(filter_job *job, uint32_t iterations)
{
    for (int axis = FILTER_Y; axis <= FILTER_X; axis++) {
        const int64_t most = 2 * (int64_t)job->image->info.shape.sides[axis];
        const int64_t after = (job->sides[axis] - 1 - job->anchors[axis]) * iterations;
        job->anchors[axis] = MIN(job->anchors[axis] * iterations, most);
        job->sides[axis] = job->anchors[axis] + 1 + MIN(after, most);
    }
}

static clml_status apply_element(clml_tensor *image, filter_fold fold, size_t width, size_t height,
                                 const clml_morphology_options *given, clml_tensor **out,
                                 clml_error *error)
{
    filter_job job;
    TRY(start_job(&job, image, out, error));
    clml_morphology_options options = CLML_MORPHOLOGY_OPTIONS_INIT;
    TRY(options_read(&options, given, "clml_morphology_options", error));
    TRY(set_window(&job, width, height, options.anchor_x, options.anchor_y, options.border, error));
    TRY(check_element_shape(options.shape, error));
    if (options.iterations > CLML_MAX_FILTER_ITERATIONS) {
        return FAIL(error, CLML_ERROR_LIMIT, "iterations is %u, and the limit is %d",
                    options.iterations, CLML_MAX_FILTER_ITERATIONS);
    }
    job.fold = fold;
    /* Without a value, the border is the finite pixel that wins least often. */
    const double loser =
        (fold == FILTER_LEAST ? 1 : -1) * (job.dtype == CLML_DTYPE_FLOAT64 ? DBL_MAX : FLT_MAX);
    job.border_value =
        filter_nearest(job.dtype, options.has_border_value ? options.border_value : loser);
    g_autofree uint8_t *made = options.mask || options.shape == CLML_ELEMENT_RECTANGLE
                                   ? NULL
                                   : window_element(options.shape, job.sides, job.anchors);
    const uint8_t *mask = options.mask ? options.mask : made;
    if (!mask || !memchr(mask, 0, width * height)) {
        grow_rectangle(&job, options.iterations);
        return run_job(job, backend_of(&job)->separable, options.iterations > 0, out, error);
    }
    if (!mask[0] && memcmp(mask, mask + 1, width * height - 1) == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the %zux%zu mask has only zeros", width, height);
    }
    job.mask = mask;
    return run_job(job, backend_of(&job)->general, options.iterations, out, error);
}

clml_status clml_structuring_element(clml_element_shape shape, size_t width, size_t height,
                                     int32_t anchor_x, int32_t anchor_y, uint8_t *mask,
                                     clml_error *error)
{
    REQUIRE(mask, error);
    filter_job job = {0};
    TRY(set_window(&job, width, height, anchor_x, anchor_y, CLML_BORDER_CONSTANT, error));
    TRY(check_element_shape(shape, error));
    if (shape == CLML_ELEMENT_RECTANGLE) {
        memset(mask, 1, width * height);
    } else {
        g_autofree uint8_t *made = window_element(shape, job.sides, job.anchors);
        memcpy(mask, made, width * height);
    }
    return CLML_OK;
}

clml_status clml_tensor_erode(clml_tensor *image, size_t width, size_t height,
                              const clml_morphology_options *options, clml_tensor **out,
                              clml_error *error)
{
    return apply_element(image, FILTER_LEAST, width, height, options, out, error);
}

clml_status clml_tensor_dilate(clml_tensor *image, size_t width, size_t height,
                               const clml_morphology_options *options, clml_tensor **out,
                               clml_error *error)
{
    return apply_element(image, FILTER_GREATEST, width, height, options, out, error);
}
