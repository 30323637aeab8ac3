/* Prediction for narrow networks: a work-group takes a fused tile of rows forward through every
 * layer. Inputs and outputs lie row by row, and are transposed on their way to and from the tile.
 */

/* A GPU waits for the rows, not for these products, so they take the form that compiles fastest. */
#define UNROLLED_QUADS 1

#include "mlp/fused_products.cl"
#include "mlp/units.cl"

/* Rows past the last are zeros. */
SCHED_INLINE void load_inputs(global const float *inputs, uint rows, mlp_values in,
                              SCHED_CACHED float *tile)
{
    SCHED_FOR_ROWS (row, MLP_TILE_ROWS) {
        SCHED_FOR_COLUMNS (feature, in.padded) {
            tile[in.offset + feature_at(feature) + row] =
                row < rows ? inputs[row * in.padded + feature] : 0;
        }
    }
}

SCHED_INLINE void store_outputs(SCHED_CACHED const float *tile, uint rows, mlp_values out,
                                global float *outputs)
{
    SCHED_FOR_ROWS (row, rows) {
        SCHED_FOR_COLUMNS (feature, out.padded) {
            outputs[row * out.padded + feature] = tile[out.offset + feature_at(feature) + row];
        }
    }
}

SCHED_INLINE void finish_units(global const mlp_neuron *neurons, uint first_neuron, uint units,
                               float saturation, SCHED_CACHED float *values)
{
    SCHED_FOR_ROWS (unit, units) {
        SCHED_CACHED float *own = values + feature_at(unit);
        SCHED_FOR_COLUMNS (row, MLP_TILE_ROWS) {
            own[row] = finish_unit(neurons, first_neuron + unit, saturation, own[row]);
        }
    }
}

/* Collective. */
SCHED_INLINE void run_layers(constant mlp_layer *layers, uint count, global const float *weights,
                             global const mlp_neuron *neurons, float saturation,
                             SCHED_CACHED float *tile)
{
    uint first_neuron = 0;
    uint index = 0;
    do {
        const mlp_layer l = layers[index];
        product_in_spans((product){tile + l.in.offset, tile + l.out.offset, weights + l.weights,
                                   l.in.padded, l.out.padded, l.activation, true},
                         SHORT_SPAN);
        sched_barrier();
        const bool is_due = mlp_needs_units_pass(MLP_IS_IMPORTED, l.activation, index + 1 == count);
        finish_units(neurons, first_neuron, is_due ? l.outputs : 0, saturation,
                     tile + l.out.offset);
        sched_barrier();
        first_neuron += l.outputs;
    } while (++index < count);
}

/* No group is launched without a tile of rows. */
SCHED_KERNEL void mlp_forward(mlp_setup setup, constant mlp_layer *layers,
                              global const float *restrict weights,
                              global const mlp_neuron *neurons, float saturation, uint rows,
                              global const float *restrict inputs, global float *restrict outputs,
                              SCHED_CACHED uint4 *memory)
{
    SCHED_CACHED float *tile = (SCHED_CACHED float *)sched_tile_memory(memory, setup.tile_bytes);
    const mlp_values in = layers[0].in;
    const mlp_values out = layers[setup.layer_count - 1].out;
    uint first = get_group_id(0) * MLP_TILE_ROWS;
    do {
        const uint count = min(rows - first, (uint)MLP_TILE_ROWS);
        load_inputs(inputs + (size_t)first * in.padded, count, in, tile);
        sched_barrier();
        run_layers(layers, setup.layer_count, weights, neurons, saturation, tile);
        store_outputs(tile, count, out, outputs + (size_t)first * out.padded);
        sched_barrier();
        first += get_num_groups(0) * MLP_TILE_ROWS;
    } while (first < rows);
}
