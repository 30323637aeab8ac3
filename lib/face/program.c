#include "face/program.h"

#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "face/reference.h"

extern const unsigned char face_scan_cl[];
extern const unsigned char face_finish_cl[];

enum {
    MAX_CELLS = 1 << 16, /* In all planes together: corners are 16 bits. */
    /* A norm and two list entries. */
    TASK_BYTES = sizeof(float) + 2 * sizeof(uint16_t),
};

/* The largest norm of a window that is not flat, so that kernels need only compare. */
static float find_max_norm(const clml_cascade_info *cascade)
{
    if (cascade->kind != CLML_CASCADE_HAAR) {
        return 0;
    }
    /* Just past the bound that face_is_flat draws. */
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
        .max_cells = MAX_CELLS / plane_count,
        .max_tasks = SCHED_MAX_LIST_TASKS,
        .other_local_bytes = sched_sum_scratch_bytes(scheduler),
    };
    const sched_tile tile = program->tile = sched_plan_tile(scheduler, &request);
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
        .handover_tasks = sched_handover_tasks(scheduler),
        .tile_bytes = tile.bytes,
        .patch_bytes = program->patch.bytes,
        .patch = program->planes[FACE_LAYOUT_PATCH],
    };
}

static clml_status build_kernels(face_program *program, clml_error *error)
{
    const clml_cascade_info *info = &program->cascade->info;
    const sched *scheduler = &program->scheduler;
    char defines[64];
    snprintf(defines, sizeof defines, "-DFACE_LBP=%d -DFACE_TREES=%d",
             info->kind == CLML_CASCADE_LBP, info->node_count > info->tree_count);

    const sched_work tiles = {.parts = (size_t)program->tile.columns * program->tile.rows,
                              .needs_group = true};
    TRY(sched_build(scheduler, &(rt_program){"face scanning", (const char *)face_scan_cl, defines},
                    "face_scan", sched_choose(scheduler, tiles), &program->tile, &program->scan,
                    error));
    /* Late stages have about twice the average number of trees. */
    const sched_work windows = {.parts = 2 * info->tree_count / info->stage_count,
                                .needs_group = true};
    return sched_build(
        scheduler, &(rt_program){"face finishing", (const char *)face_finish_cl, defines},
        "face_finish", sched_choose(scheduler, windows), &program->patch, &program->finish, error);
}

clml_status face_program_create(face_program *program, clml_context *context,
                                const clml_cascade *cascade, clml_error *error)
{
    program->cascade = cascade;
    TRY(sched_init(&program->scheduler, context, SCHED_JOB_FACE, error));
    plan_tiles(program);
    TRY(build_kernels(program, error));

    rt_stream *stream;
    TRY(rt_stream_create(program->scheduler.device, &stream, error));
    const clml_status status = face_tables_upload(program, stream, error);
    rt_stream_destroy(stream);
    return status;
}

void face_program_destroy(face_program *program)
{
    rt_kernel_destroy(program->scan.kernel);
    rt_kernel_destroy(program->finish.kernel);
    rt_buffer_release(program->stages);
    rt_buffer_release(program->roots);
    rt_buffer_release(program->nodes);
    rt_buffer_release(program->leaves);
}
