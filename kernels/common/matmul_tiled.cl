/* The matrix product on a device with local memory.
 *
 * A work-group computes one tile of the result, DEPTH terms at a time, in a pipeline of STAGES
 * stages. Each stage is a panel of `a` and a panel of b in a ring buffer in local memory. While the
 * group multiplies one stage, the others are being loaded. The host defines the values below from a
 * matmul_config. */
#include "sched/copy.cl"

#ifndef TILE_ROWS
#define TILE_ROWS 64
#define TILE_COLUMNS 64
#define WARP_COLUMNS 32
#define DEPTH 16
#define STAGES 2
#define A_IS_TRANSPOSED 1 /* 1 for MATMUL_ATB, and 0 for the other kinds. */
#define USES_TF32 0
#endif

#define A_PITCH ((A_IS_TRANSPOSED ? TILE_ROWS : DEPTH) + MATMUL_PANEL_PADDING)
#define B_PITCH (TILE_COLUMNS + MATMUL_PANEL_PADDING)
#define A_FLOATS ((A_IS_TRANSPOSED ? DEPTH : TILE_ROWS) * A_PITCH)
#define STAGE_FLOATS (A_FLOATS + DEPTH * B_PITCH)
#define B_VECTORS (TILE_COLUMNS / 4)
/* Rows whose results are written together, so that their reads overlap. */
#define ROWS_AT_ONCE 2

#include "common/matmul_warp.cl"

/* The warp's first column and row in the tile. */
SCHED_INLINE uint2 warp_origin(void)
{
    const uint warp = sched_item() / MATMUL_WARP_ITEMS;
    const uint across = TILE_COLUMNS / WARP_COLUMNS;
    return (uint2)(warp % across * WARP_COLUMNS, warp / across * MATMUL_WARP_ROWS);
}

SCHED_INLINE void prefetch_panels(matmul p, const matmul_tile *tile, uint k, local float *stage)
{
    const int left = (int)(tile->depth - k);
    /* Past the last term, the copies write only zeros. With tensor cores they still run, because a
     * branch would stop the compiler from overlapping the copies with the arithmetic. */
    if (USES_TF32 || left > 0) {
        if (A_IS_TRANSPOSED) {
            sched_copy_rectangle(stage, A_PITCH, tile->a + (size_t)k * tile->a_stride,
                                 tile->a_stride, (uint2)(TILE_ROWS, DEPTH),
                                 (int2)((int)tile->height, left));
        } else {
            sched_copy_rectangle(stage, A_PITCH, tile->a + k, tile->a_stride,
                                 (uint2)(DEPTH, TILE_ROWS), (int2)(left, (int)tile->height));
        }
        sched_copy_rectangle(stage + A_FLOATS, B_PITCH, tile->b + (size_t)k * p.width, p.width,
                             (uint2)(TILE_COLUMNS, DEPTH), (int2)((int)tile->width, left));
    }
    sched_copy_commit();
}

/* This work-item's part of a panel's column sums: some rows of four columns. */
SCHED_INLINE float4 sum_columns(local const float *b)
{
    local const float4 *fours = (local const float4 *)b + sched_item() % B_VECTORS;
    float4 sum = 0;
#pragma unroll
    for (uint first = 0; first < DEPTH; first += SCHED_GROUP_ITEMS / B_VECTORS) {
        const uint k = first + sched_item() / B_VECTORS;
        if (SCHED_GROUP_ITEMS / B_VECTORS <= DEPTH || k < DEPTH) {
            sum += fours[k * (B_PITCH / 4)];
        }
    }
    return sum;
}

/* Collective. */
SCHED_INLINE void write_column_sums(const matmul_tile *tile, float4 partial, local float4 *scratch)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[sched_item()] = partial;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (tile->column_sums && 4 * sched_item() < tile->width) {
        for (uint i = B_VECTORS; i < SCHED_GROUP_ITEMS; i += B_VECTORS) {
            partial += scratch[sched_item() + i];
        }
        ((global float4 *)tile->column_sums)[sched_item()] = partial;
    }
}

