/* How often each count occurs in a state. The likelihood and the fitting of priors need no more,
 * and since these are integers in a fixed order, both come out the same from every device. */
#ifndef LDA_MODEL_HISTOGRAM_H
#define LDA_MODEL_HISTOGRAM_H

#include <clml/corpus.h>
#include <clml/ranks.h>

#include "core/sizes.h"
#include "lda/layout.h"

typedef struct lda_histogram {
    clml_ranks ranks;
    uint32_t topics;
    uint32_t width;
    /* Row k says how many documents have each count below `width` in topic k. The row after the
     * last topic's says the same of the words' counts, in all topics together. */
    uint32_t *table;
    array large;   /* lda_large_count: the rest, in any order. */
    array lengths; /* lda_histogram_bin: of the documents' lengths. */
    /* Made by lda_histogram_finish: the lda_histogram_bin runs of each row, and where each row's
     * start. */
    array runs;
    size_t *row_starts;
    uint64_t *topic_tokens;
} lda_histogram;

typedef struct lda_histogram_bin {
    uint32_t count;
    uint32_t times;
} lda_histogram_bin;

/* Collective; `ranks` may be NULL. `histogram` needs lda_histogram_free even if this fails. */
clml_status lda_histogram_create(const clml_corpus_info *corpus, const clml_ranks *ranks,
                                 uint32_t topics, lda_histogram *histogram, clml_error *error);
void lda_histogram_free(lda_histogram *histogram);

size_t lda_histogram_table_bytes(uint32_t topics);
void lda_histogram_clear(lda_histogram *histogram);
/* `row` is a topic, for a document's count; or the number of topics, for a word's. */
clml_status lda_histogram_add(lda_histogram *histogram, uint32_t row, uint32_t count,
                              clml_error *error);
/* Adds the rows of a dense chain's documents or words. */
clml_status lda_histogram_add_dense(lda_histogram *histogram, const int32_t *counts, size_t rows,
                                    bool are_words, clml_error *error);
/* Collective: it joins the ranks' tallies. */
clml_status lda_histogram_finish(lda_histogram *histogram, clml_error *error);

/* ln p(words, topics) of a finished histogram, for a vocabulary of `words`. */
double lda_log_likelihood(const lda_histogram *histogram, size_t words, const double *alpha,
                          double beta);

/* Moves the priors towards those most likely for a finished histogram. */
void lda_fit_priors(const lda_histogram *histogram, size_t words, double *alpha, double *beta);

#endif
