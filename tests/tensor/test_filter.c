/* The filters on a device against the reference, which peers/test_filter.py checks by OpenCV. */
#include <clml/filter.h>
#include <math.h>
#include <string.h>

#include "tensor/constants.h"
#include "tensor/tensors.h"

TestSuite(tensor_filter, .fini = test_destroy_kept, .timeout = 120);
TestSuite(kernels_tensor_filter, .fini = test_destroy_kept, .timeout = 300);
TestSuite(slow_tensor_filter, .fini = test_destroy_kept, .timeout = 1800);

typedef enum filter_kind {
    GENERAL,
    SEPARABLE,
    BOX,
    GAUSSIAN,
    MEDIAN,
    BILATERAL,
    ERODE,
    DILATE_CROSS,
    ERODE_ELLIPSE,
    KINDS
} filter_kind;

typedef struct filter_case {
    filter_kind kind;
    clml_dtype dtype;
    size_t width;
    size_t height;
    clml_border border;
} filter_case;

#define U8 CLML_DTYPE_UINT8
#define F32 CLML_DTYPE_FLOAT32

static clml_status apply(const filter_case *one, clml_tensor *image, clml_tensor **out)
{
    /* With so few bits, sums of integers are exact in any order. */
    g_autofree double *weights = g_new(double, (one->width + 1) * (one->height + 1));
    for (size_t i = 0; i < (one->width + 1) * (one->height + 1); i++) {
        weights[i] = ((double)(i * 5 % 7) - 2) / 8;
    }
    clml_filter_options sum = CLML_FILTER_OPTIONS_INIT;
    clml_morphology_options element = CLML_MORPHOLOGY_OPTIONS_INIT;
    sum.border = element.border = one->border;
    sum.anchor_x = element.anchor_x = (int32_t)one->width / 3;
    sum.delta = 2;
    const size_t width = one->width;
    const size_t height = one->height;
    switch (one->kind) {
    case GENERAL:
        return clml_tensor_filter_2d(image, weights, width, height, &sum, out, &test_error);
    case SEPARABLE:
        return clml_tensor_separable_filter(image, weights, width, weights + 1, height, &sum, out,
                                            &test_error);
    case BOX:
        return clml_tensor_box_filter(image, width, height, true, &sum, out, &test_error);
    case GAUSSIAN:
        return clml_tensor_gaussian_blur(image, width, height, 0, 0, one->border, out, &test_error);
    case MEDIAN:
        return clml_tensor_median_blur(image, width, out, &test_error);
    case BILATERAL:
        return clml_tensor_bilateral_filter(image, width, 60, 2, one->border, out, &test_error);
    case DILATE_CROSS:
        element.shape = CLML_ELEMENT_CROSS;
        return clml_tensor_dilate(image, width, height, &element, out, &test_error);
    default:
        element.shape = one->kind == ERODE ? CLML_ELEMENT_RECTANGLE : CLML_ELEMENT_ELLIPSE;
        return clml_tensor_erode(image, width, height, &element, out, &test_error);
    }
}

static clml_tensor *filtered(const filter_case *one, clml_tensor *image)
{
    clml_tensor *out;
    ASSERT_OK(apply(one, image, &out));
    return test_keep(out);
}

static void check_image(clml_tensor_engine *reference, const filter_case *one, clml_tensor *image)
{
    /* Sums of floats round in another order, and weights of both signs make them cancel. */
    const double tolerance = dtype_is_float(one->dtype) && one->kind < ERODE ? 2e-4 : 0;
    test_assert_tensors_close(
        filtered(one, image), filtered(one, test_tensor_in(reference, image)), tolerance,
        test_format("filter %d, %zux%zu, border %d, on %s %s", one->kind, one->width, one->height,
                    one->border, clml_dtype_name(one->dtype),
                    shape_to_text(&image->info.shape).text));
}

static void check_cases(clml_tensor_engine *engine, const filter_case *cases, size_t count,
                        const clml_shape *shape)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    for (size_t i = 0; i < count; i++) {
        const double least = cases[i].dtype == CLML_DTYPE_INT16 ? -255 : 0;
        check_image(reference, &cases[i],
                    test_random_tensor(engine, cases[i].dtype, shape, least, 255));
    }
}

/* One case for each way in which a device filters. */
static const filter_case SMALL_WINDOWS[] = {
    {GENERAL, U8, 3, 2, CLML_BORDER_REFLECT},
    {GAUSSIAN, U8, 5, 3, CLML_BORDER_REFLECT_101},
    {ERODE, CLML_DTYPE_INT16, 4, 3, CLML_BORDER_CONSTANT},
    {ERODE_ELLIPSE, U8, 5, 5, CLML_BORDER_CONSTANT},
    {MEDIAN, U8, 5, 5, CLML_BORDER_REPLICATE},
    {BILATERAL, U8, 3, 3, CLML_BORDER_REFLECT},
};
static const filter_case LARGE_WINDOWS[] = {
    {DILATE_CROSS, U8, 5, 19, CLML_BORDER_CONSTANT},
    {MEDIAN, U8, 9, 9, CLML_BORDER_REPLICATE},
};

