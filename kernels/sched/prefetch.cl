/* Software prefetch for CPUs. A GPU needs none, since it hides latency behind other work-items. */
#ifndef SCHED_PREFETCH_CL
#define SCHED_PREFETCH_CL

#include "sched/group.cl"

#define SCHED_CACHE_LINE_BYTES 64

/* Only a hint, for at least one byte. OpenCL's own prefetch() does nothing in PoCL 3.1. */
SCHED_INLINE void sched_prefetch(global const void *from, uint bytes)
{
#if SCHED_GROUP_ITEMS == 1 && (defined(__x86_64__) || defined(__aarch64__))
    const size_t first = (size_t)from;
    for (uint done = 0; done + 1 < bytes; done += SCHED_CACHE_LINE_BYTES) {
        __builtin_prefetch((const void *)(first + done));
    }
    __builtin_prefetch((const void *)(first + bytes - 1));
#else
    (void)from;
    (void)bytes;
#endif
}

#endif
