/* Which inputs are matched with which, and what a match list calls them. */
#ifndef SIFT_PAIRS_H
#define SIFT_PAIRS_H

#include "common/inputs.h"
#include "sift/settings.h"

typedef struct pair {
    size_t a;
    size_t b;
} pair;

typedef struct pair_plan {
    GPtrArray *names; /* For each input: its path below the root, without COLMAP's .txt. */
    size_t *uses;     /* For each input: how often it is in a pair. */
    size_t count;
    GArray *listed; /* From --pairs. If NULL, each input goes with the next `window`. */
    size_t window;
    size_t taken;
    pair last;
} pair_plan;

/* Sorts the files of each folder among the operands, with frame2 before frame10. Files that were
 * named keep their order, with a warning if it is that of the alphabet and not of their numbers. */
void pairs_arrange_sequence(char *const *operands, inputs *sources);

/* Clear `out` in any case. */
bool pairs_plan(const settings *given, const inputs *sources, pair_plan *out, clml_error *error);
void pairs_clear(pair_plan *plan);

/* Fails if COLMAP would misread the name of an input in use, or take two for one. */
bool pairs_check_names(const pair_plan *plan, clml_error *error);

/* The next of plan->count pairs. */
pair pairs_next(pair_plan *plan);

#endif
