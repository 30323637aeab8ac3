/* Epochs of a narrow network, in two phases.
 *
 * Rows: a group takes a tile of rows through every layer and back without leaving its memory, and
 * adds the gradient to its block's slice. Update: the slices are summed and each weight takes its
 * step. Small problems run many epochs in one launch. Wide networks use only the second phase. */
#include "mlp/loss.cl"
#include "sched/sync.cl"

typedef struct network {
    mlp_setup setup;
    global const mlp_layer *layers;
    global float *arrays; /* MLP_ARRAYS of them, the weights first. */
    global float *transposed;
    global float *slices;
    global float *losses; /* For each block. */
    local float *scratch; /* One for each work-item. */
} network;

/* Collective. Gives each work-item its rows' loss, and leaves their deltas in the tile. */
SCHED_INLINE float forward_tile(const network *net, SCHED_CACHED float *tile,
                                global const float *inputs, global const float *targets,
                                size_t first_row)
{
    const uint rows = net->setup.tile_rows;
    mlp_layer l = net->layers[0];
    const uint fours = l.in.padded / 4;
    global const float4 *from = (global const float4 *)inputs + first_row * fours;
    SCHED_FOR_EACH (i, rows * fours) {
        const uint row = l.in.stride == l.in.padded ? 0 : i / fours;
        ((SCHED_CACHED float4 *)tile)[i + row * (l.in.stride / 4 - fours)] = from[i];
    }
    sched_barrier();
    for (uint i = 0; i < net->setup.layer_count; i++) {
        l = net->layers[i];
        SCHED_FOR_EACH (task, block_tasks(rows, l.out.padded)) {
            forward_block(l, tile + l.in.offset, tile + l.out.offset, net->arrays, task);
        }
        sched_barrier();
    }
    float loss = 0;
    SCHED_FOR_EACH (row, rows) {
        loss += row_loss(net->setup, l, tile + l.out.offset + row * l.out.stride, targets,
                         first_row + row);
    }
    sched_barrier();
    return loss;
}

/* Collective. */
SCHED_INLINE void backward_tile(const network *net, SCHED_CACHED float *tile, uint layer_count,
                                global float *slice, bool is_first)
{
    const uint rows = net->setup.tile_rows;
    for (uint i = layer_count; i-- > 0;) {
        const mlp_layer l = net->layers[i];
        SCHED_FOR_EACH (task, block_tasks(l.in.padded, l.out.padded)) {
            gradient_block(l, tile + l.in.offset, tile + l.out.offset, rows, slice, is_first, task);
        }
        sched_barrier();
        SCHED_FOR_EACH (task, i > 0 ? block_tasks(rows, l.in.padded) : 0) {
            backward_block(l, net->setup.settings.activation, tile + l.in.offset,
                           tile + l.out.offset, net->transposed, task);
        }
        sched_barrier();
    }
}

/* Collective. */
SCHED_INLINE void run_block(const network *net, SCHED_CACHED float *tile,
                            global const float *inputs, global const float *targets, uint block)
{
    const mlp_setup s = net->setup;
    const bool is_training = block < s.training_blocks;
    const size_t first = is_training
                             ? (size_t)block * s.block_rows
                             : s.training_rows + (size_t)(block - s.training_blocks) * s.block_rows;
    const size_t end = min(first + s.block_rows, (size_t)(is_training ? s.training_rows : s.rows));
    float loss = 0;
    for (size_t row = first; row < end; row += s.tile_rows) {
        loss += forward_tile(net, tile, inputs, targets, row);
        backward_tile(net, tile, is_training ? s.layer_count : 0,
                      net->slices + (size_t)block * s.weight_count, row == first);
    }
    loss = sched_group_sum_floats(loss, net->scratch);
    if (sched_item() == 0) {
        net->losses[block] = loss;
    }
    sched_barrier();
}

/* Collective. */
SCHED_INLINE float sum_losses(const network *net, uint first, uint end)
{
    float sum = 0;
    SCHED_FOR_EACH (i, end - first) {
        sum += net->losses[first + i];
    }
    return sched_group_sum_floats(sum, net->scratch);
}

