/* clml tune: finds, stores, shows and removes a device's tuning. */
#include "clml/tool.h"
#include "common/device.h"
#include "common/message.h"

/* In the order of clml_trial_result. */
static const char *const RESULTS[] = {"untried", "same", "faster", "slower", "wrong", "failed"};

static bool show(const settings *given, const clml_device_info *device, clml_error *error)
{
    clml_tuning *tuning;
    if (clml_tuning_load(device, NULL, &tuning, error) != CLML_OK) {
        return false;
    }
    const char *path = tuning->schedule ? tuning->path : NULL;
    if (given->common.json) {
        json_line_print(stdout,
                        json_pack("{so so so}", "device", devices_describe(device), "schedule",
                                  json_line_text(tuning->schedule), "file", json_line_text(path)));
    } else if (path) {
        printf("Tuned, in %s\n%s\n", path, tuning->schedule);
    } else {
        puts("Not tuned");
    }
    clml_tuning_free(tuning);
    return true;
}

static bool has_failed(const clml_module_tuning *module)
{
    return !module->winners && module->trials[0].result != CLML_TRIAL_UNTRIED;
}

/* Prints the module's rows, and adds a line to `untried` if any candidate is left. */
static void print_module(const clml_module_tuning *module, GString *untried)
{
    if (!module->winners) {
        printf("%-16s %s\n", module->module, has_failed(module) ? "failed" : "not reached");
    }
    for (size_t i = 0; module->winners && i < module->time_count; i++) {
        const clml_tuning_time *time = &module->times[i];
        g_autofree char *name = g_strconcat(module->module, "/", time->workload, NULL);
        printf("%-16s %8zu %10.3f %10.3f  %s\n", name, time->size, 1e3 * time->untuned_seconds,
               1e3 * time->tuned_seconds, *module->winners ? module->winners : "none");
    }
    g_autoptr(GString) entries = g_string_new("");
    for (size_t i = 0; !has_failed(module) && i < module->trial_count; i++) {
        if (module->trials[i].result == CLML_TRIAL_UNTRIED) {
            g_string_append_printf(entries, " %s", module->trials[i].entries);
        }
    }
    if (entries->len > 0) {
        g_string_append_printf(untried, "  %s:%s\n", module->module, entries->str);
    }
}

static void print_text(const clml_tuning_report *report, const char *path, double seconds)
{
    const clml_ceilings *peak = report->ceilings;
    printf("Peak rates: about %u GB/s, %u GFLOP/s and %u ns a launch\n\n",
           peak->gigabytes_per_second, peak->gflops, peak->launch_nanoseconds);
    printf("%-16s %8s %10s %10s  %s\n", "Workload", "Size", "Untuned ms", "Tuned ms", "Winners");
    g_autoptr(GString) untried = g_string_new("");
    for (size_t i = 0; i < report->module_count; i++) {
        print_module(report->modules[i], untried);
    }
    if (untried->len > 0) {
        printf("\nThere was no time for these. Give more --seconds, or run again now that the "
               "kernels are cached:\n%s",
               untried->str);
    }
    if (path) {
        printf("\nTook %.0f s. Stored in %s\n", seconds, path);
    } else {
        printf("\nTook %.0f s. Not stored; to try it, set\nCLML_SCHEDULE=%s\n", seconds,
               report->schedule);
    }
}

static json_t *describe_module(const clml_module_tuning *module)
{
    json_t *workloads = json_array();
    for (size_t i = 0; i < module->time_count; i++) {
        const clml_tuning_time *time = &module->times[i];
        json_array_append_new(workloads, json_pack("{ss sI sf sf}", "name", time->workload, "size",
                                                   (json_int_t)time->size, "untuned_ms",
                                                   1e3 * time->untuned_seconds, "tuned_ms",
                                                   1e3 * time->tuned_seconds));
    }
    json_t *trials = json_array();
    for (size_t i = 0; i < module->trial_count; i++) {
        json_array_append_new(trials, json_pack("{ss ss}", "entries", module->trials[i].entries,
                                                "verdict", RESULTS[module->trials[i].result]));
    }
    return json_pack("{ss ss? so so}", "job", module->module, "winners", module->winners,
                     "workloads", workloads, "candidates", trials);
}

static void print_json(const clml_device_info *device, const clml_tuning_report *report,
                       const char *path, double seconds)
{
    json_t *modules = json_array();
    for (size_t i = 0; i < report->module_count; i++) {
        json_array_append_new(modules, describe_module(report->modules[i]));
    }
    const clml_ceilings *peak = report->ceilings;
    json_t *rates = json_pack(
        "{sI sI sI}", "gigabytes_per_second", (json_int_t)peak->gigabytes_per_second, "gflops",
        (json_int_t)peak->gflops, "launch_nanoseconds", (json_int_t)peak->launch_nanoseconds);
    json_line_print(stdout, json_pack("{so ss so so so sf}", "device", devices_describe(device),
                                      "schedule", report->schedule, "file", json_line_text(path),
                                      "ceilings", rates, "jobs", modules, "seconds", seconds));
}

static bool show_progress(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, progress->total, "seconds");
    return true;
}

/* It reports even if it cannot store, so that the work is not lost. */
static bool search(const settings *given, const clml_device_info *device, clml_error *error)
{
    if (!given->typed.dry_run && g_strcmp0(g_getenv("CLML_TUNING_DIR"), "") == 0) {
        return CLI_FAIL(error,
                        "an empty CLML_TUNING_DIR turns tunings off: unset it, or use --dry-run");
    }
    message_note("trying schedules for about %u s; keep the machine idle", given->seconds);
    g_autoptr(GTimer) timer = g_timer_new();
    const clml_context_options options = device_options(&given->common);
    clml_tuning_report *report;
    const clml_status status = clml_tuning_search(device, given->modules, given->seconds, &options,
                                                  show_progress, NULL, &report, error);
    progress_hide();
    if (status != CLML_OK) {
        return false;
    }
    bool has_result = false;
    bool has_failure = false;
    for (size_t i = 0; i < report->module_count; i++) {
        has_result |= report->modules[i]->winners != NULL;
        has_failure |= has_failed(report->modules[i]);
    }
    clml_tuning *saved = NULL;
    const bool is_done = given->typed.dry_run || !has_result ||
                         (clml_tuning_save(device, NULL, report->schedule, error) == CLML_OK &&
                          clml_tuning_load(device, NULL, &saved, error) == CLML_OK);
    if (given->common.json) {
        print_json(device, report, saved ? saved->path : NULL, g_timer_elapsed(timer, NULL));
    } else {
        print_text(report, saved ? saved->path : NULL, g_timer_elapsed(timer, NULL));
    }
    clml_tuning_free(saved);
    clml_tuning_report_free(report);
    return is_done && (!has_failure || CLI_FAIL(error, "a module fails; see 'clml selftest'"));
}

exit_status tune_run(const settings *given, const clml_device_info *device)
{
    clml_error error;
    if ((!given->typed.reset || clml_tuning_remove(device, NULL, &error) == CLML_OK) &&
        (given->typed.show || given->typed.reset ? show : search)(given, device, &error)) {
        return STATUS_DONE;
    }
    message_error("%s", error.message);
    return STATUS_FAILED;
}
