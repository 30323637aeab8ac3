/* facedetect on videos, one after another. A few frame slots circulate through the pipeline. Its
 * threads decode and search the frames, while the main thread encodes and prints them in order. So
 * a live stream's results never wait for its next frame. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "common/message.h"
#include "common/path.h"
#include "facedetect/job.h"
#include "facedetect/video_file.h"

enum {
    HOST_SLOTS = 3,   /* For reading, drawing and writing. */
    DEVICE_SLOTS = 3, /* A GPU searches one frame while the host sorts the boxes of others. */
};

typedef struct video_job {
    face_job *job;
    size_t input; /* An index into the job's sources. */
    video_file file;
    const clml_video_info *info;
    clml_face_blur_queue *queue; /* With --blur. */
    bool has_failed;             /* The failure has been reported. */
    bool is_unwritable;
    atomic_bool has_ended; /* No more frames are read. */
    GMutex lock;
    GCond has_read;
    uint64_t next_to_read; /* The index of the item whose turn it is. `lock` guards it. */
} video_job;

typedef struct frame_slot {
    clml_video_frame *frame;
    void *pixels;       /* Pinned memory. */
    clml_faces *listed; /* With --boxes. */
    const clml_faces *all;
    clml_faces kept;
} frame_slot;

/* After the last frame, the item gets no image. */
static clml_status load_frame(clml_pipeline_item *item, void *user, clml_error *error)
{
    video_job *video = user;
    frame_slot *slot = item->user;
    const uint32_t width = video->info->width;
    const uint32_t height = video->info->height;
    const clml_pixel_format format = video->job->options->decoding.format;
    g_mutex_lock(&video->lock);
    while (video->next_to_read != item->index) {
        g_cond_wait(&video->has_read, &video->lock);
    }
    clml_status status =
        video->has_ended ? CLML_OK : clml_video_read(video->file.reader, &slot->frame, error);
    const bool has_frame = !video->has_ended && slot->frame;
    if (!has_frame) {
        video->has_ended = true;
    } else if (!slot->pixels) {
        status = clml_pinned_alloc(video->job->context, clml_pixel_bytes(format) * width * height,
                                   &slot->pixels, error);
    }
    video->next_to_read++;
    g_cond_broadcast(&video->has_read);
    g_mutex_unlock(&video->lock);
    if (!has_frame || status != CLML_OK) {
        return status;
    }
    item->image = (clml_image){slot->pixels, width, height, 0, format};
    return format == CLML_PIXEL_RGB ? clml_video_frame_to_rgb(slot->frame, slot->pixels, error)
                                    : clml_video_frame_to_gray(slot->frame, slot->pixels, error);
}

static picture_info describe_frame(const video_job *video, uint64_t index)
{
    return (picture_info){video->input, (int64_t)index, video->info->width, video->info->height,
                          video->file.orientation};
}

/* Then the predicted faces are printed too, so that --boxes can repeat the run. */
static bool prints_covers(const video_job *video)
{
    return video->queue && video->job->options->common.json && !video->job->options->keeps_one;
}

static clml_status process_frame(clml_pipeline_item *item, void *user, clml_error *error)
{
    const face_job *job = ((const video_job *)user)->job;
    frame_slot *slot = item->user;
    if (!item->image.data) {
        return CLML_OK;
    }
    const picture_info info = describe_frame(user, item->index);
    g_free(slot->listed);
    slot->listed = job->boxes ? boxes_find(job, &info, error) : NULL;
    slot->all = job->boxes ? slot->listed : item->output;
    if (!slot->all) {
        return CLML_ERROR_IO;
    }
    const clml_status status = job_choose(job, &item->image, slot->all, &slot->kept, error);
    if (status != CLML_OK || !job->options->output || job->options->blur) {
        return status;
    }
    return clml_face_outline_frame(slot->frame, slot->all,
                                   job->options->keeps_one ? slot->kept.faces : NULL, error);
}

