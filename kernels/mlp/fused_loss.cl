/* The losses of a vector of a fused tile's rows. The last layer's outputs become their deltas. */
#ifndef MLP_FUSED_LOSS_CL
#define MLP_FUSED_LOSS_CL

#include "common/fast_math.cl"
#include "mlp/fused_tile.cl"

/* Loads a whole quad, so that its four loads overlap. Padding reads as `absent`. */
SCHED_INLINE void load_outputs(SCHED_CACHED const float *outputs, uint first, uint count,
                               float absent, vfloat to[MLP_QUAD])
{
    FOR_QUAD (j) {
        const vfloat value = V_LOAD(outputs + feature_at(first) + feature_at(j));
        to[j] = first + j < count ? value : absent;
    }
}

SCHED_INLINE vfloat cross_entropy(SCHED_CACHED float *outputs, uint count, vfloat label,
                                  vfloat weight)
{
    vfloat quad[MLP_QUAD];
    vfloat largest = -INFINITY;
    vfloat own = 0;
#pragma unroll 1
    for (uint n = 0; n < count; n += MLP_QUAD) {
        load_outputs(outputs, n, count, -INFINITY, quad);
        FOR_QUAD (j) {
            largest = quad[j] > largest ? quad[j] : largest;
            own = label == (float)(n + j) ? quad[j] : own;
        }
    }
    vfloat total = 0;
#pragma unroll 1
    for (uint n = 0; n < count; n += MLP_QUAD) {
        load_outputs(outputs, n, count, -INFINITY, quad);
        FOR_QUAD (j) {
            const vfloat power = sched_fast_exp2((quad[j] - largest) * M_LOG2E_F);
            V_STORE(power, outputs + feature_at(n) + feature_at(j));
            total += power;
        }
    }
    const vfloat inverse = 1 / total;
#pragma unroll 1
    for (uint n = 0; n < count; n += MLP_QUAD) {
        load_outputs(outputs, n, count, 0, quad);
        FOR_QUAD (j) {
            const vfloat wanted = label == (float)(n + j) ? (vfloat)1 : (vfloat)0;
            V_STORE((quad[j] * inverse - wanted) * weight, outputs + feature_at(n) + feature_at(j));
        }
    }
    return (log(total) - (own - largest)) * weight;
}

/* targets[0] is the row's weight, and the target values follow it. */
SCHED_INLINE vfloat squared_error(SCHED_CACHED float *outputs, uint count,
                                  SCHED_CACHED const float *targets, vfloat weight)
{
    vfloat sum = 0;
#pragma unroll 1
    for (uint n = 0; n < count; n++) {
        const vfloat error = V_LOAD(outputs + feature_at(n)) - V_LOAD(targets + feature_at(n + 1));
        V_STORE(error * weight, outputs + feature_at(n));
        sum += error * error;
    }
    return 0.5F * sum * weight;
}

/* Returns the rows' total loss. A row's targets are its weight, and then its label or its target
 * values. */
SCHED_INLINE float rows_loss(bool is_classifier, SCHED_CACHED float *outputs, uint count,
                             SCHED_CACHED const float *targets)
{
    const vfloat weight = V_LOAD(targets);
    return sum_lanes(is_classifier
                         ? cross_entropy(outputs, count, V_LOAD(targets + feature_at(1)), weight)
                         : squared_error(outputs, count, targets, weight));
}

#endif
