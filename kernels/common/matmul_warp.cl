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

/* A work-item reads its rows of a transposed `a` four at a time, unless they are halves. */
#define ROWS_ARE_ADJACENT (A_IS_TRANSPOSED & !USES_HALVES)
#define ITEM_ROWS 8
#define ITEM_COLUMNS (WARP_COLUMNS / 4)

typedef float item_sums[ITEM_ROWS][ITEM_COLUMNS];

/* The warp's first column and row in the tile. */
SCHED_INLINE uint2 warp_origin(void)
{
    const uint warp = sched_item() / MATMUL_WARP_ITEMS;
    const uint across = TILE_COLUMNS / WARP_COLUMNS;
    return (uint2)(warp % across * WARP_COLUMNS, warp / across * MATMUL_WARP_ROWS);
}

/* Where a(m, k) and b(k, n) lie in their panels. Only tensor cores read several values of k at
 * once. */
SCHED_INLINE uint a_place(uint m, uint k)
{
    return A_IS_TRANSPOSED ? panel_place(k, m / WORD_FACTORS, TILE_ROWS / WORD_FACTORS, USES_MMA)
                           : panel_place(m, k / WORD_FACTORS, DEPTH / WORD_FACTORS, true);
}

SCHED_INLINE uint b_place(uint k, uint n)
{
    return panel_place(k, n / WORD_FACTORS, TILE_COLUMNS / WORD_FACTORS, USES_MMA);
}

/* Without tensor cores, adjacent work-items alternate between sharing rows and sharing columns, so
 * that local memory can broadcast one float4 to both. */
SCHED_INLINE uint lane_group(void)
{
    const uint i = sched_item() % MATMUL_WARP_ITEMS;
    return USES_MMA ? i / 4 : i / 8 * 2 + i / 2 % 2;
}

SCHED_INLINE uint group_lane(void)
{
    const uint i = sched_item();
    return USES_MMA ? i % 4 : i / 4 % 2 * 2 + i % 2;
}

/* Where the group's float4 starts within every 32 floats, in a panel that has a row for each k. */
SCHED_INLINE uint group_offset(void)
{
    return lane_group() / 2 * 4 + lane_group() % 2 * 16;
}

/* Where the work-item's row i, and its column j, lie in the warp's block. */
SCHED_INLINE uint item_row(uint i)
{
    return ROWS_ARE_ADJACENT ? group_offset() + i % 4 + i / 4 * 32 : lane_group() + i * MMA_GROUPS;
}

SCHED_INLINE uint item_column(uint j)
{
    const uint lane = USES_HALVES ? group_lane() % 2 * 2 + group_lane() / 2 : group_lane();
    return lane * 4 + j % 4 + j / 4 * MATMUL_WARP_COLUMN_STEP;
}

SCHED_INLINE void load_four(local const float *from, float *to)
{
    const float4 four = *(local const float4 *)from;
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

/* The work-item's rows for term `own` + k of a transposed `a` of floats. */
SCHED_INLINE void load_rows(local const float *a, uint own, uint k, float *to)
{
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i += 4) {
        load_four(panel_word(a, a_place(warp_origin().y + item_row(0), own), a_place(i * 8, k)),
                  to + i);
    }
}

#if USES_MMA

#define STEP (8 * WORD_FACTORS) /* Terms in one instruction. */

/* A work-item's operands for one step. Lane t of a group has words t and t + 4 of its terms. */
typedef struct fragments {
    float rows[2][ITEM_ROWS];
    float columns[2][ITEM_COLUMNS / 2];
} fragments;

SCHED_INLINE float4 load_matrices(local const float *from, bool transposes)
{
    uint words[4];
    if (transposes) {
        PTX_LOAD_MATRICES(".trans", words[0], words[1], words[2], words[3], from);
    } else {
        PTX_LOAD_MATRICES("", words[0], words[1], words[2], words[3], from);
    }
    return as_float4((uint4)(words[0], words[1], words[2], words[3]));
}

SCHED_INLINE void load_fragments(local const float *a, local const float *b, uint k, fragments *out)
{
    const uint2 origin = warp_origin();
    const uint lane = sched_item() % MATMUL_WARP_ITEMS;
    if (ROWS_ARE_ADJACENT) {
        load_rows(a, group_lane(), k, out->rows[0]);
        load_rows(a, group_lane(), k + 4, out->rows[1]);
    } else {
        const uint own = A_IS_TRANSPOSED ? a_place(origin.y + (lane & 8), lane / 16 * 8 + lane % 8)
                                         : a_place(origin.y + lane % 16, lane / 16 * (STEP / 2));
#pragma unroll
        for (uint i = 0; i < ITEM_ROWS; i += 2) {
            const float4 four =
                load_matrices(panel_word(a, own, a_place(i * 8, k)), A_IS_TRANSPOSED);
            out->rows[0][i] = four.x;
            out->rows[0][i + 1] = four.y;
            out->rows[1][i] = four.z;
            out->rows[1][i + 1] = four.w;
        }
    }
#pragma unroll
    for (uint c = 0; c < ITEM_COLUMNS / 2; c += 2) {
        if (USES_HALVES) {
            const uint own = b_place(lane % 16, origin.x + lane / 16 * 8);
            const float4 four = load_matrices(panel_word(b, own, b_place(k, c * 8)), true);
            out->columns[0][c] = four.x;
            out->columns[1][c] = four.y;
            out->columns[0][c + 1] = four.z;
            out->columns[1][c + 1] = four.w;
        } else {
            const uint later = c / 2 % 2;
            load_four(panel_word(b, b_place(group_lane(), origin.x + group_offset()),
                                 b_place(k + 4 * later, c / 4 * 32)),
                      out->columns[later] + c / 4 * 4);
        }
    }
}

