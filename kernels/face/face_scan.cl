/* The scan: every window of every pyramid level, a tile to a group.
 *
 * A group builds its tile, then runs the stages over a list of the windows still alive. While they
 * are many each work-item has its own; as they thin out, teams share a window's trees. The last few
 * go to a global queue, so that they do not hold a whole tile's memory and work-items. */
#include "face/norm.cl"
#include "face/pyramid.cl"
#include "face/walk.cl"
#include "sched/queue.cl"
#include "sched/team.cl"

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

SCHED_INLINE uint find_band(global const face_band *bands, uint band_count, uint tile_index)
{
    uint low = 0;
    for (uint high = band_count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        const bool is_past = bands[middle].first_tile > tile_index;
        low = is_past ? low : middle;
        high = is_past ? middle : high;
    }
    return low;
}

/* The first plane at the corners of the window less its one-pixel border. */
SCHED_INLINE uint4 inner_corners(const scan *s, uint task)
{
    const face_planes planes = s->tile.planes;
    const uint right = s->setup.window_width - 1;
    const uint bottom = s->setup.window_height - 1;
    SCHED_CACHED const uint *cells = task_cells(s, task);
    return (uint4)(cells[face_cell(planes, 1, 1)], cells[face_cell(planes, right, 1)],
                   cells[face_cell(planes, 1, bottom)], cells[face_cell(planes, right, bottom)]);
}

/* Collective. */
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

/* Collective. Fills the list with the windows that are not flat. */
SCHED_INLINE void admit_windows(const scan *s, sched_list *list)
{
    SCHED_FOR_EACH (task, task_count(s)) {
        const bool is_admitted = task_exists(s, task) && (FACE_LBP || normalise(s, task));
        if (!is_admitted) {
            s->fails_first[task] = false;
        }
        sched_list_put(list, task, task, is_admitted);
    }
    sched_list_advance(list);
}

SCHED_INLINE window task_window(const scan *s, uint task)
{
    if (task == SCHED_NO_TASK) {
        return (window){s->tile.cells, 0};
    }
    return (window){task_cells(s, task), FACE_LBP ? 0 : as_float(s->norms[task])};
}

SCHED_INLINE bool passes(cascade c, face_stage stage, window w, float sum)
{
    if (sum < stage.fails_below || sum > stage.passes_above) {
        return sum > stage.passes_above;
    }
    long exact = 0;
    for (uint i = 0; i < stage.tree_count; i++) {
        exact += walk_tree(c, stage.first_tree + i, w);
    }
    return exact >= stage.threshold;
}

/* Collective. Runs one stage over the list, and leaves in it the windows that pass. */
SCHED_INLINE void run_stage(const scan *s, cascade c, face_stage stage, bool is_first,
                            sched_list *list, local float *scratch)
{
    const uint bundles = sched_div_up(list->slots, SCHED_BUNDLE);
    const sched_split split = sched_split_group(bundles, stage.tree_count);
    const uint first = stage.first_tree + sched_first_part(split, split.lane, stage.tree_count);
    const uint end = stage.first_tree + sched_first_part(split, split.lane + 1, stage.tree_count);

    for (uint base = 0; base < bundles; base += split.slots) {
        const uint bundle = base + split.slot;
        uint tasks[SCHED_BUNDLE];
        window windows[SCHED_BUNDLE];
        bool has_work = false;
#pragma unroll
        for (uint b = 0; b < SCHED_BUNDLE; b++) {
            tasks[b] =
                bundle < bundles ? sched_list_get(list, bundle + b * bundles) : SCHED_NO_TASK;
            windows[b] = task_window(s, tasks[b]);
            has_work |= tasks[b] != SCHED_NO_TASK;
        }
        float sums[SCHED_BUNDLE];
        walk_bundle(c, first, has_work ? end : first, windows, sums);
        sched_split_sum(split, sums, scratch);
#pragma unroll
        for (uint b = 0; b < SCHED_BUNDLE; b++) {
            if (split.lane == 0 && tasks[b] != SCHED_NO_TASK) {
                const bool goes_on = passes(c, stage, windows[b], sums[b]);
                sched_list_put(list, bundle + b * bundles, tasks[b], goes_on);
                if (is_first) {
                    s->fails_first[tasks[b]] = !goes_on;
                }
            }
        }
    }
    sched_list_advance(list);
}

