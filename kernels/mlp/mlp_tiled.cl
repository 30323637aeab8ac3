/* A layer's product on a device with local memory.
 *
 * A group computes one tile of the result, DEPTH terms at a time. It keeps a ring of STAGES pairs
 * of panels, one of `a` and one of b: while it multiplies a pair, the others are on their way.
 * The host defines the values below from an mlp_form. */
#include "sched/copy.cl"

#ifndef TILE_ROWS
#define TILE_ROWS 64
#define TILE_COLUMNS 64
#define BAND_COLUMNS 32
#define DEPTH 16
#define STAGES 2
#define A_IS_BY_K 1 /* For gradients; otherwise for the other two products. */
#define USES_TF32 0
#endif

#define A_PITCH ((A_IS_BY_K ? TILE_ROWS : DEPTH) + MLP_PANEL_SKEW)
#define B_PITCH (TILE_COLUMNS + MLP_PANEL_SKEW)
#define A_FLOATS ((A_IS_BY_K ? DEPTH : TILE_ROWS) * A_PITCH)
#define STAGE_FLOATS (A_FLOATS + DEPTH * B_PITCH)
#define B_FOURS (TILE_COLUMNS / 4)
/* Rows whose results are written together, so that their reads overlap. */
#define ROWS_AT_ONCE 2

#include "mlp/band.cl"

/* The band's first column and row in the tile. */
SCHED_INLINE uint2 band_place(void)
{
    const uint band = sched_item() / MLP_BAND_ITEMS;
    const uint across = TILE_COLUMNS / BAND_COLUMNS;
    return (uint2)(band % across * BAND_COLUMNS, band / across * MLP_BAND_ROWS);
}

SCHED_INLINE void start_panels(mlp_product p, const piece *own, uint k, local float *stage)
{
    const int left = (int)(own->depth - k);
    /* Past the end it would copy only zeros. That is worth it with tensor cores, whose work the
     * compiler overlaps with the copies unless a branch lies between. */
    if (USES_TF32 || left > 0) {
        if (A_IS_BY_K) {
            sched_copy_rectangle(stage, A_PITCH, own->a + (size_t)k * own->a_stride, own->a_stride,
                                 (uint2)(TILE_ROWS, DEPTH), (int2)((int)own->height, left));
        } else {
            sched_copy_rectangle(stage, A_PITCH, own->a + k, own->a_stride,
                                 (uint2)(DEPTH, TILE_ROWS), (int2)(left, (int)own->height));
        }
        sched_copy_rectangle(stage + A_FLOATS, B_PITCH, own->b + (size_t)k * p.width, p.width,
                             (uint2)(TILE_COLUMNS, DEPTH), (int2)((int)own->width, left));
    }
    sched_copy_commit();
}

/* The work-item's share of the sums of a panel's columns: some rows of one four. */
SCHED_INLINE float4 sum_columns(local const float *b)
{
    local const float4 *fours = (local const float4 *)b + sched_item() % B_FOURS;
    float4 sum = 0;
#pragma unroll
    for (uint first = 0; first < DEPTH; first += SCHED_GROUP_ITEMS / B_FOURS) {
        const uint k = first + sched_item() / B_FOURS;
        if (SCHED_GROUP_ITEMS / B_FOURS <= DEPTH || k < DEPTH) {
            sum += fours[k * (B_PITCH / 4)];
        }
    }
    return sum;
}

/* Collective. */
SCHED_INLINE void write_column_sums(const piece *own, float4 share, local float4 *scratch)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[sched_item()] = share;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own->column_sums && 4 * sched_item() < own->width) {
        for (uint i = B_FOURS; i < SCHED_GROUP_ITEMS; i += B_FOURS) {
            share += scratch[sched_item() + i];
        }
        ((global float4 *)own->column_sums)[sched_item()] = share;
    }
}

