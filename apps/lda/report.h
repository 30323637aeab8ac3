/* lda report: one HTML page, without scripts or anything to fetch. */
#ifndef LDA_REPORT_H
#define LDA_REPORT_H

#include "lda/job.h"

bool report_write(const job *work, text_file *file, clml_error *error);

#endif
