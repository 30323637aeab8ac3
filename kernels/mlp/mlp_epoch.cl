/* The fused kernel, for narrow networks. An epoch has two phases.
 *
 * Rows: a work-group takes a tile of rows forward and backward through every layer, all in its own
 * memory, and adds the gradient to its block's partial gradient. Update: see update.cl. Small
 * problems run many epochs in one launch, as a persistent kernel. */
#include "mlp/fused_gradient.cl"
#include "mlp/fused_loss.cl"
#include "mlp/fused_products.cl"
#include "mlp/update.cl"
#include "sched/copy.cl"
#include "sched/grid_barrier.cl"

#define NO_ROW UINT_MAX

/* A group's tile, which starts with the targets, and where its rows come from. */
typedef struct workspace {
    SCHED_CACHED float *tile;
    global const float *inputs;
    global const float *targets;
    uint loaded_row; /* The first of the rows that the tile holds now. */
} workspace;

SCHED_INLINE void load_features(global const float *all, uint count, uint first_row,
                                SCHED_CACHED float *to)
{
    const uint vectors = MLP_TILE_ROWS / 4; /* Of one feature. */
    all += (size_t)first_row * count;
    SCHED_FOR_EACH (i, count * vectors) {
        SCHED_CACHED float *four = to + feature_at(i / vectors) + i % vectors * 4;
#if SCHED_CACHE
        sched_copy_four(four, all + (size_t)i * 4, true);
#else
        *(global float4 *)four = ((global const float4 *)all)[i];
#endif
    }
}

/* Collective. A group that has one tile keeps it for all the epochs of a launch. */
SCHED_INLINE void load_rows(const network *net, workspace *w, uint first_row)
{
    if (first_row != w->loaded_row) {
        const mlp_values in = net->layers[0].in;
        const uint outputs = net->layers[net->setup.layer_count - 1].outputs;
        load_features(w->inputs, in.padded, first_row, w->tile + in.offset);
        load_features(w->targets, net->setup.is_classifier ? 2 : 1 + outputs, first_row, w->tile);
    }
    w->loaded_row = first_row;
#if SCHED_CACHE
    sched_copy_commit();
    SCHED_COPY_WAIT(0);
#else
    sched_barrier();
#endif
}

/* Other groups have just written the weights, so each product would miss the cache in turn. Reading
 * all the weights first overlaps those misses. NVIDIA's prefetch instruction does not. */
SCHED_INLINE void prefetch_weights(const network *net)
{
    const uint sector = 8; /* Floats that the cache fetches together. */
    float sum = 0;
#if SCHED_RECENT_POCL
#pragma unroll 1 /* Its compiler crashes on the unrolled loop's remainder. */
#else
#pragma unroll 4
#endif
    SCHED_FOR_EACH (i, SCHED_GROUP_ITEMS > 1 ? net->setup.weight_count / sector : 0) {
        sum += net->arrays[i * sector] + net->transposed[i * sector];
    }
    net->scratch[sched_item()] = sum; /* So that the reads are not optimised away. */
}

SCHED_INLINE product product_of(const network *net, SCHED_CACHED float *tile, mlp_layer l,
                                bool is_forward)
{
    const mlp_values from = is_forward ? l.in : l.out;
    const mlp_values to = is_forward ? l.out : l.in;
    return (product){
        .from = tile + from.offset,
        .to = tile + to.offset,
        .matrix = (is_forward ? net->arrays : net->transposed) + l.weights,
        .depth = from.padded,
        .width = to.padded,
        .activation = is_forward ? l.activation : net->setup.settings.activation,
        .is_forward = is_forward,
    };
}

/* Collective. Returns the loss of the work-item's rows, and adds their gradient to `partial` if
 * they are training rows.
 *
 * The steps are: each layer forward; the loss; and for each layer from the last, its gradient, and
 * then the deltas, which overwrite its inputs. Writing them as one loop with one barrier halves
 * PoCL's compile time. */
SCHED_INLINE float run_tile(const network *net, SCHED_CACHED float *tile, bool is_training,
                            global float *partial, bool is_first)
{
    const uint layers = net->setup.layer_count;
    float loss = 0;
    uint step = 0;
    do {
        const mlp_layer l =
            net->layers[step < layers ? step : min((3 * layers - step) / 2, layers - 1)];
        if (step == layers) {
            SCHED_FOR_EACH (i, TILE_VECTORS) {
                SCHED_CACHED float *rows = tile + i * SCHED_VECTOR;
                loss += rows_loss(net->setup.is_classifier, rows + l.out.offset, l.outputs, rows);
            }
        } else if (step < layers || (step - layers) % 2 == 0) {
            run_product(product_of(net, tile, l, step < layers));
        } else {
            run_gradient((gradient){tile + l.in.offset, tile + l.out.offset, partial + l.weights,
                                    l.in.padded, l.out.padded, is_first});
        }
        sched_barrier();
    } while (++step < (is_training ? 3 * layers : layers + 1));
    return loss;
}

/* Collective. */
SCHED_INLINE void run_block(const network *net, workspace *w, uint block)
{
    const mlp_setup s = net->setup;
    const bool is_training = block < s.training_blocks;
    const uint first = is_training ? block * s.block_rows
                                   : s.training_rows + (block - s.training_blocks) * s.block_rows;
    const uint end = min(first + s.block_rows, is_training ? s.training_rows : s.rows);
    prefetch_weights(net);
    float loss = 0;
    uint row = first;
    do {
        load_rows(net, w, row);
        loss += run_tile(net, w->tile, is_training, net->partials + (size_t)block * s.weight_count,
                         row == first);
        row += MLP_TILE_ROWS;
    } while (row < end);
    loss = sched_group_sum_floats(loss, net->scratch);
    if (sched_item() == 0) {
        net->losses[block] = loss;
    }
    sched_barrier();
}

SCHED_KERNEL void mlp_epoch(mlp_setup setup, constant mlp_layer *layers, global float *arrays,
                            global float *transposed, global float *partials, global float *losses,
                            global mlp_early_stopping *stopping, global float2 *records,
                            global const float *restrict inputs,
                            global const float *restrict targets, SCHED_CACHED uint4 *memory,
                            uint2 range, global sched_grid_state *sync)
{
    local float scratch[SCHED_GROUP_ITEMS];
    local uint shared[SCHED_GRID_LOCAL_WORDS];
    const network net = {setup,  layers,   arrays,  transposed, partials,
                         losses, stopping, records, scratch};
    workspace w = {(SCHED_CACHED float *)sched_tile_memory(memory, setup.tile_bytes), inputs,
                   targets, NO_ROW};
    bool is_running = stopping[range.x / MLP_PHASES % 2].outcome == MLP_RUNNING;

    for (sched_grid p = sched_grid_start(range, sync, shared); sched_grid_is_running(&p);
         sched_grid_barrier(&p)) {
        if (p.phase % MLP_PHASES == MLP_PHASE_UPDATE) {
            is_running = update(&net, p.phase / MLP_PHASES, p.group, p.groups);
            continue;
        }
        for (uint block = p.group; block < (is_running ? setup.blocks : 0); block += p.groups) {
            run_block(&net, &w, block);
        }
    }
}
