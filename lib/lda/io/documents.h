/* Building a corpus's documents from batches of rows, as rows.h delivers them. */
#ifndef LDA_IO_DOCUMENTS_H
#define LDA_IO_DOCUMENTS_H

#include "lda/io/reader.h"

#define NO_COLUMN SIZE_MAX

typedef struct column_choice {
    array text; /* size_t */
    array kept; /* size_t */
    size_t id;
    size_t label;
} column_choice;

typedef struct document_builder document_builder;

/* The columns must outlast the builder. Destroy `*out` even if this fails. */
clml_status documents_create(reader *in, const column_choice *columns, size_t threads,
                             document_builder **out, clml_error *error);
void documents_destroy(document_builder *builder);

/* These two are the steps of a row_visitor. */
clml_status documents_add(document_builder *builder, size_t thread, const text_span *cells,
                          clml_error *error);
clml_status documents_collect(document_builder *builder, size_t thread, clml_error *error);

/* Collective. Gives the corpus all documents but the last `extra_rows`, and this rank's words in no
 * fixed order. Some of them may have no token. */
clml_status documents_finish(document_builder *builder, size_t extra_rows);

#endif
