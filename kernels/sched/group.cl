/* A work-group as the scheduler shaped it. Every kernel starts here.
 *
 * The host defines the values below; the defaults let tools compile a kernel file alone. A function
 * marked "collective" holds a barrier: every work-item of the group must call it, with the same
 * arguments where they steer control.
 *
 * Put a barrier between a loop whose length differs among work-items and a branch that leads to
 * different barriers. PoCL 3.1 otherwise runs the loop as if all were the first work-item. */
#ifndef SCHED_GROUP_CL
#define SCHED_GROUP_CL

#include "sched/layout.h"

#ifndef SCHED_GROUP_ITEMS
#define SCHED_GROUP_ITEMS 64 /* A power of two. */
#define SCHED_TEAM_ITEMS 64  /* Work-items on each task of the launch; it divides the group. */
#define SCHED_BUNDLE 2       /* Tasks that a work-item takes at once, to share table reads. */
#define SCHED_GRANULARITY 0  /* A sched_granularity that the user forced. */
#define SCHED_CACHE 1        /* Tiles lie in local memory. */
#define SCHED_QUEUE 1        /* Surviving tasks are compacted. */
#define SCHED_SYNC 1         /* The launch may use a grid barrier. */
#define SCHED_VECTOR 1       /* Floats that a work-item handles at once: 1 or 8. */
#define SCHED_PTX 0          /* The compute capability, such as 90, if inline PTX may be used. */
#endif

#define SCHED_KERNEL kernel __attribute__((reqd_work_group_size(SCHED_GROUP_ITEMS, 1, 1)))
#define SCHED_INLINE static inline __attribute__((always_inline))

/* For workarounds for the compiler of PoCL 7.1, whose version no macro tells. */
#if defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ >= 16
#define SCHED_RECENT_POCL 1
#else
#define SCHED_RECENT_POCL 0
#endif

/* PoCL 7.1 puts barriers of its own into loops that are the same for all work-items, which with a
 * constant here is every loop. It then compiles some kernels for ever, and makes the loop of
 * mlp_losses step past its end. */
SCHED_INLINE uint sched_item(void)
{
#if SCHED_GROUP_ITEMS == 1 && !SCHED_RECENT_POCL
    return 0;
#else
    return get_local_id(0);
#endif
}

/* Collective. Afterwards the group sees its own writes to local memory and to its tile. */
SCHED_INLINE void sched_barrier(void)
{
#if SCHED_GROUP_ITEMS > 1
    barrier(SCHED_CACHE ? CLK_LOCAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

/* Collective. A barrier that only PoCL needs; see above. */
SCHED_INLINE void sched_pocl_barrier(void)
{
#ifdef POCL_DEVICE_ADDRESS_BITS
    sched_barrier();
#endif
}

/* Collective. The same as sched_barrier, and for its writes to global memory too. */
SCHED_INLINE void sched_global_barrier(void)
{
#if SCHED_GROUP_ITEMS > 1
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

SCHED_INLINE uint sched_div_up(uint a, uint b)
{
    return (a + b - 1) / b;
}

/* Divides `count` items evenly among the groups. Returns this group's first, and how many it has.
 */
SCHED_INLINE uint2 sched_group_slice(uint count)
{
    const uint each = sched_div_up(count, get_num_groups(0));
    const uint first = min((uint)get_group_id(0) * each, count);
    return (uint2)(first, min(each, count - first));
}

#endif
