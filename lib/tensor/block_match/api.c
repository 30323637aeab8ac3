#include <clml/array.h>
#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "core/options.h"
#include "tensor/block_match/backend.h"

OPTIONS_DEFINE(clml_stereo_options, CLML_STEREO_OPTIONS_INIT, uniqueness_ratio);
OPTIONS_DEFINE(clml_motion_options, CLML_MOTION_OPTIONS_INIT, range);

enum {
    MAX_SIDE = 1 << 24,
    /* With these, the sums of 8-bit pixels fit 64 bits, and those of one row fit 32. */
    MAX_TEMPLATE_PIXELS = 1 << 22,
    MAX_TEMPLATE_SIDE = 1 << 14,
    MAX_DISPARITY = INT16_MAX / CLML_DISPARITY_SCALE,
};

static const block_match_backend *backend_of(const clml_tensor *tensor)
{
    static const block_match_backend device = {device_match_template, device_stereo, device_motion};
    return engine_is_reference(tensor->info.engine) ? &BLOCK_MATCH_REFERENCE : &device;
}

static clml_status check_range(const char *name, int64_t value, int64_t least, int64_t most,
                               clml_error *error)
{
    return value >= least && value <= most
               ? CLML_OK
               : FAIL(error, CLML_ERROR_ARGUMENT,
                      "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, name, least, most,
                      value);
}

static clml_status refuse_pair(const clml_tensor *a, const clml_tensor *b, const char *wanted,
                               clml_error *error)
{
    return FAIL(error, CLML_ERROR_ARGUMENT, "%s, not %s of shape %s and %s of shape %s", wanted,
                clml_dtype_name(a->info.dtype), shape_to_text(&a->info.shape).text,
                clml_dtype_name(b->info.dtype), shape_to_text(&b->info.shape).text);
}

static clml_status check_sides(const clml_shape *shape, clml_error *error)
{
    return shape->sides[0] <= MAX_SIDE && shape->sides[1] <= MAX_SIDE
               ? CLML_OK
               : FAIL(error, CLML_ERROR_LIMIT, "a picture's sides are at most 2^24, not %s",
                      shape_to_text(shape).text);
}

static clml_status check_grey_pair(const clml_tensor *a, const clml_tensor *b, clml_error *error)
{
    TRY(tensor_check_engine(a->info.engine, b, "the second picture", error));
    if (a->info.dtype != CLML_DTYPE_UINT8 || b->info.dtype != CLML_DTYPE_UINT8 ||
        a->info.shape.rank != 2 || !shapes_equal(&a->info.shape, &b->info.shape)) {
        return refuse_pair(a, b, "both pictures must be uint8, of one shape (height, width)",
                           error);
    }
    return check_sides(&a->info.shape, error);
}

/* ---- Template matching ---- */

static size_t channels_of(const clml_shape *shape)
{
    return shape->rank == 2 ? 1 : shape->rank == 3 ? shape->sides[2] : 0;
}

static clml_status check_template(const clml_tensor *image, const clml_tensor *pattern,
                                  clml_error *error)
{
    TRY(tensor_check_engine(image->info.engine, pattern, "the template", error));
    const clml_dtype dtype = image->info.dtype;
    const clml_shape *outer = &image->info.shape;
    const clml_shape *inner = &pattern->info.shape;
    const size_t channels = channels_of(outer);
    if (dtype != pattern->info.dtype ||
        (dtype != CLML_DTYPE_UINT8 && dtype != CLML_DTYPE_FLOAT32) || channels == 0 ||
        channels > TEMPLATE_MAX_CHANNELS || channels != channels_of(inner)) {
        return refuse_pair(image, pattern,
                           "the picture and the template must both be uint8 or both float32, with "
                           "the same 1 to 4 channels",
                           error);
    }
    if (pattern->info.count == 0 || inner->sides[0] > outer->sides[0] ||
        inner->sides[1] > outer->sides[1]) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the template of shape %s must have pixels, and fit into the picture of %s",
                    shape_to_text(inner).text, shape_to_text(outer).text);
    }
    if (pattern->info.count / channels > MAX_TEMPLATE_PIXELS ||
        size_max(inner->sides[0], inner->sides[1]) > MAX_TEMPLATE_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a template has at most 2^22 pixels and sides of 2^14, not the shape %s",
                    shape_to_text(inner).text);
    }
    return check_sides(outer, error);
}

clml_status clml_tensor_match_template(clml_tensor *image, clml_tensor *pattern,
                                       clml_template_method method, clml_tensor **out,
                                       clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(image, error);
    TRY(check_range("the method", method, 0, CLML_TEMPLATE_CCOEFF_NORMED, error));
    TRY(check_template(image, pattern, error));
    clml_tensor_engine *engine = image->info.engine;
    const size_t *sides = pattern->info.shape.sides;
    const template_job job = {.method = method,
                              .height = sides[0],
                              .width = sides[1],
                              .channels = channels_of(&pattern->info.shape)};
    const size_t *outer = image->info.shape.sides;
    const clml_shape shape = {2, {outer[0] - sides[0] + 1, outer[1] - sides[1] + 1}};
    g_autoptr(clml_tensor) scores = NULL;
    TRY(tensor_new(engine, CLML_DTYPE_FLOAT32, &shape, &scores, error));
    TRY(backend_of(image)->match_template(&job, image, pattern, scores, error));
    *out = g_steal_pointer(&scores);
    return CLML_OK;
}

