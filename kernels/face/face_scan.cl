/* Runs the cascade on every window of every pyramid level. Each work-group takes one tile at a
 * time.
 *
 * A group builds the tile's integral images, then runs the stages over a list of surviving windows,
 * which it compacts after each stage. While many windows survive, each work-item has its own. When
 * fewer do, a team divides one window's trees. The last few spill to a global queue for
 * face_finish, so that they do not occupy a whole group and its local memory.
 *
 * run_stage() works for any cascade on any device. For a Haar cascade on a GPU, the unrolled and
 * the tree-parallel stages replace it. */
#include "face/tree_parallel.cl"
#include "face/unrolled.cl"
#include "sched/team.cl"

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

/* Collective. Runs one stage over the list, and leaves in it the windows that pass. */
SCHED_INLINE void run_stage(const scan *s, cascade c, face_stage stage, bool is_first,
                            sched_list *list, local float *scratch)
{
    const uint bundles = sched_div_up(list->slots, SCHED_BUNDLE);
    const sched_team team = sched_split_group(bundles, stage.tree_count);
    const uint first = stage.first_tree + sched_first_part(team, team.lane, stage.tree_count);
    const uint end = stage.first_tree + sched_first_part(team, team.lane + 1, stage.tree_count);

    for (uint base = 0; base < bundles; base += team.slots) {
        const uint bundle = base + team.slot;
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
        sched_split_sum(team, sums, scratch);
#pragma unroll
        for (uint b = 0; b < SCHED_BUNDLE; b++) {
            if (team.lane == 0 && tasks[b] != SCHED_NO_TASK) {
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

/* Collective. Gives the list of the windows that are not flat. */
SCHED_INLINE sched_list admit_windows(const scan *s, SCHED_CACHED ushort *memory,
                                      local uint *counters)
{
    sched_list list = sched_list_start(memory, task_count(s), counters);
    SCHED_FOR_EACH (task, task_count(s)) {
        sched_list_put(&list, task, task, admit(s, task));
    }
    sched_list_advance(&list);
    return list;
}

SCHED_INLINE void spill_windows(const scan *s, const sched_list *list, uint stage,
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
                            global const long *restrict leaves,
                            global const face_tree_block *restrict blocks,
                            global sched_queue_header *tiles, global uchar *restrict fails_first,
                            global sched_queue_header *survivors, SCHED_CACHED uint4 *tile_memory)
{
    local float scratch[FACE_TREE_PARALLEL_NODES ? 1 : SCHED_SPLIT_SCRATCH_FLOATS];
    local int sums[FACE_TREE_PARALLEL_NODES ? TREE_PARALLEL_SCRATCH_INTS : 1];
    local uint counters[SCHED_LIST_COUNTERS + SCHED_BANK_COUNTERS];
    local uint ticket;
    SCHED_CACHED uint *memory =
        (SCHED_CACHED uint *)sched_tile_memory(tile_memory, setup.tile_bytes);
    SCHED_FOR_EACH (i, FACE_TREE_PARALLEL_NODES ? TREE_PARALLEL_SCRATCH_INTS : 0) {
        sums[i] = 0;
    }

    for (uint index; (index = sched_queue_pop(tiles, 1, &ticket)) != SCHED_NO_TASK;) {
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

        /* The memory holds the planes, the norms, and the pixels, which the list later overwrites.
         */
        s.norms = memory + setup.plane_count * band.planes.plane_cells;
        SCHED_CACHED ushort *list_memory = (SCHED_CACHED ushort *)(s.norms + task_count(&s));
        s.tile = (tile){memory, (SCHED_CACHED uchar *)list_memory, band.planes,
                        (s.columns - 1) * step + setup.window_width,
                        (s.rows - 1) * step + setup.window_height};

        tile_resize(&s.tile, image, image_width, axes + band.x_axis + column * step,
                    axes + band.y_axis + row * step);
        if (!FACE_LBP) {
            sum_squares(&s);
        }
        tile_integrate(&s.tile, setup.plane_count);
        const cascade c = {roots, nodes + band.planes.first_node, leaves};
        sched_list list = FACE_UNROLLED_STAGES ? run_unrolled(&s, c, stages, list_memory, counters)
                                               : admit_windows(&s, list_memory, counters);

        /* Stage 0 always runs here, because is_visited() needs its result. The last stage always
         * runs in face_finish, because its exact sum is the score. */
        const uint last = setup.stage_count - 1;
        uint stage = FACE_UNROLLED_STAGES;
        for (; stage == 0 ? list.alive > 0 : stage < last && list.alive > setup.spill_tasks;
             stage++) {
            if (FACE_TREE_PARALLEL_NODES) {
                tree_parallel_stage(&s, c, blocks + (step - 1) * setup.block_count, stages[stage],
                                    &list, sums);
            } else {
                run_stage(&s, c, stages[stage], stage == 0, &list, scratch);
            }
        }
        spill_windows(&s, &list, min(stage, last), survivors);
    }
}
