/* Each document's topic shares, a block at a time, so that memory does not grow with the corpus. */
#ifndef LDA_SHARES_H
#define LDA_SHARES_H

#include "lda/job.h"

typedef struct document {
    size_t index;
    const char *id;
    uint64_t tokens;
    const double *shares; /* For each topic. */
} document;

typedef void (*document_visitor)(const job *work, const document *row, void *user);

/* Visits every document in order, empty ones too. */
bool shares_visit(const job *work, document_visitor visit, void *user, clml_error *error);

/* Other ranks send their cells. */
bool shares_write_csv(const job *work, text_file *file, clml_error *error);
bool shares_write_json(const job *work, text_file *file, clml_error *error);

#endif
