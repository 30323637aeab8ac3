/* The scheduler's view of a device, and the overrides of CLML_SCHEDULE. */
#include "sched/sched.h"

#include <glib.h>
#include <string.h>

#include "core/sizes.h"

enum {
    /* Larger groups gain nothing on current GPUs, and some drivers stop here. */
    USUAL_GROUP_ITEMS = 256,
    /* What a CPU runs when the user forces teams or groups on it. */
    FORCED_SERIAL_GROUP_ITEMS = 32,
    SERIAL_BUNDLE = 4,
    PARALLEL_BUNDLE = 2,
    MAX_GROUP_ITEMS = 1024,
    MAX_BUNDLE = 16,
    SERIAL_VECTOR = 8,
    MAX_LOCAL_KIB = 1024,
};

static const char OVERRIDE_HELP[] =
    "granularity=item|team|group, cache=on|off, queue=on|off, fuse=on|off, sync=barrier|launch, "
    "group=1..1024, "
    "bundle=1..16, vector=1|8, local=KIB, buffer=MIB or vendor=on|off";

static bool read_switch(const char *value, const char *on, const char *off, bool *out)
{
    *out = strcmp(value, on) == 0;
    return *out || strcmp(value, off) == 0;
}

static bool read_number(const char *value, uint32_t max, uint32_t *out)
{
    guint64 number = 0;
    const bool is_valid = g_ascii_string_to_unsigned(value, 10, 1, max, &number, NULL);
    *out = number;
    return is_valid;
}

static bool read_granularity(const char *value, sched_granularity *out)
{
    *out = strcmp(value, "item") == 0    ? SCHED_ITEM
           : strcmp(value, "team") == 0  ? SCHED_TEAM
           : strcmp(value, "group") == 0 ? SCHED_GROUP
                                         : SCHED_AUTO;
    return *out != SCHED_AUTO;
}

/* Leaves max_group_items, bundle and vector at 0 unless the entry sets them. */
static bool apply_override(sched *scheduler, const char *entry)
{
    g_auto(GStrv) pair = g_strsplit(entry, "=", 2);
    if (!pair[1]) {
        return false;
    }
    const char *key = g_strstrip(pair[0]);
    const char *value = g_strstrip(pair[1]);
    if (strcmp(key, "granularity") == 0) {
        return read_granularity(value, &scheduler->forced);
    }
    if (strcmp(key, "cache") == 0) {
        return read_switch(value, "on", "off", &scheduler->use_cache);
    }
    if (strcmp(key, "queue") == 0) {
        return read_switch(value, "on", "off", &scheduler->use_queues);
    }
    if (strcmp(key, "fuse") == 0) {
        return read_switch(value, "on", "off", &scheduler->use_fusion);
    }
    if (strcmp(key, "sync") == 0) {
        return read_switch(value, "barrier", "launch", &scheduler->use_global_sync);
    }
    if (strcmp(key, "group") == 0) {
        return read_number(value, MAX_GROUP_ITEMS, &scheduler->max_group_items);
    }
    if (strcmp(key, "bundle") == 0) {
        return read_number(value, MAX_BUNDLE, &scheduler->bundle);
    }
    bool is_on;
    if (strcmp(key, "vector") == 0 && read_switch(value, "8", "1", &is_on)) {
        scheduler->vector = is_on ? SERIAL_VECTOR : 1;
        return true;
    }
    if (strcmp(key, "vendor") == 0 && read_switch(value, "on", "off", &is_on)) {
        scheduler->ptx_level = is_on ? scheduler->ptx_level : 0;
        return true;
    }
    uint32_t mib;
    if (strcmp(key, "buffer") == 0 && read_number(value, UINT32_MAX, &mib)) {
        scheduler->buffer_bytes = size_min(scheduler->buffer_bytes, size_mul(mib, 1 << 20));
        return true;
    }
    uint32_t kib;
    if (strcmp(key, "local") == 0 && read_number(value, MAX_LOCAL_KIB, &kib)) {
        scheduler->local_bytes = size_min(scheduler->local_bytes, (size_t)kib << 10);
        return true;
    }
    return false;
}

clml_status sched_configure(sched *scheduler, const rt_traits *traits, const char *overrides,
                            clml_error *error)
{
    *scheduler = (sched){
        .compute_units = traits->compute_units,
        .local_bytes = traits->local_bytes,
        .buffer_bytes = traits->max_buffer_bytes,
        .use_cache = traits->local_is_dedicated,
        .use_queues = true,
        .use_fusion = true,
        /* A spinning CPU thread holds up the very threads that it waits for. */
        .use_global_sync = !traits->items_are_serial,
        .ptx_level = traits->ptx_level,
    };
    g_auto(GStrv) entries = g_strsplit(overrides, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        if (*g_strstrip(*entry) && !apply_override(scheduler, *entry)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the schedule (CLML_SCHEDULE) has \"%s\": use %s", *entry, OVERRIDE_HELP);
        }
    }

    uint32_t items = scheduler->max_group_items;
    if (items == 0 && traits->items_are_serial) {
        const bool shares_tasks =
            scheduler->forced == SCHED_TEAM || scheduler->forced == SCHED_GROUP;
        items = shares_tasks ? FORCED_SERIAL_GROUP_ITEMS : 1;
    }
    items = size_min(items ? items : USUAL_GROUP_ITEMS, traits->max_group_items);
    scheduler->max_group_items = size_floor_pow2(items);
    scheduler->is_serial = traits->items_are_serial;
    if (scheduler->bundle == 0) {
        scheduler->bundle = items == 1 ? SERIAL_BUNDLE : PARALLEL_BUNDLE;
    }
    if (scheduler->vector == 0) {
        scheduler->vector = items == 1 ? SERIAL_VECTOR : 1;
    }
    /* NVIDIA's fence is one of its own instructions. */
    scheduler->use_global_sync &=
        traits->groups_can_wait && scheduler->ptx_level == traits->ptx_level;
    return CLML_OK;
}

clml_status sched_init(sched *scheduler, clml_context *context, clml_error *error)
{
    rt_device *device = rt_context_device(context);
    TRY(sched_configure(scheduler, rt_device_traits(device), rt_context_schedule(context), error));
    scheduler->context = context;
    scheduler->device = device;
    return CLML_OK;
}
