/* Convolution with pruned weights on a CPU, where a group is one work-item. It is written by hand
 * because the places that it reads depend on the weights, which a ranged inner product cannot say.
 *
 * A task is a tile of outputs, one vector wide, for TEAM_OUTPUTS output channels. For each input
 * channel and each column of the window, it copies a strip: the inputs that the tile's columns read
 * there, in all the rows that it needs. That settles padding, stride and dilation, so a weight is
 * just a value and an offset, and costs one aligned load for each multiply-add. The strips pass
 * through the tile's memory in chunks. */
#define TENSOR_LANES 16 /* SPARSE_COLUMNS. */

#include "sched/prefetch.cl"
#include "sched/tile.cl"
#include "tensor/conv_sparse.h"
#include "tensor/lanes.cl"

#include "tensor/conv_activation.cl"

#ifndef ITEM_ROWS
#define ITEM_ROWS 2
#define TEAM_OUTPUTS 8
#define STRIDE_Y 1
#define IS_HALF 0
#endif

#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

#if IS_HALF
typedef half stored;
#define LOAD_ONE(pointer) vload_half(0, pointer)
#define LOAD_ALL(pointer) WITH_LANES(vload_half)(0, pointer)
#define STORE_ONE(value, pointer) vstore_half(value, 0, pointer)
#define STORE_ALL(value, pointer) WITH_LANES(vstore_half)(value, 0, pointer)
#else
typedef float stored;
#define LOAD_ONE(pointer) (*(pointer))
#define LOAD_ALL(pointer) LOAD_UNALIGNED(global, float, pointer)
#define STORE_ONE(value, pointer) (*(pointer) = (value))
#define STORE_ALL(value, pointer) STORE_UNALIGNED(global, float, value, pointer)
#endif

typedef struct sparse_task {
    uint image;
    uint group;
    uint output; /* The first channel, within the group. */
    int y;       /* The tile's first output. */
    int x;
} sparse_task;

SCHED_INLINE sparse_task task_at(sparse_job job, uint number)
{
    const uint blocks = sched_div_up(job.group_outputs, TEAM_OUTPUTS);
    const uint across = sched_div_up(job.width, SPARSE_COLUMNS);
    const uint down = sched_div_up(job.height, ITEM_ROWS);
    const uint tile = number / blocks;
    const uint plane = tile / across / down;
    return (sparse_task){plane / job.groups, plane % job.groups, number % blocks * TEAM_OUTPUTS,
                         (int)(tile / across % down * ITEM_ROWS),
                         (int)(tile % across * SPARSE_COLUMNS)};
}

/* Every stride_x-th element from column x on, of the row that starts at `row`. */
SCHED_INLINE vfloat load_row(sparse_job job, global const stored *input, long row, int x)
{
    if (job.stride_x == 1 && job.strides[3] == 1 && row + x >= 0 &&
        row + x + TENSOR_LANES <= job.storage_count) {
        /* A CPU does not foresee the next chunk from such short rows. */
        sched_prefetch(input + row + x + job.chunk_step + TENSOR_LANES - 1, 1);
        const vuint columns = bits_as(uint, x + LANE_NUMBERS);
        const vfloat loaded = LOAD_ALL(input + row + x);
        return columns < (uint)job.input_width ? loaded : (vfloat)0;
    }
    float lanes[TENSOR_LANES];
#pragma unroll
    for (int i = 0; i < TENSOR_LANES; i++) {
        const uint column = x + (uint)i * job.stride_x;
        lanes[i] = column < job.input_width ? LOAD_ONE(input + row + column * job.strides[3]) : 0;
    }
    return load_lanes(lanes);
}

/* Copies strips `first` up to `end`. A column past the result's edge may wrap round to any
 * input, which no output then shows. */
SCHED_INLINE void copy_strips(sparse_job job, sparse_task task, uint first, uint end,
                              global const stored *input, SCHED_CACHED vfloat *strips)
{
    for (uint strip = first; strip < end; strip++) {
        const uint channel = task.group * job.group_inputs + strip / job.window_width;
        const long plane = job.offset + task.image * job.strides[0] + channel * job.strides[1];
        const int x = as_int((uint)task.x * job.stride_x +
                             strip % job.window_width * job.dilation_x - job.left);
        SCHED_CACHED vfloat *to = strips + (strip - first) * job.strip_rows;
        for (int row = 0; row < job.used_rows; row++) {
            const int y = task.y * STRIDE_Y + row - job.above;
            to[row] = y >= 0 && y < job.input_height
                          ? load_row(job, input, plane + y * job.strides[2], x)
                          : (vfloat)0;
        }
    }
}

