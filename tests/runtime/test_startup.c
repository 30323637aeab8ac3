/* When "auto" starts a device. Histories are made up, so nothing here depends on a clock. */
#include <math.h>
#include <string.h>

#include "runtime/startup.h"
#include "support/support.h"

TestSuite(startup, .timeout = 60);

static const clml_device_info GPU = {.type = CLML_DEVICE_GPU, .compute_units = 100};
static const clml_device_info CPU = {.type = CLML_DEVICE_CPU, .compute_units = 1};
static const startup_history COLD = {0};

static bool takes_device(double seconds, uint64_t flags, startup_history history)
{
    return startup_choose(&(clml_job){seconds, 1, flags}, &history).takes_device;
}

static startup_history warm(const clml_device_info *device, double start_seconds)
{
    startup_history history = {.pace = 1, .start_seconds = start_seconds};
    startup_note_device(&history, device, &(startup_costs){.open_seconds = start_seconds});
    return history;
}

/* How many such jobs go to the reference before one takes the device; at most 1000. */
static unsigned count_on_reference(double seconds, startup_history history)
{
    unsigned count = 0;
    for (; count < 1000 && !takes_device(seconds, 0, history); count++) {
        startup_note_reference(&history, &(clml_job){seconds, 1, 0}, seconds, false);
    }
    return count;
}

Test(startup, long_and_unknown_jobs_take_the_device)
{
    cr_assert(startup_choose(&(clml_job){0}, &COLD).takes_device);
    cr_assert(takes_device(INFINITY, 0, COLD));
    cr_assert(takes_device(CLML_LONG_JOB_SECONDS, 0, warm(&GPU, 60)));
}

Test(startup, a_short_job_takes_what_finishes_first)
{
    cr_assert_not(takes_device(1.5, 0, COLD));
    cr_assert(startup_choose(&(clml_job){3, 1, 0}, &COLD).needs_gpu);
    cr_assert(takes_device(0.4, 0, warm(&GPU, 0.3)));
    cr_assert_not(takes_device(0.4, 0, warm(&GPU, 0.6)));
    cr_assert_not(takes_device(0.4, 0, warm(&CPU, 0.3)));
    cr_assert(takes_device(0.4, 0, warm(&CPU, 0.1)));

    startup_history slow_host = warm(&GPU, 0.5);
    startup_note_reference(&slow_host, &(clml_job){0.4, 1, 0}, 0.8, false);
    cr_assert(takes_device(0.4, 0, slow_host));
}

