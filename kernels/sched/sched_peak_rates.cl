/* Kernels that are each limited by one of the device's peak rates. */
#include "common/vector.cl"
#include "sched/peak_rates_layout.h"

SCHED_KERNEL void peak_copy(global const float4 *restrict from, global float4 *restrict to)
{
    const size_t first = get_group_id(0) * PEAK_CHUNK_FOURS;
    for (uint i = sched_item(); i < PEAK_CHUNK_FOURS; i += SCHED_GROUP_ITEMS) {
        to[first + i] = from[first + i];
    }
}

/* With no rounds, it measures the launch alone. */
SCHED_KERNEL void peak_multiply(uint rounds, float factor, global float *restrict results)
{
    vfloat sums[PEAK_CHAINS];
#pragma unroll
    for (uint i = 0; i < PEAK_CHAINS; i++) {
        sums[i] = V_TO_FLOAT(V_LANES + (int)(i + sched_item()));
    }
    for (uint round = 0; round < rounds; round++) {
#pragma unroll
        for (uint i = 0; i < PEAK_ROUND_STEPS * PEAK_CHAINS; i++) {
            sums[i % PEAK_CHAINS] = fma(sums[i % PEAK_CHAINS], (vfloat)factor, (vfloat)factor);
        }
    }
    vfloat total = 0;
#pragma unroll
    for (uint i = 0; i < PEAK_CHAINS; i++) {
        total += sums[i];
    }
    V_STORE(total, results + get_global_id(0) * SCHED_VECTOR);
}
