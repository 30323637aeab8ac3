/* A corpus arranged for a sparse chain: the tables of kernels/lda/layout.h as they start. */
#ifndef LDA_SPARSE_PLAN_H
#define LDA_SPARSE_PLAN_H

#include "lda/layout.h"
#include "lda/sampler.h"

/* How words are divided. It changes no draw. */
typedef struct lda_cuts {
    uint32_t piece_slots;
    uint32_t most_moves; /* A word with more slots in the average step gets a row of changes. */
} lda_cuts;

typedef struct lda_sparse_plan {
    lda_step steps[LDA_MAX_STEPS];
    lda_slot *slots;
    uint16_t *slot_topics;
    array pieces; /* lda_piece */
    uint32_t *offsets;
    lda_row *document_rows; /* Empty, each with room for its tokens or for all topics. */
    lda_row *word_rows;
    size_t document_fours;
    size_t word_entries;
    size_t change_rows;
    size_t most_slots; /* In one step. */
} lda_sparse_plan;

/* `plan` needs lda_sparse_plan_free even if this fails. */
clml_status lda_sparse_plan_make(const lda_chain *chain, const uint16_t *assignments, lda_cuts cuts,
                                 lda_sparse_plan *plan, clml_error *error);
void lda_sparse_plan_free(lda_sparse_plan *plan);

#endif
