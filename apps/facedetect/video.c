#include "facedetect/video.h"

#include "common/message.h"
#include "common/outputs.h"
#include "common/pipeline.h"
#include "facedetect/blur_queue.h"
#include "facedetect/mark.h"
#include "facedetect/report.h"
#include "facedetect/y4m.h"

static const char *const VIDEO_ENDINGS[] = {".y4m", NULL};
static const output_kind VIDEO_OUTPUTS = {VIDEO_ENDINGS, VIDEO_ENDINGS};

enum {
    FRAMES_IN_WORK = 4 /* Reading, searching, drawing and writing. */
};

typedef struct video_job {
    const settings *given;
    const char *path;
    y4m_reader reader;
    bool has_read_failed;
    finder finder;
    blur_queue queue; /* With --blur. */
    clml_output *output;
    report report;
} video_job;

typedef struct frame_slot {
    uint8_t *frame;
    void *grey; /* Pinned memory. */
    y4m_line line;
    findings found;
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} frame_slot;

static bool allocate(const video_job *job, frame_slot *slot)
{
    const canvas *luma = &job->reader.planes[LAYER_Y];
    if (!slot->grey && clml_pinned_alloc(job->finder.context, (size_t)luma->width * luma->height,
                                         &slot->grey, &slot->error) != CLML_OK) {
        return false;
    }
    slot->frame = slot->frame ? slot->frame : g_try_malloc(job->reader.frame_bytes);
    return slot->frame || FAIL(&slot->error, "%s: out of memory for a frame", job->reader.name);
}

static bool read_frame(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    video_job *job = job_data;
    frame_slot *slot = slot_data;
    if (job->has_read_failed || y4m_has_ended(&job->reader)) {
        return false;
    }
    findings_clear(&slot->found);
    slot->is_sound =
        allocate(job, slot) && y4m_read_frame(&job->reader, &slot->line, slot->frame, &slot->error);
    job->has_read_failed = !slot->is_sound;
    return true;
}

static bool make_grey(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    const video_job *job = job_data;
    const frame_slot *slot = slot_data;
    if (slot->is_sound) {
        y4m_to_grey(&job->reader, slot->frame, slot->grey);
    }
    return true;
}

static bool search_frame(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    video_job *job = job_data;
    frame_slot *slot = slot_data;
    const canvas *luma = &job->reader.planes[LAYER_Y];
    const clml_image image = {slot->grey, luma->width, luma->height, luma->width, CLML_PIXEL_GRAY8};
    slot->is_sound = slot->is_sound &&
                     finder_search(&job->finder, &image, job->path, &slot->found, &slot->error);
    return true;
}

static bool outline_faces(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    const video_job *job = job_data;
    const frame_slot *slot = slot_data;
    if (!slot->is_sound || !job->given->output || job->given->blur) {
        return true;
    }
    const mark_layer first = job->reader.range == Y4M_RANGE_FULL ? LAYER_FULL_Y : LAYER_Y;
    for (size_t i = 0; i < job->reader.plane_count; i++) {
        const canvas plane = y4m_plane(&job->reader, slot->frame, i);
        mark_boxes(&plane, (mark_layer)(first + i), &slot->found, job->given->choice);
    }
    return true;
}

static bool write_frame(void *job_data, const y4m_line *line, const uint8_t *frame,
                        clml_error *error)
{
    video_job *job = job_data;
    return clml_output_write(job->output, line->text, line->length, error) == CLML_OK &&
           clml_output_write(job->output, frame, job->reader.frame_bytes, error) == CLML_OK;
}

static bool pass_on(video_job *job, frame_slot *slot)
{
    if (job->given->blur) {
        return blur_queue_add(&job->queue, &slot->line, &slot->frame, &slot->found.all,
                              &slot->error);
    }
    return !job->given->output || write_frame(job, &slot->line, slot->frame, &slot->error);
}

