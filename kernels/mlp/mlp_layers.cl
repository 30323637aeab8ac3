/* The kernels of the layered mode that run on any device: the direct product and the losses. */
#include "mlp/epilogue.cl"
#include "sched/team.cl"
#include "sched/tile.cl"

#include "common/matmul_direct.cl"

/* The largest of a vector's lanes, and their sum. */
SCHED_INLINE float2 reduce_lanes(wide value)
{
    float lanes[WIDE] __attribute__((aligned(16)));
    WIDE_STORE(private, value, lanes);
    float2 reduced = lanes[0];
#pragma unroll
    for (uint i = 1; i < WIDE; i++) {
        reduced = (float2)(max(reduced.x, lanes[i]), reduced.y + lanes[i]);
    }
    return reduced;
}

SCHED_INLINE float cross_entropy(mlp_layer l, global float *outputs, float label, float weight)
{
    wide largest = -FLT_MAX; /* OpenCL leaves max() undefined for infinities. */
    for (uint n = 0; n < l.out.padded; n += WIDE) {
        largest = (float)n + WIDE_LANES < (float)l.outputs
                      ? max(largest, WIDE_LOAD(global, outputs + n))
                      : largest;
    }
    const float shift = reduce_lanes(largest).x;
    const float own = outputs[(uint)label] - shift;
    wide sums = 0;
    for (uint n = 0; n < l.out.padded; n += WIDE) {
        const wide power = (float)n + WIDE_LANES < (float)l.outputs
                               ? exp(WIDE_LOAD(global, outputs + n) - shift)
                               : (wide)0;
        WIDE_STORE(global, power, outputs + n);
        sums += power;
    }
    const float total = reduce_lanes(sums).y;
    for (uint n = 0; n < l.out.padded; n += WIDE) {
        const wide wanted = (float)n + WIDE_LANES == label ? (wide)1 : (wide)0;
        WIDE_STORE(global, (WIDE_LOAD(global, outputs + n) / total - wanted) * weight, outputs + n);
    }
    return (log(total) - own) * weight;
}

SCHED_INLINE float squared_error(mlp_layer l, global float *outputs, global const float *targets,
                                 float weight)
{
    float sum = 0;
    for (uint n = 0; n < l.outputs; n++) {
        const float error = outputs[n] - targets[n];
        outputs[n] = error * weight;
        sum += error * error;
    }
    return 0.5F * sum * weight;
}

/* Turns the last layer's outputs into deltas. A row's targets are its weight, and then its label or
 * its target values. */
SCHED_INLINE float row_loss(mlp_setup setup, mlp_layer l, global float *outputs,
                            global const float *targets, size_t row)
{
    targets += row * (setup.is_classifier ? 2 : 1 + l.outputs);
    return setup.is_classifier ? cross_entropy(l, outputs, targets[1], targets[0])
                               : squared_error(l, outputs, targets + 1, targets[0]);
}

/* Each group sums the losses of a block of rows, and stores their deltas. */
SCHED_KERNEL void mlp_losses(mlp_setup setup, mlp_layer l, uint first_row, global float *values,
                             global const float *targets, global float *losses)
{
    local float scratch[SCHED_GROUP_ITEMS];
    const size_t first = get_group_id(0) * setup.block_rows;
    float loss = 0;
    SCHED_FOR_EACH (i, setup.block_rows) {
        loss += row_loss(setup, l, values + l.out.offset + (first + i) * l.out.stride, targets,
                         first_row + first + i);
    }
    loss = sched_group_sum_floats(loss, scratch);
    if (sched_item() == 0) {
        losses[(first_row + first) / setup.block_rows] = loss;
    }
}
