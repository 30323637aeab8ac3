/* When "auto" starts a device. */
#include <math.h>

#include "support/support.h"

TestSuite(auto_device, .timeout = 60);

static clml_status create(const char *device, clml_job job, clml_context **out)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = device;
    options.schedule = "";
    options.cache_dir = test_temp_path("cache");
    options.job = job;
    return clml_context_create(&options, out, &test_error);
}

static int32_t chosen_index(const char *device, clml_job job)
{
    clml_context *context = NULL;
    ASSERT_OK(create(device, job, &context));
    const int32_t index = clml_context_device(context, 0)->index;
    clml_context_destroy(context);
    return index;
}

Test(auto_device, the_estimate_alone_decides_and_nothing_is_stored)
{
    cr_assert_eq(chosen_index("auto", (clml_job){0.49, 1, 0}), -1);
    cr_assert_eq(chosen_index("auto", (clml_job){0.5, 1, 0}), 0);
    cr_assert_eq(chosen_index("auto", (clml_job){0.49, 1, CLML_JOB_REPEATABLE}), -1);
    cr_assert_eq(chosen_index("auto", (clml_job){0.5, 1, CLML_JOB_REPEATABLE}), 0);
    cr_assert_not(g_file_test(test_temp_path("cache"), G_FILE_TEST_EXISTS));
}

Test(auto_device, long_and_unknown_jobs_take_the_device)
{
    cr_assert_eq(chosen_index("auto", (clml_job){0}), 0);
    cr_assert_eq(chosen_index("auto", (clml_job){CLML_LONG_JOB_SECONDS, 1, 0}), 0);
    cr_assert_eq(chosen_index("auto", (clml_job){INFINITY, 1, 0}), 0);
}

Test(auto_device, a_named_device_ignores_the_estimate)
{
    cr_assert_eq(chosen_index("0", (clml_job){0.1, 1, 0}), 0);
    cr_assert_eq(chosen_index("ref", (clml_job){9, 1, 0}), -1);
}

Test(auto_device, an_invalid_job_is_refused)
{
    clml_context *context = NULL;
    ASSERT_FAILS(create("auto", (clml_job){NAN, 1, 0}, &context), CLML_ERROR_ARGUMENT, "seconds");
    ASSERT_FAILS(create("auto", (clml_job){1, 1, 2}, &context), CLML_ERROR_ARGUMENT, "job flags");
}

Test(auto_device, estimates_add_up_and_follow_the_options)
{
    clml_job one = {0};
    clml_job coarse = {0};
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_width = options.min_height = 200;
    ASSERT_OK(clml_face_estimate(&one, NULL, 640, 480, NULL, &test_error));
    ASSERT_OK(clml_face_estimate(&coarse, NULL, 640, 480, &options, &test_error));
    cr_assert(coarse.seconds < one.seconds / 10 && coarse.kind != 0);

    clml_job sum = one;
    options.scale_factor = 1;
    ASSERT_FAILS(clml_face_estimate(&sum, NULL, 640, 480, &options, &test_error),
                 CLML_ERROR_ARGUMENT, "scale factor");
    ASSERT_OK(clml_face_estimate(&sum, NULL, 640, 480, NULL, &test_error));
    cr_assert(sum.seconds == 2 * one.seconds);
    clml_job others = {0};
    ASSERT_OK(clml_match_estimate(&others, 1000, &test_error));
    const double matching = others.seconds;
    ASSERT_OK(clml_sift_estimate(&others, 64, 48, NULL, &test_error));
    cr_assert(matching > 0 && others.seconds > matching && others.kind != 0);
}