clml_status clml_tensor_best_place(clml_tensor *scores, clml_template_method method,
                                   clml_template_place *out, clml_error *error)
{
    REQUIRE(out, error);
    REQUIRE(scores, error);
    TRY(check_range("the method", method, 0, CLML_TEMPLATE_CCOEFF_NORMED, error));
    const clml_tensor_info *info = &scores->info;
    if (info->dtype != CLML_DTYPE_FLOAT32 || info->shape.rank != 2 || info->count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "scores are a float32 matrix that is not empty, not %s of shape %s",
                    clml_dtype_name(info->dtype), shape_to_text(&info->shape).text);
    }
    const bool wants_least = template_is_difference(method);
    g_autoptr(clml_tensor) is_nan = NULL;
    g_autoptr(clml_tensor) numbers = NULL;
    g_autoptr(clml_tensor) best = NULL;
    int64_t at;
    TRY(clml_tensor_unary(CLML_OP_ISNAN, scores, &is_nan, error));
    TRY(clml_tensor_where(is_nan, clml_value_real(wants_least ? INFINITY : -INFINITY),
                          clml_value_tensor(scores), &numbers, error));
    TRY(clml_tensor_reduce(wants_least ? CLML_REDUCE_ARGMIN : CLML_REDUCE_ARGMAX, numbers, NULL,
                           &best, error));
    TRY(clml_tensor_read(best, &at, sizeof at, error));

    const int64_t width = (int64_t)info->shape.sides[1];
    g_autoptr(clml_tensor) row = NULL;
    g_autoptr(clml_tensor) element = NULL;
    float score;
    TRY(clml_tensor_index(scores, 0, at / width, &row, error));
    TRY(clml_tensor_index(row, 0, at % width, &element, error));
    TRY(clml_tensor_read(element, &score, sizeof score, error));
    *out = (clml_template_place){at % width, at / width, score};
    return CLML_OK;
}

/* ---- Block stereo ---- */

static clml_status check_stereo(const clml_stereo_options *o, const clml_shape *shape,
                                clml_error *error)
{
    TRY(check_range("min_disparity", o->min_disparity, -MAX_DISPARITY, MAX_DISPARITY - 15, error));
    TRY(check_range("disparities", o->disparities, 16, MAX_DISPARITY + 1 - o->min_disparity,
                    error));
    TRY(check_range("block_size", o->block_size, 5, 255, error));
    TRY(check_range("prefilter_cap", o->prefilter_cap, 1, 63, error));
    TRY(check_range("uniqueness_ratio", o->uniqueness_ratio, 0, 10000, error));
    if (o->disparities % 16 != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "disparities must be a multiple of 16, not %u",
                    o->disparities);
    }
    if (o->block_size % 2 == 0 || o->block_size >= size_min(shape->sides[0], shape->sides[1])) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "block_size must be odd and less than both sides of the pictures %s, not %u",
                    shape_to_text(shape).text, o->block_size);
    }
    return CLML_OK;
}

clml_status clml_tensor_block_stereo(clml_tensor *left, clml_tensor *right,
                                     const clml_stereo_options *options, clml_tensor **out,
                                     clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(left, error);
    clml_stereo_options o = CLML_STEREO_OPTIONS_INIT;
    TRY(options_read(&o, options, "clml_stereo_options", error));
    TRY(check_grey_pair(left, right, error));
    const clml_shape *shape = &left->info.shape;
    TRY(check_stereo(&o, shape, error));
    stereo_job job = {
        .width = (int32_t)shape->sides[1],
        .height = (int32_t)shape->sides[0],
        .radius = (int32_t)o.block_size / 2,
        .disparities = (int32_t)o.disparities,
        .max_disparity = o.min_disparity + (int32_t)o.disparities - 1,
        .cap = (int32_t)o.prefilter_cap,
        .texture_threshold = o.texture_threshold,
        .uniqueness_ratio = o.uniqueness_ratio,
    };
    job.first_x = MAX(job.max_disparity, 0) + job.radius;
    job.end_x = job.width + MIN(o.min_disparity, -job.radius);

    g_autoptr(clml_tensor) result = NULL;
    const int64_t rejected = ((int64_t)o.min_disparity - 1) * CLML_DISPARITY_SCALE;
    TRY(clml_tensor_full(left->info.engine, CLML_DTYPE_INT16, shape, clml_value_integer(rejected),
                         &result, error));
    if (job.first_x < job.end_x) {
        TRY(backend_of(left)->stereo(&job, left, right, result, error));
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

/* ---- Block motion ---- */

clml_status clml_tensor_block_motion(clml_tensor *before, clml_tensor *after,
                                     const clml_motion_options *options, clml_tensor **out,
                                     clml_tensor **costs, clml_error *error)
{
    if (costs) {
        *costs = NULL;
    }
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(before, error);
    clml_motion_options o = CLML_MOTION_OPTIONS_INIT;
    TRY(options_read(&o, options, "clml_motion_options", error));
    TRY(check_grey_pair(before, after, error));
    TRY(check_range("block_size", o.block_size, 1, 256, error));
    TRY(check_range("range", o.range, 0, 255, error));
    clml_tensor_engine *engine = before->info.engine;
    const size_t rows = size_div_up(before->info.shape.sides[0], o.block_size);
    const size_t columns = size_div_up(before->info.shape.sides[1], o.block_size);
    g_autoptr(clml_tensor) shifts = NULL;
    g_autoptr(clml_tensor) sums = NULL;
    TRY(tensor_new(engine, CLML_DTYPE_INT32, &(clml_shape){3, {rows, columns, 2}}, &shifts, error));
    TRY(tensor_new(engine, CLML_DTYPE_INT32, &(clml_shape){2, {rows, columns}}, &sums, error));
    if (sums->info.count > 0) {
        TRY(backend_of(before)->motion(&o, before, after, shifts, sums, error));
    }
    *out = g_steal_pointer(&shifts);
    if (costs) {
        *costs = g_steal_pointer(&sums);
    }
    return CLML_OK;
}
