/* Convolution with pruned weights on a GPU; conv_sparse.cl has it for a CPU.
 *
 * A task is TASK_TILES square tiles of outputs, which may be in different images, for a block of
 * output channels. A channel's strip has the boxes that those tiles read, side by side, so a weight
 * is just a value and an offset. The strips pass through the tile's memory in chunks. Each team
 * sums TEAM_OUTPUTS channels, so all its work-items follow the same list of weights. Every
 * multiply-add needs a load from local memory, whose bandwidth is the limit. */
#define TENSOR_LANES 1

#include "sched/copy.cl"
#include "sched/tile.cl"
#include "tensor/conv_sparse.h"
#include "tensor/lanes.cl"

#include "tensor/conv_activation.cl"

#ifndef BOX_ROWS
#define BOX_ROWS 10
#define BOX_COLUMNS 10
#define PITCH 40
#define TASK_TILES 4
#define TEAM_OUTPUTS 8
#define STRIDE_Y 1
#define STRIDE_X 1
#define IS_HALF 0
#endif

#define SECTOR_ENTRIES 4
#define TEAM_ROWS (SCHED_TEAM_ITEMS / SPARSE_SIDE)
#define ITEM_ROWS (SPARSE_SIDE / TEAM_ROWS)
#define ITEM_SUMS (TASK_TILES * ITEM_ROWS)
#define BLOCK_OUTPUTS (SCHED_GROUP_ITEMS / SCHED_TEAM_ITEMS * TEAM_OUTPUTS)

#if IS_HALF
typedef half stored;
#define LOAD_ONE(pointer) vload_half(0, pointer)
#define STORE_ONE(value, pointer) vstore_half(value, 0, pointer)
#else
typedef float stored;
#define LOAD_ONE(pointer) (*(pointer))
#define STORE_ONE(value, pointer) (*(pointer) = (value))
#endif

/* A tile's first column and row, and its image, which the last task may have run out of. */
SCHED_INLINE uint3 tile_at(sparse_job job, uint number)
{
    const uint across = sched_div_up(job.width, SPARSE_SIDE);
    const uint down = sched_div_up(job.height, SPARSE_SIDE);
    return (uint3)(number % across * SPARSE_SIDE, number / across % down * SPARSE_SIDE,
                   number / across / down);
}

/* The group starts copying the strips of `count` channels. A work-item keeps to a place in them. */
SCHED_INLINE void copy_strips(sparse_job job, uint first_tile, uint count,
                              global const stored *input, SCHED_CACHED float *strips)
{
#pragma unroll 1
    for (uint i = sched_item(); i < BOX_ROWS * TASK_TILES * BOX_COLUMNS; i += SCHED_GROUP_ITEMS) {
        const uint row = i / (TASK_TILES * BOX_COLUMNS);
        const uint column = i % (TASK_TILES * BOX_COLUMNS);
        const uint3 tile = tile_at(job, first_tile + column / BOX_COLUMNS);
        const uint y = tile.y * STRIDE_Y + row - job.above;
        const uint x = tile.x * STRIDE_X + column % BOX_COLUMNS - job.left;
        const bool is_inside = tile.z < job.images && y < job.input_height && x < job.input_width;
        global const stored *from =
            input +
            (is_inside ? tile.z * job.strides[0] + y * job.strides[2] + x * job.strides[3] : 0);
        SCHED_CACHED float *to = strips + row * PITCH + column;
#pragma unroll 4
        for (uint c = 0; c < count; c++, from += job.strides[1], to += BOX_ROWS * PITCH) {
#if SCHED_CACHE && !IS_HALF
            sched_copy_word(to, from, is_inside);
#else
            *to = is_inside ? LOAD_ONE(from) : 0;
#endif
        }
    }
    sched_copy_commit();
}

/* The team brings its entries into the cache while the strips arrive. Gives 0, but the compiler
 * cannot know that, so the loads stay. */
SCHED_INLINE uint touch_entries(global const sparse_entry *entries, uint first, uint end)
{
    uint bits = 0;
    for (uint i = first + sched_item() % SCHED_TEAM_ITEMS * SECTOR_ENTRIES; i < end;
         i += SCHED_TEAM_ITEMS * SECTOR_ENTRIES) {
        bits |= entries[i].offset;
    }
    return bits % sizeof(float);
}

