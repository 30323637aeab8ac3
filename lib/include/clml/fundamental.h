/* The fundamental matrix that matched points agree on: the geometry of two views of a rigid scene
 * of any shape. */
#ifndef CLML_FUNDAMENTAL_H
#define CLML_FUNDAMENTAL_H

#include <clml/match.h>

CLML_BEGIN_DECLS

typedef struct clml_fundamental_options {
    size_t size;
    /* An inlier's largest Sampson distance, in pixels; above 0. That is how far its two points must
     * move, together, to fit the matrix exactly. */
    double threshold;
    double confidence;   /* Stop when this sure that no better sample is left; above 0, up to 1. */
    uint32_t max_rounds; /* Samples of seven pairs to try; at least 1. */
    /* Refuse a matrix that chance could explain. Turn it off for pairs that are known to be right.
     */
    bool check_plausibility;
    uint64_t seed;
} clml_fundamental_options;

#define CLML_FUNDAMENTAL_OPTIONS_INIT                              \
    {                                                              \
        sizeof(clml_fundamental_options), 3, 0.995, 10000, true, 1 \
    }
CLML_API void clml_fundamental_options_init(clml_fundamental_options *options, size_t size);

typedef enum clml_fundamental_outcome {
    CLML_FUNDAMENTAL_FOUND = 0,
    CLML_FUNDAMENTAL_TOO_FEW_MATCHES = 1, /* Fewer than seven pairs. */
    CLML_FUNDAMENTAL_DEGENERATE = 2,      /* The points coincide or lie on a line. */
    CLML_FUNDAMENTAL_IMPLAUSIBLE = 3,     /* No matrix passes the plausibility test. */
} clml_fundamental_outcome;

/* A short fixed description, such as "too few matches". Never NULL. */
CLML_API const char *clml_fundamental_outcome_string(clml_fundamental_outcome outcome);

/* Unless one was found, the matrix is all zeros and no pair is an inlier. */
typedef struct clml_fundamental {
    clml_fundamental_outcome outcome;
    /* F by rows, with (xb, yb, 1) F (xa, ya, 1)' = 0. Its rank is 2, its Frobenius norm is 1, and
     * its largest entry is positive. */
    double matrix[3][3];
    size_t pair_count;
    size_t inlier_count;
    const bool *inliers; /* For each pair, whether it is within the threshold of the matrix. */
    /* The matches show no parallax: the scene is flat or far away, or the camera only turned. The
     * matrix is then one of many that fit, and its epipoles mean nothing. */
    bool is_planar;
} clml_fundamental;

CLML_API void clml_fundamental_free(clml_fundamental *fundamental);

/* RANSAC with local refinement, and a search off the dominant plane if there is one. It runs on the
 * host, and the same input and seed give the same result. Finding none is not an error: see
 * `outcome`. Coordinates must be finite, and `pairs` may be NULL if `count` is 0. */
CLML_API clml_status clml_fundamental_find(const clml_point_pair *pairs, size_t count,
                                           const clml_fundamental_options *options,
                                           clml_fundamental **out, clml_error *error);

CLML_END_DECLS

#endif
