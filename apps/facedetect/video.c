/* facedetect on one YUV4MPEG2 video. A few frame slots circulate through the pipeline. Its threads
 * read and search the frames, while the main thread writes and prints them in order. So a live
 * stream's results never wait for its next frame. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "common/message.h"
#include "common/path.h"
#include "facedetect/job.h"

static const char *const VIDEO_EXTENSIONS[] = {".y4m", NULL};
static const output_kind VIDEO_OUTPUTS = {VIDEO_EXTENSIONS, VIDEO_EXTENSIONS};

enum {
    HOST_SLOTS = 3 /* For reading, drawing and writing. Each device adds one. */
};

typedef struct video_job {
    face_job *job;
    const char *name; /* For messages. */
    clml_video_reader *reader;
    const clml_video_info *info;
    clml_face_blur_queue *queue; /* With --blur. */
    clml_output *output;         /* With -o. */
    atomic_bool has_ended;       /* No more frames are read. */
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
        video->has_ended ? CLML_OK : clml_video_read(video->reader, &slot->frame, error);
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
    return (picture_info){0, (int64_t)index, video->info->width, video->info->height, 1};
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
static bool write_frame(const video_job *video, clml_video_frame **frame, const clml_faces *found,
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
            return CLI_FAIL(error, "%s: stopped, since the boxes cannot be printed", video->name);
        }
    }
    return !video->output || !*frame ||
           clml_output_write(video->output, (*frame)->encoded.data, (*frame)->encoded.size,
                             error) == CLML_OK;
}

/* Returns false on a failure that is not reported yet. */
static bool search_frames(video_job *video, clml_pipeline *pipeline, frame_slot *slots,
                          size_t slot_count, clml_error *error)
{
    face_job *job = video->job;
    for (uint64_t submitted = 0;;) {
        if (clml_pipeline_submit_path(pipeline, video->name, &slots[submitted++ % slot_count],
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
        if ((!prints_covers(video) && !print_faces(job, &info, slot->kept)) ||
            (job->options->query && job->has_face && !video->output)) {
            return true;
        }
        progress_show(item->index + 1, 0, "frames");
    }
}

static bool open_output(video_job *video, clml_error *error)
{
    const face_job *job = video->job;
    const char *path = job->plan[0];
    const clml_bytes *header = &video->info->header;
    if (!outputs_prepare(path, error) ||
        clml_output_create(path, 0, &video->output, error) != CLML_OK ||
        clml_output_write(video->output, header->data, header->size, error) != CLML_OK) {
        return false;
    }
    if (job->options->blur &&
        clml_face_blur_queue_create(video->info, job->options->hold_frames, &job->options->cover,
                                    &video->queue, error) != CLML_OK) {
        return false;
    }
    const clml_face_blur_queue_info *blur = clml_face_blur_queue_get_info(video->queue);
    if (blur && blur->delay_frames < blur->hold_frames) {
        message_note("%s: a face is blurred for only %" PRIu64
                     " frames before it is found, because more would take over 1 GiB",
                     video->name, blur->delay_frames);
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
        message_note("%s: no face in %" PRIu64 " of %" PRIu64
                     " frames, the first being frame %" PRIu64,
                     video->name, blur->unblurred_count, blur->taken_count, blur->first_unblurred);
    }
    return video->job->has_failed ||
           clml_output_finish(g_steal_pointer(&video->output), CLML_OK, error) == CLML_OK;
}

static size_t count_slots(const face_job *job)
{
    size_t device_count = 1;
    while (clml_context_member(job->context, device_count)) {
        device_count++;
    }
    const size_t thread_limit = job->options->common.thread_limit;
    return thread_limit ? thread_limit : HOST_SLOTS + device_count;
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
    if (status == STATUS_DONE && ((job->options->output && !open_output(video, &error)) ||
                                  !search_frames(video, pipeline, slots, slot_count, &error))) {
        job_fail(job, error.message);
    }
    video->has_ended = true;
    clml_pipeline_destroy(pipeline); /* Its threads use the slots. */
    for (size_t i = 0; i < slot_count; i++) {
        clml_video_frame_free(slots[i].frame);
        g_free(slots[i].listed);
        clml_pinned_free(job->context, slots[i].pixels);
    }
    g_free(slots);
    if (video->output && clml_output_status(video->output, NULL) == CLML_OK &&
        !close_output(video, &error)) {
        job_fail(job, error.message);
    }
    return status;
}

exit_status run_video(face_job *job)
{
    video_job video = {.job = job, .name = path_name(job->sources->paths->pdata[0])};
    clml_error error;
    if (clml_video_reader_create(video.name, job->only_stream, job->options->decoding.max_pixels,
                                 &video.reader, &error) != CLML_OK) {
        job_fail(job, error.message);
        return STATUS_FAILED;
    }
    if (job->options->crop) {
        cli_refuse("--crop takes images, not video; save the frames as images with ffmpeg");
    }
    if (job->options->sheet_path) {
        cli_refuse("--sheet takes images, not video; watch the output instead");
    }
    video.info = clml_video_reader_get_info(video.reader);
    g_mutex_init(&video.lock);
    g_cond_init(&video.has_read);
    const exit_status status =
        job_prepare(job, &VIDEO_OUTPUTS) ? search_video(&video) : STATUS_FAILED;
    g_cond_clear(&video.has_read);
    g_mutex_clear(&video.lock);
    clml_output_destroy(video.output);
    clml_face_blur_queue_destroy(video.queue);
    clml_video_reader_destroy(video.reader);
    return status;
}
