/* lda eval: a model's scores on a corpus. */
#ifndef LDA_EVALUATE_H
#define LDA_EVALUATE_H

#include "lda/job.h"

bool evaluate_write(const job *work, text_file *file, clml_error *error);

/* Each topic's coherence on the job's corpus, to be freed with g_free; NULL on failure. */
clml_lda_coherence *evaluate_coherence(const job *work, const clml_lda_model *model,
                                       clml_error *error);
/* Over the topics that have a score; NaN if none has. */
clml_lda_coherence evaluate_mean(const clml_lda_coherence *scores, size_t count);

#endif
