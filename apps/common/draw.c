#include "common/draw.h"

#include <glib.h>
#include <string.h>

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

canvas canvas_of_picture(clml_picture *picture)
{
    return (canvas){
        .samples = picture->pixels,
        .width = picture->image.width,
        .height = picture->image.height,
        .channels = clml_pixel_bytes(picture->image.format),
    };
}

static rect samples_under(const canvas *target, rect area)
{
    const int64_t span_x = INT64_C(1) << target->shift_x;
    const int64_t span_y = INT64_C(1) << target->shift_y;
    const rect scaled = {area.left / span_x, area.top / span_y, (area.right + span_x - 1) / span_x,
                         (area.bottom + span_y - 1) / span_y};
    return rect_intersect(scaled, (rect){0, 0, target->width, target->height});
}

static uint8_t *sample_at(const canvas *target, int64_t x, int64_t y)
{
    return target->samples + (y * target->width + x) * target->channels;
}

static void fill(const canvas *target, rect samples, const uint8_t *colour)
{
    for (int64_t y = samples.top; y < samples.bottom; y++) {
        for (int64_t x = samples.left; x < samples.right; x++) {
            memcpy(sample_at(target, x, y), colour, target->channels);
        }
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

static void fill_with_mean(const canvas *target, rect samples)
{
    const int64_t count = rect_area(samples);
    if (count == 0) {
        return;
    }
    uint8_t mean[CANVAS_MAX_CHANNELS] = {0};
    for (uint32_t channel = 0; channel < target->channels; channel++) {
        int64_t sum = 0;
        for (int64_t y = samples.top; y < samples.bottom; y++) {
            for (int64_t x = samples.left; x < samples.right; x++) {
                sum += sample_at(target, x, y)[channel];
            }
        }
        mean[channel] = (sum + count / 2) / count;
    }
    fill(target, samples, mean);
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
