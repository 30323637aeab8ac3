/* Where a module runs: on the context's devices if their drivers are tested or pass the module's
 * check, and otherwise, under "auto", on the next device that does. */
#include <stdlib.h>
#include <string.h>

#include "runtime/driver_check.h"
#include "runtime/internal.h"

/* What a device's check of one module gave. */
struct rt_verdict {
    const char *module;
    clml_status status;
    clml_error error;
    rt_verdict *next;
};

void rt_verdicts_release(rt_device *device)
{
    while (device->verdicts) {
        rt_verdict *verdict = device->verdicts;
        device->verdicts = verdict->next;
        g_free(verdict);
    }
}

/* A driver that fails with the scheduler's own choices may still pass under the user's schedule. */
static clml_status check_driver(const rt_device *device, const char *module, clml_error *error)
{
    const clml_context *context = device->context;
    driver_check check = {&device->found.info, module, "", context->cache_dir, &context->log};
    const clml_status status = driver_check_recall(&check, error);
    check.schedule = context->schedule;
    return status == CLML_OK || !*check.schedule ? status : driver_check_recall(&check, error);
}

/* The caller holds the context's check lock. */
static const rt_verdict *find_verdict(rt_device *device, const char *module, bool *is_new)
{
    rt_verdict *verdict = device->verdicts;
    while (verdict && strcmp(verdict->module, module) != 0) {
        verdict = verdict->next;
    }
    *is_new = !verdict;
    if (*is_new) {
        verdict = g_new0(rt_verdict, 1);
        verdict->module = module;
        verdict->next = device->verdicts;
        device->verdicts = verdict;
    }
    /* A check that could not be made may work now. But "auto" keeps to the device that it took. */
    if (*is_new || (verdict->status != CLML_OK && device->context->is_device_named)) {
        verdict->status = check_driver(device, module, &verdict->error);
    }
    return verdict;
}

/* The verdict of the first device that fails, or NULL. */
static const rt_verdict *find_failure(clml_context *context, const char *module, bool *is_new)
{
    for (size_t i = 0; i < context->device_count; i++) {
        rt_device *device = context->devices[i];
        if (!(device->found.info.flags & CLML_DEVICE_TESTED)) {
            const rt_verdict *verdict = find_verdict(device, module, is_new);
            if (verdict->status != CLML_OK) {
                return verdict;
            }
        }
    }
    return NULL;
}

static clml_status open_fallback(clml_context *context, clml_error *error)
{
    clml_context *fallback = malloc(sizeof *fallback);
    if (!fallback) {
        return FAIL_MEMORY(error, "a context");
    }
    *fallback = rt_context_within(context->whole);
    const clml_status status = rt_choose_next_device(fallback, error);
    if (status != CLML_OK) {
        free(fallback);
        return status;
    }
    g_mutex_lock(&context->whole->stage_lock);
    context->fallback = fallback;
    g_mutex_unlock(&context->whole->stage_lock);
    return CLML_OK;
}

static clml_status find_context(clml_context *context, const char *module, clml_context **out,
                                clml_error *error)
{
    bool is_new = false;
    for (const rt_verdict *failure; (failure = find_failure(context, module, &is_new));) {
        if (context->whole->is_device_named) {
            return FAIL(error, failure->status,
                        "%s. Use another device; `clml selftest` checks this one again",
                        failure->error.message);
        }
        TRY(context->fallback ? CLML_OK : open_fallback(context, error));
        context = context->fallback;
        if (is_new) {
            log_message(&context->log, CLML_LOG_WARNING,
                        "%s. Trying %s instead; `clml selftest` checks the driver again",
                        failure->error.message, clml_context_device(context, 0)->name);
        }
    }
    *out = context;
    return CLML_OK;
}

clml_status rt_context_for(clml_context *context, const char *module, clml_context **out,
                           clml_error *error)
{
    *out = context;
    if (context->device_count == 0) {
        return CLML_OK;
    }
    TRY(rt_check_fork(error));
    clml_context *whole = context->whole;
    if (!whole->checks_drivers) {
        return CLML_OK;
    }
    g_mutex_lock(&whole->check_lock);
    const clml_status status = find_context(context, module, out, error);
    g_mutex_unlock(&whole->check_lock);
    return status;
}
