/* The sampler's data layout, which the host and the kernels share. Compiles as C and as OpenCL C.
 *
 * - A sweep is one Gibbs iteration over all tokens. It is made of steps, each of which samples a
 *   fixed subset of the tokens from the counts at its start, and then updates the counts.
 * - A slot is a token's place in the arrays that the sampler reads, which are ordered by step.
 * - A move is a token's change from one topic to another.
 * - A launch works on one shard of the documents and one shard of the words. Its indices are
 *   relative to the start of each. */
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
    /* An entry of a document's sparse row is count << topic_bits | topic. */
    uint32_t topic_bits;
    uint32_t step_bits; /* A sweep has 2^step_bits steps. */
    uint32_t sweep;
} lda_setup;

/* ---- The dense sampler ----
 *
 * It keeps a full row of counts for each document, for each word, and for the topics' totals.
 * Within a step, slots are in the order of the corpus. */

/* The slots of one document shard in one step. */
typedef struct lda_dense_step {
    uint32_t first_slot;
    uint32_t slots;
    uint32_t first_draw; /* The first slot's random counter, across all shards and ranks. */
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

/* The padded length of a row. The counts past the last topic stay 0. */
static inline uint32_t lda_dense_pitch(uint32_t topics)
{
    return (topics + LDA_WAYS - 1) / LDA_WAYS * LDA_WAYS;
}

/* ---- The sparse sampler ----
 *
 * Words are numbered by descending frequency. A step records its changes to the word counts in an
 * array of cells. The array has the same layout on every device and rank, so an element-wise sum
 * merges their changes. A frequent word has a cell for each topic, which holds the change in that
 * count. Any other word has a cell for each of its slots, which holds that slot's move. */

/* `from` and `to` differ, so 0 can stand for no move. */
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

/* Locates the non-zero counts of a word or a document, which are sorted by topic. A word's entries
 * are (topic, count) pairs. A document's `first` is in units of LDA_ROW_ALIGNMENT entries. */
typedef struct lda_row {
    uint32_t first;
    uint32_t used;
} lda_row;

/* Within a step, slots are by word. */
typedef struct lda_slot {
    uint32_t token;
    uint32_t document;
} lda_slot;

/* The index of a slot's move in the array of the documents' moves. */
static inline uint32_t lda_move_place(lda_slot slot, uint32_t step_bits)
{
    return (slot.token >> step_bits) + slot.document;
}

/* A run of one word's slots in one step, which is the task of one work-group. A frequent word is
 * split into several segments. For an update, one segment covers the word's slots on all ranks. */
typedef struct lda_segment {
    uint32_t word;
    uint32_t first_slot;
    uint32_t slots;
    uint32_t first_cell;
    uint32_t is_frequent;
} lda_segment;

/* The slots of one step that lie in both a document shard and a word shard. */
typedef struct lda_block {
    uint32_t first_token; /* The document shard's first token, in the whole corpus. */
    uint32_t slots;
    uint32_t segments;
} lda_block;

/* The local memory through which a work-item shares its token with the rest of its group. */
typedef struct lda_draw_state {
    int64_t before;      /* Prefix sum of the word's weights, up to this work-item's range. */
    uint32_t first_four; /* The document's row, in units of four entries. */
    uint16_t fours;
    uint16_t topic;
    uint32_t own_count; /* The document's count of `topic`. */
    float sums[LDA_WAYS];
} lda_draw_state;

/* The sampling kernel's tile holds the current word's phi for each topic, and then each topic's
 * index in that word's row. */
static inline uint32_t lda_sample_tile_bytes(uint32_t topics)
{
    return topics * (sizeof(float) + sizeof(uint16_t));
}

/* An update records the topics that it touches in a two-level bitmap: a mark bit for each topic,
 * and a summary bit for each 32 marks. */
static inline uint32_t lda_mark_words(uint32_t topics)
{
    return (topics + 31) / 32;
}

static inline uint32_t lda_summary_words(uint32_t topics)
{
    return lda_mark_words(lda_mark_words(topics));
}

/* The update kernel's tile holds two counts for each topic, the marks and their summary. */
static inline uint32_t lda_update_tile_words(uint32_t topics)
{
    return 2 * topics + lda_mark_words(topics) + lda_summary_words(topics);
}

/* ---- Both ---- */

/* A count that is too large for the histogram's table. A word's count has the number of topics as
 * its `topic`. */
typedef struct lda_large_count {
    uint32_t topic;
    uint32_t count;
} lda_large_count;

#endif
