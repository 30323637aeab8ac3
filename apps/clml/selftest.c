#include "clml/selftest.h"

#include "clml/entries.h"
#include "clml/target.h"
#include "common/device.h"
#include "common/json_line.h"
#include "common/message.h"
#include "selftest/workload.h"

/* Schedules that ask less and less of a driver. */
static const char *const FALLBACKS[] = {
    "vendor=off,sync=launch",
    "vendor=off,sync=launch,group=64,local=16,queue=off",
    "vendor=off,sync=launch,granularity=item,vector=1,bundle=1,cache=off,queue=off,fuse=off",
};

typedef struct outcome {
    char *name;
    double seconds;
    bool has_passed;
    clml_error problem;
    char *advice;
} outcome;

static bool is_tested(const clml_device_info *device)
{
    return device->flags & CLML_DEVICE_TESTED;
}

/* In a process of its own. A schedule of NULL is the user's. */
static bool driver_passes(const clml_device_info *device, const char *job, const char *schedule,
                          clml_error *error)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.schedule = schedule;
    return clml_check_driver(device, job, &options, error) == CLML_OK;
}

static bool passes_under(const workload *work, const clml_device_info *device, const char *schedule)
{
    clml_error ignored;
    if (!is_tested(device)) {
        return driver_passes(device, work->job, schedule, &ignored);
    }
    clml_context *context = target_reopen(device, schedule, &ignored);
    const bool has_passed = context && workload_check(work, context, &ignored);
    clml_context_destroy(context);
    return has_passed;
}

/* Recommends only what it has seen to pass. */
static char *find_advice(const workload *work, const clml_device_info *device)
{
    g_autofree char *tuning = target_stored_schedule(device, NULL);
    const char *schedule = g_getenv("CLML_SCHEDULE");
    const bool has_schedule = schedule && *schedule;
    if ((tuning || has_schedule) && passes_under(work, device, "")) {
        return g_strdup_printf("It passes with the scheduler's own choices: %s%s%s.",
                               has_schedule ? "unset CLML_SCHEDULE" : "",
                               has_schedule && tuning ? " and " : "",
                               tuning ? "run 'clml tune --reset'" : "");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FALLBACKS); i++) {
        g_autofree char *fallback = entries_scope(work->job, FALLBACKS[i]);
        if (passes_under(work, device, fallback)) {
            return g_strdup_printf("It passes%s with CLML_SCHEDULE=%s", tuning ? " untuned" : "",
                                   fallback);
        }
    }
    return g_strdup("No plainer schedule passes either. Use another device or driver, or "
                    "--device ref.");
}

static void print_outcome(const outcome *result)
{
    printf("%-6s %-16s %7.2f s\n", result->has_passed ? "ok" : "FAILED", result->name,
           result->seconds);
    if (!result->has_passed) {
        printf("       %s\n       %s\n", result->problem.message, result->advice);
    }
    cli_flush();
}

static json_t *describe_outcome(const outcome *result)
{
    return json_pack("{ss sb sf so so}", "name", result->name, "passed", result->has_passed,
                     "seconds", result->seconds, "problem",
                     json_line_text(result->has_passed ? NULL : result->problem.message), "advice",
                     json_line_text(result->advice));
}

typedef struct run {
    const settings *given;
    const clml_device_info *device;
    GHashTable *failed_jobs; /* Names of those that failed in a process of their own. */
    json_t *checks;
    size_t failures;
} run;

/* Takes the outcome's name over. */
static void add_outcome(run *self, const workload *work, outcome *result, gint64 start)
{
    result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (!result->has_passed) {
        message_note("%s fails; looking for a schedule that passes", result->name);
        result->advice = find_advice(work, self->device);
        self->failures++;
    }
    if (!self->given->common.json) {
        print_outcome(result);
    }
    json_array_append_new(self->checks, describe_outcome(result));
    g_free(result->name);
    g_free(result->advice);
}

/* An untested driver may crash, so each job first runs in a process of its own. That renews its
 * stored verdict. The device is not open yet, since some cards take one process at a time. */
static void check_driver(run *self)
{
    const char *last_job = "";
    for (const workload *work = WORKLOAD_CHECKS; work->job; last_job = work++->job) {
        if (g_str_equal(work->job, last_job) || !settings_has_job(self->given, work->job)) {
            continue;
        }
        message_note("the driver is untested, so %s runs in a process of its own first", work->job);
        const gint64 start = g_get_monotonic_time();
        outcome result = {0};
        if (!driver_passes(self->device, work->job, NULL, &result.problem)) {
            g_hash_table_add(self->failed_jobs, (gpointer)work->job);
            result.name = g_strdup(work->job);
            add_outcome(self, work, &result, start);
        }
    }
}

static void run_checks(run *self, clml_context *context)
{
    for (const workload *work = WORKLOAD_CHECKS; work->job; work++) {
        if (settings_has_job(self->given, work->job) &&
            !g_hash_table_contains(self->failed_jobs, work->job)) {
            outcome result = {.name = g_strconcat(work->job, "/", work->name, NULL)};
            const gint64 start = g_get_monotonic_time();
            result.has_passed = workload_check(work, context, &result.problem);
            add_outcome(self, work, &result, start);
        }
    }
}

exit_status selftest_run(settings *given, const clml_device_info *device)
{
    if (!given->common.json) {
        target_print(device);
    }
    json_auto_t *checks = json_array();
    g_autoptr(GHashTable) failed_jobs = g_hash_table_new(g_str_hash, g_str_equal);
    run self = {given, device, failed_jobs, checks, 0};
    if (!is_tested(device)) {
        check_driver(&self);
    }
    clml_context *context = NULL;
    const exit_status status = target_open(&given->common, &context);
    if (status != STATUS_DONE) {
        return status;
    }
    self.device = clml_context_device(context, 0); /* With the user's memory limit. */
    run_checks(&self, context);
    if (given->common.json) {
        json_line_print(stdout, json_pack("{so sb sO}", "device", target_describe(self.device),
                                          "passed", self.failures == 0, "checks", checks));
    } else {
        printf("%zu of %zu checks agree with the C reference.\n",
               json_array_size(checks) - self.failures, json_array_size(checks));
    }
    device_close(&given->common, context);
    return self.failures == 0 ? STATUS_DONE : STATUS_FAILED;
}