/* Tensor cores truncate a float's last 13 bits, which would bias every product towards zero. Adding
 * 2^12 first rounds to nearest, and is faster than cvt.rna. The max() keeps a NaN from wrapping
 * round to zero. */
SCHED_INLINE int operand(float word)
{
    return USES_HALVES ? as_int(word) : max(as_int(as_uint(word) + (1 << 12)), as_int(word));
}

#if USES_HALVES
#define MULTIPLY PTX_MMA_HALF
#else
#define MULTIPLY PTX_MMA_TF32
#endif

/* Any eight columns of a panel of floats can be an instruction's columns. group_offset() chooses
 * them so that each lane receives the sums of its item_column(). With halves it receives pairs of
 * columns. */
SCHED_INLINE void multiply_fragments(const fragments *f, item_sums sums)
{
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i += 2) {
#pragma unroll
        for (uint c = 0; c < ITEM_COLUMNS / 2; c++) {
            const uint j = USES_HALVES ? 2 * c : c / 4 * 8 + c % 4;
            const uint next = j + (USES_HALVES ? 1 : 4);
            MULTIPLY(sums[i][j], sums[i][next], sums[i + 1][j], sums[i + 1][next],
                     operand(f->rows[0][i]), operand(f->rows[0][i + 1]), operand(f->rows[1][i]),
                     operand(f->rows[1][i + 1]), operand(f->columns[0][c]),
                     operand(f->columns[1][c]));
        }
    }
}

#else

/* Adds one term, whose rows are `gap` apart. It goes to and fro, so that each multiply-add shares a
 * factor with the one before, which spares a read of the registers' banks. NVIDIA's compiler keeps
 * the most of that along rows if `a` is transposed, and else along columns. */
SCHED_INLINE void add_products(const float *rows, uint gap, const float *columns, item_sums sums)
{
    const uint length = A_IS_TRANSPOSED ? ITEM_COLUMNS : ITEM_ROWS;
#pragma unroll
    for (uint n = 0; n < ITEM_ROWS * ITEM_COLUMNS; n++) {
        const uint line = n / length;
        const uint along = line % 2 ? length - 1 - n % length : n % length;
        const uint i = A_IS_TRANSPOSED ? line : along;
        const uint j = A_IS_TRANSPOSED ? along : line;
        sums[i][j] = mad(rows[i * gap], columns[j], sums[i][j]);
    }
}

SCHED_INLINE void multiply_panels(local const float *a, local const float *b, item_sums sums)
{
    const uint2 own = warp_origin() + (uint2)(item_column(0), item_row(0));
#pragma unroll
    for (uint first = 0; first < DEPTH; first += 4) {
        float square[ITEM_ROWS * 4];
#pragma unroll
        for (uint i = 0; i < (A_IS_TRANSPOSED ? 0 : ITEM_ROWS); i++) {
            load_four(panel_word(a, a_place(own.y, 0), a_place(i * MMA_GROUPS, first)),
                      square + 4 * i);
        }
#pragma unroll
        for (uint k = 0; k < 4; k++) {
            float columns[ITEM_COLUMNS];
#pragma unroll
            for (uint j = 0; j < ITEM_COLUMNS; j += 4) {
                load_four(b + own.x + b_place(first + k, j / 4 * MATMUL_WARP_COLUMN_STEP),
                          columns + j);
            }
            if (A_IS_TRANSPOSED) {
                load_rows(a, 0, first + k, square);
            }
            add_products(square + (A_IS_TRANSPOSED ? 0 : k), A_IS_TRANSPOSED ? 1 : 4, columns,
                         sums);
        }
    }
}

#endif

/* Collective for the warp. The sums of item_column() and the three after it, from four of a row of
 * item_sums. With halves, two lanes each trade one of their pairs. */
SCHED_INLINE float4 adjacent_sums(const float *four)
{
    float4 sums = (float4)(four[0], four[1], four[2], four[3]);
#if USES_HALVES
    const bool is_odd = sched_item() % 2;
    const uint2 given = as_uint2(is_odd ? sums.lo : sums.hi);
    uint taken[2];
    PTX_SHUFFLE_XOR(taken[0], given.x, 1);
    PTX_SHUFFLE_XOR(taken[1], given.y, 1);
    const float2 other = (float2)(as_float(taken[0]), as_float(taken[1]));
    sums = is_odd ? (float4)(other, sums.hi) : (float4)(sums.lo, other);
#endif
    return sums;
}

#endif
