/* A network layer by layer, with its values in global memory: the form that suits every device and
 * shape. */
#include "sched/group.cl"

/* Blocks work on the matrices themselves, not on a tile. */
#undef SCHED_CACHE
#define SCHED_CACHE 0

#include "mlp/loss.cl"

/* A work-item to a block. A gradient's tasks repeat for each slice of `slice_rows`. */
SCHED_KERNEL void mlp_product_blocks(mlp_setup setup, uint product, mlp_layer l, uint rows,
                                     uint slice_rows, uint is_first, global float *source,
                                     global float *values, global const float *weights,
                                     global float *slices)
{
    global float *in = source + l.in.offset;
    global float *out = values + l.out.offset;
    const size_t task = get_global_id(0);
    if (product == MLP_FORWARD && task < block_tasks(rows, l.out.padded)) {
        forward_block(l, in, out, weights, task);
    } else if (product == MLP_BACKWARD && task < block_tasks(rows, l.in.padded)) {
        backward_block(l, setup.settings.activation, in, out, weights, task);
    } else if (product == MLP_GRADIENT) {
        const uint tasks = block_tasks(l.in.padded, l.out.padded);
        const size_t first = task / tasks * slice_rows;
        if (first < rows) {
            gradient_block(l, in + first * l.in.stride, out + first * l.out.stride,
                           min(slice_rows, (uint)(rows - first)),
                           slices + task / tasks * setup.weight_count, is_first, task % tasks);
        }
    }
}

/* A group to a block of rows. */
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
