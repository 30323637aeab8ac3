/* What the other ranks need of a model that rank 0 has. Both calls are collective, read `model` on
 * rank 0 only, and leave a `*metadata` that needs destroying even if they fail. */
#ifndef LDA_MODEL_SCATTER_H
#define LDA_MODEL_SCATTER_H

#include "lda/model/model.h"

/* Gives each rank a copy without the ids, counts and tokens' topics; or NULL if there is no model.
 */
clml_status lda_broadcast_metadata(const clml_ranks *ranks, const clml_lda_model *model,
                                   clml_lda_model **metadata, clml_error *error);

/* The same, and the topics of this rank's tokens, which last as long as both models do. It fails on
 * all ranks unless their corpora, joined, are the one that the model was trained on. */
clml_status lda_scatter_checkpoint(const clml_ranks *ranks, const clml_lda_model *model,
                                   const clml_corpus *corpus, clml_lda_model **metadata,
                                   const uint16_t **assignments, clml_error *error);

#endif
