/* The state of one call of clml_lda_export, and the writer of each format. */
#ifndef LDA_IO_EXPORT_H
#define LDA_IO_EXPORT_H

#include <clml/lda_export.h>

#include "core/arena.h"
#include "lda/inference.h"
#include "lda/model/model.h"

typedef struct lda_export {
    const clml_lda_model *model; /* NULL on ranks other than 0, like `output`. */
    clml_output *output;
    clml_lda_export_options options;
    clml_lda_infer_options inference_options;
    clml_ranks ranks;
    clml_lda_top_words *top; /* Only for the formats that list top words. */
    bool is_inferred;
    lda_inference *inference; /* NULL until the first block is inferred. */
    size_t document_count;
    /* The proportions of the documents from block_first up to block_end. MALLET's state has blocks
     * too, but without proportions. */
    double *block;
    size_t block_first;
    size_t block_end;
    uint64_t next_token; /* Only for that state. */
    arena *memory;       /* Freed when the call ends. */
    clml_error *error;
} lda_export;

/* ---- The documents, in export_documents.c ---- */

typedef struct lda_document {
    size_t index;
    const char *id;
    uint64_t tokens;
    const double *proportions; /* For each topic. */
    const char *cells;         /* Its kept cells, for lda_export_next_cell. */
} lda_document;

/* Fails if the output has, or if the caller cancels. */
clml_status lda_export_report_progress(const lda_export *export, size_t documents_done);

size_t lda_export_next_block_size(const lda_export *export);
/* Replaces the block with the next one. There must be documents left. */
clml_status lda_export_next_block(lda_export *export);
/* A document of the block, without its cells. */
lda_document lda_export_document(const lda_export *export, size_t index);
size_t lda_export_top_topic(const lda_export *export, const lda_document *row);
size_t lda_export_column_count(const lda_export *export);
const char *lda_export_next_cell(lda_document *row);

/* Runs on several threads at once. */
typedef clml_status lda_row_writer(const lda_export *export, lda_document *row, clml_output *out,
                                   clml_error *error);

/* Writes the next block's documents, empty ones too. `cells` has where each one's start. */
clml_status lda_export_write_block(lda_export *export, const char *const *cells,
                                   lda_row_writer *write_row);
/* Writes all documents, without cells. */
clml_status lda_export_write_documents(lda_export *export, lda_row_writer *write_row);

/* ---- The formats ---- */

/* Each of these writes a whole format. */
typedef clml_status lda_writer(lda_export *export);
lda_writer lda_write_topic_keys, lda_write_doc_topics, lda_write_word_topic_counts,
    lda_write_pyldavis, lda_write_topic_words_csv, lda_write_report;

/* The other formats need data from every rank. They have a head, and then rows. */
lda_writer lda_write_state_head, lda_write_csv_head;
lda_row_writer lda_write_csv_row, lda_write_json_row;
/* Writes the blocks that `words`, the tokens of the next documents, hold whole. Gives the tokens
 * that they have. */
clml_status lda_write_state_rows(lda_export *export, const uint32_t *words, size_t count,
                                 size_t *written);

#endif
