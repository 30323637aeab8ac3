/* Template matching, stereo and motion: devices against the reference, and what is refused. */
#include <math.h>

#include "tensor/tensors.h"

TestSuite(tensor_block_match, .fini = test_destroy_kept, .timeout = 240);
TestSuite(slow_tensor_block_match, .fini = test_destroy_kept, .timeout = 1200);
TestSuite(kernels_tensor_block_match, .fini = test_destroy_kept, .timeout = 600);

static const char *const SCHEDULES[] = {NULL, TEST_GPU_SCHEDULE};

static clml_tensor *noise(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape)
{
    return test_random_tensor(engine, dtype, shape, 0, 255);
}

static clml_tensor *crop(clml_tensor *picture, int64_t y, int64_t x, int64_t height, int64_t width)
{
    clml_tensor *rows;
    clml_tensor *part;
    ASSERT_OK(clml_tensor_slice(picture, 0, y, y + height, 1, &rows, &test_error));
    ASSERT_OK(clml_tensor_slice(test_keep(rows), 1, x, x + width, 1, &part, &test_error));
    return test_keep(part);
}

static clml_tensor *on_reference(clml_tensor *tensor)
{
    static clml_tensor_engine *reference;
    reference = reference ? reference : test_engine("ref", NULL);
    return test_tensor_in(reference, tensor);
}

static clml_tensor *match(clml_tensor *image, clml_tensor *pattern, clml_template_method method)
{
    clml_tensor *scores;
    ASSERT_OK(clml_tensor_match_template(image, pattern, method, &scores, &test_error));
    return test_keep(scores);
}

/* The template is cut from (2, 1). */
static clml_tensor *compare_template(clml_tensor *image, int64_t height, int64_t width,
                                     clml_template_method method)
{
    clml_tensor *pattern = crop(image, 1, 2, height, width);
    clml_tensor *scores = match(image, pattern, method);
    /* Integer sums are exact, and then rounded. Products of floats with both signs cancel. */
    const bool is_exact = image->info.dtype == CLML_DTYPE_UINT8;
    const double tolerance = is_exact ? 1e-6 : method == CLML_TEMPLATE_CCOEFF ? 0.1 : 2e-5;
    test_assert_tensors_close(scores, match(on_reference(image), on_reference(pattern), method),
                              tolerance, test_format("method %d", method));
    return scores;
}

static clml_tensor *compare_stereo(clml_tensor_engine *engine, int64_t height, int64_t width,
                                   const clml_stereo_options *options)
{
    clml_tensor *scene = noise(engine, CLML_DTYPE_UINT8, SHAPE(height, width + 7));
    clml_tensor *left = crop(scene, 0, 0, height, width);
    clml_tensor *right = crop(scene, 0, 7, height, width);
    clml_tensor *got;
    clml_tensor *expected;
    ASSERT_OK(clml_tensor_block_stereo(left, right, options, &got, &test_error));
    ASSERT_OK(clml_tensor_block_stereo(on_reference(left), on_reference(right), options, &expected,
                                       &test_error));
    test_assert_tensors_close(test_keep(got), test_keep(expected), 0, "disparities");
    return got;
}

static clml_tensor *compare_motion(clml_tensor *before, clml_tensor *after, uint32_t block,
                                   uint32_t range)
{
    const clml_motion_options options = {sizeof options, block, range};
    clml_tensor *got[2];
    clml_tensor *expected[2];
    ASSERT_OK(clml_tensor_block_motion(before, after, &options, got, got + 1, &test_error));
    ASSERT_OK(clml_tensor_block_motion(on_reference(before), on_reference(after), &options,
                                       expected, expected + 1, &test_error));
    for (size_t i = 0; i < 2; i++) {
        test_assert_tensors_close(test_keep(got[i]), test_keep(expected[i]), 0,
                                  i ? "costs" : "shifts");
    }
    return got[0];
}

Test(tensor_block_match, finds_a_template)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_tensor *image = noise(engine, CLML_DTYPE_UINT8, SHAPE(37, 75, 3));
    const clml_template_method method = CLML_TEMPLATE_CCOEFF_NORMED;
    clml_tensor *scores = on_reference(compare_template(image, 7, 10, method));
    clml_template_place place;
    ASSERT_OK(clml_tensor_best_place(scores, method, &place, &test_error));
    cr_assert(place.x == 2 && place.y == 1 && fabs(place.score - 1) < 1e-6);
}

