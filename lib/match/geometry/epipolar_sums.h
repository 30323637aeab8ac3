/* The passes over the pairs that least squares of Sampson distances needs. */
#ifndef MATCH_GEOMETRY_EPIPOLAR_SUMS_H
#define MATCH_GEOMETRY_EPIPOLAR_SUMS_H

#include "match/geometry/epipolar.h"

enum {
    EPIPOLAR_PRODUCTS = 6 /* Of a point's coordinates: xx, xy, yy, x, y and 1. */
};

typedef struct epipolar_problem {
    const clml_point_pair *pairs;
    size_t count;
    epipolar_frame frame;
    const float *weights; /* For each pair in refinement, or NULL. */
} epipolar_problem;

/* A row of the Jacobian J, with respect to F's entries, is the Kronecker product of two points. So
 * J' J has few distinct entries: one for each product in B and each in A. */
typedef struct epipolar_products {
    double m[EPIPOLAR_PRODUCTS][EPIPOLAR_PRODUCTS];
} epipolar_products;

/* The normal equations, with the weights of Tukey's loss. */
typedef struct epipolar_sums {
    epipolar_products products;
    matrix3 gradient;
    double support; /* Each pair adds its weight times (1 - its loss). */
} epipolar_sums;

/* For both, `f` is in the problem's frame. `cutoff` is in pixels. */
epipolar_sums epipolar_sum(const epipolar_problem *given, matrix3 f, double cutoff);

/* Each pair's j C j', for its row j of the Jacobian. `inverse` has the sums of those entries of C
 * that multiply the same products. */
void epipolar_leverages(const epipolar_problem *given, matrix3 f, const epipolar_products *inverse,
                        float *out);

#endif
