#include <string.h>

#include "apps/shell.h"
#include "support/device.h"

TestSuite(app_clml, .timeout = 120);
TestSuite(slow_app_clml, .timeout = 600);

Test(app_clml, lists_the_devices_that_the_library_finds)
{
    clml_device_list *list = NULL;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    const shell_result text = shell_run("clml devices");
    cr_assert_eq(text.status, 0);
    json_auto_t *lines = shell_json_lines(shell_run("clml devices --json").out);
    json_t *devices = json_object_get(json_array_get(lines, 0), "devices");
    cr_assert_eq(json_array_size(devices), list->count);
    for (size_t i = 0; i < list->count; i++) {
        const char *name = NULL;
        int index = -1;
        int units = 0;
        cr_assert_eq(json_unpack(json_array_get(devices, i), "{ss si si}", "name", &name, "index",
                                 &index, "compute_units", &units),
                     0);
        cr_assert_str_eq(name, list->devices[i]->name);
        cr_assert_eq(index, (int)i);
        cr_assert_eq(units, (int)list->devices[i]->compute_units);
        cr_assert_not_null(strstr(text.out, test_format("%-4zu %s", i, name)));
    }
    clml_device_list_free(list);
}

Test(app_clml, gives_advice_without_a_driver)
{
    const char *command = "unset OCL_ICD_FILENAMES; OCL_ICD_VENDORS=$PWD clml devices";
    json_auto_t *lines = shell_json_lines(shell_run(test_format("%s --json", command)).out);
    const char *advice = NULL;
    cr_assert_eq(json_unpack(lines, "[{s[!] ss}]", "devices", "advice", &advice), 0);
    shell_expect(command, 0,
                 test_format("ref  The plain C reference (needs no driver)\n\n%s\n", advice), NULL);
}

Test(app_clml, explains_its_usage)
{
    shell_expect("clml --version", 0, test_format("clml (libclml) %s\n", clml_version()), NULL);
    shell_expect("clml --help | grep -c 'clml devices --json'", 0, "1\n", NULL);
    shell_expect("clml", 2, "", "name a command");
    shell_expect("clml device", 2, "",
                 "clml: error: 'device' is not a command; there are devices, ");
    shell_expect("clml devices all", 2, "", "usage: clml devices");
    shell_expect("clml selftest --jobs sift,faces", 2, "", "not 'faces'");
    shell_expect("clml tune --seconds 0", 2, "", "--seconds");
    shell_expect("clml tune --reset --jobs sift", 2, "", "no other option");
    shell_expect("clml --help > /dev/full", 1, "", "cannot write to standard output");
}

/* The start of a command on the device under test, with tunings in the test's folder. */
static const char *on_device(const char *rest)
{
    return test_format("export CLML_DEVICE=%s CLML_TUNING_DIR=$PWD/tunings; %s", test_device(),
                       rest);
}

static void store(const char *schedule)
{
    clml_context *context = test_context(test_device(), "");
    ASSERT_OK(clml_tuning_save(clml_context_device(context, 0), test_temp_path("tunings"), schedule,
                               &test_error));
    clml_context_destroy(context);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

Test(app_clml, never_checks_the_reference_against_itself)
{
    shell_expect("clml selftest", 2, "", "CLML_DEVICE is ref");
    shell_expect("unset OCL_ICD_FILENAMES; OCL_ICD_VENDORS=$PWD clml selftest --device auto", 1, "",
                 "no OpenCL device");
}

Test(app_clml, selftest_passes_on_the_device)
{
    const json_t *report = shell_json(on_device("clml selftest --json --jobs match,lda"));
    static const char *const NAMES[] = {"match/both-ways", "match/verification", "lda/k20",
                                        "lda/k1500", "lda/infer"};
    const json_t *checks = json_object_get(report, "checks");
    cr_assert_eq(json_array_size(checks), G_N_ELEMENTS(NAMES));
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const char *name = NULL;
        cr_assert_eq(json_unpack(json_array_get(checks, i), "{ss sn}", "name", &name, "problem"),
                     0);
        cr_assert_str_eq(name, NAMES[i]);
    }
    cr_assert(json_is_true(json_object_get(report, "passed")));
}

