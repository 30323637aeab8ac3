/* A barrier between the work-groups of a launch. It divides a kernel into phases, and each phase
 * sees what every group wrote in the phases before it.
 *
 *     for (sched_grid grid = sched_grid_start(range, state, shared); sched_grid_is_running(&grid);
 *          sched_grid_barrier(&grid)) {
 *         for (uint task = grid.group; task < tasks_in(grid.phase); task += grid.groups) ...
 *     }
 *
 * The host runs either one launch for each phase, or several phases in one launch. OpenCL does not
 * promise that all groups of a launch run at once, and a barrier that waits for a group that has
 * not started would hang. So the kernel starts with occupancy discovery (Sorensen et al., 2016):
 * the groups that register before discovery closes are known to be resident and share all the work,
 * and the others exit. Results must therefore not depend on `groups`. Buffers that carry data
 * between phases must not be const or restrict. */
#ifndef SCHED_GRID_BARRIER_CL
#define SCHED_GRID_BARRIER_CL

#include "common/ptx.cl"
#include "sched/group.cl"

#define SCHED_DISCOVERY_CLOSED 0x80000000U
/* The first group closes discovery after it has read the counter unchanged this many times. */
#define SCHED_DISCOVERY_SPINS (SCHED_PTX ? 8 : 20000)
#define SCHED_GRID_LOCAL_WORDS 2

typedef struct sched_grid {
    uint phase;
    uint end;
    uint group; /* This group's index among the `groups` that take part. */
    uint groups;
    uint arrivals; /* The arrival count that ends the current barrier, modulo 2^32. */
    global volatile sched_grid_state *state;
} sched_grid;

/* Orders this work-item's memory accesses for the whole device, which mem_fence does not. */
SCHED_INLINE void sched_device_fence(void)
{
#if SCHED_PTX
    PTX_DEVICE_FENCE();
#elif SCHED_SYNC
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

/* Returns the group's index and the number of resident groups. A group that starts after discovery
 * has closed gets (0, 0). */
SCHED_INLINE uint2 sched_discover_occupancy(global volatile sched_grid_state *state)
{
    const uint group = atomic_inc(&state->discovery);
    if (group & SCHED_DISCOVERY_CLOSED) {
        return (uint2)(0, 0);
    }
    if (group == 0) {
        for (uint seen = 1, idle = 0; seen < get_num_groups(0) && idle < SCHED_DISCOVERY_SPINS;) {
            const uint now = state->discovery;
            idle = now == seen ? idle + 1 : 0;
            seen = now;
        }
        atomic_xchg(&state->resident, atomic_or(&state->discovery, SCHED_DISCOVERY_CLOSED));
    }
    uint resident;
    do {
        resident = state->resident;
    } while (resident == 0);
    return (uint2)(group, resident);
}

/* Collective. `range` and `state` are the arguments that sched_enqueue_cooperative() appends, and
 * `shared` has SCHED_GRID_LOCAL_WORDS words. */
SCHED_INLINE sched_grid sched_grid_start(uint2 range, global sched_grid_state *state,
                                         local uint *shared)
{
    sched_grid grid = {range.x, range.y, get_group_id(0), get_num_groups(0), 0, state};
#if SCHED_SYNC
    if (sched_item() == 0) {
        vstore2(grid.end - grid.phase > 1 ? sched_discover_occupancy(state)
                                          : (uint2)(grid.group, grid.groups),
                0, shared);
    }
    sched_barrier();
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): work-item 0 set it. */
    grid.group = shared[0];
    grid.groups = shared[1];
#else
    (void)shared;
#endif
    return grid;
}

/* False after the launch's last phase, and for a group that does not take part. */
SCHED_INLINE bool sched_grid_is_running(const sched_grid *grid)
{
    return grid->phase < grid->end && grid->group < grid->groups;
}

/* Collective. Waits for the other groups and starts the next phase. All barriers use one counter
 * that only grows, so it never has to be reset. */
SCHED_INLINE void sched_grid_barrier(sched_grid *grid)
{
    grid->phase++;
#if SCHED_SYNC
    grid->arrivals += grid->groups;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (sched_item() == 0 && grid->phase < grid->end) {
        sched_device_fence();
        atomic_inc(&grid->state->arrivals);
        while (as_int(grid->state->arrivals - grid->arrivals) < 0) {
        }
        sched_device_fence();
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

#endif
