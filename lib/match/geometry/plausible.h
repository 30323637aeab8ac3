/* The plausibility test of docs/sift.md. */
#ifndef MATCH_GEOMETRY_PLAUSIBLE_H
#define MATCH_GEOMETRY_PLAUSIBLE_H

#include "match/geometry/plane_map.h"

/* Whether the map's local scale and anisotropy could come from a new viewpoint, at every inlier or,
 * if `inliers` is NULL, at every pair. */
bool plausible_shape(const matrix3 *map, const clml_point_pair *pairs, size_t count,
                     const bool *inliers);

/* Whether there are more inliers than chance would give, and they are not collinear. It gives
 * false, and no answer, if memory is out. */
bool plausible_support(const clml_point_pair *pairs, size_t count, const bool *inliers,
                       double threshold, bool *out);

#endif
