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

/* An MMA group's four lanes must hold all channels of their cells. Only these GPUs are known to
 * have tensor cores that are several times as fast as their floats. */
#define USES_MMA                                                                       \
    ((SCHED_PTX == 80 || SCHED_PTX == 90) && SCHED_GROUP_ITEMS >= 32 && !UNIT_FIRST && \
     TENSOR_LANES == 4 && UNIT_CHANNELS == 16 * BLOCK_VECTORS)

enum {
    PATCH_CELLS = PATCH_COLUMNS * PATCH_ROWS,
    VECTORS = UNIT_CHANNELS / TENSOR_LANES,
    CELL_BLOCKS = VECTORS / BLOCK_VECTORS,
    ROW_BLOCKS = PATCH_COLUMNS / BLOCK_CELLS,
    BLOCKS = PATCH_ROWS * ROW_BLOCKS * CELL_BLOCKS,
    /* From one cell of a block to the next. A GPU's blocks interleave, so that neighbouring
     * work-items use neighbouring memory. */
    CELL_STEP = TENSOR_LANES > 4 ? 1 : ROW_BLOCKS,
};

#if TENSOR_LANES > 4 /* A group's memory is aligned for four floats. */
#define LOAD(space, pointer) LOAD_UNALIGNED(space, float, pointer)
#define STORE(space, value, pointer) STORE_UNALIGNED(space, float, value, pointer)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#else
#define LOAD(space, pointer) LOAD_ALIGNED(space, float, pointer)
#define STORE(space, value, pointer) STORE_ALIGNED(space, float, value, pointer)
#define LARGER fmax
#endif

#if UNIT_FIRST
#define INPUT SCHED_CACHED
#else
#define INPUT global
#endif

