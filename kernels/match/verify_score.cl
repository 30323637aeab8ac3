/* Scores RANSAC hypotheses. A group takes a strip of one pair's matches. Each work-item keeps a
 * hypothesis in registers and goes through the strip, so all of them read the same match at once.
 * Costs are integers, so the order in which strips add to them does not matter. */
#include "match/residual.h"
#include "sched/tile.cl"

#ifndef VERIFY_RESIDUAL
#define VERIFY_RESIDUAL VERIFY_TRANSFER
#endif

SCHED_INLINE int sum_lanes(vint lanes)
{
#if SCHED_VECTOR == 8
    const int4 four = lanes.lo + lanes.hi;
    return four.x + four.y + four.z + four.w;
#else
    return lanes;
#endif
}

SCHED_INLINE int strip_cost(global const verify_strip *strip, verify_task task,
                            verify_matrix matrix)
{
    vint sum = 0;
    for (int i = 0; i < (int)task.matches; i += SCHED_VECTOR) {
        const vint cost = verify_cost((verify_residual)VERIFY_RESIDUAL, &matrix, task.scale,
                                      V_LOAD(strip->xa + i), V_LOAD(strip->ya + i),
                                      V_LOAD(strip->xb + i), V_LOAD(strip->yb + i));
        sum += cost & verify_is_present(i + V_LANES, task.matches);
    }
    return sum_lanes(sum);
}

SCHED_KERNEL void verify_score(global const verify_task *tasks, global const verify_strip *strips,
                               global const verify_matrix *matrices, global int *costs)
{
    const verify_task task = tasks[get_group_id(0)];
    SCHED_FOR_EACH (i, task.hypotheses) {
        const uint hypothesis = task.first_hypothesis + i;
        atomic_add(costs + hypothesis,
                   strip_cost(strips + get_group_id(0), task, matrices[hypothesis]));
    }
}
