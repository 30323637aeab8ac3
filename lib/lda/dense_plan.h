/* A corpus arranged for a dense chain: the tables of kernels/lda/layout.h as they start. */
#ifndef LDA_DENSE_PLAN_H
#define LDA_DENSE_PLAN_H

#include "lda/layout.h"
#include "lda/sampler.h"

typedef struct lda_dense_plan {
    lda_step steps[LDA_MAX_STEPS];
    lda_dense_slot *slots;
    uint16_t *slot_topics;
} lda_dense_plan;

/* `plan` needs lda_dense_plan_free even if this fails. */
clml_status lda_dense_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                lda_dense_plan *plan, clml_error *error);
void lda_dense_plan_free(lda_dense_plan *plan);

/* Puts the slots' topics back in the order of the corpus. */
void lda_dense_topics_by_token(const lda_chain *chain, const uint16_t *slot_topics,
                               uint16_t *assignments);

#endif
