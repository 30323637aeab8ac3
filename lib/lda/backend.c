#include <clml/lda.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/backend.h"
#include "lda/model/model.h"
#include "runtime/runtime.h"

enum {
    /* With 16 steps the likelihood matches a sequential sampler's, within the spread between seeds.
     * A large corpus takes 8: it then needs a tenth more sweeps, but saves more than that in
     * updates. */
    USUAL_STEPS = LDA_MAX_STEPS,
    LARGE_CORPUS_STEPS = 8,
    LARGE_CORPUS_TOKENS = 1 << 24,
    MAX_ROWS = 1 << 30,
    /* Dense counts may take DENSE_CELLS integers, plus DENSE_CELLS_PER_TOKEN for each token. */
    DENSE_CELLS = 1 << 22,
    DENSE_CELLS_PER_TOKEN = 2,
    /* Threads are started for each step, so each must have a few thousand draws to make in it. */
    REFERENCE_THREAD_TOKENS = 1 << 16,
};

static uint32_t bits_for(uint64_t values)
{
    return __builtin_ctzll(size_ceil_pow2(values));
}

/* Dense counts are signed, because vector units convert only signed integers to floats. */
bool lda_suits_dense(uint64_t documents, size_t words, uint64_t tokens, uint32_t topics)
{
    const size_t cells = size_mul(documents + words + 1, lda_dense_pitch(topics));
    return topics <= LDA_MAX_DENSE_TOPICS && tokens <= INT32_MAX &&
           cells <= DENSE_CELLS + DENSE_CELLS_PER_TOKEN * tokens;
}

static clml_status locate_in_whole_corpus(lda_chain *chain, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    const clml_ranks *ranks = &chain->ranks;
    TRY(ranks_check_same(ranks, chain->topics, "the number of topics", error));
    TRY(ranks_check_same(ranks, chain->seed, "the seed", error));
    TRY(ranks_check_same(ranks, corpus->word_count, "the size of the vocabulary", error));
    TRY(ranks_scan(ranks, corpus->document_count, &chain->first_document, &chain->all_documents,
                   error));
    return ranks_scan(ranks, corpus->token_count, &chain->first_token, &chain->all_tokens, error);
}

static clml_status check_totals(const lda_chain *chain, clml_error *error)
{
    if (chain->topics < 1 || chain->topics > CLML_LDA_MAX_TOPICS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the number of topics is %u; it must be 1 to %d",
                    chain->topics, CLML_LDA_MAX_TOPICS);
    }
    if (chain->all_tokens == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the corpus has no words to train on");
    }
    if (chain->all_tokens > UINT32_MAX || chain->all_documents > MAX_ROWS ||
        chain->corpus->word_count > MAX_ROWS) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the corpus has %llu tokens, %llu documents and %zu words; the limits for "
                    "training are %u, %d and %d",
                    (unsigned long long)chain->all_tokens, (unsigned long long)chain->all_documents,
                    chain->corpus->word_count, UINT32_MAX, MAX_ROWS, MAX_ROWS);
    }
    return CLML_OK;
}

clml_status lda_chain_make(const clml_corpus_info *corpus, const clml_ranks *ranks, uint32_t topics,
                           uint64_t seed, lda_chain *chain, clml_error *error)
{
    *chain = (lda_chain){.corpus = corpus, .seed = seed, .topics = topics};
    TRY(ranks_read(ranks, &chain->ranks, error));
    TRY(locate_in_whole_corpus(chain, error));
    TRY(check_totals(chain, error));
    chain->topic_bits = bits_for(topics);
    chain->steps = chain->all_tokens < LARGE_CORPUS_TOKENS ? USUAL_STEPS : LARGE_CORPUS_STEPS;
    chain->is_dense =
        lda_suits_dense(chain->all_documents, corpus->word_count, chain->all_tokens, topics);
    /* A sparse document row packs a count and a topic into 32 bits. */
    const uint32_t max_length = UINT32_MAX >> chain->topic_bits;
    for (size_t d = 0; d < corpus->document_count; d++) {
        const size_t length = corpus->offsets[d + 1] - corpus->offsets[d];
        if (length > max_length) {
            return FAIL(error, CLML_ERROR_LIMIT,
                        "document %zu has %zu tokens, and with %u topics the limit is %u: split it",
                        (size_t)chain->first_document + d + 1, length, topics, max_length);
        }
    }
    return CLML_OK;
}

lda_scales lda_chain_scales(const lda_chain *chain, const double *alpha, double beta)
{
    const double alpha_sum = lda_alpha_sum(alpha, chain->topics);
    /* No phi is above 1, and none above 1/V for a count of 0. That bounds each bucket's sum. */
    const double words = (double)chain->corpus->word_count;
    const float word_scale = ldexpf(1, 61 - ilogb(alpha_sum));
    const float smoothing_scale = ldexpf(1, 61 - ilogb(alpha_sum / words));
    return (lda_scales){.beta = (float)beta,
                        .vocabulary_beta = (float)(words * beta),
                        .word_scale = word_scale,
                        .word_unit = LDA_MASS_UNIT / word_scale,
                        .smoothing_scale = smoothing_scale,
                        .smoothing_unit = LDA_MASS_UNIT / smoothing_scale};
}

size_t lda_pass_threads(const lda_chain *chain, row_range documents)
{
    return parallel_threads(rows_weight(chain->corpus->offsets, documents) / ROW_TASK_TOKENS + 1,
                            chain->thread_limit);
}

size_t lda_reference_threads(uint64_t tokens, size_t thread_limit)
{
    return parallel_threads(tokens / REFERENCE_THREAD_TOKENS, thread_limit);
}

typedef struct start {
    const lda_chain *chain;
    uint16_t *assignments;
} start;

static void start_tokens(size_t task, size_t thread, void *shared)
{
    (void)thread;
    const start *s = shared;
    const size_t first = task * ROW_TASK_TOKENS;
    const size_t count = size_min(s->chain->corpus->token_count - first, ROW_TASK_TOKENS);
    sched_random pair = {0};
    for (size_t i = first; i < first + count; i++) {
        const uint32_t token = s->chain->first_token + i;
        if (i == first || token % 2 == 0) {
            pair = sched_random_at(s->chain->seed, token - token % 2, 0, LDA_STREAM_START);
        }
        s->assignments[i] =
            sched_random_below(token % 2 ? pair.second : pair.first, s->chain->topics);
    }
}

uint16_t *lda_chain_start(const lda_chain *chain)
{
    const size_t count = chain->corpus->token_count;
    start s = {chain, memory_large(count, sizeof(uint16_t))};
    if (s.assignments) {
        parallel_for(size_div_up(count, ROW_TASK_TOKENS), chain->thread_limit, start_tokens, &s);
    }
    return s.assignments;
}

clml_status lda_backend_create(clml_context *context, const lda_chain *chain,
                               const uint16_t *assignments, lda_backend **out, clml_error *error)
{
    if (rt_context_device(context)) {
        return chain->is_dense ? lda_dense_device_create(context, chain, assignments, out, error)
                               : lda_sparse_device_create(context, chain, assignments, out, error);
    }
    return chain->is_dense ? lda_dense_reference_create(chain, assignments, out, error)
                           : lda_sparse_reference_create(chain, assignments, out, error);
}
