/* The three products of a layer, a block at a time: MLP_BLOCK rows of one vector. They work on a
 * group's tile in the fused kernel, and on whole matrices in the layered one. */
#ifndef MLP_BLOCKS_CL
#define MLP_BLOCKS_CL

#include "mlp/layout.h"
#include "sched/tile.cl"

/* A CPU needs eight registers of sums in flight, and reads factors one by one. A GPU reads fours.
 */
#if SCHED_VECTOR > 1
#define WIDE 16
typedef float16 wide;
#define WIDE_LANES ((float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define WIDE_LOAD(space, pointer) vload16(0, pointer)
#define WIDE_STORE(space, value, pointer) vstore16(value, 0, pointer)
#else
#define WIDE 4
typedef float4 wide;
#define WIDE_LANES ((float4)(0, 1, 2, 3))
#define WIDE_LOAD(space, pointer) (*(space const float4 *)(pointer))
#define WIDE_STORE(space, value, pointer) (*(space float4 *)(pointer) = (value))
#endif

SCHED_INLINE void read_four(SCHED_CACHED const float *from, float to[MLP_BLOCK])
{
    const float4 four = SCHED_VECTOR > 1 ? (float4)(from[0], from[1], from[2], from[3])
                                         : *(SCHED_CACHED const float4 *)from;
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

/* Both curves come from one exponential, and saturate instead of overflowing. */
SCHED_INLINE wide activate(uint activation, wide x)
{
    if (activation == MLP_TANH) {
        return 1 - 2 / (exp(min(2 * x, (wide)80)) + 1);
    }
    if (activation == MLP_LOGISTIC) {
        return 1 / (exp(min(-x, (wide)80)) + 1);
    }
    return activation == MLP_RELU ? max(x, (wide)0) : x;
}

/* The derivative, from the activation's result. */
SCHED_INLINE wide slope(uint activation, wide y)
{
    if (activation == MLP_TANH) {
        return 1 - y * y;
    }
    if (activation == MLP_LOGISTIC) {
        return y * (1 - y);
    }
    return activation == MLP_RELU ? (y > 0 ? (wide)1 : (wide)0) : (wide)1;
}

/* Adds MLP_BLOCK rows of `a` times one vector's columns of `b`. */
SCHED_INLINE void multiply(SCHED_CACHED const float *a, uint a_stride, global const float *b,
                           uint b_stride, uint depth, wide sums[MLP_BLOCK])
{
#pragma unroll 2
    for (size_t k = 0; k < depth; k += MLP_BLOCK) {
        float factors[MLP_BLOCK][MLP_BLOCK];
#pragma unroll
        for (uint i = 0; i < MLP_BLOCK; i++) {
            read_four(a + i * a_stride + k, factors[i]);
        }
#pragma unroll
        for (uint j = 0; j < MLP_BLOCK; j++, b += b_stride) {
            const wide row = WIDE_LOAD(global, b);
#pragma unroll
            for (uint i = 0; i < MLP_BLOCK; i++) {
                sums[i] = mad((wide)factors[i][j], row, sums[i]);
            }
        }
    }
}

SCHED_INLINE uint block_tasks(uint rows, uint padded)
{
    return rows / MLP_BLOCK * (padded / WIDE);
}

/* A task's first row and column. */
SCHED_INLINE uint2 block_place(uint task, uint padded)
{
    return (uint2)(task / (padded / WIDE) * MLP_BLOCK, task % (padded / WIDE) * WIDE);
}

/* For block_tasks(rows, out.padded) tasks. */
SCHED_INLINE void forward_block(mlp_layer l, SCHED_CACHED const float *in, SCHED_CACHED float *out,
                                global const float *weights, uint task)
{
    const uint2 at = block_place(task, l.out.padded);
    weights += l.weights + at.y;
    const wide bias = WIDE_LOAD(global, weights + l.in.padded * l.out.padded);
    wide sums[MLP_BLOCK] = {bias, bias, bias, bias};
    multiply(in + (size_t)at.x * l.in.stride, l.in.stride, weights, l.out.padded, l.in.padded,
             sums);
#pragma unroll
    for (uint i = 0; i < MLP_BLOCK; i++) {
        WIDE_STORE(SCHED_CACHED, activate(l.activation, sums[i]),
                   out + (size_t)(at.x + i) * l.out.stride + at.y);
    }
}

/* For block_tasks(rows, in.padded) tasks. */
SCHED_INLINE void backward_block(mlp_layer l, uint activation, SCHED_CACHED float *in,
                                 SCHED_CACHED const float *deltas, global const float *transposed,
                                 uint task)
{
    const uint2 at = block_place(task, l.in.padded);
    wide sums[MLP_BLOCK] = {0};
    multiply(deltas + (size_t)at.x * l.out.stride, l.out.stride, transposed + l.weights + at.y,
             l.in.padded, sched_div_up(l.outputs, MLP_BLOCK) * MLP_BLOCK, sums);
#pragma unroll
    for (uint i = 0; i < MLP_BLOCK; i++) {
        SCHED_CACHED float *value = in + (size_t)(at.x + i) * l.in.stride + at.y;
        WIDE_STORE(SCHED_CACHED, sums[i] * slope(activation, WIDE_LOAD(SCHED_CACHED, value)),
                   value);
    }
}

SCHED_INLINE void add_to_slice(global float *slice, wide sum, bool is_first)
{
    WIDE_STORE(global, is_first ? sum : sum + WIDE_LOAD(global, slice), slice);
}

/* For block_tasks(in.padded, out.padded) tasks. Those of the first rows do the biases too. */
SCHED_INLINE void gradient_block(mlp_layer l, SCHED_CACHED const float *in,
                                 SCHED_CACHED const float *deltas, uint rows, global float *slice,
                                 bool is_first, uint task)
{
    const uint2 at = block_place(task, l.out.padded);
    wide sums[MLP_BLOCK] = {0};
    wide bias = 0;
    in += at.x;
    deltas += at.y;
#pragma unroll 4
    for (uint row = 0; row < rows; row++, in += l.in.stride, deltas += l.out.stride) {
        float factors[MLP_BLOCK];
        read_four(in, factors);
        const wide delta = WIDE_LOAD(SCHED_CACHED, deltas);
#pragma unroll
        for (uint i = 0; i < MLP_BLOCK; i++) {
            sums[i] = mad((wide)factors[i], delta, sums[i]);
        }
        bias += delta;
    }
    slice += l.weights + at.y;
#pragma unroll
    for (uint i = 0; i < MLP_BLOCK; i++) {
        add_to_slice(slice + (at.x + i) * l.out.padded, sums[i], is_first);
    }
    if (at.x == 0) {
        add_to_slice(slice + l.in.padded * l.out.padded, bias, is_first);
    }
}

#endif
