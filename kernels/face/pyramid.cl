/* Builds a tile of a pyramid level, and its integral images, in the work-group that scans it.
 *
 * A window only ever takes differences of an integral image, so one that starts at the tile's
 * corner serves as well as one of the whole level, and the pyramid never has to exist in global
 * memory. A tile has at most 2^16 cells, so its sums stay below 2^24 and are exact as floats. */
#ifndef FACE_PYRAMID_CL
#define FACE_PYRAMID_CL

#include "face/layout.h"
#include "sched/tile.cl"

typedef struct tile {
    SCHED_CACHED uint *cells; /* The planes; floats once tile_integrate() is done. */
    SCHED_CACHED uchar *pixels;
    face_planes planes;
    uint width; /* Pixels. Each plane has one more column and row. */
    uint height;
} tile;

/* On a GPU, a work-item issues several loads before it uses any, to hide their latency. A CPU
 * prefetches by itself, so there the unrolling would only slow the compilation. */
#define READS_AHEAD (SCHED_GROUP_ITEMS > 64)
#define RESIZE_ROWS (READS_AHEAD ? 4 : 1)
#define SUM_RUN (READS_AHEAD ? 8 : 2)

/* Collective. OpenCV's INTER_LINEAR_EXACT, starting at the given entries of the resize table. */
SCHED_INLINE void tile_resize(const tile *t, global const uchar *restrict image, uint image_width,
                              global const uint *restrict x_axis,
                              global const uint *restrict y_axis)
{
    const uint weight_mask = (1 << FACE_AXIS_SHIFT) - 1;
    SCHED_FOR_ROWS (block, sched_div_up(t->height, RESIZE_ROWS)) {
        uint rows[RESIZE_ROWS];
        uint lower_weights[RESIZE_ROWS];
        global const uchar *uppers[RESIZE_ROWS];
#pragma unroll
        for (uint i = 0; i < RESIZE_ROWS; i++) {
            const uint y = min(block * RESIZE_ROWS + i, t->height - 1);
            rows[i] = y * t->planes.pitch;
            lower_weights[i] = y_axis[y] & weight_mask;
            uppers[i] = image + (size_t)(y_axis[y] >> FACE_AXIS_SHIFT) * image_width;
        }
#pragma unroll 1
        SCHED_FOR_COLUMNS (x, t->width) {
            const uint weight = x_axis[x] & weight_mask;
            const uint left = x_axis[x] >> FACE_AXIS_SHIFT;
            uint blends[RESIZE_ROWS];
#pragma unroll
            for (uint i = 0; i < RESIZE_ROWS; i++) {
                global const uchar *upper = uppers[i] + left;
                global const uchar *lower = upper + image_width;
                const uint above = upper[0] * (FACE_AXIS_ONE - weight) + upper[1] * weight;
                const uint below = lower[0] * (FACE_AXIS_ONE - weight) + lower[1] * weight;
                blends[i] = above * (FACE_AXIS_ONE - lower_weights[i]) + below * lower_weights[i];
            }
#pragma unroll
            for (uint i = 0; i < RESIZE_ROWS; i++) {
                t->pixels[rows[i] + x] = (blends[i] + 32768) >> 16;
            }
        }
    }
    sched_barrier();
}

/* Collective. Cell (x, y + 1) becomes the sum of the first x pixels of row y, or of their squares.
 */
