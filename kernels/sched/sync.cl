/* Phases: steps of a kernel, each of which sees all that every group wrote in those before.
 *
 *     for (sched_phases p = sched_phases_start(range, state, shared); sched_phases_left(&p);
 *          sched_phases_next(&p)) {
 *         for (uint task = p.rank; task < tasks_in(p.phase); task += p.groups) ...
 *     }
 *
 * The host runs a launch for each phase, or several in one launch with a barrier between groups.
 * Nothing promises that all of a launch's groups run at once, and a barrier over groups that have
 * not started would hang. So groups first sign in (Sorensen et al., 2016): those that do so before
 * the poll closes are running, and share all the work, and the rest leave. Results must therefore
 * not depend on `groups`. Buffers that carry data between phases must not be const or restrict. */
#ifndef SCHED_SYNC_CL
#define SCHED_SYNC_CL

#include "sched/group.cl"

#define SCHED_POLL_CLOSED 0x80000000U
/* How many times the first group looks for others, after the last one came, before it closes. */
#define SCHED_POLL_PATIENCE (SCHED_PTX ? 8 : 20000)
#define SCHED_PHASES_SHARED 2

typedef struct sched_phases {
    uint phase;
    uint end;
    uint rank; /* This group's number among the `groups` that take part. */
    uint groups;
    uint arrivals; /* That the barriers so far have counted, modulo 2^32. */
    global volatile sched_sync_state *state;
} sched_phases;

/* Orders this work-item's memory accesses for the whole device, which mem_fence does not. */
SCHED_INLINE void sched_device_fence(void)
{
#if SCHED_PTX
    __asm__ volatile("membar.gl;" ::: "memory");
#elif SCHED_SYNC
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

/* Gives the group's rank and how many groups take part; a latecomer's rank is not below that. */
SCHED_INLINE uint2 sched_sign_in(global volatile sched_sync_state *state)
{
    const uint rank = atomic_inc(&state->poll);
    if (rank & SCHED_POLL_CLOSED) {
        return (uint2)(0, 0);
    }
    if (rank == 0) {
        for (uint seen = 1, idle = 0; seen < get_num_groups(0) && idle < SCHED_POLL_PATIENCE;) {
            const uint now = state->poll;
            idle = now == seen ? idle + 1 : 0;
            seen = now;
        }
        atomic_xchg(&state->members, atomic_or(&state->poll, SCHED_POLL_CLOSED));
    }
    uint members;
    do {
        members = state->members;
    } while (members == 0);
    return (uint2)(rank, members);
}

/* Collective. `range` and `state` are the arguments that sched_enqueue_phases() appends, and
 * `shared` has SCHED_PHASES_SHARED words. */
SCHED_INLINE sched_phases sched_phases_start(uint2 range, global sched_sync_state *state,
                                             local uint *shared)
{
    sched_phases p = {range.x, range.y, get_group_id(0), get_num_groups(0), 0, state};
#if SCHED_SYNC
    if (sched_item() == 0) {
        vstore2(p.end - p.phase > 1 ? sched_sign_in(state) : (uint2)(p.rank, p.groups), 0, shared);
    }
    sched_barrier();
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): work-item 0 set it. */
    p.rank = shared[0];
    p.groups = shared[1];
#else
    (void)shared;
#endif
    return p;
}

SCHED_INLINE bool sched_phases_left(const sched_phases *p)
{
    return p->phase < p->end && p->rank < p->groups;
}

/* Collective. One counter that only grows serves every barrier, so none has to be reset. */
SCHED_INLINE void sched_phases_next(sched_phases *p)
{
    p->phase++;
#if SCHED_SYNC
    p->arrivals += p->groups;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (sched_item() == 0 && p->phase < p->end) {
        sched_device_fence();
        atomic_inc(&p->state->arrivals);
        while (as_int(p->state->arrivals - p->arrivals) < 0) {
        }
        sched_device_fence();
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

#endif