SCHED_INLINE void step_weight(const network *net, uint index, float sum, bool loss_rose,
                              bool is_best)
{
    uint layer = 0;
    while (layer + 1 < net->setup.layer_count && net->layers[layer + 1].weights <= index) {
        layer++;
    }
    const mlp_layer l = net->layers[layer];
    const uint row = (index - l.weights) / l.out.padded;
    const uint column = (index - l.weights) % l.out.padded;
    const bool is_bias = row == l.in.padded;
    if (column >= l.outputs || (row >= l.inputs && !is_bias)) {
        return; /* Padding stays zero. */
    }
    global float *own = net->arrays + index;
    const size_t n = net->setup.weight_count;
    const mlp_weight before = {own[MLP_WEIGHTS * n], own[MLP_STEPS * n], own[MLP_GRADIENTS * n],
                               own[MLP_CHANGES * n]};
    const float decay = is_bias ? 0 : net->setup.settings.weight_decay * before.value;
    const mlp_weight after =
        mlp_rprop(net->setup.settings, before, sum * net->setup.training_scale + decay, loss_rose);
    own[MLP_WEIGHTS * n] = after.value;
    own[MLP_STEPS * n] = after.step;
    own[MLP_GRADIENTS * n] = after.gradient;
    own[MLP_CHANGES * n] = after.change;
    if (is_best) {
        own[MLP_BEST * n] = before.value;
    }
    if (!is_bias && layer > 0) {
        net->transposed[l.weights + column * l.in.padded + row] = after.value;
    }
}

/* Collective. Every group comes to the same judgement of the epoch, and the first records it. */
SCHED_INLINE void update(const network *net, const sched_phases *p, global mlp_watch *watches,
                         global float2 *records)
{
    const mlp_setup s = net->setup;
    const uint epoch = p->phase / MLP_PHASES;
    const mlp_watch before = watches[epoch % 2];
    const float2 losses =
        (float2)(sum_losses(net, 0, s.training_blocks) * s.training_scale,
                 sum_losses(net, s.training_blocks, s.blocks) * s.validation_scale);
    const mlp_watch after = before.outcome == MLP_RUNNING
                                ? mlp_watch_epoch(s.settings, before, losses.x, losses.y)
                                : before;
    if (p->rank == 0 && sched_item() == 0) {
        watches[1 - epoch % 2] = after;
        records[epoch] = losses;
    }
    sched_barrier();

    const uint width = SCHED_GROUP_ITEMS / s.sum_ways;
    const uint way = sched_item() / width;
    const uint end = after.epochs > before.epochs ? s.weight_count : 0;
    for (uint first = p->rank * width; first < end; first += p->groups * width) {
        const uint index = first + sched_item() % width;
        float sum = 0;
#pragma unroll 8
        for (size_t slice = way; slice < (index < end ? s.slices : 0); slice += s.sum_ways) {
            sum += net->slices[slice * s.weight_count + index];
        }
        net->scratch[sched_item()] = sum;
        sched_barrier();
        if (way == 0 && index < end) {
            for (uint i = 1; i < s.sum_ways; i++) {
                sum += net->scratch[sched_item() + i * width];
            }
            step_weight(net, index, sum, losses.x > before.last_loss,
                        after.best_epoch == before.epochs);
        }
        sched_barrier();
    }
}

SCHED_KERNEL void mlp_epoch(mlp_setup setup, global const mlp_layer *restrict layers,
                            global const float *restrict inputs,
                            global const float *restrict targets, global float *arrays,
                            global float *transposed, global float *slices, global float *losses,
                            global mlp_watch *watches, global float2 *records,
                            SCHED_CACHED uint4 *memory, uint2 range, global sched_sync_state *sync)
{
    local float scratch[SCHED_GROUP_ITEMS];
    local uint shared[SCHED_PHASES_SHARED];
    const network net = {setup, layers, arrays, transposed, slices, losses, scratch};
    SCHED_CACHED float *tile = (SCHED_CACHED float *)sched_tile_memory(memory, setup.tile_bytes);

    for (sched_phases p = sched_phases_start(range, sync, shared); sched_phases_left(&p);
         sched_phases_next(&p)) {
        if (p.phase % MLP_PHASES == MLP_PHASE_UPDATE) {
            update(&net, &p, watches, records);
            continue;
        }
        const uint blocks =
            watches[p.phase / MLP_PHASES % 2].outcome == MLP_RUNNING ? setup.blocks : 0;
        for (uint block = p.rank; block < blocks; block += p.groups) {
            run_block(&net, tile, inputs, targets, block);
        }
    }
}
