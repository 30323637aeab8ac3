#include "lda/device/sharding.h"

#include <stdlib.h>

#include "core/error.h"

/* The documents, or the words. */
typedef struct items {
    size_t count;
    size_t (*bytes)(size_t size_or_word, const void *user);
    const void *user;
    const uint64_t *offsets; /* Of the documents' tokens; NULL for the words. */
} items;

static size_t item_bytes(items list, size_t i)
{
    return list.bytes(list.offsets ? list.offsets[i + 1] - list.offsets[i] : i, list.user);
}

static size_t total_bytes(items list)
{
    size_t bytes = 0;
    for (size_t i = 0; i < list.count; i++) {
        bytes += item_bytes(list, i);
    }
    return bytes;
}

/* Ends a shard before it would pass `max_bytes`. A shard of documents also ends at each multiple of
 * `tokens`. */
static clml_status cut(items list, size_t max_bytes, size_t tokens, lda_shards *out,
                       clml_error *error)
{
    array starts = {0};
    bool has_memory = array_append(&starts, 1, sizeof(uint64_t)) != NULL;
    size_t bytes = 0;
    for (uint64_t i = 0; has_memory && i < list.count; i++) {
        const size_t own = item_bytes(list, i);
        if (i > 0 && (bytes + own > max_bytes ||
                      (list.offsets && list.offsets[i] / tokens > list.offsets[i - 1] / tokens))) {
            has_memory = array_add(&starts, &i, 1, sizeof i);
            bytes = 0;
        }
        bytes += own;
    }
    has_memory = has_memory && array_add(&starts, &(uint64_t){list.count}, 1, sizeof(uint64_t));
    *out = (lda_shards){starts.count - 1, starts.items};
    return has_memory ? CLML_OK : FAIL_MEMORY(error, "dividing the corpus");
}

/* If the word counts can stay on the device, three document shards must fit beside them: one in
 * use, one uploading and one downloading. Otherwise all word shards are streamed past each document
 * shard, so document shards are made as large as possible. */
clml_status lda_sharding_make(const lda_chain *chain, lda_shard_limits limits, lda_memory_cost cost,
                              lda_sharding *out, clml_error *error)
{
    *out = (lda_sharding){0};
    const clml_corpus_info *corpus = chain->corpus;
    const items words = {corpus->word_count, cost.word_bytes, cost.user, NULL};
    const size_t model_bytes = total_bytes(words);
    const bool model_stays = model_bytes <= limits.bytes / 2;
    TRY(cut(words, size_min(model_stays ? model_bytes : limits.bytes / 4, limits.buffer_bytes), 0,
            &out->words, error));

    const items documents = {corpus->document_count, cost.document_bytes, chain, corpus->offsets};
    const size_t room = model_stays ? (limits.bytes - model_bytes) / 3 : limits.bytes / 2;
    const size_t max_bytes = size_max(size_min(room, limits.buffer_bytes), 1);
    const size_t bytes = total_bytes(documents);
    const size_t wanted = bytes <= max_bytes ? 1 : size_div_up(bytes + bytes / 8, max_bytes);
    /* The partition treats shards as equal work, so they get equal numbers of tokens. */
    const size_t tokens = corpus->token_count / size_round_up(wanted, limits.min_shards) + 1;
    return cut(documents, max_bytes, tokens, &out->documents, error);
}

void lda_sharding_free(lda_sharding *sharding)
{
    free(sharding->documents.starts);
    free(sharding->words.starts);
}
