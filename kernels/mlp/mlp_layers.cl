/* The kernels of the layered mode that run on any device: the direct product and the losses. */
#include "mlp/epilogue.cl"
#include "mlp/loss.cl"
#include "sched/tile.cl"

#include "common/matmul_direct.cl"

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