Test(tensor_block_match, takes_the_first_best_number)
{
    const double values[] = {NAN, 3, 7, 7, 1, 1};
    clml_tensor *scores =
        test_tensor(test_engine("ref", NULL), CLML_DTYPE_FLOAT32, SHAPE(2, 3), values);
    clml_template_place place;
    ASSERT_OK(clml_tensor_best_place(scores, CLML_TEMPLATE_CCORR, &place, &test_error));
    cr_assert(place.x == 2 && place.y == 0 && place.score == 7);
    ASSERT_OK(clml_tensor_best_place(scores, CLML_TEMPLATE_SQDIFF, &place, &test_error));
    cr_assert(place.x == 1 && place.y == 1 && place.score == 1);
}

Test(tensor_block_match, finds_disparities)
{
    clml_tensor *got = compare_stereo(test_engine(test_device(), NULL), 61, 290, NULL);
    cr_assert_float_eq(test_values(got)[30 * 290 + 150], 7 * CLML_DISPARITY_SCALE, 1);
}

Test(tensor_block_match, finds_motion)
{
    for (size_t i = 0; i < COUNT_OF(SCHEDULES); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), SCHEDULES[i]);
        clml_tensor *scene = noise(engine, CLML_DTYPE_UINT8, SHAPE(40, 70));
        const double *shifts = test_values(
            compare_motion(crop(scene, 2, 0, 32, 64), crop(scene, 0, 3, 32, 64), 16, 4));
        cr_assert(shifts[2] == -3 && shifts[3] == 2);

        clml_tensor *flat = test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(32, 64), 9, 9);
        shifts = test_values(compare_motion(flat, flat, 16, 4));
        cr_assert_arr_eq(shifts, (double[16]){0}, sizeof(double[16]));
    }
}

Test(tensor_block_match, names_what_is_wrong)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    clml_tensor *grey = noise(engine, CLML_DTYPE_UINT8, SHAPE(20, 30));
    clml_tensor *tall = noise(engine, CLML_DTYPE_UINT8, SHAPE(21, 3));
    clml_tensor *real = noise(engine, CLML_DTYPE_FLOAT32, SHAPE(20, 30));
    clml_tensor *wide = noise(engine, CLML_DTYPE_UINT8, SHAPE(1, 20000));
    const clml_status wrong = CLML_ERROR_ARGUMENT;
    clml_tensor *out;
    ASSERT_FAILS(clml_tensor_match_template(grey, tall, 0, &out, &test_error), wrong, "(21, 3)");
    ASSERT_FAILS(clml_tensor_match_template(grey, real, 0, &out, &test_error), wrong, "float32 of");
    ASSERT_FAILS(clml_tensor_match_template(grey, grey, 6, &out, &test_error), wrong, "not 6");
    ASSERT_FAILS(clml_tensor_match_template(wide, wide, 0, &out, &test_error), CLML_ERROR_LIMIT,
                 "(1, 20000)");
    ASSERT_FAILS(clml_tensor_block_stereo(grey, tall, NULL, &out, &test_error), wrong, "(21, 3)");
    ASSERT_FAILS(clml_tensor_block_stereo(grey, grey, NULL, &out, &test_error), wrong, "not 21");
    clml_stereo_options stereo = CLML_STEREO_OPTIONS_INIT;
    stereo.disparities = 24;
    ASSERT_FAILS(clml_tensor_block_stereo(grey, grey, &stereo, &out, &test_error), wrong, "of 16");
    stereo.disparities = 4096;
    ASSERT_FAILS(clml_tensor_block_stereo(grey, grey, &stereo, &out, &test_error), wrong, "2048");
    const clml_motion_options motion = {sizeof motion, 0, 1};
    ASSERT_FAILS(clml_tensor_block_motion(grey, grey, &motion, &out, NULL, &test_error), wrong,
                 "block_size");
    cr_assert_null(out);
}

Test(slow_tensor_block_match, scores_by_every_method)
{
    for (size_t i = 0; i < COUNT_OF(SCHEDULES); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), SCHEDULES[i]);
        for (int method = 0; method <= CLML_TEMPLATE_CCOEFF_NORMED; method++) {
            compare_template(noise(engine, CLML_DTYPE_UINT8, SHAPE(50, 90)), 13, 33, method);
            compare_template(noise(engine, CLML_DTYPE_FLOAT32, SHAPE(30, 41, 2)), 4, 9, method);
        }
        /* Nearly flat and bright, which is where sums of squares cancel. */
        compare_template(test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(50, 90), 254, 255), 13,
                         33, CLML_TEMPLATE_CCOEFF_NORMED);
        compare_template(test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(30, 41, 2), 250, 255),
                         4, 9, CLML_TEMPLATE_CCOEFF_NORMED);
    }
}

