/* The matrix product on a device with local memory.
 *
 * A work-group computes one tile of the result, DEPTH terms at a time, in a pipeline of STAGES
 * stages. Each stage is a panel of `a` and a panel of b in a ring buffer in local memory. While the
 * group multiplies one stage, the others are being loaded. The host defines the values below from a
 * matmul_config. */
#ifndef TILE_ROWS
#define TILE_ROWS 64
#define TILE_COLUMNS 64
#define WARP_COLUMNS 32
#define DEPTH 16
#define STAGES 2
#define A_IS_TRANSPOSED 1 /* 1 for MATMUL_ATB, and 0 for the other kinds. */
#define USES_MMA 0        /* Tensor cores. */
#endif

#define WORD_FACTORS (USES_HALVES ? 2 : 1)
#define A_WORDS (DEPTH * TILE_ROWS / WORD_FACTORS)
#define STAGE_WORDS (A_WORDS + DEPTH * TILE_COLUMNS / WORD_FACTORS)
#define B_VECTORS (TILE_COLUMNS / 4)
/* Rows whose results are written together, so that their reads overlap. */
#define ROWS_AT_ONCE 2
/* Tensor cores empty the ring sooner than global memory answers, so panels are prefetched this many
 * stages before their copy. */
#define PREFETCH_STAGES 3

#include "common/matmul_panel.cl"
#include "common/matmul_warp.cl"

/* Copies a panel, or only prefetches it. `size` and `there` are in factors and rows. */
SCHED_INLINE void fetch_panel(local float *panel, bool copies, uint2 size, bool is_swizzled,
                              global const matmul_factor *from, uint stride, int2 there)
{
    size.x /= WORD_FACTORS;
    there.x >>= WORD_FACTORS - 1;
    if (copies) {
        panel_copy(panel, size, is_swizzled, (global const float *)from, stride / WORD_FACTORS,
                   there);
    } else {
        panel_prefetch(size, (global const float *)from, stride / WORD_FACTORS, there);
    }
}

SCHED_INLINE void fetch_panels(matmul p, const matmul_tile *tile, uint k, local float *stage,
                               bool copies)
{
    const int left = (int)(tile->depth - k);
    if (A_IS_TRANSPOSED) {
        fetch_panel(stage, copies, (uint2)(TILE_ROWS, DEPTH), USES_MMA,
                    tile->a + (size_t)k * tile->a_stride, tile->a_stride,
                    (int2)((int)tile->height, left));
    } else if (copies) {
        /* Prefetching these short rows slows an H100 down. */
        fetch_panel(stage, copies, (uint2)(DEPTH, TILE_ROWS), true, tile->a + k, tile->a_stride,
                    (int2)(left, (int)tile->height));
    }
    fetch_panel(stage + A_WORDS, copies, (uint2)(TILE_COLUMNS, DEPTH), USES_MMA,
                tile->b + (size_t)k * p.width, p.width, (int2)((int)tile->width, left));
}

SCHED_INLINE void start_stage(matmul p, const matmul_tile *tile, uint k, local float *stage)
{
    /* Past the last term, the copies write only zeros. With tensor cores they still run, because a
     * branch would stop the compiler from overlapping the copies with the arithmetic. */
    if (USES_MMA || (int)(tile->depth - k) > 0) {
        fetch_panels(p, tile, k, stage, true);
    }
    sched_copy_commit();
    fetch_panels(p, tile, k + PREFETCH_STAGES * DEPTH, stage, false);
}

