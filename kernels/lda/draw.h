/* The arithmetic of one draw, which the reference and the kernels share. Compiles as C and as
 * OpenCL C.
 *
 * With n_dk, n_wk and n_k the counts at the start of the step, a token of word w in document d
 * takes topic k with probability proportional to
 *
 *     (n_dk + alpha_k) (n_wk + beta) / (n_k + V beta)
 *       =  n_dk phi_wk  +  alpha_k n_wk / (n_k + V beta)  +  alpha_k beta / (n_k + V beta),
 *
 * where the counts of its current topic exclude the token itself. The dense sampler evaluates the
 * first form for every topic. The sparse sampler uses the second, as four buckets: the document's
 * topics, the word's topics, smoothing over all topics, and the current topic, which the first
 * three leave out. The first two cost only their non-zero counts, and the third is a table that is
 * built once a step.
 *
 * Every device must make the same draw. Weights therefore use only float additions and
 * multiplications, which all devices round alike, and no sum depends on the schedule:
 *
 * - Word and smoothing weights are truncated to 64-bit fixed point, and summed in any order.
 * - The other weights go round-robin into LDA_WAYS float partial sums, called ways: one weight at a
 *   time in the dense sampler, and four at a time from a sparse document row. Each way adds in
 *   topic order, so it can be a lane of a vector or of a team. A draw picks a way, and then a topic
 *   within it. */
#ifndef LDA_DRAW_H
#define LDA_DRAW_H

#include "common/random.h"

enum {
    LDA_WAYS = 8
};

/* The independent streams of random numbers. */
typedef enum lda_stream {
    LDA_STREAM_SAMPLE,
    LDA_STREAM_START,
} lda_stream;

/* Bucket masses are compared in this unit, which keeps them far from a float's limits. */
#define LDA_MASS_UNIT 0x1p60F

typedef enum lda_bucket {
    LDA_DOCUMENT,
    LDA_WORD,
    LDA_SMOOTHING,
    LDA_STAY,
} lda_bucket;

/* A scale is the power of two that makes a fixed-point bucket's sum fit in 63 bits. Its unit is
 * LDA_MASS_UNIT divided by the scale. */
typedef struct lda_scales {
    float beta;
    float vocabulary_beta;
    float word_scale;
    float word_unit;
    float smoothing_scale;
    float smoothing_unit;
} lda_scales;

/* A topic's constants for one step. */
typedef struct lda_topic {
    float alpha;
    float inverse;      /* 1 / (n_k + V beta) */
    float inverse_less; /* 1 / (n_k - 1 + V beta) */
    float word_gain;    /* The word bucket's weight for a count of 1. */
} lda_topic;

typedef union lda_float_bits {
    float value;
    uint32_t bits;
} lda_float_bits;

static inline int32_t lda_exponent(float positive)
{
    return (int32_t)((lda_float_bits){.value = positive}.bits >> 23) - 127;
}

static inline float lda_power_of_two(int32_t exponent)
{
    return (lda_float_bits){.bits = (uint32_t)(exponent + 127) << 23}.value;
}

/* Uses integer division, because OpenCL does not fix the rounding of a float division. */
static inline float lda_reciprocal(float positive)
{
    const uint32_t mantissa = ((lda_float_bits){.value = positive}.bits & 0x7FFFFF) | 0x800000;
    const uint64_t quotient = ((uint64_t)1 << 55) / mantissa;
    return (float)(int64_t)quotient * lda_power_of_two(-32 - lda_exponent(positive));
}

static inline lda_topic lda_topic_of(lda_scales scales, float alpha, uint32_t tokens)
{
    const float inverse = lda_reciprocal((float)tokens + scales.vocabulary_beta);
    const float less = lda_reciprocal((float)(tokens - (tokens > 0)) + scales.vocabulary_beta);
    return (lda_topic){alpha, inverse, less, alpha * inverse * scales.word_scale};
}

