/* A histogram of the topic counts: how often each value of n_dk and n_wk occurs. It is a sufficient
 * statistic for the likelihood and for fitting the priors. It holds integers in a fixed order, so
 * both results are the same on every device. */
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
    /* table[k][n] is the number of documents with n tokens in topic k, for n below `width`. One
     * more row holds the same for the words' counts, over all topics. */
    uint32_t *table;
    array large;   /* lda_large_count: the counts from `width` up, in any order. */
    array lengths; /* lda_histogram_bin: the documents' lengths. */
    /* lda_histogram_finish makes these: each row's non-empty bins, and where each row starts. */
    array bins;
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
/* Adds the dense sampler's rows of documents or of words. */
clml_status lda_histogram_add_dense(lda_histogram *histogram, const int32_t *counts, size_t rows,
                                    bool are_words, clml_error *error);
/* Collective. Sums the histograms of all ranks. */
clml_status lda_histogram_finish(lda_histogram *histogram, clml_error *error);

/* ln p(words, topics) of a finished histogram, for a vocabulary of `words`. */
double lda_log_likelihood(const lda_histogram *histogram, size_t words, const double *alpha,
                          double beta);

/* Moves the priors towards those most likely for a finished histogram. */
void lda_fit_priors(const lda_histogram *histogram, size_t words, double *alpha, double *beta);

#endif
