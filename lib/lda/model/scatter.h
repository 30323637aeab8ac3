/* Sends the other ranks what they need of rank 0's model. Both calls are collective, and read
 * `model` on rank 0 only. Destroy `*metadata` even if they fail. */
#ifndef LDA_MODEL_SCATTER_H
#define LDA_MODEL_SCATTER_H

#include "lda/model/model.h"

/* Gives each rank a copy of the model without its ids, counts and assignments; or NULL if rank 0
 * has no model. */
clml_status lda_broadcast_metadata(const clml_ranks *ranks, const clml_lda_model *model,
                                   clml_lda_model **metadata, clml_error *error);

/* Also gives each rank the assignments of its own tokens, which are valid as long as both models
 * are. It fails on all ranks unless their concatenated corpora are the model's training corpus. */
clml_status lda_scatter_checkpoint(const clml_ranks *ranks, const clml_lda_model *model,
                                   const clml_corpus *corpus, clml_lda_model **metadata,
                                   const uint16_t **assignments, clml_error *error);

#endif
