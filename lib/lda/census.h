/* How many slots each word has in each step of a sparse chain, on this rank and on all. */
#ifndef LDA_CENSUS_H
#define LDA_CENSUS_H

#include "lda/backend.h"

typedef struct lda_ranked_word {
    uint32_t word;
    uint32_t tokens;
    uint32_t cells;
    bool is_frequent;
} lda_ranked_word;

/* The three tables have a row for each step, and in it the corpus's words. */
typedef struct lda_census {
    uint32_t *own;
    uint32_t *before; /* On the ranks before this one. */
    uint32_t *all;
    lda_ranked_word *words; /* The most frequent first. */
} lda_census;

/* Collective. A word with more than `most_moves` slots in the average step is frequent. `out` needs
 * lda_census_free even if this fails. */
clml_status lda_census_take(const lda_chain *chain, size_t most_moves, lda_census *out,
                            clml_error *error);
void lda_census_free(lda_census *census);

/* Sets a row to the slots that some documents have in a step. */
void lda_count_slots(const lda_chain *chain, size_t step, size_t first_document,
                     size_t end_document, uint32_t *row);

#endif
