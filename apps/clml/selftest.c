/* clml selftest: checks each module on a device against the C reference. */
#include <string.h>

#include "clml/tool.h"
#include "common/device.h"
#include "common/message.h"

typedef struct report {
    const settings *given;
    const clml_device_info *device;
    GPtrArray *remaining; /* The names of the checks that are to run in this process. */
    json_t *checks;
    size_t failures;
} report;

/* `label` is the check's name, or that of its module. `problem` is NULL if it passed. */
static void add_result(report *self, const char *label, const char *check, const char *problem,
                       double seconds)
{
    clml_bytes *advice = NULL;
    if (problem) {
        message_note("%s fails; looking for a schedule that passes", label);
        clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
        options.memory_limit = self->given->common.memory_limit;
        clml_selftest_advise(self->device, check, &options, &advice, NULL);
        self->failures++;
    }
    const char *text = advice ? (const char *)advice->data : NULL;
    if (!self->given->common.json) {
        printf("%-6s %-16s %7.2f s\n", problem ? "FAILED" : "ok", label, seconds);
        if (problem) {
            printf("       %s\n       %s\n", problem, text ? text : "");
        }
        cli_flush();
    }
    json_array_append_new(self->checks,
                          json_pack("{ss sb sf so so}", "name", label, "passed", !problem,
                                    "seconds", seconds, "problem", json_line_text(problem),
                                    "advice", json_line_text(text)));
    clml_bytes_free(advice);
}

/* An untested driver may crash, so the module first runs in a child process. That also renews the
 * stored result. The device is not open yet, since some cards take one process at a time. */
static bool driver_passes(report *self, const char *module, const char *check)
{
    if (self->device->flags & CLML_DEVICE_TESTED) {
        return true;
    }
    message_note("the driver is untested, so %s first runs in a child process", module);
    g_autoptr(GTimer) timer = g_timer_new();
    clml_error error;
    if (clml_check_driver(self->device, module, NULL, &error) == CLML_OK) {
        return true;
    }
    add_result(self, module, check, error.message, g_timer_elapsed(timer, NULL));
    return false;
}

static void choose_checks(report *self)
{
    const settings *given = self->given;
    g_autofree char *module = NULL;
    bool is_chosen = false;
    const char *name;
    for (size_t i = 0; (name = clml_selftest_name(i)); i++) {
        if (!module || !g_str_has_prefix(name, module)) {
            g_free(module);
            module = g_strndup(name, strcspn(name, "/"));
            is_chosen =
                (given->modules.count == 0 || g_strv_contains(given->modules.items, module)) &&
                driver_passes(self, module, name);
        }
        if (is_chosen) {
            g_ptr_array_add(self->remaining, (char *)name);
        }
    }
}

exit_status selftest_run(const settings *given, const clml_device_info *device)
{
    json_auto_t *checks = json_array();
    g_autoptr(GPtrArray) remaining = g_ptr_array_new();
    report self = {given, device, remaining, checks, 0};
    choose_checks(&self);
    clml_context *context = NULL;
    const exit_status status = device_open(&given->common, &(clml_job){0}, &context);
    if (status != STATUS_DONE) {
        return status;
    }
    for (size_t i = 0; i < remaining->len; i++) {
        const char *name = remaining->pdata[i];
        g_autoptr(GTimer) timer = g_timer_new();
        clml_error error;
        const bool has_passed = clml_selftest_run(context, name, &error) == CLML_OK;
        add_result(&self, name, name, has_passed ? NULL : error.message,
                   g_timer_elapsed(timer, NULL));
    }
    if (given->common.json) {
        json_line_print(stdout, json_pack("{so sb sO}", "device",
                                          devices_describe(clml_context_device(context, 0)),
                                          "passed", self.failures == 0, "checks", checks));
    } else {
        printf("%zu of %zu checks agree with the C reference.\n",
               json_array_size(checks) - self.failures, json_array_size(checks));
    }
    device_close(&given->common, context);
    return self.failures == 0 ? STATUS_DONE : STATUS_FAILED;
}
