/* Tiled images against the same images untiled. */
#include <math.h>

#include "sift/device/device.h"
#include "sift/device/tile_geometry.h"
#include "sift/extracting.h"

TestSuite(sift_tiles, .timeout = 600);
TestSuite(kernels_sift_tiles, .timeout = 900);

/* Ends the context, and gives its figures without the stages. */
static clml_stats close_context(clml_context *context)
{
    const clml_stats figures = test_stats(context);
    clml_context_destroy(context);
    return figures;
}

static clml_features *extract_whole(const char *schedule, const clml_sift_options *options,
                                    const clml_image *image, uint64_t *peak)
{
    clml_context *context = test_context(test_device(), schedule);
    clml_features *features = sift_test_extract(context, options, image, NULL);
    const clml_stats stats = close_context(context);
    cr_assert_eq(stats.moved_bytes, 0, "the image was not whole");
    *peak = stats.peak_device_bytes;
    return features;
}

static void expect_under(uint64_t limit, const char *schedule, const clml_sift_options *options,
                         const clml_image *image, const clml_features *expected)
{
    clml_context *context = test_limited_context(test_device(), schedule, limit);
    clml_features *got = sift_test_extract(context, options, image, NULL);
    const clml_stats stats = close_context(context);
    sift_assert_identical(got, expected);
    cr_assert(stats.peak_device_bytes <= limit && stats.moved_bytes > 0);
    clml_features_free(got);
}

/* Frees the image, and gives the number of features. */
static size_t expect_under_a_quarter(const char *schedule, const clml_sift_options *options,
                                     clml_image image)
{
    uint64_t peak;
    clml_features *expected = extract_whole(schedule, options, &image, &peak);
    expect_under(peak / 4, schedule, options, &image, expected);
    const size_t count = expected->count;
    clml_features_free(expected);
    g_free((void *)image.data);
    return count;
}

Test(sift_tiles, a_quarter_of_the_need_gives_the_same_bytes)
{
    cr_assert_gt(expect_under_a_quarter("", NULL, sift_test_image(501, 403)), 1000);
    cr_assert_gt(expect_under_a_quarter(TEST_SCHEDULES[1], NULL, sift_test_image(403, 301)), 500);
}

Test(sift_tiles, each_option_and_shape_gives_the_same_bytes)
{
    const uint32_t sizes[][2] = {{333, 411}, {801, 603}, {7001, 13}, {21, 3001}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
        options.doubling = (i + 1) % 3;
        options.upright = i == 1;
        options.max_keypoints = i == 0 ? 300 : 0;
        cr_assert_gt(
            expect_under_a_quarter("", &options, sift_test_image(sizes[i][0], sizes[i][1])), 100);
    }
}

Test(sift_tiles, candidates_that_move_out_of_their_window_are_not_lost)
{
    /* Along ridges that barely vary, refinement takes long steps. */
    const clml_image image = sift_test_image(401, 303);
    uint8_t *pixels = (uint8_t *)image.data;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const double phase =
            0.7 * (double)(i % image.width) + 0.05 * floor((double)i / image.width);
        pixels[i] = (uint8_t)(128 + 100 * sin(phase) + g_rand_double_range(test_random(), 0, 2));
    }
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.edge_threshold = 1e9;
    options.upright = true;
    cr_assert_gt(expect_under_a_quarter("", &options, image), 1000);
}

Test(sift_tiles, the_largest_buffer_is_no_limit)
{
    const clml_image image = sift_test_image(401, 303);
    uint64_t peak;
    clml_features *expected = extract_whole("", NULL, &image, &peak);
    expect_under(2 * peak, "buffer=1", NULL, &image, expected);
    clml_features_free(expected);
    g_free((void *)image.data);
}

Test(sift_tiles, memory_may_run_out_at_any_step_and_queues_may_overflow)
{
    /* Dots every five pixels: far more keypoints than the queues are sized for. */
    const clml_image image = sift_test_image(251, 153);
    uint8_t *pixels = (uint8_t *)image.data;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        pixels[i] = pixels[i] / 4 + (i % image.width % 5 < 2 && i / image.width % 5 < 2 ? 190 : 0);
    }
    uint64_t peak;
    clml_features *expected = extract_whole("", NULL, &image, &peak);
    cr_assert_gt(expected->count, 4 * 251 * 153 / 128);
    const uint64_t descriptors = expected->count * CLML_SIFT_DESCRIPTOR_BYTES;
    const uint64_t limits[] = {peak - descriptors * 3 / 4, peak - descriptors * 3 / 2, peak / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        expect_under(limits[i], "", NULL, &image, expected);
    }
    clml_features_free(expected);
    g_free(pixels);
}

