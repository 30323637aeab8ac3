/* Passes of a network over views of one picture. Coordinates are those of clml_face_pose. */
#ifndef FACE_NETWORK_PASS_H
#define FACE_NETWORK_PASS_H

#include <clml/face.h>

#include "core/sizes.h"
#include "pipeline/pipeline.h"

/* A network on one device, and the picture that it holds there. */
typedef struct network_worker network_worker;

/* A rectangle of the picture, as the network is to see it. What lies outside the picture is black.
 */
typedef struct network_view {
    double center_x; /* In the picture. */
    double center_y;
    double angle;   /* A face with this tilt is upright in the view. */
    double scale;   /* The view's pixels for one of the picture's. */
    uint32_t width; /* In the view's pixels. */
    uint32_t height;
    bool is_mirrored; /* The picture is reflected once in each edge, in place of the black. */
} network_view;

typedef struct network_face {
    clml_face_pose pose; /* In the picture. Its angle is the view's. */
    float score;
    uint32_t cells; /* How many were merged into it. */
    uint32_t view;  /* Its index in the call that found it. */
} network_face;

/* The view about the picture's centre that shows all of it, and `margin` of its own pixels more on
 * each side. */
network_view network_whole_view(const clml_image *image, double angle, double scale,
                                uint32_t margin);

/* Appends the network_face of each view to `found`, the best first, after non-maximum suppression
 * within that view. Tiles of a view that miss the picture cost nothing. */
clml_status network_pass(network_worker *worker, const network_view *views, size_t count,
                         double min_score, array *found, clml_error *error);

/* A result with poses, whose boxes enclose them and are clipped to the image. A face that lies
 * outside the image is left out. */
clml_status network_make_faces(const network_face *faces, size_t count, uint32_t width,
                               uint32_t height, clml_faces **out, clml_error *error);

#endif
