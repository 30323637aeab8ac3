/* The search for the two nearest neighbours on any device. A work-item keeps its rows in private
 * memory, one in each vector lane, and the work-group streams the columns through its tile. */
#include "common/ptx.cl"
#include "common/vector.cl"
#include "match/match_nearest.cl"
#include "sched/tile.cl"

/* Every product and sum is an integer below 2^24, so floats are exact, fused or not. */
#pragma OPENCL FP_CONTRACT ON

#ifndef MATCH_TILE_COLUMNS
#define MATCH_TILE_COLUMNS 32 /* A power of two, from STEP_COLUMNS to MATCH_BLOCK. */
#define MATCH_TILE_BYTES 16384
#define MATCH_ROW_VECTORS 2 /* Vectors of rows that a work-item has. */
#define MATCH_PACKED 0 /* A term is four bytes, for NVIDIA's dp4a, and not one byte as a float. */
#endif

#define STEP_COLUMNS 4 /* Gives a CPU enough independent sums to hide their latency. */
#define ITEM_ROWS (MATCH_ROW_VECTORS * SCHED_VECTOR)
#define GROUP_ROWS (ITEM_ROWS * SCHED_GROUP_ITEMS)

#if MATCH_PACKED

typedef uint term;
typedef uint4 term4;
typedef uint vterm;
#define TERMS (MATCH_BYTES / 4)
#define READ_TERM4(descriptors, i) ((descriptors)[i])

SCHED_INLINE vterm multiply_add(vterm a, term b, vterm sum)
{
    PTX_DP4A(sum, a, b);
    return sum;
}

#else

typedef float term;
typedef float4 term4;
typedef vfloat vterm;
#define TERMS MATCH_BYTES
#define READ_TERM4(descriptors, i) convert_float4(((global const uchar4 *)(descriptors))[i])

SCHED_INLINE vterm multiply_add(vterm a, term b, vterm sum)
{
    return a * b + sum;
}

#endif

#if SCHED_VECTOR == 8
#define V_AS_UINT as_uint8
#else
#define V_AS_UINT as_uint
#endif

/* A vector of rows, term by term, that can also be filled lane by lane. */
typedef union row_vector {
    vterm terms[TERMS];
    term lanes[TERMS][SCHED_VECTOR];
} row_vector;

SCHED_INLINE void read_rows(global const uint4 *a, match_slab slab, uint first, row_vector *rows)
{
    for (uint lane = 0; lane < SCHED_VECTOR; lane++) {
        global const uint4 *row = match_row(a, slab, first + lane);
#pragma unroll
        for (uint k = 0; k < TERMS; k += 4) {
            const term4 four = READ_TERM4(row, k / 4);
            rows->lanes[k][lane] = four.x;
            rows->lanes[k + 1][lane] = four.y;
            rows->lanes[k + 2][lane] = four.z;
            rows->lanes[k + 3][lane] = four.w;
        }
    }
}

/* Compares the rows with STEP_COLUMNS columns. */
SCHED_INLINE void compare(const row_vector *rows, SCHED_CACHED const term4 *columns,
                          global const int *keys, vint *best, vint *second)
{
    vterm dots[MATCH_ROW_VECTORS][STEP_COLUMNS] = {{0}};
#if SCHED_VECTOR == 1
#pragma unroll /* A GPU keeps the rows in registers only if every index is a constant. */
#endif
    for (size_t k = 0; k < TERMS; k += 4) {
#pragma unroll
        for (uint c = 0; c < STEP_COLUMNS; c++) {
            const term4 four = columns[c * (TERMS / 4) + k / 4];
#pragma unroll
            for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
                dots[r][c] = multiply_add(rows[r].terms[k], four.x, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].terms[k + 1], four.y, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].terms[k + 2], four.z, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].terms[k + 3], four.w, dots[r][c]);
            }
        }
    }
#pragma unroll
    for (uint c = 0; c < STEP_COLUMNS; c++) {
#pragma unroll
        for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
            const vint key =
                V_AS_INT(V_AS_UINT(V_TO_INT(dots[r][c])) * MATCH_DOT_WEIGHT + (uint)keys[c]);
            MATCH_KEEP(best[r], second[r], key);
        }
    }
}

/* Collective. Merges a block of columns into the `nearest` of each of the work-item's rows. */
SCHED_INLINE void search_block(const row_vector *rows, global const uint4 *b,
                               global const int *b_keys, uint block, SCHED_CACHED term4 *tile,
                               match_nearest *nearest)
{
    vint best[MATCH_ROW_VECTORS];
    vint second[MATCH_ROW_VECTORS];
#pragma unroll
    for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
        best[r] = second[r] = (int)MATCH_NO_KEY;
    }
    for (uint first = block; first < block + MATCH_BLOCK && b_keys[first] != MATCH_NO_KEY;
         first += MATCH_TILE_COLUMNS) {
        global const uint4 *columns = b + (size_t)first * MATCH_VECTORS;
        SCHED_FOR_EACH (i, MATCH_TILE_COLUMNS * TERMS / 4) {
            tile[i] = READ_TERM4(columns, i);
        }
        sched_barrier();
        for (uint c = 0; c < MATCH_TILE_COLUMNS; c += STEP_COLUMNS) {
            compare(rows, tile + c * (TERMS / 4), b_keys + first + c, best, second);
        }
        sched_barrier();
    }
    int keys[2][ITEM_ROWS];
#pragma unroll
    for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
        V_STORE(best[r], keys[0] + r * SCHED_VECTOR);
        V_STORE(second[r], keys[1] + r * SCHED_VECTOR);
    }
#pragma unroll
    for (uint r = 0; r < ITEM_ROWS; r++) {
        nearest[r] = match_merge_two(nearest[r], match_from_keys(block, keys[0][r], keys[1][r]));
    }
}

SCHED_KERNEL void match_tiles(match_slab slab, global const uint4 *restrict a,
                              global const uint4 *restrict b, global const int *restrict b_keys,
                              global match_nearest *restrict partial,
                              SCHED_CACHED uint4 *tile_argument)
{
    SCHED_CACHED term4 *tile =
        (SCHED_CACHED term4 *)sched_tile_memory(tile_argument, MATCH_TILE_BYTES);
    const uint tasks = match_task_count(slab, GROUP_ROWS);
    for (uint number = get_group_id(0); number < tasks; number += get_num_groups(0)) {
        const match_task task = match_task_at(slab, GROUP_ROWS, number);
        const uint first_row = task.row + sched_item() * ITEM_ROWS;
        row_vector rows[MATCH_ROW_VECTORS];
#pragma unroll
        for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
            read_rows(a, slab, first_row + r * SCHED_VECTOR, &rows[r]);
        }
        match_nearest nearest[ITEM_ROWS];
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            nearest[r] = MATCH_NOTHING;
        }
        for (uint block = task.first_column; block < task.end_column; block += MATCH_BLOCK) {
            search_block(rows, b, b_keys, block, tile, nearest);
        }
#pragma unroll
        for (uint r = 0; r < ITEM_ROWS; r++) {
            match_put(partial, slab, task.part, first_row + r, nearest[r]);
        }
    }
}
