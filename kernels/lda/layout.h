/* The sampler's data on the device. Compiles as C and as OpenCL C.
 *
 * A launch works on a shard of the documents and a word_shard of the words, and counts from the
 * first of each. Tokens are listed as slots, step by step. */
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
    uint32_t step_bits; /* A sweep has 2 to this power of steps. */
    uint32_t sweep;
} lda_setup;

/* ---- A dense chain ----
 * It has a row of counts for each document, for each word, and for the topics' totals. Within a
 * step, slots are in the order of the corpus. */

/* A shard's slots in one step. */
typedef struct lda_dense_step {
    uint32_t first_slot;
    uint32_t slots;
    uint32_t first_draw; /* The first one's number among the slots of all shards and ranks. */
} lda_dense_step;

typedef struct lda_dense_word_shard {
    uint32_t first_word;
    uint32_t words;
} lda_dense_word_shard;

/* The phases of a step, in order. */
typedef enum lda_dense_phase {
    LDA_DENSE_SAMPLE,
    LDA_DENSE_UPDATE,
    LDA_DENSE_PHASES,
} lda_dense_phase;

typedef struct lda_dense_slot {
    uint32_t document;
    uint32_t word; /* In the whole vocabulary. */
} lda_dense_slot;

/* The cells in a row. Those past the last topic stay 0. */
static inline uint32_t lda_dense_pitch(uint32_t topics)
{
    return (topics + LDA_WAYS - 1) / LDA_WAYS * LDA_WAYS;
}

/* ---- A sparse chain ----
 * Words are numbered by falling frequency. A step leaves its changes to their counts in cells, laid
 * out alike on every device and rank, so that adding theirs gives the changes of all. A frequent
 * word has a cell for each topic. Any other has one for each of its slots, with that slot's move.
 */

/* A move is never 0. */
static inline uint32_t lda_move(uint32_t from, uint32_t to)
{
    return from << 16 | to;
}

static inline uint32_t lda_move_from(uint32_t move)
{
    return move >> 16;
}

static inline uint32_t lda_move_to(uint32_t move)
{
    return move & 0xFFFF;
}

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

/* Where a slot leaves its move for its document. */
static inline uint32_t lda_move_place(lda_slot slot, uint32_t step_bits)
{
    return (slot.token >> step_bits) + slot.document;
}

/* Some of a word's slots in one step; or, for its update, all that it has on all ranks. Frequent
 * words are cut into segments, and come first. */
typedef struct lda_segment {
    uint32_t word;
    uint32_t first_slot;
    uint32_t slots;
    uint32_t first_cell;
    uint32_t is_frequent;
} lda_segment;

/* What a shard and a word_shard have in common in one step. */
typedef struct lda_block {
    uint32_t first_token; /* Of the shard, in the whole corpus. */
    uint32_t slots;
    uint32_t segments;
} lda_block;

/* What a work-item that draws has in local memory, for the others of its group. */
typedef struct lda_draw_scratch {
    int64_t before;      /* The weights of the word's entries before the work-item's range. */
    uint32_t first_four; /* Of its token's document. */
    uint16_t fours;
    uint16_t topic;
    uint32_t own_count; /* Of that topic in the document. */
    float sums[LDA_WAYS];
} lda_draw_scratch;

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

/* A count too large for the histogram's table. Words count as the topic after the last. */
typedef struct lda_large_count {
    uint32_t topic;
    uint32_t count;
} lda_large_count;

#endif
