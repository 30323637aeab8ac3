/* Extrema of the difference of Gaussians. The differences are never stored. */
#include "sift/candidate.cl"

/* For each layer searched: a vector of one row, and the extremes of each pixel's 3x1x3 block. */
typedef struct row_summary {
    vfloat value[LAYERS];
    vfloat highest[LAYERS];
    vfloat lowest[LAYERS];
} row_summary;

SCHED_INLINE void summarise_row(global const float *const pixels[PLANES], size_t at,
                                row_summary *row)
{
    vfloat highest[PLANES - 1];
    vfloat lowest[PLANES - 1];
#pragma unroll
    for (int i = 0; i < PLANES - 1; i++) {
        global const float *sharper = pixels[i] + at;
        global const float *softer = pixels[i + 1] + at;
        const vfloat left = V_LOAD(softer - 1) - V_LOAD(sharper - 1);
        const vfloat centre = V_LOAD(softer) - V_LOAD(sharper);
        const vfloat right = V_LOAD(softer + 1) - V_LOAD(sharper + 1);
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

SCHED_INLINE void push_candidates(vint is_extreme, sift_candidate first,
                                  global sched_queue_header *candidates)
{
    int lanes[SCHED_VECTOR];
    V_STORE(is_extreme, lanes);
    for (int lane = 0; lane < SCHED_VECTOR; lane++, first.x++) {
        if (lanes[lane]) {
            push_candidate(first, candidates);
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
    global const float *pixels[PLANES];
#pragma unroll
    for (int i = 0; i < PLANES; i++) {
        pixels[i] = plane_pixels(PYRAMID, planes[octave * PLANES + i]) + x;
    }

    row_summary above;
    row_summary row;
    summarise_row(pixels, (size_t)(top - 1) * size.pitch, &above);
    summarise_row(pixels, (size_t)top * size.pitch, &row);
    for (int y = top; y < bottom; y++) {
        row_summary below;
        summarise_row(pixels, (size_t)(y + 1) * size.pitch, &below);
#pragma unroll
        for (int i = 0; i < LAYERS; i++) {
            const vfloat value = row.value[i];
            const vfloat highest = max(max(above.highest[i], below.highest[i]), row.highest[i]);
            const vfloat lowest = min(min(above.lowest[i], below.lowest[i]), row.lowest[i]);
            const vint is_extreme = is_inside & (((value > setup.threshold) & (value >= highest)) |
                                                 ((value < -setup.threshold) & (value <= lowest)));
            if (V_ANY(is_extreme)) {
                push_candidates(is_extreme, (sift_candidate){x, y, octave, i + 1, 0}, candidates);
            }
        }
        above = row;
        row = below;
    }
}
