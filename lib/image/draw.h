/* Drawing on pictures and on the planes of video frames. Everything is clipped to the canvas. */
#ifndef IMAGE_DRAW_H
#define IMAGE_DRAW_H

#include <clml/video.h>
#include <string.h>

enum {
    CANVAS_MAX_CHANNELS = 4,
    CANVAS_PREFETCH_ROWS = 8,
};

/* A half-open rectangle: right and bottom are excluded. It may reach past the picture. */
typedef struct rect {
    int64_t left;
    int64_t top;
    int64_t right;
    int64_t bottom;
} rect;

rect rect_grow(rect area, int64_t x, int64_t y);
/* The result is empty, never inverted, if a and b do not overlap. */
rect rect_intersect(rect a, rect b);
int64_t rect_area(rect area);

/* Rows of samples. Rectangles are in the picture's pixels even where the canvas has
 * fewer, and cover every sample that they touch. */
typedef struct canvas {
    uint8_t *samples;
    uint32_t width;
    uint32_t height;
    size_t stride_bytes;
    uint32_t channels;
    uint32_t shift_x; /* One sample spans 2^shift pixels, as in a chroma plane. */
    uint32_t shift_y;
    uint32_t extra_bits; /* Beyond 8. With any, a sample is a uint16_t. Colours have 8 bits. */
} canvas;

/* `index` counts the samples of all channels in the row. */
static inline uint32_t canvas_get(const canvas *target, int64_t index, int64_t y)
{
    const void *row = target->samples + y * target->stride_bytes;
    return target->extra_bits ? ((const uint16_t *)row)[index] : ((const uint8_t *)row)[index];
}

static inline void canvas_set(const canvas *target, int64_t index, int64_t y, uint32_t value)
{
    void *row = target->samples + y * target->stride_bytes;
    if (target->extra_bits) {
        ((uint16_t *)row)[index] = value;
    } else {
        ((uint8_t *)row)[index] = value;
    }
}

/* A CPU does not foresee short runs in many rows by itself. */
static inline void canvas_prefetch(const canvas *target, rect samples, int64_t y)
{
    const int64_t bytes = target->channels << (target->extra_bits > 0);
    const uint8_t *row = target->samples + y * target->stride_bytes;
    for (int64_t at = samples.left * bytes; at < samples.right * bytes; at += 64) {
        __builtin_prefetch(row + at, 1);
    }
    __builtin_prefetch(row + samples.right * bytes, 1);
}

/* These two take a rectangle of samples within the canvas. The canvas is a copy, which no store to
 * a sample can change. A video's planes of bytes have a loop of their own, for speed. */
static inline uint64_t canvas_sum(canvas target, rect samples, uint32_t channel)
{
    uint64_t sum = 0;
    for (int64_t y = samples.top; y < samples.bottom; y++) {
        int64_t x = samples.left;
        if (y + CANVAS_PREFETCH_ROWS < target.height) {
            canvas_prefetch(&target, samples, y + CANVAS_PREFETCH_ROWS);
        }
        for (; target.channels == 1 && !target.extra_bits && x + 8 <= samples.right; x += 8) {
            const uint64_t even = 0x00FF00FF00FF00FF;
            uint64_t bytes;
            memcpy(&bytes, target.samples + y * target.stride_bytes + x, sizeof bytes);
            sum += ((bytes & even) + (bytes >> 8 & even)) * 0x0001000100010001 >> 48;
        }
        for (; x < samples.right; x++) {
            sum += canvas_get(&target, x * target.channels + channel, y);
        }
    }
    return sum;
}

static inline void canvas_fill(canvas target, rect samples, uint32_t channel, uint32_t value)
{
    for (int64_t y = samples.top; y < samples.bottom && samples.left < samples.right; y++) {
        if (target.channels == 1 && !target.extra_bits) {
            memset(target.samples + y * target.stride_bytes + samples.left, (int)value,
                   samples.right - samples.left);
            continue;
        }
        for (int64_t x = samples.left; x < samples.right; x++) {
            canvas_set(&target, x * target.channels + channel, y, value);
        }
    }
}

/* `image` has its stride set, and writable data. */
canvas canvas_of_image(const clml_image *image);
canvas canvas_of_picture(clml_picture *picture);
canvas canvas_of_plane(const clml_video_frame *frame, size_t plane);

/* `colour` has a value for each channel. The line lies just inside `area`. */
void draw_outline(const canvas *target, rect area, int64_t thickness, const uint8_t *colour);

/* A position in a picture. The centre of the first pixel is (0, 0). */
typedef struct point {
    double x;
    double y;
} point;

void draw_line(const canvas *target, point from, point to, int64_t thickness,
               const uint8_t *colour);
void draw_circle(const canvas *target, point centre, double radius, int64_t thickness,
                 const uint8_t *colour);

/* The width for lines that must stay visible when a large picture is shown scaled down. */
int64_t draw_line_width(const canvas *target);
/* RGB colours of which consecutive ones differ, so that the eye can follow one line among many. */
const uint8_t *draw_palette(size_t index);

/* Replaces `area`, which lies within the picture, by cells x cells blocks of their mean colour. */
void draw_mosaic(const canvas *target, rect area, int64_t cells);

#endif
