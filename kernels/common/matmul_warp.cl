/* The inner loop of matmul_tiled.cl: a warp of 32 work-items multiplies two panels in local memory.
 *
 * The warp is 8 groups of 4 lanes. A work-item holds the sums of ITEM_ROWS rows, chosen by its
 * group, and of four columns in every 16, chosen by its lane in the group. This is the layout of
 * the tensor cores' results (see ptx.cl). Without tensor cores it lets several lanes share each
 * load. */
#ifndef COMMON_MATMUL_WARP_CL
#define COMMON_MATMUL_WARP_CL

#include "common/matmul.cl"
#include "common/ptx.cl"

#define ITEM_ROWS 8
#define ITEM_COLUMNS (WARP_COLUMNS / 4)

typedef float item_sums[ITEM_ROWS][ITEM_COLUMNS];

/* Without tensor cores, adjacent work-items alternate between sharing rows and sharing columns, so
 * that local memory can broadcast one float4 to both. */
SCHED_INLINE uint lane_group(void)
{
    const uint i = sched_item() % MATMUL_WARP_ITEMS;
    return USES_TF32 ? i / 4 : i / 8 * 2 + i / 2 % 2;
}

SCHED_INLINE uint group_lane(void)
{
    const uint i = sched_item();
    return USES_TF32 ? i % 4 : i / 4 % 2 * 2 + i % 2;
}

/* Where the group's float4 starts within every 32 floats, in a panel that has a row for each k. */
SCHED_INLINE uint group_offset(void)
{
    return lane_group() / 2 * 4 + lane_group() % 2 * 16;
}

/* Where the work-item's row i, and its column j, lie in the warp's block. */
SCHED_INLINE uint item_row(uint i)
{
    return A_IS_TRANSPOSED ? group_offset() + i % 4 + i / 4 * 32 : lane_group() + i * MMA_GROUPS;
}

SCHED_INLINE uint item_column(uint j)
{
    return group_lane() * 4 + j % 4 + j / 4 * MATMUL_WARP_COLUMN_STEP;
}

/* Reads `count` floats, as float4s that are `gap` floats apart. */
SCHED_INLINE void load_float4s(local const float *from, uint gap, uint count, float *to)
{
#pragma unroll
    for (uint i = 0; i < count; i += 4) {
        const float4 four = *(local const float4 *)(from + i / 4 * gap);
        to[i] = four.x;
        to[i + 1] = four.y;
        to[i + 2] = four.z;
        to[i + 3] = four.w;
    }
}

#if USES_TF32

#define STEP 8 /* Terms in one instruction. */

/* A work-item's operands for one step. Lane t of a group has terms t and t + 4. */
typedef struct fragments {
    float rows[2][ITEM_ROWS];
    float columns[2][ITEM_COLUMNS / 2];
} fragments;

SCHED_INLINE void load_fragments(local const float *a, local const float *b, uint first,
                                 fragments *out)
{
#pragma unroll
    for (uint n = 0; n < 2; n++) {
        const uint k = first + 4 * n + group_lane();
        load_float4s(b + k * B_PITCH + group_offset(), 32, ITEM_COLUMNS / 2, out->columns[n]);
        if (A_IS_TRANSPOSED) {
            load_float4s(a + k * A_PITCH + group_offset(), 32, ITEM_ROWS, out->rows[n]);
            continue;
        }
#pragma unroll
        for (uint i = 0; i < ITEM_ROWS; i++) {
            out->rows[n][i] = a[item_row(i) * A_PITCH + k];
        }
    }
}

/* Tensor cores truncate a float's last 13 bits, which would bias every product towards zero. Adding
 * 2^12 first rounds to nearest, and is faster than cvt.rna. The max() keeps a NaN from wrapping
 * round to zero. */
SCHED_INLINE int rounded(float value)
{
    return max(as_int(as_uint(value) + (1 << 12)), as_int(value));
}

/* Any eight columns of the panel can be an instruction's columns. group_offset() chooses them so
 * that each lane receives the sums of its item_column(). */
SCHED_INLINE void multiply_fragments(const fragments *f, item_sums sums)
{
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i += 2) {
#pragma unroll
        for (uint c = 0; c < ITEM_COLUMNS / 2; c++) {
            const uint j = c / 4 * 8 + c % 4;
            PTX_MMA_TF32(sums[i][j], sums[i][j + 4], sums[i + 1][j], sums[i + 1][j + 4],
                         rounded(f->rows[0][i]), rounded(f->rows[0][i + 1]), rounded(f->rows[1][i]),
                         rounded(f->rows[1][i + 1]), rounded(f->columns[0][c]),
                         rounded(f->columns[1][c]));
        }
    }
}

SCHED_INLINE void multiply_panels(local const float *a, local const float *b, item_sums sums)
{
#pragma unroll
    for (uint first = 0; first < DEPTH; first += STEP) {
        fragments own;
        load_fragments(a, b, first, &own);
        multiply_fragments(&own, sums);
    }
}

#else

SCHED_INLINE void multiply_panels(local const float *a, local const float *b, item_sums sums)
{
#pragma unroll
    for (uint first = 0; first < DEPTH; first += 4) {
        float square[ITEM_ROWS * 4];
        if (!A_IS_TRANSPOSED) {
            load_float4s(a + item_row(0) * A_PITCH + first, MMA_GROUPS * A_PITCH, ITEM_ROWS * 4,
                         square);
        }
#pragma unroll
        for (uint k = 0; k < 4; k++) {
            float columns[ITEM_COLUMNS];
            load_float4s(b + (first + k) * B_PITCH + item_column(0), MATMUL_WARP_COLUMN_STEP,
                         ITEM_COLUMNS, columns);
            if (A_IS_TRANSPOSED) {
                load_float4s(a + (first + k) * A_PITCH + group_offset(), 32, ITEM_ROWS, square);
            }
#pragma unroll
            for (uint i = 0; i < ITEM_ROWS; i++) {
#pragma unroll
                for (uint j = 0; j < ITEM_COLUMNS; j++) {
                    sums[i][j] =
                        mad(square[A_IS_TRANSPOSED ? i : 4 * i + k], columns[j], sums[i][j]);
                }
            }
        }
    }
}

#endif

#endif
