/* The corpus arranged for the dense sampler: the initial tables of kernels/lda/layout.h. */
#ifndef LDA_DEVICE_DENSE_PLAN_H
#define LDA_DEVICE_DENSE_PLAN_H

#include "core/arena.h"
#include "lda/device/sharding.h"
#include "lda/layout.h"

/* A token's device memory: its slot, and its topic both as drawn and as counted. */
#define LDA_DENSE_TOKEN_BYTES (sizeof(lda_dense_slot) + 2 * sizeof(uint16_t))

static inline size_t lda_dense_row_bytes(const lda_chain *chain)
{
    return lda_dense_pitch(chain->topics) * sizeof(int32_t);
}

/* A run of one shard's documents: a task for a host thread. Its slots lie together in each step. */
typedef struct lda_dense_part {
    row_range documents;
    size_t shard;
    uint32_t first_slots[LDA_MAX_STEPS];
    uint32_t slots[LDA_MAX_STEPS];
} lda_dense_part;

/* The slots are ordered by document shard, and then by step. */
typedef struct lda_dense_plan {
    lda_sharding sharding;
    arena memory; /* Holds every table but `slot_topics`, which a device backend takes over. */
    lda_dense_step *steps; /* For each document shard and step. */
    uint64_t *slot_starts; /* The first slot of each of `steps`, and then the total. */
    lda_dense_slot *slots;
    uint16_t *slot_topics;
    lda_dense_part *parts;
    size_t part_count;
} lda_dense_plan;

/* `plan` needs lda_dense_plan_free even if this fails. */
clml_status lda_dense_plan_make(const lda_chain *chain, const uint16_t *assignments,
                                lda_shard_limits limits, lda_dense_plan *plan, clml_error *error);
void lda_dense_plan_free(lda_dense_plan *plan);

/* Copies the topics from slot order to the order of the corpus. */
void lda_dense_topics_by_token(const lda_chain *chain, const lda_dense_plan *plan,
                               const uint16_t *slot_topics, uint16_t *assignments);

#endif
