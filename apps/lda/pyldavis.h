/* A JSON object whose keys are the arguments of pyLDAvis.prepare. */
#ifndef LDA_PYLDAVIS_H
#define LDA_PYLDAVIS_H

#include "lda/job.h"

bool pyldavis_write(const job *work, text_file *file, clml_error *error);

#endif
