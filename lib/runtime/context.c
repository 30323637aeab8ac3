/* Choosing a device and opening it. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "runtime/internal.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_context_options, job);

static const clml_device_info REFERENCE_INFO = {
    .index = -1,
    .type = CLML_DEVICE_REFERENCE,
    .name = "C reference",
    .platform = "libclml",
    .driver_version = CLML_VERSION,
    .opencl_version = "",
    .compute_units = 1,
};

void rt_device_release(rt_device *device)
{
    pthread_mutex_lock(&device->memory_lock);
    const bool is_last = --device->owners == 0;
    pthread_mutex_unlock(&device->memory_lock);
    if (!is_last) {
        return;
    }
    rt_loans_release(device);
    if (device->map_queue) {
        clReleaseCommandQueue(device->map_queue);
    }
    if (device->cl) {
        clReleaseContext(device->cl);
    }
    pthread_mutex_destroy(&device->memory_lock);
    pthread_mutex_destroy(&device->build_lock);
    free(device);
}

static clml_status open_device(clml_context *context, const rt_found *found, clml_error *error)
{
    rt_device *device = calloc(1, sizeof *device);
    if (!device) {
        return FAIL_MEMORY(error, "a device");
    }
    device->context = context;
    device->owners = 1;
    rt_found_copy(&device->found, found);
    pthread_mutex_init(&device->memory_lock, NULL);
    pthread_mutex_init(&device->build_lock, NULL);

    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)found->platform_id, 0};
    cl_int code;
    device->cl = clCreateContext(properties, 1, &found->id, NULL, NULL, &code);
    clml_status status = rt_check(code, "clCreateContext", error);
    if (status == CLML_OK) {
        device->map_queue = clCreateCommandQueue(device->cl, found->id, 0, &code);
        status = rt_check(code, "clCreateCommandQueue", error);
    }
    if (status != CLML_OK) {
        error_prefix(error, "cannot open %s", found->name);
        rt_device_release(device);
        return status;
    }
    context->device = device;
    return CLML_OK;
}

/* Takes the first device that opens, or else leaves the context on the reference. */
static void open_best(clml_context *context, const array *devices)
{
    const rt_found *found = devices->items;
    for (size_t i = 0; i < devices->count && !context->device; i++) {
        clml_error error;
        if (open_device(context, &found[i], &error) != CLML_OK) {
            log_message(&context->log, CLML_LOG_WARNING, "%s", error.message);
        }
    }
    const clml_device_info *chosen = clml_context_device(context, 0);
    const char *advice = chosen->type == CLML_DEVICE_GPU ? NULL : rt_advice(devices);
    if (advice) {
        log_message(&context->log, CLML_LOG_WARNING, "running on the CPU (%s). %s", chosen->name,
                    advice);
    }
}

static clml_status open_named(clml_context *context, const char *name, const array *devices,
                              clml_error *error)
{
    const bool wants_gpu = g_ascii_strcasecmp(name, "gpu") == 0;
    const bool by_type = wants_gpu || g_ascii_strcasecmp(name, "cpu") == 0;
    const clml_device_type type = wants_gpu ? CLML_DEVICE_GPU : CLML_DEVICE_CPU;
    guint64 index = 0;
    if (!by_type && !g_ascii_string_to_unsigned(name, 10, 0, INT32_MAX, &index, NULL)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "unknown device \"%s\": use auto, gpu, cpu, ref or an index", name);
    }
    const rt_found *found = devices->items;
    for (size_t i = 0; i < devices->count; i++) {
        if (by_type ? found[i].info.type == type : i == index) {
            return open_device(context, &found[i], error);
        }
    }
    const char *advice = rt_advice(devices);
    return FAIL(error, CLML_ERROR_NO_DEVICE, "there is no OpenCL device \"%s\". %s", name,
                advice ? advice : "`clml devices` lists those there are.");
}

/* Loads no driver unless the job may repay it. */
static clml_status open_auto(clml_context *context, array *devices, clml_error *error)
{
    const startup_history history = startup_history_load(context->history_path);
    const startup_choice choice = startup_choose(&context->job, &history);
    bool takes_device = choice.takes_device;
    if (takes_device) {
        TRY(rt_discover(devices, error));
    }
    if (choice.needs_gpu) {
        const rt_found *best = devices->items;
        takes_device = devices->count > 0 && best->info.type == CLML_DEVICE_GPU;
    }
    log_message(&context->log, CLML_LOG_INFO, "auto takes %s: %s",
                takes_device ? "the best device" : "the reference", choice.reason);
    if (takes_device) {
        open_best(context, devices);
    }
    return CLML_OK;
}

