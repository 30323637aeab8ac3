#include "face/device/program.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "face/device/tree_parallel.h"
#include "face/device/unroll.h"
#include "face/reference/reference.h"

extern const unsigned char face_scan_cl[];
extern const unsigned char face_finish_cl[];
extern const unsigned char face_link_cl[];

enum {
    CACHE_LINE_BYTES = 64, /* Tiles stay a whole number of these. */
    LIST_BYTES = 2 * sizeof(uint16_t),
    TASK_BYTES = sizeof(float) + LIST_BYTES, /* With a norm. */
    USUAL_HITS = 4096,
    GROWING_STAGE_TREES = 32,
    /* Testing two hits takes as long as this many operations at the device's peak rate. */
    PAIR_OPERATIONS = 512,
    ROOM_PER_UNCACHED_CELL = 128, /* So that one tile fits its budget. */
};

/* The host's time to cluster one hit, when there are tens of thousands. */
static const double HOST_HIT_SECONDS = 100e-9;

/* The largest norm of a window that is not flat, so that kernels need only compare. */
static float find_max_norm(const clml_cascade_info *cascade)
{
    if (cascade->kind != CLML_CASCADE_HAAR) {
        return 0;
    }
    /* The search starts just above face_is_flat's threshold. */
    float norm = 0.1000001F / (float)((cascade->window_width - 2) * (cascade->window_height - 2));
    norm = nextafterf(norm, 1);
    while (face_is_flat(cascade, norm)) {
        norm = nextafterf(norm, 0);
    }
    return norm;
}

static uint32_t bits_of(uint32_t power_of_two)
{
    return __builtin_ctz(power_of_two);
}

static face_planes planes_of(sched_tile tile, uint32_t step, uint32_t first_node)
{
    return (face_planes){step, tile.pitch, tile.pitch * tile.height, first_node};
}

static void plan_tiles(face_program *program)
{
    const clml_cascade_info *info = &program->cascade->info;
    const sched *scheduler = &program->scheduler;
    const uint32_t plane_count = info->has_tilted_features ? 2 : 1;
    sched_tile_request request = {
        .footprint_width = info->window_width + 1,
        .footprint_height = info->window_height + 1,
        .step = 2,
        .cell_bytes = plane_count * sizeof(float) + sizeof(uint8_t),
        .task_bytes = TASK_BYTES,
        .max_cells = FACE_MAX_CELLS / plane_count,
        .max_tasks = SCHED_MAX_LIST_TASKS,
        .other_local_bytes =
            sched_sum_scratch_bytes(scheduler) + SCHED_BANK_COUNTERS * sizeof(uint32_t),
    };
    if (!scheduler->use_cache) {
        request.max_cells = size_min(request.max_cells, rt_device_free_bytes(scheduler->device) /
                                                            ROOM_PER_UNCACHED_CELL / plane_count);
    }
    sched_tile tile = sched_plan_tile(scheduler, &request);
    /* The list of windows reuses the memory of the pixels, which are no longer needed by then. */
    const size_t shared_bytes =
        size_min((size_t)tile.pitch * tile.height, (size_t)tile.columns * tile.rows * LIST_BYTES);
    tile.bytes -= shared_bytes - shared_bytes % CACHE_LINE_BYTES;
    program->tile = tile;
    request.step = 1;
    const sched_tile dense = sched_measure_tile(&request, tile.columns, tile.rows);
    request.task_bytes = 0;
    request.max_tasks = 1;
    program->patch = sched_plan_tile(scheduler, &request);

    const uint32_t nodes = info->node_count;
    program->planes[FACE_LAYOUT_STEP_1] = planes_of(dense, 1, FACE_LAYOUT_STEP_1 * nodes);
    program->planes[FACE_LAYOUT_STEP_2] = planes_of(tile, 2, FACE_LAYOUT_STEP_2 * nodes);
    program->planes[FACE_LAYOUT_PATCH] = planes_of(program->patch, 1, FACE_LAYOUT_PATCH * nodes);
    program->setup = (face_setup){
        .window_width = info->window_width,
        .window_height = info->window_height,
        .stage_count = info->stage_count,
        .plane_count = plane_count,
        .max_norm = find_max_norm(info),
        .tile_column_bits = bits_of(tile.columns),
        .tile_row_bits = bits_of(tile.rows),
        .tile_bytes = tile.bytes,
        .patch_bytes = program->patch.bytes,
        .patch = program->planes[FACE_LAYOUT_PATCH],
    };
}

