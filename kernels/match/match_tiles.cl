/* The matcher's program for any device. A work-item keeps its rows in private memory, one in each
 * vector lane, and the work-group streams the columns through its tile. */
#define MATCH_HAS_CELLS 0

#include "common/ptx.cl"
#include "common/vector.cl"
#include "match/match_keys.cl"
#include "match/match_merge.cl"
#include "match/match_nearest.cl"
#include "match/match_select.cl"
#include "sched/tile.cl"

/* Every product and sum is an integer below 2^24, so floats are exact, fused or not. */
#pragma OPENCL FP_CONTRACT ON

#ifndef MATCH_TILE_COLUMNS
#define MATCH_TILE_COLUMNS 32 /* A power of two, from STEP_COLUMNS to MATCH_BLOCK. */
#define MATCH_TILE_BYTES 20480
#define MATCH_SLOTS 32 /* Words that share a column's minimum, so that atomics seldom collide. */
#define MATCH_ROW_VECTORS 2 /* Vectors of rows that a work-item has. */
#define MATCH_PACKED 0 /* A term is four bytes, for NVIDIA's dp4a, and not one byte as a float. */
#endif

#define STEP_COLUMNS 4 /* Gives a CPU enough independent sums to hide their latency. */
#define ITEM_ROWS (MATCH_ROW_VECTORS * SCHED_VECTOR)
#define GROUP_ROWS (ITEM_ROWS * SCHED_GROUP_ITEMS) /* At most MATCH_BLOCK. */

#if MATCH_PACKED

typedef uint term;
typedef uint4 term4;
typedef uint vterm;
#define TERMS MATCH_WORDS
#define READ_TERM4(descriptors, i) (((global const uint4 *)(descriptors))[i])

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

typedef uint8 vuint;
#define V_AS_UINT as_uint8

SCHED_INLINE uint least_lane(vuint keys)
{
    const uint4 four = min(keys.lo, keys.hi);
    const uint2 two = min(four.lo, four.hi);
    return min(two.x, two.y);
}

#else

typedef uint vuint;
#define V_AS_UINT as_uint

SCHED_INLINE uint least_lane(vuint keys)
{
    return keys;
}

#endif

/* A vector of rows, term by term, that can also be filled lane by lane. */
typedef struct row_vector {
    union {
        vterm terms[TERMS];
        term lanes[TERMS][SCHED_VECTOR];
    } as;
    vuint keys;
} row_vector;

typedef struct column_tile {
    term4 terms[MATCH_TILE_COLUMNS][TERMS / 4];
    uint minima[MATCH_TILE_COLUMNS][MATCH_SLOTS]; /* UINT_MAX between tiles. */
} column_tile;

SCHED_INLINE void read_rows(const match_task *task, uint first, row_vector *rows)
{
    uint keys[SCHED_VECTOR];
    for (uint lane = 0; lane < SCHED_VECTOR; lane++) {
        const uint row = match_real_row(task, first + lane);
        keys[lane] = task->a_keys[row];
#pragma unroll
        for (uint k = 0; k < TERMS; k += 4) {
            const term4 four = READ_TERM4(task->a + row * MATCH_WORDS, k / 4);
            rows->as.lanes[k][lane] = four.x;
            rows->as.lanes[k + 1][lane] = four.y;
            rows->as.lanes[k + 2][lane] = four.z;
            rows->as.lanes[k + 3][lane] = four.w;
        }
    }
    rows->keys = V_LOAD(keys);
}

SCHED_INLINE void lower_minimum(SCHED_CACHED uint *slots, uint key)
{
    if (SCHED_GROUP_ITEMS == MATCH_SLOTS) {
        slots[sched_item()] = key;
    } else {
        atomic_min(&slots[sched_item() % MATCH_SLOTS], key);
    }
}

/* Compares the rows with STEP_COLUMNS of the tile's columns, whose keys these are. */
SCHED_INLINE void compare(const row_vector *rows, SCHED_CACHED column_tile *tile, uint first,
                          global const int *keys, bool cross_check, vint *best, vint *second)
{
    vterm dots[MATCH_ROW_VECTORS][STEP_COLUMNS] = {{0}};
#if SCHED_VECTOR == 1
#pragma unroll /* A GPU keeps the rows in registers only if every index is a constant. */
#endif
    for (size_t k = 0; k < TERMS; k += 4) {
#pragma unroll
        for (uint c = 0; c < STEP_COLUMNS; c++) {
            const term4 four = tile->terms[first + c][k / 4];
#pragma unroll
            for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
                dots[r][c] = multiply_add(rows[r].as.terms[k], four.x, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].as.terms[k + 1], four.y, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].as.terms[k + 2], four.z, dots[r][c]);
                dots[r][c] = multiply_add(rows[r].as.terms[k + 3], four.w, dots[r][c]);
            }
        }
    }
