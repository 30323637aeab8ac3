/* lda sweep: trains for several K and seeds on part of a corpus, and scores each K. */
#ifndef LDA_SWEEP_H
#define LDA_SWEEP_H

#include "lda/job.h"

bool sweep_write(const job *work, text_file *file, clml_error *error);

#endif
