/* Delays a video's frames until the tracker knows what to blur in them. */
#include <clml/face_tracker.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "face/io/cover.h"
#include "face/io/edit.h"
#include "image/video_scenes.h"

enum {
    ASSUMED_FRAME_RATE = 25,
    MIN_DEFAULT_HOLD = 12,
    MAX_DEFAULT_HOLD = 240,
    MAX_QUEUED_BYTES = 1 << 30,
    FRAME_OVERHEAD_BYTES = 1200, /* A frame's struct and FRAME line, and its link in the queue. */
};

/* The tracker knows boxes alone, so a frame keeps the poses of its own faces. */
typedef struct queued_frame {
    clml_video_frame *frame;
    array faces;
    array poses;
} queued_frame;

static void free_queued(void *user)
{
    queued_frame *queued = user;
    if (queued) {
        clml_video_frame_free(queued->frame);
        free(queued->faces.items);
        free(queued->poses.items);
        free(queued);
    }
}

static bool add_face(queued_frame *queued, clml_face face, clml_face_pose pose)
{
    return array_add(&queued->poses, &pose, 1, sizeof pose) &&
           array_add(&queued->faces, &face, 1, sizeof face);
}

static bool add_predicted(queued_frame *queued, const clml_faces *boxes)
{
    const size_t own_count = queued->faces.count;
    for (size_t i = 0; i < boxes->count; i++) {
        clml_face box = boxes->faces[i];
        box.neighbors = 0;
        const clml_face *own = queued->faces.items;
        bool is_own = false;
        for (size_t j = 0; !is_own && j < own_count; j++) {
            is_own = memcmp(&own[j], &box, offsetof(clml_face, neighbors)) == 0;
        }
        if (!is_own && !add_face(queued, box, face_pose_of(boxes, i))) {
            return false;
        }
    }
    return true;
}

struct clml_face_blur_queue {
    clml_face_blur_queue_info info;
    const clml_video_info *video;
    clml_face_blur_options options;
    clml_face_tracker *tracker;
    video_scenes scenes;
    GQueue frames;       /* queued_frame, oldest first */
    queued_frame *taken; /* The last, without its frame. It owns the lists of `covered`. */
    clml_faces covered;
};

clml_status clml_face_blur_queue_create(const clml_video_info *video, uint64_t hold_frames,
                                        const clml_face_blur_options *options,
                                        clml_face_blur_queue **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(video, error);
    if (hold_frames == CLML_FACE_HOLD_DEFAULT) {
        const double rate =
            video->frames_per_second > 0 ? video->frames_per_second : ASSUMED_FRAME_RATE;
        hold_frames = lround(CLAMP(rate, MIN_DEFAULT_HOLD, MAX_DEFAULT_HOLD));
    }
    const size_t capacity = MAX_QUEUED_BYTES / (video->frame_bytes + FRAME_OVERHEAD_BYTES);
    clml_face_blur_queue queue = {.info.hold_frames = hold_frames,
                                  .info.delay_frames = MIN(2 * hold_frames, capacity),
                                  .video = video,
                                  .scenes.window =
                                      CLAMP(hold_frames, SCENE_MIN_WINDOW, SCENE_MAX_WINDOW)};
    TRY(face_read_blur_options(options, &queue.options, error));
    TRY(clml_face_tracker_create(video->width, video->height, hold_frames, &queue.tracker, error));
    *out = duplicate_bytes(&queue, sizeof queue);
    if (!*out) {
        clml_face_tracker_destroy(queue.tracker);
        return FAIL_MEMORY(error, "a queue of frames");
    }
    (*out)->info.covered = &(*out)->covered;
    return CLML_OK;
}

void clml_face_blur_queue_destroy(clml_face_blur_queue *queue)
{
    if (queue) {
        g_queue_clear_full(&queue->frames, free_queued);
        free_queued(queue->taken);
        clml_face_tracker_destroy(queue->tracker);
        free(queue);
    }
}

const clml_face_blur_queue_info *clml_face_blur_queue_get_info(const clml_face_blur_queue *queue)
{
    return queue ? &queue->info : NULL;
}

clml_status clml_face_blur_queue_add(clml_face_blur_queue *queue, clml_video_frame **frame,
                                     const clml_faces *found, clml_error *error)
{
    REQUIRE(queue, error);
    REQUIRE(frame, error);
    if (!*frame || (*frame)->video != queue->video) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the frame is NULL, or comes from another video");
    }
    TRY(face_check_covers(found, queue->video->width, queue->video->height, error));
    queued_frame *queued = calloc(1, sizeof *queued);
    bool has_memory = queued != NULL;
    for (size_t i = 0; has_memory && i < found->count; i++) {
        has_memory = add_face(queued, found->faces[i], face_pose_of(found, i));
    }
    const clml_status status = has_memory ? clml_face_tracker_add(queue->tracker, found, error)
                                          : FAIL_MEMORY(error, "a frame's faces");
    if (status != CLML_OK) {
        free_queued(queued);
        return status;
    }
    const uint64_t cut = video_scenes_add(&queue->scenes, *frame);
    if (cut > 0) {
        clml_face_tracker_cut(queue->tracker, cut, NULL); /* Without the cut, more is covered. */
    }
    queued->frame = g_steal_pointer(frame);
    g_queue_push_tail(&queue->frames, queued);
    return CLML_OK;
}

clml_status clml_face_blur_queue_take(clml_face_blur_queue *queue, bool has_ended,
                                      clml_video_frame **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(queue, error);
    clml_face_blur_queue_info *info = &queue->info;
    if (queue->frames.length <= (has_ended ? 0 : info->delay_frames)) {
        return CLML_OK;
    }
    clml_faces *boxes = NULL;
    TRY(clml_face_tracker_take(queue->tracker, &boxes, error));
    queue->covered = (clml_faces){0};
    free_queued(queue->taken);
    queued_frame *taken = queue->taken = g_queue_pop_head(&queue->frames);
    const bool has_memory = add_predicted(taken, boxes);
    clml_faces_free(boxes);
    if (!has_memory) {
        return FAIL_MEMORY(error, "a frame's faces");
    }
    queue->covered = (clml_faces){taken->faces.count, taken->faces.items, taken->poses.items};
    *out = g_steal_pointer(&taken->frame);
    face_blur_frame(*out, &queue->covered, &queue->options);
    if (queue->covered.count == 0 && info->unblurred_count++ == 0) {
        info->first_unblurred = info->taken_count;
    }
    info->taken_count++;
    return CLML_OK;
}
