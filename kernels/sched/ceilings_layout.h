/* What lib/sched/ceilings.c and its kernels agree on. */
#ifndef SCHED_CEILINGS_LAYOUT_H
#define SCHED_CEILINGS_LAYOUT_H

enum {
    CEILING_CHUNK_FOURS = 1024, /* The float4 values that one group copies. */
    /* Independent sums: enough to cover a multiply-add's latency, and few enough for registers. */
    CEILING_CHAINS = 12,
    CEILING_ROUND_STEPS = 8,
};

#endif