Test(tensor_filter, large_windows_match_the_reference)
{
    check_cases(test_engine(test_device(), NULL), LARGE_WINDOWS, COUNT_OF(LARGE_WINDOWS),
                SHAPE(131, 29));
}

Test(kernels_tensor_filter, colour_matches_the_reference_in_large_groups)
{
    clml_tensor_engine *engine = test_engine(test_device(), TEST_GPU_SCHEDULE);
    check_cases(engine, SMALL_WINDOWS, COUNT_OF(SMALL_WINDOWS), SHAPE(5, 7, 3));
}

Test(tensor_filter, a_disc_that_is_written_out_matches_the_reference)
{
    const filter_case largest = {BILATERAL, U8, 9, 9, CLML_BORDER_REFLECT_101};
    check_cases(test_engine(test_device(), TEST_GPU_SCHEDULE), &largest, 1, SHAPE(21, 36));
}

Test(tensor_filter, views_are_filtered_without_the_pixels_around_them)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_tensor *whole = test_random_tensor(engine, U8, SHAPE(40, 60), 0, 255);
    const tensor_layout upside_down_crop = {38 * 60 + 3, {-60, 1}};
    const tensor_layout transposed = {0, {1, 60}};
    for (int i = 0; i < 2; i++) {
        clml_tensor *view;
        ASSERT_OK(tensor_view(whole, U8, SHAPE(37, 33), i ? &transposed : &upside_down_crop, &view,
                              &test_error));
        check_image(test_engine("ref", NULL), &SMALL_WINDOWS[1], test_keep(view));
    }
}

static clml_tensor *constant_weight(clml_tensor_engine *engine, float weight)
{
    clml_tensor *out;
    float value;
    ASSERT_OK(tensor_constant(engine, F32, 1, &weight, &out, &test_error));
    ASSERT_OK(clml_tensor_read(out, &value, sizeof value, &test_error));
    cr_assert_eq(value, weight);
    return test_keep(out);
}

Test(tensor_filter, only_recent_weights_are_kept)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const clml_tensor *once = constant_weight(engine, 0);
    const clml_tensor *often = constant_weight(engine, 1);
    for (int weight = 2; weight < 40; weight++) {
        cr_assert_neq(constant_weight(engine, (float)weight), often);
        cr_assert_eq(constant_weight(engine, 1), often);
    }
    cr_assert_neq(constant_weight(engine, 0), once);
}

Test(tensor_filter, an_empty_image_gives_an_empty_result)
{
    clml_tensor *image =
        test_random_tensor(test_engine(test_device(), NULL), U8, SHAPE(0, 4, 3), 0, 1);
    for (filter_kind kind = 0; kind < KINDS; kind++) {
        const clml_tensor *out = filtered(&(filter_case){kind, U8, 3, 3, 0}, image);
        cr_assert(shapes_equal(&out->info.shape, &image->info.shape));
    }
}

Test(tensor_filter, errors_name_what_is_wrong)
{
    static const struct {
        filter_case filter;
        size_t rank;
        clml_status status;
        const char *text;
    } WRONG[] = {
        {{BOX, U8, 3, 3, 0}, 1, CLML_ERROR_ARGUMENT, "not (2,)"},
        {{BOX, CLML_DTYPE_INT32, 3, 3, 0}, 2, CLML_ERROR_UNSUPPORTED, "not int32"},
        {{BOX, U8, 0, 3, 0}, 2, CLML_ERROR_ARGUMENT, "not 0x3"},
        {{ERODE, U8, 3, 4096, 0}, 2, CLML_ERROR_LIMIT, "not 3x4096"},
        {{GENERAL, U8, 3, 3, 5}, 2, CLML_ERROR_ARGUMENT, "5 is not a border"},
        {{GAUSSIAN, U8, 4, 3, 0}, 2, CLML_ERROR_ARGUMENT, "odd"},
        {{MEDIAN, U8, 257, 1, 0}, 2, CLML_ERROR_LIMIT, "not 257"},
        {{MEDIAN, F32, 7, 7, 0}, 2, CLML_ERROR_UNSUPPORTED, "needs uint8"},
        {{BILATERAL, U8, 3, 3, 0}, 3, CLML_ERROR_UNSUPPORTED, "uint8 with 2"},
    };
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *image = NULL;
    clml_tensor *out;
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        const clml_shape shape = {WRONG[i].rank, {2, 2, 2}};
        out = image = test_random_tensor(engine, WRONG[i].filter.dtype, &shape, 0, 1);
        ASSERT_FAILS(apply(&WRONG[i].filter, image, &out), WRONG[i].status, WRONG[i].text);
        cr_assert_null(out);
    }
    ASSERT_FAILS(clml_tensor_gaussian_blur(image, 0, 0, 1e30, 0, 0, &out, &test_error),
                 CLML_ERROR_LIMIT, "a sigma of 1e+30");
    ASSERT_FAILS(clml_tensor_gaussian_blur(image, 3, 3, NAN, 0, 0, &out, &test_error),
                 CLML_ERROR_ARGUMENT, "finite");
    clml_morphology_options options = CLML_MORPHOLOGY_OPTIONS_INIT;
    options.mask = (const uint8_t[]){0, 0, 0};
    ASSERT_FAILS(clml_tensor_erode(image, 3, 1, &options, &out, &test_error), CLML_ERROR_ARGUMENT,
                 "only zeros");
    options.anchor_y = 1;
    ASSERT_FAILS(clml_tensor_erode(image, 3, 1, &options, &out, &test_error), CLML_ERROR_ARGUMENT,
                 "(-1, 1) is outside the 3x1 window");
}

