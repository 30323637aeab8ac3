/* The corpus arranged for the sparse sampler: the initial tables of kernels/lda/layout.h. */
#ifndef LDA_DEVICE_SPARSE_PLAN_H
#define LDA_DEVICE_SPARSE_PLAN_H

#include "core/arena.h"
#include "lda/device/sharding.h"
#include "lda/layout.h"

/* How finely the work is divided. This never changes a draw. */
typedef struct lda_plan_limits {
    lda_shard_limits shards;
    size_t segments;        /* A segment has at most about 1 / segments of a shard's slots. */
    size_t segment_quantum; /* A full segment's slots are a multiple of this. */
    /* See lda_word_frequencies_count. With several ranks, it is the number of topics. */
    size_t max_moves;
} lda_plan_limits;

/* Each table of starts ends with the total. */
typedef struct lda_sparse_plan {
    lda_sharding sharding;
    /* Holds the tables, except `slot_topics` and `document_rows`, which a device backend takes
     * over. */
    arena memory;

    /* By block: see lda_block_number. */
    lda_slot *slots;
    uint16_t *slot_topics;
    uint64_t *slot_starts;
    array segments; /* lda_segment */
    uint64_t *segment_starts;

    /* By step, and then by word shard: an lda_segment for each word to update. */
    array updates;
    uint64_t *update_starts;

    /* By document shard. The rows start empty, with room for min(tokens, topics) entries. */
    lda_row *document_rows;
    uint32_t *move_ends;   /* Of each document's moves in a step. */
    uint64_t *four_starts; /* In groups of LDA_ROW_ALIGNMENT entries. */
    size_t max_moves;

    /* By word shard. */
    lda_row *word_rows;
    uint64_t *entry_starts;
    uint64_t *cell_starts;
} lda_sparse_plan;

static inline size_t lda_block_number(const lda_sharding *sharding, size_t step, size_t shard,
                                      size_t word_shard)
{
    return (step * sharding->documents.count + shard) * sharding->words.count + word_shard;
}

/* Collective. `plan` needs lda_sparse_plan_free even if this fails. */
clml_status lda_sparse_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                 lda_plan_limits limits, lda_sparse_plan *plan, clml_error *error);
void lda_sparse_plan_free(lda_sparse_plan *plan);

/* Copies the topics from slot order to the order of the corpus. */
void lda_sparse_topics_by_token(const lda_chain *chain, const lda_sparse_plan *plan,
                                const uint16_t *slot_topics, uint16_t *assignments);

#endif
