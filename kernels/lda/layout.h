/* The sampler's data on the device. Compiles as C and as OpenCL C. */
#ifndef LDA_LAYOUT_H
#define LDA_LAYOUT_H

#include "lda/draw.h"

enum {
    LDA_NO_TOPIC = 0xFFFF,
    LDA_ROW_ALIGNMENT = 4, /* A document's row is read four entries at a time, and padded with 0. */
};

/* The phases of a step, in order. */
typedef enum lda_phase {
    LDA_PHASE_TOPICS, /* One group tables the topics. */
    LDA_PHASE_SAMPLE, /* A group to a word draws its tokens' topics. */
    LDA_PHASE_UPDATE, /* A group to a word or document brings its counts up to date. */
    LDA_PHASES,
} lda_phase;

typedef struct lda_setup {
    uint64_t seed;
    lda_scales scales;
    uint32_t topics;
    uint32_t
        topic_bits; /* A document's entry is its count, shifted left by these, plus the topic. */
    uint32_t steps;
    uint32_t documents;
    uint32_t words;
    uint32_t sweep;
    uint32_t is_loading; /* Count the tokens' topics as they are, instead of drawing. */
    uint32_t memory_bytes;
} lda_setup;

/* Where a word's or a document's non-zero counts are, by rising topic. A word's entries are pairs
 * of topic and count; a document's `first` counts in fours. */
typedef struct lda_row {
    uint32_t first;
    uint32_t used;
} lda_row;

/* The tokens are listed as slots: by step, then by word. */
typedef struct lda_slot {
    uint32_t token;
    uint32_t document;
} lda_slot;

/* Some of a word's slots in one step. Frequent words are cut into pieces, and come first. */
typedef struct lda_piece {
    uint32_t word;
    uint32_t first_slot;
    uint32_t slots;
    uint32_t word_slots; /* In its first piece, all that the word has in the step; else 0. */
} lda_piece;

typedef struct lda_step {
    uint32_t first_slot;
    uint32_t first_piece;
    uint32_t pieces;
} lda_step;

/* A count too large for the tally's table. Words count as the topic after the last. */
typedef struct lda_large_count {
    uint32_t topic;
    uint32_t count;
} lda_large_count;

/* An update marks the topics that it touches with bits, and the words of those with more bits. */
static inline uint32_t lda_mark_words(uint32_t topics)
{
    return (topics + 31) / 32;
}

static inline uint32_t lda_summary_words(uint32_t topics)
{
    return lda_mark_words(lda_mark_words(topics));
}

#endif
