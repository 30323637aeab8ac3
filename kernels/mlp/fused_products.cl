/* A layer's forward and backward products on a fused tile. Neither contains a barrier. */
#ifndef MLP_FUSED_PRODUCTS_CL
#define MLP_FUSED_PRODUCTS_CL

#include "common/fast_math.cl"
#include "mlp/fused_tile.cl"

/* NVIDIA's compiler moves no load across a branch, so the loop over the terms is unrolled. */
#ifndef UNROLLED_QUADS
#define UNROLLED_QUADS (SCHED_PTX ? 4 : 1)
#endif

/* to = f(from * matrix + biases) forward, and to = f'(to) (from * matrix) backward. */
typedef struct product {
    SCHED_CACHED const float *from;
    SCHED_CACHED float *to;
    global const float *matrix; /* `depth` rows of `width`, and going forward then the biases. */
    uint depth;
    uint width;
    uint activation;
    bool is_forward;
} product;

SCHED_INLINE void load_quad(global const float *from, float to[MLP_QUAD])
{
#if SCHED_VECTOR == 1
    unpack(*(global const float4 *)from, to);
#else
    FOR_QUAD (j) {
        to[j] = from[j];
    }
#endif
}

/* Adds a quad of terms to each sum, and moves `p` past them. */
SCHED_INLINE void multiply_quad(product *p, uint span, vfloat sums[MLP_QUAD][LONG_SPAN])
{
    FOR_QUAD (feature) {
        vfloat values[LONG_SPAN];
        float weights[MLP_QUAD];
        load_span(p->from + feature_at(feature), span, values);
        load_quad(p->matrix, weights);
        p->matrix += p->width;
        FOR_SPAN (i, span) {
            FOR_QUAD (n) {
                /* In zigzag order each multiply-add shares an operand with the one before, which
                 * saves a read from the register file. */
                const uint j = i % 2 ? MLP_QUAD - 1 - n : n;
                sums[j][i] = sched_mad(values[i], weights[j], sums[j][i]);
            }
        }
    }
    p->from += QUAD_FLOATS;
}

/* The logistic function s(x), or tanh x = 2 s(2x) - 1. They saturate instead of overflowing. */
SCHED_INLINE vfloat sigmoid(bool is_tanh, vfloat sum, float bias)
{
    const float gain = is_tanh ? 2 : 1;
    const float rate = -gain * M_LOG2E_F;
    const vfloat power = sched_fast_exp2(sched_mad(sum, rate, bias * rate));
    return sched_mad(sched_fast_reciprocal(power + 1), gain, 1 - gain);
}

/* `y` is the sigmoid's result. */
SCHED_INLINE vfloat sigmoid_derivative(bool is_tanh, vfloat y)
{
    return sched_mad(-y, y, is_tanh ? (vfloat)1 : y);
}

/* The epilogue. If the activation is no sigmoid, it is max(x, lowest): ReLU or the identity. */
SCHED_INLINE void finish(product p, uint span, bool is_forward, bool is_sigmoid,
                         const float biases[MLP_QUAD], vfloat sums[MLP_QUAD][LONG_SPAN])
{
    const bool is_tanh = p.activation == MLP_TANH;
    const vfloat lowest = p.activation == MLP_RELU ? 0 : -INFINITY;
    FOR_QUAD (j) {
        vfloat y[LONG_SPAN] = {0};
        if (!is_forward) {
            load_span(p.to + feature_at(j), span, y);
        }
        FOR_SPAN (i, span) {
            const vfloat sum = sums[j][i];
            if (is_sigmoid) {
                y[i] = is_forward ? sigmoid(is_tanh, sum, biases[j])
                                  : sum * sigmoid_derivative(is_tanh, y[i]);
            } else if (is_forward) {
                y[i] = sum + biases[j] < lowest ? lowest : sum + biases[j];
            } else {
                y[i] = y[i] > lowest ? sum : (vfloat)0;
            }
        }
        store_span(y, span, p.to + feature_at(j));
    }
}

SCHED_INLINE void product_task(product p, uint span, uint2 place)
{
    p.from += place.x * span * SCHED_VECTOR;
    p.to += place.x * span * SCHED_VECTOR + place.y * QUAD_FLOATS;
    p.matrix += place.y * MLP_QUAD;
    vfloat sums[MLP_QUAD][LONG_SPAN] = {0};
    uint quads = p.depth / MLP_QUAD;
#pragma unroll 1
    for (; UNROLLED_QUADS > 1 && quads >= UNROLLED_QUADS; quads -= UNROLLED_QUADS) {
#pragma unroll
        for (uint i = 0; i < UNROLLED_QUADS; i++) {
            multiply_quad(&p, span, sums);
        }
    }
#pragma unroll 1
    for (; quads > 0; quads--) {
        multiply_quad(&p, span, sums);
    }
    /* One branch for the task, in place of one for each result. */
    const bool is_sigmoid = p.activation == MLP_TANH || p.activation == MLP_LOGISTIC;
    float biases[MLP_QUAD] = {0};
    if (p.is_forward) {
        load_quad(p.matrix, biases);
    }
    if (p.is_forward && is_sigmoid) {
        finish(p, span, true, true, biases, sums);
    } else if (p.is_forward) {
        finish(p, span, true, false, biases, sums);
    } else if (is_sigmoid) {
        finish(p, span, false, true, biases, sums);
    } else {
        finish(p, span, false, false, biases, sums);
    }
}

SCHED_INLINE void product_in_spans(product p, uint span)
{
    const uint spans = TILE_VECTORS / span;
    const uint quads = p.width / MLP_QUAD;
    SCHED_FOR_EACH (task, task_count(spans, quads)) {
        /* On a CPU, a work-item goes across the quads first, while the span is in its cache. */
        const uint2 place = PATCH_SIDE > 1 ? task_place(task, spans) : task_place(task, quads).yx;
        if (place.y < quads) {
            product_task(p, span, place);
        }
    }
}

SCHED_INLINE void run_product(product p)
{
    if (suits_long_spans(TILE_VECTORS, p.width / MLP_QUAD)) {
        product_in_spans(p, LONG_SPAN);
    } else {
        product_in_spans(p, SHORT_SPAN);
    }
}

#endif
