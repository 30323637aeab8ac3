/* Inference over a range of documents, a batch at a time. The host's threads prepare each batch and
 * turn its sums into results. The devices sample the next batches meanwhile, also while the caller
 * uses the results. The reference samples whatever no device has. */
#ifndef LDA_INFERENCE_H
#define LDA_INFERENCE_H

#include "lda/model/fold_in.h"

typedef struct lda_inference lda_inference;

typedef struct lda_inference_request {
    const clml_lda_model *model;
    const clml_corpus *corpus;
    size_t first;
    size_t count;
    const clml_lda_infer_options *options; /* As a caller gave them. */
    bool scores_half;                      /* The results are completions, not proportions. */
} lda_inference_request;

/* `*out` needs destroying even if this fails. */
clml_status lda_inference_start(const lda_inference_request *request, lda_inference **out,
                                clml_error *error);
void lda_inference_destroy(lda_inference *inference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lda_inference, lda_inference_destroy)

/* Fills in the results of the next `count` documents, wherever the batches end: a row of doubles
 * for each, or an lda_completion. */
clml_status lda_inference_next(lda_inference *inference, size_t count, void *results,
                               clml_error *error);

/* For parallel_for: the options' own limit, or else their context's. */
size_t lda_inference_thread_limit(const clml_lda_infer_options *options);

/* Reads and checks a caller's options. */
clml_status lda_read_infer_options(const clml_lda_infer_options *given, clml_lda_infer_options *out,
                                   clml_error *error);

#endif
