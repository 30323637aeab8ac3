/* One model from the shares of several ranks. All of this is collective. */
#ifndef LDA_MODEL_GATHER_H
#define LDA_MODEL_GATHER_H

#include "lda/model/model.h"

/* The fingerprint of the ranks' corpora, joined. With a migrated model's `old_numbers` it is the
 * one that this model has, of the tokens as they were read. */
clml_status lda_hash_across_ranks(const clml_ranks *ranks, const clml_corpus *corpus,
                                  const uint32_t *old_numbers, uint64_t *hash, clml_error *error);
/* The same for a corpus that is not shared out. */
uint64_t lda_hash_corpus(const clml_corpus *corpus, const uint32_t *old_numbers);

/* Each rank has the documents, ids, counts and tokens' topics of its share. Afterwards rank 0 has
 * them all, and the others' models are only fit to be destroyed. */
clml_status lda_gather_model(const clml_ranks *ranks, clml_lda_model *model, clml_error *error);

#endif
