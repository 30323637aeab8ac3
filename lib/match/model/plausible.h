/* The plausibility test of docs/sift.md. */
#ifndef MATCH_MODEL_PLAUSIBLE_H
#define MATCH_MODEL_PLAUSIBLE_H

#include "match/model/plane_map.h"

/* Whether, at each of the pairs, the map does what a change of viewpoint can. */
bool plausible_shape(const plane_map *map, const clml_point_pair *pairs, size_t count);

/* Whether the inliers are more than chance gives among all the pairs, and are not along one line.
 * It overwrites `inliers`. */
bool plausible_support(const clml_point_pair *pairs, size_t count, clml_point_pair *inliers,
                       size_t inlier_count, double threshold);

#endif
