/* The state of one call of clml_lda_export, and the writer of each format. */
#ifndef LDA_IO_EXPORT_H
#define LDA_IO_EXPORT_H

#include <clml/lda_export.h>

#include "core/arena.h"
#include "lda/model/model.h"

typedef struct lda_document {
    size_t index;
    const char *id;
    uint64_t tokens;
    const double *proportions; /* For each topic. */
} lda_document;

typedef struct lda_export {
    const clml_lda_model *model; /* NULL on ranks other than 0, like `output`. */
    clml_output *output;
    clml_lda_export_options options;
    clml_ranks ranks;
    clml_lda_top_words *top; /* Only for the formats that list top words. */
    bool is_inferred;
    size_t document_count;
    size_t next_document;
    uint64_t next_token; /* Only for MALLET's state. */
    double *block;       /* The proportions of consecutive documents. */
    /* For a row writer: the words or the kept cells of the next documents, which it consumes. */
    const char *data;
    const char *data_end;
    arena *memory; /* Freed when the call ends. */
    clml_error *error;
} lda_export;

typedef clml_status lda_writer(lda_export *export);

/* Gives the documents in order, empty ones too. `*out` is valid until the next call. */
clml_status lda_export_next_document(lda_export *export, lda_document *out);
size_t lda_export_top_topic(const lda_export *export, const lda_document *row);
size_t lda_export_column_count(const lda_export *export);
const char *lda_export_next_cell(lda_export *export);

/* Each of these writes a whole format. */
lda_writer lda_write_topic_keys, lda_write_doc_topics, lda_write_word_topic_counts,
    lda_write_pyldavis, lda_write_topic_words_csv, lda_write_report;
/* The other formats need data from every rank. They have a head, and a row for each document. */
lda_writer lda_write_state_head, lda_write_state_row, lda_write_csv_head, lda_write_csv_row,
    lda_write_json_row;

#endif
