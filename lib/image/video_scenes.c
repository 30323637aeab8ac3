#include "image/video_scenes.h"

#include <glib.h>
#include <math.h>

#include "image/draw.h"

enum {
    CELL_SAMPLES = 8, /* Along each side. */
    SIDE_SAMPLES = CELL_SAMPLES * SCENE_THUMBNAIL_SIDE,
};

static const float BLANK_DEVIATION = 4; /* In grey levels of 8 bits. */
static const float UNLIKE_CORRELATION = 0.5f;
static const float STEADY_CORRELATION = 0.9f;

static scene_thumbnail thumbnail_of(const clml_video_frame *frame)
{
    const canvas luma = canvas_of_plane(frame, 0);
    const float weight = 1 / (float)(CELL_SAMPLES * CELL_SAMPLES << luma.extra_bits);
    scene_thumbnail small = {0};
    float mean = 0;
    for (int64_t y = 0; y < SIDE_SAMPLES; y++) {
        for (int64_t x = 0; x < SIDE_SAMPLES; x++) {
            const float value = weight * (float)canvas_get(&luma, x * luma.width / SIDE_SAMPLES,
                                                           y * luma.height / SIDE_SAMPLES);
            small.cells[y / CELL_SAMPLES * SCENE_THUMBNAIL_SIDE + x / CELL_SAMPLES] += value;
            mean += value / SCENE_THUMBNAIL_CELLS;
        }
    }
    float squares = 0;
    for (size_t i = 0; i < SCENE_THUMBNAIL_CELLS; i++) {
        small.cells[i] -= mean;
        squares += small.cells[i] * small.cells[i];
    }
    small.is_blank = sqrtf(squares / SCENE_THUMBNAIL_CELLS) < BLANK_DEVIATION;
    for (size_t i = 0; !small.is_blank && i < SCENE_THUMBNAIL_CELLS; i++) {
        small.cells[i] /= sqrtf(squares);
    }
    return small;
}

/* Of two recent frames. A blank one is like any other. */
static float correlation(const video_scenes *self, uint64_t first, uint64_t second)
{
    const scene_thumbnail *a = &self->recent[first % G_N_ELEMENTS(self->recent)];
    const scene_thumbnail *b = &self->recent[second % G_N_ELEMENTS(self->recent)];
    float sum = 0;
    for (size_t i = 0; i < SCENE_THUMBNAIL_CELLS; i++) {
        sum += a->cells[i] * b->cells[i];
    }
    return a->is_blank || b->is_blank ? 1 : sum;
}

uint64_t video_scenes_add(video_scenes *self, const clml_video_frame *frame)
{
    self->recent[self->frame_count++ % G_N_ELEMENTS(self->recent)] = thumbnail_of(frame);
    if (self->frame_count < 2 * self->window) {
        return 0;
    }
    const uint64_t start = self->frame_count - self->window;
    /* Three frames apart, since a video may repeat its frames. */
    bool is_cut = correlation(self, start - 4, start - 1) >= STEADY_CORRELATION &&
                  correlation(self, start, start + 3) >= STEADY_CORRELATION;
    for (uint64_t i = 0; is_cut && i < self->window * self->window; i++) {
        is_cut = correlation(self, start - 1 - i / self->window, start + i % self->window) <
                 UNLIKE_CORRELATION;
    }
    return is_cut ? start : 0;
}
