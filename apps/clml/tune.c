#include "clml/tune.h"

#include <string.h>

#include "clml/entries.h"
#include "clml/target.h"
#include "clml/tune_report.h"
#include "common/json_line.h"
#include "common/message.h"

static bool show(const settings *given, const clml_device_info *device, clml_error *error)
{
    clml_tuning *tuning;
    if (clml_tuning_load(device, NULL, &tuning, error) != CLML_OK) {
        return false;
    }
    const char *path = tuning->schedule ? tuning->path : NULL;
    if (given->common.json) {
        json_line_print(stdout,
                        json_pack("{so so so}", "device", target_describe(device), "schedule",
                                  json_line_text(tuning->schedule), "file", json_line_text(path)));
    } else if (path) {
        printf("Tuned, in %s\n%s\n", path, tuning->schedule);
    } else {
        puts("Not tuned");
    }
    clml_tuning_free(tuning);
    return true;
}

/* A job that has no new result keeps what was stored for it. */
static char *entries_to_store(const char *job, const GPtrArray *searches, const char *stored)
{
    for (size_t i = 0; i < searches->len; i++) {
        const search *s = searches->pdata[i];
        if (strcmp(s->job, job) == 0 && search_has_result(s)) {
            return search_entries(s);
        }
    }
    return entries_of_job(job, stored);
}

static char *make_schedule(const GPtrArray *searches, const char *stored)
{
    char *schedule = g_strdup("");
    for (const char *const *job = WORKLOAD_JOBS; *job; job++) {
        g_autofree char *before = schedule;
        g_autofree char *entries = entries_to_store(*job, searches, stored);
        g_autofree char *scoped = entries_scope(*job, entries);
        schedule = entries_merge(before, scoped);
    }
    return schedule;
}

/* Reports even if it cannot store, so that the work is not lost. */
static bool conclude(const settings *given, tune_report report, clml_error *error)
{
    /* Read again, in case other jobs were tuned meanwhile. */
    g_autofree char *stored = target_stored_schedule(report.device, NULL);
    g_autofree char *schedule = make_schedule(report.searches, stored);
    size_t results = 0;
    size_t failures = 0;
    for (size_t i = 0; i < report.searches->len; i++) {
        const search *s = report.searches->pdata[i];
        results += search_has_result(s);
        failures += s->has_failed;
    }
    clml_tuning *saved = NULL;
    const bool is_done = given->typed.dry_run || results == 0 ||
                         (clml_tuning_save(report.device, NULL, schedule, error) == CLML_OK &&
                          clml_tuning_load(report.device, NULL, &saved, error) == CLML_OK);
    report.schedule = schedule;
    report.path = saved ? saved->path : NULL;
    (given->common.json ? tune_report_json : tune_report_text)(&report);
    clml_tuning_free(saved);
    return is_done && (failures == 0 || FAIL(error, "not every job runs; see 'clml selftest'"));
}

static bool measure(const settings *given, clml_context *context, clml_error *error)
{
    const gint64 start = g_get_monotonic_time();
    const clml_device_info *device = clml_context_device(context, 0);
    clml_ceilings *ceilings;
    if (clml_ceilings_measure(context, &ceilings, error) != CLML_OK) {
        return false;
    }
    g_autofree char *stored = target_stored_schedule(device, NULL);
    GPtrArray *searches = g_ptr_array_new_with_free_func(search_free);
    for (const char *const *job = WORKLOAD_JOBS; *job; job++) {
        if (settings_has_job(given, *job)) {
            g_ptr_array_add(searches, search_new(*job, device, ceilings, stored));
        }
    }
    message_note("trying schedules for about %.0f s; keep the machine idle", given->seconds);
    search_run(searches, start + (gint64)(given->seconds * G_USEC_PER_SEC), given->reports_trials);
    const tune_report report = {
        .device = device,
        .ceilings = ceilings,
        .searches = searches,
        .seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
    };
    const bool is_done = conclude(given, report, error);
    g_ptr_array_unref(searches);
    clml_ceilings_free(ceilings);
    return is_done;
}

static bool run(const settings *given, clml_context *context, clml_error *error)
{
    const clml_device_info *device = clml_context_device(context, 0);
    if (given->typed.reset && clml_tuning_remove(device, NULL, error) != CLML_OK) {
        return false;
    }
    if (given->typed.show || given->typed.reset) {
        return show(given, device, error);
    }
    if (!given->typed.dry_run && g_strcmp0(g_getenv("CLML_TUNING_DIR"), "") == 0) {
        return FAIL(error,
                    "an empty CLML_TUNING_DIR turns tunings off: unset it, or use --dry-run");
    }
    return measure(given, context, error);
}

exit_status tune_run(const settings *given, clml_context *context)
{
    if (!given->common.json) {
        target_print(clml_context_device(context, 0));
    }
    clml_error error;
    if (run(given, context, &error)) {
        return STATUS_DONE;
    }
    message_error("%s", error.message);
    return STATUS_FAILED;
}
