/* Results as text. */
#ifndef SIFT_REPORT_H
#define SIFT_REPORT_H

#include "sift/view.h"

typedef struct matched_pair {
    const view *a;
    const view *b;
    clml_matches *found;
    clml_point_pair *points;     /* For each match. */
    clml_homography *homography; /* NULL if not asked for. */
} matched_pair;

/* A stream into memory, so that any thread can make a report before its turn to print; NULL on
 * failure. After report_end, the caller frees `*text` in any case. */
FILE *report_begin(char **text, size_t *bytes, clml_error *error);
bool report_end(FILE *stream, clml_error *error);

static inline bool is_inlier(const matched_pair *result, size_t index)
{
    return result->homography && result->homography->inlier_count > 0 &&
           result->homography->inliers[index];
}

/* The JSON names `output` or, if that is NULL, holds the features. The table is a TSV file's, with
 * a last column for `path`. */
void report_features_json(FILE *stream, const view *input, const char *output);
void report_labelled_table(FILE *stream, const clml_bytes *table, const char *path);

void report_matches_table(FILE *stream, const matched_pair *result);
void report_matches_json(FILE *stream, const matched_pair *result);
void report_matches_colmap(FILE *stream, const matched_pair *result, const char *name_a,
                           const char *name_b);

#endif
