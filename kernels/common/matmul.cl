/* What the matrix-product kernels share: finding a tile of the result, and storing its sums. */
#ifndef COMMON_MATMUL_CL
#define COMMON_MATMUL_CL

#include "common/matmul.h"
#include "common/wide.cl"

/* A rectangle of one split's result. The pointers are to its first row, column and term. */
typedef struct matmul_tile {
    global const float *a;
    global const float *b;
    global float *result;
    global float *column_sums; /* Where this tile stores the sums of b's columns; or 0. */
    uint a_stride;
    uint height; /* Tiles at the result's edges are smaller. */
    uint width;
    uint depth;
} matmul_tile;

SCHED_INLINE size_t matmul_tile_count(matmul p, uint height, uint width)
{
    return (size_t)sched_div_up(p.height, height) * sched_div_up(p.width, width) *
           sched_div_up(p.depth, p.split_depth);
}

/* Tiles that read the same rows of `a` have adjacent numbers, so that they share them in cache. */
SCHED_INLINE matmul_tile matmul_tile_at(matmul p, uint height, uint width, uint number,
                                        global const float *a, global const float *b,
                                        global float *result)
{
    const uint across = sched_div_up(p.width, width);
    const uint down = sched_div_up(p.height, height);
    const uint n = number % across * width;
    const uint m = number / across % down * height;
    const size_t split = number / across / down;
    const size_t k = split * p.split_depth;
    const bool is_transposed = p.kind == MATMUL_ATB;
    result += p.result + split * (p.height + 1) * p.width + n;
    return (matmul_tile){
        a + p.a + (is_transposed ? k * p.height + m : (size_t)m * p.depth),
        b + p.b + k * p.width + n,
        result + (size_t)m * p.width,
        is_transposed && m == 0 ? result + (size_t)p.height * p.width : 0,
        is_transposed ? p.height : p.depth,
        min(height, p.height - m),
        min(width, p.width - n),
        min(p.split_depth, p.depth - (uint)k),
    };
}

SCHED_INLINE wide matmul_load_operand(matmul p, const matmul_tile *tile, uint row, uint column)
{
    if (p.kind == MATMUL_ATB) {
        return 0;
    }
    return WIDE_LOAD(global, (p.kind == MATMUL_AB_BIAS ? tile->b + (size_t)p.depth * p.width
                                                       : tile->result + (size_t)row * p.width) +
                                 column);
}

SCHED_INLINE void matmul_store(matmul p, const matmul_tile *tile, uint row, uint column, wide sum,
                               wide operand)
{
    sum = matmul_epilogue(p, sum, operand);
    WIDE_STORE(global, sum, tile->result + (size_t)row * p.width + column);
}

#endif
