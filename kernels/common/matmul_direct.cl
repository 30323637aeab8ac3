/* The matrix-product kernels that run on any device. */
#include "common/matmul.cl"

/* Each work-item computes MATMUL_DIRECT_ROWS rows of one `wide`, straight from global memory. */
SCHED_KERNEL void matmul_direct(matmul p, global const float *a, global const float *b,
                                global float *result)
{
    if (get_global_id(0) >= matmul_tile_count(p, MATMUL_DIRECT_ROWS, WIDE)) {
        return;
    }
    const matmul_tile tile =
        matmul_tile_at(p, MATMUL_DIRECT_ROWS, WIDE, get_global_id(0), a, b, result);
    const bool is_transposed = p.kind == MATMUL_ATB;
    wide sums[MATMUL_DIRECT_ROWS] = {0};
    wide column_sums = 0;
    for (size_t k = 0; k < tile.depth; k += 4) {
        float4 square[4];
#pragma unroll
        for (size_t i = 0; i < 4; i++) {
            square[i] = *(global const float4 *)(tile.a + i * tile.a_stride +
                                                 (is_transposed ? k * tile.a_stride : k));
        }
        const float16 read = (float16)(square[0], square[1], square[2], square[3]);
        const float16 by_k = is_transposed ? read : read.s048c159d26ae37bf;
        const float4 fragments[] = {by_k.s0123, by_k.s4567, by_k.s89ab, by_k.scdef};
#pragma unroll
        for (size_t j = 0; j < 4; j++) {
            const wide row = WIDE_LOAD(global, tile.b + (k + j) * p.width);
            sums[0] = mad((wide)fragments[j].x, row, sums[0]);
            sums[1] = mad((wide)fragments[j].y, row, sums[1]);
            sums[2] = mad((wide)fragments[j].z, row, sums[2]);
            sums[3] = mad((wide)fragments[j].w, row, sums[3]);
            column_sums += row;
        }
    }
    for (uint i = 0; i < MATMUL_DIRECT_ROWS; i++) {
        matmul_store(p, &tile, i, 0, sums[i], matmul_load_operand(p, &tile, i, 0));
    }
    if (tile.column_sums) {
        WIDE_STORE(global, column_sums, tile.column_sums);
    }
}

/* Sums the partial results of a split product, each of `vectors` float4s, with `ways` work-items on
 * each float4. It sets the result if `is_first`, and otherwise adds to it. */
SCHED_KERNEL void matmul_sum_partials(uint vectors, uint splits, uint ways, uint is_first,
                                      global const float4 *restrict partials, uint first_vector,
                                      global float4 *restrict result)
{
    local float4 scratch[SCHED_GROUP_ITEMS];
    const uint width = SCHED_GROUP_ITEMS / ways;
    const uint way = sched_item() / width;
    const size_t index = get_group_id(0) * width + sched_item() % width;
    float4 sum = 0;
#pragma unroll 4
    for (size_t split = way; split < (index < vectors ? splits : 0); split += ways) {
        sum += partials[split * vectors + index];
    }
    scratch[sched_item()] = sum;
    sched_barrier();
    if (way == 0 && index < vectors) {
        for (uint i = 1; i < ways; i++) {
            sum += scratch[sched_item() + i * width];
        }
        result[first_vector + index] = is_first ? sum : sum + result[first_vector + index];
    }
}
