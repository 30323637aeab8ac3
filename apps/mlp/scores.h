/* How well a model does on rows whose answers are known, as text or JSON. */
#ifndef MLP_SCORES_H
#define MLP_SCORES_H

#include "mlp/job.h"

/* Of all rows, with the confusion matrix or each target's fit. */
bool scores_write(const job *work, text_file *file, clml_error *error);
/* Of the training rows and the validation rows, in brief. */
bool scores_write_training(const job *work, text_file *file, clml_error *error);

#endif
