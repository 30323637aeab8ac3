/* The search for each descriptor's two nearest neighbours in another set. The C reference and the
 * OpenCL device each implement it, behind one table of functions. */
#ifndef MATCH_BACKEND_H
#define MATCH_BACKEND_H

#include "core/sizes.h"
#include "match/model/descriptors.h"

/* A rectangle of the distance matrix, whose rows are the descriptors of A and whose columns are
 * those of B. The ranges of a search come in row-major order. first_column is a multiple of
 * MATCH_BLOCK. */
typedef struct match_range {
    const clml_descriptors *a;
    const clml_descriptors *b;
    size_t first_row;
    size_t rows;
    size_t first_column;
    size_t columns;
} match_range;

/* The most rows and columns that a range may have. */
typedef struct match_limits {
    size_t rows;
    size_t columns;
} match_limits;

/* Every function but create and search_range may be NULL. */
typedef struct match_backend {
    /* Sets the matcher's `state` and `range_pairs`. destroy follows even if it fails. */
    clml_status (*create)(clml_matcher *matcher, clml_error *error);
    void (*destroy)(void *state);
    /* Frees the buffers kept between searches, so that a search can retry with less memory. */
    void (*release_buffers)(void *state);
    /* begin and end enclose the ranges of two non-empty sets. end follows even if begin fails. */
    clml_status (*begin)(void *state, const clml_descriptors *a, const clml_descriptors *b,
                         match_limits *limits, clml_error *error);
    void (*end)(void *state);
    /* nearest[0] to nearest[rows - 1] are final after the range that has B's last column. */
    clml_status (*search_range)(void *state, const match_range *range, match_nearest *nearest,
                                clml_error *error);
} match_backend;

extern const match_backend MATCH_REFERENCE;
extern const match_backend MATCH_DEVICE;

struct clml_matcher {
    clml_context *context;
    const match_backend *backend;
    void *state;        /* The backend's own. */
    size_t range_pairs; /* About how many distances a range holds. Progress is reported by range. */
    array nearest;      /* A match_nearest for each of A and then, for a cross-check, of B. */
};

#endif
