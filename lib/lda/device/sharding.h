/* Splits the documents and the words into shards. Devices divide the document shards among them,
 * and one shard of each kind must fit on a device. Sharding never changes a draw. */
#ifndef LDA_DEVICE_SHARDING_H
#define LDA_DEVICE_SHARDING_H

#include "lda/backend.h"

typedef struct lda_shard_limits {
    size_t bytes;
    size_t buffer_bytes; /* The most in one buffer. */
    size_t min_shards;
} lda_shard_limits;

#define LDA_NO_SHARD_LIMITS ((lda_shard_limits){SIZE_MAX, SIZE_MAX, 1})

/* Shard s has the items from starts[s] up to starts[s + 1]. There is at least one shard. */
typedef struct lda_shards {
    size_t count;
    uint64_t *starts;
} lda_shards;

typedef struct lda_sharding {
    lda_shards documents;
    lda_shards words;
} lda_sharding;

/* The device memory that a document or a word takes during one step. */
typedef struct lda_memory_cost {
    size_t (*document_bytes)(size_t length, const void *chain);
    size_t (*word_bytes)(size_t word, const void *user);
    const void *user;
} lda_memory_cost;

/* `out` needs lda_sharding_free even if this fails. */
clml_status lda_sharding_make(const lda_chain *chain, lda_shard_limits limits, lda_memory_cost cost,
                              lda_sharding *out, clml_error *error);
void lda_sharding_free(lda_sharding *sharding);

static inline size_t lda_shard_size(const lda_shards *parts, size_t part)
{
    return parts->starts[part + 1] - parts->starts[part];
}

#endif
