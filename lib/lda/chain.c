#include <clml/lda.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "lda/sampler.h"

enum {
    /* With 16 steps the likelihood follows a sequential sampler's to within the spread of seeds. In
     * a corpus this large, fewer lose a tenth of the sweeps and save more than that in updates. */
    USUAL_STEPS = 16,
    LARGE_CORPUS_STEPS = 8,
    LARGE_CORPUS_TOKENS = 1 << 24,
    MAX_ROWS = 1 << 30,
};

static uint32_t bits_for(uint64_t values)
{
    return __builtin_ctzll(size_ceil_pow2(values));
}

clml_status lda_chain_make(const clml_corpus_info *corpus, uint32_t topics, uint64_t seed,
                           lda_chain *chain, clml_error *error)
{
    if (topics < 1 || topics > CLML_LDA_MAX_TOPICS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the number of topics is %u; it must be 1 to %d",
                    topics, CLML_LDA_MAX_TOPICS);
    }
    if (corpus->token_count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the corpus has no words to train on");
    }
    if (corpus->token_count > UINT32_MAX || corpus->document_count > MAX_ROWS ||
        corpus->word_count > MAX_ROWS) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the corpus has %llu tokens, %zu documents and %zu words; the limits for "
                    "training are %u, %d and %d",
                    (unsigned long long)corpus->token_count, corpus->document_count,
                    corpus->word_count, UINT32_MAX, MAX_ROWS, MAX_ROWS);
    }
    *chain = (lda_chain){
        .corpus = corpus,
        .seed = seed,
        .topics = topics,
        .topic_bits = bits_for(topics),
        .steps = corpus->token_count < LARGE_CORPUS_TOKENS ? USUAL_STEPS : LARGE_CORPUS_STEPS,
    };
    /* A document's count shares 32 bits with its topic. */
    const uint32_t max_length = UINT32_MAX >> chain->topic_bits;
    for (size_t d = 0; d < corpus->document_count; d++) {
        const size_t length = corpus->offsets[d + 1] - corpus->offsets[d];
        if (length > max_length) {
            return FAIL(error, CLML_ERROR_LIMIT,
                        "document %zu has %zu tokens, and with %u topics the limit is %u: split it",
                        d + 1, length, topics, max_length);
        }
        chain->longest_document = size_max(chain->longest_document, length);
    }
    return CLML_OK;
}

lda_scales lda_chain_scales(const lda_chain *chain, const double *alpha, double beta)
{
    double alpha_sum = 0;
    for (uint32_t k = 0; k < chain->topics; k++) {
        alpha_sum += alpha[k];
    }
    /* No phi is above 1, and none above 1/V for a count of 0. That bounds each bucket's sum. */
    const double words = (double)chain->corpus->word_count;
    const double bounds[] = {[LDA_DOCUMENT] = chain->longest_document,
                             [LDA_WORD] = alpha_sum,
                             [LDA_SMOOTHING] = alpha_sum / words};
    lda_scales scales = {.beta = (float)beta, .vocabulary_beta = (float)(words * beta)};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        scales.scale[i] = ldexpf(1, 61 - ilogb(bounds[i]));
        scales.unit[i] = LDA_MASS_UNIT / scales.scale[i];
    }
    return scales;
}

uint16_t *lda_chain_start(const lda_chain *chain)
{
    const size_t count = chain->corpus->token_count;
    uint16_t *assignments = malloc(size_round_up(count, 2) * sizeof *assignments);
    for (size_t i = 0; assignments && i < count; i += 2) {
        const sched_random random = sched_random_at(chain->seed, i, 0, LDA_STREAM_START);
        assignments[i] = sched_random_below(random.first, chain->topics);
        assignments[i + 1] = sched_random_below(random.second, chain->topics);
    }
    return assignments;
}