/* This work-item's part of a panel's column sums: some rows of four columns. */
SCHED_INLINE float4 sum_columns(local const float *b)
{
    float4 sum = 0;
#pragma unroll
    for (uint first = 0; first < DEPTH; first += SCHED_GROUP_ITEMS / B_VECTORS) {
        const uint k = first + sched_item() / B_VECTORS;
        if (SCHED_GROUP_ITEMS / B_VECTORS <= DEPTH || k < DEPTH) {
            sum += *(local const float4 *)(b + b_place(k, sched_item() % B_VECTORS * 4));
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
        const float4 four = adjacent_sums(&sums[n / ITEM_COLUMNS][n % ITEM_COLUMNS]);
        if (is_inside(tile, at)) {
            matmul_store(p, tile, at.y, at.x, four, operands[n / 4]);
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

SCHED_INLINE uint next_stage(uint stage)
{
    return stage == (STAGES - 1) * STAGE_WORDS ? 0 : stage + STAGE_WORDS;
}

#define SUMS_COLUMNS (A_IS_TRANSPOSED && !USES_HALVES)

#if USES_MMA

/* Each step's fragments are loaded during the step before it. So a stage is free before its last
 * step, and that step hides the barrier. */
SCHED_INLINE void multiply_tile(matmul p, const matmul_tile *tile, local float *ring,
                                item_sums sums, float4 *column_sums)
{
#pragma unroll
    for (uint stage = 0; stage < STAGES; stage++) {
        start_stage(p, tile, stage * DEPTH, ring + stage * STAGE_WORDS);
    }
    SCHED_COPY_WAIT(STAGES - 1);
    fragments ahead;
    load_fragments(ring, ring + A_WORDS, 0, &ahead);
    uint current = 0;
#pragma unroll 1
    for (uint k = 0; k < tile->depth; k += DEPTH) {
        if (SUMS_COLUMNS && tile->column_sums) {
            *column_sums += sum_columns(ring + current + A_WORDS);
        }
#pragma unroll
        for (uint next = STEP; next <= DEPTH; next += STEP) {
            const fragments own = ahead;
            const uint freed = current;
            if (next == DEPTH) {
                SCHED_COPY_WAIT(STAGES - 2);
                current = next_stage(current);
            }
            load_fragments(ring + current, ring + current + A_WORDS, next % DEPTH, &ahead);
            if (next == DEPTH) {
                start_stage(p, tile, k + STAGES * DEPTH, ring + freed);
            }
            multiply_fragments(&own, sums);
        }
    }
    SCHED_COPY_WAIT(0);
}

#else

SCHED_INLINE void multiply_tile(matmul p, const matmul_tile *tile, local float *ring,
                                item_sums sums, float4 *column_sums)
{
    for (uint stage = 0; stage < STAGES - 1; stage++) {
        start_stage(p, tile, stage * DEPTH, ring + stage * STAGE_WORDS);
    }
    uint current = 0;
    uint oldest = (STAGES - 1) * STAGE_WORDS;
    for (uint k = 0; k < tile->depth; k += DEPTH) {
        SCHED_COPY_WAIT(STAGES - 2);
        start_stage(p, tile, k + (STAGES - 1) * DEPTH, ring + oldest);
        multiply_panels(ring + current, ring + current + A_WORDS, sums);
        if (SUMS_COLUMNS && tile->column_sums) {
            *column_sums += sum_columns(ring + current + A_WORDS);
        }
        oldest = current;
        current = next_stage(current);
    }
}

#endif

SCHED_KERNEL void matmul_tiled(matmul p, global const matmul_factor *a,
                               global const matmul_factor *b, global matmul_result *result)
{
    local float4 memory[STAGES * STAGE_WORDS / 4] __attribute__((aligned(128)));
    /* This tells the compiler which products the kernel is built for. */
    p.kind = A_IS_TRANSPOSED            ? MATMUL_ATB
             : p.kind == MATMUL_AB_BIAS ? MATMUL_AB_BIAS
                                        : MATMUL_AB_IN_PLACE;
    const matmul_tile tile =
        matmul_tile_at(p, TILE_ROWS, TILE_COLUMNS, get_group_id(0), a, b, result);
    item_sums sums = {{0}};
    float4 column_sums = 0;
    multiply_tile(p, &tile, (local float *)memory, sums, &column_sums);
    if (SUMS_COLUMNS) {
        write_column_sums(&tile, column_sums, memory);
    }
    write_tile(p, &tile, sums);
}
