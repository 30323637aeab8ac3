/* Both passes of a small separable window in one launch. It is written by hand because an inner
 * product has one pass, and two of them move twice the bytes of a filter that memory bounds.
 *
 * A group folds TILE_COLUMNS elements down the columns into its tile, for TILE_ROWS rows at once,
 * and then folds the tile along its rows into the result. Channels stay interleaved throughout. */
#include "sched/tile.cl"
#include "tensor/lanes.cl"
#include "tensor/rectangle_layout.h"

typedef int tensor_index;
#include "tensor/border_rules.h"

#ifndef PIXEL
#define PIXEL uchar
#define WORK float
#define RESULT uchar
#define FOLD fold_weighted
#define FINISH finish_rounded
#define LEAST 0 /* The range of an integer result. */
#define MOST 255
#define SIDE_Y 5
#define SIDE_X 5
#define CHANNELS 3
#define HAS_CONSTANT_BORDER 0
#define TILE_ROWS 16
#define TILE_COLUMNS 256
#define TILE_OUTPUTS 240 /* In a row; a multiple of the lanes. */
#endif

#define fold_weighted(folded, value, weight) ((value) * (weight) + (folded))
#define fold_sum(folded, value, weight) ((folded) + (value))
#define fold_least(folded, value, weight) ((value) < (folded) ? (value) : (folded))
#define fold_greatest(folded, value, weight) ((value) > (folded) ? (value) : (folded))
/* A fold's first cell. */
#define start_fold_weighted(value, weight) ((value) * (weight))
#define start_fold_sum(value, weight) (value)
#define start_fold_least(value, weight) (value)
#define start_fold_greatest(value, weight) (value)
#define FOLD_CELL(cell, folded, value, weight) \
    ((cell) == 0 ? TENSOR_JOIN(start_, FOLD)(value, weight) : FOLD(folded, value, weight))

#define finish_plain(x) (x)
#define finish_scaled(x) multiply_add(to_float(x), job->scale, job->delta)
#define finish_truncated(x) to_int(finish_scaled(x))
#define finish_rounded(x) round_within(finish_scaled(x), LEAST, MOST)

typedef WITH_LANES(WORK) vwork;
typedef WITH_LANES(RESULT) vresult;

#if SCHED_VECTOR == 1
/* Down the columns, a GPU's neighbouring work-items read neighbouring elements. */
#define COLUMN_LANES 1
typedef WORK column_work;
#define load_columns(pointer) ((WORK)(pointer)[0])
#define STORE_RESULTS STORE_ALIGNED
#else
#define COLUMN_LANES TENSOR_LANES
typedef vwork column_work;
#define load_columns(pointer) TENSOR_JOIN(to_, WORK)(LOAD_UNALIGNED(global, PIXEL, pointer))
#define STORE_RESULTS STORE_UNALIGNED
#endif

#pragma OPENCL FP_CONTRACT ON

/* The index that `at` reads; -1 for the constant. */
static int source_index(int border, int at, int size)
{
    return border == 1            ? border_replicate(at, size)
           : border == 2          ? border_reflect(at, size)
           : border == 3          ? border_wrap(at, size)
           : border == 4          ? border_reflect_101(at, size)
           : at >= 0 && at < size ? at
                                  : -1;
}

/* The same for an element of a row. */
SCHED_INLINE int source_element(const rectangle_job *job, int at)
{
    if (at >= 0 && at < job->width * CHANNELS) {
        return at;
    }
    const int shifted = at + SIDE_X * CHANNELS;
    const int x = source_index(job->border, shifted / CHANNELS - SIDE_X, job->width);
    return x < 0 ? -1 : x * CHANNELS + shifted % CHANNELS;
}

#define IS_OUTSIDE(row, element) (HAS_CONSTANT_BORDER && ((row) | (element)) < 0)

/* Each row is read once for all the outputs that see it. */
SCHED_INLINE void fold_columns(const rectangle_job *job, global const PIXEL *image, int element,
                               SCHED_CACHED const int *rows, SCHED_CACHED WORK *to)
{
    column_work folded[TILE_ROWS];
#pragma unroll
    for (int i = 0; i < TILE_ROWS + SIDE_Y - 1; i++) {
        const column_work value = IS_OUTSIDE(rows[i], element)
                                      ? (column_work)(WORK)job->border_value
                                      : load_columns(image + (uint)(rows[i] + element));
#pragma unroll
        for (int y = 0; y < TILE_ROWS; y++) {
            if (i >= y && i - y < SIDE_Y) {
                folded[y] = FOLD_CELL(i - y, folded[y], value, job->weights[0][i - y]);
            }
        }
    }
#pragma unroll
    for (int y = 0; y < TILE_ROWS; y++) {
        *(SCHED_CACHED column_work *)(to + y * TILE_COLUMNS) = folded[y];
    }
}