static clml_status choose_device(clml_context *context, const char *name, clml_error *error)
{
    context->is_device_named = g_ascii_strcasecmp(name, "auto") != 0;
    if (g_ascii_strcasecmp(name, "ref") == 0) {
        return CLML_OK;
    }
    array devices = {0};
    clml_status status = context->is_device_named ? rt_discover(&devices, error)
                                                  : open_auto(context, &devices, error);
    if (status == CLML_OK && context->is_device_named) {
        status = open_named(context, name, &devices, error);
    }
    free(devices.items);
    return status;
}

static const char *setting(const char *given, const char *variable, const char *fallback)
{
    const char *value = given ? given : getenv(variable);
    return value ? value : fallback;
}

static clml_status check_options(const clml_context_options *options, clml_error *error)
{
    if (options->flags & ~(CLML_CONTEXT_PROFILE | CLML_CONTEXT_UNTUNED)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown context flags 0x%llx",
                    (unsigned long long)options->flags);
    }
    if (options->job.flags & ~CLML_JOB_REPEATABLE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown job flags 0x%llx",
                    (unsigned long long)options->job.flags);
    }
    if (!(options->job.seconds >= 0)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the job takes %g seconds; that must be 0 or more",
                    options->job.seconds);
    }
    return CLML_OK;
}

clml_status clml_context_create(const clml_context_options *options, clml_context **out,
                                clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    clml_context_options settings = CLML_CONTEXT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_context_options", error));
    TRY(check_options(&settings, error));
    clml_context *context = calloc(1, sizeof *context);
    if (!context) {
        return FAIL_MEMORY(error, "a context");
    }
    g_autofree char *user_cache = g_build_filename(g_get_user_cache_dir(), "clml", NULL);
    context->log = (log_sink){settings.log, settings.log_user};
    context->schedule = g_strdup(setting(settings.schedule, "CLML_SCHEDULE", ""));
    context->cache_dir = g_strdup(setting(settings.cache_dir, "CLML_CACHE_DIR", user_cache));
    context->tuning_dir =
        rt_tuning_folder(settings.flags & CLML_CONTEXT_UNTUNED ? "" : settings.tuning_dir);
    context->profile = settings.flags & CLML_CONTEXT_PROFILE;
    context->job = settings.job;
    context->history_path =
        startup_history_path(context->cache_dir, context->schedule, &context->job);
    pthread_mutex_init(&context->stage_lock, NULL);

    const double start = rt_clock();
    const char *name = setting(settings.device, "CLML_DEVICE", "");
    const clml_status status = choose_device(context, *name ? name : "auto", error);
    if (status != CLML_OK) {
        clml_context_destroy(context);
        return status;
    }
    context->ready_at = rt_clock();
    context->costs.open_seconds = context->ready_at - start;
    if (context->device) {
        rt_stage_done(context, "open device", start);
    }
    const clml_device_info *info = clml_context_device(context, 0);
    log_message(&context->log, CLML_LOG_INFO, "device: %s (%s %s)", info->name, info->platform,
                info->driver_version);
    *out = context;
    return CLML_OK;
}

/* The history is read afresh, since other processes may have added to it. */
static void add_to_history(const clml_context *context, const clml_device_info *device)
{
    startup_history history = startup_history_load(context->history_path);
    const bool is_named = context->is_device_named;
    /* Whoever names the reference and has never used a device may want no cache folder. */
    if (device->type == CLML_DEVICE_REFERENCE && (!is_named || history.start_seconds > 0)) {
        startup_note_reference(&history, &context->job, rt_clock() - context->ready_at, is_named);
    } else if (context->costs.kernel_seconds > 0 && (!is_named || device->index == 0)) {
        startup_note_device(&history, device, &context->costs);
    } else {
        return;
    }
    startup_history_store(context->history_path, &history);
}

void clml_context_destroy(clml_context *context)
{
    if (!context) {
        return;
    }
    const clml_device_info numbers = *clml_context_device(context, 0); /* Its names go now. */
    if (context->device) {
        const double start = rt_clock();
        rt_pool_empty(context->device);
        rt_programs_release(context->device);
        rt_device_release(context->device);
        context->costs.close_seconds = rt_clock() - start;
    }
    if (context->history_path && context->ready_at > 0) {
        add_to_history(context, &numbers);
    }
    pthread_mutex_destroy(&context->stage_lock);
    free(context->stages.items);
    g_free(context->schedule);
    g_free(context->cache_dir);
    g_free(context->tuning_dir);
    g_free(context->tuned_schedule);
    g_free(context->history_path);
    free(context);
}

const clml_device_info *clml_context_device(const clml_context *context, size_t position)
{
    if (!context || position > 0) {
        return NULL;
    }
    return context->device ? &context->device->found.info : &REFERENCE_INFO;
}

rt_device *rt_context_device(clml_context *context)
{
    return context->device;
}

const log_sink *rt_context_log(const clml_context *context)
{
    return &context->log;
}

const rt_traits *rt_device_traits(const rt_device *device)
{
    return &device->found.traits;
}
