/* The units in which hypotheses are scored. Each image's points are centred and scaled, so that
 * floats are precise enough, and all values keep to the bounds of kernels/match/residual.h. */
#ifndef MATCH_GEOMETRY_FRAME_H
#define MATCH_GEOMETRY_FRAME_H

#include <clml/match.h>

#include "match/geometry/matrix3.h"
#include "match/residual.h"

typedef struct image_frame {
    double x; /* The centre. */
    double y;
    double unit; /* In pixels; a power of two. */
} image_frame;

typedef struct pair_frame {
    image_frame a;
    image_frame b;
    verify_scale scale;
} pair_frame;

/* `count` is from 1 to 2^24. The cost of that many outliers fits an int32_t. */
pair_frame frame_choose(const clml_point_pair *pairs, size_t count, double threshold);

/* `count` is at most VERIFY_STRIP_MATCHES. */
void frame_fill_strip(const pair_frame *frame, const clml_point_pair *pairs, size_t count,
                      verify_strip *out);

/* A matrix that is 0 or not finite becomes one for which every match is an outlier. */
verify_matrix frame_matrix(const pair_frame *frame, verify_residual residual, matrix3 matrix);

#endif
