/* A unit of the face network in one launch: the 1x1 convolution of a patch of cells stays in the
 * group's memory, for the depthwise convolution, ReLU and pooling. With UNIT_FIRST the patch's
 * input is there too: the stem of the pixels, which are sampled from the picture.
 *
 * It is written by hand because a ranged inner product writes every convolution's result to memory.
 * docs/face-network.md has the times of both. Lanes are output channels. */
#include "face/network_sample.cl"
#include "sched/prefetch.cl"

#ifndef UNIT_FIRST
#define UNIT_FIRST 1
#define UNIT_CHANNELS 16 /* Of a patch; a multiple of NETWORK_PLANE. */
#define BLOCK_CELLS 8    /* A register block. They divide the patch's columns and channels. */
#define BLOCK_VECTORS 1
#endif

enum {
    PATCH_CELLS = PATCH_COLUMNS * PATCH_ROWS,
    VECTORS = UNIT_CHANNELS / TENSOR_LANES,
    CELL_BLOCKS = VECTORS / BLOCK_VECTORS,
    BLOCKS = PATCH_CELLS / BLOCK_CELLS * CELL_BLOCKS,
};

#if TENSOR_LANES > 4 /* A group's memory is aligned for four floats. */
#define LOAD(space, pointer) LOAD_UNALIGNED(space, float, pointer)
#define STORE(space, value, pointer) STORE_UNALIGNED(space, float, value, pointer)
#else
#define LOAD(space, pointer) LOAD_ALIGNED(space, float, pointer)
#define STORE(space, value, pointer) STORE_ALIGNED(space, float, value, pointer)
#endif

#if UNIT_FIRST
#define INPUT SCHED_CACHED
#else
#define INPUT global
#endif

/* Its alignment lets a GPU read four channels at once. */
typedef struct __attribute__((aligned(16))) plane_cell {
    float channels[NETWORK_PLANE];
} plane_cell;

typedef struct block {
    int cell; /* Its first, in the patch, */
    int x, y; /* and in the layer. */
    int channel;
    vfloat sums[BLOCK_CELLS][BLOCK_VECTORS];
} block;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names. */
#define FOR_BLOCK(i, j)                                     \
    _Pragma("unroll") for (int i = 0; i < BLOCK_CELLS; i++) \
        _Pragma("unroll") for (int j = 0; j < BLOCK_VECTORS; j++)

/* NOLINTEND(bugprone-macro-parentheses) */

/* False if the block lies outside the layer. */
SCHED_INLINE bool start_block(block *b, uint index, int2 corner, const network_unit *unit,
                              global const float *biases)
{
    b->cell = index / CELL_BLOCKS * BLOCK_CELLS;
    b->x = corner.x - 1 + b->cell % PATCH_COLUMNS;
    b->y = corner.y - 1 + b->cell / PATCH_COLUMNS;
    b->channel = index % CELL_BLOCKS * BLOCK_VECTORS * TENSOR_LANES;
    FOR_BLOCK(i, j)
    {
        b->sums[i][j] = LOAD(global, biases + b->channel + j * TENSOR_LANES);
    }
    return b->x < unit->width && b->y >= 0 && b->y < unit->height;
}

/* Cells outside the layer are the zeros that the depthwise convolution pads with. */
SCHED_INLINE void store_block(const block *b, const network_unit *unit, SCHED_CACHED float *patch)
{
    SCHED_CACHED float *to = patch + b->cell * UNIT_CHANNELS + b->channel;
    FOR_BLOCK(i, j)
    {
        STORE(SCHED_CACHED, b->sums[i][j], to + i * UNIT_CHANNELS + j * TENSOR_LANES);
    }
    const bool has_row = b->y >= 0 && b->y < unit->height;
    if (!has_row || b->x < 0 || b->x + BLOCK_CELLS > unit->width) {
#pragma unroll 1
        for (int k = 0; k < BLOCK_CELLS * BLOCK_VECTORS; k++) {
            const int i = k / BLOCK_VECTORS;
            if (!has_row || b->x + i < 0 || b->x + i >= unit->width) {
                STORE(SCHED_CACHED, (vfloat)0,
                      to + i * UNIT_CHANNELS + k % BLOCK_VECTORS * TENSOR_LANES);
            }
        }
    }
}

