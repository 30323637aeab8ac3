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

/* Each of the three tables has a column for each word. */
typedef struct lda_word_frequencies {
    size_t parts;              /* Of the documents, so that there are tasks for all threads. */
    uint32_t *own;             /* A row for each step, and within that for each part. */
    uint32_t *before;          /* A row for each step: on the ranks before this one. */
    uint32_t *all;             /* A row for each step. */
    lda_word_frequency *words; /* The most frequent first. */
} lda_word_frequencies;

/* Collective. A word is frequent if it has more than `max_moves` slots in the average step. The
 * tables come from `memory`. */
clml_status lda_word_frequencies_count(const lda_chain *chain, size_t max_moves, arena *memory,
                                       lda_word_frequencies *out, clml_error *error);

/* Counts `own` again, over only these documents. */
void lda_count_slots(const lda_chain *chain, row_range documents,
                     lda_word_frequencies *frequencies);

#endif
