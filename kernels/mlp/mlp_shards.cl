/* Gradient accumulation, and the weight update that follows it. The host adds up the shards'
 * gradients, so they are laid out as a model's weights, without any device's padding. */
#include "mlp/update.cl"

/* Where a model's weight is in the device's arrays. */
SCHED_INLINE uint padded_index(const network *net, uint index)
{
    constant mlp_layer *l = net->layers;
    for (; index >= (l->inputs + 1) * l->outputs; l++) {
        index -= (l->inputs + 1) * l->outputs;
    }
    const uint row = index / l->outputs;
    return l->weights + (row < l->inputs ? row : l->in.padded) * l->out.padded + index % l->outputs;
}

/* Adds a batch's part of the mean gradient and losses to its shard's. setup.sum_ways is 1. */
SCHED_KERNEL void mlp_collect(mlp_setup setup, constant mlp_layer *layers, global float *partials,
                              global float *losses, uint count, uint is_first, global float *sums)
{
    local float scratch[SCHED_GROUP_ITEMS];
    const network net = {setup, layers, 0, 0, partials, losses, 0, 0, scratch};
    const float2 means = mean_losses(&net);
    if (get_global_id(0) == 0) {
        global float *pair = sums + count;
        vstore2(is_first ? means : means + vload2(0, pair), 0, pair);
    }
    const uint2 own = sched_group_slice(count);
    SCHED_FOR_EACH (i, own.y) {
        const uint index = own.x + i;
        const float part = sum_partials(&net, padded_index(&net, index), 0) * setup.training_scale;
        sums[index] = is_first ? part : part + sums[index];
    }
}

SCHED_KERNEL void mlp_step(mlp_setup setup, constant mlp_layer *layers, global float *arrays,
                           global float *transposed, uint count, uint loss_rose, uint is_best,
                           global const float *gradient)
{
    const network net = {setup, layers, arrays, transposed, 0, 0, 0, 0, 0};
    const uint2 own = sched_group_slice(count);
    SCHED_FOR_EACH (i, own.y) {
        const uint index = padded_index(&net, own.x + i);
        step_weight(&net, index, load_weight(&net, index), gradient[own.x + i], loss_rose, is_best);
    }
}
