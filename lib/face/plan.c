#include "face/plan.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A window costs about 40 nodes of 12 operations. */
    WINDOW_OPERATIONS = 512,
    /* Each takes a byte of device memory, and more if it passes the cascade. */
    MAX_PASS_WINDOWS = 1 << 26,
    MAX_AXIS_ENTRIES = 1 << 28,
};

static const char PURPOSE[] = "the pyramid";

bool face_plan_matches(const face_plan *plan, uint32_t width, uint32_t height, const array *levels)
{
    return plan->width == width && plan->height == height && plan->levels.count == levels->count &&
           memcmp(plan->levels.items, levels->items, levels->count * sizeof(face_level)) == 0;
}

/* The last pass if it has room for `tiles` more, or else a new one. */
static face_pass *pass_with_room(face_plan *plan, size_t tiles, size_t max_tiles)
{
    face_pass *pass =
        plan->passes.count ? (face_pass *)plan->passes.items + plan->passes.count - 1 : NULL;
    if (!pass || pass->tile_count + tiles > max_tiles) {
        pass = array_append(&plan->passes, 1, sizeof *pass);
        if (pass) {
            pass->first_band = plan->bands.count;
        }
    }
    return pass;
}

static size_t max_pass_windows(const sched *scheduler)
{
    /* Even if all are hits, their queue fits a buffer with room to spare. */
    const size_t fitting = scheduler->buffer_bytes / (2 * sizeof(face_pass_hit));
    return size_min(size_min(sched_launch_tasks(scheduler, WINDOW_OPERATIONS), fitting),
                    MAX_PASS_WINDOWS);
}

/* Cuts a level, whose resize table starts at `x_axis`, into bands of whole rows of tiles. */
static clml_status add_bands(face_plan *plan, const face_program *program, uint32_t index,
                             size_t x_axis, clml_error *error)
{
    const face_level *level = (const face_level *)plan->levels.items + index;
    const sched_tile *tile = &program->tile;
    const size_t max_windows = max_pass_windows(&program->scheduler);
    const size_t across = size_div_up(level->columns, tile->columns);
    const size_t max_tiles = size_max(max_windows / tile->columns / tile->rows, across);

    for (size_t row = 0; row < level->rows;) {
        face_pass *pass = pass_with_room(plan, across, max_tiles);
        face_band *band = array_append(&plan->bands, 1, sizeof *band);
        if (!pass || !band) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        const size_t room_rows = (max_tiles - pass->tile_count) / across * tile->rows;
        *band = (face_band){
            .first_tile = pass->tile_count,
            .tiles_across = across,
            .columns = level->columns,
            .rows = size_min(level->rows - row, room_rows),
            .x_axis = x_axis,
            .y_axis = x_axis + level->width + row * level->step,
            .planes = program->planes[level->step == 2 ? FACE_LAYOUT_STEP_2 : FACE_LAYOUT_STEP_1],
            .first_row = row,
            .scale = level->scale,
            .box_width = level->box_width,
            .box_height = level->box_height,
        };
        pass->band_count++;
        pass->tile_count += across * size_div_up(band->rows, tile->rows);
        row += band->rows;
    }
    return CLML_OK;
}

clml_status face_plan_make(face_plan *plan, const face_program *program, uint32_t width,
                           uint32_t height, const array *levels, clml_error *error)
{
    plan->width = plan->height = 0;
    plan->levels.count = plan->axes.count = plan->bands.count = plan->passes.count = 0;
    face_level *copies = array_append(&plan->levels, levels->count, sizeof *copies);
    if (!copies) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    memcpy(copies, levels->items, levels->count * sizeof *copies);

    /* Windows last longer in the small levels, and a launch should end on its quickest tiles. */
    for (uint32_t i = levels->count; i-- > 0;) {
        const size_t x_axis = plan->axes.count;
        const size_t entries = (size_t)copies[i].width + copies[i].height;
        uint32_t *axis = x_axis + entries <= MAX_AXIS_ENTRIES
                             ? array_append(&plan->axes, entries, sizeof *axis)
                             : NULL;
        if (!axis) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        face_axis_fill(width, copies[i].width, axis);
        face_axis_fill(height, copies[i].height, axis + copies[i].width);
        TRY(add_bands(plan, program, i, x_axis, error));
    }
    return CLML_OK;
}

void face_plan_destroy(face_plan *plan)
{
    free(plan->levels.items);
    free(plan->axes.items);
    free(plan->bands.items);
    free(plan->passes.items);
}
