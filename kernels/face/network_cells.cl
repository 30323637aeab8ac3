/* The face network's small steps. */
#include "face/network_layout.h"
#include "sched/tile.cl"

#ifndef INNER_COLUMNS
#define INNER_COLUMNS 14 /* A patch's cells, without the halo. */
#define INNER_ROWS 14
#endif

/* Makes a level of the pyramid from the picture, or from the level before it. A group takes a
 * row. */
SCHED_KERNEL void network_level(network_source from, uint halves, global const uchar *source,
                                global uint *level)
{
    const uint width = (from.width + halves) >> halves;
    const uint y = get_group_id(0);
    SCHED_FOR_EACH (x, width) {
        level[(size_t)y * width + x] = halves
                                           ? network_halve((global const uint *)source, from, x, y)
                                           : network_pack(source, from, x, y);
    }
}

/* Whether the tile's pixels from `first` to `last` are in the view, and read nothing outside the
 * level. */
SCHED_INLINE bool is_interior(const network_tile *tile, int2 first, int2 last)
{
    bool is_inside = first.x >= 0 && first.y >= 0 && tile->left + last.x < tile->view_width &&
                     tile->top + last.y < tile->view_height;
    for (int i = 0; i < 4; i++) {
        const int u = i % 2 ? last.x : first.x;
        const int v = i / 2 ? last.y : first.y;
        const long x = tile->origin_x + u * tile->cosine - v * tile->sine;
        const long y = tile->origin_y + u * tile->sine + v * tile->cosine;
        is_inside &= (ulong)(x >> NETWORK_FRACTION_BITS) < (ulong)tile->level_width - 1 &&
                     (ulong)(y >> NETWORK_FRACTION_BITS) < (ulong)tile->level_height - 1;
    }
    return is_inside;
}

/* Lists the patches of all grids, so that tiles of any sizes can share the other launches. */
SCHED_KERNEL void network_places(global const network_tile *tiles, global const network_grid *grids,
                                 uint grid_count, uint patches, int halo,
                                 global network_place *places)
{
    const uint2 slice = sched_group_slice(patches);
    SCHED_FOR_EACH (i, slice.y) {
        const uint patch = slice.x + i;
        global const network_grid *grid = grids;
        for (uint left = grid_count; left > 1; left -= left / 2) {
            grid += grid[left / 2].first_patch <= patch ? left / 2 : 0;
        }
        const network_tile tile = tiles[grid->tile];
        const int stride = grid->stride;
        const int2 inner = (int2)(INNER_COLUMNS, INNER_ROWS);
        const int2 sides = (int2)(tile.width, tile.height) / stride;
        const uint across = sched_div_up(sides.x, inner.x);
        const uint index = patch - grid->first_patch;
        const int2 corner = inner * (int2)(index % across, index / across);
        const int2 middle = (corner + inner / 2) * stride;
        const int2 reach = inner / 2 * stride + halo + NETWORK_RIM;
        const network_place place = {
            corner.x,
            corner.y,
            sides.x,
            sides.y,
            grid->tile,
            stride,
            grid->cells_before,
            network_is_near(&tile, middle.x, middle.y, reach.x, reach.y),
            is_interior(&tile, 2 * corner - NETWORK_STEM_HALO, 2 * (corner + inner) + 1)};
        places[patch] = place;
    }
}

/* A group takes a patch. */
SCHED_KERNEL void network_sum(global const network_place *places, uint first_patch, uint planes,
                              global const float4 *finer, global const float4 *coarser,
                              global float4 *sum)
{
    const uint quads = NETWORK_PLANE / 4;
    const network_place at = places[first_patch + get_group_id(0)];
    const uint rows = at.is_needed ? min(at.height - at.y, INNER_ROWS) : 0;
    const uint before = at.cells_before * planes;
    SCHED_FOR_ROWS (row, planes * rows) {
        const uint y = row / rows * at.height + at.y + row % rows;
        const uint first = (NETWORK_GUARD + before + y * at.width + at.x) * quads;
        const uint coarser_first =
            (NETWORK_GUARD + before / 4 + y / 2 * (at.width / 2) + at.x / 2) * quads;
        SCHED_FOR_COLUMNS (i, min(at.width - at.x, INNER_COLUMNS) * quads) {
            sum[first + i] =
                finer[first + i] + coarser[coarser_first + i / quads / 2 * quads + i % quads];
        }
    }
}

/* Lists the cells whose squared score is `least` or more. The first cell of `list` is no cell: its
 * `view` counts them, also past the capacity. A group takes a patch. */
SCHED_KERNEL void network_select(global const network_place *places, uint first_patch,
                                 global const network_tile *tiles, float least, int capacity,
                                 global const float *head, global network_cell *list)
{
    const network_place at = places[first_patch + get_group_id(0)];
    const network_tile tile = tiles[at.tile];
    const int stride = at.stride;
    const uint columns = min(at.width - at.x, INNER_COLUMNS);
    SCHED_FOR_EACH (i, columns * min(at.height - at.y, INNER_ROWS)) {
        const int x = at.x + i % columns;
        const int y = at.y + i / columns;
        global const float *cell =
            head + (NETWORK_GUARD + at.cells_before + y * at.width + x) * NETWORK_PLANE;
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
