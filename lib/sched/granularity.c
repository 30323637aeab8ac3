/* Choosing how many work-items share a task, and how many groups to launch. */
#include "core/sizes.h"
#include "sched/sched.h"

enum {
    /* CPU drivers hand groups to their threads in chunks; spare ones make sure that each gets some.
     */
    SERIAL_GROUPS_PER_UNIT = 4,
    /* A work-item should have this many parts to outweigh the barriers and sums. */
    PARTS_PER_ITEM = 2,
    SPILL_TASKS = 3,
};

/* At the device's peak rates, which real kernels miss by up to ten times. */
static const double LONGEST_LAUNCH_SECONDS = 0.01;

/* Teams of one group wait for each other at its barriers, so take the smallest group that fills a
 * unit.
 */
static uint32_t group_for_teams(const sched *scheduler)
{
    const rt_unit *unit = &scheduler->model.unit;
    const size_t filling = size_ceil_pow2(size_div_up(unit->items, unit->groups));
    return size_min(size_max(filling, (size_t)2 * SCHED_MAX_TEAM_ITEMS),
                    scheduler->max_group_items);
}

static uint32_t choose_team(const sched *scheduler, sched_work work)
{
    const size_t largest = scheduler->max_group_items;
    const size_t useful = size_min(size_ceil_pow2(work.parts / PARTS_PER_ITEM), largest);
    if (work.needs_group) {
        return size_max(useful, size_min(SCHED_MAX_TEAM_ITEMS, largest));
    }
    switch (scheduler->forced) {
    case SCHED_ITEM:
        return 1;
    case SCHED_TEAM:
        return size_min(SCHED_FORCED_TEAM_ITEMS, largest);
    case SCHED_GROUP:
        return largest;
    default: {
        /* Share tasks only as far as it takes to fill the device. */
        const size_t resident = (size_t)scheduler->model.units * scheduler->model.unit.items;
        return size_min(useful, size_ceil_pow2(size_div_up(resident, size_max(work.tasks, 1))));
    }
    }
}

sched_shape sched_choose(const sched *scheduler, sched_work work)
{
    const uint32_t team = choose_team(scheduler, work);
    if (work.needs_group || team > SCHED_MAX_TEAM_ITEMS ||
        (team > 1 && team == scheduler->max_group_items)) {
        return (sched_shape){SCHED_GROUP, team, team};
    }
    return team == 1 ? sched_item_shape(scheduler)
                     : (sched_shape){SCHED_TEAM, group_for_teams(scheduler), team};
}

sched_shape sched_item_shape(const sched *scheduler)
{
    return (sched_shape){SCHED_ITEM, scheduler->max_group_items, 1};
}

sched_shape sched_independent_shape(const sched *scheduler)
{
    return (sched_shape){SCHED_ITEM, group_for_teams(scheduler), 1};
}

size_t sched_groups_for(sched_shape shape, size_t tasks)
{
    return size_div_up(tasks, shape.group_items / shape.team_items);
}

size_t sched_kernel_groups(const sched *scheduler, const sched_kernel *kernel, size_t tasks)
{
    const size_t per_unit =
        scheduler->is_serial ? SERIAL_GROUPS_PER_UNIT : kernel->occupancy.resident;
    const size_t filling = per_unit * scheduler->model.units;
    return size_min(tasks, size_div_up(filling * scheduler->waves_percent, 100));
}

uint32_t sched_sum_scratch_bytes(const sched *scheduler)
{
    const size_t items = scheduler->max_group_items;
    return size_max(items * scheduler->bundle * sizeof(float),
                    (items + SCHED_SUM_WAYS) * sizeof(int64_t));
}

uint32_t sched_spill_tasks(const sched *scheduler)
{
    return scheduler->use_queues && scheduler->forced == SCHED_AUTO ? SPILL_TASKS : 0;
}

size_t sched_launch_tasks(const sched *scheduler, size_t task_operations)
{
    const double task_seconds = sched_model_seconds(
        &scheduler->model, (sched_cost){.operations = (double)size_max(task_operations, 1)});
    return size_max((size_t)(LONGEST_LAUNCH_SECONDS / task_seconds), scheduler->model.units);
}

size_t sched_watchdog_tasks(const sched *scheduler, sched_cost task)
{
    const double tasks = LONGEST_LAUNCH_SECONDS / sched_model_seconds(&scheduler->model, task);
    return scheduler->has_watchdog && tasks < (double)(SIZE_MAX / 2) ? size_max((size_t)tasks, 1)
                                                                     : SIZE_MAX;
}
