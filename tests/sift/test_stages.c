/* The device against the reference, stage by stage, on inputs small enough for Oclgrind. */
#include <math.h>

#include "sift/device/device.h"
#include "sift/extracting.h"
#include "sift/reference/reference.h"

TestSuite(kernels_sift, .timeout = 900);

static float largest_difference(const sift_workspace *workspace, const sift_plane *plane,
                                const sift_ref_plane *expected)
{
    const size_t count = (size_t)plane->pitch * plane->height;
    g_autofree float *pixels = g_new(float, count);
    ASSERT_OK(rt_download(workspace->stream, workspace->segments[plane->segment],
                          plane->offset * sizeof(float), pixels, count * sizeof(float),
                          &test_error));
    ASSERT_OK(rt_finish(workspace->stream, &test_error));
    cr_assert(plane->width == expected->width && plane->height == expected->height);
    float largest = 0;
    for (size_t i = 0; i < (size_t)plane->width * plane->height; i++) {
        const float difference =
            fabsf(pixels[i / plane->width * plane->pitch + i % plane->width] - expected->pixels[i]);
        largest = difference <= largest ? largest : difference;
    }
    return largest;
}

static void check_planes(const char *schedule, clml_sift_doubling doubling, uint32_t width,
                         uint32_t height)
{
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.doubling = doubling;
    sift_scales scales;
    ASSERT_OK(sift_scales_make(&options, &scales, &test_error));
    clml_image image = sift_test_image(width, height);
    sift_ref_pyramid expected = {0};
    ASSERT_OK(sift_ref_build(&expected, &scales, &image, &test_error));

    /* Only a whole pyramid can be read back, and a slow GPU would cut even these. */
    clml_context *context = test_context(test_device(), test_format("%s,watchdog=off", schedule));
    void *state = NULL;
    ASSERT_OK(SIFT_DEVICE.create(context, context, &scales, &state, &test_error));
    sift_device *device = state;
    ASSERT_OK(SIFT_DEVICE.load(device, &image, &test_error));
    ASSERT_OK(SIFT_DEVICE.build(device, &test_error));
    const sift_workspace *workspace = &device->workspace;
    cr_assert(expected.octaves > 0 && workspace->plan.octaves == expected.octaves);
    for (uint32_t i = 0; i < expected.octaves * scales.planes; i++) {
        const uint32_t layer = i % scales.planes;
        const bool is_reused =
            i < scales.planes && expected.octaves > 1 && (layer == 0 || layer > options.layers);
        if (!is_reused) {
            /* A float near 255 has steps of 1.5e-5, and each plane is a few dozen sums deep. */
            const float difference = largest_difference(workspace, &workspace->plan.planes[i],
                                                        &expected.planes[i / scales.planes][layer]);
            cr_assert_leq(difference, 3e-4F, "plane %u of %ux%u under \"%s\" is off by %g", i,
                          width, height, schedule, difference);
        }
    }
    SIFT_DEVICE.destroy(device);
    clml_context_destroy(context);
    sift_ref_free(&expected);
    g_free((void *)image.data);
}

Test(kernels_sift, planes_for_each_doubling_and_edge_size)
{
    check_planes("", CLML_SIFT_DOUBLING_OPENCV, 6, 6);
    check_planes("", CLML_SIFT_DOUBLING_PRECISE, 11, 17);
    check_planes("", CLML_SIFT_DOUBLING_NONE, 65, 23);
    check_planes(TEST_SCHEDULES[1], CLML_SIFT_DOUBLING_NONE, 67, 22);
    check_planes("group=4,cache=on", CLML_SIFT_DOUBLING_OPENCV, 35, 9); /* Several columns each. */
}

Test(kernels_sift, features_with_the_schedules_of_a_gpu_and_a_cpu)
{
    clml_image image = sift_test_image(26, 20);
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.contrast_threshold = 0.01;
    const char *schedules[] = {TEST_SCHEDULES[1], "group=1,cache=off"};
    for (size_t i = 0; i < G_N_ELEMENTS(schedules); i++) {
        clml_context *context = test_context(test_device(), schedules[i]);
        cr_assert_geq(sift_assert_agreement(context, &options, &image, schedules[i]), 3);
        clml_context_destroy(context);
    }
    g_free((void *)image.data);
}

TestSuite(sift_plan, .timeout = 60);

Test(sift_plan, a_24_megapixel_photo_takes_under_3_gb_in_buffers_of_1_gb)
{
    const clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    sift_scales scales;
    ASSERT_OK(sift_scales_make(&options, &scales, &test_error));
    g_autofree sift_plan *plan = g_new0(sift_plan, 1);
    sift_plan_limits limits = {8, 1000000000, {100, 2, 2}, 256};
    ASSERT_OK(sift_plan_make(plan, &scales, 6000, 4000, &limits, &test_error));
    size_t bytes = 0;
    for (size_t i = 0; i < SIFT_SEGMENTS; i++) {
        cr_assert_leq(plan->segment_floats[i] * sizeof(float), limits.buffer_bytes);
        bytes += plan->segment_floats[i] * sizeof(float);
    }
    cr_assert_leq(bytes, 2400000000);

    limits.buffer_bytes = 256 << 20;
    ASSERT_FAILS(sift_plan_make(plan, &scales, 6000, 4000, &limits, &test_error), CLML_ERROR_MEMORY,
                 "planes of 368 MB");
}
