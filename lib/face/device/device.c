#include "face/device/device.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sched/queue.h"

enum {
    FIRST_QUEUE_CAPACITY = 1 << 16
};

static const char HITS_PURPOSE[] = "the windows found";

/* A search's stream and buffers, which are kept for the next search. Start it as {0}. */
typedef struct face_job {
    face_program *program;
    rt_stream *stream;
    const face_search *search;
    face_plan plan;
    size_t pass;        /* The one that is queued or running. */
    rt_host_block rows; /* The image rows that the pass uploads. */
    rt_buffer *image;
    rt_buffer *axes;
    rt_buffer *bands;
    rt_buffer *fails_first;
    rt_buffer *tile_scratch;
    rt_buffer *patch_scratch;
    sched_queue tiles;
    sched_queue survivors;
    sched_queue hits;
    bool has_image; /* The whole image is on the device. */
    array labels;   /* uint32_t: the cluster of each hit. */
} face_job;

typedef struct device_state {
    face_program program;
    face_job job;
} device_state;

static const face_pass *current_pass(const face_job *job)
{
    return (const face_pass *)job->plan.passes.items + job->pass;
}

/* A cluster can span passes, so the device clusters only a search of one pass. */
static bool links_hits(const face_job *job)
{
    return job->search->wants_clusters && job->program->max_linked_hits > 0 &&
           job->plan.passes.count == 1;
}

static clml_status launch_scan(face_job *job, clml_error *error)
{
    const face_program *program = job->program;
    const sched *scheduler = &program->scheduler;
    const face_pass *pass = current_pass(job);
    const size_t tile_windows = (size_t)program->tile.columns * program->tile.rows;
    const size_t groups =
        sched_groups_within(&program->tile, program->budget.tile_bytes,
                            sched_kernel_groups(scheduler, &program->scan, pass->tile_count));
    rt_arg tile;
    TRY(sched_tile_arg(scheduler, &program->tile, groups, &job->tile_scratch, &tile, error));
    TRY(rt_buffer_reserve(scheduler->device, &job->fails_first, pass->tile_count * tile_windows,
                          "the windows' flags", error));
    const rt_arg args[] = {
        RT_VALUE(program->setup),          RT_REPLICATED(job->image),
        RT_VALUE(job->plan.width),         RT_REPLICATED(job->axes),
        RT_REPLICATED(job->bands),         RT_VALUE(pass->first_band),
        RT_VALUE(pass->band_count),        RT_REPLICATED(program->stages),
        RT_REPLICATED(program->roots),     RT_REPLICATED(program->nodes),
        RT_REPLICATED(program->leaves),    RT_REPLICATED(program->blocks),
        RT_PRIVATE(job->tiles.buffer),     RT_SLICED(job->fails_first, RT_WRITE, tile_windows),
        RT_PRIVATE(job->survivors.buffer), tile,
    };
    return sched_enqueue(job->stream, &program->scan, "face.scan", pass->tile_count, groups, args,
                         COUNT_OF(args), error);
}

static clml_status launch_finish(face_job *job, clml_error *error)
{
    const face_program *program = job->program;
    const size_t tasks = job->survivors.capacity;
    const size_t groups =
        sched_groups_within(&program->patch, program->budget.patch_bytes,
                            sched_kernel_groups(&program->scheduler, &program->finish, tasks));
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
    return sched_enqueue(job->stream, &program->finish, "face.finish", tasks, groups, args,
                         COUNT_OF(args), error);
}

static clml_status launch_link(face_job *job, clml_error *error)
{
    const face_program *program = job->program;
    const size_t tasks = program->max_linked_hits;
    const size_t groups = sched_kernel_groups(&program->scheduler, &program->link,
                                              sched_groups_for(program->link.shape, tasks));
    const rt_arg args[] = {RT_PRIVATE(job->hits.buffer), RT_VALUE(program->max_linked_hits)};
    return sched_enqueue(job->stream, &program->link, "face.link", tasks, groups, args,
                         COUNT_OF(args), error);
}

static clml_status reset_queues(face_job *job, clml_error *error)
{
    const sched *scheduler = &job->program->scheduler;
    TRY(sched_queue_fill_indices(scheduler, &job->tiles, job->stream, current_pass(job)->tile_count,
                                 error));
    TRY(sched_queue_clear(scheduler, &job->survivors, job->stream, error));
    return sched_queue_clear(scheduler, &job->hits, job->stream, error);
}

