/* Stage times and memory use. */
#include <string.h>

#include "runtime/internal.h"

double rt_clock(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static clml_stage_time *find_or_add(array *stages, const char *name)
{
    clml_stage_time *known = stages->items;
    for (size_t i = 0; i < stages->count; i++) {
        if (strcmp(known[i].name, name) == 0) {
            return &known[i];
        }
    }
    return array_append(stages, 1, sizeof *known);
}

void rt_stage_add(clml_context *context, const char *stage, double seconds)
{
    context = context->root;
    g_mutex_lock(&context->stage_lock);
    clml_stage_time *time = find_or_add(&context->stages, stage);
    if (time) {
        *time = (clml_stage_time){stage, time->calls + 1, time->seconds + seconds};
    }
    g_mutex_unlock(&context->stage_lock);
}

void rt_context_count_moved(clml_context *context, size_t bytes)
{
    context->root->moved_bytes += bytes;
}

void rt_stage_done(clml_context *context, const char *stage, double start)
{
    if (context->profile) {
        rt_stage_add(context, stage, rt_clock() - start);
    }
}

/* Counts the memory of the context's devices and of its fallbacks'. The caller holds the stage
 * lock.
 */
static void count_memory(clml_context *context, bool resets_peaks, clml_stats *stats)
{
    for (; context; context = context->fallback) {
        for (size_t i = 0; i < context->device_count; i++) {
            rt_device *device = context->devices[i];
            g_mutex_lock(&device->memory_lock);
            device->peak_bytes = resets_peaks ? device->held_bytes : device->peak_bytes;
            stats->device_bytes += device->held_bytes;
            stats->peak_device_bytes += device->peak_bytes;
            g_mutex_unlock(&device->memory_lock);
        }
    }
}

clml_status clml_context_get_stats(clml_context *context, clml_stats **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    TRY(context->device_count > 0 ? rt_check_fork(error) : CLML_OK);

    context = context->root;
    g_mutex_lock(&context->stage_lock);
    *out = g_new(clml_stats, 1);
    const array *stages = &context->stages;
    **out =
        (clml_stats){.stage_count = stages->count,
                     .stages = g_memdup2(stages->items, stages->count * sizeof(clml_stage_time)),
                     .moved_bytes = context->moved_bytes};
    count_memory(context, false, *out);
    g_mutex_unlock(&context->stage_lock);
    return CLML_OK;
}

void clml_context_reset_stats(clml_context *context)
{
    if (!context || (context->device_count > 0 && rt_is_forked())) {
        return;
    }
    context = context->root;
    g_mutex_lock(&context->stage_lock);
    context->stages.count = 0;
    context->moved_bytes = 0;
    count_memory(context, true, &(clml_stats){0});
    g_mutex_unlock(&context->stage_lock);
}

void clml_stats_free(clml_stats *stats)
{
    if (stats) {
        g_free((void *)stats->stages);
        g_free(stats);
    }
}
