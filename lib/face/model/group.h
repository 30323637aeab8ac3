/* Merging the windows that passed a cascade into faces, as OpenCV's groupRectangles does:
 *
 * 1. Two hits are linked if each of their four edges differs by at most
 *    0.2 * (smaller width + smaller height) * 0.5. Clusters are the connected components.
 * 2. A cluster of more than min_neighbors hits becomes their mean box, computed in float.
 * 3. A cluster is dropped if it lies inside a stronger one grown by a fifth on each side.
 * 4. The rest are clipped to the image. */
#ifndef FACE_MODEL_GROUP_H
#define FACE_MODEL_GROUP_H

#include <clml/face.h>

/* A hit is a window that passed every stage: its box, not yet clipped, and its last-stage sum. Its
 * sides are positive. */
typedef struct face_hit {
    int32_t x, y, width, height;
    float score;
} face_hit;

/* Which cluster each hit is in, if a device has found that out; otherwise {0}. */
typedef struct face_labels {
    const uint32_t *of_hit;
    size_t count; /* Of clusters. */
} face_labels;

/* The result does not depend on the order of the hits, and is sorted by x, y, width, height,
 * neighbors and score. With `min_neighbors` 0 the hits are only clipped and sorted. The work for a
 * hit depends on how many others lie near it, not on their total or on the size of the image. */
clml_status face_group(const face_hit *hits, size_t count, face_labels labels,
                       uint32_t min_neighbors, uint32_t image_width, uint32_t image_height,
                       clml_faces **out, clml_error *error);

/* The order of a result's clml_face, for qsort. */
int face_compare(const void *first, const void *second);

/* Refuses a caller's list if a box is empty or reaches outside the image. */
clml_status face_check_boxes(const clml_faces *faces, uint32_t width, uint32_t height,
                             clml_error *error);

/* Merges two sorted results, and keeps a box that is in both as `first` has it. It frees both. */
clml_status face_merge(clml_faces *first, clml_faces *second, clml_faces **out, clml_error *error);

#endif
