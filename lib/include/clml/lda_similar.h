/* The documents that are nearest to one, by their topic proportions. */
#ifndef CLML_LDA_SIMILAR_H
#define CLML_LDA_SIMILAR_H

#include <clml/lda_apply.h>

CLML_BEGIN_DECLS

/* Fixed. */
typedef struct clml_lda_neighbor {
    uint64_t document; /* Its position in the corpus. */
    /* Hellinger's: 0 for the same proportions, and 1 if the two have no topic in common. */
    double distance;
} clml_lda_neighbor;

typedef struct clml_lda_neighbors {
    size_t count;
    const clml_lda_neighbor *neighbors; /* The nearest first, and of equals the earlier. */
} clml_lda_neighbors;

/* Finds up to `limit` other documents near the one with this id. The corpus was read with the
 * model, and all its proportions are inferred, a block at a time. Documents without words are left
 * out. An id that is absent or repeated, or a document without words, is CLML_ERROR_ARGUMENT. */
CLML_API clml_status clml_lda_find_similar(const clml_lda_model *model, const clml_corpus *corpus,
                                           const char *id, size_t limit,
                                           const clml_lda_infer_options *options,
                                           clml_lda_neighbors **out, clml_error *error);
CLML_API void clml_lda_neighbors_free(clml_lda_neighbors *neighbors);

CLML_END_DECLS

#endif
