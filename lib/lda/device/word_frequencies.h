/* How often each word occurs in each step of the sparse sampler, on this rank and on all ranks. */
#ifndef LDA_DEVICE_WORD_FREQUENCIES_H
#define LDA_DEVICE_WORD_FREQUENCIES_H

#include "core/arena.h"
#include "lda/backend.h"

typedef struct lda_word_frequency {
    uint32_t word;
    uint32_t tokens;
    uint32_t cells;
    bool is_frequent;
} lda_word_frequency;

/* Each of the three tables has a row for each step and a column for each word. */
typedef struct lda_word_frequencies {
    uint32_t *own;
    uint32_t *before; /* On the ranks before this one. */
    uint32_t *all;
    lda_word_frequency *words; /* The most frequent first. */
} lda_word_frequencies;

/* Collective. A word is frequent if it has more than `max_moves` slots in the average step. The
 * tables come from `memory`. */
clml_status lda_word_frequencies_count(const lda_chain *chain, size_t max_moves, arena *memory,
                                       lda_word_frequencies *out, clml_error *error);

/* Sets row[w] to the number of slots of word w in one step, over a range of documents. */
void lda_count_slots(const lda_chain *chain, size_t step, size_t first_document,
                     size_t end_document, uint32_t *row);

#endif
