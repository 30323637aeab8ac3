#include "facedetect/video.h"

#include <inttypes.h>

#include "common/message.h"
#include "common/outputs.h"
#include "common/pipeline.h"
#include "common/stream.h"
#include "facedetect/report.h"

static const char *const VIDEO_ENDINGS[] = {".y4m", NULL};
static const output_kind VIDEO_OUTPUTS = {VIDEO_ENDINGS, VIDEO_ENDINGS};

enum {
    FRAMES_IN_WORK = 4 /* Reading, searching, drawing and writing. */
};

typedef struct video_job {
    const settings *given;
    const char *path;
    clml_video_reader *reader;
    const clml_video_info *video;
    bool has_read_failed;
    finder finder;
    clml_face_blur_queue *queue; /* With --blur. */
    clml_output *output;
    report report;
} video_job;

typedef struct frame_slot {
    clml_video_frame *frame;
    void *grey; /* Pinned memory. */
    findings found;
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} frame_slot;

static bool read_frame(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    video_job *job = job_data;
    frame_slot *slot = slot_data;
    if (job->has_read_failed) {
        return false;
    }
    findings_clear(&slot->found);
    clml_status status = clml_video_read(job->reader, &slot->frame, &slot->error);
    if (slot->frame && !slot->grey) {
        status =
            clml_pinned_alloc(job->finder.context, (size_t)job->video->width * job->video->height,
                              &slot->grey, &slot->error);
    }
    slot->is_sound = status == CLML_OK;
    job->has_read_failed = !slot->is_sound;
    return slot->frame || job->has_read_failed;
}

static bool make_grey(G_GNUC_UNUSED void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    const frame_slot *slot = slot_data;
    if (slot->is_sound) {
        clml_video_frame_to_gray(slot->frame, slot->grey, NULL);
    }
    return true;
}

static bool search_frame(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    video_job *job = job_data;
    frame_slot *slot = slot_data;
    const clml_image image = {slot->grey, job->video->width, job->video->height, job->video->width,
                              CLML_PIXEL_GRAY8};
    slot->is_sound = slot->is_sound &&
                     finder_search(&job->finder, &image, job->path, &slot->found, &slot->error);
    return true;
}

static bool outline_faces(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    const video_job *job = job_data;
    frame_slot *slot = slot_data;
    if (slot->is_sound && job->given->output && !job->given->blur) {
        const clml_face *chosen = job->given->choice == CHOOSE_ALL ? NULL : slot->found.chosen;
        slot->is_sound =
            clml_face_outline_frame(slot->frame, &slot->found.all, chosen, &slot->error) == CLML_OK;
    }
    return true;
}

/* Accepts NULL, which the blur queue gives while it delays a frame. */
static bool write_frame(video_job *job, const clml_video_frame *frame, clml_error *error)
{
    return !frame || clml_output_write(job->output, frame->encoded.data, frame->encoded.size,
                                       error) == CLML_OK;
}

/* With --blur, the slot's frame is exchanged for an earlier one. */
static bool pass_on(video_job *job, frame_slot *slot)
{
    if (job->queue &&
        (clml_face_blur_queue_add(job->queue, &slot->frame, &slot->found.all, &slot->error) !=
             CLML_OK ||
         clml_face_blur_queue_take(job->queue, false, &slot->frame, &slot->error) != CLML_OK)) {
        return false;
    }
    return !job->given->output || write_frame(job, slot->frame, &slot->error);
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
    clml_video_frame_free(slot->frame);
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

/* The frames still in the queue are written even if a later one could not be read. */
static bool flush_queue(video_job *job, clml_error *error)
{
    for (bool has_more = true; has_more;) {
        clml_video_frame *frame = NULL;
        const bool is_written =
            clml_face_blur_queue_take(job->queue, true, &frame, error) == CLML_OK &&
            write_frame(job, frame, error);
        has_more = frame != NULL;
        clml_video_frame_free(frame);
        if (!is_written) {
            return false;
        }
    }
    return true;
}

static void blur_frames(video_job *job)
{
    clml_error error;
    if (clml_face_blur_queue_create(job->video, job->given->hold_frames, &job->given->margin,
                                    &job->queue, &error) != CLML_OK) {
        report_failure(&job->report, error.message);
        return;
    }
    const clml_face_blur_queue_info *info = clml_face_blur_queue_get_info(job->queue);
    if (info->delay_frames < info->hold_frames) {
        message_note("%s: faces are carried back over only %" PRIu64 " frames, which take 1 GiB",
                     stream_name(job->path), info->delay_frames);
    }
    run_frames(job);
    const bool is_writable = clml_output_status(job->output, NULL) == CLML_OK;
    if (is_writable && !flush_queue(job, &error)) {
        report_failure(&job->report, error.message);
    } else if (is_writable && info->unblurred_count > 0) {
        message_note("%s: no face in %" PRIu64 " of %" PRIu64
                     " frames, the first being frame %" PRIu64,
                     stream_name(job->path), info->unblurred_count, info->taken_count,
                     info->first_unblurred);
    }
    clml_face_blur_queue_destroy(job->queue);
}

/* False if the output failed. A frame that fails is reported by the pipeline. */
static bool run_frames_into(video_job *job, const char *path, clml_error *error)
{
    if (clml_output_create(path, 0, &job->output, error) != CLML_OK) {
        return false;
    }
    const clml_bytes *header = &job->video->header;
    const bool has_header =
        clml_output_write(job->output, header->data, header->size, error) == CLML_OK;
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

bool video_is_next(FILE *stream)
{
    return stream_peek(stream) == 'Y';
}

exit_status video_run(const settings *given, const inputs *sources, FILE *stream)
{
    video_job job = {.given = given, .path = sources->paths->pdata[0], .report = {.given = given}};
    clml_error error;
    const bool is_open =
        clml_video_reader_create(stream_name(job.path), stream, given->decoding.max_pixels,
                                 &job.reader, &error) == CLML_OK;
    job.video = clml_video_reader_get_info(job.reader);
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
    clml_video_reader_destroy(job.reader);
    return status;
}
