/* The matcher's state. */
#ifndef MATCH_MATCHER_H
#define MATCH_MATCHER_H

#include "core/sizes.h"
#include "match/backend.h"

struct clml_matcher {
    clml_context *context;
    bool has_device;
    match_device device;
    size_t range_pairs; /* About how many are compared between two reports of progress. */
    array nearest;      /* A match_nearest for each of A and then, for a cross-check, of B. */
};

#endif