SCHED_INLINE void add_entries(global const sparse_entry *entry, global const sparse_entry *end,
                              SCHED_CACHED const uchar *corner, float *sums)
{
#pragma unroll 4
    for (; entry < end; entry++) {
        const sparse_entry own = *entry;
        SCHED_CACHED const float *from = (SCHED_CACHED const float *)(corner + own.offset);
#pragma unroll
        for (uint i = 0; i < ITEM_SUMS; i++) {
            const uint at =
                i / ITEM_ROWS * BOX_COLUMNS + i % ITEM_ROWS * TEAM_ROWS * STRIDE_Y * PITCH;
            sums[i] = mad(own.weight, from[at], sums[i]);
        }
    }
}

/* The work-item's column and first row in a tile. */
SCHED_INLINE uint2 item_place(void)
{
    return (uint2)(sched_item() % SPARSE_SIDE, sched_item() % SCHED_TEAM_ITEMS / SPARSE_SIDE);
}

/* `result` is the team's first channel of the first image, and `count` its channels. */
SCHED_INLINE void store_sums(sparse_job job, uint first_tile, int count, float sums[][ITEM_SUMS],
                             global const float *bias, global stored *result)
{
    const size_t plane = (size_t)job.height * job.width;
#pragma unroll
    for (uint i = 0; i < ITEM_SUMS; i++) {
        const uint3 at = tile_at(job, first_tile + i / ITEM_ROWS) +
                         (uint3)(item_place().x, item_place().y + i % ITEM_ROWS * TEAM_ROWS, 0);
        const bool is_inside = at.x < job.width && at.y < job.height && at.z < job.images;
        global stored *to = result + plane * at.z * job.groups * job.group_outputs +
                            (size_t)at.y * job.width + at.x;
#pragma unroll
        for (int o = 0; o < TEAM_OUTPUTS; o++) {
            if (is_inside && o < count) {
                STORE_ONE(activate(sums[o][i] + bias[o], job.negative_slope), to + o * plane);
            }
        }
    }
}

/* The entries of a channel in a chunk start at starts[chunk * channels + channel]. */
SCHED_KERNEL void conv_sparse(sparse_job job, global const stored *restrict input,
                              global const uint *restrict starts,
                              global const sparse_entry *restrict entries,
                              global const float *restrict bias, global stored *restrict result,
                              SCHED_CACHED uint4 *memory)
{
    SCHED_CACHED float *strips = (SCHED_CACHED float *)sched_tile_memory(memory, job.tile_bytes);
    SCHED_CACHED const float *corner =
        strips + item_place().y * STRIDE_Y * PITCH + item_place().x * STRIDE_X;
    const uint blocks = sched_div_up(job.group_outputs, BLOCK_OUTPUTS);
    for (uint task = job.first_task + get_group_id(0); task < job.end_task;
         task += get_num_groups(0)) {
        const uint group = task / blocks % job.groups;
        const uint first_tile = task / blocks / job.groups * TASK_TILES;
        const uint output =
            task % blocks * BLOCK_OUTPUTS + sched_item() / SCHED_TEAM_ITEMS * TEAM_OUTPUTS;
        const uint channel = group * job.group_outputs + output;
        const int count = (int)(job.group_outputs - output);
        global const uint *lists = starts + channel;
        float sums[TEAM_OUTPUTS][ITEM_SUMS] = {{0}};
        for (uint first = 0; first < job.group_inputs; first += job.chunk_strips) {
            copy_strips(job, first_tile, min(job.chunk_strips, job.group_inputs - first),
                        input + job.offset + (group * job.group_inputs + first) * job.strides[1],
                        strips);
            if (count > 0) {
                corner += touch_entries(entries, lists[0], lists[min(count, TEAM_OUTPUTS)]);
            }
#if SCHED_CACHE
            SCHED_COPY_WAIT(0);
#else
            sched_barrier();
#endif
#pragma unroll
            for (int o = 0; o < TEAM_OUTPUTS; o++) {
                if (o < count) {
                    add_entries(entries + lists[o], entries + lists[o + 1],
                                (SCHED_CACHED const uchar *)corner, sums[o]);
                }
            }
            sched_barrier();
            lists += (size_t)job.groups * job.group_outputs;
        }
        store_sums(job, first_tile, count, sums, bias + channel,
                   result + (size_t)channel * job.height * job.width);
        sched_pocl_barrier();
    }
}
