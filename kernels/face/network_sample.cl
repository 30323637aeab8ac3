/* Sampling a patch of a view from the picture, as three planes of PIXEL_ROWS by PIXEL_COLUMNS. */
#ifndef FACE_NETWORK_SAMPLE_CL
#define FACE_NETWORK_SAMPLE_CL

#include "face/network_layout.h"
#include "sched/prefetch.cl"
#include "sched/tile.cl"
#include "tensor/lanes.cl"

#ifndef PATCH_COLUMNS
#define PATCH_COLUMNS 16 /* Cells, with the halo. Both are even. */
#define PATCH_ROWS 16
#endif

enum {
    PIXEL_COLUMNS = 2 * PATCH_COLUMNS + 1,
    PIXEL_ROWS = 2 * PATCH_ROWS + 1,
    /* A warp samples a band of rows, so that it reads few cache lines at any angle. The pitch puts
     * those rows in different banks. */
    BAND_ROWS = TENSOR_LANES > 4 ? 1 : 4,
    BAND_PIXELS = BAND_ROWS * PIXEL_COLUMNS,
    PIXEL_PITCH = TENSOR_LANES > 4 ? PIXEL_COLUMNS : PIXEL_COLUMNS + 7,
    PIXELS = PIXEL_PITCH * PIXEL_ROWS,
};

/* Indexing a vector is Clang's extension. */
#if TENSOR_LANES > 4 && defined(__clang__) && defined(__ENDIAN_LITTLE__)
#define SAMPLES_IN_VECTORS

typedef struct __attribute__((packed, may_alias)) pixel_pair {
    volatile ulong words; /* This keeps the compiler from a gather instruction, which is slower. */
} pixel_pair;

/* Where the tile's pixels (u, v) lie in the level, in steps of 1/64 pixel. */
SCHED_INLINE void locate(const network_tile *tile, vlong u, vlong v, vint *x, vint *y)
{
    const int shift = NETWORK_FRACTION_BITS - 6;
    *x = to_int((tile->origin_x + u * tile->cosine - v * tile->sine) >> shift);
    *y = to_int((tile->origin_y + u * tile->sine + v * tile->cosine) >> shift);
}

SCHED_INLINE vfloat blend(vulong pairs, uint colour, vfloat across)
{
    const vfloat left = to_float(to_int(pairs) >> 8 * colour & 0xFF);
    return multiply_add(to_float(to_int(pairs >> 32) >> 8 * colour & 0xFF) - left, across, left);
}

/* network_sample in vectors. Floats hold all its numbers exactly. */
SCHED_INLINE void sample_interior(global const uint *level, const network_tile *tile, int2 first,
                                  SCHED_CACHED float *pixels)
{
    const uint numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const long step = PIXEL_COLUMNS;
    const long to_next_patch = (step * tile->sine >> NETWORK_FRACTION_BITS) * tile->level_width +
                               (step * tile->cosine >> NETWORK_FRACTION_BITS);
    SCHED_FOR_EACH (index, sched_div_up(PIXELS, TENSOR_LANES)) {
        const uint start = min(index * TENSOR_LANES, (uint)(PIXELS - TENSOR_LANES));
        const vuint i = start + LOAD_UNALIGNED(private, uint, numbers);
        vint x;
        vint y;
        locate(tile, to_long(first.x + to_int(i % (uint)PIXEL_COLUMNS)),
               to_long(first.y + to_int(i / (uint)PIXEL_COLUMNS)), &x, &y);
        const vlong at = to_long(y >> 6) * (long)tile->level_width + to_long(x >> 6);
        sched_prefetch(level + at.s0 + to_next_patch, 1);
        vulong upper;
        vulong lower;
#pragma unroll
        for (int lane = 0; lane < TENSOR_LANES; lane++) {
            upper[lane] = ((global const pixel_pair *)(level + at[lane]))->words;
            lower[lane] =
                ((global const pixel_pair *)(level + tile->level_width + at[lane]))->words;
        }
        const vfloat across = to_float(x & 63) * 0x1p-6F;
        const vfloat down = to_float(y & 63) * 0x1p-6F;
#pragma unroll
        for (uint c = 0; c < 3; c++) {
            const vfloat top = blend(upper, c, across);
            STORE_UNALIGNED(SCHED_CACHED, float,
                            multiply_add(blend(lower, c, across) - top, down, top),
                            pixels + c * PIXELS + start);
        }
    }
}
#endif

SCHED_INLINE void sample_each(global const uint *level, const network_tile *tile, int2 first,
                              bool is_interior, SCHED_CACHED float *pixels)
{
    SCHED_FOR_EACH (i, sched_div_up(PIXEL_ROWS, BAND_ROWS) * BAND_PIXELS) {
        const int column = i % BAND_PIXELS / BAND_ROWS;
        const int row = i / BAND_PIXELS * BAND_ROWS + i % BAND_ROWS;
        if (row < PIXEL_ROWS) {
            float colours[3];
            network_sample(level, tile, first.x + column, first.y + row, is_interior, colours);
#pragma unroll
            for (uint c = 0; c < 3; c++) {
                pixels[c * PIXELS + row * PIXEL_PITCH + column] = colours[c];
            }
        }
    }
}

SCHED_INLINE void sample_pixels(global const uint *level, const network_tile *tile,
                                const network_place *at, SCHED_CACHED float *pixels)
{
    const int2 first = 2 * (int2)(at->x, at->y) - NETWORK_STEM_HALO;
    if (!at->is_interior) {
        sample_each(level, tile, first, false, pixels);
        return;
    }
#ifdef SAMPLES_IN_VECTORS
    sample_interior(level, tile, first, pixels);
#else
    sample_each(level, tile, first, true, pixels);
#endif
}

#endif
