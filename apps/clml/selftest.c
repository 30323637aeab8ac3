#include "clml/selftest.h"

#include "clml/entries.h"
#include "clml/target.h"
#include "clml/workload.h"
#include "common/json_line.h"
#include "common/message.h"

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

static bool passes_under(const workload *work, const clml_device_info *device, const char *schedule)
{
    clml_error ignored;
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

/* Appends the outcome to `checks`, and gives whether it passed. */
static bool run_check(const workload *work, clml_context *context, bool is_quiet, json_t *checks)
{
    outcome result = {.name = g_strconcat(work->job, "/", work->name, NULL)};
    const gint64 start = g_get_monotonic_time();
    result.has_passed = workload_check(work, context, &result.problem);
    result.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (!result.has_passed) {
        message_note("%s fails; looking for a schedule that passes", result.name);
        result.advice = find_advice(work, clml_context_device(context, 0));
    }
    if (!is_quiet) {
        print_outcome(&result);
    }
    json_array_append_new(checks, describe_outcome(&result));
    g_free(result.name);
    g_free(result.advice);
    return result.has_passed;
}

exit_status selftest_run(const settings *given, clml_context *context)
{
    const clml_device_info *device = clml_context_device(context, 0);
    const bool as_json = given->common.json;
    if (!as_json) {
        target_print(device);
    }
    json_auto_t *checks = json_array();
    size_t failures = 0;
    for (const workload *work = WORKLOAD_CHECKS; work->job; work++) {
        if (settings_has_job(given, work->job)) {
            failures += !run_check(work, context, as_json, checks);
        }
    }
    if (as_json) {
        json_line_print(stdout, json_pack("{so sb sO}", "device", target_describe(device), "passed",
                                          failures == 0, "checks", checks));
    } else {
        printf("%zu of %zu checks agree with the C reference.\n",
               json_array_size(checks) - failures, json_array_size(checks));
    }
    return failures == 0 ? STATUS_DONE : STATUS_FAILED;
}
