/* Gathers the parts of a model from all ranks. Calls that take `ranks` are collective. */
#ifndef LDA_MODEL_GATHER_H
#define LDA_MODEL_GATHER_H

#include "lda/model/model.h"

/* Hashes the concatenation of all ranks' corpora. With a migrated model's `old_numbers`, it hashes
 * the tokens as that model's release did: unsorted, and by their old numbers. */
clml_status lda_hash_across_ranks(const clml_ranks *ranks, const clml_corpus *corpus,
                                  const uint32_t *old_numbers, uint64_t *hash, clml_error *error);
/* The same hash, of a corpus that is whole on this rank. */
uint64_t lda_hash_corpus(const clml_corpus *corpus, const uint32_t *old_numbers);

/* Each rank passes the ids, counts and assignments of its own documents. Afterwards rank 0 has the
 * whole model, and the other ranks may only destroy theirs. */
clml_status lda_gather_model(const clml_ranks *ranks, clml_lda_model *model, clml_error *error);

#endif
