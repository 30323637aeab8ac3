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
    NETWORK_STEM_HALO =
        3, /* Pixels that the first step reads before a patch, and one fewer after. */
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

/* The patches that cover one tile's layers of one stride. */
typedef struct network_grid {
    uint32_t first_patch, tile, stride;
    uint32_t cells_before; /* In each plane, of the tiles that share its launches. */
} network_grid;

/* Where a patch lies, without its halo, in a tile's layer of so many cells. */
typedef struct __attribute__((aligned(16))) network_place {
    int32_t x, y, width, height;
    uint32_t tile, stride, cells_before;
    uint16_t is_needed;   /* A cell that counts may depend on it. */
    uint16_t is_interior; /* For the stem: all its pixels are in the view, and well in the level. */
} network_place;

typedef struct network_unit {
    int32_t inputs, outputs, weights;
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

static inline int32_t network_reflect(int32_t at, int32_t side)
{
    return at < 0 ? -1 - at : at < side ? at : 2 * side - 1 - at;
}

/* Black outside the level. */
static inline uint32_t network_pixel(NETWORK_GLOBAL const uint32_t *level, const network_tile *tile,
                                     int32_t x, int32_t y)
{
    if (tile->is_mirrored) {
        x = network_reflect(x, tile->level_width);
        y = network_reflect(y, tile->level_height);
    }
    return (uint32_t)x < (uint32_t)tile->level_width && (uint32_t)y < (uint32_t)tile->level_height
               ? level[(int64_t)y * tile->level_width + x]
               : 0;
}

static inline uint32_t network_blend(uint32_t first, uint32_t second, uint32_t steps)
{
    return first * (64 - steps) + second * steps;
}

/* Bilinear, in steps of 1/64 pixel, and black outside the view. `is_interior` spares the checks. */
static inline void network_sample(NETWORK_GLOBAL const uint32_t *level, const network_tile *tile,
                                  int32_t u, int32_t v, int is_interior, float colours[3])
{
    const int64_t cosine = (int32_t)tile->cosine; /* A GPU multiplies 32 bits to 64 in one step. */
    const int64_t sine = (int32_t)tile->sine;
    const int64_t x = tile->origin_x + u * cosine + -v * sine;
    const int64_t y = tile->origin_y + u * sine + v * cosine;
    const int32_t column = (int32_t)(x >> NETWORK_FRACTION_BITS);
    const int32_t row = (int32_t)(y >> NETWORK_FRACTION_BITS);
    const uint32_t across = (uint32_t)x >> (NETWORK_FRACTION_BITS - 6) & 63;
    const uint32_t down = (uint32_t)y >> (NETWORK_FRACTION_BITS - 6) & 63;
    const int is_in_view = (uint32_t)u < (uint32_t)(tile->view_width - tile->left) &&
                           (uint32_t)v < (uint32_t)(tile->view_height - tile->top);
    if (!is_interior && (!is_in_view || (across | down) == 0)) {
        const uint32_t word = is_in_view ? network_pixel(level, tile, column, row) : 0;
        for (int32_t c = 0; c < 3; c++) {
            colours[c] = (float)(word >> 8 * c & 0xFF);
        }
        return;
    }
    uint32_t green[2];
    uint32_t others[2]; /* Blue and red, in 16 bits each. */
    for (int32_t i = 0; i < 2; i++) {
        uint32_t words[2];
        for (int32_t j = 0; j < 2; j++) {
            words[j] = is_interior ? (level + (int64_t)(row + i) * tile->level_width + column)[j]
                                   : network_pixel(level, tile, column + j, row + i);
        }
        others[i] = network_blend(words[0] & 0xFF00FF, words[1] & 0xFF00FF, across);
        green[i] = network_blend(words[0], words[1], across) - others[i];
    }
    colours[0] = (float)network_blend(others[0] & 0xFFFF, others[1] & 0xFFFF, down) * 0x1p-12F;
    colours[1] = (float)network_blend(green[0], green[1], down) * 0x1p-20F;
    colours[2] = (float)network_blend(others[0] >> 16, others[1] >> 16, down) * 0x1p-12F;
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
