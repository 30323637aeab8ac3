/* Deciding from their matches whether two pictures show the same thing. */
#ifndef SEARCH_RECOGNISE_H
#define SEARCH_RECOGNISE_H

#include <clml/match.h>
#include <clml/search.h>

enum {
    RECOGNISE_LEAST_INLIERS = 10 /* What a plausible homography has. */
};

/* Sets all of `out` but its path. It has no inliers if the answer is no. */
clml_status recognise(const clml_features *a, const clml_features *b, clml_matches matches,
                      clml_search_match *out, clml_error *error);

#endif
