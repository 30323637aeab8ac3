/* Checks a model that was read from a file, and that a corpus fits a model. */
#ifndef LDA_MODEL_VALIDATE_H
#define LDA_MODEL_VALIDATE_H

#include "lda/model/model.h"

/* The model's arrays must have the lengths that its counts and last offsets state. This fills in
 * info.topic_tokens, which must be zeroed. */
clml_status lda_validate_model(clml_lda_model *model, clml_error *error);

clml_status lda_validate_vocabulary(const clml_lda_model *model, const clml_corpus *corpus,
                                    clml_error *error);

#endif
