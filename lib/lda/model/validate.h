/* What must hold before a model from a file, or a corpus beside a model, is used. */
#ifndef LDA_MODEL_VALIDATE_H
#define LDA_MODEL_VALIDATE_H

#include "lda/model/model.h"

/* For a model whose arrays have the lengths that its counts and last offsets state. It fills in
 * info.topic_tokens, which must be zeros. */
clml_status lda_validate_model(clml_lda_model *model, clml_error *error);

clml_status lda_validate_vocabulary(const clml_lda_model *model, const clml_corpus *corpus,
                                    clml_error *error);

#endif
