/* Reading the data, and saying on standard error what was made of it. */
#ifndef MLP_READING_H
#define MLP_READING_H

#include "mlp/job.h"

/* Sets the job's dataset. Except in a new training, the rows are read for the job's model. */
bool reading_load(job *work, clml_error *error);

#endif