/* Where the work-item's sum of row i and column j lies in the tile. */
SCHED_INLINE uint2 sum_place(uint i, uint j)
{
    return warp_origin() + (uint2)(item_column(j), item_row(i));
}

SCHED_INLINE bool is_inside(const matmul_tile *tile, uint2 at)
{
    return at.x < tile->width && at.y < tile->height;
}

/* Writes the first ROWS_AT_ONCE rows of `sums`, which are the work-item's from `first` on. */
SCHED_INLINE void write_rows(matmul p, const matmul_tile *tile, uint first, item_sums sums)
{
    float4 operands[ROWS_AT_ONCE * ITEM_COLUMNS / 4];
#pragma unroll
    for (uint n = 0; n < ROWS_AT_ONCE * ITEM_COLUMNS; n += 4) {
        const uint2 at = sum_place(first + n / ITEM_COLUMNS, n % ITEM_COLUMNS);
        operands[n / 4] = is_inside(tile, at) ? matmul_load_operand(p, tile, at.y, at.x) : 0;
    }
#pragma unroll
    for (uint n = 0; n < ROWS_AT_ONCE * ITEM_COLUMNS; n += 4) {
        const uint2 at = sum_place(first + n / ITEM_COLUMNS, n % ITEM_COLUMNS);
        const float *four = &sums[n / ITEM_COLUMNS][n % ITEM_COLUMNS];
        if (is_inside(tile, at)) {
            matmul_store(p, tile, at.y, at.x, (float4)(four[0], four[1], four[2], four[3]),
                         operands[n / 4]);
        }
    }
}

/* The loop is not unrolled, because the epilogue's code would then be many times the product's.
 * Registers cannot be indexed, so each pass shifts the sums up instead. */
SCHED_INLINE void write_tile(matmul p, const matmul_tile *tile, item_sums sums)
{
#pragma unroll 1
    for (uint first = 0; first < ITEM_ROWS; first += ROWS_AT_ONCE) {
        write_rows(p, tile, first, sums);
#pragma unroll
        for (uint i = ROWS_AT_ONCE; i < ITEM_ROWS; i++) {
#pragma unroll
            for (uint j = 0; j < ITEM_COLUMNS; j++) {
                sums[i - ROWS_AT_ONCE][j] = sums[i][j];
            }
        }
    }
}

SCHED_KERNEL void matmul_tiled(matmul p, global const float *a, global const float *b,
                               global float *result)
{
    local float4 memory[STAGES * STAGE_FLOATS / 4];
    local float *ring = (local float *)memory;
    /* This tells the compiler which products the kernel is built for. */
    p.kind = A_IS_TRANSPOSED            ? MATMUL_ATB
             : p.kind == MATMUL_AB_BIAS ? MATMUL_AB_BIAS
                                        : MATMUL_AB_IN_PLACE;
    const matmul_tile tile =
        matmul_tile_at(p, TILE_ROWS, TILE_COLUMNS, get_group_id(0), a, b, result);
    for (uint stage = 0; stage < STAGES - 1; stage++) {
        prefetch_panels(p, &tile, stage * DEPTH, ring + stage * STAGE_FLOATS);
    }
    item_sums sums = {{0}};
    float4 column_sums = 0;
    uint current = 0;
    uint oldest = (STAGES - 1) * STAGE_FLOATS;
    for (uint k = 0; k < tile.depth; k += DEPTH) {
        SCHED_COPY_WAIT(STAGES - 2);
        prefetch_panels(p, &tile, k + (STAGES - 1) * DEPTH, ring + oldest);
        local const float *b_panel = ring + current + A_FLOATS;
        multiply_panels(ring + current + warp_origin().y * (A_IS_TRANSPOSED ? 1 : A_PITCH),
                        b_panel + warp_origin().x, sums);
        if (tile.column_sums) {
            column_sums += sum_columns(b_panel);
        }
        oldest = current;
        current = current == (STAGES - 1) * STAGE_FLOATS ? 0 : current + STAGE_FLOATS;
    }
    if (USES_TF32) {
        SCHED_COPY_WAIT(0);
    }
    if (A_IS_TRANSPOSED) {
        write_column_sums(&tile, column_sums, memory);
    }
    write_tile(p, &tile, sums);
}
