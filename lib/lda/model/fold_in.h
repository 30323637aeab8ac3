/* Fold-in: samples the topics of one new document while the model's topics stay fixed. With c_k = 1
 * / (n_k + V beta), a token's weight for topic k has three terms (Yao et al., 2009):
 *
 *     (n_dk + alpha_k) n_wk c_k  +  n_dk beta c_k  +  alpha_k beta c_k
 *
 * The first two are summed over the non-zero counts for each token, and the third is a table. */
#ifndef LDA_MODEL_FOLD_IN_H
#define LDA_MODEL_FOLD_IN_H

#include <clml/lda_apply.h>

#include "core/arena.h"
#include "lda/model/model.h"

/* One thread's inference state. A document's result does not depend on the earlier documents. */
typedef struct lda_inference lda_inference;

/* The state lives in `memory`, and is NULL if that has run out. `longest` is the most tokens that a
 * document will have. */
lda_inference *lda_inference_create(const clml_lda_model *model,
                                    const clml_lda_infer_options *options, size_t longest,
                                    arena *memory);

/* Fills the document's proportion of each topic. */
void lda_fold_in_proportions(lda_inference *state, const uint32_t *words, size_t length,
                             double *proportions);

typedef struct lda_completion {
    double log_likelihood; /* Of all the tokens scored. */
    uint32_t observed;
    uint32_t scored;
} lda_completion;

/* Infers from one half of the document, and scores the other. */
lda_completion lda_fold_in_completion(lda_inference *state, const uint32_t *words, size_t length);

#endif