/* Uploads the whole image once if it fits, or else the rows that this pass reads. */
static clml_status upload_pixels(face_job *job, clml_error *error)
{
    rt_device *device = job->program->scheduler.device;
    const clml_image *gray = &job->search->gray;
    const face_pass *pass = current_pass(job);
    const bool is_whole = pass->row_count == 0;
    if (job->has_image) {
        return CLML_OK;
    }
    job->has_image = is_whole;
    const size_t bytes = (is_whole ? gray->height : pass->row_count) * gray->width;
    TRY(rt_buffer_reserve(device, &job->image, bytes,
                          is_whole ? "the image" : "the image's rows for one launch", error));
    if (is_whole) {
        return rt_upload(job->stream, job->image, 0, gray->data, bytes, error);
    }
    TRY(rt_host_reserve(device, &job->rows, bytes, error));
    const uint32_t *rows = (const uint32_t *)job->plan.rows.items + pass->first_row;
    for (size_t i = 0; i < pass->row_count; i++) {
        memcpy((uint8_t *)job->rows.data + i * gray->width,
               (const uint8_t *)gray->data + (size_t)rows[i] * gray->width, gray->width);
    }
    return rt_upload(job->stream, job->image, 0, job->rows.data, bytes, error);
}

static clml_status launch_pass(face_job *job, clml_error *error)
{
    if (job->pass == job->plan.passes.count) {
        return CLML_OK;
    }
    /* The device empties the queues while the host copies the image. */
    TRY(reset_queues(job, error));
    TRY(upload_pixels(job, error));
    TRY(launch_scan(job, error));
    TRY(launch_finish(job, error));
    if (links_hits(job)) {
        TRY(launch_link(job, error));
    }
    TRY(sched_queue_fetch(&job->survivors, job->stream, false, error));
    TRY(sched_queue_fetch(&job->hits, job->stream, true, error));
    return rt_flush(job->stream, error);
}

static clml_status make_plan(face_job *job, size_t max_windows, clml_error *error)
{
    face_plan *plan = &job->plan;
    TRY(face_plan_make(plan, job->program, job->search, max_windows, error));
    if (plan->passes.count > 0) {
        TRY(rt_upload_table(job->stream, &job->axes, plan->axes.items,
                            plan->axes.count * sizeof(uint32_t), "the resize table", error));
        TRY(rt_upload_table(job->stream, &job->bands, plan->bands.items,
                            plan->bands.count * sizeof(face_band), "the pyramid", error));
    }
    plan->is_valid = true;
    return CLML_OK;
}

/* Limits the queue's capacity to its budget, and returns the fraction that remains. */
static double fit_queue(const face_job *job, sched_queue *queue)
{
    const size_t wanted = queue->capacity;
    const size_t fitting = job->program->budget.queue_bytes / queue->item_bytes;
    queue->capacity = size_min(wanted, size_max(fitting, 2) - 1); /* One less, for the header. */
    return (double)queue->capacity / (double)wanted;
}

static double fit_queues(face_job *job)
{
    return fmin(fit_queue(job, &job->survivors), fit_queue(job, &job->hits));
}

static clml_status start_job(face_job *job, face_program *program, const face_search *search,
                             clml_error *error)
{
    if (!job->stream) {
        TRY(rt_stream_create(program->scheduler.device, &job->stream, error));
        job->program = program;
        job->survivors = SCHED_QUEUE_INIT("surviving windows", face_survivor, FIRST_QUEUE_CAPACITY);
        job->hits = SCHED_QUEUE_INIT(HITS_PURPOSE, face_pass_hit, FIRST_QUEUE_CAPACITY);
    }
    fit_queues(job);
    job->search = search;
    job->has_image = false;
    job->pass = 0;
    /* Frames of one size share a plan. */
    if (!face_plan_matches(&job->plan, search)) {
        TRY(make_plan(job, SIZE_MAX, error));
    }
    return launch_pass(job, error);
}