Test(startup, a_repeatable_job_goes_by_its_size_alone)
{
    const startup_history histories[] = {COLD, warm(&GPU, 0.01), warm(&GPU, 9), {9, 0, 0, 999, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(histories); i++) {
        cr_assert_not(takes_device(0.4, CLML_JOB_REPEATABLE, histories[i]));
        cr_assert(takes_device(0.6, CLML_JOB_REPEATABLE, histories[i]));
    }
    cr_assert_null(startup_history_path("cache", "", &(clml_job){1, 1, CLML_JOB_REPEATABLE}));
}

Test(startup, many_short_jobs_reach_the_device_unless_it_cannot_gain)
{
    cr_assert_eq(count_on_reference(0.45, COLD), 13);
    const unsigned until_retrial = count_on_reference(0.45, warm(&GPU, 2));
    cr_assert(until_retrial > 100 && until_retrial < 1000);
    cr_assert_eq(count_on_reference(0.08, COLD), 1000);
}

Test(startup, a_close_race_is_timed_again)
{
    const clml_job job = {0.4, 1, 0};
    const startup_costs costs = {.open_seconds = 0.35};
    startup_history history = {0};
    startup_note_device(&history, &GPU, &costs);
    cr_assert_not(takes_device(0.4, 0, history));
    cr_assert(takes_device(2, 0, history));
    startup_note_reference(&history, &job, 0.45, true);
    cr_assert_eq(history.forgone_seconds, 0);
    unsigned runs = 0;
    for (; runs < 1000 && takes_device(0.4, 0, history); runs++) {
        startup_note_device(&history, &GPU, &costs);
    }
    cr_assert_eq(runs, 30);
}

Test(startup, compiling_and_stalls_do_not_count_against_the_device)
{
    startup_history history = {.pace = 1};
    startup_note_device(&history, &GPU, &(startup_costs){0.42, 0, 8, true});
    cr_assert(takes_device(0.4, 0, history));
    startup_note_device(&history, &GPU, &(startup_costs){0.2, 0, 0.01, false});
    startup_note_device(&history, &GPU, &(startup_costs){60, 0, 0.01, false});
    cr_assert(takes_device(0.4, 0, history));
    history = warm(&GPU, 3);
    startup_note_device(&history, &GPU, &(startup_costs){0.2, 0, 0.01, false});
    cr_assert(takes_device(0.4, 0, history));
}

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

Test(startup, a_context_reads_the_history_of_its_kind_and_adds_to_it)
{
    const clml_job job = {0.4, 1, 0};
    g_autofree char *path = startup_history_path(test_temp_path("cache"), "", &job);
    cr_assert_eq(chosen_index("ref", job), -1);
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
    cr_assert_eq(chosen_index("auto", job), -1);
    cr_assert_gt(startup_history_load(path).pace, 0);
    cr_assert_eq(chosen_index("0", job), 0);
    cr_assert_eq(startup_history_load(path).start_seconds, 0, "it loaded no kernels");

    const startup_history quick = warm(&GPU, 0.1);
    startup_history_store(path, &quick);
    cr_assert_eq(chosen_index("auto", job), 0);
    cr_assert_eq(chosen_index("auto", (clml_job){0.4, 3, 0}), -1);
    startup_history_store(path, &(startup_history){NAN, 0.1, 0, 0, 0});
    cr_assert_eq(chosen_index("auto", job), -1);

    clml_context *context = NULL;
    ASSERT_FAILS(create("auto", (clml_job){NAN, 1, 0}, &context), CLML_ERROR_ARGUMENT, "seconds");
    ASSERT_FAILS(create("auto", (clml_job){1, 1, 2}, &context), CLML_ERROR_ARGUMENT, "job flags");
}

Test(startup, a_job_of_middling_length_compiles_only_for_a_gpu)
{
    clml_device_list *list = NULL;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    const bool has_gpu = list->count > 0 && list->devices[0]->type == CLML_DEVICE_GPU;
    clml_device_list_free(list);
    cr_assert_eq(chosen_index("auto", (clml_job){3, 1, 0}), has_gpu ? 0 : -1);
}

Test(startup, estimates_add_up_and_follow_the_options)
{
    clml_job one = {0};
    clml_job coarse = {0};
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_width = options.min_height = 200;
    ASSERT_OK(clml_face_estimate(&one, NULL, 640, 480, NULL, &test_error));
    ASSERT_OK(clml_face_estimate(&coarse, NULL, 640, 480, &options, &test_error));
    cr_assert(coarse.seconds < one.seconds / 10 && coarse.kind == one.kind && one.flags == 0);

    clml_job sum = one;
    options.scale_factor = 1;
    ASSERT_FAILS(clml_face_estimate(&sum, NULL, 640, 480, &options, &test_error),
                 CLML_ERROR_ARGUMENT, "scale factor");
    ASSERT_OK(clml_face_estimate(&sum, NULL, 640, 480, NULL, &test_error));
    cr_assert(sum.seconds == 2 * one.seconds && sum.kind == one.kind);
    ASSERT_OK(clml_match_estimate(&sum, 1000, &test_error));
    cr_assert(sum.kind != one.kind && sum.flags == 0);
    ASSERT_OK(clml_sift_estimate(&sum, 64, 48, NULL, &test_error));
    cr_assert_eq(sum.flags, CLML_JOB_REPEATABLE);
}
