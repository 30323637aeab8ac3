#include <math.h>

#include "selftest/generate.h"

enum {
    PLANTED_TOPICS = 500,
    MIXED_TOPICS = 8,
    TOPIC_WORDS = 3000,
    TABLE_BITS = 16,
};

/* Knuth's MMIX generator. */
static const uint64_t MULTIPLIER = UINT64_C(6364136223846793005);
static const uint64_t INCREMENT = UINT64_C(1442695040888963407);

static const uint64_t BACKGROUND_STATES = UINT64_C(1) << 62; /* A quarter. */
static const double MEDIAN_LENGTH = 278;
static const double LENGTH_SPREAD = 0.6;

/* Ranks below `count`, whose probability falls as 1 / (rank + offset). */
typedef struct power_law {
    uint32_t count;
    double offset;
} power_law;

/* Saves calling pow: the rank at which each of 2^TABLE_BITS ranges of states starts. Most ranges
 * have one rank throughout. */
typedef struct rank_table {
    power_law law;
    uint32_t edges[(1 << TABLE_BITS) + 1];
} rank_table;

struct planted_topics {
    uint32_t words[PLANTED_TOPICS][TOPIC_WORDS];
    rank_table background;
    rank_table within_document;
    rank_table within_topic;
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

static uint32_t rank_of(uint64_t state, power_law law)
{
    const double growth = pow((law.count + law.offset) / law.offset, unit_of(state));
    return (uint32_t)fmin(law.offset * growth - law.offset, law.count - 1);
}

static void fill_table(rank_table *table, power_law law)
{
    table->law = law;
    for (uint64_t i = 0; i < 1 << TABLE_BITS; i++) {
        table->edges[i] = rank_of(i << (64 - TABLE_BITS), law);
    }
    table->edges[1 << TABLE_BITS] = law.count - 1;
}

static uint32_t next_rank(uint64_t *state, const rank_table *table)
{
    const uint32_t *edge = table->edges + (next_state(state) >> (64 - TABLE_BITS));
    return edge[0] == edge[1] ? edge[0] : rank_of(*state, table->law);
}

planted_topics *generate_topics(uint32_t vocabulary, uint64_t *state)
{
    planted_topics *topics = g_new(planted_topics, 1);
    for (size_t i = 0; i < (size_t)PLANTED_TOPICS * TOPIC_WORDS; i++) {
        topics->words[i / TOPIC_WORDS][i % TOPIC_WORDS] =
            rank_of(next_state(state), (power_law){vocabulary, 300});
    }
    fill_table(&topics->background, (power_law){vocabulary, 30});
    fill_table(&topics->within_document, (power_law){MIXED_TOPICS, 1});
    fill_table(&topics->within_topic, (power_law){TOPIC_WORDS, 5});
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
        mix[i] = topics->words[rank_of(next_state(state), (power_law){PLANTED_TOPICS, 100})];
    }
    for (size_t i = 0; i < length; i++) {
        if (next_state(state) < BACKGROUND_STATES) {
            words[i] = next_rank(state, &topics->background);
        } else {
            const uint32_t *members = mix[next_rank(state, &topics->within_document)];
            words[i] = members[next_rank(state, &topics->within_topic)];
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
