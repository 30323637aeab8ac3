/* Crops, outlines and blurs faces in images and in video frames. */
#include <clml/face_edit.h>
#include <clml/face_tracker.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"
#include "face/model/group.h"
#include "image/draw.h"
#include "image/pixels.h"

enum {
    MOSAIC_CELLS = 6,           /* Along a side: too few to recognise a face of any size. */
    PIXELS_PER_LINE_UNIT = 500, /* Lines thicken with the image, to stay visible in a thumbnail. */
    ASSUMED_FRAME_RATE = 25,
    MIN_DEFAULT_HOLD = 12,
    MAX_DEFAULT_HOLD = 240,
    MAX_QUEUED_BYTES = 1 << 30,
    FRAME_OVERHEAD_BYTES = 1200, /* A frame's struct and FRAME line, and its link in the queue. */
};

typedef enum colour_space {
    SPACE_LIMITED_YUV, /* BT.601 */
    SPACE_FULL_YUV,    /* Its Y also serves for grey images. */
    SPACE_RGB,
    SPACE_BGR,
    SPACE_COUNT,
} colour_space;

/* A colour's value in each channel of an image, or in each plane of a frame. */
typedef uint8_t ink[SPACE_COUNT][CANVAS_MAX_CHANNELS];

static const ink BLACK = {{16, 128, 128, 255}, {0, 128, 128, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
static const ink WHITE = {
    {235, 128, 128, 255}, {255, 128, 128, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}};
static const ink YELLOW = {
    {210, 16, 146, 255}, {226, 1, 149, 255}, {255, 255, 0, 255}, {0, 255, 255, 255}};

/* An image, which has one plane, or a video frame. */
typedef struct surface {
    canvas planes[CANVAS_MAX_CHANNELS];
    size_t plane_count;
    colour_space space;
} surface;

static clml_status surface_of_image(const clml_image *image, surface *out, clml_error *error)
{
    static const colour_space SPACES[] = {[CLML_PIXEL_GRAY8] = SPACE_FULL_YUV,
                                          [CLML_PIXEL_RGB] = SPACE_RGB,
                                          [CLML_PIXEL_BGR] = SPACE_BGR,
                                          [CLML_PIXEL_RGBA] = SPACE_RGB,
                                          [CLML_PIXEL_BGRA] = SPACE_BGR};
    clml_image view;
    TRY(pixels_check(image, &view, error));
    *out = (surface){{canvas_of_image(&view)}, 1, SPACES[view.format]};
    return CLML_OK;
}

static surface surface_of_frame(const clml_video_frame *frame)
{
    const clml_video_info *video = frame->video;
    surface target = {.plane_count = video->plane_count,
                      .space =
                          video->range == CLML_RANGE_FULL ? SPACE_FULL_YUV : SPACE_LIMITED_YUV};
    for (size_t i = 0; i < target.plane_count; i++) {
        target.planes[i] = canvas_of_image(&frame->planes[i]);
        target.planes[i].shift_x = i > 0 ? video->chroma_shift_x : 0;
        target.planes[i].shift_y = i > 0 ? video->chroma_shift_y : 0;
    }
    return target;
}

static clml_status read_margin(const clml_extent *given, clml_extent *margin, clml_error *error)
{
    *margin = given ? *given : (clml_extent){0};
    if (margin->width >= 0 && margin->width <= INT32_MAX && margin->height >= 0 &&
        margin->height <= INT32_MAX) {
        return CLML_OK;
    }
    return FAIL(error, CLML_ERROR_ARGUMENT, "the margin is %g by %g; it must be from 0 to %d",
                margin->width, margin->height, INT32_MAX);
}

static rect box_of(const clml_face *face)
{
    return (rect){face->x, face->y, (int64_t)face->x + face->width,
                  (int64_t)face->y + face->height};
}

/* The face's box with the margin on every side, clipped to the image. */
static rect region_of(const clml_face *face, clml_extent margin, uint32_t width, uint32_t height)
{
    const double x = margin.is_percentage ? margin.width * face->width / 100 : margin.width;
    const double y = margin.is_percentage ? margin.height * face->height / 100 : margin.height;
    return rect_intersect(rect_grow(box_of(face), llround(x), llround(y)),
                          (rect){0, 0, width, height});
}

clml_status clml_face_crop(const clml_image *image, const clml_face *face,
                           const clml_extent *margin, clml_image *out, clml_error *error)
{
    REQUIRE(out, error);
    clml_image view;
    clml_extent room;
    TRY(pixels_check(image, &view, error));
    TRY(face_check_boxes(&(clml_faces){1, face, NULL}, view.width, view.height, error));
    TRY(read_margin(margin, &room, error));
    const rect region = region_of(face, room, view.width, view.height);
    const size_t offset =
        region.top * view.stride_bytes + region.left * clml_pixel_bytes(view.format);
    *out = (clml_image){(const uint8_t *)view.data + offset, region.right - region.left,
                        region.bottom - region.top, view.stride_bytes, view.format};
    return CLML_OK;
}

static void outline_each(const surface *target, const clml_faces *faces, int64_t outset,
                         int64_t thickness, const ink colour)
{
    for (size_t plane = 0; plane < target->plane_count; plane++) {
        for (size_t i = 0; i < faces->count; i++) {
            draw_outline(&target->planes[plane],
                         rect_grow(box_of(&faces->faces[i]), outset, outset), thickness,
                         &colour[target->space][plane]);
        }
    }
}

static clml_status outline(surface target, const clml_faces *faces, const clml_face *chosen,
                           clml_error *error)
{
    const canvas *full = &target.planes[0];
    const clml_faces highlighted = {chosen != NULL, chosen, NULL};
    TRY(face_check_boxes(faces, full->width, full->height, error));
    TRY(face_check_boxes(&highlighted, full->width, full->height, error));
    const int64_t unit = 1 + MIN(full->width, full->height) / PIXELS_PER_LINE_UNIT;
    /* All the black is drawn first, so that it cuts no neighbour's white line. */
    outline_each(&target, faces, unit, 4 * unit, BLACK);
    outline_each(&target, faces, 0, 2 * unit, WHITE);
    outline_each(&target, &highlighted, 0, 2 * unit, YELLOW);
    return CLML_OK;
}

clml_status clml_face_outline(clml_image *image, const clml_faces *faces, const clml_face *chosen,
                              clml_error *error)
{
    surface target;
    TRY(surface_of_image(image, &target, error));
    return outline(target, faces, chosen, error);
}

clml_status clml_face_outline_frame(clml_video_frame *frame, const clml_faces *faces,
                                    const clml_face *chosen, clml_error *error)
{
    REQUIRE(frame, error);
    return outline(surface_of_frame(frame), faces, chosen, error);
}

static void blur(surface target, const clml_faces *faces, clml_extent margin)
{
    for (size_t i = 0; i < faces->count; i++) {
        const rect region =
            region_of(&faces->faces[i], margin, target.planes[0].width, target.planes[0].height);
        for (size_t plane = 0; plane < target.plane_count; plane++) {
            draw_mosaic(&target.planes[plane], region, MOSAIC_CELLS);
        }
    }
}

clml_status clml_face_blur(clml_image *image, const clml_faces *faces, const clml_extent *margin,
                           clml_error *error)
{
    surface target;
    clml_extent room;
    TRY(surface_of_image(image, &target, error));
    TRY(face_check_boxes(faces, image->width, image->height, error));
    TRY(read_margin(margin, &room, error));
    blur(target, faces, room);
    return CLML_OK;
}

struct clml_face_blur_queue {
    clml_face_blur_queue_info info;
    const clml_video_info *video;
    clml_extent margin;
    clml_face_tracker *tracker;
    GQueue frames; /* clml_video_frame, oldest first */
};

clml_status clml_face_blur_queue_create(const clml_video_info *video, uint64_t hold_frames,
                                        const clml_extent *margin, clml_face_blur_queue **out,
                                        clml_error *error)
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
                                  .video = video};
    TRY(read_margin(margin, &queue.margin, error));
    TRY(clml_face_tracker_create(video->width, video->height, hold_frames, &queue.tracker, error));
    *out = duplicate_bytes(&queue, sizeof queue);
    if (!*out) {
        clml_face_tracker_destroy(queue.tracker);
        return FAIL_MEMORY(error, "a queue of frames");
    }
    return CLML_OK;
}

void clml_face_blur_queue_destroy(clml_face_blur_queue *queue)
{
    if (queue) {
        g_queue_clear_full(&queue->frames, (GDestroyNotify)clml_video_frame_free);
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
    TRY(clml_face_tracker_add(queue->tracker, found, error));
    g_queue_push_tail(&queue->frames, g_steal_pointer(frame));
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
    *out = g_queue_pop_head(&queue->frames);
    blur(surface_of_frame(*out), boxes, queue->margin);
    if (boxes->count == 0 && info->unblurred_count++ == 0) {
        info->first_unblurred = info->taken_count;
    }
    info->taken_count++;
    clml_faces_free(boxes);
    return CLML_OK;
}
