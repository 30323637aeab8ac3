/* A corpus arranged for a sparse chain: the tables of kernels/lda/layout.h as they start. */
#ifndef LDA_DEVICE_SPARSE_PLAN_H
#define LDA_DEVICE_SPARSE_PLAN_H

#include "lda/device/sharding.h"
#include "lda/layout.h"

/* How the work is divided. It changes no draw. */
typedef struct lda_plan_limits {
    lda_shard_limits room;
    size_t segments;        /* No segment has much more than one in so many of a shard's slots, */
    size_t segment_quantum; /* and whole ones have a multiple of this. */
    size_t max_moves; /* See lda_word_frequencies_count. With several ranks it is the number of
                         topics. */
} lda_plan_limits;

/* Each table of starts ends with the total. */
typedef struct lda_sparse_plan {
    lda_sharding sharding;

    /* By block: see lda_block_number. */
    lda_slot *slots;
    uint16_t *slot_topics;
    uint64_t *slot_starts;
    array segments; /* lda_segment */
    uint64_t *segment_starts;

    /* By step, and then by word_shard: an lda_segment for each word to update. */
    array updates;
    uint64_t *update_starts;

    /* By shard. Rows are empty, each with room for its tokens or for all topics. */
    lda_row *document_rows;
    uint32_t *move_ends; /* Of each document's moves in a step. */
    uint64_t *four_starts;
    size_t max_moves;

    /* By word_shard. */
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

/* Puts the slots' topics back in the order of the corpus. */
void lda_sparse_topics_by_token(const lda_chain *chain, const lda_sparse_plan *plan,
                                const uint16_t *slot_topics, uint16_t *assignments);

#endif