SCHED_INLINE void add_entries(global const sparse_entry *entries, uint first, uint end,
                              SCHED_CACHED const uchar *tile, vfloat *totals)
{
    vfloat sums[ITEM_ROWS];
#pragma unroll
    for (size_t r = 0; r < ITEM_ROWS; r++) {
        sums[r] = totals[r];
    }
    for (size_t i = first; i < end; i++) {
        const sparse_entry entry = entries[i];
        SCHED_CACHED const vfloat *from = (SCHED_CACHED const vfloat *)(tile + entry.offset);
#pragma unroll
        for (size_t r = 0; r < ITEM_ROWS; r++) {
            sums[r] = multiply_add(entry.weight, from[r * STRIDE_Y], sums[r]);
        }
    }
#pragma unroll
    for (size_t r = 0; r < ITEM_ROWS; r++) {
        totals[r] = sums[r];
    }
}

SCHED_INLINE void store_row(vfloat value, int count, global stored *to)
{
    if (count >= TENSOR_LANES) {
        STORE_ALL(value, to);
        return;
    }
    float lanes[TENSOR_LANES];
    store_lanes(value, lanes);
#pragma unroll
    for (int i = 0; i < TENSOR_LANES - 1; i++) {
        if (i < count) {
            STORE_ONE(lanes[i], to + i);
        }
    }
}

SCHED_INLINE void store_channel(sparse_job job, sparse_task task, uint channel, const vfloat *sums,
                                float bias, global stored *result)
{
    const size_t plane = (size_t)task.image * job.groups * job.group_outputs + channel;
    const int x = task.x;
#pragma unroll 1
    for (int r = 0; r < ITEM_ROWS; r++) {
        const int y = task.y + r;
        if (y < job.height && x < job.width) {
            store_row(activate(sums[r] + bias, job.negative_slope), job.width - x,
                      result + (plane * job.height + y) * job.width + x);
        }
    }
}

/* The entries of a channel in a chunk start at starts[chunk * channels + channel]. Only one
 * channel's sums are in registers, and rolling the other loops makes it compile several times as
 * fast. */
SCHED_KERNEL void conv_sparse(sparse_job job, global const stored *restrict input,
                              global const uint *restrict starts,
                              global const sparse_entry *restrict entries,
                              global const float *restrict bias, global stored *restrict result,
                              SCHED_CACHED vfloat *memory)
{
    SCHED_CACHED uchar *tile = sched_tile_memory((SCHED_CACHED uint4 *)memory, job.tile_bytes);
    const uint strips = job.group_inputs * job.window_width;
    /* Adjacent tiles share cache lines, so they go to one group. */
    const uint2 slice = sched_group_slice(job.end_task - job.first_task);
    for (uint i = 0; i < slice.y; i++) {
        const sparse_task task = task_at(job, job.first_task + slice.x + i);
        const uint channel = task.group * job.group_outputs + task.output;
        global const uint *lists = starts + channel;
        vfloat sums[TEAM_OUTPUTS][ITEM_ROWS] = {{0}};
        for (uint first = 0; first < strips; first += job.chunk_strips) {
            copy_strips(job, task, first, min(first + job.chunk_strips, strips), input,
                        (SCHED_CACHED vfloat *)tile);
#pragma unroll 1
            for (uint o = 0; o < TEAM_OUTPUTS; o++) {
                if (task.output + o < job.group_outputs) {
                    add_entries(entries, lists[o], lists[o + 1], tile, sums[o]);
                }
            }
            lists += (size_t)job.groups * job.group_outputs;
        }
#pragma unroll 1
        for (uint o = 0; o < TEAM_OUTPUTS; o++) {
            if (task.output + o < job.group_outputs) {
                store_channel(job, task, channel + o, sums[o], bias[channel + o], result);
            }
        }
    }
}
