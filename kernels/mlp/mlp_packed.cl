/* A layer's product on a CPU, in groups of one work-item.
 *
 * A piece is summed MLP_PACKED_DEPTH terms at a time. Both factors are first copied in the order in
 * which they will be read: `a` in bands of BAND rows and b in strips of one vector, each by k. A
 * band times a strip then runs from the caches, with its sums in registers. */
#include "mlp/product.cl"

/* Twelve registers of sums, two of b and a factor are what 16 registers of 8 floats hold. */
#define BAND 6
/* The odd vector keeps the strips, which are written side by side, in different sets of a cache. */
#define STRIP_PITCH (MLP_PACKED_DEPTH + 1)

typedef struct workspace {
    SCHED_CACHED wide *sums; /* By strip, then by row. */
    SCHED_CACHED wide *strips;
    SCHED_CACHED float *bands;
} workspace;

/* A band that passes the last row repeats that row. */
SCHED_INLINE void pack_band(SCHED_CACHED float *restrict to, global const float *restrict from,
                            uint rows, size_t row_stride, size_t k_stride, uint depth)
{
    size_t starts[BAND];
#pragma unroll
    for (uint i = 0; i < BAND; i++) {
        starts[i] = min(i, rows - 1) * row_stride;
    }
    for (size_t k = 0; k < depth; k++) {
#pragma unroll
        for (uint i = 0; i < BAND; i++) {
            to[k * BAND + i] = from[starts[i] + k * k_stride];
        }
    }
}

SCHED_INLINE void pack(mlp_product p, const piece *own, workspace w, size_t first_k, uint depth)
{
    const bool is_by_k = p.kind == MLP_GRADIENT;
    const size_t row_stride = is_by_k ? 1 : own->a_stride;
    const size_t k_stride = is_by_k ? own->a_stride : 1;
    /* If `a` lies by k, a few of its rows at a time stay in the first cache for all bands. */
    const uint run = is_by_k ? 4 : depth;
    for (size_t k = 0; k < depth; k += run) {
        for (size_t row = 0; row < own->height; row += BAND) {
            pack_band(w.bands + row * MLP_PACKED_DEPTH + k * BAND,
                      own->a + row * row_stride + (first_k + k) * k_stride, own->height - row,
                      row_stride, k_stride, run);
        }
    }
    for (size_t k = 0; k < depth; k++) {
        global const wide *row = (global const wide *)(own->b + (first_k + k) * p.width);
        for (size_t strip = 0; strip < own->width / WIDE; strip++) {
            w.strips[strip * STRIP_PITCH + k] = row[strip];
        }
    }
}

SCHED_INLINE void multiply_band(SCHED_CACHED const float *band, SCHED_CACHED const wide *strip,
                                uint depth, bool is_first, SCHED_CACHED wide *totals)
{
/* PoCL 3.1 never fuses mad(), and fma() is very slow on a CPU that lacks the instruction. */
#pragma OPENCL FP_CONTRACT ON
    wide sums[BAND] = {0};
#pragma unroll 4
    for (size_t k = 0; k < depth; k++) {
#pragma unroll
        for (uint i = 0; i < BAND; i++) {
            sums[i] = band[k * BAND + i] * strip[k] + sums[i];
        }
    }
#pragma unroll
    for (uint i = 0; i < BAND; i++) {
        totals[i] = is_first ? sums[i] : sums[i] + totals[i];
    }
}

SCHED_INLINE void add_column_sums(SCHED_CACHED const wide *strip, uint depth, bool is_first,
                                  global float *totals)
{
    wide sum = 0;
    for (size_t k = 0; k < depth; k++) {
        sum += strip[k];
    }
    WIDE_STORE(global, is_first ? sum : sum + WIDE_LOAD(global, totals), totals);
}

SCHED_INLINE void run_piece(mlp_product p, const piece *own, workspace w)
{
    const size_t strip_count = own->width / WIDE;
    for (uint k = 0; k < own->depth; k += MLP_PACKED_DEPTH) {
        const uint depth = min((uint)MLP_PACKED_DEPTH, own->depth - k);
        pack(p, own, w, k, depth);
        for (size_t i = 0; i < strip_count; i++) {
            SCHED_CACHED const wide *strip = w.strips + i * STRIP_PITCH;
            for (size_t row = 0; row < own->height; row += BAND) {
                multiply_band(w.bands + row * MLP_PACKED_DEPTH, strip, depth, k == 0,
                              w.sums + i * MLP_PACKED_ROWS + row);
            }
            if (own->column_sums) {
                add_column_sums(strip, depth, k == 0, own->column_sums + i * WIDE);
            }
        }
    }
    for (uint row = 0; row < own->height; row++) {
        for (uint i = 0; i < strip_count; i++) {
            write_result(p, own, row, i * WIDE, w.sums[i * MLP_PACKED_ROWS + row],
                         read_companion(p, own, row, i * WIDE));
        }
    }
}

/* `memory` has MLP_PACKED_FLOATS for each group. */
SCHED_KERNEL void mlp_product_packed(mlp_product p, global const float *a, global const float *b,
                                     global float *result, SCHED_CACHED wide *memory)
{
    SCHED_CACHED wide *sums = (SCHED_CACHED wide *)sched_tile_memory(
        (SCHED_CACHED uint4 *)memory, MLP_PACKED_FLOATS * sizeof(float));
    SCHED_CACHED wide *strips = sums + MLP_PACKED_COLUMNS / WIDE * MLP_PACKED_ROWS;
    const workspace w = {sums, strips,
                         (SCHED_CACHED float *)(strips + MLP_PACKED_COLUMNS / WIDE * STRIP_PITCH)};
    const size_t count = piece_count(p, MLP_PACKED_ROWS, MLP_PACKED_COLUMNS);
    for (size_t i = get_group_id(0); i < count; i += get_num_groups(0)) {
        const piece own = piece_at(p, MLP_PACKED_ROWS, MLP_PACKED_COLUMNS, i, a, b, result);
        run_piece(p, &own, w);
    }
}
