/* Full-size runs against OpenCV's recorded features, and those that compile many kernels. */
#include <stdlib.h>
#include <string.h>

#include "sift/extracting.h"

TestSuite(slow_sift, .timeout = 1800);

static clml_picture *load_photo(const char *name)
{
    clml_picture *picture;
    ASSERT_OK(clml_picture_load(test_data_path(test_format("sift/%s", name)), NULL, &picture,
                                &test_error));
    return picture;
}

static void check_counts(const char *device)
{
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("sift/expected.tsv"), &table, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    clml_context *context = test_context(device, NULL);
    size_t images = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "image\t") ||
            (images++ % 6 != 0 && g_getenv("CLML_TEST_SAMPLE"))) {
            continue;
        }
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        const long expected = strtol(cells[5], NULL, 10);
        clml_picture *photo = load_photo(cells[1]);
        clml_features *first = sift_test_extract(context, NULL, &photo->image, NULL);
        clml_features *second = sift_test_extract(context, NULL, &photo->image, NULL);
        cr_expect_leq(200 * labs((long)first->count - expected), expected, "%s: %zu for %ld",
                      cells[1], first->count, expected);
        cr_log_info("%s on %s: %zu for %ld", cells[1], device, first->count, expected);
        sift_assert_identical(first, second);
        clml_features_free(first);
        clml_features_free(second);
        clml_picture_free(photo);
    }
    cr_assert_eq(images, 18);
    clml_context_destroy(context);
}

Test(slow_sift, the_reference_finds_as_many_as_opencv)
{
    check_counts("ref");
}

Test(slow_sift, the_device_finds_as_many_as_opencv)
{
    check_counts(test_device());
}

Test(slow_sift, features_are_opencvs)
{
    clml_features *expected;
    ASSERT_OK(clml_features_load(test_data_path("sift/graf/img1.features.tsv"), NULL, &expected,
                                 &test_error));
    clml_picture *photo = load_photo("graf/img1.png");
    const char *devices[] = {"ref", test_device()};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        clml_context *context = test_context(devices[i], NULL);
        clml_features *got = sift_test_extract(context, NULL, &photo->image, NULL);
        const size_t tight = sift_count_tight(got, expected, 1);
        cr_log_info("%zu of %zu are tight on %s", tight, expected->count, devices[i]);
        cr_assert(expected->count == 2674 && 100 * tight >= 99 * expected->count, "%zu tight on %s",
                  tight, devices[i]);
        clml_features_free(got);
        clml_context_destroy(context);
    }
    clml_picture_free(photo);
    clml_features_free(expected);
}

Test(slow_sift, every_schedule_agrees_with_the_reference)
{
    clml_image image = sift_test_image(700, 300);
    for (size_t i = 2; i < (g_getenv("CLML_TEST_SAMPLE") ? 3 : TEST_SCHEDULE_COUNT); i++) {
        clml_context *context = test_context(test_device(), TEST_SCHEDULES[i]);
        cr_assert_gt(sift_assert_agreement(context, NULL, &image, TEST_SCHEDULES[i]), 500);
        clml_context_destroy(context);
    }
    g_free((void *)image.data);
}

Test(slow_sift, other_scale_spaces_agree_with_the_reference)
{
    const double cases[][2] = {{4, 1.3}, {1, 1.6}, {8, 0.9}}; /* Layers and sigma. */
    clml_image image = sift_test_image(400, 300);
    clml_context *context = test_context(test_device(), NULL);
    for (size_t i = 0; i < (g_getenv("CLML_TEST_SAMPLE") ? 1 : G_N_ELEMENTS(cases)); i++) {
        clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
        options.layers = (uint32_t)cases[i][0];
        options.sigma = cases[i][1];
        cr_assert_gt(sift_assert_agreement(context, &options, &image,
                                           test_format("%u layers", options.layers)),
                     50);
    }
    clml_context_destroy(context);
    g_free((void *)image.data);
}

Test(slow_sift, a_24_megapixel_photo_fits_3_gb_in_buffers_of_1_gb)
{
    if (g_getenv("CLML_TEST_SAMPLE")) {
        cr_skip_test("not in the sample");
    }
    clml_picture *tile = load_photo("lake_1920x1080.jpg");
    g_autofree uint8_t *pixels = g_malloc(6000 * 4000);
    for (size_t i = 0; i < 6000 * 4000; i++) {
        pixels[i] = tile->pixels[i / 6000 % 1080 * 1920 + i % 6000 % 1920];
    }
    const clml_image image = {pixels, 6000, 4000, 0, CLML_PIXEL_GRAY8};
    clml_features *results[2];
    for (size_t i = 0; i < 2; i++) {
        clml_context *context = test_context(test_device(), i == 0 ? "" : "buffer=953");
        results[i] = sift_test_extract(context, NULL, &image, NULL);
        clml_stats *stats;
        ASSERT_OK(clml_context_get_stats(context, &stats, &test_error));
        cr_log_info("%zu features in %.0f MB", results[i]->count,
                    (double)stats->peak_device_bytes / 1e6);
        cr_assert_leq(stats->peak_device_bytes, 3000000000);
        clml_stats_free(stats);
        clml_context_destroy(context);
    }
    cr_assert_gt(results[0]->count, 10 * 18804);
    sift_assert_identical(results[0], results[1]);
    clml_features_free(results[0]);
    clml_features_free(results[1]);
    clml_picture_free(tile);
}
