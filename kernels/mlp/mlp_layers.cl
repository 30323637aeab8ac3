/* A network layer by layer, with its values in global memory: the kernels that suit every device.
 */
#include "mlp/loss.cl"
#include "mlp/product.cl"

/* A work-item to a piece of MLP_DIRECT_ROWS rows and one vector, with no memory but registers. */
SCHED_KERNEL void mlp_product_direct(mlp_product p, global const float *a, global const float *b,
                                     global float *result)
{
    if (get_global_id(0) >= piece_count(p, MLP_DIRECT_ROWS, WIDE)) {
        return;
    }
    const piece own = piece_at(p, MLP_DIRECT_ROWS, WIDE, get_global_id(0), a, b, result);
    const bool is_by_k = p.kind == MLP_GRADIENT;
    wide sums[MLP_DIRECT_ROWS] = {0};
    wide column_sums = 0;
    for (size_t k = 0; k < own.depth; k += 4) {
        float4 square[4];
#pragma unroll
        for (size_t i = 0; i < 4; i++) {
            square[i] = *(global const float4 *)(own.a + i * own.a_stride +
                                                 (is_by_k ? k * own.a_stride : k));
        }
        const float16 read = (float16)(square[0], square[1], square[2], square[3]);
        const float16 by_k = is_by_k ? read : read.s048c159d26ae37bf;
        const float4 factors[] = {by_k.s0123, by_k.s4567, by_k.s89ab, by_k.scdef};
#pragma unroll
        for (size_t j = 0; j < 4; j++) {
            const wide row = WIDE_LOAD(global, own.b + (k + j) * p.width);
            sums[0] = mad((wide)factors[j].x, row, sums[0]);
            sums[1] = mad((wide)factors[j].y, row, sums[1]);
            sums[2] = mad((wide)factors[j].z, row, sums[2]);
            sums[3] = mad((wide)factors[j].w, row, sums[3]);
            column_sums += row;
        }
    }
    for (uint i = 0; i < MLP_DIRECT_ROWS; i++) {
        write_result(p, &own, i, 0, sums[i], read_companion(p, &own, i, 0));
    }
    if (own.column_sums) {
        WIDE_STORE(global, column_sums, own.column_sums);
    }
}

/* Adds up a layer's slices of `fours` each, with `ways` work-items on each four. The first chunk of
 * rows sets the gradient, and the others add to it. */
SCHED_KERNEL void mlp_sum_slices(uint fours, uint slice_count, uint ways, uint is_first,
                                 global const float4 *restrict slices, uint first_four,
                                 global float4 *restrict gradient)
{
    local float4 scratch[SCHED_GROUP_ITEMS];
    const uint width = SCHED_GROUP_ITEMS / ways;
    const uint way = sched_item() / width;
    const size_t four = get_group_id(0) * width + sched_item() % width;
    float4 sum = 0;
#pragma unroll 4
    for (size_t slice = way; slice < (four < fours ? slice_count : 0); slice += ways) {
        sum += slices[slice * fours + four];
    }
    scratch[sched_item()] = sum;
    sched_barrier();
    if (way == 0 && four < fours) {
        for (uint i = 1; i < ways; i++) {
            sum += scratch[sched_item() + i * width];
        }
        gradient[first_four + four] = is_first ? sum : sum + gradient[first_four + four];
    }
}

/* A group to a block of rows. */
SCHED_KERNEL void mlp_losses(mlp_setup setup, mlp_layer l, uint first_row, global float *values,
                             global const float *targets, global float *losses)
{
    local float scratch[SCHED_GROUP_ITEMS];
    const size_t first = get_group_id(0) * setup.block_rows;
    float loss = 0;
    SCHED_FOR_EACH (i, setup.block_rows) {
        loss += row_loss(setup, l, values + l.out.offset + (first + i) * l.out.stride, targets,
                         first_row + first + i);
    }
    loss = sched_group_sum_floats(loss, scratch);
    if (sched_item() == 0) {
        losses[(first_row + first) / setup.block_rows] = loss;
    }
}
