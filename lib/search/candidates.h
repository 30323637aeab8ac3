/* The files that a search reads. */
#ifndef SEARCH_CANDIDATES_H
#define SEARCH_CANDIDATES_H

#include <clml/context.h>
#include <glib.h>

/* A picture, a feature file, or a picture with the feature file beside it. */
typedef struct candidate {
    char *picture;
    char *stored;
    bool is_stale; /* The picture has changed since its features were stored. */
} candidate;

/* Gives an array of candidates, which owns their paths. Each folder that cannot be listed adds a
 * message to `failures`. */
clml_status candidates_list(clml_context *context, clml_names paths, GPtrArray *failures,
                            GArray **out, clml_error *error);

#endif
