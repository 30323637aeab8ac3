#include "face/device.h"

#include <math.h>

enum {
    FIRST_QUEUE_CAPACITY = 1 << 16
};

static const face_pass *current_pass(const face_job *job)
{
    return (const face_pass *)job->plan.passes.items + job->pass;
}

static clml_status launch_scan(face_job *job, clml_error *error)
{
    const face_program *program = job->program;
    const sched *scheduler = &program->scheduler;
    const face_pass *pass = current_pass(job);
    const size_t tile_windows = (size_t)program->tile.columns * program->tile.rows;
    const size_t groups = sched_groups_dealt(scheduler, program->scan.shape, pass->tile_count);
    rt_arg tile;
    TRY(sched_tile_arg(scheduler, &program->tile, groups, &job->tile_scratch, &tile, error));
    TRY(rt_buffer_reserve(scheduler->device, &job->fails_first, pass->tile_count * tile_windows,
                          "the windows' flags", error));
    const rt_arg args[] = {
        RT_VALUE(program->setup),
        RT_REPLICATED(job->image),
        RT_VALUE(job->plan.width),
        RT_REPLICATED(job->axes),
        RT_REPLICATED(job->bands),
        RT_VALUE(pass->first_band),
        RT_VALUE(pass->band_count),
        RT_REPLICATED(program->stages),
        RT_REPLICATED(program->roots),
        RT_REPLICATED(program->nodes),
        RT_REPLICATED(program->leaves),
        RT_PRIVATE(job->tiles.buffer),
        RT_SLICED(job->fails_first, RT_WRITE, tile_windows),
        RT_PRIVATE(job->survivors.buffer),
        tile,
    };
    const rt_launch launch =
        sched_launch(&program->scan, "face.scan", pass->tile_count, groups, args, COUNT_OF(args));
    return rt_enqueue(job->stream, &launch, error);
}

static clml_status launch_finish(face_job *job, clml_error *error)
{
    const face_program *program = job->program;
    const size_t tasks = job->survivors.capacity;
    const size_t groups = sched_groups_dealt(&program->scheduler, program->finish.shape, tasks);
    rt_arg patch;
    TRY(sched_tile_arg(&program->scheduler, &program->patch, groups, &job->patch_scratch, &patch,
                       error));
    const rt_arg args[] = {
        RT_VALUE(program->setup),
        RT_REPLICATED(job->image),
        RT_VALUE(job->plan.width),
        RT_REPLICATED(job->axes),
        RT_REPLICATED(job->bands),
        RT_REPLICATED(program->stages),
        RT_REPLICATED(program->roots),
        RT_REPLICATED(program->nodes),
        RT_REPLICATED(program->leaves),
        RT_REPLICATED(job->fails_first),
        RT_PRIVATE(job->survivors.buffer),
        RT_PRIVATE(job->hits.buffer),
        patch,
    };
    const rt_launch launch =
        sched_launch(&program->finish, "face.finish", tasks, groups, args, COUNT_OF(args));
    return rt_enqueue(job->stream, &launch, error);
}

static clml_status reset_queues(face_job *job, clml_error *error)
{
    const sched *scheduler = &job->program->scheduler;
    TRY(sched_queue_number(scheduler, &job->tiles, job->stream, current_pass(job)->tile_count,
                           error));
    TRY(sched_queue_clear(scheduler, &job->survivors, job->stream, error));
    return sched_queue_clear(scheduler, &job->hits, job->stream, error);
}

static clml_status launch_pass(face_job *job, clml_error *error)
{
    TRY(launch_scan(job, error));
    TRY(launch_finish(job, error));
    TRY(sched_queue_fetch(&job->survivors, job->stream, false, error));
    TRY(sched_queue_fetch(&job->hits, job->stream, true, error));
    return rt_flush(job->stream, error);
}

/* Frames of one size share a plan. */
static clml_status update_plan(face_job *job, const clml_image *gray, const array *levels,
                               clml_error *error)
{
    face_plan *plan = &job->plan;
    if (face_plan_matches(plan, gray->width, gray->height, levels)) {
        return CLML_OK;
    }
    TRY(face_plan_make(plan, job->program, gray->width, gray->height, levels, error));
    TRY(rt_upload_table(job->stream, &job->axes, plan->axes.items,
                        plan->axes.count * sizeof(uint32_t), "the resize table", error));
    TRY(rt_upload_table(job->stream, &job->bands, plan->bands.items,
                        plan->bands.count * sizeof(face_band), "the pyramid", error));
    plan->width = gray->width;
    plan->height = gray->height;
    return CLML_OK;
}

clml_status face_job_start(face_job *job, const face_program *program, const clml_image *gray,
                           const array *levels, clml_error *error)
{
    rt_device *device = program->scheduler.device;
    if (!job->stream) {
        TRY(rt_stream_create(device, &job->stream, error));
        job->program = program;
        job->survivors = SCHED_QUEUE_INIT("surviving windows", face_survivor, FIRST_QUEUE_CAPACITY);
        job->hits = SCHED_QUEUE_INIT("the windows found", face_pass_hit, FIRST_QUEUE_CAPACITY);
    }
    const size_t bytes = (size_t)gray->width * gray->height;
    TRY(rt_buffer_reserve(device, &job->image, bytes, "the image", error));
    TRY(update_plan(job, gray, levels, error));
    job->pass = 0;
    /* The device empties the queues while the host copies the image. */
    TRY(reset_queues(job, error));
    TRY(rt_upload(job->stream, job->image, 0, gray->data, bytes, error));
    return launch_pass(job, error);
}

static clml_status collect_hits(face_job *job, array *hits, clml_error *error)
{
    const void *items;
    size_t count;
    TRY(sched_queue_items(&job->hits, job->stream, &items, &count, error));
    const clml_cascade *cascade = job->program->cascade;
    const double unit = ldexp(1, cascade->stages[cascade->info.stage_count - 1].unit_exponent);
    const face_origin *origins = job->plan.origins.items;
    for (size_t i = 0; i < count; i++) {
        const face_pass_hit hit = ((const face_pass_hit *)items)[i];
        const face_origin origin = origins[hit.band];
        const face_level *level = (const face_level *)job->plan.levels.items + origin.level;
        TRY(face_hit_add(level, hit.window % level->columns,
                         origin.first_row + hit.window / level->columns, (double)hit.sum * unit,
                         hits, error));
    }
    return CLML_OK;
}

clml_status face_job_advance(face_job *job, array *hits, bool *is_done, clml_error *error)
{
    TRY(rt_finish(job->stream, error));
    const bool survivors_fit = sched_queue_settle(&job->survivors);
    const bool hits_fit = sched_queue_settle(&job->hits);
    if (survivors_fit && hits_fit) {
        TRY(collect_hits(job, hits, error));
        job->pass++;
    }
    *is_done = job->pass == job->plan.passes.count;
    if (*is_done) {
        return CLML_OK;
    }
    TRY(reset_queues(job, error));
    return launch_pass(job, error);
}

void face_job_abandon(face_job *job)
{
    if (job->stream) {
        rt_abandon(job->stream);
    }
}

void face_job_destroy(face_job *job)
{
    rt_stream_destroy(job->stream);
    face_plan_destroy(&job->plan);
    rt_buffer_release(job->image);
    rt_buffer_release(job->axes);
    rt_buffer_release(job->bands);
    rt_buffer_release(job->fails_first);
    rt_buffer_release(job->tile_scratch);
    rt_buffer_release(job->patch_scratch);
    sched_queue_destroy(&job->tiles);
    sched_queue_destroy(&job->survivors);
    sched_queue_destroy(&job->hits);
}
