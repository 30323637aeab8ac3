/* A tile of a pyramid level and its integral images, made where they are used.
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

/* Collective. OpenCV's INTER_LINEAR_EXACT, from the given entries of the resize table on. */
SCHED_INLINE void tile_resize(const tile *t, global const uchar *restrict image, uint image_width,
                              global const uint *restrict x_axis,
                              global const uint *restrict y_axis)
{
    const uint weight_mask = (1 << FACE_AXIS_SHIFT) - 1;
    SCHED_FOR_ROWS (y, t->height) {
        const uint lower_weight = y_axis[y] & weight_mask;
        global const uchar *upper = image + (size_t)(y_axis[y] >> FACE_AXIS_SHIFT) * image_width;
        global const uchar *lower = lower_weight ? upper + image_width : upper;
        SCHED_CACHED uchar *row = t->pixels + y * t->planes.pitch;
        SCHED_FOR_COLUMNS (x, t->width) {
            const uint weight = x_axis[x] & weight_mask;
            const uint left = x_axis[x] >> FACE_AXIS_SHIFT;
            const uint right = left + (weight != 0);
            const uint above = upper[left] * (FACE_AXIS_ONE - weight) + upper[right] * weight;
            const uint below = lower[left] * (FACE_AXIS_ONE - weight) + lower[right] * weight;
            row[x] = (above * (FACE_AXIS_ONE - lower_weight) + below * lower_weight + 32768) >> 16;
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
        SCHED_CACHED uint *even = t->cells + (y + 1) * t->planes.pitch;
        uint sum = 0;
        *even = 0;
        uint x = 0;
        for (; x + 2 <= t->width; x += 2, even += pair_offset) {
            const uint first = row[x];
            const uint second = row[x + 1];
            sum += squared ? first * first : first;
            even[odd_offset] = sum;
            sum += squared ? second * second : second;
            even[pair_offset] = sum;
        }
        if (x < t->width) {
            even[odd_offset] = sum + (squared ? row[x] * row[x] : row[x]);
        }
    }
    sched_barrier();
}

/* Collective. Turns row sums into an integral image, of floats if asked. */
SCHED_INLINE void sum_down_columns(const tile *t, bool as_floats)
{
    SCHED_FOR_EACH (x, t->width + 1) {
        SCHED_CACHED uint *cell = t->cells + face_cell(t->planes, x, 0);
        uint sum = 0;
        *cell = 0;
        for (uint y = 0; y < t->height; y++) {
            cell += t->planes.pitch;
            sum += *cell;
            *cell = as_floats ? as_uint((float)(int)sum) : sum;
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
