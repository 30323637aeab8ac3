#include "sift/sketch.h"

#include <math.h>

#include "common/draw.h"
#include "common/message.h"

enum {
    RGB_BYTES = 3,
    PIXELS_PER_LINE_UNIT = 1200, /* Lines thicken with the picture, to show when it is shrunk. */
    END_RADIUS_UNITS = 3,
};

/* Neighbours differ in colour, so that the eye can follow one. */
static const uint8_t PALETTE[][RGB_BYTES] = {
    {255, 225, 0}, {0, 230, 255}, {255, 80, 220}, {60, 255, 60}, {255, 140, 0},
};
static const uint8_t INLIER[RGB_BYTES] = {60, 255, 60};
static const uint8_t OUTLIER[RGB_BYTES] = {255, 40, 40};

static int64_t line_unit(const canvas *target)
{
    return 1 + MIN(target->width, target->height) / PIXELS_PER_LINE_UNIT;
}

bool sketch_keypoints(const view *input, const settings *given, const outputs *plan,
                      const char *path, clml_error *error)
{
    clml_picture *picture = NULL;
    if (!view_colours(input, given, &picture, error)) {
        return false;
    }
    const canvas target = canvas_of_picture(picture);
    for (size_t i = 0; i < input->features->count; i++) {
        const clml_keypoint *keypoint = &input->features->keypoints[i];
        const uint8_t *colour = PALETTE[i % G_N_ELEMENTS(PALETTE)];
        const double radius = keypoint->size / 2.0;
        const double angle = keypoint->angle * G_PI / 180;
        const point centre = {keypoint->x, keypoint->y};
        const point rim = {centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        draw_circle(&target, centre, radius, line_unit(&target), colour);
        draw_line(&target, centre, rim, line_unit(&target), colour);
    }
    const bool is_written = picture_file_write(plan, path, &picture->image, picture, error);
    clml_picture_free(picture);
    return is_written;
}

static void draw_match(const canvas *target, const clml_point_pair *points, double left_of_b,
                       const uint8_t *colour)
{
    const int64_t unit = line_unit(target);
    const point a = {points->xa, points->ya};
    const point b = {points->xb + left_of_b, points->yb};
    draw_line(target, a, b, unit, colour);
    draw_circle(target, a, (double)(END_RADIUS_UNITS * unit), unit, colour);
    draw_circle(target, b, (double)(END_RADIUS_UNITS * unit), unit, colour);
}

static void draw_matches(const canvas *target, const matched_pair *result, double left_of_b)
{
    for (size_t i = 0; i < result->found->count; i++) {
        if (!is_inlier(result, i)) {
            draw_match(target, &result->points[i], left_of_b,
                       result->homography ? OUTLIER : PALETTE[i % G_N_ELEMENTS(PALETTE)]);
        }
    }
    for (size_t i = 0; i < result->found->count; i++) {
        if (is_inlier(result, i)) {
            draw_match(target, &result->points[i], left_of_b, INLIER);
        }
    }
}

static bool write_side_by_side(const matched_pair *result, const clml_image *a, const clml_image *b,
                               const outputs *plan, const char *path, clml_error *error)
{
    const uint32_t width = a->width + b->width;
    const uint32_t height = MAX(a->height, b->height);
    const size_t stride = (size_t)width * RGB_BYTES;
    g_autofree uint8_t *pixels = g_try_malloc0_n(height, stride);
    if (!pixels) {
        return FAIL(error, "%s: out of memory", path);
    }
    uint8_t *right = pixels + (size_t)a->width * RGB_BYTES;
    if (clml_image_convert(a, CLML_PIXEL_RGB, pixels, stride, error) != CLML_OK ||
        clml_image_convert(b, CLML_PIXEL_RGB, right, stride, error) != CLML_OK) {
        return false;
    }
    const canvas target = {
        .samples = pixels, .width = width, .height = height, .channels = RGB_BYTES};
    draw_matches(&target, result, a->width);
    const clml_image both = {pixels, width, height, stride, CLML_PIXEL_RGB};
    return picture_file_write(plan, path, &both, NULL, error);
}

bool sketch_matches(const matched_pair *result, const settings *given, const outputs *plan,
                    const char *path, clml_error *error)
{
    clml_picture *a = NULL;
    clml_picture *b = NULL;
    const bool is_written = view_colours(result->a, given, &a, error) &&
                            view_colours(result->b, given, &b, error) &&
                            write_side_by_side(result, &a->image, &b->image, plan, path, error);
    clml_picture_free(a);
    clml_picture_free(b);
    return is_written;
}
