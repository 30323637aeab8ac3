/* Least-squares refinement of a projective map, on the pairs that it maps within a threshold. */
#ifndef MATCH_GEOMETRY_PLANE_FIT_H
#define MATCH_GEOMETRY_PLANE_FIT_H

#include "match/geometry/ransac.h"

typedef struct plane_problem {
    const clml_point_pair *pairs;
    size_t count;
    double threshold;
    /* An inlier of the first map, away from its horizon. The equations are centred on it. */
    clml_point_pair origin;
    /* Refinement stops before a map that this refuses. May be NULL. */
    bool (*allows)(const matrix3 *map, void *user);
    void *user;
} plane_problem;

/* Lowers the sum of the squared errors in B, each capped at the threshold's square, to a local
 * minimum. That sum is the result's cost. */
ransac_fit plane_fit_refine(const plane_problem *problem, matrix3 map);

#endif