SCHED_INLINE void sum_along_rows(const tile *t, bool squared)
{
    const uint odd_offset = face_cell(t->planes, 1, 0);
    const uint pair_offset = face_cell(t->planes, 2, 0);
    SCHED_FOR_EACH (y, t->height) {
        SCHED_CACHED const uchar *row = t->pixels + y * t->planes.pitch;
        SCHED_CACHED uint *cells = t->cells + (y + 1) * t->planes.pitch;
        SCHED_CACHED uint *even = cells;
        uint sum = 0;
        *cells = 0;
        uint x = 0;
#pragma unroll 1
        for (; x + SUM_RUN <= t->width; x += SUM_RUN) {
            uint sums[SUM_RUN];
#pragma unroll
            for (uint i = 0; i < SUM_RUN; i++) {
                const uint pixel = (row + x)[i];
                sums[i] = sum += squared ? pixel * pixel : pixel;
            }
#pragma unroll
            for (uint i = 0; i < SUM_RUN; i += 2, even += pair_offset) {
                even[odd_offset] = sums[i];
                even[pair_offset] = sums[i + 1];
            }
        }
#pragma unroll 1
        for (; x < t->width; x++) {
            sum += squared ? row[x] * row[x] : row[x];
            cells[face_cell(t->planes, x + 1, 0)] = sum;
        }
    }
    sched_barrier();
}

/* Adds `count` cells, which must be a constant, to `*sum`, going down from `*cell`. */
SCHED_INLINE void sum_down(SCHED_CACHED uint **cell, uint pitch, uint count, bool as_floats,
                           uint *sum)
{
    uint sums[SUM_RUN];
    SCHED_CACHED const uint *below = *cell;
#pragma unroll
    for (uint i = 0; i < count; i++) {
        below += pitch;
        sums[i] = *sum += *below;
    }
#pragma unroll
    for (uint i = 0; i < count; i++) {
        *cell += pitch;
        **cell = as_floats ? as_uint((float)(int)sums[i]) : sums[i];
    }
}

/* Collective. Turns row sums into an integral image, of floats if asked. */
SCHED_INLINE void sum_down_columns(const tile *t, bool as_floats)
{
    SCHED_FOR_EACH (x, t->width + 1) {
        SCHED_CACHED uint *cell = t->cells + face_cell(t->planes, x, 0);
        uint sum = 0;
        *cell = 0;
#pragma unroll 1
        for (uint run = 0; run < t->height / SUM_RUN; run++) {
            sum_down(&cell, t->planes.pitch, SUM_RUN, as_floats, &sum);
        }
#pragma unroll 1
        for (uint y = 0; y < t->height % SUM_RUN; y++) {
            sum_down(&cell, t->planes.pitch, 1, as_floats, &sum);
        }
    }
    sched_barrier();
}

/* Collective. The tilted integral at a cell is the row sums added down its rising diagonal, less
 * those one column to the left added down its falling one. A rectangle has two corners of opposite
 * sign on each diagonal that it touches, so what a diagonal starts with cancels. That lets each
 * work-item follow one diagonal from top to bottom, wrapping round at the tile's sides. */
SCHED_INLINE void sum_diagonals(const tile *t)
{
    SCHED_CACHED uint *tilted = t->cells + t->planes.plane_cells;
    SCHED_FOR_EACH (start, t->width + 1) {
        uint sum = 0;
        for (uint y = 0, x = start; y <= t->height; y++, x = x == 0 ? t->width : x - 1) {
            sum += y == 0 ? 0 : t->cells[face_cell(t->planes, x, y)];
            tilted[face_cell(t->planes, x, y)] = sum;
        }
    }
    sched_barrier();
    SCHED_FOR_EACH (start, t->width + 1) {
        uint sum = 0;
        for (uint y = 0, x = start; y <= t->height; y++, x = x == t->width ? 0 : x + 1) {
            sum += y == 0 || x == 0 ? 0 : t->cells[face_cell(t->planes, x - 1, y)];
            SCHED_CACHED uint *cell = tilted + face_cell(t->planes, x, y);
            *cell = as_uint((float)(int)(*cell - sum));
        }
    }
    sched_barrier();
}

/* Collective. The first plane becomes the integral of the squared pixels, modulo 2^32. */
SCHED_INLINE void tile_integrate_squares(const tile *t)
{
    sum_along_rows(t, true);
    sum_down_columns(t, false);
}

/* Collective. Fills the planes. */
SCHED_INLINE void tile_integrate(const tile *t, uint plane_count)
{
    sum_along_rows(t, false);
    if (plane_count == 2) {
        sum_diagonals(t);
    }
    sum_down_columns(t, true);
}

#endif
