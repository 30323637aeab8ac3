/* A corpus arranged for a sparse chain: the tables of kernels/lda/layout.h as they start. */
#ifndef LDA_DEVICE_SPARSE_PLAN_H
#define LDA_DEVICE_SPARSE_PLAN_H

#include "lda/device/sharding.h"
#include "lda/layout.h"

/* How the work is divided. It changes no draw. */
typedef struct lda_cuts {
    lda_room room;
    size_t pieces;        /* No piece has much more than one in so many of a shard's slots, */
    size_t piece_quantum; /* and whole ones have a multiple of this. */
    size_t most_moves;    /* See lda_census_take. With several ranks it is the number of topics. */
} lda_cuts;

/* Each table of starts ends with the total. */
typedef struct lda_sparse_plan {
    lda_sharding sharding;

    /* By block: see lda_block_number. */
    lda_slot *slots;
    uint16_t *slot_topics;
    uint64_t *slot_starts;
    array pieces; /* lda_piece */
    uint64_t *piece_starts;

    /* By step, and then by band: an lda_piece for each word to update. */
    array updates;
    uint64_t *update_starts;

    /* By shard. Rows are empty, each with room for its tokens or for all topics. */
    lda_row *document_rows;
    uint32_t *move_ends; /* Of each document's moves in a step. */
    uint64_t *four_starts;
    size_t most_moves;

    /* By band. */
    lda_row *word_rows;
    uint64_t *entry_starts;
    uint64_t *cell_starts;
} lda_sparse_plan;

static inline size_t lda_block_number(const lda_sharding *parts, size_t step, size_t shard,
                                      size_t band)
{
    return (step * parts->shards.count + shard) * parts->bands.count + band;
}

/* Collective. `plan` needs lda_sparse_plan_free even if this fails. */
clml_status lda_sparse_plan_make(const lda_chain *chain, const uint16_t *assignments, lda_cuts cuts,
                                 lda_sparse_plan *plan, clml_error *error);
void lda_sparse_plan_free(lda_sparse_plan *plan);

/* Puts the slots' topics back in the order of the corpus. */
void lda_sparse_topics_by_token(const lda_chain *chain, const lda_sparse_plan *plan,
                                const uint16_t *slot_topics, uint16_t *assignments);

#endif