SCHED_INLINE void convolve_stem(SCHED_CACHED const float *pixels, global const float *weights,
                                const network_unit *unit, int2 corner, SCHED_CACHED float *stem)
{
    SCHED_FOR_EACH (index, BLOCKS) {
        block b;
        if (!start_block(&b, index, corner, unit, weights + NETWORK_STEM_TERMS * NETWORK_PLANE)) {
            continue;
        }
        SCHED_CACHED const float *window =
            pixels + 2 * (b.cell / PATCH_COLUMNS * PIXEL_COLUMNS + b.cell % PATCH_COLUMNS);
#pragma unroll 1
        for (int row = 0; row < 9; row++) {
            SCHED_CACHED const float *from = window + row / 3 * PIXELS + row % 3 * PIXEL_COLUMNS;
            global const float *taps = weights + row * 3 * NETWORK_PLANE + b.channel;
#pragma unroll
            for (int k = 0; k < 3; k++) {
                FOR_BLOCK(i, j)
                {
                    const vfloat weight = LOAD(global, taps + k * NETWORK_PLANE + j * TENSOR_LANES);
                    b.sums[i][j] = multiply_add((vfloat)from[2 * i + k], weight, b.sums[i][j]);
                }
            }
        }
        FOR_BLOCK(i, j)
        {
            b.sums[i][j] = b.sums[i][j] > 0 ? b.sums[i][j] : (vfloat)0;
        }
        store_block(&b, unit, stem);
    }
}

/* `weights` starts at the patch's first channel. */
SCHED_INLINE void convolve_pointwise(INPUT const plane_cell *input, global const float *weights,
                                     const network_unit *unit, int2 corner,
                                     SCHED_CACHED float *patch)
{
    SCHED_FOR_EACH (index, BLOCKS) {
        block b;
        if (start_block(&b, index, corner, unit, weights + unit->inputs * unit->outputs)) {
            INPUT const plane_cell *cells = input + (UNIT_FIRST ? b.cell : b.y * unit->width + b.x);
            global const float *row = weights + b.channel;
            for (int plane = 0; plane < unit->inputs / NETWORK_PLANE; plane++) {
#if !UNIT_FIRST
                sched_prefetch(cells + unit->width, BLOCK_CELLS * sizeof *cells);
#endif
#pragma unroll 4
                for (int k = 0; k < NETWORK_PLANE; k++, row += unit->outputs) {
                    FOR_BLOCK(i, j)
                    {
                        b.sums[i][j] =
                            multiply_add((vfloat)cells[i].channels[k],
                                         LOAD(global, row + j * TENSOR_LANES), b.sums[i][j]);
                    }
                }
                cells += UNIT_FIRST ? 0 : unit->width * unit->height;
            }
        }
        store_block(&b, unit, patch);
    }
}

SCHED_INLINE vfloat larger(vfloat a, vfloat b)
{
    return a > b ? a : b;
}

SCHED_INLINE void store_cell(vfloat value, global plane_cell *layer, int width, int height, int2 at,
                             int channel)
{
    layer += NETWORK_GUARD + (channel / NETWORK_PLANE * height + at.y) * width + at.x;
    sched_prefetch(layer + 2 * width, 1);
    STORE(global, value, layer->channels + channel % NETWORK_PLANE);
}

/* 2x2 cells, from the 4x4 at `window`. */
SCHED_INLINE void convolve_square(SCHED_CACHED const float *window, const vfloat taps[10],
                                  float least, vfloat sums[4])
{
#pragma unroll
    for (int i = 0; i < 4; i++) {
        sums[i] = taps[9];
#pragma unroll
        for (int k = 0; k < 9; k++) {
            const int cell = (i / 2 + k / 3) * PATCH_COLUMNS + i % 2 + k % 3;
            sums[i] =
                multiply_add(LOAD(SCHED_CACHED, window + cell * UNIT_CHANNELS), taps[k], sums[i]);
        }
        sums[i] = larger(sums[i], (vfloat)least);
    }
}

