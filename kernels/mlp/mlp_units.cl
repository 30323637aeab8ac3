/* Finishes the units of a layer whose product has been computed, for a prediction. */
#include "mlp/layout.h"
#include "mlp/units.cl"
#include "sched/tile.cl"

SCHED_KERNEL void mlp_units(mlp_layer l, global const mlp_neuron *neurons, uint first_neuron,
                            float saturation, uint rows, global float *values)
{
    for (size_t row = get_group_id(0); row < rows; row += get_num_groups(0)) {
        global float *own = values + row * l.out.padded;
        SCHED_FOR_EACH (unit, l.outputs) {
            own[unit] = finish_unit(neurons, first_neuron + unit, saturation, own[unit]);
        }
    }
}
