#include "image/draw.h"

#include <glib.h>
#include <limits.h>
#include <math.h>

enum {
    PIXELS_PER_LINE_WIDTH = 1200,
    CIRCLE_SIDES = 48
};

rect rect_grow(rect area, int64_t x, int64_t y)
{
    return (rect){area.left - x, area.top - y, area.right + x, area.bottom + y};
}

rect rect_intersect(rect a, rect b)
{
    const int64_t left = MAX(a.left, b.left);
    const int64_t top = MAX(a.top, b.top);
    const int64_t right = MIN(a.right, b.right);
    const int64_t bottom = MIN(a.bottom, b.bottom);
    return (rect){left, top, MAX(left, right), MAX(top, bottom)};
}

int64_t rect_area(rect area)
{
    return (area.right - area.left) * (area.bottom - area.top);
}

canvas canvas_of_image(const clml_image *image)
{
    return (canvas){(uint8_t *)image->data, image->width, image->height, image->stride_bytes,
                    .channels = clml_pixel_bytes(image->format)};
}

canvas canvas_of_picture(clml_picture *picture)
{
    return canvas_of_image(&picture->image);
}

canvas canvas_of_plane(const clml_video_frame *frame, size_t plane)
{
    const clml_video_plane *own = &frame->planes[plane];
    const bool is_chroma = plane == 1 || plane == 2;
    return (canvas){own->samples,
                    own->width,
                    own->height,
                    own->stride_bytes,
                    1,
                    is_chroma ? frame->video->chroma_shift_x : 0,
                    is_chroma ? frame->video->chroma_shift_y : 0,
                    frame->video->bit_depth - CHAR_BIT};
}

static rect samples_under(const canvas *target, rect area)
{
    const int64_t span_x = INT64_C(1) << target->shift_x;
    const int64_t span_y = INT64_C(1) << target->shift_y;
    const rect scaled = {area.left / span_x, area.top / span_y, (area.right + span_x - 1) / span_x,
                         (area.bottom + span_y - 1) / span_y};
    return rect_intersect(scaled, (rect){0, 0, target->width, target->height});
}

static void fill(const canvas *target, rect samples, const uint8_t *colour)
{
    for (uint32_t channel = 0; channel < target->channels; channel++) {
        canvas_fill(*target, samples, channel, (uint32_t)colour[channel] << target->extra_bits);
    }
}

void draw_outline(const canvas *target, rect area, int64_t thickness, const uint8_t *colour)
{
    const rect sides[] = {
        {area.left, area.top, area.right, area.top + thickness},
        {area.left, area.bottom - thickness, area.right, area.bottom},
        {area.left, area.top, area.left + thickness, area.bottom},
        {area.right - thickness, area.top, area.right, area.bottom},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        fill(target, samples_under(target, sides[i]), colour);
    }
}

static point transposed(point place)
{
    return (point){place.y, place.x};
}

void draw_line(const canvas *target, point from, point to, int64_t thickness, const uint8_t *colour)
{
    /* The loop steps along the longer axis, here called x, and stops at the canvas's edge. */
    const bool is_steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const point a = is_steep ? transposed(from) : from;
    const point b = is_steep ? transposed(to) : to;
    const double slope = a.x == b.x ? 0 : (b.y - a.y) / (b.x - a.x);
    const double reach =
        fmax(target->width << target->shift_x, target->height << target->shift_y) + 1;
    const int64_t last = llround(fmin(fmax(fmax(a.x, b.x), -reach), reach));
    for (int64_t x = llround(fmin(fmax(fmin(a.x, b.x), -1), reach)); x <= last; x++) {
        const int64_t y = llround(fmin(fmax(a.y + slope * ((double)x - a.x), -reach), reach));
        const int64_t left = (is_steep ? y : x) - thickness / 2;
        const int64_t top = (is_steep ? x : y) - thickness / 2;
        fill(target, samples_under(target, (rect){left, top, left + thickness, top + thickness}),
             colour);
    }
}

void draw_circle(const canvas *target, point centre, double radius, int64_t thickness,
                 const uint8_t *colour)
{
    point from = {centre.x + radius, centre.y};
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        const double angle = 2 * G_PI * side / CIRCLE_SIDES;
        const point to = {centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        draw_line(target, from, to, thickness, colour);
        from = to;
    }
}

int64_t draw_line_width(const canvas *target)
{
    return 1 + MIN(target->width, target->height) / PIXELS_PER_LINE_WIDTH;
}

const uint8_t *draw_palette(size_t index)
{
    static const uint8_t palette[][3] = {
        {255, 225, 0}, {0, 230, 255}, {255, 80, 220}, {60, 255, 60}, {255, 140, 0},
    };
    return palette[index % G_N_ELEMENTS(palette)];
}

static void fill_with_mean(const canvas *target, rect samples)
{
    const int64_t count = rect_area(samples);
    if (count == 0) {
        return;
    }
    for (uint32_t channel = 0; channel < target->channels; channel++) {
        const uint64_t sum = canvas_sum(*target, samples, channel);
        canvas_fill(*target, samples, channel, (sum + count / 2) / count);
    }
}

void draw_mosaic(const canvas *target, rect area, int64_t cells)
{
    const rect all = samples_under(target, area);
    const int64_t width = all.right - all.left;
    const int64_t height = all.bottom - all.top;
    for (int64_t row = 0; row < cells; row++) {
        for (int64_t column = 0; column < cells; column++) {
            const rect cell = {all.left + width * column / cells, all.top + height * row / cells,
                               all.left + width * (column + 1) / cells,
                               all.top + height * (row + 1) / cells};
            fill_with_mean(target, cell);
        }
    }
}
