/* What lib/sched/peak_rates.c and its kernels agree on. */
#ifndef SCHED_PEAK_RATES_LAYOUT_H
#define SCHED_PEAK_RATES_LAYOUT_H

enum {
    PEAK_CHUNK_FOURS = 1024, /* The float4 values that one group copies. */
    /* Independent sums: enough to cover a multiply-add's latency, and few enough for registers. */
    PEAK_CHAINS = 12,
    PEAK_ROUND_STEPS = 8,
};

#endif
