/* Sparse topic counts: how many tokens of each document, or of each word, have each topic. */
#ifndef LDA_MODEL_COUNTS_H
#define LDA_MODEL_COUNTS_H

#include <clml/lda_model.h>

/* Row r is entries[offsets[r]] up to entries[offsets[r + 1]], sorted by topic and without zeros.
 * Both arrays come from malloc. */
typedef struct lda_rows {
    uint64_t *offsets;
    clml_lda_count *entries;
} lda_rows;

/* Counts the topics in each row of tokens, such as a document; row r starts at token starts[r].
 * `out` needs lda_rows_free even if these fail. */
clml_status lda_count_rows(const uint64_t *starts, size_t rows, const uint16_t *assignments,
                           uint32_t topics, size_t thread_limit, lda_rows *out, clml_error *error);
clml_status lda_count_words(const clml_corpus_info *corpus, const uint16_t *assignments,
                            uint32_t topics, size_t thread_limit, lda_rows *out, clml_error *error);
/* Adds to each of `count` rows the same row of `more`. */
clml_status lda_rows_add(lda_rows *rows, const lda_rows *more, size_t count, clml_error *error);
void lda_rows_free(lda_rows *rows);

#endif
