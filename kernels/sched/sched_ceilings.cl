/* Kernels that only one of the device's ceilings holds back. */
#include "common/vector.cl"
#include "sched/ceilings_layout.h"

SCHED_KERNEL void ceiling_copy(global const float4 *restrict from, global float4 *restrict to)
{
    const size_t first = get_group_id(0) * CEILING_CHUNK_FOURS;
    for (uint i = sched_item(); i < CEILING_CHUNK_FOURS; i += SCHED_GROUP_ITEMS) {
        to[first + i] = from[first + i];
    }
}

/* With no rounds, it measures the launch alone. */
SCHED_KERNEL void ceiling_multiply(uint rounds, float factor, global float *restrict results)
{
    vfloat sums[CEILING_CHAINS];
#pragma unroll
    for (uint i = 0; i < CEILING_CHAINS; i++) {
        sums[i] = V_TO_FLOAT(V_LANES + (int)(i + sched_item()));
    }
    for (uint round = 0; round < rounds; round++) {
#pragma unroll
        for (uint i = 0; i < CEILING_ROUND_STEPS * CEILING_CHAINS; i++) {
            sums[i % CEILING_CHAINS] =
                fma(sums[i % CEILING_CHAINS], (vfloat)factor, (vfloat)factor);
        }
    }
    vfloat total = 0;
#pragma unroll
    for (uint i = 0; i < CEILING_CHAINS; i++) {
        total += sums[i];
    }
    V_STORE(total, results + get_global_id(0) * SCHED_VECTOR);
}
