/* What the forms of a layer's product share: its division into pieces, and how a sum ends. */
#ifndef MLP_PRODUCT_CL
#define MLP_PRODUCT_CL

#include "mlp/product.h"
#include "mlp/wide.cl"

/* A rectangle of one slice's result. The pointers are to its first row, column and term. */
typedef struct piece {
    global const float *a;
    global const float *b;
    global float *result;
    global float *column_sums; /* Of b, if it is this piece's job to give them; otherwise 0. */
    uint a_stride;
    uint height; /* Less than was asked for at the result's edges. */
    uint width;
    uint depth;
} piece;

SCHED_INLINE size_t piece_count(mlp_product p, uint height, uint width)
{
    return (size_t)sched_div_up(p.height, height) * sched_div_up(p.width, width) *
           sched_div_up(p.depth, p.slice_depth);
}

/* Pieces that read the same rows of `a` are neighbours, and so meet in the caches. */
SCHED_INLINE piece piece_at(mlp_product p, uint height, uint width, uint number,
                            global const float *a, global const float *b, global float *result)
{
    const uint across = sched_div_up(p.width, width);
    const uint down = sched_div_up(p.height, height);
    const uint n = number % across * width;
    const uint m = number / across % down * height;
    const size_t slice = number / across / down;
    const size_t k = slice * p.slice_depth;
    const bool is_gradient = p.kind == MLP_GRADIENT;
    result += p.result + slice * (p.height + 1) * p.width + n;
    return (piece){
        a + p.a + (is_gradient ? k * p.height + m : (size_t)m * p.depth),
        b + p.b + k * p.width + n,
        result + (size_t)m * p.width,
        is_gradient && m == 0 ? result + (size_t)p.height * p.width : 0,
        is_gradient ? p.height : p.depth,
        min(height, p.height - m),
        min(width, p.width - n),
        min(p.slice_depth, p.depth - (uint)k),
    };
}

/* What a sum needs besides: its biases, or the values whose deltas it gives. */
SCHED_INLINE wide read_companion(mlp_product p, const piece *own, uint row, uint column)
{
    if (p.kind == MLP_GRADIENT) {
        return 0;
    }
    return WIDE_LOAD(global, (p.kind == MLP_FORWARD ? own->b + (size_t)p.depth * p.width
                                                    : own->result + (size_t)row * p.width) +
                                 column);
}

SCHED_INLINE void write_result(mlp_product p, const piece *own, uint row, uint column, wide sum,
                               wide companion)
{
    if (p.kind == MLP_FORWARD) {
        sum = activate(p.activation, sum + companion);
    } else if (p.kind == MLP_BACKWARD) {
        sum *= slope(p.activation, companion);
    }
    WIDE_STORE(global, sum, own->result + (size_t)row * p.width + column);
}

#endif
