/* The search for the best stump in plain C: the definition that the device path must equal. */
#include <stdlib.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "face/train/boost_backend.h"
#include "runtime/runtime.h"

/* Weights, by code. */
typedef struct histogram {
    int32_t positive[BOOST_CODES];
    int32_t negative[BOOST_CODES];
} histogram;

ALWAYS_INLINE float reciprocal(float x)
{
    union {
        float value;
        int32_t bits;
    } guess = {x};
    guess.bits = BOOST_RECIPROCAL_BITS - guess.bits;
    float result = guess.value;
#pragma GCC unroll 4
    for (int i = 0; i < BOOST_NEWTON_STEPS; i++) {
        result *= 2 - x * result;
    }
    return result;
}

ALWAYS_INLINE float side_score(int32_t positive, int32_t negative)
{
    const float lead = (float)(positive - negative);
    return lead * lead * reciprocal((float)(positive + negative + BOOST_LEAF_PRIOR));
}

/* Moves a part of each code's weight to the codes that differ from it in one bit. */
ALWAYS_INLINE void smooth(int32_t weights[BOOST_CODES])
{
#pragma GCC unroll 8
    for (size_t pass = 0; pass < BOOST_CODE_BITS; pass++) {
        const size_t bit = (size_t)1 << pass;
        for (size_t first = 0; first < BOOST_CODES; first += 2 * bit) {
            for (size_t i = 0; i < bit; i++) {
                int32_t *low = &weights[first + i];
                const int32_t moved = (low[0] >> BOOST_FLIP_SHIFT) - (low[bit] >> BOOST_FLIP_SHIFT);
                low[0] -= moved;
                low[bit] += moved;
            }
        }
    }
}

/* A code goes left if its negatives outweigh its positives. */
ALWAYS_INLINE void split_lbp(histogram *h, bool *restrict goes_left, float *score)
{
    smooth(h->positive);
    smooth(h->negative);
    int32_t left_positive = 0;
    int32_t left_negative = 0;
    int32_t positive = 0;
    int32_t negative = 0;
    for (size_t code = 0; code < BOOST_CODES; code++) {
        const bool is_left = h->negative[code] > h->positive[code];
        goes_left[code] = is_left;
        left_positive += is_left * h->positive[code];
        left_negative += is_left * h->negative[code];
        positive += h->positive[code];
        negative += h->negative[code];
    }
    *score = side_score(left_positive, left_negative) +
             side_score(positive - left_positive, negative - left_negative);
}

/* The codes up to the best one go left. Of a run of equally good ones, that is the middle. */
ALWAYS_INLINE void split_haar(histogram *h, bool *restrict goes_left, float *score)
{
    const size_t last = BOOST_CODES - 1;
    for (size_t code = 1; code <= last; code++) {
        h->positive[code] += h->positive[code - 1];
        h->negative[code] += h->negative[code - 1];
    }
    float scores[BOOST_CODES];
    for (size_t code = 0; code <= last; code++) {
        scores[code] = side_score(h->positive[code], h->negative[code]) +
                       side_score(h->positive[last] - h->positive[code],
                                  h->negative[last] - h->negative[code]);
    }
    size_t best = 0;
    *score = scores[0];
    for (size_t code = 1; code < last; code++) {
        best = scores[code] > scores[best] ? code : best;
    }
    size_t end = best + 1;
    while (end < last && scores[end] == scores[best]) {
        end++;
    }
    for (size_t code = 0; code <= last; code++) {
        goes_left[code] = code <= (best + end - 1) / 2;
    }
    *score = scores[best];
}

SIMD_FUNCTION(split_lbp_codes, split_lbp, (histogram * h, bool *restrict goes_left, float *score),
              (h, goes_left, score))
SIMD_FUNCTION(split_haar_codes, split_haar, (histogram * h, bool *restrict goes_left, float *score),
              (h, goes_left, score))

float boost_split(clml_cascade_kind kind, const uint8_t *codes, const boost_list *list,
                  bool goes_left[BOOST_CODES])
{
    histogram h = {0};
    const boost_entry *entry = list->entries;
    for (; entry < list->entries + list->positive_count; entry++) {
        h.positive[codes[entry->sample]] += (int32_t)entry->weight;
    }
    for (; entry < list->entries + list->count; entry++) {
        h.negative[codes[entry->sample]] += (int32_t)entry->weight;
    }
    float score;
    (kind == CLML_CASCADE_LBP ? split_lbp_codes : split_haar_codes)(&h, goes_left, &score);
    return score;
}

/* ---- The backend ---- */

enum {
    TASK_FEATURES = 256
};

typedef struct reference_state {
    clml_context *context;
    const boost_problem *problem;
    array codes; /* By feature and sample. */
    const boost_list *list;
    float *scores;
} reference_state;

static clml_status create(clml_context *context, G_GNUC_UNUSED clml_cascade_kind kind, void **out,
                          clml_error *error)
{
    *out = duplicate_bytes(&(reference_state){.context = context}, sizeof(reference_state));
    return *out ? CLML_OK : FAIL_MEMORY(error, "a booster");
}

static void destroy(void *user)
{
    reference_state *state = user;
    array_free(&state->codes);
    free(state);
}

static uint8_t *codes_of(const reference_state *state, size_t feature)
{
    return (uint8_t *)state->codes.items + feature * state->problem->block_count * BOOST_BLOCK;
}

static void run_tasks(reference_state *state, const char *stage, parallel_task *run)
{
    const double start = rt_clock();
    parallel_for(size_div_up(state->problem->feature_count, TASK_FEATURES),
                 rt_context_thread_limit(state->context), run, state);
    rt_stage_done(state->context, stage, start);
}

static void code_features(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const reference_state *state = user;
    const size_t end = size_min((task + 1) * TASK_FEATURES, state->problem->feature_count);
    for (size_t block = 0; block < state->problem->block_count; block++) {
        for (size_t i = task * TASK_FEATURES; i < end; i++) {
            boost_code_block(state->problem, i, block, codes_of(state, i) + block * BOOST_BLOCK);
        }
    }
}

static clml_status load(void *user, const boost_problem *problem, clml_error *error)
{
    reference_state *state = user;
    const size_t bytes = problem->feature_count * problem->block_count * BOOST_BLOCK;
    state->problem = problem;
    if (bytes > state->codes.capacity) {
        array_free(&state->codes);
    }
    if (!array_reserve_large(&state->codes, bytes, 1)) {
        return FAIL_MEMORY(error, "the features' codes");
    }
    run_tasks(state, "face.boost_code", code_features);
    return CLML_OK;
}

static void score_features(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const reference_state *state = user;
    const size_t end = size_min((task + 1) * TASK_FEATURES, state->problem->feature_count);
    for (size_t i = task * TASK_FEATURES; i < end; i++) {
        bool goes_left[BOOST_CODES];
        state->scores[i] =
            boost_split(state->problem->cascade.kind, codes_of(state, i), state->list, goes_left);
    }
}

static clml_status search(void *user, const boost_list *list, float *scores,
                          G_GNUC_UNUSED clml_error *error)
{
    reference_state *state = user;
    state->list = list;
    state->scores = scores;
    run_tasks(state, "face.boost_search", score_features);
    return CLML_OK;
}

const boost_backend BOOST_REFERENCE = {create, destroy, load, search};
