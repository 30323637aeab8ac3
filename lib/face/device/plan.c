#include "face/device/plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/arena.h"

enum {
    /* A window costs about 40 nodes of 12 operations. */
    WINDOW_OPERATIONS = 512,
    /* Each window takes a byte of device memory, and more if it passes the cascade. */
    MAX_PASS_WINDOWS = 1 << 26,
    MAX_AXIS_ENTRIES = 1 << 28,
    /* Shards meet at multiples of this many rows of windows, so that their tiles are full. */
    SHARD_QUANTUM = 32,
};

static const char PURPOSE[] = "the pyramid";

/* Builds a plan. Bands are added to its last pass, which is called the open pass. */
typedef struct planner {
    face_plan *plan;
    const face_program *program;
    size_t max_tiles;
    size_t max_windows;
    size_t max_rows;
    uint32_t *y_axis; /* The vertical resize table of the current level. */
    /* For each image row, 0 unless the open pass reads it. NULL if the whole image is uploaded. */
    uint32_t *places;
} planner;

size_t face_plan_shards(size_t room, uint32_t width, uint32_t height)
{
    const size_t bytes = size_mul(width, height);
    /* Half the room is for the rows below the shard that its windows reach. */
    return bytes <= room
               ? 1
               : size_min(size_div_up(bytes, room / 2 + 1), size_div_up(height, SHARD_QUANTUM));
}

double face_plan_operations(const array *levels)
{
    return face_levels_windows(levels) * WINDOW_OPERATIONS;
}

bool face_plan_matches(const face_plan *plan, const face_search *search)
{
    const array *levels = search->levels;
    return plan->is_valid && plan->width == search->gray.width &&
           plan->height == search->gray.height && plan->shard.index == search->shard.index &&
           plan->shard.count == search->shard.count && plan->levels.count == levels->count &&
           memcmp(plan->levels.items, levels->items, levels->count * sizeof(face_level)) == 0;
}

static face_pass *open_pass(const planner *c)
{
    return (face_pass *)c->plan->passes.items + c->plan->passes.count - 1;
}

/* The number of a level's pixel rows that `window_rows` rows of windows cover. */
static size_t pixel_rows(const planner *c, uint32_t step, size_t window_rows)
{
    return window_rows > 0 ? (window_rows - 1) * step + c->program->setup.window_height : 0;
}

/* Lists the rows that the open pass reads, and rewrites its resize tables to index that list. */
static clml_status close_pass(planner *c, clml_error *error)
{
    face_plan *plan = c->plan;
    if (!c->places || plan->passes.count == 0) {
        return CLML_OK;
    }
    face_pass *pass = open_pass(c);
    pass->first_row = plan->rows.count;
    uint32_t *rows = array_extend(&plan->rows, pass->row_count, sizeof *rows);
    if (!rows) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (uint32_t row = 0, place = 0; place < pass->row_count; row++) {
        if (c->places[row]) {
            c->places[row] = place;
            rows[place++] = row;
        }
    }
    const face_band *bands = (const face_band *)plan->bands.items + pass->first_band;
    for (const face_band *band = bands; band < bands + pass->band_count; band++) {
        uint32_t *entries = (uint32_t *)plan->axes.items + band->y_axis;
        for (size_t i = 0; i < pixel_rows(c, band->planes.step, band->rows); i++) {
            const uint32_t weight = entries[i] % (1U << FACE_AXIS_SHIFT);
            entries[i] = c->places[entries[i] >> FACE_AXIS_SHIFT] << FACE_AXIS_SHIFT | weight;
        }
    }
    for (size_t i = 0; i < pass->row_count; i++) {
        c->places[rows[i]] = 0;
    }
    return CLML_OK;
}

static clml_status start_pass(planner *c, clml_error *error)
{
    TRY(close_pass(c, error));
    face_pass *pass = array_append(&c->plan->passes, 1, sizeof *pass);
    if (!pass) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    pass->first_band = c->plan->bands.count;
    return CLML_OK;
}

/* Marks the image's rows for up to `most` rows of windows, and gives how many of those fitted. */
static size_t mark_rows(planner *c, const uint32_t *entries, uint32_t step, size_t most)
{
    face_pass *pass = open_pass(c);
    for (size_t taken = 0; taken < most; taken++) {
        const size_t first = pixel_rows(c, step, taken);
        const size_t end = pixel_rows(c, step, taken + 1);
        if (pass->row_count > 0 && pass->row_count + 2 * (end - first) > c->max_rows) {
            return taken;
        }
        for (size_t i = first; i < end; i++) {
            uint32_t *pair = c->places + (entries[i] >> FACE_AXIS_SHIFT);
            pass->row_count += 2 - pair[0] - pair[1];
            pair[0] = pair[1] = 1;
        }
    }
    return most;
}

/* How many rows of windows from `row` to `end` fit the open pass; 1 or more if it is empty. */
static size_t take_rows(planner *c, const face_level *level, size_t row, size_t end)
{
    const face_pass *pass = open_pass(c);
    const sched_tile *tile = &c->program->tile;
    const size_t least = pass->band_count == 0;
    const size_t tiles_left = c->max_tiles - size_min(pass->tile_count, c->max_tiles);
    const size_t windows_left = c->max_windows - size_min(pass->window_count, c->max_windows);
    const size_t tile_rows =
        size_max(tiles_left / size_div_up(level->columns, tile->columns), least);
    const size_t rows = size_min(size_min(end - row, tile_rows * tile->rows),
                                 size_max(windows_left / level->columns, least));
    return c->places ? mark_rows(c, c->y_axis + row * level->step, level->step, rows) : rows;
}

