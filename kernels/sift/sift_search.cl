/* Extrema of the difference of Gaussians. The differences are never stored. */
#include "sched/prefetch.cl"
#include "sift/candidate.cl"

/* For each layer searched: a vector of one row, and the extremes of each pixel's 3x1x3 block. */
typedef struct row_summary {
    vfloat value[LAYERS];
    vfloat highest[LAYERS];
    vfloat lowest[LAYERS];
} row_summary;

/* Where a work-item is in each plane, and the pixels there. */
typedef struct cursor {
    global const float *at[PLANES];
    vfloat centres[PLANES];
} cursor;

SCHED_INLINE void advance(cursor *c, size_t floats)
{
#pragma unroll
    for (int i = 0; i < PLANES; i++) {
        c->at[i] += floats;
        sched_prefetch((global const uchar *)c->at[i] + SIFT_PREFETCH_BYTES, 1);
        c->centres[i] = read_pixels(c->at[i]);
    }
}

/* Also advances. Reading a row ahead hides the latency of memory, and brings the neighbours into
 * the cache. */
SCHED_INLINE void summarise_row(cursor *c, uint step, row_summary *row)
{
    const cursor here = *c;
    advance(c, step);
    vfloat highest[PLANES - 1];
    vfloat lowest[PLANES - 1];
#pragma unroll
    for (int i = 0; i < PLANES - 1; i++) {
        const vfloat left = read_pixels(here.at[i + 1] - 1) - read_pixels(here.at[i] - 1);
        const vfloat centre = here.centres[i + 1] - here.centres[i];
        const vfloat right = read_pixels(here.at[i + 1] + 1) - read_pixels(here.at[i] + 1);
        highest[i] = max(max(left, right), centre);
        lowest[i] = min(min(left, right), centre);
        if (i >= 1 && i <= LAYERS) {
            row->value[i - 1] = centre;
        }
    }
#pragma unroll
    for (int i = 0; i < LAYERS; i++) {
        row->highest[i] = max(max(highest[i], highest[i + 2]), highest[i + 1]);
        row->lowest[i] = min(min(lowest[i], lowest[i + 2]), lowest[i + 1]);
    }
}

/* `found` has a bit for each row from that of `first` on. */
SCHED_INLINE void push_candidates(vint found, sift_candidate first,
                                  global sched_queue_header *candidates)
{
    int lanes[SCHED_VECTOR];
    V_STORE(found, lanes);
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        for (int rows = lanes[lane]; rows != 0; rows &= rows - 1) {
            sift_candidate c = first;
            c.x += lane;
            c.y += 31 - clz(rows & -rows);
            push_candidate(c, candidates);
        }
    }
}

/* A work-item goes down a few rows of one vector's columns, in every layer of an octave. */
SCHED_KERNEL void sift_search(sift_setup setup, PYRAMID_PARAMETERS,
                              global const sift_plane *restrict planes, int first_octave,
                              int end_octave, uint task_rows, global sched_queue_header *candidates)
{
    uint task = get_global_id(0);
    int octave = first_octave;
    for (; octave < end_octave; octave++) {
        const uint tasks = sift_search_tasks(planes[octave * PLANES], SCHED_VECTOR, task_rows);
        if (task < tasks) {
            break;
        }
        task -= tasks;
    }
    if (octave == end_octave) {
        return;
    }
    const sift_plane size = planes[octave * PLANES];
    const int x = task % sift_search_columns(size, SCHED_VECTOR) * SCHED_VECTOR;
    const int top = SIFT_BORDER + task / sift_search_columns(size, SCHED_VECTOR) * task_rows;
    const int bottom = min(top + (int)task_rows, size.height - SIFT_BORDER);
    const vint is_inside = (x + V_LANES >= SIFT_BORDER) & (x + V_LANES < size.width - SIFT_BORDER);
    cursor c;
#pragma unroll
    for (int i = 0; i < PLANES; i++) {
        c.at[i] = plane_pixels(PYRAMID, planes[octave * PLANES + i]) + x;
    }

    row_summary above;
    row_summary row;
    advance(&c, (size_t)(top - 1) * size.pitch);
    summarise_row(&c, size.pitch, &above);
    summarise_row(&c, size.pitch, &row);
    vint found[LAYERS] = {0};
    for (int y = top; y < bottom; y++) {
        row_summary below;
        summarise_row(&c, y + 1 < bottom ? size.pitch : 0, &below);
#pragma unroll
        for (int i = 0; i < LAYERS; i++) {
            const vfloat value = row.value[i];
            const vfloat highest = max(max(above.highest[i], below.highest[i]), row.highest[i]);
            const vfloat lowest = min(min(above.lowest[i], below.lowest[i]), row.lowest[i]);
            const vint is_extreme = ((value > setup.threshold) & (value >= highest)) |
                                    ((value < -setup.threshold) & (value <= lowest));
            found[i] |= is_extreme ? (vint)(1 << (y - top)) : 0;
        }
        above = row;
        row = below;
    }
#pragma unroll
    for (int i = 0; i < LAYERS; i++) {
        push_candidates(is_inside ? found[i] : 0, (sift_candidate){x, top, octave, i + 1, 0},
                        candidates);
    }
}