/* With --blur, this first exchanges the frame for the oldest one that is ready, if any. `found` is
 * NULL once the video has ended. */
static bool write_frame(video_job *video, clml_video_frame **frame, const clml_faces *found,
                        clml_error *error)
{
    if (video->queue && found &&
        clml_face_blur_queue_add(video->queue, frame, found, error) != CLML_OK) {
        return false;
    }
    if (video->queue && clml_face_blur_queue_take(video->queue, !found, frame, error) != CLML_OK) {
        return false;
    }
    if (*frame && prints_covers(video)) {
        const clml_face_blur_queue_info *blur = clml_face_blur_queue_get_info(video->queue);
        const picture_info info = describe_frame(video, blur->taken_count - 1);
        if (!print_faces(video->job, &info, *blur->covered)) {
            return CLI_FAIL(error, "%s: stopped, since the boxes cannot be printed",
                            video->file.name);
        }
    }
    video->is_unwritable =
        video->file.output && *frame && !video_file_write(&video->file, *frame, error);
    return !video->is_unwritable;
}

static void fail(video_job *video, const clml_error *error)
{
    job_fail(video->job, error->message);
    video->has_failed = true;
}

/* The first frame's time is left out of the speed, since it includes compiling the kernels. */
static void show_progress(const video_job *video, progress_start *start, uint64_t done)
{
    if (done == 1) {
        *start = (progress_start){done, g_get_monotonic_time()};
    }
    if (done == 1 || done > video->info->frame_count) {
        progress_show(done, 0, "frames");
    } else {
        progress_show_timed(start, done, video->info->frame_count, "frames");
    }
}

/* Returns false on a failure that is not reported yet. */
static bool search_frames(video_job *video, clml_pipeline *pipeline, frame_slot *slots,
                          size_t slot_count, clml_error *error)
{
    face_job *job = video->job;
    progress_start start = {0};
    for (uint64_t submitted = 0;;) {
        if (clml_pipeline_submit_path(pipeline, video->file.name, &slots[submitted++ % slot_count],
                                      error) != CLML_OK) {
            return false;
        }
        if (submitted < slot_count) {
            continue;
        }
        clml_pipeline_item *item = NULL;
        const clml_status status = clml_pipeline_take(pipeline, &item, error);
        if (status != CLML_OK || !item->image.data) {
            return status == CLML_OK;
        }
        frame_slot *slot = item->user;
        if (!write_frame(video, &slot->frame, slot->all, error)) {
            return false;
        }
        const picture_info info = describe_frame(video, item->index);
        video->has_failed = !prints_covers(video) && !print_faces(job, &info, slot->kept);
        if (video->has_failed || (job->options->query && job->has_face && !video->file.output)) {
            return true;
        }
        show_progress(video, &start, item->index + 1);
    }
}

static bool open_video(video_job *video, FILE *stream, clml_error *error)
{
    const face_job *job = video->job;
    if (!video_file_open(&video->file, stream, job->plan ? job->plan[video->input] : NULL,
                         job->options, error)) {
        return false;
    }
    video->info = clml_video_reader_get_info(video->file.reader);
    if (job->options->blur &&
        clml_face_blur_queue_create(video->info, job->options->hold_frames, &job->options->cover,
                                    &video->queue, error) != CLML_OK) {
        return false;
    }
    const clml_face_blur_queue_info *blur = clml_face_blur_queue_get_info(video->queue);
    if (blur && blur->delay_frames < blur->hold_frames) {
        message_note("%s: a face is blurred for only %" PRIu64
                     " frames before it is found, because more would take over 1 GiB",
                     video->file.name, blur->delay_frames);
    }
    return true;
}