Test(tensor_filter, gives_a_structuring_element)
{
    uint8_t mask[6];
    ASSERT_OK(clml_structuring_element(CLML_ELEMENT_CROSS, 3, 2, 2, 0, mask, &test_error));
    cr_assert_arr_eq(mask, ((const uint8_t[]){1, 1, 1, 0, 0, 1}), sizeof mask);
    ASSERT_OK(clml_structuring_element(CLML_ELEMENT_RECTANGLE, 3, 2, -1, -1, mask, &test_error));
    cr_assert_null(memchr(mask, 0, sizeof mask));
    ASSERT_FAILS(clml_structuring_element(CLML_ELEMENT_CROSS, 0, 2, -1, -1, mask, &test_error),
                 CLML_ERROR_ARGUMENT, "not 0x2");
}

static const filter_case OTHER_CASES[] = {
    {GAUSSIAN, U8, 35, 35, CLML_BORDER_REFLECT},
    {GENERAL, CLML_DTYPE_FLOAT64, 9, 11, CLML_BORDER_WRAP},
    {SEPARABLE, F32, 33, 33, CLML_BORDER_CONSTANT},
    {SEPARABLE, CLML_DTYPE_INT16, 2, 7, CLML_BORDER_WRAP},
    {BOX, U8, 37, 3, CLML_BORDER_REPLICATE},
    {BOX, CLML_DTYPE_UINT16, 5, 7, CLML_BORDER_REFLECT},
    {BOX, F32, 41, 39, CLML_BORDER_CONSTANT},
    {ERODE, F32, 50, 34, CLML_BORDER_REFLECT_101},
    {ERODE_ELLIPSE, U8, 45, 45, CLML_BORDER_CONSTANT},
    {MEDIAN, F32, 3, 3, CLML_BORDER_REPLICATE},
    {MEDIAN, U8, 7, 7, CLML_BORDER_REPLICATE},
    {BILATERAL, F32, 9, 9, CLML_BORDER_CONSTANT},
};

static void check_all(clml_tensor_engine *engine, const clml_shape *shape)
{
    check_cases(engine, SMALL_WINDOWS, COUNT_OF(SMALL_WINDOWS), shape);
    check_cases(engine, LARGE_WINDOWS, COUNT_OF(LARGE_WINDOWS), shape);
    check_cases(engine, OTHER_CASES, COUNT_OF(OTHER_CASES), shape);
}

Test(slow_tensor_filter, single_and_long_sides_match_the_reference)
{
    check_all(test_engine(test_device(), NULL), SHAPE(1, 1));
    check_all(test_engine(test_device(), NULL), SHAPE(150, 1, 3));
    check_all(test_engine(test_device(), NULL), SHAPE(19, 2803, 3));
}

Test(slow_tensor_filter, large_groups_match_the_reference)
{
    check_all(test_engine(test_device(), TEST_GPU_SCHEDULE), SHAPE(37, 403, 3));
}

Test(slow_tensor_filter, an_image_larger_than_the_device_is_filtered_in_pieces)
{
    clml_tensor_engine *engine =
        test_engine_on(test_limited_context(test_device(), NULL, 1 << 20), 0);
    check_cases(engine, SMALL_WINDOWS, COUNT_OF(SMALL_WINDOWS), SHAPE(1100, 1000));
    check_cases(engine, LARGE_WINDOWS, COUNT_OF(LARGE_WINDOWS), SHAPE(1100, 1000));
}
