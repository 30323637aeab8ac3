/* Users of the quick functions and the running sums, for a single work-item. */
#include "common/fast_math.cl"
#include "sched/accumulate.cl"

SCHED_KERNEL void apply_functions(uint count, global const float *x, global float *powers,
                                  global float *reciprocals)
{
    for (uint i = 0; i < count; i += SCHED_VECTOR) {
        V_STORE(sched_fast_exp2(V_LOAD(x + i)), powers + i);
        V_STORE(sched_fast_reciprocal(V_LOAD(x + i)), reciprocals + i);
    }
}

/* Over the rounds, adds 1, 2 and so on, times (1, 2, 3, 4), to the first four and 10 times as much
 * to the third. */
SCHED_KERNEL void add_rounds(uint rounds, global float4 *sums)
{
    for (uint round = 1; round <= rounds; round++) {
        const float4 first = (float4)(1, 2, 3, 4) * (float)round;
        float4 terms[SCHED_MAX_ACCUMULATED] = {first, 10 * first};
        sched_accumulate(sums, 2, terms, 2, round == 1);
    }
}
