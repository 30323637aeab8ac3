/* The search for each descriptor's two nearest neighbours in another set. The C reference and the
 * OpenCL device each implement it, behind one table of functions. */
#ifndef MATCH_BACKEND_H
#define MATCH_BACKEND_H

#include "core/sizes.h"
#include "match/model/descriptors.h"
#include "match/model/pair_batch.h"

/* A rectangle of the distance matrix, whose rows are the descriptors of A and whose columns are
 * those of B. first_row and first_column are multiples of MATCH_BLOCK. */
typedef struct match_range {
    const clml_descriptors *a;
    const clml_descriptors *b;
    size_t first_row;
    size_t rows;
    size_t first_column;
    size_t columns;
    /* The results, whose indices count from the range's corner: each row's nearest columns, and
     * each column's nearest row. The latter is NULL without a cross-check. */
    match_nearest *forward;
    match_nearest *backward;
} match_range;

/* The most that a range may have. */
typedef struct match_limits {
    size_t rows;
    size_t columns;
    size_t distances;
} match_limits;

typedef struct match_resident match_resident;

/* Every function but create and search_range may be NULL. */
typedef struct match_backend {
    /* Sets the matcher's `state` and `range_distances`. destroy follows even if it fails. */
    clml_status (*create)(clml_matcher *matcher, clml_error *error);
    void (*destroy)(void *state);
    /* Frees the buffers kept between searches, so that a search can retry with less memory. */
    void (*release_buffers)(void *state);
    /* begin and end enclose the ranges of two non-empty sets. begin may lower the limits, and end
     * follows even if it fails. */
    clml_status (*begin)(void *state, const clml_descriptors *a, const clml_descriptors *b,
                         bool cross_check, match_limits *limits, clml_error *error);
    void (*end)(void *state);
    clml_status (*search_range)(void *state, const match_range *range, clml_error *error);
    /* Matches as many of the batch's next pairs as it can in one go. That is none if the first is
     * so large that it needs ranges. */
    clml_status (*match_pairs)(void *state, match_resident *resident, match_rules rules,
                               pair_batch *batch, clml_error *error);
} match_backend;

extern const match_backend MATCH_REFERENCE;
extern const match_backend MATCH_DEVICE;

struct clml_matcher {
    clml_context *context;
    const match_backend *backend;
    void *state;            /* The backend's own. */
    size_t range_distances; /* About how many a range holds. Progress is reported by range. */
    array nearest;          /* Of match_nearest: the results of a search, and then of one range. */
};

/* Checks the options. */
clml_status match_rules_read(const clml_match_options *options, match_rules *out,
                             clml_error *error);
void matcher_release_buffers(clml_matcher *matcher);

#endif