Test(app_clml, the_devices_of_a_list_take_turns)
{
    if (strchr(test_two_devices(), ':')) {
        cr_skip_test("needs two whole devices");
    }
    const json_t *reports = shell_json_all(
        test_format("clml selftest --json --jobs match --device %s", test_two_devices()));
    cr_assert_geq(json_array_size(reports), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *report = json_array_get(reports, i);
        cr_assert_eq(shell_number(json_object_get(report, "device"), "index"), i);
        cr_assert(json_is_true(json_object_get(report, "passed")));
    }
    /* Twins share a tuning. */
    shell_expect("POCL_DEVICES='pthread pthread' clml tune --show --device all | grep '^Device' | "
                 "grep -c 'pthread-\\|cpu-'",
                 0, "1\n", NULL);
    shell_expect("clml tune --memory-limit 1G", 2, "", "no --memory-limit");
}

Test(slow_app_clml, selftest_passes_for_every_job)
{
    const shell_result got = shell_run(on_device("clml selftest"));
    cr_assert(got.status == 0 && strstr(got.out, "19 of 19 checks agree"), "%s", got.out);
}

Test(app_clml, a_failed_check_says_what_to_do)
{
    const shell_result got = shell_run(on_device("CLML_SCHEDULE=x clml selftest --jobs match"));
    cr_assert_eq(got.status, 1);
    cr_assert(strstr(got.out, "FAILED match") && strstr(got.out, "has \"x\"") &&
                  strstr(got.out, "unset CLML_SCHEDULE.\n0 of 2 checks"),
              "%s", got.out);
}

Test(app_clml, a_tuning_is_shown_used_and_reset)
{
    store("match:waves=50");
    shell_expect(on_device("clml devices | grep -q ', tuned$'"), 0, "", NULL);
    shell_expect(on_device("clml tune --show | tail -1"), 0, "match:waves=50\n", NULL);
    shell_expect(on_device("clml selftest --jobs match -v > /dev/null"), 0, "",
                 "tuning in use: \"match:waves=50\"");
    shell_expect(on_device("truncate -s 20 tunings/*.tuning && "
                           "clml tune --show > /dev/null"),
                 1, "", "damaged");
    shell_expect(on_device("clml tune --reset | tail -1; ls tunings"), 0, "Not tuned\n", NULL);
}

Test(app_clml, tune_replaces_only_the_entries_of_its_jobs)
{
    store("nonsense,sift:waves=50,match:launch=1");
    const char *command = "clml tune --jobs match --seconds 1 --json";
    const json_t *trial = shell_json(on_device(test_format("%s --dry-run", command)));
    cr_assert_null(text_at(trial, "file"));
    cr_assert_str_eq(text_at(json_object_get(trial, "device"), "tuning"),
                     "nonsense,sift:waves=50,match:launch=1");

    const json_t *report = shell_json(on_device(command));
    const char *schedule = text_at(report, "schedule");
    cr_assert(
        g_regex_match_simple("^sift:waves=50(,match:(?!launch=1\\b)\\w+=\\w+)*$", schedule, 0, 0),
        "%s", schedule);
    cr_assert_str_eq(text_at(shell_json(on_device("clml tune --show --json")), "schedule"),
                     schedule);
    double untuned = 0;
    double tuned = 0;
    cr_assert_eq(json_unpack((json_t *)report, "{s[{s[{sF sF}!]}!]}", "jobs", "workloads",
                             "untuned_ms", &untuned, "tuned_ms", &tuned),
                 0);
    cr_assert(untuned > 0 && tuned > 0);
}
