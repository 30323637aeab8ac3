/* Runs the last stages, with exact sums. Each work-group takes one window that survived the scan,
 * rebuilds its integral image and divides the trees between its work-items. */
#include "face/pyramid.cl"
#include "face/walk.cl"
#include "sched/queue.cl"
#include "sched/team.cl"

/* OpenCV skips the position after one that fails stage 0. So it visits a window exactly when the
 * unbroken run of such failures just left of it has even length. */
SCHED_INLINE bool is_visited(face_setup setup, face_band band, uint column, uint row,
                             global const uchar *fails_first)
{
    const uint column_bits = setup.tile_column_bits;
    const uint row_bits = setup.tile_row_bits;
    const uint first_tile = band.first_tile + (row >> row_bits) * band.tiles_across;
    const uint row_in_tile = row & ((1U << row_bits) - 1);
    uint run = 0;
    for (; run < column; run++) {
        const uint x = column - 1 - run;
        const uint tile_row = ((first_tile + (x >> column_bits)) << row_bits) + row_in_tile;
        if (!fails_first[(tile_row << column_bits) + (x & ((1U << column_bits) - 1))]) {
            break;
        }
    }
    return run % 2 == 0;
}

SCHED_INLINE void push_hit(global sched_queue_header *hits, face_band band, uint column, uint row,
                           long sum)
{
    const uint place = sched_queue_push(hits);
    if (place != SCHED_NO_TASK) {
        const int x = (int)rint((float)(column * band.planes.step) * band.scale);
        const int y = (int)rint((float)((band.first_row + row) * band.planes.step) * band.scale);
        ((global face_pass_hit *)sched_queue_items(hits))[place] =
            (face_pass_hit){{x, y, (int)band.box_width, (int)band.box_height}, sum, place};
    }
}

SCHED_KERNEL void
face_finish(face_setup setup, global const uchar *restrict image, uint image_width,
            global const uint *restrict axes, global const face_band *restrict bands,
            global const face_stage *restrict stages, global const uint *restrict roots,
            global const node *restrict nodes, global const long *restrict leaves,
            global const uchar *restrict fails_first, global sched_queue_header *survivors,
            global sched_queue_header *hits, SCHED_CACHED uint4 *patch_memory)
{
    local long scratch[SCHED_SUM_SCRATCH_LONGS];
    local uint ticket;
    SCHED_CACHED uint *memory =
        (SCHED_CACHED uint *)sched_tile_memory(patch_memory, setup.patch_bytes);
    const tile patch = {
        memory, (SCHED_CACHED uchar *)(memory + setup.plane_count * setup.patch.plane_cells),
        setup.patch, setup.window_width, setup.window_height};
    const cascade c = {roots, nodes + setup.patch.first_node, leaves};

    for (uint index; (index = sched_queue_pop(survivors, 1, &ticket)) != SCHED_NO_TASK;) {
        const face_survivor survivor =
            ((global face_survivor *)sched_queue_items(survivors))[index];
        const face_band band = bands[survivor.band];
        const uint column = survivor.window % band.columns;
        const uint row = survivor.window / band.columns;
        tile_resize(&patch, image, image_width, axes + band.x_axis + column * band.planes.step,
                    axes + band.y_axis + row * band.planes.step);
        tile_integrate(&patch, setup.plane_count);

        const window w = {memory, survivor.norm};
        bool is_alive = true;
        long sum = 0;
        for (uint i = survivor.stage; is_alive && i < setup.stage_count; i++) {
            const face_stage stage = stages[i];
            long own = 0;
            SCHED_FOR_EACH (tree, stage.tree_count) {
                own += walk_tree(c, stage.first_tree + tree, w);
            }
            sum = sched_group_sum(own, scratch);
            is_alive = sum >= stage.threshold;
        }
        if (is_alive && sched_item() == 0 && is_visited(setup, band, column, row, fails_first)) {
            push_hit(hits, band, column, row, sum);
        }
    }
}
