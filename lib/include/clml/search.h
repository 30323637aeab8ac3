/* Finding the pictures that show the same object or scene as a query. */
#ifndef CLML_SEARCH_H
#define CLML_SEARCH_H

#include <clml/feature_file.h>

CLML_BEGIN_DECLS

typedef struct clml_search_options {
    size_t size;
    /* Each may be NULL for the defaults. Their progress callbacks are unused. */
    const clml_sift_options *extraction; /* For pictures; make the query with the same. */
    const clml_picture_options *decoding;
    const clml_feature_read_options *reading;
    size_t min_inliers;        /* A picture with fewer is left out. Below 10 it has no effect. */
    clml_progress_fn progress; /* Counts files. */
    void *progress_user;
} clml_search_options;

#define CLML_SEARCH_OPTIONS_INIT                                      \
    {                                                                 \
        sizeof(clml_search_options), NULL, NULL, NULL, 10, NULL, NULL \
    }
CLML_API void clml_search_options_init(clml_search_options *options, size_t size);

/* Fixed. */
typedef struct clml_search_match {
    const char *path; /* Of the picture, or of a feature file that stands for one. */
    size_t inlier_count;
    /* From the query to the picture: as in clml_homography if `is_planar`, and otherwise as in
     * clml_fundamental. */
    double matrix[3][3];
    bool is_planar;
} clml_search_match;

typedef struct clml_search_result {
    size_t count;
    const clml_search_match *matches; /* By falling inliers, and then by path. */
    size_t reused_count;              /* Feature files that were searched, */
    size_t extracted_count;           /* and pictures whose features had to be extracted. */
    clml_names failures; /* A message for each file that could not be searched, which names it. */
} clml_search_result;

CLML_API void clml_search_result_free(clml_search_result *result);

/* Compares the query with every picture in `paths`, which are folders, pictures or feature files.
 * A folder without pictures gives its feature files. A picture's features are read from a .npz or
 * .tsv file of its name, if that is up to date and fits `extraction`; docs/sift.md has the rules.
 * A bad file is one of the result's `failures`, and does not fail the call. Finding no file at all
 * does. Only a few files are in memory at a time, and nothing is written. */
CLML_API clml_status clml_search_pictures(clml_context *context, const clml_features *query,
                                          clml_names paths, const clml_search_options *options,
                                          clml_search_result **out, clml_error *error);

CLML_END_DECLS

#endif
