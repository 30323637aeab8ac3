/* The scheduler's view of a device, after a schedule's overrides. */
#include "sched/sched.h"

#include "core/error.h"
#include "core/sizes.h"

enum {
    /* Larger groups gain nothing on current GPUs, and some drivers stop here. */
    USUAL_GROUP_ITEMS = 256,
    /* What a CPU runs when the user forces teams or groups on it. */
    FORCED_SERIAL_GROUP_ITEMS = 32,
    SERIAL_BUNDLE = 4,
    PARALLEL_BUNDLE = 2,
    SERIAL_VECTOR = 8,
};

static bool is_on(uint32_t setting, bool usually)
{
    return setting == SCHED_UNSET ? usually : setting == SCHED_ON;
}

static size_t number_or(size_t setting, size_t usually)
{
    return setting ? setting : usually;
}

static uint32_t largest_group(const rt_traits *traits, const sched_overrides *o)
{
    const bool shares_tasks = o->granularity == SCHED_TEAM || o->granularity == SCHED_GROUP;
    const uint32_t serial_items = shares_tasks ? FORCED_SERIAL_GROUP_ITEMS : 1;
    const size_t items =
        number_or(o->group_items, traits->items_are_serial ? serial_items : USUAL_GROUP_ITEMS);
    return size_floor_pow2(size_min(items, traits->max_group_items));
}

clml_status sched_configure(sched *scheduler, const rt_traits *traits, const char *schedule,
                            const char *module, clml_error *error)
{
    sched_overrides o;
    TRY(sched_overrides_read(schedule, module, &o, error));
    const uint32_t items = largest_group(traits, &o);
    const uint32_t ptx_level = is_on(o.vendor, true) ? traits->ptx_level : 0;
    *scheduler = (sched){
        .model = sched_model_make(traits, &o),
        .max_group_items = items,
        .bundle = number_or(o.bundle, items == 1 ? SERIAL_BUNDLE : PARALLEL_BUNDLE),
        .vector = is_on(o.vectors, items == 1) ? SERIAL_VECTOR : 1,
        .waves_percent = number_or(o.waves_percent, 100),
        .ptx_level = ptx_level,
        .local_bytes =
            size_min(traits->local_bytes, number_or(size_mul(o.local_kib, 1 << 10), SIZE_MAX)),
        .buffer_bytes = size_min(traits->max_buffer_bytes,
                                 number_or(size_mul(o.buffer_mib, 1 << 20), SIZE_MAX)),
        .is_serial = traits->items_are_serial,
        .has_watchdog = is_on(o.watchdog, traits->has_watchdog),
        .use_cache = is_on(o.cache, traits->local_is_dedicated),
        .use_boxes = is_on(o.cache, traits->local_is_dedicated || traits->items_are_serial),
        .use_bank_layout = is_on(o.banks, true),
        .use_queues = is_on(o.queue, true),
        .use_fusion = is_on(o.fuse, true),
        /* A spinning CPU thread holds up the very threads that it waits for. NVIDIA's fence is one
         * of its own instructions. */
        .use_grid_barrier = is_on(o.barrier, !traits->items_are_serial) &&
                            traits->groups_can_wait && ptx_level == traits->ptx_level,
        .forced = (sched_granularity)o.granularity,
        .split = o.split ? (sched_split_rule)o.split : SCHED_SPLIT_SPEED,
    };
    return CLML_OK;
}

static bool is_valid(const char *entry)
{
    sched_overrides unused;
    return sched_overrides_read(entry, NULL, &unused, NULL) == CLML_OK;
}

clml_status sched_init(sched *scheduler, rt_device *device, const char *module, clml_error *error)
{
    TRY(sched_configure(scheduler, rt_device_traits(device), rt_device_schedule(device, is_valid),
                        module, error));
    scheduler->context = rt_device_context(device);
    scheduler->device = device;
    return CLML_OK;
}

void sched_log_left_out(const rt_device *device)
{
    log_message(rt_context_log(rt_device_context(device)), CLML_LOG_INFO,
                "schedule: %s is left out, since it would only slow the rest",
                rt_device_name(device));
}