static bool deliver_frame(void *job_data, void *slot_data, size_t index)
{
    video_job *job = job_data;
    frame_slot *slot = slot_data;
    if (!slot->is_sound || !pass_on(job, slot)) {
        report_failure(&job->report, slot->error.message);
        return false;
    }
    if (!report_frame(&job->report, &slot->found, job->path, index)) {
        return false;
    }
    progress_show(index + 1, 0, "frames");
    const bool is_answered = job->given->query && job->report.has_face && !job->given->output;
    return !is_answered;
}

static void clear_slot(void *job_data, void *slot_data)
{
    const video_job *job = job_data;
    frame_slot *slot = slot_data;
    findings_clear(&slot->found);
    g_free(slot->frame);
    clml_pinned_free(job->finder.context, slot->grey);
}

static void run_frames(video_job *job)
{
    static const pipeline_stage stages[] = {
        {STAGE_IN_ORDER, read_frame},    {STAGE_PARALLEL, make_grey},
        {STAGE_IN_ORDER, search_frame},  {STAGE_PARALLEL, outline_faces},
        {STAGE_IN_ORDER, deliver_frame},
    };
    pipeline_run(&(pipeline){
        .stages = stages,
        .stage_count = G_N_ELEMENTS(stages),
        .item_count = SIZE_MAX,
        .thread_count = job->given->thread_count ? job->given->thread_count : FRAMES_IN_WORK,
        .job = job,
        .slot_bytes = sizeof(frame_slot),
        .clear_slot = clear_slot,
    });
}

/* The frames that still wait are written after a failure too. */
static void blur_frames(video_job *job)
{
    clml_error error;
    bool is_fine = blur_queue_open(&job->queue, job->given, &job->reader, write_frame, job, &error);
    if (is_fine) {
        run_frames(job);
        is_fine = blur_queue_finish(&job->queue, &error);
    }
    if (!is_fine) {
        report_failure(&job->report, error.message);
    }
    blur_queue_clear(&job->queue);
}

/* False if the output failed. A frame that fails is reported by the pipeline. */
static bool run_frames_into(video_job *job, const char *path, clml_error *error)
{
    if (clml_output_create(path, 0, &job->output, error) != CLML_OK) {
        return false;
    }
    const y4m_line *header = &job->reader.header;
    const bool has_header =
        clml_output_write(job->output, header->text, header->length, error) == CLML_OK;
    if (has_header && job->given->blur) {
        blur_frames(job);
    } else if (has_header) {
        run_frames(job);
    }
    if (has_header && !job->report.has_failed) {
        return clml_output_finish(job->output, CLML_OK, error) == CLML_OK;
    }
    clml_output_destroy(job->output);
    return has_header;
}

static exit_status search_video(video_job *job, const outputs *plan)
{
    bool is_ready = finder_load(&job->finder, job->given);
    if (is_ready) {
        finder_expect(&job->finder, NULL);
        is_ready = finder_open(&job->finder, 1);
    }
    clml_error error;
    if (is_ready && !plan->paths) {
        run_frames(job);
    } else if (is_ready && !(outputs_prepare(plan, plan->paths->pdata[0], &error) &&
                             run_frames_into(job, plan->paths->pdata[0], &error))) {
        report_failure(&job->report, error.message);
    }
    finder_close(&job->finder);
    return is_ready ? report_status(&job->report) : job->finder.status;
}

exit_status video_run(const settings *given, const inputs *sources, FILE *stream)
{
    video_job job = {.given = given, .path = sources->paths->pdata[0], .report = {.given = given}};
    clml_error error;
    const bool is_open =
        y4m_open(&job.reader, stream, job.path, given->decoding.max_pixels, &error);
    if (is_open && given->crop) {
        cli_refuse("--crop takes images, not video; save the frames as images with ffmpeg");
    }
    outputs plan = {0};
    exit_status status = STATUS_FAILED;
    if (is_open &&
        (!given->output || settings_plan_outputs(given, sources, &VIDEO_OUTPUTS, &plan, &error))) {
        status = search_video(&job, &plan);
    } else {
        message_error("%s", error.message);
    }
    outputs_clear(&plan);
    return status;
}
