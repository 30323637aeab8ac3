/* Stored tunings, and the peak rates that go into them. */
#include <string.h>

#include "support/device.h"

static clml_context *plain;
static const clml_device_info *device;
static const char *folder;
static GString *messages;

static void set_up(void)
{
    plain = test_context(test_device(), "");
    device = clml_context_device(plain, 0);
    folder = test_temp_path("made/on/demand");
    messages = g_string_new("");
}

static void tear_down(void)
{
    clml_context_destroy(plain);
    g_string_free(messages, TRUE);
}

TestSuite(tuning, .init = set_up, .fini = tear_down, .timeout = 120);

static void keep_warning(clml_log_level level, const char *message, void *user)
{
    (void)user;
    if (level == CLML_LOG_WARNING) {
        g_string_append_printf(messages, "%s\n", message);
    }
}

/* The bundle that detection gets, after another job has planned too. */
static uint32_t bundle_under(const char *schedule, uint64_t flags)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = schedule;
    options.tuning_dir = folder;
    options.flags = flags;
    options.log = keep_warning;
    g_string_truncate(messages, 0);
    test_rig rig = test_rig_open_with(&options);
    sched face;
    ASSERT_OK(sched_init(&face, rt_context_device(rig.context), "face", &test_error));
    test_rig_close(&rig);
    return face.bundle;
}

static clml_tuning load(const clml_device_info *which, const char *from)
{
    clml_tuning *tuning;
    ASSERT_OK(clml_tuning_load(which, from, &tuning, &test_error));
    const clml_tuning kept = {tuning->schedule ? test_format("%s", tuning->schedule) : NULL,
                              tuning->path ? test_format("%s", tuning->path) : NULL};
    clml_tuning_free(tuning);
    return kept;
}

Test(tuning, applies_before_the_users_schedule_until_removed)
{
    const uint32_t usual = bundle_under("", 0);
    ASSERT_OK(clml_tuning_save(device, folder, "face:bundle=13,sift:bundle=11", &test_error));
    cr_assert_eq(bundle_under("", 0), 13);
    cr_assert_str_empty(messages->str);
    cr_assert_eq(bundle_under("bundle=7", 0), 7);
    cr_assert_eq(bundle_under("", CLML_CONTEXT_UNTUNED), usual);
    ASSERT_OK(clml_tuning_remove(device, folder, &test_error));
    ASSERT_OK(clml_tuning_remove(device, folder, &test_error));
    cr_assert_eq(bundle_under("", 0), usual);
}

Test(tuning, belongs_to_one_device_driver_and_folder)
{
    ASSERT_OK(clml_tuning_save(device, folder, "waves=50", &test_error));
    clml_device_info others[] = {*device, *device, *device};
    others[0].name = "another";
    others[1].driver_version = "another";
    others[2].compute_units++;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        cr_assert_null(load(&others[i], folder).schedule);
    }
    g_setenv("CLML_TUNING_DIR", folder, TRUE);
    cr_assert_str_eq(load(device, NULL).schedule, "waves=50");
    cr_assert_null(load(device, "").path);
    ASSERT_FAILS(clml_tuning_save(device, "", "", &test_error), CLML_ERROR_ARGUMENT,
                 "CLML_TUNING_DIR");
    ASSERT_FAILS(clml_tuning_save(device, folder, "a\nb", &test_error), CLML_ERROR_ARGUMENT,
                 "printable");
}

Test(tuning, a_wrong_entry_is_named_once_and_the_rest_apply)
{
    ASSERT_OK(clml_tuning_save(device, folder, "face:bundle=13,face:bundle=99", &test_error));
    cr_assert_eq(bundle_under("", 0), 13);
    cr_assert_str_eq(messages->str,
                     test_format("%s: ignoring the entry \"face:bundle=99\"; `clml tune` "
                                 "replaces it\n",
                                 load(device, folder).path));
}

Test(tuning, a_damaged_or_later_file_is_named_and_ignored)
{
    static const char *const files[][2] = {
        {"", "damaged"},
        {"\xff\xfe\n", "damaged"},
        {"[tuning]\nschedule=bundle=13\n", "damaged"},
        {"[tuning]\nformat=1\n", "damaged"},
        {"[tuning]\nformat=1\nschedule=bundle=1", "damaged"},
        {"[tuning]\nformat=2\nschedule=bundle=13\n", "format 2"},
    };
    const uint32_t usual = bundle_under("", 0);
    ASSERT_OK(clml_tuning_save(device, folder, "", &test_error));
    const char *path = test_format("%s", load(device, folder).path);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        cr_assert(g_file_set_contents(path, files[i][0], -1, NULL));
        cr_assert_eq(bundle_under("", 0), usual);
        cr_assert(strstr(messages->str, path) && strstr(messages->str, files[i][1]), "%zu: %s", i,
                  messages->str);
    }
    cr_assert(
        g_file_set_contents(path, "[tuning]\nformat=1\nnew=1\nschedule=bundle=13\n", -1, NULL));
    cr_assert_eq(bundle_under("", 0), 13);
}

Test(tuning, peak_rates_are_coarse_and_reach_the_model)
{
    clml_ceilings *ceilings;
    ASSERT_OK(clml_ceilings_measure(plain, &ceilings, &test_error));
    const char *schedule =
        test_format("bandwidth=%u,gflops=%u,launch=%u,", ceilings->gigabytes_per_second,
                    ceilings->gflops, ceilings->launch_nanoseconds);
    cr_assert(g_regex_match_simple("^([a-z]+=(1|15|2|3|5|7)0*,){3}$", schedule, 0, 0), "%s",
              schedule);
    test_rig rig = test_rig_open(schedule);
    cr_assert_eq(rig.scheduler.model.operations_per_second, ceilings->gflops * 1e9);
    test_rig_close(&rig);
    clml_ceilings_free(ceilings);

    clml_context *reference = test_context("ref", NULL);
    ASSERT_FAILS(clml_ceilings_measure(reference, &ceilings, &test_error), CLML_ERROR_UNSUPPORTED,
                 "OpenCL");
    clml_context_destroy(reference);
}