SCHED_INLINE void hand_over(const scan *s, const sched_list *list, uint stage,
                            global sched_queue_header *survivors)
{
    SCHED_FOR_EACH (slot, list->slots) {
        const uint task = sched_list_get(list, slot);
        const uint index = task == SCHED_NO_TASK ? task : sched_queue_push(survivors);
        if (index != SCHED_NO_TASK) {
            const uint2 place = task_place(s, task);
            ((global face_survivor *)sched_queue_items(survivors))[index] =
                (face_survivor){s->band, s->first_window + place.y * s->band_columns + place.x,
                                stage, task_window(s, task).norm};
        }
    }
}

SCHED_KERNEL void face_scan(face_setup setup, global const uchar *restrict image, uint image_width,
                            global const uint *restrict axes,
                            global const face_band *restrict all_bands, uint first_band,
                            uint band_count, global const face_stage *restrict stages,
                            global const uint *restrict roots, global const node *restrict nodes,
                            global const long *restrict leaves, global sched_queue_header *tiles,
                            global uchar *restrict fails_first,
                            global sched_queue_header *survivors, SCHED_CACHED uint4 *tile_memory)
{
    local float scratch[SCHED_SPLIT_SCRATCH_FLOATS];
    local uint counters[SCHED_LIST_COUNTERS];
    local uint ticket;
    SCHED_CACHED uint *memory =
        (SCHED_CACHED uint *)sched_tile_memory(tile_memory, setup.tile_bytes);

    for (uint index; (index = sched_queue_deal(tiles, &ticket)) != SCHED_NO_TASK;) {
        scan s = {.setup = setup};
        s.band = first_band + find_band(all_bands + first_band, band_count, index);
        const face_band band = all_bands[s.band];
        const uint step = band.planes.step;
        const uint column = (index - band.first_tile) % band.tiles_across << setup.tile_column_bits;
        const uint row = (index - band.first_tile) / band.tiles_across << setup.tile_row_bits;
        s.first_window = row * band.columns + column;
        s.band_columns = band.columns;
        s.columns = min(band.columns - column, 1U << setup.tile_column_bits);
        s.rows = min(band.rows - row, 1U << setup.tile_row_bits);
        s.fails_first = fails_first + index * task_count(&s);

        /* The memory holds the planes, the norms, the list and the pixels, in that order. */
        s.norms = memory + setup.plane_count * band.planes.plane_cells;
        SCHED_CACHED ushort *list_memory = (SCHED_CACHED ushort *)(s.norms + task_count(&s));
        s.tile = (tile){memory, (SCHED_CACHED uchar *)(list_memory + 2 * task_count(&s)),
                        band.planes, (s.columns - 1) * step + setup.window_width,
                        (s.rows - 1) * step + setup.window_height};

        tile_resize(&s.tile, image, image_width, axes + band.x_axis + column * step,
                    axes + band.y_axis + row * step);
        if (!FACE_LBP) {
            sum_squares(&s);
        }
        tile_integrate(&s.tile, setup.plane_count);
        sched_list list = sched_list_start(list_memory, task_count(&s), counters);
        admit_windows(&s, &list);

        /* Stage 0 always runs here, for the skip rule. The last runs again in face_finish if it did
         * so here, because its exact sum is the score. */
        const cascade c = {roots, nodes + band.planes.first_node, leaves};
        const uint last = setup.stage_count - 1;
        uint stage = 0;
        for (; stage == 0 ? list.alive > 0 : stage < last && list.alive > setup.handover_tasks;
             stage++) {
            run_stage(&s, c, stages[stage], stage == 0, &list, scratch);
        }
        hand_over(&s, &list, min(stage, last), survivors);
    }
}
