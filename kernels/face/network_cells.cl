/* The face network's small steps. In each a group takes rows. */
#include "face/network_layout.h"
#include "sched/tile.cl"

#define FOR_GROUP_ROWS(y, rows) \
    for (uint y = get_group_id(0); (y) < (rows); (y) += get_num_groups(0))

/* Makes a level of the pyramid from the picture, or from the level before it. */
SCHED_KERNEL void network_level(network_source from, uint halves, global const uchar *source,
                                global uint *level)
{
    const uint width = (from.width + halves) >> halves;
    FOR_GROUP_ROWS(y, (from.height + halves) >> halves)
    {
        SCHED_FOR_EACH (x, width) {
            level[(size_t)y * width + x] =
                halves ? network_halve((global const uint *)source, from, x, y)
                       : network_pack(source, from, x, y);
        }
    }
}

SCHED_KERNEL void network_sum(uint width, uint rows, global const float4 *finer,
                              global const float4 *coarser, global float4 *sum)
{
    const uint quads = NETWORK_PLANE / 4;
    FOR_GROUP_ROWS(y, rows)
    {
        const uint row = (NETWORK_GUARD + y * width) * quads;
        const uint coarser_row = (NETWORK_GUARD + y / 2 * (width / 2)) * quads;
        SCHED_FOR_EACH (i, width * quads) {
            sum[row + i] =
                finer[row + i] + coarser[coarser_row + i / quads / 2 * quads + i % quads];
        }
    }
}

/* Lists the cells whose squared score is `least` or more. The first cell of `list` is no cell: its
 * `view` counts them, also past the capacity. */
SCHED_KERNEL void network_select(global const network_tile *tiles, uint first_tile, uint rows,
                                 int stride, float least, int capacity, global const float *head,
                                 global network_cell *list)
{
    const uint width = tiles[first_tile].width / stride;
    const uint height = tiles[first_tile].height / stride;
    FOR_GROUP_ROWS(row, rows)
    {
        const network_tile tile = tiles[first_tile + row / height];
        const uint y = row % height;
        SCHED_FOR_EACH (x, width) {
            global const float *cell = head + (NETWORK_GUARD + row * width + x) * NETWORK_PLANE;
            if (!network_counts(&tile, x * stride, y * stride) ||
                !((1 + exp(-cell[HEAD_CLASS])) * (1 + exp(-cell[HEAD_OBJECT])) * least <= 1)) {
                continue;
            }
            const int index = atomic_inc(&list->view) + 1;
            if (index < capacity) {
                network_cell found = {
                    tile.view, tile.left + x * stride, tile.top + y * stride, stride, {0}};
                for (uint c = 0; c < NETWORK_PLANE; c++) {
                    found.channels[c] = cell[c];
                }
                list[index] = found;
            }
        }
    }
}
