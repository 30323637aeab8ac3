/* Merging the windows that passed a cascade into faces, as OpenCV's groupRectangles does. */
#ifndef FACE_GROUP_H
#define FACE_GROUP_H

#include <clml/face.h>

/* A window's box in the image, not yet clipped, and its last-stage sum. Its sides are positive. */
typedef struct face_hit {
    int32_t x, y, width, height;
    float score;
} face_hit;

/* The result does not depend on the order of the hits, and is sorted by x, y, width, height,
 * neighbors and score. With `min_neighbors` 0 the hits are only clipped and sorted. The work for a
 * hit depends on how many others lie near it, not on their total or on the size of the image. */
clml_status face_group(const face_hit *hits, size_t count, uint32_t min_neighbors,
                       uint32_t image_width, uint32_t image_height, clml_faces **out,
                       clml_error *error);

#endif