/* The frames that --blur still delays are written even if a later one could not be read. */
static bool close_output(video_job *video, clml_error *error)
{
    for (bool has_more = video->queue != NULL; has_more;) {
        clml_video_frame *frame = NULL;
        const bool is_written = write_frame(video, &frame, NULL, error);
        has_more = frame != NULL;
        clml_video_frame_free(frame);
        if (!is_written) {
            return false;
        }
    }
    const clml_face_blur_queue_info *blur = clml_face_blur_queue_get_info(video->queue);
    if (blur && blur->unblurred_count > 0) {
        message_note(
            "%s: no face in %" PRIu64 " of %" PRIu64 " frames, the first being frame %" PRIu64,
            video->file.name, blur->unblurred_count, blur->taken_count, blur->first_unblurred);
    }
    return video->has_failed || video_file_finish(&video->file, error);
}

static size_t count_slots(const face_job *job)
{
    size_t device_count = 1;
    while (clml_context_member(job->context, device_count)) {
        device_count++;
    }
    const size_t thread_limit = job->options->common.thread_limit;
    return thread_limit ? thread_limit : HOST_SLOTS + DEVICE_SLOTS * device_count;
}

static exit_status search_video(video_job *video)
{
    face_job *job = video->job;
    clml_pipeline_options options = CLML_PIPELINE_OPTIONS_INIT;
    options.load = load_frame;
    options.process = process_frame;
    options.user = video;
    clml_pipeline *pipeline = NULL;
    clml_error error;
    if (clml_pipeline_create(&options, &pipeline, &error) != CLML_OK) {
        job_fail(job, error.message);
        return STATUS_FAILED;
    }
    const exit_status status = job_start(job, &(clml_job){.seconds = INFINITY}, pipeline);
    const size_t slot_count = count_slots(job);
    frame_slot *slots = g_new0(frame_slot, slot_count);
    if (status == STATUS_DONE && !search_frames(video, pipeline, slots, slot_count, &error)) {
        fail(video, &error);
    }
    video->has_ended = true;
    clml_pipeline_destroy(pipeline); /* Its threads use the slots. */
    for (size_t i = 0; i < slot_count; i++) {
        clml_video_frame_free(slots[i].frame);
        g_free(slots[i].listed);
        clml_pinned_free(job->context, slots[i].pixels);
    }
    g_free(slots);
    if (status == STATUS_DONE && video->file.output && !video->is_unwritable &&
        !close_output(video, &error)) {
        fail(video, &error);
    }
    return status;
}

static exit_status run_video(face_job *job, size_t input)
{
    const char *path = job->sources->paths->pdata[input];
    video_job video = {.job = job, .input = input, .file.name = path_name(path)};
    g_mutex_init(&video.lock);
    g_cond_init(&video.has_read);
    clml_error error;
    FILE *stream = job->only_stream ? job->only_stream : path_open(path, &error);
    exit_status status = STATUS_DONE;
    if (stream && open_video(&video, stream, &error)) {
        status = search_video(&video);
    } else {
        fail(&video, &error);
    }
    g_cond_clear(&video.has_read);
    g_mutex_clear(&video.lock);
    clml_face_blur_queue_destroy(video.queue);
    video_file_clear(&video.file);
    if (!job->only_stream) {
        path_close(stream);
    }
    return status;
}

exit_status run_videos(face_job *job)
{
    if (job->options->crop) {
        cli_refuse("--crop takes images, not video; save the frames as images with ffmpeg");
    }
    if (job->options->sheet_path && job->only_stream) {
        cli_refuse("--sheet takes images, not video; watch the output instead");
    }
    if (job->options->sheet_path) {
        message_warning("the contact sheet shows no video; watch those outputs instead");
    }
    const bool is_y4m = job->only_stream && media_is_y4m_next(job->only_stream);
    exit_status status =
        job_prepare(job, is_y4m ? &Y4M_OUTPUTS : &VIDEO_OUTPUTS) ? STATUS_DONE : STATUS_FAILED;
    for (size_t i = 0; status == STATUS_DONE && i < job->sources->paths->len; i++) {
        status = run_video(job, i);
    }
    return status;
}
