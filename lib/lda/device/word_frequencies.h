/* How many slots each word has in each step of a sparse chain, on this rank and on all. */
#ifndef LDA_DEVICE_WORD_FREQUENCIES_H
#define LDA_DEVICE_WORD_FREQUENCIES_H

#include "lda/backend.h"

typedef struct lda_word_frequency {
    uint32_t word;
    uint32_t tokens;
    uint32_t cells;
    bool is_frequent;
} lda_word_frequency;

/* The three tables have a row for each step, and in it the corpus's words. */
typedef struct lda_word_frequencies {
    uint32_t *own;
    uint32_t *before; /* On the ranks before this one. */
    uint32_t *all;
    lda_word_frequency *words; /* The most frequent first. */
} lda_word_frequencies;

/* Collective. A word with more than `max_moves` slots in the average step is frequent. `out` needs
 * lda_word_frequencies_free even if this fails. */
clml_status lda_word_frequencies_count(const lda_chain *chain, size_t max_moves,
                                       lda_word_frequencies *out, clml_error *error);
void lda_word_frequencies_free(lda_word_frequencies *frequencies);

/* Sets a row to the slots that some documents have in a step. */
void lda_count_slots(const lda_chain *chain, size_t step, size_t first_document,
                     size_t end_document, uint32_t *row);

#endif
