/* A wide layer's products, for devices with local memory and groups of MLP_TILED_ITEMS.
 *
 * A group computes a square of the result, DEPTH terms at a time. While it multiplies one pair of
 * panels from local memory it reads the next pair into registers. A work-item keeps 8x8 sums, as
 * four blocks half a square apart, so that neighbouring work-items read neighbouring vectors. */
#include "mlp/blocks.cl"

#define DEPTH 8
#define HALF (MLP_TILED_SIDE / 2)
/* The padding keeps the stores of a transposed panel in different banks. */
#define PITCH (MLP_TILED_SIDE + 4)
#define PANEL (DEPTH * PITCH)

/* result[m][n] = sum over k of a(m, k) b[k][n], from the group's first m and n on. */
typedef struct operands {
    global const float *a;
    global const float *b;
    uint a_stride;
    uint b_stride;
    bool a_runs_along_k; /* Otherwise along m. */
    uint height;         /* That is left of the result. */
    uint width;
    uint depth;
} operands;

typedef struct fours {
    float4 a;
    float4 b;
} fours;

SCHED_INLINE fours read_panels(const operands *o, uint first_k)
{
    const uint k = first_k + sched_item() / 32;
    const uint across = sched_item() % 32 * 4;
    const uint own_k = first_k + sched_item() % 2 * 4;
    const bool has_a = o->a_runs_along_k ? own_k < o->depth : k < o->depth && across < o->height;
    const size_t a_at = o->a_runs_along_k ? (size_t)(sched_item() / 2) * o->a_stride + own_k
                                          : (size_t)k * o->a_stride + across;
    return (fours){has_a ? *(global const float4 *)(o->a + a_at) : (float4)0,
                   k < o->depth && across < o->width
                       ? *(global const float4 *)(o->b + (size_t)k * o->b_stride + across)
                       : (float4)0};
}

/* Both panels lie by k; b's follows a's. */
SCHED_INLINE void write_panels(const operands *o, fours next, local float *panels)
{
    local float4 *straight =
        (local float4 *)(panels + sched_item() / 32 * PITCH) + sched_item() % 32;
    straight[PANEL / 4] = next.b;
    if (o->a_runs_along_k) {
        local float *column = panels + sched_item() % 2 * 4 * PITCH + sched_item() / 2;
        column[0] = next.a.x;
        column[PITCH] = next.a.y;
        column[2 * PITCH] = next.a.z;
        column[3 * PITCH] = next.a.w;
    } else {
        *straight = next.a;
    }
}

/* The work-item's first row and column in the square. Each 32 cover 16x32, so they read little. */
SCHED_INLINE uint2 own_place(void)
{
    const uint i = sched_item();
    return (uint2)(i / 64 * 16 + i % 32 / 8 * 4, i / 32 % 2 * 32 + i % 8 * 4);
}

SCHED_INLINE void multiply_panels(local const float *panels, float4 sums[2 * MLP_BLOCK][2])
{
    local const float4 *a = (local const float4 *)(panels + own_place().x);
    local const float4 *b = (local const float4 *)(panels + PANEL + own_place().y);
#pragma unroll
    for (uint k = 0; k < DEPTH; k++, a += PITCH / 4, b += PITCH / 4) {
        const float4 upper = a[0];
        const float4 lower = a[HALF / 4];
        const float factors[] = {upper.x, upper.y, upper.z, upper.w,
                                 lower.x, lower.y, lower.z, lower.w};
#pragma unroll
        for (uint i = 0; i < 2 * MLP_BLOCK; i++) {
            sums[i][0] = mad((float4)factors[i], b[0], sums[i][0]);
            sums[i][1] = mad((float4)factors[i], b[HALF / 4], sums[i][1]);
        }
    }
}

