/* What the matrix-product kernels share: finding a tile of the result, and storing its sums. */
#ifndef COMMON_MATMUL_CL
#define COMMON_MATMUL_CL

#include "common/matmul.h"
#include "common/wide.cl"

#ifndef USES_HALVES
#define USES_HALVES 0
#endif
#if USES_HALVES
typedef half matmul_factor;
#else
typedef float matmul_factor;
#endif
#if USES_HALVES && !A_IS_TRANSPOSED
typedef half matmul_result;
/* NVIDIA's vstorea_half4 stores the halves one by one. */
#define MATMUL_STORE(value, pointer)           \
    do {                                       \
        ushort4 bits;                          \
        vstore_half4(value, 0, (half *)&bits); \
        *(global ushort4 *)(pointer) = bits;   \
    } while (0)
#else
typedef float matmul_result;
#define MATMUL_STORE(value, pointer) WIDE_STORE(global, value, pointer)
#endif

/* A rectangle of one split's result. The pointers are to its first row, column and term. */
typedef struct matmul_tile {
    global const matmul_factor *a;
    global const matmul_factor *b;
    global matmul_result *result;
    global matmul_result *column_sums; /* Where this tile stores the sums of b's columns; or 0. */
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
                                        global const matmul_factor *a,
                                        global const matmul_factor *b, global matmul_result *result)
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
    if (p.kind == MATMUL_ATB || USES_HALVES) {
        return 0;
    }
    global const float *biases = (global const float *)tile->b + (size_t)p.depth * p.width;
    global const float *before = (global const float *)tile->result + (size_t)row * p.width;
    return WIDE_LOAD(global, (p.kind == MATMUL_AB_BIAS ? biases : before) + column);
}

SCHED_INLINE void matmul_store(matmul p, const matmul_tile *tile, uint row, uint column, wide sum,
                               wide operand)
{
    sum = matmul_epilogue(p, sum, operand);
    MATMUL_STORE(sum, tile->result + (size_t)row * p.width + column);
}

#endif
