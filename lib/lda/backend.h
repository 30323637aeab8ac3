/* The interface between the trainer and the Gibbs sampler. The reference and the device backends
 * make the same draws. kernels/lda/draw.h has the arithmetic, and kernels/lda/layout.h defines
 * sweep, step, slot and move. */
#ifndef LDA_BACKEND_H
#define LDA_BACKEND_H

#include <clml/context.h>

#include "lda/draw.h"
#include "lda/model/histogram.h"
#include "lda/row_range.h"

enum {
    LDA_MAX_STEPS = 16
};

/* The constants of one Markov chain. With several ranks, each has a range of the documents and the
 * counts of all words. Making a chain or a backend, and running a sweep, are then collective. */
typedef struct lda_chain {
    const clml_corpus_info *corpus; /* This rank's. */
    clml_ranks ranks;
    uint64_t first_document; /* This rank's first, in the whole corpus. */
    uint64_t first_token;
    uint64_t all_documents;
    uint64_t all_tokens;
    size_t thread_limit; /* For parallel_for. */
    uint64_t seed;
    uint32_t topics;
    uint32_t topic_bits;
    /* The steps in a sweep. More steps follow a sequential sampler more closely, and cost more
     * updates. */
    uint32_t steps;
    /* With few topics, full rows of counts are faster than sparse ones. The two samplers draw
     * differently, so the choice depends on the corpus and the topics, never on the device. */
    bool is_dense;
} lda_chain;

/* Loops over the tokens of a document that a step samples. */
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
/* The threads that are worth starting for a quick pass over these documents' tokens. */
size_t lda_pass_threads(const lda_chain *chain, row_range documents);
/* The threads on which the reference samples a corpus of this many tokens. */
size_t lda_reference_threads(uint64_t tokens, size_t thread_limit);
/* Gives every token a uniformly random topic. The caller frees the array. NULL if out of memory. */
uint16_t *lda_chain_start(const lda_chain *chain);

typedef struct lda_backend lda_backend;
struct lda_backend {
    /* Called before the first sweep, and whenever the priors change. */
    clml_status (*set_priors)(lda_backend *backend, const double *alpha, double beta,
                              clml_error *error);
    clml_status (*sweep)(lda_backend *backend, uint32_t number, clml_error *error);
    /* Adds this rank's document counts to a cleared histogram; rank 0 adds the word counts too. */
    clml_status (*fill_histogram)(lda_backend *backend, lda_histogram *histogram,
                                  clml_error *error);
    clml_status (*read_assignments)(lda_backend *backend, uint16_t *assignments, clml_error *error);
    void (*destroy)(lda_backend *backend);
};

/* The chain must outlive the backend. Destroy `*out`, unless it is NULL, even if this fails. */
clml_status lda_backend_create(clml_context *context, const lda_chain *chain,
                               const uint16_t *assignments, lda_backend **out, clml_error *error);

/* lda_backend_create calls one of these. */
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
