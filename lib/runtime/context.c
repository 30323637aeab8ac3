/* Creating, querying and destroying a context. */
#include "core/options.h"
#include "core/ranks.h"
#include "runtime/driver_check.h"
#include "runtime/internal.h"

OPTIONS_DEFINE(clml_context_options, CLML_CONTEXT_OPTIONS_INIT, threads);

static const clml_device_info REFERENCE_INFO = {
    .index = -1,
    .type = CLML_DEVICE_REFERENCE,
    .name = "C reference",
    .platform = "libclml",
    .driver_version = CLML_VERSION,
    .opencl_version = "",
    .platform_version = "",
    .compute_units = 1,
};

static const char *setting(const char *given, const char *variable, const char *fallback)
{
    const char *value = given ? given : g_getenv(variable);
    return value ? value : fallback;
}

static char *cache_setting(const char *given)
{
    g_autofree char *user_cache = g_build_filename(g_get_user_cache_dir(), "clml", NULL);
    return g_strdup(setting(given, "CLML_CACHE_DIR", user_cache));
}

clml_status clml_check_driver(const clml_device_info *device, const char *module,
                              const clml_context_options *options, clml_error *error)
{
    REQUIRE(device, error);
    REQUIRE(module, error);
    clml_context_options settings = CLML_CONTEXT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_context_options", error));
    if (device->type == CLML_DEVICE_REFERENCE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the C reference has no driver to check");
    }
    g_autofree char *cache_dir = cache_setting(settings.cache_dir);
    const log_sink log = {settings.log, settings.log_user};
    const char *schedule = setting(settings.schedule, "CLML_SCHEDULE", "");
    return driver_check_run(&(driver_check){device, module, schedule, cache_dir, &log}, false,
                            error);
}

static clml_status check_options(const clml_context_options *options, clml_error *error)
{
    if (options->flags & ~(CLML_CONTEXT_PROFILE | CLML_CONTEXT_UNTUNED | CLML_CONTEXT_UNCHECKED)) {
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

clml_context rt_context_within(clml_context *root)
{
    return (clml_context){
        .root = root, .ranks = root->ranks, .log = root->log, .profile = root->profile};
}

static void make_members(clml_context *context)
{
    context->members = g_new(clml_context, context->device_count);
    for (size_t i = 0; i < context->device_count; i++) {
        context->members[i] = rt_context_within(context);
        context->members[i].devices[0] = context->devices[i];
        context->members[i].device_count = 1;
    }
}

clml_status clml_context_create(const clml_context_options *options, clml_context **out,
                                clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    clml_context_options settings = CLML_CONTEXT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_context_options", error));
    TRY(check_options(&settings, error));
    clml_ranks ranks;
    TRY(ranks_read(settings.ranks, &ranks, error));
    clml_context *context = g_new0(clml_context, 1);
    context->root = context;
    context->log = (log_sink){settings.log, settings.log_user};
    context->schedule = g_strdup(setting(settings.schedule, "CLML_SCHEDULE", ""));
    context->cache_dir = cache_setting(settings.cache_dir);
    context->tuning_dir =
        rt_tuning_folder(settings.flags & CLML_CONTEXT_UNTUNED ? "" : settings.tuning_dir);
    context->profile = settings.flags & CLML_CONTEXT_PROFILE;
    context->memory_limit = settings.memory_limit;
    context->thread_limit = settings.threads;
    context->ranks = ranks;
    context->job = settings.job;
    context->checks_drivers = !(settings.flags & CLML_CONTEXT_UNCHECKED);
    g_mutex_init(&context->check_lock);
    g_rw_lock_init(&context->call_lock);
    g_mutex_init(&context->stage_lock);

    const double start = rt_clock();
    const clml_status status = rt_choose_devices(context, settings.device, error);
    if (status != CLML_OK) {
        clml_context_destroy(context);
        return status;
    }
    if (context->device_count > 1) {
        make_members(context);
    }
    if (context->device_count > 0) {
        rt_stage_done(context, "open device", start);
    }
    const clml_device_info *info;
    for (size_t i = 0; (info = clml_context_device(context, i)); i++) {
        log_message(&context->log, CLML_LOG_INFO, "device: %s (%s %s)", info->name, info->platform,
                    info->driver_version);
    }
    *out = context;
    return CLML_OK;
}

static void close_devices(clml_context *context)
{
    for (size_t i = 0; i < context->device_count; i++) {
        rt_pool_empty(context->devices[i]);
        rt_programs_end(&context->devices[i]->programs);
        rt_device_release(context->devices[i]);
    }
}

void clml_context_destroy(clml_context *context)
{
    if (!context || context->root != context || (context->device_count > 0 && rt_is_forked())) {
        return;
    }
    for (clml_context *fallback = context->fallback, *next; fallback; fallback = next) {
        next = fallback->fallback;
        close_devices(fallback);
        g_free(fallback);
    }
    close_devices(context);
    g_mutex_clear(&context->check_lock);
    g_rw_lock_clear(&context->call_lock);
    g_mutex_clear(&context->stage_lock);
    g_free(context->members);
    array_free(&context->stages);
    g_free(context->schedule);
    g_free(context->cache_dir);
    g_free(context->tuning_dir);
    g_free(context);
}

const clml_device_info *clml_context_device(const clml_context *context, size_t position)
{
    if (!context || position >= size_max(context->device_count, 1)) {
        return NULL;
    }
    return context->device_count > 0 ? &context->devices[position]->description.info
                                     : &REFERENCE_INFO;
}

clml_context *clml_context_member(clml_context *context, size_t position)
{
    if (!clml_context_device(context, position)) {
        return NULL;
    }
    return context->members ? &context->members[position] : context;
}

rt_device *rt_context_device(clml_context *context)
{
    return context->devices[0];
}

rt_device *rt_context_device_at(clml_context *context, size_t position)
{
    return position < context->device_count ? context->devices[position] : NULL;
}

size_t rt_context_thread_limit(const clml_context *context)
{
    return context->root->thread_limit;
}

uint64_t rt_context_memory_limit(const clml_context *context)
{
    return context->root->memory_limit;
}

const clml_ranks *rt_context_ranks(const clml_context *context)
{
    return &context->ranks;
}

const log_sink *rt_context_log(const clml_context *context)
{
    return &context->log;
}
