/* Outlines and mosaics on the faces of a picture or a frame. */
#ifndef FACEDETECT_MARK_H
#define FACEDETECT_MARK_H

#include "common/draw.h"
#include "facedetect/finder.h"

/* What a canvas holds. The planes of a frame come in this order. */
typedef enum mark_layer {
    LAYER_Y,
    LAYER_CB,
    LAYER_CR,
    LAYER_ALPHA,
    LAYER_FULL_Y, /* The same in full-range video. */
    LAYER_FULL_CB,
    LAYER_FULL_CR,
    LAYER_FULL_ALPHA,
    LAYER_RGB, /* Or RGBA. */
    LAYER_COUNT,
} mark_layer;

/* The face's box with the margin on every side, clipped to the picture. */
rect mark_region(const findings *found, const clml_face *face, extent margin);

/* Outlines every face: white on black, or yellow if --best or --biggest chose it. */
void mark_boxes(const canvas *target, mark_layer layer, const findings *found, face_choice choice);

void mark_cover(const canvas *target, rect region);

#endif
