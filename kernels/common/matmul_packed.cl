/* The matrix product on a CPU, in work-groups of one work-item. It packs its operands as BLIS does.
 *
 * A tile is summed MATMUL_PACKED_DEPTH terms at a time. Both operands are first copied in the order
 * in which they will be read, as micro-panels: MICRO_ROWS rows of `a`, or one `wide` of b's
 * columns. The micro-kernel multiplies two micro-panels from the caches, with its sums in
 * registers. */
#include "common/matmul.cl"
#include "sched/tile.cl"

/* AVX has 16 registers of 8 floats: 12 hold the sums, two a row of b, and one an element of `a`. */
#define MICRO_ROWS 6
/* The extra vector puts b's micro-panels, which are written together, in different cache sets. */
#define B_PANEL_PITCH (MATMUL_PACKED_DEPTH + 1)

typedef struct workspace {
    SCHED_CACHED wide *sums; /* By micro-panel of b, then by row. */
    SCHED_CACHED wide *b_panels;
    SCHED_CACHED float *a_panels;
} workspace;

/* A micro-panel that runs past the last row repeats that row. */
SCHED_INLINE void pack_a_panel(SCHED_CACHED float *restrict to, global const float *restrict from,
                               uint rows, size_t row_stride, size_t k_stride, uint depth)
{
    size_t starts[MICRO_ROWS];
#pragma unroll
    for (uint i = 0; i < MICRO_ROWS; i++) {
        starts[i] = min(i, rows - 1) * row_stride;
    }
    for (size_t k = 0; k < depth; k++) {
#pragma unroll
        for (uint i = 0; i < MICRO_ROWS; i++) {
            to[k * MICRO_ROWS + i] = from[starts[i] + k * k_stride];
        }
    }
}

SCHED_INLINE void pack(matmul p, const matmul_tile *tile, workspace w, size_t first_k, uint depth)
{
    const bool is_transposed = p.kind == MATMUL_ATB;
    const size_t row_stride = is_transposed ? 1 : tile->a_stride;
    const size_t k_stride = is_transposed ? tile->a_stride : 1;
    /* A transposed `a` is read 4 terms at a time, which stay in L1 for all the micro-panels. */
    const uint run = is_transposed ? 4 : depth;
    for (size_t k = 0; k < depth; k += run) {
        for (size_t row = 0; row < tile->height; row += MICRO_ROWS) {
            pack_a_panel(w.a_panels + row * MATMUL_PACKED_DEPTH + k * MICRO_ROWS,
                         tile->a + row * row_stride + (first_k + k) * k_stride, tile->height - row,
                         row_stride, k_stride, run);
        }
    }
    for (size_t k = 0; k < depth; k++) {
        global const wide *row = (global const wide *)(tile->b + (first_k + k) * p.width);
        for (size_t b_panel = 0; b_panel < tile->width / WIDE; b_panel++) {
            w.b_panels[b_panel * B_PANEL_PITCH + k] = row[b_panel];
        }
    }
}

SCHED_INLINE void micro_kernel(SCHED_CACHED const float *a_panel, SCHED_CACHED const wide *b_panel,
                               uint depth, bool is_first, SCHED_CACHED wide *totals)
{
/* PoCL 3.1 never fuses mad(), and fma() is very slow on a CPU that lacks the instruction. */
#pragma OPENCL FP_CONTRACT ON
    wide sums[MICRO_ROWS] = {0};
#pragma unroll 4
    for (size_t k = 0; k < depth; k++) {
#pragma unroll
        for (uint i = 0; i < MICRO_ROWS; i++) {
            sums[i] = a_panel[k * MICRO_ROWS + i] * b_panel[k] + sums[i];
        }
    }
#pragma unroll
    for (uint i = 0; i < MICRO_ROWS; i++) {
        totals[i] = is_first ? sums[i] : sums[i] + totals[i];
    }
}

SCHED_INLINE void add_column_sums(SCHED_CACHED const wide *b_panel, uint depth, bool is_first,
                                  global float *totals)
{
    wide sum = 0;
    for (size_t k = 0; k < depth; k++) {
        sum += b_panel[k];
    }
    WIDE_STORE(global, is_first ? sum : sum + WIDE_LOAD(global, totals), totals);
}

SCHED_INLINE void run_tile(matmul p, const matmul_tile *tile, workspace w)
{
    const size_t b_panel_count = tile->width / WIDE;
    for (uint k = 0; k < tile->depth; k += MATMUL_PACKED_DEPTH) {
        const uint depth = min((uint)MATMUL_PACKED_DEPTH, tile->depth - k);
        pack(p, tile, w, k, depth);
        for (size_t i = 0; i < b_panel_count; i++) {
            SCHED_CACHED const wide *b_panel = w.b_panels + i * B_PANEL_PITCH;
            for (size_t row = 0; row < tile->height; row += MICRO_ROWS) {
                micro_kernel(w.a_panels + row * MATMUL_PACKED_DEPTH, b_panel, depth, k == 0,
                             w.sums + i * MATMUL_PACKED_ROWS + row);
            }
            if (tile->column_sums) {
                add_column_sums(b_panel, depth, k == 0, tile->column_sums + i * WIDE);
            }
        }
    }
    for (uint row = 0; row < tile->height; row++) {
        for (uint i = 0; i < b_panel_count; i++) {
            matmul_store(p, tile, row, i * WIDE, w.sums[i * MATMUL_PACKED_ROWS + row],
                         matmul_load_operand(p, tile, row, i * WIDE));
        }
    }
}

/* `memory` has MATMUL_PACKED_FLOATS for each group. */
SCHED_KERNEL void matmul_packed(matmul p, global const float *a, global const float *b,
                                global float *result, SCHED_CACHED wide *memory)
{
    SCHED_CACHED wide *sums = (SCHED_CACHED wide *)sched_tile_memory(
        (SCHED_CACHED uint4 *)memory, MATMUL_PACKED_FLOATS * sizeof(float));
    SCHED_CACHED wide *b_panels = sums + MATMUL_PACKED_COLUMNS / WIDE * MATMUL_PACKED_ROWS;
    const workspace w = {
        sums, b_panels,
        (SCHED_CACHED float *)(b_panels + MATMUL_PACKED_COLUMNS / WIDE * B_PANEL_PITCH)};
    const size_t count = matmul_tile_count(p, MATMUL_PACKED_ROWS, MATMUL_PACKED_COLUMNS);
    for (size_t i = get_group_id(0); i < count; i += get_num_groups(0)) {
        const matmul_tile tile =
            matmul_tile_at(p, MATMUL_PACKED_ROWS, MATMUL_PACKED_COLUMNS, i, a, b, result);
        run_tile(p, &tile, w);
    }
}