#pragma unroll
    for (uint c = 0; c < STEP_COLUMNS; c++) {
        vuint least = UINT_MAX;
#pragma unroll
        for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
            const vuint key = V_AS_UINT(V_TO_INT(dots[r][c])) * MATCH_DOT_WEIGHT + (uint)keys[c];
            MATCH_KEEP(best[r], second[r], V_AS_INT(key));
            least = min(least, key + rows[r].keys);
        }
        if (cross_check) {
            lower_minimum(tile->minima[first + c], least_lane(least));
        }
    }
}

/* Empties the tile's minima into the task's. A column falls to the same work-item in every pass
 * over the task's rows, so that needs no atomics. */
SCHED_INLINE void put_minima(SCHED_CACHED column_tile *tile, global uint *minima,
                             bool is_first_pass)
{
    SCHED_FOR_EACH (c, MATCH_TILE_COLUMNS) {
        uint least = is_first_pass ? UINT_MAX : minima[c];
        for (uint i = 0; i < MATCH_SLOTS; i++) {
            SCHED_CACHED uint *slot = &tile->minima[c][(c + i) % MATCH_SLOTS];
            least = min(least, *slot);
            *slot = UINT_MAX;
        }
        minima[c] = least;
    }
}

/* One pass of a task, over as many of its rows as the group holds. */
typedef struct row_pass {
    row_vector rows[MATCH_ROW_VECTORS];
    match_nearest nearest[ITEM_ROWS];
    bool is_first;
} row_pass;

/* Collective. Merges a block of columns into the `nearest` of each of the work-item's rows. */
SCHED_INLINE void search_block(const match_task *task, uint block, bool cross_check,
                               SCHED_CACHED column_tile *tile, row_pass *pass)
{
    vint best[MATCH_ROW_VECTORS];
    vint second[MATCH_ROW_VECTORS];
#pragma unroll
    for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
        best[r] = second[r] = (int)MATCH_NO_KEY;
    }
    const uint end = min(block + MATCH_BLOCK, task->end_column);
    for (uint first = block; first < end; first += MATCH_TILE_COLUMNS) {
        global const uint *columns = task->b + (size_t)first * MATCH_WORDS;
        SCHED_FOR_EACH (i, MATCH_TILE_COLUMNS * TERMS / 4) {
            ((SCHED_CACHED term4 *)tile->terms)[i] = READ_TERM4(columns, i);
        }
        sched_barrier();
        for (uint c = 0; c < MATCH_TILE_COLUMNS; c += STEP_COLUMNS) {
            compare(pass->rows, tile, c, task->b_keys + first + c, cross_check, best, second);
        }
        sched_barrier();
        if (cross_check) {
            put_minima(tile, task->minima + first, pass->is_first);
        }
    }
    int keys[2][ITEM_ROWS];
#pragma unroll
    for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
        V_STORE(best[r], keys[0] + r * SCHED_VECTOR);
        V_STORE(second[r], keys[1] + r * SCHED_VECTOR);
    }
#pragma unroll
    for (uint r = 0; r < ITEM_ROWS; r++) {
        pass->nearest[r] =
            match_merge_two(pass->nearest[r], match_from_keys(block, keys[0][r], keys[1][r]));
    }
}

/* Collective. */
SCHED_INLINE void search_rows(const match_task *task, uint group_row, bool cross_check,
                              SCHED_CACHED column_tile *tile)
{
    const uint first_row = group_row + sched_item() * ITEM_ROWS;
    row_pass pass;
    pass.is_first = group_row == 0;
#pragma unroll
    for (uint r = 0; r < MATCH_ROW_VECTORS; r++) {
        read_rows(task, first_row + r * SCHED_VECTOR, &pass.rows[r]);
    }
#pragma unroll
    for (uint r = 0; r < ITEM_ROWS; r++) {
        pass.nearest[r] = MATCH_NOTHING;
    }
    for (uint block = task->first_column; block < task->end_column; block += MATCH_BLOCK) {
        search_block(task, block, cross_check, tile, &pass);
    }
#pragma unroll
    for (uint r = 0; r < ITEM_ROWS; r++) {
        task->partial[first_row + r] = pass.nearest[r];
    }
}

SCHED_KERNEL void match_tiles(MATCH_SEARCH_PARAMETERS, SCHED_CACHED uint4 *tile_argument)
{
    SCHED_CACHED column_tile *tile =
        (SCHED_CACHED column_tile *)sched_tile_memory(tile_argument, MATCH_TILE_BYTES);
    SCHED_FOR_EACH (i, MATCH_TILE_COLUMNS * MATCH_SLOTS) {
        ((SCHED_CACHED uint *)tile->minima)[i] = UINT_MAX;
    }
    for (uint number = get_group_id(0); number < launch.count[MATCH_TASKS];
         number += get_num_groups(0)) {
        const match_task task = MATCH_TASK_AT(number);
        for (uint row = 0; row < task.rows; row += GROUP_ROWS) {
            search_rows(&task, row, launch.rules.cross_check, tile);
        }
    }
}
