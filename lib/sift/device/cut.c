#include "sift/device/cut.h"

#include <math.h>

#include "core/sizes.h"
#include "sched/multi/partition.h"

enum {
    SMALLEST_CORE = 16,
    /* Windows are larger by this much too, since most candidates that move do not go far. */
    WALK = 4,
    /* Bands are cut for more devices only while they are this many margins high. */
    CHEAP_BAND_MARGINS = 24,
};

/* How far the edge of a window spoils a plane. */
static int32_t spoilt(const sift_scales *scales, uint32_t octave, uint32_t plane)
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
    return spoilt(scales, octave, scales->setup.layers) +
           (int32_t)ceil(fmin(reach, 2.0 * SIFT_MAX_SIDE));
}

int32_t sift_detection_margin(const sift_scales *scales, uint32_t octave)
{
    const double largest = scales->setup.sigma * exp2(1 + 0.5 / scales->setup.layers);
    return (int32_t)size_max(spoilt(scales, octave, scales->planes - 1) + SIFT_BORDER,
                             sift_description_margin(scales, octave, largest));
}

static size_t halo(const sift_cut *cut)
{
    return size_round_up(cut->margin + WALK, 2);
}

static size_t even_share(size_t length, size_t parts)
{
    return size_round_up(size_div_up(length, parts), 2);
}

static size_t window_side(const sift_cut *cut, size_t core, size_t whole)
{
    return size_min(core + 2 * halo(cut), whole);
}

/* The bytes that a row of a band takes: the image's or the base's, and a quarter for the next. */
static size_t band_row_bytes(const sift_cut *cut, const sift_scales *scales)
{
    const size_t width = cut->width;
    const size_t image = size_div_up(width, scales->setup.first_octave < 0 ? 4 : 1);
    return (cut->octave == 0 ? image : width * sizeof(float)) + width * sizeof(float) / 4;
}

/* For windows of at most `rows`; 0 if those are too few. */
static size_t count_bands(const sift_cut *cut, size_t rows, size_t devices)
{
    const size_t height = cut->height;
    if (rows < height && rows < 2 * halo(cut) + SMALLEST_CORE) {
        return 0;
    }
    const size_t needed = rows < height ? size_div_up(height, (rows - 2 * halo(cut)) / 2 * 2) : 1;
    if (devices == 1) {
        return needed;
    }
    const size_t wanted =
        size_min(devices * SCHED_TASKS_PER_WORKER, height / (CHEAP_BAND_MARGINS * halo(cut)));
    return size_round_up(size_max(needed, wanted), devices);
}

bool sift_cut_choose(sift_cut *cut, const sift_scales *scales, const sift_room *room)
{
    const size_t band_rows = room->band_bytes / band_row_bytes(cut, scales);
    size_t least_work = SIZE_MAX;
    for (size_t columns = 1; columns <= size_div_up(cut->width, SMALLEST_CORE); columns++) {
        const size_t width = even_share(cut->width, columns);
        const size_t pitch = sift_plane_pitch(window_side(cut, width, cut->width), room->vector);
        const size_t bands =
            count_bands(cut, size_min(room->plane_floats / pitch, band_rows), room->devices);
        if (bands == 0) {
            continue;
        }
        const size_t height = even_share(cut->height, bands);
        const size_t work = columns * pitch * bands * window_side(cut, height, cut->height);
        if (work < least_work) {
            least_work = work;
            cut->core_width = (int32_t)width;
            cut->core_height = (int32_t)height;
            cut->columns = size_div_up(cut->width, width);
            cut->bands = size_div_up(cut->height, height);
        }
    }
    return least_work < SIZE_MAX;
}

static int32_t within(int64_t value, int32_t most)
{
    return value < 0 ? 0 : (int32_t)size_min(value, most);
}

sift_area sift_cut_core(const sift_cut *cut, size_t number)
{
    const int32_t left = (int32_t)(number % cut->columns) * cut->core_width;
    const int32_t top = (int32_t)(number / cut->columns) * cut->core_height;
    return (sift_area){left, top, within(left + cut->core_width, cut->width),
                       within(top + cut->core_height, cut->height)};
}

size_t sift_cut_core_at(const sift_cut *cut, int32_t x, int32_t y)
{
    return within(y, cut->height - 1) / cut->core_height * cut->columns +
           within(x, cut->width - 1) / cut->core_width;
}

sift_area sift_cut_window(const sift_cut *cut, sift_area core)
{
    const int64_t more = (int64_t)halo(cut);
    return (sift_area){within(core.left - more, cut->width), within(core.top - more, cut->height),
                       within(core.right + more, cut->width),
                       within(core.bottom + more, cut->height)};
}