SCHED_INLINE void convolve_depthwise(SCHED_CACHED const float *patch, global const float *weights,
                                     const network_unit *unit, int2 corner, int first_channel,
                                     global plane_cell *whole, global plane_cell *pooled)
{
    enum {
        RUN = SCHED_GROUP_ITEMS == 1 ? PATCH_COLUMNS - 2 : 2, /* Columns that share the taps. */
        RUNS = (PATCH_COLUMNS - 2) / RUN,
    };
    SCHED_FOR_EACH (index, VECTORS * RUNS * (PATCH_ROWS / 2 - 1)) {
        const int lane = index % VECTORS * TENSOR_LANES;
        const int channel = first_channel + lane;
        const int2 first = (int2)(index / VECTORS % RUNS * RUN, index / VECTORS / RUNS * 2);
        vfloat taps[10];
#pragma unroll
        for (int k = 0; k < 10; k++) {
            taps[k] = LOAD(global, weights + (unit->inputs + 1 + k) * unit->outputs + lane);
        }
        const int end =
            corner.y + first.y < unit->height ? min(first.x + RUN, unit->width - corner.x) : 0;
        for (int x = first.x; x < end; x += 2) {
            const int2 at = corner + (int2)(x, first.y);
            vfloat sums[4];
            convolve_square(patch + (first.y * PATCH_COLUMNS + x) * UNIT_CHANNELS + lane, taps,
                            unit->has_relu ? 0 : -INFINITY, sums);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                const int2 cell = at + (int2)(i % 2, i / 2);
                if (unit->keeps_whole && cell.x < unit->width && cell.y < unit->height) {
                    store_cell(sums[i], whole, unit->width, unit->height, cell, channel);
                }
            }
            if (unit->keeps_pooled) {
                store_cell(larger(larger(sums[0], sums[1]), larger(sums[2], sums[3])), pooled,
                           unit->width / 2, unit->height / 2, at / 2, channel);
            }
        }
    }
}

/* A task is UNIT_CHANNELS channels of a patch. One that no counted cell depends on is left out. */
SCHED_KERNEL void network_convolve(global const network_tile *tiles, network_unit unit, uint tasks,
                                   global const float *weights, global const void *input,
                                   global plane_cell *whole, global plane_cell *pooled,
                                   uint memory_bytes, SCHED_CACHED uint4 *memory)
{
    const int2 inner = (int2)(PATCH_COLUMNS - 2, PATCH_ROWS - 2);
    const uint across = sched_div_up(unit.width, inner.x);
    const uint parts = unit.outputs / UNIT_CHANNELS;
    SCHED_CACHED float *patch = (SCHED_CACHED float *)sched_tile_memory(memory, memory_bytes);
    const uint patches = across * sched_div_up(unit.height, inner.y);
    const uint2 slice = sched_group_slice(tasks);
    for (uint task = slice.x; task < slice.x + slice.y; task++) {
        const uint index = task / parts / patches;
        const uint place = task / parts % patches;
        const network_tile tile = tiles[unit.first_tile + index];
        const uint cells_before = index * unit.width * unit.height; /* For each plane. */
        const int2 corner = inner * (int2)(place % across, place / across);
        const int channel = task % parts * UNIT_CHANNELS;
        const int2 middle = (corner + inner / 2) * unit.stride;
        const int2 reach = inner / 2 * unit.stride + unit.halo + NETWORK_RIM;
        if (!network_is_near(&tile, middle.x, middle.y, reach.x, reach.y)) {
            continue;
        }
#if UNIT_FIRST
        SCHED_CACHED float *stem = patch + PATCH_CELLS * UNIT_CHANNELS;
        sample_pixels(input, &tile, 2 * corner - 3, patch);
        sched_barrier();
        convolve_stem(patch, weights, &unit, corner, stem);
        sched_barrier();
        INPUT const plane_cell *cells = (INPUT const plane_cell *)stem;
#else
        INPUT const plane_cell *cells = (INPUT const plane_cell *)input + NETWORK_GUARD +
                                        cells_before * (unit.inputs / NETWORK_PLANE);
#endif
        convolve_pointwise(cells, weights + unit.weights + channel, &unit, corner, patch);
        sched_barrier();
        const uint start = cells_before * (unit.outputs / NETWORK_PLANE);
        convolve_depthwise(patch, weights + unit.weights + channel, &unit, corner, channel,
                           whole + start, pooled + start / 4);
        sched_barrier();
    }
}
