/* Robust refinement of a fundamental matrix, by the Sampson distances of many pairs. */
#ifndef MATCH_GEOMETRY_EPIPOLAR_FIT_H
#define MATCH_GEOMETRY_EPIPOLAR_FIT_H

#include "match/geometry/epipolar_sums.h"
#include "match/geometry/ransac.h"

/* The cost is the sum of the squared distances, each capped at the threshold's square. It marks the
 * inliers unless `inliers` is NULL. */
ransac_fit epipolar_assess(const clml_point_pair *pairs, size_t count, matrix3 f, double threshold,
                           bool *inliers);

/* Tukey's biweight loss: each pair adds from 0, if it fits exactly, to 1, from `cutoff` pixels. */
double epipolar_loss(const epipolar_problem *given, const matrix3 *f, double cutoff);

/* Lowers that loss by at most `steps` of Levenberg-Marquardt. The rank stays 2. */
matrix3 epipolar_refine(const epipolar_problem *given, matrix3 f, double cutoff, int steps);

/* The standard deviation of the noise, from the median of the distances below `cutoff`. */
double epipolar_noise(const epipolar_problem *given, const matrix3 *f, double cutoff);

/* Gives each pair a weight of 1, or less if it has far more say in the fit than most. A wrong match
 * far along its epipolar line has: it bends the matrix towards itself, and then looks right. Do not
 * repeat it with the new weights, which would fade out the few right matches off a plane. */
void epipolar_limit_leverage(const epipolar_problem *given, matrix3 f, double cutoff,
                             float *weights);

#endif
