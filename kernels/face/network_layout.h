/* What the face network's host and device code share. Compiles as C and as OpenCL C.
 *
 * A picture is kept as a pyramid of words, with blue in the low byte, then green and red. Sampling
 * is in integers, so every device sees the same pixels. */
#ifndef FACE_NETWORK_LAYOUT_H
#define FACE_NETWORK_LAYOUT_H

#include "sched/layout.h"

#ifdef __OPENCL_VERSION__
#define NETWORK_GLOBAL global
#else
#define NETWORK_GLOBAL
#endif

enum {
    NETWORK_PLANE = 16, /* Channels side by side: [tile][plane][row][column][16]. */
    NETWORK_STEM_TERMS = 27,
    NETWORK_FRACTION_BITS = 28,
    NETWORK_RIM = 32,   /* Cells count up to this many of a view's pixels outside the picture. */
    NETWORK_GUARD = 16, /* Cells before and after a value, which blocks at its ends may read. */
    HEAD_CLASS = 0,     /* A head's channels. */
    HEAD_OBJECT = 1,
    HEAD_BOX = 2,
    HEAD_LANDMARKS = 6,
};

/* A part of a view. Its pixel (u, v) lies at origin + u (cosine, sine) + v (-sine, cosine) in a
 * level of the pyramid, in fixed point, where whole numbers are the centres of pixels. */
typedef struct network_tile {
    int64_t origin_x, origin_y, cosine, sine;
    int32_t level, level_width, level_height;
    int32_t view;      /* Its index. */
    int32_t left, top; /* In the view. */
    int32_t width, height;
    int32_t view_width, view_height;
    int32_t core_left, core_top, core_right, core_bottom; /* Without the halo, in the view. */
    int64_t is_mirrored;                                  /* As in network_view. */
} network_tile;

/* A cell of a head that may hold a face. */
typedef struct network_cell {
    int32_t view, x, y, stride; /* Its corner is at (x, y) in the view. */
    float channels[NETWORK_PLANE];
} network_cell;

/* Pixels of any format, as the source of a level. */
typedef struct network_source {
    uint64_t stride_bytes;
    uint32_t width, height, pixel_bytes;
    uint32_t blue, green, red; /* Bytes within a pixel. */
} network_source;

/* One launch of a unit, on tiles of one size. Sides are in cells. */
typedef struct network_unit {
    int32_t first_tile, width, height, stride;
    int32_t inputs, outputs, weights, halo;
    int32_t has_relu, keeps_whole, keeps_pooled;
} network_unit;

static inline uint32_t network_pack(NETWORK_GLOBAL const uint8_t *pixels, network_source from,
                                    uint32_t x, uint32_t y)
{
    pixels += y * from.stride_bytes + (uint64_t)x * from.pixel_bytes;
    return pixels[from.blue] | (uint32_t)pixels[from.green] << 8 | (uint32_t)pixels[from.red] << 16;
}

/* The mean of 2x2 pixels. An odd last row or column is repeated. */
static inline uint32_t network_halve(NETWORK_GLOBAL const uint32_t *level, network_source from,
                                     uint32_t x, uint32_t y)
{
    NETWORK_GLOBAL const uint32_t *top = level + 2 * ((uint64_t)y * from.width + x);
    NETWORK_GLOBAL const uint32_t *bottom = top + (2 * y + 1 < from.height ? from.width : 0);
    const uint32_t right = 2 * x + 1 < from.width;
    const uint32_t green =
        (top[0] & 0xFF00) + (top[right] & 0xFF00) + (bottom[0] & 0xFF00) + (bottom[right] & 0xFF00);
    const uint32_t others = top[0] + top[right] + bottom[0] + bottom[right] - green;
    return ((others + 0x20002) >> 2 & 0xFF00FF) | ((green + 0x200) >> 2 & 0xFF00);
}

static inline int64_t network_reflect(int64_t at, int64_t side)
{
    return at < 0 ? -1 - at : at < side ? at : 2 * side - 1 - at;
}

/* A pixel with 21 bits for each colour, or black outside the level. */
static inline uint64_t network_spread(NETWORK_GLOBAL const uint32_t *level,
                                      const network_tile *tile, int64_t x, int64_t y)
{
    if (tile->is_mirrored) {
        x = network_reflect(x, tile->level_width);
        y = network_reflect(y, tile->level_height);
    }
    const uint64_t word =
        (uint64_t)x < (uint64_t)tile->level_width && (uint64_t)y < (uint64_t)tile->level_height
            ? level[y * tile->level_width + x]
            : 0;
    return (word & 0xFF) | (word & 0xFF00) << 13 | (word & 0xFF0000) << 26;
}

/* Bilinear, in steps of 1/64 pixel. Colour c of the result is network_colour(result, c). */
static inline uint64_t network_sample(NETWORK_GLOBAL const uint32_t *level,
                                      const network_tile *tile, int32_t u, int32_t v)
{
    if (u < 0 || v < 0 || tile->left + u >= tile->view_width ||
        tile->top + v >= tile->view_height) {
        return 0;
    }
    const int64_t x =
        (tile->origin_x + u * tile->cosine - v * tile->sine) >> (NETWORK_FRACTION_BITS - 6);
    const int64_t y =
        (tile->origin_y + u * tile->sine + v * tile->cosine) >> (NETWORK_FRACTION_BITS - 6);
    const uint64_t across = x & 63;
    const uint64_t down = y & 63;
    const uint64_t first = network_spread(level, tile, x >> 6, y >> 6);
    if ((across | down) == 0) {
        return first << 12;
    }
    const uint64_t upper =
        first * (64 - across) + network_spread(level, tile, (x >> 6) + 1, y >> 6) * across;
    const uint64_t lower = network_spread(level, tile, x >> 6, (y >> 6) + 1) * (64 - across) +
                           network_spread(level, tile, (x >> 6) + 1, (y >> 6) + 1) * across;
    return upper * (64 - down) + lower * down;
}

static inline float network_colour(uint64_t sample, uint32_t colour)
{
    return (float)(int32_t)(sample >> 21 * colour & 0x1FFFFF) * 0x1p-12F;
}

/* False if the picture has no part within so many columns and rows of the tile's pixel (u, v). */
static inline int network_is_near(const network_tile *tile, int32_t u, int32_t v, int32_t columns,
                                  int32_t rows)
{
    const int64_t cosine = tile->cosine < 0 ? -tile->cosine : tile->cosine;
    const int64_t sine = tile->sine < 0 ? -tile->sine : tile->sine;
    const int64_t x = tile->origin_x + u * tile->cosine - v * tile->sine;
    const int64_t y = tile->origin_y + u * tile->sine + v * tile->cosine;
    const int64_t across = columns * cosine + rows * sine;
    const int64_t down = columns * sine + rows * cosine;
    return tile->is_mirrored ||
           (x + across >= 0 && (x - across) >> NETWORK_FRACTION_BITS < tile->level_width &&
            y + down >= 0 && (y - down) >> NETWORK_FRACTION_BITS < tile->level_height);
}

/* Whether the cell whose corner is the tile's pixel (u, v) is one that the tile reports. */
static inline int network_counts(const network_tile *tile, int32_t u, int32_t v)
{
    return tile->left + u >= tile->core_left && tile->left + u < tile->core_right &&
           tile->top + v >= tile->core_top && tile->top + v < tile->core_bottom &&
           network_is_near(tile, u, v, NETWORK_RIM, NETWORK_RIM);
}

#endif
