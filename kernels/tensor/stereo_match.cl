/* Block stereo with running sums, which never stores the costs of more than one row of a tile.
 *
 * It is written by hand because a ranged inner product cannot reuse one output's sum for the next.
 * For 128 disparities and blocks of 15 in 1080p, on two CPU cores, the engine takes 110 ms for the
 * costs alone, in two separable passes. This kernel takes 38 ms for the whole job.
 *
 * A group walks down a tile. For each row it first updates the costs, with work-items and lanes on
 * disparities, and then picks the disparities, with work-items on pixels. Costs are in the order of
 * the right picture's columns: slot s is the disparity max_disparity - s. */
#include "sched/tile.cl"
#include "tensor/lanes.cl"
#include "tensor/stereo_layout.h"

#ifndef STEREO_COST
#define STEREO_COST ushort /* It holds the cost of any block, and has larger values. */
#define STEREO_NEGATIVE 1  /* Some disparities are. */
#endif

typedef STEREO_COST cost;
#define NO_COST ((cost)-1)

#define load_costs(from) LOAD_UNALIGNED(SCHED_CACHED, STEREO_COST, from)
#define store_costs(value, to) STORE_UNALIGNED(SCHED_CACHED, STEREO_COST, value, to)

#if TENSOR_LANES == 1
typedef uint vcost; /* A GPU's registers have 32 bits. */
#define LANE_NUMBERS 0
#define load_pixels(from) ((uint) * (from))
#define difference abs_diff
#define least_lane(x) (x)
#define sum_of_lanes(x) (x)
#else
typedef WITH_LANES(STEREO_COST) vcost;
#define load_pixels(from) TENSOR_JOIN(to_, STEREO_COST)(LOAD_UNALIGNED(global, ushort, from))
#define LANE_NUMBERS load_lanes(NUMBERS)
constant cost NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

SCHED_INLINE vcost difference(vcost a, vcost b)
{
    return (a > b ? a : b) - (a < b ? a : b);
}

SCHED_INLINE uint least_lane(vcost x)
{
    cost lanes[TENSOR_LANES];
    store_lanes(x, lanes);
    cost least = NO_COST;
#pragma unroll
    for (uint i = 0; i < TENSOR_LANES; i++) {
        least = lanes[i] < least ? lanes[i] : least;
    }
    return least;
}

SCHED_INLINE uint sum_of_lanes(vcost x)
{
    cost lanes[TENSOR_LANES];
    store_lanes(x, lanes);
    cost sum = 0;
#pragma unroll
    for (uint i = 0; i < TENSOR_LANES; i++) {
        sum += lanes[i];
    }
    return sum;
}
#endif

/* The tile's column 0 is the picture's column `x`, and its pixel 0 lies `radius` further on. */
typedef struct tile {
    int x;
    uint pixels;
    uint columns;
    uint pitch;
    SCHED_CACHED cost *column_costs; /* Summed over the rows of a block, */
    SCHED_CACHED cost *textures;     /* and so are these. */
    SCHED_CACHED cost *costs;
} tile;

/* One row of both prefiltered pictures. */
typedef struct row {
    global const ushort *left;
    global const ushort *right;
} row;

SCHED_INLINE row row_at(const stereo_job *job, row top, int y)
{
    const size_t offset = (size_t)max(y, 0) * job->width;
    return (row){top.left + offset, top.right + offset};
}

/* With negative disparities the right picture ends first, and its last columns are used again. */
SCHED_INLINE vcost pixel_costs(const stereo_job *job, const tile *t, row from, long c, uint slot)
{
    const int start = t->x - job->max_disparity;
    const long last = job->width - job->disparities - start;
    global const ushort *right = from.right + start + slot;
    global const ushort *left = from.left + t->x;
    return difference((vcost)left[c],
                      load_pixels(right + (STEREO_NEGATIVE && c > last ? last : c)));
}

SCHED_INLINE uint pixel_texture(const stereo_job *job, row from, int x)
{
    const int gradient = from.left[x] - job->cap;
    return gradient < 0 ? -gradient : gradient;
}

/* Sums the block of rows that ends just above row `y` + radius. */
SCHED_INLINE void start_tile(const stereo_job *job, const tile *t, row top, int y)
{
    SCHED_FOR_EACH (vector, (uint)job->disparities / TENSOR_LANES) {
        const uint slot = vector * TENSOR_LANES;
        for (uint c = 0; c < t->columns; c++) {
            vcost sum = 0;
            for (int i = -job->radius - 1; i < job->radius; i++) {
                sum += pixel_costs(job, t, row_at(job, top, y + i), c, slot);
            }
            store_costs(sum, t->column_costs + c * t->pitch + slot);
        }
    }
    SCHED_FOR_EACH (c, t->columns) {
        uint sum = 0;
        for (int i = -job->radius - 1; i < job->radius; i++) {
            sum += pixel_texture(job, row_at(job, top, y + i), t->x + (int)c);
        }
        t->textures[c] = sum;
    }
}

SCHED_INLINE vcost lower_column(const stereo_job *job, const tile *t, row enters, row leaves,
                                size_t c, uint slot)
{
    SCHED_CACHED cost *at = t->column_costs + slot + c * t->pitch;
    const vcost sum = load_costs(at) + pixel_costs(job, t, enters, c, slot) -
                      pixel_costs(job, t, leaves, c, slot);
    store_costs(sum, at);
    return sum;
}

