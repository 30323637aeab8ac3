/* The plausibility test of docs/sift.md. */
#ifndef MATCH_MODEL_PLAUSIBLE_H
#define MATCH_MODEL_PLAUSIBLE_H

#include "match/model/plane_map.h"

/* Whether the map's local scale and anisotropy, at every pair, could come from a new viewpoint. */
bool plausible_shape(const plane_map *map, const clml_point_pair *pairs, size_t count);

/* Whether there are more inliers than chance would give, and they are not collinear.
 * It overwrites `inliers`. */
bool plausible_support(const clml_point_pair *pairs, size_t count, clml_point_pair *inliers,
                       size_t inlier_count, double threshold);

#endif
