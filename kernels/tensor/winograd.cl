/* The transforms of Winograd's F(4x4, 3x3), for hooks (Lavin and Gray, 2016). With a 6x6 tile d of
 * the input and 3x3 weights g, the 4x4 outputs are A' [(G g G') * (B' d B)] A, where * is element
 * by element. The polynomials are evaluated at 0, 1, -1, 2, -2 and infinity.
 *
 * Each `_line` function transforms one row or column, whose elements are `step` apart. */
#include "tensor/lanes.cl"

#include "tensor/conv_activation.cl"

/* Puts `count` values at a place that follows those of the last call. A GPU cannot index its
 * registers, so there the values enter at the end and move up. */
SCHED_INLINE void gather(vreal *square, int length, vint places, const vreal *values, int count)
{
#if RANGED_IS_SERIAL
    const int place = first_lane(places);
#else
    (void)places;
    const int place = length - count;
#pragma unroll
    for (int i = 0; i < place; i++) {
        square[i] = square[i + count];
    }
#endif
#pragma unroll
    for (int i = 0; i < count; i++) {
        square[place + i] = values[i];
    }
}

SCHED_INLINE void weights_line(const vreal *g, vreal *to, size_t step)
{
    const vreal ends = g[0] + g[2 * step];
    const vreal scaled_ends = g[0] + 4 * g[2 * step];
    to[0] = g[0] / 4;
    to[step] = (ends + g[step]) / -6;
    to[2 * step] = (ends - g[step]) / -6;
    to[3 * step] = (scaled_ends + 2 * g[step]) / 24;
    to[4 * step] = (scaled_ends - 2 * g[step]) / 24;
    to[5 * step] = g[2 * step];
}

SCHED_INLINE void input_line(const vreal *d, vreal *to, size_t step)
{
#pragma OPENCL FP_CONTRACT ON
    const vreal even_at_1 = d[4 * step] - 4 * d[2 * step];
    const vreal odd_at_1 = d[3 * step] - 4 * d[step];
    const vreal even_at_2 = d[4 * step] - d[2 * step];
    const vreal odd_at_2 = d[3 * step] - d[step];
    to[0] = 4 * (d[0] - d[2 * step]) + even_at_2;
    to[step] = even_at_1 + odd_at_1;
    to[2 * step] = even_at_1 - odd_at_1;
    to[3 * step] = even_at_2 + 2 * odd_at_2;
    to[4 * step] = even_at_2 - 2 * odd_at_2;
    to[5 * step] = (d[5 * step] - d[3 * step]) - 4 * odd_at_2;
}

SCHED_INLINE void output_line(const vreal *m, vreal *to, size_t step)
{
#pragma OPENCL FP_CONTRACT ON
    const vreal sum_1 = m[step] + m[2 * step];
    const vreal difference_1 = m[step] - m[2 * step];
    const vreal sum_2 = m[3 * step] + m[4 * step];
    const vreal difference_2 = m[3 * step] - m[4 * step];
    to[0] = m[0] + sum_1 + sum_2;
    to[step] = difference_1 + 2 * difference_2;
    to[2 * step] = sum_1 + 4 * sum_2;
    to[3 * step] = difference_1 + 8 * difference_2 + m[5 * step];
}

/* Applies `line` to the columns and then to the rows of a square in C order. */
#define TRANSFORM_SQUARE(line, from, from_side, to, to_side)          \
    do {                                                              \
        vreal columns[(to_side) * (from_side)];                       \
        _Pragma("unroll") for (size_t i = 0; i < (from_side); i++)    \
        {                                                             \
            line((from) + i, columns + i, from_side);                 \
        }                                                             \
        _Pragma("unroll") for (size_t i = 0; i < (to_side); i++)      \
        {                                                             \
            line(columns + i * (from_side), (to) + i * (to_side), 1); \
        }                                                             \
    } while (0)

SCHED_INLINE void transform_weights(const vreal *g, vreal *to)
{
    TRANSFORM_SQUARE(weights_line, g, 3, to, 6);
}

SCHED_INLINE void transform_input(const vreal *d, vreal *to)
{
    TRANSFORM_SQUARE(input_line, d, 6, to, 6);
}

SCHED_INLINE void transform_output(const vreal *m, vreal bias, vreal negative_slope, vreal *to)
{
    TRANSFORM_SQUARE(output_line, m, 6, to, 4);
#pragma unroll
    for (size_t i = 0; i < 16; i++) {
        to[i] = activate(to[i] + bias, negative_slope);
    }
}

/* Two squares, whose outputs alternate along each row. */
SCHED_INLINE void transform_output_pair(const vreal *m, vreal bias, vreal negative_slope, vreal *to)
{
    vreal phases[2][16];
    transform_output(m, bias, negative_slope, phases[0]);
    transform_output(m + 36, bias, negative_slope, phases[1]);
#pragma unroll
    for (size_t i = 0; i < 32; i++) {
        to[i] = phases[i % 2][i / 2];
    }
}
