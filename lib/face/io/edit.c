/* Crops, outlines and blurs faces in images and in video frames. */
#include "face/io/edit.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "core/options.h"
#include "face/io/cover.h"
#include "face/model/group.h"
#include "image/pixels.h"

enum {
    PIXELS_PER_LINE_UNIT = 500, /* Lines thicken with the image, to stay visible in a thumbnail. */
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
        target.planes[i] = canvas_of_plane(frame, i);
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

OPTIONS_DEFINE(clml_face_blur_options, CLML_FACE_BLUR_OPTIONS_INIT, blocks);

clml_status face_read_blur_options(const clml_face_blur_options *given, clml_face_blur_options *out,
                                   clml_error *error)
{
    *out = (clml_face_blur_options)CLML_FACE_BLUR_OPTIONS_INIT;
    TRY(options_read(out, given, "clml_face_blur_options", error));
    if (out->blocks > CLML_FACE_MAX_BLOCKS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "blocks is %" PRIu64 ", but must be at most %d",
                    out->blocks, CLML_FACE_MAX_BLOCKS);
    }
    return read_margin(&out->margin, &out->margin, error);
}

static void blur(surface target, const clml_faces *faces, const clml_face_blur_options *options)
{
    for (size_t i = 0; i < faces->count; i++) {
        const face_cover cover = face_cover_of(faces, i, options->margin);
        for (size_t plane = 0; plane < target.plane_count; plane++) {
            face_cover_draw(&target.planes[plane], &cover, (int)options->blocks,
                            &BLACK[target.space][plane]);
        }
    }
}

void face_blur_frame(clml_video_frame *frame, const clml_faces *faces,
                     const clml_face_blur_options *options)
{
    blur(surface_of_frame(frame), faces, options);
}

clml_status clml_face_blur(clml_image *image, const clml_faces *faces,
                           const clml_face_blur_options *options, clml_error *error)
{
    surface target;
    clml_face_blur_options settings;
    TRY(surface_of_image(image, &target, error));
    TRY(face_check_covers(faces, image->width, image->height, error));
    TRY(face_read_blur_options(options, &settings, error));
    blur(target, faces, &settings);
    return CLML_OK;
}
