/* The weight update of the layered mode. */
#include "mlp/update.cl"

SCHED_KERNEL void mlp_update(mlp_setup setup, constant mlp_layer *layers, global float *arrays,
                             global float *transposed, global float *partials, global float *losses,
                             global mlp_early_stopping *stopping, global float2 *records,
                             uint epoch)
{
    local float scratch[SCHED_GROUP_ITEMS];
    const network net = {setup,  layers,   arrays,  transposed, partials,
                         losses, stopping, records, scratch};
    update(&net, epoch, get_group_id(0), get_num_groups(0));
}