/* Moves every block down by one row. */
SCHED_INLINE void lower_blocks(const stereo_job *job, const tile *t, row enters, row leaves)
{
    const uint halo = t->columns - t->pixels;
    SCHED_FOR_EACH (vector, (uint)job->disparities / TENSOR_LANES) {
        const uint slot = vector * TENSOR_LANES;
        vcost sum = 0;
        for (size_t c = 0; c < halo; c++) {
            sum += lower_column(job, t, enters, leaves, c, slot);
        }
#pragma unroll 4
        for (size_t p = 0; p < t->pixels; p++) {
            sum += lower_column(job, t, enters, leaves, p + halo, slot);
            store_costs(sum, t->costs + slot + p * t->pitch);
            sum -= load_costs(t->column_costs + slot + p * t->pitch);
        }
    }
    SCHED_FOR_EACH (c, t->columns) {
        t->textures[c] +=
            pixel_texture(job, enters, t->x + (int)c) - pixel_texture(job, leaves, t->x + (int)c);
    }
}

SCHED_INLINE bool has_texture(const stereo_job *job, SCHED_CACHED const cost *textures)
{
    uint sum = 0;
    for (int c = 0; c <= 2 * job->radius && sum < job->texture_threshold; c++) {
        sum += textures[c];
    }
    return sum >= job->texture_threshold;
}

SCHED_INLINE uint count_up_to(SCHED_CACHED const cost *costs, uint count, cost limit)
{
    vcost found = 0;
    for (uint slot = 0; slot < count; slot += TENSOR_LANES) {
        found += load_costs(costs + slot) <= (vcost)limit ? (vcost)1 : (vcost)0;
    }
    return sum_of_lanes(found);
}

SCHED_INLINE short pick_disparity(const stereo_job *job, SCHED_CACHED const cost *costs,
                                  short rejected)
{
    const uint count = job->disparities;
    vcost lows = NO_COST;
    vcost places = 0;
    vcost slots = LANE_NUMBERS;
    for (uint slot = 0; slot < count; slot += TENSOR_LANES, slots += (vcost)TENSOR_LANES) {
        const vcost next = load_costs(costs + slot);
        places = next < lows ? slots : places;
        lows = next < lows ? next : lows;
    }
    const uint least = least_lane(lows);
    const uint best = least_lane(lows == (vcost)least ? places : (vcost)NO_COST);
    const uint smaller = costs[best + 1 < count ? best + 1 : best - 1];
    const uint larger = costs[best > 0 ? best - 1 : 1];

    const ulong margin = (ulong)least * job->uniqueness_ratio / 100;
    const cost limit = least + margin < NO_COST ? least + margin : NO_COST;
    const uint near = 1 + (best + 1 < count && smaller <= limit) + (best > 0 && larger <= limit);
    if (job->uniqueness_ratio > 0 && count_up_to(costs, count, limit) > near) {
        return rejected;
    }
    const int rise = (int)((smaller > larger ? smaller : larger) - least);
    const int fraction = rise ? 128 * ((int)smaller - (int)larger) / rise : 0;
    return (short)(((job->max_disparity - (int)best) * 256 + fraction + 15) >> 4);
}

/* The result starts with every pixel rejected. Groups take the tiles in turn. */
SCHED_KERNEL void stereo_match(stereo_job job, stereo_tiles tiles, ulong first_tile, ulong end_tile,
                               global const ushort *restrict left,
                               global const ushort *restrict right, global short *restrict result,
                               SCHED_CACHED uint4 *memory)
{
    const short rejected = (short)((job.max_disparity - job.disparities) * 16);
    const row top = {left, right};
    const uint halo = 2 * job.radius;
    tile t = {.pitch = tiles.pitch};
    t.costs = (SCHED_CACHED cost *)sched_tile_memory(memory, tiles.bytes);
    t.column_costs = t.costs + tiles.columns * tiles.pitch;
    t.textures = t.column_costs + (tiles.columns + halo) * tiles.pitch;
    for (ulong i = first_tile + get_group_id(0); i < end_tile; i += get_num_groups(0)) {
        const int first_x = job.first_x + (int)(i % tiles.across * tiles.columns);
        const int first_y = job.radius + (int)(i / tiles.across * tiles.rows);
        const int end_y = min(first_y + (int)tiles.rows, job.height - job.radius);
        t.x = first_x - job.radius;
        t.pixels = min(tiles.columns, (uint)(job.end_x - first_x));
        t.columns = t.pixels + halo;
        start_tile(&job, &t, top, first_y);
        sched_pocl_barrier();
        for (int y = first_y; y < end_y; y++) {
            lower_blocks(&job, &t, row_at(&job, top, y + job.radius),
                         row_at(&job, top, y - job.radius - 1));
            sched_barrier();
            SCHED_FOR_EACH (p, t.pixels) {
                if (has_texture(&job, t.textures + p)) {
                    result[(size_t)y * job.width + first_x + p] =
                        pick_disparity(&job, t.costs + p * t.pitch, rejected);
                }
            }
            sched_barrier();
        }
    }
}
