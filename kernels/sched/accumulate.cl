/* Running sums in global memory. Each belongs to one work-item, so its terms keep their order. */
#ifndef SCHED_ACCUMULATE_CL
#define SCHED_ACCUMULATE_CL

#include "common/ptx.cl"
#include "sched/group.cl"

#define SCHED_MAX_ACCUMULATED 8
#define SCHED_PTX_VECTOR_ADD 90

/* Adds to `count` float4s that are `stride` apart, or sets them if `is_first`. `count` is a
 * constant, at most SCHED_MAX_ACCUMULATED, and `terms` may be overwritten. Where a PTX reduction
 * does the adding, which the work-item need not wait for, sums below 2^-126 become 0. */
SCHED_INLINE void sched_accumulate(global float4 *sums, size_t stride, float4 *terms, uint count,
                                   bool is_first)
{
    if (!is_first) {
#pragma unroll
        for (uint i = 0; i < SCHED_MAX_ACCUMULATED; i++) {
            if (i < count) {
#if SCHED_PTX >= SCHED_PTX_VECTOR_ADD
                PTX_REDUCE_ADD4(sums + i * stride, terms[i]);
#else
                /* All are read before any is written, so that the loads overlap. */
                terms[i] += sums[i * stride];
#endif
            }
        }
    }
    if (is_first || SCHED_PTX < SCHED_PTX_VECTOR_ADD) {
#pragma unroll
        for (uint i = 0; i < SCHED_MAX_ACCUMULATED; i++) {
            if (i < count) {
                sums[i * stride] = terms[i];
            }
        }
    }
}

#endif