static uint32_t *extend_axes(face_plan *plan, size_t entries)
{
    return plan->axes.count + entries <= MAX_AXIS_ENTRIES
               ? array_extend(&plan->axes, entries, sizeof(uint32_t))
               : NULL;
}

static clml_status add_band(planner *c, const face_level *level, size_t x_axis, size_t row,
                            size_t rows, clml_error *error)
{
    const face_program *program = c->program;
    face_pass *pass = open_pass(c);
    const size_t y_axis = c->plan->axes.count;
    const size_t entry_count = pixel_rows(c, level->step, rows);
    uint32_t *entries = extend_axes(c->plan, entry_count);
    face_band *band = array_append(&c->plan->bands, 1, sizeof *band);
    if (!entries || !band) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    memcpy(entries, c->y_axis + row * level->step, entry_count * sizeof *entries);
    *band = (face_band){
        .first_tile = pass->tile_count,
        .tiles_across = size_div_up(level->columns, program->tile.columns),
        .columns = level->columns,
        .rows = rows,
        .x_axis = x_axis,
        .y_axis = y_axis,
        .planes = program->planes[level->step == 2 ? FACE_LAYOUT_STEP_2 : FACE_LAYOUT_STEP_1],
        .first_row = row,
        .scale = level->scale,
        .box_width = level->box_width,
        .box_height = level->box_height,
    };
    pass->band_count++;
    pass->tile_count += band->tiles_across * size_div_up(rows, program->tile.rows);
    pass->window_count += rows * level->columns;
    return CLML_OK;
}

static size_t shard_top(const face_level *level, size_t index, size_t count)
{
    const size_t even = (uint64_t)level->rows * index / count;
    const size_t rounded = (even + SHARD_QUANTUM / 2) / SHARD_QUANTUM * SHARD_QUANTUM;
    return index == count ? level->rows : size_min(rounded, level->rows);
}

/* Cuts the shard's part of a level into bands. */
static clml_status add_level(planner *c, const face_level *level, clml_error *error)
{
    face_plan *plan = c->plan;
    size_t row = shard_top(level, plan->shard.index, plan->shard.count);
    const size_t end = shard_top(level, plan->shard.index + 1, plan->shard.count);
    if (row == end) {
        return CLML_OK;
    }
    const size_t x_axis = plan->axes.count;
    uint32_t *entries = extend_axes(plan, level->width);
    if (!entries) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    face_axis_fill(plan->width, level->width, entries);
    face_axis_fill(plan->height, level->height, c->y_axis);
    while (row < end) {
        const size_t rows = plan->passes.count > 0 ? take_rows(c, level, row, end) : 0;
        TRY(rows > 0 ? add_band(c, level, x_axis, row, rows, error) : start_pass(c, error));
        row += rows;
    }
    return CLML_OK;
}

static size_t max_pass_tiles(const face_program *program)
{
    const sched *scheduler = &program->scheduler;
    /* Even if every window is a hit, the queue fits a buffer with room to spare. */
    const size_t fitting =
        size_min(scheduler->buffer_bytes / (2 * sizeof(face_pass_hit)), program->budget.flag_bytes);
    const size_t windows = size_min(
        size_min(sched_launch_tasks(scheduler, WINDOW_OPERATIONS), fitting), MAX_PASS_WINDOWS);
    return windows / program->tile.columns / program->tile.rows;
}

clml_status face_plan_make(face_plan *plan, const face_program *program, const face_search *search,
                           size_t max_windows, clml_error *error)
{
    plan->is_valid = false;
    plan->width = search->gray.width;
    plan->height = search->gray.height;
    plan->shard = search->shard;
    plan->levels.count = plan->axes.count = plan->bands.count = 0;
    plan->passes.count = plan->rows.count = 0;
    if (!array_add(&plan->levels, search->levels->items, search->levels->count,
                   sizeof(face_level))) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    g_auto(arena) memory = {0};
    uint32_t *scratch = arena_alloc(&memory, plan->height, 2 * sizeof *scratch);
    TRY(arena_check(&memory, PURPOSE, error));

    const size_t max_rows = program->budget.image_bytes / plan->width;
    const bool is_whole = plan->shard.count == 1 && plan->height <= max_rows;
    planner c = {plan,
                 program,
                 max_pass_tiles(program),
                 max_windows,
                 max_rows,
                 scratch,
                 is_whole ? NULL : scratch + plan->height};
    /* Small levels go first: their windows survive more stages, and a launch should end with its
     * fastest tiles. */
    for (size_t i = plan->levels.count; i-- > 0;) {
        TRY(add_level(&c, (const face_level *)plan->levels.items + i, error));
    }
    return close_pass(&c, error);
}

void face_plan_destroy(face_plan *plan)
{
    free(plan->levels.items);
    free(plan->axes.items);
    free(plan->bands.items);
    free(plan->passes.items);
    free(plan->rows.items);
}