/* Collective. Also gives the sum of the values of b that the work-item read. */
SCHED_INLINE float4 multiply_square(const operands *o, local float *panels,
                                    float4 sums[2 * MLP_BLOCK][2])
{
    float4 b_sum = 0;
    fours next = read_panels(o, 0);
    for (uint k = 0; k < o->depth; k += DEPTH) {
        local float *current = panels + k / DEPTH % 2 * 2 * PANEL;
        write_panels(o, next, current);
        b_sum += next.b;
        barrier(CLK_LOCAL_MEM_FENCE);
        next = read_panels(o, k + DEPTH);
        multiply_panels(current, sums);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return b_sum;
}

/* Collective. The biases' gradient is the sum of the deltas, of which each work-item saw a part. */
SCHED_INLINE float4 gather_biases(float4 b_sum, local float4 *scratch)
{
    scratch[sched_item()] = b_sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 total = 0;
    for (uint k = 0; k < DEPTH; k++) {
        total += scratch[k * 32 + sched_item() % 32];
    }
    return total;
}

/* Collective. `product` must be a constant. */
SCHED_INLINE void run_product(uint product, mlp_setup setup, mlp_layer l, uint rows,
                              uint slice_rows, bool is_first, global float *in, global float *out,
                              global const float *weights, global float *slices,
                              local float4 *panels)
{
    const uint width = product == MLP_BACKWARD ? l.in.padded : l.out.padded;
    const uint height = product == MLP_GRADIENT ? l.in.padded : rows;
    const uint across = sched_div_up(width, MLP_TILED_SIDE);
    const uint down = sched_div_up(height, MLP_TILED_SIDE);
    const uint n = get_group_id(0) % across * MLP_TILED_SIDE;
    const size_t m = get_group_id(0) / across % down * MLP_TILED_SIDE;
    const size_t slice = get_group_id(0) / across / down;
    const size_t first = slice * slice_rows;
    const operands o = product == MLP_FORWARD
                           ? (operands){in + m * l.in.stride, weights + n, l.in.stride, width, true,
                                        height - m,           width - n,   l.in.padded}
                       : product == MLP_BACKWARD
                           ? (operands){out + m * l.out.stride,
                                        weights + n,
                                        l.out.stride,
                                        width,
                                        true,
                                        height - m,
                                        width - n,
                                        l.out.padded}
                           : (operands){in + first * l.in.stride + m,
                                        out + first * l.out.stride + n,
                                        l.in.stride,
                                        l.out.stride,
                                        false,
                                        height - m,
                                        width - n,
                                        min(slice_rows, (uint)(rows - first))};
    float4 sums[2 * MLP_BLOCK][2] = {{0}};
    const float4 b_sum = multiply_square(&o, (local float *)panels, sums);

    slices += slice * setup.weight_count + l.weights;
    if (product == MLP_GRADIENT) {
        const float4 biases = gather_biases(b_sum, panels);
        if (m == 0 && sched_item() < 32 && 4 * sched_item() < o.width) {
            add_to_slice(slices + height * width + n + 4 * sched_item(), biases, is_first);
        }
    }
#pragma unroll
    for (uint i = 0; i < 4 * MLP_BLOCK; i++) {
        const size_t row = m + own_place().x + i / 2 % MLP_BLOCK + i / 2 / MLP_BLOCK * HALF;
        const uint column = n + own_place().y + i % 2 * HALF;
        const float4 sum = sums[i / 2][i % 2];
        if (row >= height || column >= width) {
            continue;
        }
        if (product == MLP_FORWARD) {
            const float4 bias = WIDE_LOAD(global, weights + l.in.padded * width + column);
            WIDE_STORE(global, activate(l.activation, sum + bias),
                       out + row * l.out.stride + column);
        } else if (product == MLP_BACKWARD) {
            global float *value = in + row * l.in.stride + column;
            WIDE_STORE(global, sum * slope(setup.settings.activation, WIDE_LOAD(global, value)),
                       value);
        } else {
            add_to_slice(slices + row * width + column, sum, is_first);
        }
    }
}

#ifndef PRODUCT
#define PRODUCT MLP_GRADIENT
#endif

/* It takes the arguments of mlp_product_blocks, but is built for one product. */
SCHED_KERNEL void mlp_product_tiled(mlp_setup setup, uint product, mlp_layer l, uint rows,
                                    uint slice_rows, uint is_first, global float *source,
                                    global float *values, global const float *weights,
                                    global float *slices)
{
    (void)product;
    local float4 panels[4 * PANEL / 4];
    run_product(PRODUCT, setup, l, rows, slice_rows, is_first, source + l.in.offset,
                values + l.out.offset, weights + l.weights, slices, panels);
}