typedef struct plane_cell {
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

/* False if the block lies outside the layer. On tensor cores, so must its whole warp. */
SCHED_INLINE bool start_block(block *b, uint index, const network_place *at,
                              global const float *biases)
{
    const int row = index / CELL_BLOCKS / ROW_BLOCKS;
    const int column = index / CELL_BLOCKS % ROW_BLOCKS * (CELL_STEP == 1 ? BLOCK_CELLS : 1);
    b->cell = row * PATCH_COLUMNS + column;
    b->x = at->x - 1 + column;
    b->y = at->y - 1 + row;
    b->channel = index % CELL_BLOCKS * BLOCK_VECTORS * TENSOR_LANES;
    FOR_BLOCK(i, j)
    {
        b->sums[i][j] = USES_MMA ? (vfloat)0 : LOAD(global, biases + b->channel + j * TENSOR_LANES);
    }
    return USES_MMA ? b->y - row % max(MMA_GROUPS / ROW_BLOCKS, 1) < at->height
                    : b->x < at->width && b->y >= 0 && b->y < at->height;
}

/* Cells outside the layer are the zeros that the depthwise convolution pads with. */
SCHED_INLINE void store_block(const block *b, const network_place *at, SCHED_CACHED float *patch)
{
    SCHED_CACHED float *to = patch + b->cell * UNIT_CHANNELS + b->channel;
    const int step = CELL_STEP * UNIT_CHANNELS;
    FOR_BLOCK(i, j)
    {
        STORE(SCHED_CACHED, b->sums[i][j], to + i * step + j * TENSOR_LANES);
    }
    const bool has_row = b->y >= 0 && b->y < at->height;
    if (!has_row || b->x < 0 || b->x + (BLOCK_CELLS - 1) * CELL_STEP >= at->width) {
#pragma unroll 1
        for (int k = 0; k < BLOCK_CELLS * BLOCK_VECTORS; k++) {
            const int i = k / BLOCK_VECTORS;
            if (!has_row || (uint)(b->x + i * CELL_STEP) >= (uint)at->width) {
                STORE(SCHED_CACHED, (vfloat)0, to + i * step + k % BLOCK_VECTORS * TENSOR_LANES);
            }
        }
    }
}

SCHED_INLINE void convolve_stem(SCHED_CACHED const float *pixels, global const float *weights,
                                const network_place *at, SCHED_CACHED float *stem)
{
    SCHED_FOR_EACH (index, BLOCKS) {
        block b;
        if (!start_block(&b, index, at, weights + NETWORK_STEM_TERMS * NETWORK_PLANE)) {
            continue;
        }
        SCHED_CACHED const float *window =
            pixels + 2 * (b.cell / PATCH_COLUMNS * PIXEL_PITCH + b.cell % PATCH_COLUMNS);
#pragma unroll 1
        for (int row = 0; row < 9; row++) {
            SCHED_CACHED const float *from = window + row / 3 * PIXELS + row % 3 * PIXEL_PITCH;
            global const float *taps = weights + row * 3 * NETWORK_PLANE + b.channel;
#pragma unroll
            for (int k = 0; k < 3; k++) {
                FOR_BLOCK(i, j)
                {
                    const vfloat weight = LOAD(global, taps + k * NETWORK_PLANE + j * TENSOR_LANES);
                    b.sums[i][j] =
                        multiply_add((vfloat)from[2 * i * CELL_STEP + k], weight, b.sums[i][j]);
                }
            }
        }
        FOR_BLOCK(i, j)
        {
            b.sums[i][j] = LARGER(b.sums[i][j], (vfloat)0);
        }
        store_block(&b, at, stem);
    }
}

#if USES_MMA

/* One of two TF32 numbers whose sum is the float. */
SCHED_INLINE int part_of(float value, bool is_low)
{
    const int high = (as_int(value) + 0x1000) & ~0x1FFF;
    return is_low ? as_int(value - as_float(high)) : high;
}

/* Collective for a warp; ptx.cl has the layout. Three products of high and low parts are nearly as
 * exact as one of floats. Lane t of an MMA group brings terms 4t to 4t + 3. The instructions'
 * columns are so chosen among the channels that each lane receives those of its block. */
SCHED_INLINE void add_plane(block *b, global const plane_cell *cells, global const float *weights,
                            int pitch)
{
    enum {
        HALF = UNIT_CHANNELS / MMA_GROUPS /* Of a block's channels. */
    };
    typedef struct __attribute__((aligned(4 * HALF))) half_block {
        float channels[HALF];
    } half_block;
    const uint first = sched_item() % MMA_GROUP_LANES * 4;
    float4 terms[BLOCK_CELLS];
#pragma unroll
    for (int i = 0; i < BLOCK_CELLS; i++) {
        terms[i] = LOAD(global, cells[i * CELL_STEP].channels + first);
    }
    weights += first * pitch + sched_item() / MMA_GROUP_LANES % MMA_GROUPS * HALF;
    float(*sums)[2 * HALF] = (float(*)[2 * HALF]) b->sums;
#pragma unroll
    for (int step = 0; step < 6; step++) {
        const int k = step / 3 * 2;
        const bool low_terms = step % 3 == 0;
        const bool low_weights = step % 3 == 1;
        const half_block even = *(global const half_block *)(weights + k * pitch);
        const half_block odd = *(global const half_block *)(weights + (k + 1) * pitch);
#pragma unroll
        for (int i = 0; i < BLOCK_CELLS; i += 2) {
            const float2 upper = k ? terms[i].hi : terms[i].lo;
            const float2 lower = k ? terms[i + 1].hi : terms[i + 1].lo;
#pragma unroll
            for (int j = 0; j < HALF; j++) {
                PTX_MMA_TF32(sums[i][j], sums[i][j + HALF], sums[i + 1][j], sums[i + 1][j + HALF],
                             part_of(upper.x, low_terms), part_of(lower.x, low_terms),
                             part_of(upper.y, low_terms), part_of(lower.y, low_terms),
                             part_of(even.channels[j], low_weights),
                             part_of(odd.channels[j], low_weights));
            }
        }
    }
}

#else

/* `weights` has a row of `pitch` floats for each channel of the plane. */
SCHED_INLINE void add_plane(block *b, INPUT const plane_cell *cells, global const float *weights,
                            int pitch)
{
    weights += b->channel;
#pragma unroll 1
    for (int first = 0; first < NETWORK_PLANE; first += 4) {
#pragma unroll
        for (int k = 0; k < 4; k++, weights += pitch) {
            FOR_BLOCK(i, j)
            {
                INPUT const float *four = cells[i * CELL_STEP].channels + first;
#if TENSOR_LANES == 4 /* The four steps share this load. */
                const float4 terms = LOAD(INPUT, four);
                const float term = k == 0 ? terms.x : k == 1 ? terms.y : k == 2 ? terms.z : terms.w;
#else
                const float term = four[k];
#endif
                b->sums[i][j] = multiply_add((vfloat)term, LOAD(global, weights + j * TENSOR_LANES),
                                             b->sums[i][j]);
            }
        }
    }
}

#endif

/* `weights` starts at the patch's first channel. */
SCHED_INLINE void convolve_pointwise(INPUT const plane_cell *input, global const float *weights,
                                     const network_unit *unit, const network_place *at,
                                     SCHED_CACHED float *patch)
{
    global const float *biases = weights + unit->inputs * unit->outputs;
    SCHED_FOR_EACH (index, BLOCKS) {
        block b;
        if (start_block(&b, index, at, biases)) {
            INPUT const plane_cell *cells =
                input + (UNIT_FIRST ? b.cell : clamp(b.y, 0, at->height - 1) * at->width + b.x);
#pragma unroll 1
            for (int first = 0; first < unit->inputs; first += NETWORK_PLANE) {
#if !UNIT_FIRST
                sched_prefetch(cells + at->width, BLOCK_CELLS * sizeof *cells);
#endif
                add_plane(&b, cells, weights + first * unit->outputs, unit->outputs);
                cells += UNIT_FIRST ? 0 : at->width * at->height;
            }
        }
#if USES_MMA /* Adding these last also moves the sums to the registers that a store wants. */
        FOR_BLOCK(i, j)
        {
            b.sums[i][j] += LOAD(global, biases + b.channel + j * TENSOR_LANES);
        }
#endif
        store_block(&b, at, patch);
    }
}

/* In the depthwise convolution a GPU's work-item takes one channel, which needs few registers. */
#if TENSOR_LANES > 4
typedef vfloat depth_lanes;
#define DEPTH_LANES TENSOR_LANES
#define DEPTH_LOAD LOAD
#define DEPTH_STORE STORE
#else
typedef float depth_lanes;
#define DEPTH_LANES 1
#define DEPTH_LOAD(space, pointer) (*(pointer))
#define DEPTH_STORE(space, value, pointer) (*(pointer) = (value))
#endif

/* Where a channel of a cell lies in a layer. */
SCHED_INLINE global float *find_channel(global plane_cell *layer, int width, int height, int x,
                                        int y, uint channel)
{
    layer += NETWORK_GUARD + (channel / NETWORK_PLANE * height + y) * width + x;
    return layer->channels + channel % NETWORK_PLANE;
}

SCHED_INLINE void store_cell(depth_lanes value, global float *row, int x, int width)
{
    sched_prefetch(row + (2 * width + x) * NETWORK_PLANE, 1);
    DEPTH_STORE(global, value, row + x * NETWORK_PLANE);
}

/* 2x2 cells, from the 4x4 at `window`. */
SCHED_INLINE void convolve_square(SCHED_CACHED const float *window, const depth_lanes taps[10],
                                  float least, depth_lanes sums[4])
{
#pragma OPENCL FP_CONTRACT ON
#pragma unroll
    for (int i = 0; i < 4; i++) {
        sums[i] = taps[9];
#pragma unroll
        for (int k = 0; k < 9; k++) {
            const int cell = (i / 2 + k / 3) * PATCH_COLUMNS + i % 2 + k % 3;
            sums[i] = DEPTH_LOAD(SCHED_CACHED, window + cell * UNIT_CHANNELS) * taps[k] + sums[i];
        }
        sums[i] = LARGER(sums[i], (depth_lanes)least);
    }
}

/* A work-item takes two rows. Unrolled, its squares share their loads. */
SCHED_INLINE void convolve_depthwise(SCHED_CACHED const float *patch, global const float *weights,
                                     const network_unit *unit, const network_place *at,
                                     int first_channel, global plane_cell *whole,
                                     global plane_cell *pooled)
{
    enum {
        ACROSS = UNIT_CHANNELS / DEPTH_LANES
    };
    SCHED_FOR_EACH (index, ACROSS * sched_div_up(min(PATCH_ROWS - 2, at->height - at->y), 2)) {
        const int lane = index % ACROSS * DEPTH_LANES;
        const int row = index / ACROSS * 2;
        depth_lanes taps[10];
#pragma unroll
        for (int k = 0; k < 10; k++) {
            taps[k] = DEPTH_LOAD(global, weights + (unit->inputs + 1 + k) * unit->outputs + lane);
        }
        const int y = at->y + row;
        global float *upper =
            find_channel(whole, at->width, at->height, at->x, y, first_channel + lane);
        global float *lower = upper + at->width * NETWORK_PLANE;
        global float *maxima = find_channel(pooled, at->width / 2, at->height / 2, at->x / 2, y / 2,
                                            first_channel + lane);
        const int columns = at->width - at->x;
        const int upper_columns = unit->keeps_whole ? columns : 0;
        const int pooled_columns = unit->keeps_pooled ? columns : 0;
        const int lower_columns = y + 1 < at->height ? upper_columns : 0;
#if TENSOR_LANES > 4
        for (int x = 0; x < min(PATCH_COLUMNS - 2, columns); x += 2) {
#else
#pragma unroll
        for (int x = 0; x < PATCH_COLUMNS - 2; x += 2) {
#endif
            depth_lanes sums[4];
            convolve_square(patch + (row * PATCH_COLUMNS + x) * UNIT_CHANNELS + lane, taps,
                            unit->has_relu ? 0 : -INFINITY, sums);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                if (x + i % 2 < (i / 2 ? lower_columns : upper_columns)) {
                    store_cell(sums[i], i / 2 ? lower : upper, x + i % 2, at->width);
                }
            }
            if (x < pooled_columns) {
                const depth_lanes first = LARGER(sums[0], sums[1]);
                const depth_lanes second = LARGER(sums[2], sums[3]);
                store_cell(LARGER(first, second), maxima, x / 2, at->width / 2);
            }
        }
    }
}

/* A task is UNIT_CHANNELS channels of a patch. */
SCHED_KERNEL void network_convolve(global const network_place *places, uint first_patch, uint tasks,
                                   global const network_tile *tiles, network_unit unit,
                                   global const float *weights, global const void *input,
                                   global plane_cell *whole, global plane_cell *pooled,
                                   uint memory_bytes, SCHED_CACHED uint4 *memory)
{
#if UNIT_FIRST
    unit.inputs = unit.outputs = NETWORK_PLANE; /* So the compiler knows. */
#endif
    const uint parts = unit.outputs / UNIT_CHANNELS;
    SCHED_CACHED float *patch = (SCHED_CACHED float *)sched_tile_memory(memory, memory_bytes);
    const uint2 slice = SCHED_CACHE ? (uint2)(get_group_id(0), 1) : sched_group_slice(tasks);
    for (uint task = slice.x; task < slice.x + slice.y; task++) {
        const network_place at = places[first_patch + task / parts];
        const int channel = task % parts * UNIT_CHANNELS;
        if (!at.is_needed) {
            continue;
        }
#if UNIT_FIRST
        const network_tile tile = tiles[at.tile];
        SCHED_CACHED float *stem = patch + PATCH_CELLS * UNIT_CHANNELS;
        sample_pixels(input, &tile, &at, patch);
        sched_barrier();
        convolve_stem(patch, weights, &at, stem);
        sched_barrier();
        INPUT const plane_cell *cells = (INPUT const plane_cell *)stem;
#else
        (void)tiles;
        INPUT const plane_cell *cells = (INPUT const plane_cell *)input + NETWORK_GUARD +
                                        at.cells_before * (unit.inputs / NETWORK_PLANE);
#endif
        convolve_pointwise(cells, weights + unit.weights + channel, &unit, &at, patch);
        sched_barrier();
        const uint start = at.cells_before * (unit.outputs / NETWORK_PLANE);
        convolve_depthwise(patch, weights + unit.weights + channel, &unit, &at, channel,
                           whole + start, pooled + start / 4);
        sched_barrier();
    }
}
