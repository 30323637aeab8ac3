/* Matching many pairs of images in one call, and writing or drawing their matches. */
#ifndef CLML_MATCH_PAIRS_H
#define CLML_MATCH_PAIRS_H

#include <clml/fundamental.h>
#include <clml/match.h>
#include <clml/output.h>

CLML_BEGIN_DECLS

/* Some images' names, and which pairs of them to match. It is read-only, so threads may share it.
 */
typedef struct clml_pair_list clml_pair_list;

/* Pairs each image with the `window` images after it, or with all later ones if `window` is 0. */
CLML_API clml_status clml_pair_list_create(clml_names names, size_t window, clml_pair_list **out,
                                           clml_error *error);

/* Reads the pairs from a text file with two names a line, such as COLMAP's pair list; docs/sift.md
 * has the format. "-" is standard input. `aliases` is empty, or has a second name for each image,
 * such as its path. `encoding` may be NULL. A file that names no pair is an error. */
CLML_API clml_status clml_pair_list_load(const char *path, const char *encoding, clml_names names,
                                         clml_names aliases, clml_pair_list **out,
                                         clml_error *error);
CLML_API void clml_pair_list_destroy(clml_pair_list *list);

CLML_API size_t clml_pair_list_count(const clml_pair_list *list);
/* How often the image occurs in the pairs. If never, it needs no features. */
CLML_API size_t clml_pair_list_uses(const clml_pair_list *list, size_t image);

/* Fails if COLMAP would misread a match list with these names: if two are equal, or one that is in
 * a pair has white space. */
CLML_API clml_status clml_pair_list_check_colmap(const clml_pair_list *list, clml_error *error);

/* One pair's result. It is valid only during the callback that gets it. */
typedef struct clml_matched_pair {
    size_t a; /* The two images, as indices of the list's names. */
    size_t b;
    const char *name_a;
    const char *name_b;
    const clml_matches *matches;
    const clml_point_pair *points;       /* The two keypoints' positions, for each match. */
    const clml_homography *homography;   /* NULL unless the options ask for one. */
    const clml_fundamental *fundamental; /* NULL unless the options ask for one. */
} clml_matched_pair;

/* Runs on several threads at once, for different pairs. What it writes to `text` reaches the call's
 * output in the order of the pairs. A failure ends the call, after the earlier pairs' text. */
typedef clml_status (*clml_matched_pair_fn)(const clml_matched_pair *pair, clml_output *text,
                                            void *user, clml_error *error);

typedef struct clml_match_pairs_options {
    size_t size;
    const clml_match_options *matching;        /* NULL for the defaults. Its progress is unused. */
    const clml_homography_options *homography; /* NULL fits none. */
    clml_matched_pair_fn on_pair;              /* NULL writes COLMAP's match list. */
    void *on_pair_user;
    clml_progress_fn progress; /* Counts pairs. */
    void *progress_user;
    const clml_fundamental_options *fundamental; /* NULL fits none. Not with `homography`. */
} clml_match_pairs_options;

#define CLML_MATCH_PAIRS_OPTIONS_INIT                                              \
    {                                                                              \
        sizeof(clml_match_pairs_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL \
    }
CLML_API void clml_match_pairs_options_init(clml_match_pairs_options *options, size_t size);

/* `features` has an entry for each of the list's names. A pair with a NULL entry is skipped. The
 * pairs go in batches to all of the context's devices that are worth using, where the images'
 * descriptors stay as far as memory allows. Meanwhile the host's cores verify and format earlier
 * batches. A pair that fails, such as one whose matched coordinates are not finite when a matrix is
 * to be fitted, ends the call after the earlier pairs' text. `output` may be NULL. */
CLML_API clml_status clml_match_pairs(clml_matcher *matcher, const clml_pair_list *list,
                                      const clml_features *const *features,
                                      const clml_match_pairs_options *options, clml_output *output,
                                      clml_error *error);

/* Writes the pair's part of the list that COLMAP's matches_importer reads: the two names, a line of
 * indices for each match, and an empty line. With a homography or a fundamental matrix, only its
 * inliers are written. */
CLML_API clml_status clml_match_write_colmap(const clml_matched_pair *pair, clml_output *output,
                                             clml_error *error);
/* Writes a tab-separated table with a row for each match. A homography or a fundamental matrix adds
 * the column "inlier", and its matrix as comment lines. */
CLML_API clml_status clml_match_write_table(const clml_matched_pair *pair, clml_output *output,
                                            clml_error *error);

/* Makes an RGB picture of the two images side by side, with a line for each match. With a
 * homography or a fundamental matrix, inliers are green and outliers red. */
CLML_API clml_status clml_match_draw(const clml_matched_pair *pair, const clml_image *a,
                                     const clml_image *b, clml_picture **out, clml_error *error);

CLML_END_DECLS

#endif
