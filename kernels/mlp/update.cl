/* An epoch's second phase, in every mode: it sums the partial gradients, and steps each weight.
 *
 * On a small problem it is bound by memory latency, so independent loads are issued together. */
#ifndef MLP_UPDATE_CL
#define MLP_UPDATE_CL

#include "mlp/layout.h"
#include "sched/team.cl"
#include "sched/tile.cl"

typedef struct network {
    mlp_setup setup;
    constant mlp_layer *layers;
    global float *arrays; /* MLP_ARRAYS of them, the weights first. */
    global float *transposed;
    global float *partials;
    global float *losses;                /* For each block. */
    global mlp_early_stopping *stopping; /* Two states: before even epochs, and before odd ones. */
    global float2 *records;
    local float *scratch; /* One for each work-item. */
} network;

/* Collective. */
SCHED_INLINE float2 mean_losses(const network *net)
{
    const mlp_setup s = net->setup;
    float2 sums = 0;
    SCHED_FOR_EACH (block, s.blocks) {
        const float loss = net->losses[block];
        sums += block < s.training_blocks ? (float2)(loss, 0) : (float2)(0, loss);
    }
    sums.x = sched_group_sum_floats(sums.x, net->scratch);
    sums.y = sched_group_sum_floats(sums.y, net->scratch);
    return sums * (float2)(s.training_scale, s.validation_scale);
}

/* Sums every sum_ways-th of a weight's partial gradients, starting at `way`. */
SCHED_INLINE float sum_partials(const network *net, uint index, uint way)
{
    const mlp_setup s = net->setup;
    const size_t step = (size_t)s.sum_ways * s.weight_count;
    global const float *from = net->partials + (size_t)way * s.weight_count + index;
    float sum = 0;
    for (uint partial = way; partial < s.partial_count;) {
        float terms[MLP_PARTIALS_PER_WAY];
#pragma unroll
        for (uint i = 0; i < MLP_PARTIALS_PER_WAY; i++, partial += s.sum_ways, from += step) {
            terms[i] = partial < s.partial_count ? *from : 0;
        }
#pragma unroll
        for (uint i = 0; i < MLP_PARTIALS_PER_WAY; i++) {
            sum += terms[i];
        }
    }
    return sum;
}

SCHED_INLINE mlp_weight load_weight(const network *net, uint index)
{
    global const float *own = net->arrays + index;
    const size_t n = net->setup.weight_count;
    return (mlp_weight){own[MLP_WEIGHTS * n], own[MLP_STEPS * n], own[MLP_GRADIENTS * n],
                        own[MLP_CHANGES * n]};
}

SCHED_INLINE void step_weight(const network *net, uint index, mlp_weight before, float gradient,
                              bool loss_rose, bool is_best)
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
    /* An explicit fma rounds alike everywhere, so the copies on devices and ranks stay the same. */
    const float decay = is_bias ? 0 : net->setup.settings.weight_decay;
    const mlp_weight after =
        mlp_rprop(net->setup.settings, before, fma(decay, before.value, gradient), loss_rose);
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

/* Collective, for group `group` of `groups`. Every group computes the same early-stopping state,
 * and group 0 stores it. Returns whether training goes on. */
SCHED_INLINE bool update(const network *net, uint epoch, uint group, uint groups)
{
    const mlp_setup s = net->setup;
    const mlp_early_stopping before = net->stopping[epoch % 2];
    const float2 losses = mean_losses(net);
    const mlp_early_stopping after =
        before.outcome == MLP_RUNNING
            ? mlp_early_stopping_next(s.settings, before, losses.x, losses.y)
            : before;
    if (group == 0 && sched_item() == 0) {
        net->stopping[1 - epoch % 2] = after;
        net->records[epoch] = losses;
    }
    sched_barrier();

    const uint width = SCHED_GROUP_ITEMS / s.sum_ways;
    const uint way = sched_item() / width;
    const uint end = after.epochs > before.epochs ? s.weight_count : 0;
    for (uint first = group * width; first < end; first += groups * width) {
        const uint index = first + sched_item() % width;
        const bool is_stepping = way == 0 && index < end;
        const mlp_weight weight = is_stepping ? load_weight(net, index) : (mlp_weight){0};
        float sum = index < end ? sum_partials(net, index, way) : 0;
        net->scratch[sched_item()] = sum;
        sched_barrier();
        if (is_stepping) {
            for (uint i = 1; i < s.sum_ways; i++) {
                sum += net->scratch[sched_item() + i * width];
            }
            step_weight(net, index, weight, sum * s.training_scale, losses.x > before.last_loss,
                        after.best_epoch == before.epochs);
        }
        sched_barrier();
    }
    return after.outcome == MLP_RUNNING;
}

#endif
