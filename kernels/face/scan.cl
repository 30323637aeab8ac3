/* The windows of a tile: their positions, their norms, and the test of a stage's sum.
 * A window is flat if its contrast is too low for the cascade to run on it. */
#ifndef FACE_SCAN_CL
#define FACE_SCAN_CL

#include "face/norm.cl"
#include "face/pyramid.cl"
#include "face/walk.cl"
#include "sched/queue.cl"

/* A group's work on one tile. Its tasks are windows, numbered row by row. */
typedef struct scan {
    face_setup setup;
    tile tile;
    uint band;
    uint first_window; /* In the band, as face_survivor counts them. */
    uint band_columns;
    uint columns; /* Windows; fewer than a full tile's at a band's edges. */
    uint rows;
    SCHED_CACHED uint *norms;  /* For each task: its sum of squares, later its norm as a float. */
    global uchar *fails_first; /* For each task: it is not flat, and fails stage 0. */
} scan;

SCHED_INLINE uint task_count(const scan *s)
{
    return 1U << (s->setup.tile_column_bits + s->setup.tile_row_bits);
}

SCHED_INLINE uint2 task_place(const scan *s, uint task)
{
    return (uint2)(task & ((1U << s->setup.tile_column_bits) - 1),
                   task >> s->setup.tile_column_bits);
}

SCHED_INLINE bool task_exists(const scan *s, uint task)
{
    return task_place(s, task).x < s->columns && task_place(s, task).y < s->rows;
}

SCHED_INLINE SCHED_CACHED const uint *task_cells(const scan *s, uint task)
{
    const uint2 place = task_place(s, task);
    return s->tile.cells + place.y * s->tile.planes.step * s->tile.planes.pitch + place.x;
}

/* Reads the first plane at the corners of the window without its one-pixel border. */
SCHED_INLINE uint4 inner_corners(const scan *s, uint task)
{
    const face_planes planes = s->tile.planes;
    const uint right = s->setup.window_width - 1;
    const uint bottom = s->setup.window_height - 1;
    SCHED_CACHED const uint *cells = task_cells(s, task);
    return (uint4)(cells[face_cell(planes, 1, 1)], cells[face_cell(planes, right, 1)],
                   cells[face_cell(planes, 1, bottom)], cells[face_cell(planes, right, bottom)]);
}

/* Collective. Stores each window's sum of squared pixels in `norms`. */
SCHED_INLINE void sum_squares(const scan *s)
{
    tile_integrate_squares(&s->tile);
    SCHED_FOR_EACH (task, task_count(s)) {
        if (task_exists(s, task)) {
            const uint4 corners = inner_corners(s, task);
            s->norms[task] = (corners.x - corners.y) - (corners.z - corners.w);
        }
    }
    sched_barrier();
}

/* Sets the window's norm, unless it is flat. */
SCHED_INLINE bool normalise(const scan *s, uint task)
{
    const float4 corners = as_float4(inner_corners(s, task));
    const uint sum = (int)((corners.x - corners.y) - (corners.z - corners.w));
    const uint area = (s->setup.window_width - 2) * (s->setup.window_height - 2);
    const ulong d = (ulong)area * s->norms[task] - (ulong)sum * sum;
    if (d == 0) {
        return false;
    }
    const float norm = window_norm(d);
    s->norms[task] = as_uint(norm);
    return norm <= s->setup.max_norm;
}

/* Whether the window goes to stage 0. */
SCHED_INLINE bool admit(const scan *s, uint task)
{
    const bool is_admitted = task_exists(s, task) && (FACE_LBP || normalise(s, task));
    if (!is_admitted) {
        s->fails_first[task] = false;
    }
    return is_admitted;
}

SCHED_INLINE window task_window(const scan *s, uint task)
{
    if (task == SCHED_NO_TASK) {
        return (window){s->tile.cells, 0};
    }
    return (window){task_cells(s, task), FACE_LBP ? 0 : as_float(s->norms[task])};
}

SCHED_INLINE bool passes_exactly(cascade c, face_stage stage, window w)
{
    long exact = 0;
#pragma unroll 1
    for (uint i = 0; i < stage.tree_count; i++) {
        exact += walk_tree(c, stage.first_tree + i, w);
    }
    return exact >= stage.threshold;
}

/* Decides by the float sum, unless that is within rounding error of the threshold. */
SCHED_INLINE bool passes(cascade c, face_stage stage, window w, float sum)
{
    const bool is_clear = sum < stage.fails_below || sum > stage.passes_above;
    return is_clear ? sum > stage.passes_above : passes_exactly(c, stage, w);
}

#endif