static clml_features *describe(clml_context *context, const clml_image *image,
                               const clml_keypoint *keypoints, size_t count)
{
    clml_sift *sift;
    clml_features *features;
    ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
    ASSERT_OK(clml_sift_describe(sift, image, keypoints, count, &features, &test_error));
    clml_sift_destroy(sift);
    return features;
}

Test(sift_tiles, given_keypoints_may_be_anywhere)
{
    const clml_image image = sift_test_image(401, 303);
    clml_keypoint given[600] = {{-4e6F, 50, 4, 0, 0, 0, 0},
                                {150, 100, 4e6F, 45, 0, 0, CLML_SIFT_LAYER_BY_SIZE}};
    for (size_t i = 2; i < G_N_ELEMENTS(given); i++) {
        given[i] = (clml_keypoint){.x = (float)g_rand_double_range(test_random(), -20, 420),
                                   .y = (float)g_rand_double_range(test_random(), -20, 320),
                                   .size = (float)(1 / g_rand_double_range(test_random(), 0.02, 1)),
                                   .angle = (float)i};
        /* A large keypoint on a base needs all that it covers in one tile. */
        given[i].layer = i % 2 && given[i].size < 8 ? 0 : CLML_SIFT_LAYER_BY_SIZE;
        given[i].octave = (int32_t)(i % 9);
    }
    clml_context *context = test_context(test_device(), "");
    clml_features *expected = describe(context, &image, given, G_N_ELEMENTS(given));
    context = test_limited_context(test_device(), "", close_context(context).peak_device_bytes / 4);
    clml_features *got = describe(context, &image, given, G_N_ELEMENTS(given));
    sift_assert_identical(got, expected);
    cr_assert_gt(close_context(context).moved_bytes, 0);
    clml_features_free(got);
    clml_features_free(expected);
    g_free((void *)image.data);
}

Test(sift_tiles, too_small_a_limit_is_named_and_the_extractor_goes_on)
{
    clml_image image = sift_test_image(401, 303);
    clml_context *context = test_limited_context(test_device(), "", 700 << 10);
    clml_sift *sift;
    clml_features *features;
    ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
    ASSERT_FAILS(clml_sift_extract(sift, &image, NULL, &features, &test_error), CLML_ERROR_MEMORY,
                 "memory limit");
    image = (clml_image){image.data, 32, 32, 401, CLML_PIXEL_GRAY8};
    ASSERT_OK(clml_sift_extract(sift, &image, NULL, &features, &test_error));
    uint64_t peak;
    clml_features *expected = extract_whole("", NULL, &image, &peak);
    sift_assert_identical(features, expected);
    clml_features_free(expected);
    clml_features_free(features);
    clml_sift_destroy(sift);
    clml_context_destroy(context);
    g_free((void *)image.data);
}

Test(sift_tiles, a_pyramid_that_only_just_fits_leaves_room_for_matching)
{
    const clml_image image = sift_test_image(101, 83);
    uint64_t peak;
    clml_features_free(extract_whole("", NULL, &image, &peak));
    clml_context *context = test_limited_context(test_device(), "", peak + (64 << 10));
    clml_sift *sift;
    clml_features *features;
    ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
    ASSERT_OK(clml_sift_extract(sift, &image, NULL, &features, &test_error));
    cr_assert_gt(rt_device_free_bytes(rt_context_device(context)), peak / 2);
    clml_features_free(features);
    clml_sift_destroy(sift);
    clml_context_destroy(context);
    g_free((void *)image.data);
}

/* The pool would give a buffer that was outgrown to any handle, while blurs are queued on it. */
Test(sift_tiles, the_blurs_keep_the_memory_that_they_started_with)
{
    const clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    sift_scales scales;
    ASSERT_OK(sift_scales_make(&options, &scales, &test_error));
    clml_context *context = test_context(test_device(), NULL);
    const clml_image image = sift_test_image(160, 120);
    void *state = NULL;
    ASSERT_OK(SIFT_DEVICE.create(context, context, &scales, &state, &test_error));
    sift_device *device = state;
    ASSERT_OK(SIFT_DEVICE.load(device, &image, &test_error));
    const size_t held = test_stats(context).device_bytes;
    ASSERT_OK(SIFT_DEVICE.build(device, &test_error));
    const size_t barrier_bytes = rt_buffer_footprint(sizeof(sched_grid_state));
    cr_expect_eq(test_stats(context).device_bytes, held + barrier_bytes);
    SIFT_DEVICE.destroy(device);
    clml_context_destroy(context);
    g_free((void *)image.data);
}

