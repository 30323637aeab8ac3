/* A dense chain in plain C. A step tables the topics, draws for each of its tokens from the counts
 * as they stand, and only then moves the tokens. */
#include <stdlib.h>

#include "core/error.h"
#include "lda/dense_plan.h"

enum {
    SLOTS_AHEAD = 4, /* Words come in no order, so their rows are asked for early. */
    CELLS_PER_CACHE_LINE = 16,
};

typedef struct reference {
    lda_sampler sampler;
    const lda_chain *chain;
    lda_scales scales;
    size_t pitch;
    lda_dense_plan plan; /* With each slot's present topic. */
    uint16_t *drawn;
    int32_t *counts;
    int32_t *totals; /* Their last row. */
    lda_topic topics[LDA_MAX_DENSE_TOPICS];
    /* The same fields in rows, which are 0 past the last topic. */
    float alpha[LDA_MAX_DENSE_TOPICS];
    float inverse[LDA_MAX_DENSE_TOPICS];
} reference;

static int32_t *row_at(const reference *ref, size_t row)
{
    return ref->counts + row * ref->pitch;
}

static void count_slot(reference *ref, size_t slot, int32_t change)
{
    const uint32_t topic = ref->plan.slot_topics[slot];
    row_at(ref, ref->plan.slots[slot].document_row)[topic] += change;
    row_at(ref, ref->plan.slots[slot].word_row)[topic] += change;
    ref->totals[topic] += change;
}

static uint32_t draw(const reference *ref, const int32_t *document, const int32_t *word,
                     uint32_t own, uint64_t random)
{
    float weights[LDA_MAX_DENSE_TOPICS];
    for (size_t k = 0; k < ref->pitch; k++) {
        weights[k] = LDA_WEIGHT((float)document[k], ref->alpha[k], (float)word[k], ref->scales.beta,
                                ref->inverse[k]);
    }
    weights[own] = lda_stay_weight(ref->scales, ref->topics[own], document[own], word[own]);
    float sums[LDA_WAYS] = {0};
    for (const float *next = weights; next < weights + ref->pitch; next += LDA_WAYS) {
        for (size_t way = 0; way < LDA_WAYS; way++) {
            sums[way] += next[way];
        }
    }
    const lda_way_point at = lda_pick_way(sums, random);
    uint32_t topic = at.way;
    float sum = 0;
    for (size_t k = at.way; k < ref->pitch; k += LDA_WAYS) {
        sum += weights[k];
        topic += (sum <= at.point) * LDA_WAYS;
    }
    return topic;
}

static void run_step(reference *ref, uint32_t sweep, lda_step step)
{
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k] = lda_topic_of(ref->scales, ref->alpha[k], ref->totals[k]);
        ref->inverse[k] = ref->topics[k].inverse;
    }
    const lda_dense_slot *slots = ref->plan.slots;
    const size_t end = (size_t)step.first_slot + step.slots;
    for (size_t i = step.first_slot; i < end; i++) {
        const int32_t *later = row_at(ref, slots[size_min(i + SLOTS_AHEAD, end - 1)].word_row);
        for (size_t k = 0; k < ref->pitch; k += CELLS_PER_CACHE_LINE) {
            __builtin_prefetch(later + k);
        }
        ref->drawn[i] = draw(ref, row_at(ref, slots[i].document_row),
                             row_at(ref, slots[i].word_row), ref->plan.slot_topics[i],
                             sched_random_at(ref->chain->seed, i, sweep, LDA_STREAM_SAMPLE).first);
    }
    for (size_t i = step.first_slot; i < end; i++) {
        count_slot(ref, i, -1);
        ref->plan.slot_topics[i] = ref->drawn[i];
        count_slot(ref, i, 1);
    }
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    for (uint32_t step = 0; step < ref->chain->steps; step++) {
        run_step(ref, number, ref->plan.steps[step]);
    }
    return CLML_OK;
}

static clml_status set_priors(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    ref->scales = lda_chain_scales(ref->chain, alpha, beta);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->alpha[k] = (float)alpha[k];
    }
    return CLML_OK;
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    const reference *ref = (reference *)sampler;
    const int32_t *words = row_at(ref, ref->chain->corpus->document_count);
    for (const int32_t *row = ref->counts; row < ref->totals; row += ref->pitch) {
        for (uint32_t k = 0; k < tally->topics; k++) {
            if (row[k] > 0) {
                TRY(lda_tally_add(tally, row < words ? k : tally->topics, row[k], error));
            }
        }
    }
    return CLML_OK;
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)sampler;
    lda_dense_topics_by_token(ref->chain, ref->plan.slot_topics, assignments);
    return CLML_OK;
}

static void destroy(lda_sampler *sampler)
{
    reference *ref = (reference *)sampler;
    lda_dense_plan_free(&ref->plan);
    free(ref->drawn);
    free(ref->counts);
    free(ref);
}

clml_status lda_dense_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                       lda_sampler **out, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    reference *ref = malloc(sizeof *ref);
    *out = (lda_sampler *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the sampler");
    }
    *ref = (reference){
        .sampler = {set_priors, sweep, tally_counts, read_assignments, destroy},
        .chain = chain,
        .pitch = lda_dense_pitch(chain->topics),
        .drawn = calloc(corpus->token_count, sizeof(uint16_t)),
        .counts = calloc(lda_chain_dense_cells(chain), sizeof(int32_t)),
    };
    if (!ref->drawn || !ref->counts) {
        return FAIL_MEMORY(error, "the sampler");
    }
    TRY(lda_dense_plan_make(chain, assignments, &ref->plan, error));
    ref->totals = row_at(ref, corpus->document_count + corpus->word_count);
    for (size_t slot = 0; slot < corpus->token_count; slot++) {
        count_slot(ref, slot, 1);
    }
    return CLML_OK;
}
