/* The turned rectangle that hides a face. Coordinates are those of clml_face_pose. */
#ifndef FACE_IO_COVER_H
#define FACE_IO_COVER_H

#include <clml/face_edit.h>

#include "image/draw.h"

typedef struct face_cover {
    point centre;
    double width;
    double height;
    double angle; /* In degrees, clockwise. */
} face_cover;

/* Refuses a caller's list if a box lies outside the image, or a pose is not a finite rectangle. */
clml_status face_check_covers(const clml_faces *faces, uint32_t width, uint32_t height,
                              clml_error *error);

/* A face's pose; or, if the list has none, its upright box as a pose without landmarks. */
clml_face_pose face_pose_of(const clml_faces *faces, size_t index);
face_cover face_cover_of(const clml_faces *faces, size_t index, clml_extent margin);

/* Draws a mosaic of `blocks` by `blocks` mean colours, or `solid` if `blocks` is 0. */
void face_cover_draw(const canvas *target, const face_cover *cover, int blocks,
                     const uint8_t *solid);

#endif