/* Where the work-item's sum of row i and column j lies in the tile. */
SCHED_INLINE uint2 sum_place(uint i, uint j)
{
    return band_place() + (uint2)(item_column(j), item_row(i));
}

SCHED_INLINE bool is_inside(const piece *own, uint2 at)
{
    return at.x < own->width && at.y < own->height;
}

/* Writes the first ROWS_AT_ONCE rows of `sums`, which are the work-item's from `first` on. */
SCHED_INLINE void write_rows(mlp_product p, const piece *own, uint first, item_sums sums)
{
    float4 companions[ROWS_AT_ONCE * ITEM_COLUMNS / 4];
#pragma unroll
    for (uint n = 0; n < ROWS_AT_ONCE * ITEM_COLUMNS; n += 4) {
        const uint2 at = sum_place(first + n / ITEM_COLUMNS, n % ITEM_COLUMNS);
        companions[n / 4] = is_inside(own, at) ? read_companion(p, own, at.y, at.x) : 0;
    }
#pragma unroll
    for (uint n = 0; n < ROWS_AT_ONCE * ITEM_COLUMNS; n += 4) {
        const uint2 at = sum_place(first + n / ITEM_COLUMNS, n % ITEM_COLUMNS);
        const float *four = &sums[n / ITEM_COLUMNS][n % ITEM_COLUMNS];
        if (is_inside(own, at)) {
            write_result(p, own, at.y, at.x, (float4)(four[0], four[1], four[2], four[3]),
                         companions[n / 4]);
        }
    }
}

/* Registers cannot be indexed, so the sums move up instead. Unrolled, the activations' code would
 * be many times that of the product. */
SCHED_INLINE void write_tile(mlp_product p, const piece *own, item_sums sums)
{
#pragma unroll 1
    for (uint first = 0; first < ITEM_ROWS; first += ROWS_AT_ONCE) {
        write_rows(p, own, first, sums);
#pragma unroll
        for (uint i = ROWS_AT_ONCE; i < ITEM_ROWS; i++) {
#pragma unroll
            for (uint j = 0; j < ITEM_COLUMNS; j++) {
                sums[i - ROWS_AT_ONCE][j] = sums[i][j];
            }
        }
    }
}

SCHED_KERNEL void mlp_product_tiled(mlp_product p, global const float *a, global const float *b,
                                    global float *result)
{
    local float4 memory[STAGES * STAGE_FLOATS / 4];
    local float *ring = (local float *)memory;
    /* This tells the compiler which products the kernel is built for. */
    p.kind = A_IS_BY_K ? MLP_GRADIENT : p.kind == MLP_FORWARD ? MLP_FORWARD : MLP_BACKWARD;
    const piece own = piece_at(p, TILE_ROWS, TILE_COLUMNS, get_group_id(0), a, b, result);
    for (uint stage = 0; stage < STAGES - 1; stage++) {
        start_panels(p, &own, stage * DEPTH, ring + stage * STAGE_FLOATS);
    }
    item_sums sums = {{0}};
    float4 column_sums = 0;
    uint current = 0;
    uint spent = (STAGES - 1) * STAGE_FLOATS;
    for (uint k = 0; k < own.depth; k += DEPTH) {
        SCHED_COPY_WAIT(STAGES - 2);
        start_panels(p, &own, k + (STAGES - 1) * DEPTH, ring + spent);
        local const float *b_panel = ring + current + A_FLOATS;
        multiply_panels(ring + current + band_place().y * (A_IS_BY_K ? 1 : A_PITCH),
                        b_panel + band_place().x, sums);
        if (own.column_sums) {
            column_sums += sum_columns(b_panel);
        }
        spent = current;
        current = current == (STAGES - 1) * STAGE_FLOATS ? 0 : current + STAGE_FLOATS;
    }
    if (USES_TF32) {
        SCHED_COPY_WAIT(0);
    }
    if (A_IS_BY_K) {
        write_column_sums(&own, column_sums, memory);
    }
    write_tile(p, &own, sums);
}
