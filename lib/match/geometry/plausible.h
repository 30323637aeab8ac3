/* The plausibility test of docs/sift.md. */
#ifndef MATCH_GEOMETRY_PLAUSIBLE_H
#define MATCH_GEOMETRY_PLAUSIBLE_H

#include "match/geometry/plane_map.h"

/* Whether the map's local scale and anisotropy could come from a new viewpoint, at every inlier or,
 * if `inliers` is NULL, at every pair. */
bool plausible_shape(const matrix3 *map, const clml_point_pair *pairs, size_t count,
                     const bool *inliers);

/* Whether the inliers' points in B are not collinear, to within the threshold. */
bool plausible_spread(const clml_point_pair *pairs, size_t count, const bool *inliers,
                      double threshold);

typedef struct plausible_box {
    double width;
    double height;
} plausible_box;

/* The bounding box of B's points. */
plausible_box plausible_box_of(const clml_point_pair *pairs, size_t count);

typedef struct plausible_rule {
    double threshold;
    size_t sample_size; /* So many pairs fit some model, whatever they are. */
    size_t min_cells;   /* Above sample_size. */
    double chance;      /* That a wrong match is an inlier. */
    double margin;      /* Chance must give so many inliers less than once in this many searches. */
} plausible_rule;

/* Whether there are more inliers than chance would give. It gives false, and no answer, if memory
 * is out. */
bool plausible_support(const clml_point_pair *pairs, size_t count, const bool *inliers,
                       plausible_rule rule, bool *out);

#endif
