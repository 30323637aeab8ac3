/* What the trainer asks of a sampler. The reference and the device each provide one, and make the
 * same draws: kernels/lda/draw.h has the model and the arithmetic. */
#ifndef LDA_BACKEND_H
#define LDA_BACKEND_H

#include <clml/context.h>

#include "lda/draw.h"
#include "lda/model/histogram.h"

enum {
    LDA_MAX_STEPS = 16
};

/* What is fixed for a chain. With several ranks each has a range of the documents, and the counts
 * of all words; making a chain or a sampler, and a sweep, are then collective. */
typedef struct lda_chain {
    const clml_corpus_info *corpus; /* This rank's. */
    clml_ranks ranks;
    uint64_t first_document; /* Of this rank, among all. */
    uint64_t first_token;
    uint64_t all_documents;
    uint64_t all_tokens;
    size_t thread_limit; /* For parallel_for. */
    uint64_t seed;
    uint32_t topics;
    uint32_t topic_bits;
    /* Each step draws for its share of the tokens from the counts at its start. More steps follow a
     * sequential sampler more closely, and cost more updates. */
    uint32_t steps;
    /* With few topics, weighing them all costs less than keeping rows of non-zero counts. The two
     * draw differently, so this follows from the corpus and the topics, never from the device. */
    bool is_dense;
} lda_chain;

/* A loop head over the tokens that a document has in a step. */
#define LDA_FOR_TOKENS(i, chain, step, document)                                             \
    for (size_t i =                                                                          \
             (chain)->corpus->offsets[document] +                                            \
             lda_first_position(step, (chain)->first_document + (document), (chain)->steps); \
         (i) < (chain)->corpus->offsets[(document) + 1]; (i) += (chain)->steps)

/* Checks the sizes against the sampler's limits. `ranks` may be NULL. */
clml_status lda_chain_make(const clml_corpus_info *corpus, const clml_ranks *ranks, uint32_t topics,
                           uint64_t seed, lda_chain *chain, clml_error *error);
bool lda_suits_dense(uint64_t documents, size_t words, uint64_t tokens, uint32_t topics);
lda_scales lda_chain_scales(const lda_chain *chain, const double *alpha, double beta);
/* Uniformly random topics, which the caller frees. NULL if memory is out. */
uint16_t *lda_chain_start(const lda_chain *chain);

typedef struct lda_backend lda_backend;
struct lda_backend {
    /* Before the first sweep, and whenever they change. */
    clml_status (*set_priors)(lda_backend *backend, const double *alpha, double beta,
                              clml_error *error);
    clml_status (*sweep)(lda_backend *backend, uint32_t number, clml_error *error);
    /* Adds the counts of its documents to a cleared histogram, and on rank 0 those of the words. */
    clml_status (*fill_histogram)(lda_backend *backend, lda_histogram *histogram,
                                  clml_error *error);
    clml_status (*read_assignments)(lda_backend *backend, uint16_t *assignments, clml_error *error);
    void (*destroy)(lda_backend *backend);
};

/* The chain must outlive the sampler. `*out`, unless NULL, needs destroying even if this fails. */
clml_status lda_backend_create(clml_context *context, const lda_chain *chain,
                               const uint16_t *assignments, lda_backend **out, clml_error *error);

/* The four that it chooses from. */
clml_status lda_dense_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                       lda_backend **out, clml_error *error);
clml_status lda_sparse_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                        lda_backend **out, clml_error *error);
clml_status lda_dense_device_create(clml_context *context, const lda_chain *chain,
                                    const uint16_t *assignments, lda_backend **out,
                                    clml_error *error);
clml_status lda_sparse_device_create(clml_context *context, const lda_chain *chain,
                                     const uint16_t *assignments, lda_backend **out,
                                     clml_error *error);

#endif
