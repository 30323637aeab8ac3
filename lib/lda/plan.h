/* A corpus arranged for the device: the tables of kernels/lda/layout.h that never change. */
#ifndef LDA_PLAN_H
#define LDA_PLAN_H

#include "lda/layout.h"
#include "lda/sampler.h"

typedef struct lda_plan {
    lda_step *steps;
    lda_slot *slots;
    array pieces; /* lda_piece */
    uint32_t *offsets;
    lda_row *document_rows; /* Empty, each with room for its tokens or for all topics. */
    lda_row *word_rows;
    size_t document_fours;
    size_t word_entries;
    size_t most_slots; /* In one step. */
    size_t most_pieces;
} lda_plan;

/* `plan` needs lda_plan_free even if this fails. */
clml_status lda_plan_make(const lda_chain *chain, uint32_t piece_slots, lda_plan *plan,
                          clml_error *error);
void lda_plan_free(lda_plan *plan);

#endif
