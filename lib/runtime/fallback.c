/* A module runs on the context's devices if their drivers are tested or pass the module's
 * check, and otherwise, under "auto", on the next device that does. */
#include "runtime/driver_check.h"
#include "runtime/internal.h"

/* A driver that fails with the scheduler's own choices may still pass under the user's schedule. */
static clml_status check_driver(const rt_device *device, const char *module, clml_error *error)
{
    const clml_context *context = device->context;
    driver_check check = {&device->description.info, module, "", context->cache_dir, &context->log};
    const clml_status status = driver_check_run(&check, true, error);
    check.schedule = context->schedule;
    return status == CLML_OK || !*check.schedule ? status : driver_check_run(&check, true, error);
}

/* The error of the first device that fails the module's check, or NULL. `*is_new` tells whether it
 * was that device's first check. The caller holds the context's check lock. */
static const clml_error *find_failure(clml_context *context, const char *module, bool *is_new)
{
    for (size_t i = 0; i < context->device_count; i++) {
        rt_device *device = context->devices[i];
        if (device->description.info.flags & CLML_DEVICE_TESTED) {
            continue;
        }
        clml_error *result = g_hash_table_lookup(device->check_results, module);
        *is_new = !result;
        if (*is_new) {
            result = g_new0(clml_error, 1);
            g_hash_table_insert(device->check_results, (char *)module, result);
        }
        /* A check that could not run earlier may run now, but "auto" keeps to its choice. */
        if (*is_new || (result->status != CLML_OK && context->root->is_device_named)) {
            result->status = check_driver(device, module, result);
        }
        if (result->status != CLML_OK) {
            return result;
        }
    }
    return NULL;
}

static clml_status open_fallback(clml_context *context, clml_error *error)
{
    g_autofree clml_context *fallback = g_new(clml_context, 1);
    *fallback = rt_context_within(context->root);
    TRY(rt_choose_next_device(fallback, error));
    g_mutex_lock(&context->root->stage_lock);
    context->fallback = g_steal_pointer(&fallback);
    g_mutex_unlock(&context->root->stage_lock);
    return CLML_OK;
}

static clml_status find_context(clml_context *context, const char *module, clml_context **out,
                                clml_error *error)
{
    bool is_new = false;
    for (const clml_error *failure; (failure = find_failure(context, module, &is_new));) {
        if (context->root->is_device_named) {
            return FAIL(error, failure->status,
                        "%s. Use another device; `clml selftest` checks this one again",
                        failure->message);
        }
        TRY(context->fallback ? CLML_OK : open_fallback(context, error));
        context = context->fallback;
        if (is_new) {
            log_message(&context->log, CLML_LOG_WARNING,
                        "%s. Trying %s instead; `clml selftest` checks the driver again",
                        failure->message, clml_context_device(context, 0)->name);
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
    clml_context *root = context->root;
    if (!root->checks_drivers) {
        return CLML_OK;
    }
    g_mutex_lock(&root->check_lock);
    const clml_status status = find_context(context, module, out, error);
    g_mutex_unlock(&root->check_lock);
    return status;
}
