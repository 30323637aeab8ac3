/* The pairs of images to match. */
#ifndef MATCH_MODEL_PAIR_LIST_H
#define MATCH_MODEL_PAIR_LIST_H

#include <clml/match_pairs.h>
#include <glib.h>

typedef struct image_pair {
    size_t a;
    size_t b;
} image_pair;

struct clml_pair_list {
    GPtrArray *names;
    size_t *uses; /* For each image. */
    size_t count;
    /* The pairs from a file. If NULL, they follow from `window`, and are too many to store. */
    GArray *listed;
    size_t window;
};

/* Pair number `index`, given the one before it, or {0, 0} for the first. */
image_pair pair_list_next(const clml_pair_list *list, size_t index, image_pair previous);

#endif