static clml_status build_kernels(face_program *program, clml_error *error)
{
    const clml_cascade_info *info = &program->cascade->info;
    const sched *scheduler = &program->scheduler;
    const bool is_lbp = info->kind == CLML_CASCADE_LBP;
    /* A trainer's Haar cascade has trees from its first stage on. */
    const bool has_trees =
        info->node_count > info->tree_count || (program->cascade->is_growing && !is_lbp);
    char defines[64];
    snprintf(defines, sizeof defines, "-DFACE_LBP=%d -DFACE_TREES=%d", is_lbp, has_trees);

    const sched_work tiles = {.parts = (size_t)program->tile.columns * program->tile.rows,
                              .needs_group = true};
    g_autofree char *source = face_unroll(program, (const char *)face_scan_cl);
    TRY(sched_build(scheduler, &(rt_program){"face scanning", source, defines}, "face_scan",
                    sched_choose(scheduler, tiles), &program->tile, &program->scan, error));
    /* Late stages have about twice the average number of trees. */
    const size_t late_trees = program->cascade->is_growing
                                  ? GROWING_STAGE_TREES
                                  : 2 * info->tree_count / info->stage_count;
    const sched_work windows = {.parts = late_trees, .needs_group = true};
    return sched_build(
        scheduler, &(rt_program){"face finishing", (const char *)face_finish_cl, defines},
        "face_finish", sched_choose(scheduler, windows), &program->patch, &program->finish, error);
}

/* The device's time grows with the square of the hits, and the host's only with their number. */
static clml_status build_link(face_program *program, clml_error *error)
{
    const sched *scheduler = &program->scheduler;
    if (scheduler->is_serial) {
        return CLML_OK;
    }
    const double pair_seconds =
        sched_model_seconds(&scheduler->model, (sched_cost){.operations = PAIR_OPERATIONS});
    program->max_linked_hits = (uint32_t)fmin(2 * HOST_HIT_SECONDS / pair_seconds, UINT32_MAX);
    const sched_work hits = {.tasks = USUAL_HITS, .parts = USUAL_HITS / 2};
    return sched_build(scheduler, &(rt_program){"face grouping", (const char *)face_link_cl, ""},
                       "face_link", sched_choose(scheduler, hits), NULL, &program->link, error);
}

/* The detector's cascades share three eighths of the room. The rest is for its other workers, the
 * plans and the pool's rounding. */
void face_program_set_budget(face_program *program)
{
    const sched *scheduler = &program->scheduler;
    const size_t part = rt_device_free_bytes(scheduler->device) / 64 / program->cascade_count;
    program->budget = (face_budget){.image_bytes = size_min(8 * part, scheduler->buffer_bytes),
                                    .flag_bytes = 4 * part,
                                    .queue_bytes = size_min(2 * part, scheduler->buffer_bytes),
                                    .tile_bytes = 7 * part,
                                    .patch_bytes = part};
}

clml_status face_program_create(face_program *program, clml_context *context,
                                const clml_cascade *cascade, size_t cascade_count,
                                clml_error *error)
{
    program->cascade = cascade;
    program->cascade_count = cascade_count;
    TRY(sched_init(&program->scheduler, rt_context_device(context), "face", error));
    plan_tiles(program);
    program->unrolled_stages = face_unrolled_stages(program);
    program->tree_parallel_nodes = face_tree_parallel_nodes(program);
    /* Tree-parallel stages keep a group busy even with one window, so nothing spills early. */
    program->setup.spill_tasks =
        program->tree_parallel_nodes > 0 ? 0 : sched_spill_tasks(&program->scheduler);
    TRY(build_kernels(program, error));
    TRY(build_link(program, error));

    rt_stream *stream;
    TRY(rt_stream_create(program->scheduler.device, &stream, error));
    const clml_status status = face_tables_upload(program, stream, error);
    rt_stream_destroy(stream);
    face_program_set_budget(program);
    return status;
}

void face_program_destroy(face_program *program)
{
    rt_kernel_destroy(program->scan.kernel);
    rt_kernel_destroy(program->finish.kernel);
    rt_kernel_destroy(program->link.kernel);
    rt_buffer_release(program->stages);
    rt_buffer_release(program->roots);
    rt_buffer_release(program->nodes);
    rt_buffer_release(program->leaves);
    rt_buffer_release(program->blocks);
}
