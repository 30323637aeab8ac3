/* What the trainer asks of a sampler. The reference and the device each provide one, and make the
 * same draws: kernels/lda/draw.h has the model and the arithmetic. */
#ifndef LDA_SAMPLER_H
#define LDA_SAMPLER_H

#include <clml/context.h>

#include "lda/draw.h"
#include "lda/tally.h"

/* What is fixed for a chain. */
typedef struct lda_chain {
    const clml_corpus_info *corpus;
    uint64_t seed;
    uint32_t topics;
    uint32_t topic_bits;
    uint32_t longest_document;
    /* Each step draws for its share of the tokens from the counts at its start. More steps follow a
     * sequential sampler more closely, and cost more updates. */
    uint32_t steps;
} lda_chain;

/* Checks the sizes against the sampler's limits. */
clml_status lda_chain_make(const clml_corpus_info *corpus, uint32_t topics, uint64_t seed,
                           lda_chain *chain, clml_error *error);
lda_scales lda_chain_scales(const lda_chain *chain, const double *alpha, double beta);
/* Uniformly random topics, which the caller frees. NULL if memory is out. */
uint16_t *lda_chain_start(const lda_chain *chain);

typedef struct lda_sampler lda_sampler;
struct lda_sampler {
    /* Before anything else, and whenever they change. */
    clml_status (*set_priors)(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error);
    clml_status (*sweep)(lda_sampler *sampler, uint32_t number, clml_error *error);
    /* Adds the counts to a cleared tally. */
    clml_status (*tally)(lda_sampler *sampler, lda_tally *tally, clml_error *error);
    clml_status (*read)(lda_sampler *sampler, uint16_t *assignments, clml_error *error);
    void (*destroy)(lda_sampler *sampler);
};

/* The chain must outlive the sampler. `*out`, unless NULL, needs destroying even if these fail. */
clml_status lda_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                 lda_sampler **out, clml_error *error);
clml_status lda_device_create(clml_context *context, const lda_chain *chain,
                              const uint16_t *assignments, lda_sampler **out, clml_error *error);

#endif
