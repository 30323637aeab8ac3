/* The reference's fold-in sampler, whose draws every device repeats. */
#ifndef LDA_REFERENCE_FOLD_IN_H
#define LDA_REFERENCE_FOLD_IN_H

#include "lda/model/fold_in.h"

/* One thread's state. A document's result does not depend on the earlier documents. */
typedef struct lda_fold_sampler lda_fold_sampler;

/* It lives in `memory`, and is NULL if that has run out. */
lda_fold_sampler *lda_fold_sampler_create(const lda_fold_in *fold, arena *memory);

/* Fills the sums. `assignments` is scratch for the document's tokens. */
void lda_fold_sample(lda_fold_sampler *state, const lda_fold_document *document,
                     uint16_t *assignments, uint64_t *sums);

#endif