Test(sift_tiles, two_devices_share_an_image_only_if_told_or_it_pays_off)
{
    const char *devices = test_two_devices();
    const clml_image image = sift_test_image(401, 303);
    uint64_t peak;
    clml_features *expected = extract_whole("", NULL, &image, &peak);
    /* Under the first, the devices are too fast for so small an image to pay off. */
    const char *schedules[] = {"gflops=1000,bandwidth=200", "split=even", "split=shifting"};
    for (size_t i = 0; i < G_N_ELEMENTS(schedules); i++) {
        clml_context *context = test_limited_context(devices, schedules[i], i == 2 ? peak / 4 : 0);
        clml_features *got = sift_test_extract(context, NULL, &image, NULL);
        sift_assert_close(got, expected, 1, schedules[i]);
        if (g_str_equal(devices, "all")) { /* Twins. */
            sift_assert_identical(got, expected);
        }
        cr_assert_eq(close_context(context).moved_bytes > 0, i > 0);
        clml_features_free(got);
    }
    clml_features_free(expected);
    g_free((void *)image.data);
}

Test(sift_tiles, tiles_cover_the_octave_and_their_windows_fit)
{
    const clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    sift_scales scales;
    ASSERT_OK(sift_scales_make(&options, &scales, &test_error));
    GRand *random = test_random();
    for (int i = 0; i < 200; i++) {
        const sift_tile_budget budget = {g_rand_int_range(random, 30000, 300000), 4 << 20, 8,
                                         1 + i % 3, SIZE_MAX};
        sift_tiling tiling = {1, g_rand_int_range(random, 11, 3000),
                              g_rand_int_range(random, 11, 3000),
                              .margin = sift_detection_margin(&scales, 1)};
        cr_assert(sift_tiling_choose(&tiling, &scales, &budget));
        int64_t covered = 0;
        bool is_valid = true;
        for (size_t number = 0; number < tiling.columns * tiling.tile_rows; number++) {
            const sift_area tile = sift_tiling_tile(&tiling, number);
            const sift_area window = sift_tiling_window(&tiling, tile);
            covered += (int64_t)(tile.right - tile.left) * (tile.bottom - tile.top);
            is_valid &= sift_tiling_tile_at(&tiling, tile.left, tile.top) == number &&
                        sift_tiling_tile_at(&tiling, tile.right - 1, tile.bottom - 1) == number &&
                        (tile.left | tile.top | window.left | window.top) % 2 == 0 &&
                        (size_t)sift_plane_pitch(window.right - window.left, budget.vector) *
                                (window.bottom - window.top) <=
                            budget.plane_floats;
        }
        cr_assert(is_valid && covered == (int64_t)tiling.width * tiling.height, "%dx%d",
                  tiling.width, tiling.height);
    }
}

Test(kernels_sift_tiles, each_octave_as_one_tile_gives_the_same_bytes)
{
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.contrast_threshold = 0.01;
    sift_scales scales;
    ASSERT_OK(sift_scales_make(&options, &scales, &test_error));
    const sift_request request = {&scales, sift_test_image(26, 20),
                                  test_context(test_device(), "group=1,cache=off")};
    clml_features *expected = sift_test_extract(request.context, &options, &request.gray, NULL);
    cr_assert_geq(expected->count, 3);
    features_block *got;
    ASSERT_OK(sift_tiled_extract(&request, &got, &test_error));
    sift_assert_identical(&got->result, expected);
    clml_features_free(&got->result);
    clml_features_free(expected);
    clml_context_destroy(request.context);
    g_free((void *)request.gray.data);
}

static void expect_only_the_fastest_works(const char *devices)
{
    clml_context *context = test_context(devices, "");
    size_t rooms[CLML_MAX_DEVICES] = {0};
    size_t fastest = 0;
    for (size_t i = 0; rt_context_device_at(context, i); i++) {
        rooms[i] = rt_device_free_bytes(rt_context_device_at(context, i));
        fastest =
            clml_context_share(context, i) > clml_context_share(context, fastest) ? i : fastest;
    }
    clml_sift *sift;
    clml_features *features;
    const clml_image image = sift_test_image(120, 90);
    ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
    ASSERT_OK(clml_sift_extract(sift, &image, NULL, &features, &test_error));
    for (size_t i = 0; rt_context_device_at(context, i); i++) {
        cr_expect_eq(rt_device_free_bytes(rt_context_device_at(context, i)) < rooms[i],
                     i == fastest);
    }
    clml_features_free(features);
    g_free((void *)image.data);
    clml_sift_destroy(sift);
    clml_context_destroy(context);
}

Test(sift_tiles, an_undivided_image_goes_to_the_fastest_device)
{
    g_setenv("POCL_DEVICES", "basic pthread", TRUE); /* One core, and all. */
    if (clml_check_device("1", NULL) != CLML_OK) {
        cr_skip_test("needs PoCL");
    }
    expect_only_the_fastest_works("0,1");
    expect_only_the_fastest_works("1,0");
}
