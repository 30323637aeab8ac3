/* What the trainer asks of a sampler. The reference and the device each provide one, and make the
 * same draws: kernels/lda/draw.h has the model and the arithmetic. */
#ifndef LDA_SAMPLER_H
#define LDA_SAMPLER_H

#include <clml/context.h>

#include "lda/draw.h"
#include "lda/tally.h"

enum {
    LDA_MAX_STEPS = 16
};

/* What is fixed for a chain. */
typedef struct lda_chain {
    const clml_corpus_info *corpus;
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
#define LDA_FOR_TOKENS(i, chain, step, document)                        \
    for (size_t i = (chain)->corpus->offsets[document] +                \
                    lda_first_position(step, document, (chain)->steps); \
         (i) < (chain)->corpus->offsets[(document) + 1]; (i) += (chain)->steps)

/* Checks the sizes against the sampler's limits. */
clml_status lda_chain_make(const clml_corpus_info *corpus, uint32_t topics, uint64_t seed,
                           lda_chain *chain, clml_error *error);
/* The size of a dense chain's table of counts, and whether to have one. Both need only the corpus
 * and the topics. */
size_t lda_chain_dense_cells(const lda_chain *chain);
bool lda_chain_suits_dense(const lda_chain *chain);
lda_scales lda_chain_scales(const lda_chain *chain, const double *alpha, double beta);
/* Uniformly random topics, which the caller frees. NULL if memory is out. */
uint16_t *lda_chain_start(const lda_chain *chain);

typedef struct lda_sampler lda_sampler;
struct lda_sampler {
    /* Before the first sweep, and whenever they change. */
    clml_status (*set_priors)(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error);
    clml_status (*sweep)(lda_sampler *sampler, uint32_t number, clml_error *error);
    /* Adds the counts to a cleared tally. */
    clml_status (*tally)(lda_sampler *sampler, lda_tally *tally, clml_error *error);
    clml_status (*read)(lda_sampler *sampler, uint16_t *assignments, clml_error *error);
    void (*destroy)(lda_sampler *sampler);
};

/* The chain must outlive the sampler. `*out`, unless NULL, needs destroying even if this fails. */
clml_status lda_sampler_create(clml_context *context, const lda_chain *chain,
                               const uint16_t *assignments, lda_sampler **out, clml_error *error);

/* The four that it chooses from. */
clml_status lda_dense_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                       lda_sampler **out, clml_error *error);
clml_status lda_sparse_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                        lda_sampler **out, clml_error *error);
clml_status lda_dense_device_create(clml_context *context, const lda_chain *chain,
                                    const uint16_t *assignments, lda_sampler **out,
                                    clml_error *error);
clml_status lda_sparse_device_create(clml_context *context, const lda_chain *chain,
                                     const uint16_t *assignments, lda_sampler **out,
                                     clml_error *error);

#endif