Test(slow_tensor_block_match, tells_flat_templates_from_faint_ones)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const clml_template_method method = CLML_TEMPLATE_CCOEFF_NORMED;
    const clml_dtype dtypes[] = {CLML_DTYPE_UINT8, CLML_DTYPE_FLOAT32};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        clml_tensor *image = noise(engine, dtypes[i], SHAPE(30, 41, 2));
        clml_tensor *flat = test_random_tensor(engine, dtypes[i], SHAPE(4, 9, 2), 250, 250);
        clml_tensor *ones = test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(27, 33), 1, 1);
        test_assert_tensors_close(match(image, flat, method), ones, 0, "a flat template");
    }
    clml_tensor *image = noise(engine, CLML_DTYPE_FLOAT32, SHAPE(30, 41, 2));
    clml_tensor *faint =
        test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(4, 9, 2), 250, 250.01);
    test_assert_tensors_close(match(image, faint, method),
                              match(on_reference(image), on_reference(faint), method), 2e-5,
                              "a faint template");
}

Test(slow_tensor_block_match, sums_past_32_bits)
{
    for (size_t i = 0; i < COUNT_OF(SCHEDULES); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), SCHEDULES[i]);
        clml_tensor *square =
            test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(310, 320), 250, 255);
        compare_template(square, 301, 300, CLML_TEMPLATE_SQDIFF);
        compare_template(square, 301, 300, CLML_TEMPLATE_CCOEFF_NORMED);
        compare_template(test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(7, 9004, 4), 250, 255),
                         5, 9000, CLML_TEMPLATE_SQDIFF);
    }
}

Test(slow_tensor_block_match, matches_stereo_under_every_schedule)
{
    const clml_stereo_options wide_costs = {sizeof wide_costs, 32, -20, 41, 63, 50000, 5};
    const clml_stereo_options many = {sizeof many, 1024, 9, 5, 31, 10, 0};
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        clml_tensor_engine *engine = test_engine(test_device(), TEST_SCHEDULES[i]);
        compare_stereo(engine, 90, 231, &wide_costs);
        compare_stereo(engine, 12, 1200, &many);
        compare_stereo(engine, 22, 50, NULL);
    }
}

Test(slow_tensor_block_match, searches_partial_blocks_and_long_ranges)
{
    for (size_t i = 0; i < COUNT_OF(SCHEDULES); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), SCHEDULES[i]);
        clml_tensor *a = noise(engine, CLML_DTYPE_UINT8, SHAPE(45, 139));
        clml_tensor *b = noise(engine, CLML_DTYPE_UINT8, SHAPE(45, 139));
        compare_motion(a, b, 16, 16);
        compare_motion(a, b, 40, 3);
        compare_motion(crop(a, 0, 0, 2, 70), crop(b, 0, 0, 2, 70), 1, 255);
        compare_motion(crop(a, 0, 0, 0, 70), crop(b, 0, 0, 0, 70), 8, 1);
    }
}

/* Black and white pictures have many equal costs. Costs of 20 x 20 pixels pass 16 bits. */
Test(slow_tensor_block_match, ranks_equal_and_large_costs)
{
    for (size_t i = 0; i < COUNT_OF(SCHEDULES); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), SCHEDULES[i]);
        compare_motion(test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(40, 60), 0, 1),
                       test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(40, 60), 0, 1), 4, 5);
        compare_motion(test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(40, 60), 0, 20),
                       test_random_tensor(engine, CLML_DTYPE_UINT8, SHAPE(40, 60), 230, 255), 20,
                       2);
    }
}

Test(kernels_tensor_block_match, matches_stereo)
{
    const clml_stereo_options options = {sizeof options, 16, -3, 5, 31, 10, 15};
    compare_stereo(test_engine(test_device(), TEST_GPU_SCHEDULE), 8, 30, &options);
}

Test(kernels_tensor_block_match, matches_motion_in_words)
{
    clml_tensor_engine *engine = test_engine(test_device(), TEST_GPU_SCHEDULE);
    compare_motion(noise(engine, CLML_DTYPE_UINT8, SHAPE(8, 12)),
                   noise(engine, CLML_DTYPE_UINT8, SHAPE(8, 12)), 4, 4);
}
