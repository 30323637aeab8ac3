/* The geometry of tiling an octave: tile sizes, halos and windows. Nothing here uses a device.
 *
 * The tiles cover the octave without overlap. A tile is blurred inside its window, which is the
 * tile plus a halo, because the blur gives wrong values near a window's edge. Tiles and windows
 * start at even pixels, so that they can be downsampled for the next octave. */
#ifndef SIFT_DEVICE_TILE_GEOMETRY_H
#define SIFT_DEVICE_TILE_GEOMETRY_H

#include "sift/device/plan.h"

/* The limits on a tile that all devices of the partition can meet. */
typedef struct sift_tile_budget {
    size_t plane_floats; /* In each plane of a window. */
    size_t shared_bytes; /* For what a row of tiles reads and writes in the shared buffers. */
    uint32_t vector;     /* The widest SIMD vector of any device. */
    size_t devices;
    size_t launch_pixels; /* The most that the watchdog allows in a window. */
} sift_tile_budget;

typedef struct sift_tiling {
    uint32_t octave; /* From 0. */
    int32_t width;   /* Of the octave. */
    int32_t height;
    int32_t margin; /* Keypoints at least this far from a window's edge are exact. */
    int32_t tile_width;
    int32_t tile_height;
    size_t columns;
    size_t tile_rows;
} sift_tiling;

/* The margin for detecting and describing, and that for describing a keypoint of the given scale,
 * in pixels of its octave. */
int32_t sift_detection_margin(const sift_scales *scales, uint32_t octave);
int32_t sift_description_margin(const sift_scales *scales, uint32_t octave, double scale);

/* Given the first four fields, chooses the tile size that fits the budget with the least total
 * work. False if even the smallest tile does not fit. */
bool sift_tiling_choose(sift_tiling *tiling, const sift_scales *scales,
                        const sift_tile_budget *budget);

/* Tiles are numbered in row-major order. A pixel outside the octave belongs to the nearest tile. */
sift_area sift_tiling_tile(const sift_tiling *tiling, size_t number);
size_t sift_tiling_tile_at(const sift_tiling *tiling, int32_t x, int32_t y);

sift_area sift_tiling_window(const sift_tiling *tiling, sift_area tile);

#endif