face_labels face_label_hits(const face_pass_hit *hits, size_t count, uint32_t *labels)
{
    size_t clusters = 0;
    for (size_t i = 0; i < count; i++) {
        labels[i] = hits[i].parent < i ? labels[hits[i].parent] : clusters++;
    }
    return (face_labels){labels, clusters};
}

static clml_status collect_hits(face_job *job, face_found *out, clml_error *error)
{
    const void *items;
    size_t count;
    TRY(sched_queue_items(&job->hits, job->stream, &items, &count, error));
    const face_pass_hit *found = items;
    face_hit *added = array_extend(&out->hits, count, sizeof *added);
    if (!added) {
        return FAIL_MEMORY(error, HITS_PURPOSE);
    }
    const clml_cascade *cascade = job->program->cascade;
    const double unit = ldexp(1, cascade->stages[cascade->info.stage_count - 1].unit_exponent);
    for (size_t i = 0; i < count; i++) {
        const int32_t *box = found[i].box;
        added[i] = (face_hit){box[0], box[1], box[2], box[3], (float)((double)found[i].sum * unit)};
    }
    if (links_hits(job) && count <= job->program->max_linked_hits) {
        job->labels.count = 0;
        uint32_t *labels = array_extend(&job->labels, count, sizeof *labels);
        if (!labels) {
            return FAIL_MEMORY(error, HITS_PURPOSE);
        }
        out->labels = face_label_hits(found, count, labels);
    }
    return CLML_OK;
}

/* Runs after a queue overflowed and grew. If the queue now exceeds its budget, the search restarts
 * in smaller passes, down to one row of windows. */
static clml_status make_room(face_job *job, array *hits, clml_error *error)
{
    const face_pass *pass = current_pass(job);
    const face_band *band = (const face_band *)job->plan.bands.items + pass->first_band;
    const double part = pass->window_count > band->columns ? fit_queues(job) : 1;
    if (part == 1) {
        return CLML_OK;
    }
    job->pass = hits->count = 0;
    return make_plan(job, (size_t)((double)pass->window_count * part / 2), error);
}

static clml_status end_pass(face_job *job, face_found *found, clml_error *error)
{
    TRY(rt_finish(job->stream, error));
    const bool survivors_fit = sched_queue_check_fit(&job->survivors);
    const bool hits_fit = sched_queue_check_fit(&job->hits);
    if (!survivors_fit || !hits_fit) {
        return make_room(job, &found->hits, error);
    }
    job->pass++;
    return collect_hits(job, found, error);
}

static clml_status run_job(device_state *state, const face_search *search, face_found *found,
                           clml_error *error)
{
    face_job *job = &state->job;
    TRY(start_job(job, &state->program, search, error));
    while (job->pass < job->plan.passes.count) {
        TRY(end_pass(job, found, error));
        if (job->pass < job->plan.passes.count) {
            TRY(launch_pass(job, error));
            TRY(pipeline_check_cancelled(search->call, error));
        }
    }
    return CLML_OK;
}

static clml_status search_image(void *user, const face_search *search, face_found *found,
                                clml_error *error)
{
    device_state *state = user;
    const clml_status status = run_job(state, search, found, error);
    if (status != CLML_OK && state->job.stream) {
        rt_abandon(state->job.stream);
    }
    return status;
}

static void destroy_job(face_job *job)
{
    rt_stream_destroy(job->stream);
    face_plan_destroy(&job->plan);
    free(job->labels.items);
    rt_host_release(&job->rows);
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

static clml_status create(clml_context *context, const clml_cascade *cascade, size_t cascade_count,
                          void **out, clml_error *error)
{
    device_state *state = calloc(1, sizeof *state);
    *out = state;
    if (!state) {
        return FAIL_MEMORY(error, "a detector");
    }
    return face_program_create(&state->program, context, cascade, cascade_count, error);
}

static void release_buffers(void *user)
{
    device_state *state = user;
    destroy_job(&state->job);
    state->job = (face_job){0};
    face_program_set_budget(&state->program);
}

static void destroy(void *user)
{
    device_state *state = user;
    destroy_job(&state->job);
    face_program_destroy(&state->program);
    free(state);
}

static size_t image_room(const void *state)
{
    return ((const device_state *)state)->program.budget.image_bytes;
}

const face_backend FACE_DEVICE = {create, destroy, search_image, release_buffers, image_room};
