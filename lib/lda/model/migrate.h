/* Migrates models of format version 1 that were trained on text. They number their words in order
 * of first appearance, so their vocabulary reveals the text of the first documents. */
#ifndef LDA_MODEL_MIGRATE_H
#define LDA_MODEL_MIGRATE_H

#include "lda/model/model.h"

/* Sorts the vocabulary of such a model, which must be valid, and sets its `old_numbers`. It leaves
 * a model of arrays or of a bag of words as it is. */
clml_status lda_migrate_version_1(clml_lda_model *model, clml_error *error);

#endif
