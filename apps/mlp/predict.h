/* mlp predict: a row of CSV, or a line of JSON, for each row of the data. */
#ifndef MLP_PREDICT_H
#define MLP_PREDICT_H

#include "mlp/job.h"

bool predict_write(const job *work, text_file *file, clml_error *error);

#endif
