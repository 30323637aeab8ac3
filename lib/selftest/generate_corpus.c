#include <math.h>

#include "selftest/generate.h"

enum {
    PLANTED_TOPICS = 500,
    MIXED_TOPICS = 8,
    TOPIC_WORDS = 3000,
};

/* Knuth's MMIX generator. */
static const uint64_t MULTIPLIER = UINT64_C(6364136223846793005);
static const uint64_t INCREMENT = UINT64_C(1442695040888963407);

static const uint64_t BACKGROUND_STATES = UINT64_C(1) << 62; /* A quarter. */
static const double MEDIAN_LENGTH = 278;
static const double LENGTH_SPREAD = 0.6;

struct planted_topics {
    uint32_t vocabulary;
    uint32_t words[PLANTED_TOPICS][TOPIC_WORDS];
};

static uint64_t next_state(uint64_t *state)
{
    return *state = MULTIPLIER * *state + INCREMENT;
}

/* Strictly between 0 and 1. */
static double unit_of(uint64_t state)
{
    return ((double)(state >> 11) + 0.5) * 0x1p-53;
}

/* A rank below `count`, whose probability falls as 1 / (rank + offset). */
static uint32_t next_rank(uint64_t *state, uint32_t count, double offset)
{
    const double growth = pow((count + offset) / offset, unit_of(next_state(state)));
    return (uint32_t)fmin(offset * growth - offset, count - 1);
}

planted_topics *generate_topics(uint32_t vocabulary, uint64_t *state)
{
    planted_topics *topics = g_new(planted_topics, 1);
    topics->vocabulary = vocabulary;
    for (size_t i = 0; i < (size_t)PLANTED_TOPICS * TOPIC_WORDS; i++) {
        topics->words[i / TOPIC_WORDS][i % TOPIC_WORDS] = next_rank(state, vocabulary, 300);
    }
    return topics;
}

uint64_t generate_document_length(uint64_t *state)
{
    const double magnitude = sqrt(-2 * log(unit_of(next_state(state))));
    const double gaussian = magnitude * cos(2 * G_PI * unit_of(next_state(state)));
    return (uint64_t)fmin(1 + MEDIAN_LENGTH * exp(LENGTH_SPREAD * gaussian),
                          GENERATE_LONGEST_DOCUMENT);
}

void generate_document(const planted_topics *topics, uint64_t *state, uint32_t *words,
                       size_t length)
{
    const uint32_t *mix[MIXED_TOPICS];
    for (size_t i = 0; i < MIXED_TOPICS; i++) {
        mix[i] = topics->words[next_rank(state, PLANTED_TOPICS, 100)];
    }
    for (size_t i = 0; i < length; i++) {
        if (next_state(state) < BACKGROUND_STATES) {
            words[i] = next_rank(state, topics->vocabulary, 30);
        } else {
            const uint32_t *members = mix[next_rank(state, MIXED_TOPICS, 1)];
            words[i] = members[next_rank(state, TOPIC_WORDS, 5)];
        }
    }
}

uint64_t generate_skip_document(uint64_t state, uint64_t length)
{
    for (size_t i = 0; i < MIXED_TOPICS; i++) {
        next_state(&state);
    }
    for (uint64_t i = 0; i < length; i++) {
        const bool is_background = next_state(&state) < BACKGROUND_STATES;
        const uint64_t second = next_state(&state);
        const uint64_t after[] = {second, next_state(&state)};
        state = after[!is_background];
    }
    return state;
}
