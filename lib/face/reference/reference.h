/* Viola-Jones detection in plain C: the definition that the device path must equal.
 *
 * For each level of the pyramid the image is resized and integrated. Each window on the level's
 * grid then goes through the cascade's stages, and is a hit if it passes all of them. A stage adds
 * one leaf from each of its trees and compares the sum with its threshold. A Haar node compares a
 * weighted sum of rectangles, divided by the window's contrast; an LBP node looks up the pattern
 * that eight cells make against the one in their middle.
 *
 * A window depends only on its own pixels, so threads take strips of a level as images of their
 * own. */
#ifndef FACE_REFERENCE_REFERENCE_H
#define FACE_REFERENCE_REFERENCE_H

#include "core/arena.h"
#include "face/model/cascade.h"
#include "face/model/levels.h"

/* The rows from `top` up to `bottom` of an image that is resized to `width` by `height`. */
typedef struct face_strip {
    uint32_t width;
    uint32_t height;
    uint32_t top;
    uint32_t bottom;
} face_strip;

/* A strip's pixels, and its integral images of (width + 1) by (height + 1) cells modulo 2^32. */
typedef struct face_integrals {
    size_t width;
    size_t height;
    uint8_t *pixels;
    uint32_t *sums;
    uint32_t *squares;
    uint32_t *tilted; /* NULL unless asked for. */
} face_integrals;

/* `gray` has packed rows. The arrays lie in `memory`. */
clml_status face_integrals_make(const clml_image *gray, face_strip strip, bool with_tilted,
                                arena *memory, face_integrals *out, clml_error *error);

/* The pixels in a rectangle of the window at (x, y), added up. */
int32_t face_rect_sum(const face_integrals *integrals, size_t x, size_t y, cascade_rect rect,
                      bool tilted);

typedef struct face_verdict {
    bool is_hit;
    double sum; /* Of the last stage that was run. */
} face_verdict;

/* Runs the cascade on `count` windows that lie one after another. Free `*out`, even on failure. */
clml_status face_judge_windows(const clml_cascade *cascade, const uint8_t *pixels, size_t count,
                               size_t thread_limit, face_verdict **out, clml_error *error);

/* With A pixels inside the window's border, their sum S and their squares' sum Q, a Haar window's
 * norm is 1/sqrt(D) for D = A*Q - S*S. It is flat if their standard deviation is 10 or less. */
float face_norm(uint64_t d);
bool face_is_flat(const clml_cascade_info *cascade, float norm);

#endif
