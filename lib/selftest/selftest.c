#include <clml/selftest.h>
#include <string.h>

#include "core/file.h"
#include "core/options.h"
#include "sched/entries.h"
#include "selftest/workload.h"

/* Schedules that ask less and less of a driver. */
static const char *const SIMPLER_SCHEDULES[] = {
    "vendor=off,sync=launch",
    "vendor=off,sync=launch,group=64,local=16,queue=off",
    "vendor=off,sync=launch,granularity=item,vector=1,bundle=1,cache=off,queue=off,fuse=off",
};

const char *clml_selftest_name(size_t index)
{
    const workload *work = WORKLOAD_CHECKS;
    for (; work->name && index > 0; index--) {
        work++;
    }
    return work->name;
}

static clml_status find_check(const char *name, const workload **out, clml_error *error)
{
    for (*out = WORKLOAD_CHECKS; (*out)->name; ++*out) {
        if (g_strcmp0((*out)->name, name) == 0) {
            return CLML_OK;
        }
    }
    return FAIL(error, CLML_ERROR_ARGUMENT, "the self-test has no check \"%s\"", name ? name : "");
}

clml_status clml_selftest_run(clml_context *context, const char *name, clml_error *error)
{
    REQUIRE(context, error);
    const workload *work;
    TRY(find_check(name, &work, error));
    return workload_check(work, context, error);
}

/* An untested driver may crash, so it runs in a child process. */
static bool passes_under(const workload *work, const clml_device_info *device,
                         clml_context_options options, const char *schedule)
{
    if (!(device->flags & CLML_DEVICE_TESTED)) {
        options.schedule = schedule;
        return clml_check_driver(device, work->ops->module, &options, NULL) == CLML_OK;
    }
    clml_context *context;
    const bool has_passed =
        workload_open_context(device, &options, schedule, &context, NULL) == CLML_OK &&
        workload_check(work, context, NULL) == CLML_OK;
    clml_context_destroy(context);
    return has_passed;
}

static char *find_advice(const workload *work, const clml_device_info *device,
                         clml_context_options options)
{
    clml_tuning *tuning;
    const bool is_tuned =
        clml_tuning_load(device, options.tuning_dir, &tuning, NULL) == CLML_OK && tuning->schedule;
    clml_tuning_free(tuning);
    const char *given = options.schedule ? options.schedule : g_getenv("CLML_SCHEDULE");
    const bool has_schedule = given && *given;
    if ((is_tuned || has_schedule) && passes_under(work, device, options, "")) {
        return g_strdup_printf("It passes with the scheduler's own choices: %s%s%s.",
                               has_schedule ? "unset CLML_SCHEDULE" : "",
                               has_schedule && is_tuned ? " and " : "",
                               is_tuned ? "run 'clml tune --reset'" : "");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SIMPLER_SCHEDULES); i++) {
        g_autofree char *schedule = sched_entries_scope(work->ops->module, SIMPLER_SCHEDULES[i]);
        if (passes_under(work, device, options, schedule)) {
            return g_strdup_printf("It passes%s with CLML_SCHEDULE=%s", is_tuned ? " untuned" : "",
                                   schedule);
        }
    }
    return g_strdup("No simpler schedule passes. Use another device or driver, or --device ref.");
}

clml_status clml_selftest_advise(const clml_device_info *device, const char *name,
                                 const clml_context_options *options, clml_bytes **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(device, error);
    clml_context_options settings = CLML_CONTEXT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_context_options", error));
    const workload *work;
    TRY(find_check(name, &work, error));
    char *text = find_advice(work, device, settings);
    return bytes_adopt(text, strlen(text), out, error);
}