/* The same for a vector that crosses the image's edge. */
SCHED_INLINE void fold_edge(const rectangle_job *job, global const PIXEL *image, int at,
                            SCHED_CACHED const int *rows, SCHED_CACHED WORK *to)
{
    column_work values[TILE_ROWS + SIDE_Y - 1];
#pragma unroll 1
    for (int lane = 0; lane < COLUMN_LANES; lane++) {
        const int element = source_element(job, at + lane);
#pragma unroll 1
        for (int i = 0; i < TILE_ROWS + SIDE_Y - 1; i++) {
            ((WORK *)&values[i])[lane] =
                IS_OUTSIDE(rows[i], element) ? (WORK)job->border_value : image[rows[i] + element];
        }
    }
#pragma unroll 1
    for (int y = 0; y < TILE_ROWS; y++) {
        column_work folded = 0;
        for (int i = 0; i < SIDE_Y; i++) {
            folded = FOLD_CELL(i, folded, values[y + i], job->weights[0][i]);
        }
        *(SCHED_CACHED column_work *)(to + y * TILE_COLUMNS) = folded;
    }
}

/* Folds the tile's elements from `from` on, and stores up to `count` results. */
SCHED_INLINE void fold_row(const rectangle_job *job, SCHED_CACHED const WORK *from,
                           global RESULT *to, int count)
{
    vwork folded = 0;
#pragma unroll
    for (int j = 0; j < SIDE_X; j++) {
        const vwork value = LOAD_UNALIGNED(SCHED_CACHED, WORK, from + j * CHANNELS);
        folded = FOLD_CELL(j, folded, value, job->weights[1][j]);
    }
    const vresult results = TENSOR_JOIN(to_, RESULT)(FINISH(folded));
    if (count >= TENSOR_LANES && (SCHED_VECTOR > 1 || (size_t)to % sizeof results == 0)) {
        STORE_RESULTS(global, RESULT, results, to);
        return;
    }
    for (int i = 0; i < TENSOR_LANES; i++) {
        if (i < count) {
            to[i] = ((const RESULT *)&results)[i];
        }
    }
}

/* Collective. */
SCHED_INLINE void run_tile(const rectangle_job *job, global const PIXEL *image,
                           global RESULT *result, SCHED_CACHED uchar *memory, int top, int left)
{
    SCHED_CACHED int *rows = (SCHED_CACHED int *)memory;
    SCHED_CACHED WORK *tile = (SCHED_CACHED WORK *)(memory + RECTANGLE_LIST_BYTES);
    const int length = job->width * CHANNELS;
    const int outputs = min(length - left, TILE_OUTPUTS);
    const int columns = outputs + (SIDE_X - 1) * CHANNELS;
    SCHED_FOR_EACH (i, TILE_ROWS + SIDE_Y - 1) {
        const int y = source_index(job->border, top + i - job->anchor_y, job->height);
        rows[i] = y < 0 ? -1 : job->offset + y * job->pitch;
    }
    sched_barrier();
    SCHED_FOR_EACH (task, sched_div_up(columns, COLUMN_LANES)) {
        const int column = task * COLUMN_LANES;
        const int at = left + column - job->anchor_x * CHANNELS;
        if (COLUMN_LANES == 1 || (at >= 0 && at + COLUMN_LANES <= length)) {
            fold_columns(job, image, source_element(job, at), rows, tile + column);
        } else {
            fold_edge(job, image, at, rows, tile + column);
        }
    }
    sched_barrier();
    SCHED_FOR_ROWS (y, min(job->height - top, TILE_ROWS)) {
        SCHED_FOR_COLUMNS (vector, sched_div_up(outputs, TENSOR_LANES)) {
            const int x = vector * TENSOR_LANES;
            fold_row(job, tile + y * TILE_COLUMNS + x, result + ((top + y) * length + left + x),
                     outputs - x);
        }
    }
    sched_pocl_barrier();
}

SCHED_KERNEL void filter_rectangle(global const PIXEL *restrict image,
                                   global RESULT *restrict result, rectangle_job job,
                                   SCHED_CACHED uint4 *tiles)
{
    SCHED_CACHED uchar *memory =
        sched_tile_memory(tiles, RECTANGLE_LIST_BYTES + TILE_ROWS * TILE_COLUMNS * sizeof(WORK));
    const uint2 slice = sched_group_slice(job.tiles);
    for (int tile = slice.x; tile < slice.x + slice.y; tile++) {
        run_tile(&job, image, result, memory, tile / job.strips * TILE_ROWS,
                 tile % job.strips * TILE_OUTPUTS);
    }
}
