/* The sampler's data on the device. Compiles as C and as OpenCL C. */
#ifndef LDA_LAYOUT_H
#define LDA_LAYOUT_H

#include "lda/draw.h"

enum {
    LDA_NO_TOPIC = 0xFFFF,
    LDA_ROW_ALIGNMENT = 4, /* A document's row is read four entries at a time, and padded with 0. */
    LDA_MAX_DENSE_TOPICS = 128,
};

typedef struct lda_setup {
    uint64_t seed;
    lda_scales scales;
    uint32_t topics;
    /* A document's entry is its count, shifted left by these, plus the topic. */
    uint32_t topic_bits;
    uint32_t steps;
    uint32_t documents;
    uint32_t words;
    uint32_t sweep;
} lda_setup;

/* The tokens are listed as slots, step by step. */
typedef struct lda_step {
    uint32_t number;
    uint32_t first_slot;
    uint32_t slots;
    uint32_t first_piece;
    uint32_t pieces;
} lda_step;

/* ---- A dense chain ----
 * Its counts are one table, with a row for each document, then for each word, then for the topics'
 * totals. Within a step, slots are in the order of the corpus. */

/* The phases of a step, in order. */
typedef enum lda_dense_phase {
    LDA_DENSE_SAMPLE,
    LDA_DENSE_UPDATE,
    LDA_DENSE_PHASES,
} lda_dense_phase;

typedef struct lda_dense_slot {
    uint32_t document_row;
    uint32_t word_row;
} lda_dense_slot;

/* The cells in a row. Those past the last topic stay 0. */
static inline uint32_t lda_dense_pitch(uint32_t topics)
{
    return (topics + LDA_WAYS - 1) / LDA_WAYS * LDA_WAYS;
}

/* ---- A sparse chain ---- */

/* Where a word's or a document's non-zero counts are, by rising topic. A word's entries are pairs
 * of topic and count; a document's `first` counts in fours. */
typedef struct lda_row {
    uint32_t first;
    uint32_t used;
} lda_row;

/* Within a step, slots are by word. */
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
    /* A word with too many moves for one group has a dense row of changes, which they are added to
     * as they are drawn. This is that row's number, plus 1; or 0. */
    uint32_t changes;
} lda_piece;

/* What a work-item that draws has in local memory, for the others of its group. */
typedef struct lda_seat {
    int64_t before;      /* The weights of the word's entries before the work-item's range. */
    uint32_t first_four; /* Of its token's document. */
    uint16_t fours;
    uint16_t topic;
    uint32_t own_count; /* Of that topic in the document. */
    float sums[LDA_WAYS];
} lda_seat;

/* A drawing group's tile has a word's phi for each topic, then each topic's place in its row. */
static inline uint32_t lda_sample_tile_bytes(uint32_t topics)
{
    return topics * (sizeof(float) + sizeof(uint16_t));
}

/* An update marks the topics that it touches with bits, and the words of those with more bits. */
static inline uint32_t lda_mark_words(uint32_t topics)
{
    return (topics + 31) / 32;
}

static inline uint32_t lda_summary_words(uint32_t topics)
{
    return lda_mark_words(lda_mark_words(topics));
}

/* An updating group's tile has two counts for each topic, then the marks and their summary. */
static inline uint32_t lda_update_tile_words(uint32_t topics)
{
    return 2 * topics + lda_mark_words(topics) + lda_summary_words(topics);
}

/* ---- Both ---- */

/* A count too large for the tally's table. Words count as the topic after the last. */
typedef struct lda_large_count {
    uint32_t topic;
    uint32_t count;
} lda_large_count;

#endif
