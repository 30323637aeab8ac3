/* Consecutive pairs of a list that are matched together, and their matches. */
#ifndef MATCH_MODEL_PAIR_BATCH_H
#define MATCH_MODEL_PAIR_BATCH_H

#include <math.h>

#include "core/sizes.h"
#include "match/layout.h"
#include "match/model/pair_list.h"

enum {
    MAX_BATCH_PAIRS = 256
};

/* Start it as {0}, but for `features`; end it by freeing `matches`. */
typedef struct pair_batch {
    const clml_features *const *features; /* Of the list's images; NULL for one that is skipped. */
    size_t count;
    image_pair pairs[MAX_BATCH_PAIRS];
    size_t matched;               /* The first so many pairs have their matches. */
    size_t ends[MAX_BATCH_PAIRS]; /* Of each one's, in `matches`. */
    array matches;                /* Of clml_match. */
} pair_batch;

/* The size of a pair's distance matrix. Both sides are 0 if one is, or if the pair is skipped. */
typedef struct pair_size {
    size_t rows;
    size_t columns;
} pair_size;

pair_size pair_batch_size_of(const pair_batch *batch, size_t pair);
/* Counts the next pair as matched, and gives room for its matches; NULL if memory is out. */
clml_match *pair_batch_add_matches(pair_batch *batch, size_t count);
clml_matches pair_batch_matches_of(const pair_batch *batch, size_t pair);

/* Square roots are taken on the host, where they are correctly rounded. */
static inline clml_match match_from_nearest(uint32_t row, match_nearest nearest)
{
    return (clml_match){row, nearest.index, sqrtf((float)nearest.best),
                        nearest.second == MATCH_FAR ? INFINITY : sqrtf((float)nearest.second)};
}

#endif
