#include "sift/device/tile_geometry.h"

#include <math.h>

#include "core/sizes.h"
#include "sched/multi/partition.h"

enum {
    MIN_TILE_SIDE = 16,
    /* Extra halo, so that most candidates that move during refinement stay in their window. */
    REFINE_SLACK = 4,
    /* Rows of tiles are split further for load balance only while they are this many halos high. */
    MIN_SPLIT_HALOS = 24,
};

/* How far from a window's edge the cumulative blur of a plane is wrong. */
static int32_t blur_reach(const sift_scales *scales, uint32_t octave, uint32_t plane)
{
    uint32_t reach = octave == 0 ? scales->radii[0] + 1 : 0; /* Doubling reads a neighbour. */
    for (uint32_t i = 1; i <= plane; i++) {
        reach += scales->radii[i];
    }
    return (int32_t)reach;
}

int32_t sift_description_margin(const sift_scales *scales, uint32_t octave, double scale)
{
    /* The corner of the cells at the worst angle, and a pixel each for rounding and gradients. */
    const double reach = sqrt(0.5) * (SIFT_CELLS + 1) * SIFT_CELL_WIDTH * scale + 2;
    return blur_reach(scales, octave, scales->setup.layers) +
           (int32_t)ceil(fmin(reach, 2.0 * SIFT_MAX_SIDE));
}

int32_t sift_detection_margin(const sift_scales *scales, uint32_t octave)
{
    const double largest = scales->setup.sigma * exp2(1 + 0.5 / scales->setup.layers);
    return (int32_t)size_max(blur_reach(scales, octave, scales->planes - 1) + SIFT_BORDER,
                             sift_description_margin(scales, octave, largest));
}

static size_t halo(const sift_tiling *tiling)
{
    return size_round_up(tiling->margin + REFINE_SLACK, 2);
}

static size_t even_part(size_t length, size_t parts)
{
    return size_round_up(size_div_up(length, parts), 2);
}

static size_t window_side(const sift_tiling *tiling, size_t tile, size_t whole)
{
    return size_min(tile + 2 * halo(tiling), whole);
}

/* Shared-buffer bytes for one pixel row: the image or base that is read, and the next base. */
static size_t shared_row_bytes(const sift_tiling *tiling, const sift_scales *scales)
{
    const size_t width = tiling->width;
    const size_t image = size_div_up(width, scales->setup.first_octave < 0 ? 4 : 1);
    return (tiling->octave == 0 ? image : width * sizeof(float)) + width * sizeof(float) / 4;
}

/* The number of tile rows, for windows at most `rows` pixels high; 0 if no tile fits. */
static size_t count_tile_rows(const sift_tiling *tiling, size_t rows, size_t devices)
{
    const size_t height = tiling->height;
    if (rows < height && rows < 2 * halo(tiling) + MIN_TILE_SIDE) {
        return 0;
    }
    const size_t needed =
        rows < height ? size_div_up(height, (rows - 2 * halo(tiling)) / 2 * 2) : 1;
    if (devices == 1) {
        return needed;
    }
    const size_t wanted =
        size_min(devices * SCHED_TASKS_PER_WORKER, height / (MIN_SPLIT_HALOS * halo(tiling)));
    return size_round_up(size_max(needed, wanted), devices);
}

bool sift_tiling_choose(sift_tiling *tiling, const sift_scales *scales,
                        const sift_tile_budget *budget)
{
    const size_t shared_rows = budget->shared_bytes / shared_row_bytes(tiling, scales);
    size_t least_work = SIZE_MAX;
    for (size_t columns = 1; columns <= size_div_up(tiling->width, MIN_TILE_SIDE); columns++) {
        const size_t width = even_part(tiling->width, columns);
        const size_t pitch =
            sift_plane_pitch(window_side(tiling, width, tiling->width), budget->vector);
        const size_t tile_rows = count_tile_rows(
            tiling, size_min(budget->plane_floats / pitch, shared_rows), budget->devices);
        if (tile_rows == 0) {
            continue;
        }
        const size_t height = even_part(tiling->height, tile_rows);
        const size_t work =
            columns * pitch * tile_rows * window_side(tiling, height, tiling->height);
        if (work < least_work) {
            least_work = work;
            tiling->tile_width = (int32_t)width;
            tiling->tile_height = (int32_t)height;
            tiling->columns = size_div_up(tiling->width, width);
            tiling->tile_rows = size_div_up(tiling->height, height);
        }
    }
    return least_work < SIZE_MAX;
}

static int32_t clamp_to(int64_t value, int32_t most)
{
    return value < 0 ? 0 : (int32_t)size_min(value, most);
}

sift_area sift_tiling_tile(const sift_tiling *tiling, size_t number)
{
    const int32_t left = (int32_t)(number % tiling->columns) * tiling->tile_width;
    const int32_t top = (int32_t)(number / tiling->columns) * tiling->tile_height;
    return (sift_area){left, top, clamp_to(left + tiling->tile_width, tiling->width),
                       clamp_to(top + tiling->tile_height, tiling->height)};
}

size_t sift_tiling_tile_at(const sift_tiling *tiling, int32_t x, int32_t y)
{
    return clamp_to(y, tiling->height - 1) / tiling->tile_height * tiling->columns +
           clamp_to(x, tiling->width - 1) / tiling->tile_width;
}

sift_area sift_tiling_window(const sift_tiling *tiling, sift_area tile)
{
    const int64_t more = (int64_t)halo(tiling);
    return (sift_area){
        clamp_to(tile.left - more, tiling->width), clamp_to(tile.top - more, tiling->height),
        clamp_to(tile.right + more, tiling->width), clamp_to(tile.bottom + more, tiling->height)};
}
