/* mlp train. */
#ifndef MLP_TRAIN_H
#define MLP_TRAIN_H

#include "mlp/job.h"

/* Saves the model, then writes its scores. After a signal it saves, and ends by that signal. */
bool train_run(job *work, clml_error *error);

#endif
