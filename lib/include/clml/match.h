/* Exact matching of SIFT descriptors, and the homography that matched points agree on. */
#ifndef CLML_MATCH_H
#define CLML_MATCH_H

#include <clml/context.h>
#include <clml/sift.h>

CLML_BEGIN_DECLS

/* A copy of some descriptors that stays on a context's first device, or on the host if that is
 * short of memory. It is read-only: any number of threads and matchers of that context may share
 * one. */
typedef struct clml_descriptors clml_descriptors;

/* `data` holds CLML_SIFT_DESCRIPTOR_BYTES for each of `count` descriptors, as clml_features does.
 * Any bytes are valid, and `data` may be NULL if `count` is 0. The limit is 2^24 descriptors. */
CLML_API clml_status clml_descriptors_create(clml_context *context, const uint8_t *data,
                                             size_t count, clml_descriptors **out,
                                             clml_error *error);
CLML_API void clml_descriptors_destroy(clml_descriptors *descriptors);
CLML_API size_t clml_descriptors_count(const clml_descriptors *descriptors);

typedef struct clml_match_options {
    size_t size;
    /* Keep a match only if distance < ratio * second_distance. It is from 0.000001 to 1, is rounded
     * to six decimals and is then applied exactly. 1 turns the test off, so ties are kept too. */
    double ratio;
    bool cross_check;          /* Keep a match only if `a` is also the nearest to `b`. */
    clml_progress_fn progress; /* Counts pairs of descriptors, each once. */
    void *progress_user;
} clml_match_options;

#define CLML_MATCH_OPTIONS_INIT                            \
    {                                                      \
        sizeof(clml_match_options), 0.8, false, NULL, NULL \
    }
CLML_API void clml_match_options_init(clml_match_options *options, size_t size);

/* Fixed. */
typedef struct clml_match {
    uint32_t a;            /* An index in the first set, */
    uint32_t b;            /* and its nearest in the second; of equals, the lowest index. */
    float distance;        /* Euclidean. */
    float second_distance; /* To the next nearest; INFINITY if the second set has no other. */
} clml_match;

typedef struct clml_matches {
    size_t count;
    const clml_match *matches; /* Sorted by a, which never repeats. */
} clml_matches;

CLML_API void clml_matches_free(clml_matches *matches);

/* The kernels and working memory for matching. One thread at a time. */
typedef struct clml_matcher clml_matcher;

CLML_API clml_status clml_matcher_create(clml_context *context, clml_matcher **out,
                                         clml_error *error);
CLML_API void clml_matcher_destroy(clml_matcher *matcher);

/* Compares every descriptor of `a` with every one of `b`; both are of the matcher's context. The
 * result is the same on every device. If either set is empty there are no matches. If `b` has one
 * descriptor, the ratio test always passes. */
CLML_API clml_status clml_match_descriptors(clml_matcher *matcher, const clml_descriptors *a,
                                            const clml_descriptors *b,
                                            const clml_match_options *options, clml_matches **out,
                                            clml_error *error);

/* The same, and the index in `b` of each match's next nearest: of equals the lowest, and UINT32_MAX
 * if there is none. `seconds` has room for as many as `a` has descriptors. It is slower. */
CLML_API clml_status clml_match_two_nearest(clml_matcher *matcher, const clml_descriptors *a,
                                            const clml_descriptors *b,
                                            const clml_match_options *options, uint32_t *seconds,
                                            clml_matches **out, clml_error *error);

/* A point of image A and the point of image B that it is matched with, in pixels. Fixed. */
typedef struct clml_point_pair {
    float xa;
    float ya;
    float xb;
    float yb;
} clml_point_pair;

typedef struct clml_homography_options {
    size_t size;
    double threshold;    /* An inlier's largest error in image B, in pixels; above 0. */
    double confidence;   /* Stop when this sure that no better sample is left; above 0, up to 1. */
    uint32_t max_rounds; /* Samples of four pairs to try; at least 1. */
    /* Refuse a map that chance could explain or that no two photos of a plane have. Turn it off for
     * pairs that are known to be right, such as four corners. */
    bool check_plausibility;
    uint64_t seed;
} clml_homography_options;

#define CLML_HOMOGRAPHY_OPTIONS_INIT                              \
    {                                                             \
        sizeof(clml_homography_options), 3, 0.995, 10000, true, 1 \
    }
CLML_API void clml_homography_options_init(clml_homography_options *options, size_t size);

typedef enum clml_homography_outcome {
    CLML_HOMOGRAPHY_FOUND = 0,
    CLML_HOMOGRAPHY_TOO_FEW_MATCHES = 1, /* Fewer than four pairs. */
    CLML_HOMOGRAPHY_DEGENERATE = 2,      /* The points coincide or lie on a line. */
    CLML_HOMOGRAPHY_IMPLAUSIBLE = 3,     /* No map passes the plausibility test. */
} clml_homography_outcome;

/* A short fixed description, such as "too few matches". Never NULL. */
CLML_API const char *clml_homography_outcome_string(clml_homography_outcome outcome);

/* Unless one was found, the matrix is all zeros and no pair is an inlier. */
typedef struct clml_homography {
    clml_homography_outcome outcome;
    /* By rows. It takes (xa, ya, 1) to a multiple of (xb, yb, 1). matrix[2][2] is 1, unless A's
     * origin maps to infinity. */
    double matrix[3][3];
    size_t pair_count;
    size_t inlier_count;
    const bool *inliers; /* For each pair, whether the matrix maps it within the threshold. */
} clml_homography;

CLML_API void clml_homography_free(clml_homography *homography);

/* RANSAC, then a least-squares fit to the inliers. It runs on the calling thread. The same input
 * and seed give the same result, here and in clml_match_pairs on any device. Finding none is not an
 * error: see `outcome`. Coordinates must be finite, and `pairs` may be NULL if `count` is 0. */
CLML_API clml_status clml_homography_find(const clml_point_pair *pairs, size_t count,
                                          const clml_homography_options *options,
                                          clml_homography **out, clml_error *error);

CLML_END_DECLS

#endif
