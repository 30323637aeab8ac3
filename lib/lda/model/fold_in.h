/* Fold-in: samples the topics of one new document while the model's topics stay fixed. With c_k = 1
 * / (n_k + V beta), a token's weight for topic k has three terms (Yao et al., 2009):
 *
 *     (n_dk + alpha_k) n_wk c_k  +  n_dk beta c_k  +  alpha_k beta c_k
 *
 * The first two are summed over the non-zero counts for each token, and the third is a table.
 *
 * This is the work before and after the sampling, which the reference or a device does. A sampler
 * gives a document's sums: each topic's count, added up over the sweeps after the burn-in. */
#ifndef LDA_MODEL_FOLD_IN_H
#define LDA_MODEL_FOLD_IN_H

#include <clml/lda_apply.h>

#include "core/arena.h"
#include "lda/model/model.h"

/* What all documents share. It is only read once it is made. */
typedef struct lda_fold_in {
    const clml_lda_model *model;
    clml_lda_infer_options options;
    bool scores_half; /* Document completion: only one half of a document is sampled. */
    double alpha_sum;
    double *scales;    /* c_k. */
    double *smoothing; /* Prefix sums of the third term. */
} lda_fold_in;

/* Completes a fold-in that has its first three fields. Its tables live in `memory`. */
clml_status lda_fold_in_make_tables(lda_fold_in *fold, arena *memory, clml_error *error);

/* A document as it is sampled. */
typedef struct lda_fold_document {
    uint32_t *words; /* Without the unseen ones. */
    uint32_t kept;
    uint32_t length; /* The first so many are sampled. */
    uint64_t key;    /* Its own seed. */
    bool is_sampled;
} lda_fold_document;

/* Consecutive documents, whose words lie in one array in their order. */
typedef struct lda_fold_batch {
    size_t count;
    lda_fold_document *documents;
    uint64_t *sums; /* A row for each. */
} lda_fold_batch;

/* `room` is for `length` words. */
lda_fold_document lda_fold_in_prepare(const lda_fold_in *fold, const uint32_t *words, size_t length,
                                      uint32_t *room);

/* Fills the document's proportion of each topic. */
void lda_fold_in_proportions(const lda_fold_in *fold, const lda_fold_document *document,
                             const uint64_t *sums, double *proportions);

typedef struct lda_completion {
    double log_likelihood; /* Of all the tokens scored. */
    uint32_t observed;
    uint32_t scored;
} lda_completion;

/* Scores the half that was not sampled. */
lda_completion lda_fold_in_completion(const lda_fold_in *fold, const lda_fold_document *document,
                                      const uint64_t *sums);

#endif