/* The document bucket's weight for a count of 1 in the document. */
static inline float lda_phi(lda_scales scales, lda_topic topic, uint32_t word_count)
{
    return ((float)word_count + scales.beta) * topic.inverse;
}

static inline int64_t lda_word_weight(lda_topic topic, uint32_t word_count)
{
    return (int64_t)((float)word_count * topic.word_gain);
}

/* The weight is never 0, so every topic can be drawn. */
static inline int64_t lda_smoothing_weight(lda_scales scales, lda_topic topic)
{
    return (int64_t)(topic.alpha * (scales.beta * topic.inverse) * scales.smoothing_scale) + 1;
}

/* A topic's whole weight, from floats or from vectors of them. */
#define LDA_WEIGHT(document_count, alpha, word_count, beta, inverse) \
    (((document_count) + (alpha)) * (((word_count) + (beta)) * (inverse)))

/* The weight of the token's current topic. The counts passed in include the token. */
static inline float lda_stay_weight(lda_scales scales, lda_topic topic, uint32_t document_count,
                                    uint32_t word_count)
{
    return LDA_WEIGHT((float)(document_count - 1), topic.alpha, (float)(word_count - 1),
                      scales.beta, topic.inverse_less);
}

/* A uniform value from the top 24 bits. It is below a positive `total` however the product
 * rounds. */
static inline float lda_point_below(uint32_t bits, float total)
{
    return (float)(int32_t)(bits >> 8) * 0x1p-24F * total;
}

static inline float lda_ways_total(const float sums[LDA_WAYS])
{
    float total = sums[0];
#pragma GCC unroll 8
    for (int way = 1; way < LDA_WAYS; way++) {
        total += sums[way];
    }
    return total;
}

typedef struct lda_way_point {
    uint32_t way;
    float point; /* The topic drawn is the first that takes the way's sum past this. */
} lda_way_point;

/* Picks a way with probability proportional to its sum. At least one sum must be positive. */
static inline lda_way_point lda_pick_way(const float sums[LDA_WAYS], uint64_t random)
{
    const float point = lda_point_below((uint32_t)random, lda_ways_total(sums));
    float end = 0;
    uint32_t way = 0;
#pragma GCC unroll 8
    for (int passed = 0; passed + 1 < LDA_WAYS; passed++) {
        end = passed == 0 ? sums[0] : end + sums[passed];
        way += end <= point;
    }
    return (lda_way_point){way, lda_point_below((uint32_t)(random >> 32), sums[way])};
}

/* Picks a bucket with probability proportional to its mass. A tiny mass is rounded up, not to 0. */
static inline lda_bucket lda_pick_bucket(lda_scales scales, float document, int64_t word,
                                         int64_t smoothing, float stay_weight, uint64_t random)
{
    const float masses[] = {document * LDA_MASS_UNIT, (float)word * scales.word_unit,
                            (float)smoothing * scales.smoothing_unit};
    const float stay = stay_weight * LDA_MASS_UNIT;
    const float gain =
        lda_power_of_two(60 - lda_exponent(masses[0] + masses[1] + masses[2] + stay));
    const int64_t document_end = (int64_t)(masses[0] * gain) + (document > 0);
    const int64_t word_end = document_end + (int64_t)(masses[1] * gain) + (word > 0);
    const int64_t smoothing_end = word_end + (int64_t)(masses[2] * gain) + (smoothing > 0);
    const int64_t point =
        (int64_t)sched_random_below(random, smoothing_end + (int64_t)(stay * gain) + 1);
    return (lda_bucket)((point >= document_end) + (point >= word_end) + (point >= smoothing_end));
}

/* Step s of a sweep takes the tokens whose position plus their document's number is s modulo
 * `steps`, a power of two. That spreads both a document and the repeats of a word over the steps.
 */
static inline uint32_t lda_first_position(uint32_t step, uint32_t document, uint32_t steps)
{
    return (step - document) & (steps - 1);
}

#endif
