/* The words' rows of counts on a device, in the runs of kernels/lda/fold_in/layout.h. */
#ifndef LDA_DEVICE_FOLD_IN_ROWS_H
#define LDA_DEVICE_FOLD_IN_ROWS_H

#include "lda/model/model.h"
#include "runtime/runtime.h"

/* Start it as {0}. */
typedef struct lda_fold_rows {
    rt_buffer *first_runs;
    rt_buffer *topics;
    rt_buffer *counts;
} lda_fold_rows;

/* The device memory that a buffer of so many items takes; SIZE_MAX if it is over `buffer_bytes`. */
size_t lda_fold_footprint(size_t count, size_t item_bytes, size_t buffer_bytes);
/* The same for the rows of so many words. */
size_t lda_fold_rows_bytes(size_t words, size_t runs, size_t buffer_bytes);

size_t lda_fold_row_runs(const clml_lda_model *model, size_t word);

/* These two take the `count` words that are listed, or the first so many if `words` is NULL. */
size_t lda_fold_count_runs(const clml_lda_model *model, const uint32_t *words, size_t count);
clml_status lda_fold_rows_upload(lda_fold_rows *rows, rt_stream *stream,
                                 const clml_lda_model *model, const uint32_t *words, size_t count,
                                 clml_error *error);
void lda_fold_rows_release(lda_fold_rows *rows);

#endif
