#include "lda/device/sharding.h"

#include <stdlib.h>

#include "core/error.h"

static bool add_start(array *starts, uint64_t item)
{
    return array_add(starts, &item, 1, sizeof item);
}

static clml_status finish_shards(array *starts, bool has_memory, size_t end, lda_shards *out,
                                 clml_error *error)
{
    has_memory = has_memory && add_start(starts, end);
    *out = (lda_shards){starts->count - 1, starts->items};
    return has_memory ? CLML_OK : FAIL_MEMORY(error, "dividing the corpus");
}

static clml_status cut_word_shards(size_t words, lda_memory_cost cost, size_t max_bytes,
                                   lda_shards *out, clml_error *error)
{
    array starts = {0};
    bool has_memory = add_start(&starts, 0);
    size_t bytes = 0;
    for (size_t word = 0; has_memory && word < words; word++) {
        const size_t own = cost.word_bytes(word, cost.user);
        if (word > 0 && bytes + own > max_bytes) {
            has_memory = add_start(&starts, word);
            bytes = 0;
        }
        bytes += own;
    }
    return finish_shards(&starts, has_memory, words, out, error);
}

static size_t document_bytes(const lda_chain *chain, lda_memory_cost cost, size_t document)
{
    const uint64_t *offsets = chain->corpus->offsets;
    return cost.document_bytes(offsets[document + 1] - offsets[document], chain);
}

/* The partition treats shards as equal work, so they get equal numbers of tokens where memory
 * allows. */
static clml_status cut_document_shards(const lda_chain *chain, lda_memory_cost cost,
                                       size_t max_bytes, size_t least, lda_shards *out,
                                       clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    size_t bytes = 0;
    for (size_t d = 0; d < corpus->document_count; d++) {
        bytes += document_bytes(chain, cost, d);
    }
    const size_t wanted = bytes <= max_bytes ? 1 : size_div_up(bytes + bytes / 8, max_bytes);
    const size_t shard_tokens = corpus->token_count / size_round_up(wanted, least) + 1;
    array starts = {0};
    bool has_memory = add_start(&starts, 0);
    bytes = 0;
    for (size_t d = 0; has_memory && d < corpus->document_count; d++) {
        const size_t own = document_bytes(chain, cost, d);
        if (d > 0 && (bytes + own > max_bytes ||
                      corpus->offsets[d] / shard_tokens > corpus->offsets[d - 1] / shard_tokens)) {
            has_memory = add_start(&starts, d);
            bytes = 0;
        }
        bytes += own;
    }
    return finish_shards(&starts, has_memory, corpus->document_count, out, error);
}

/* If the word counts can stay on the device, three document shards must fit beside them: one in
 * use, one uploading and one downloading. Otherwise all word shards are streamed past each document
 * shard, so document shards are made as large as possible. */
clml_status lda_sharding_make(const lda_chain *chain, lda_shard_limits limits, lda_memory_cost cost,
                              lda_sharding *out, clml_error *error)
{
    *out = (lda_sharding){0};
    const size_t words = chain->corpus->word_count;
    size_t model_bytes = 0;
    for (size_t word = 0; word < words; word++) {
        model_bytes += cost.word_bytes(word, cost.user);
    }
    const bool model_stays = model_bytes <= limits.bytes / 2;
    const size_t word_shard_bytes = model_stays ? model_bytes : limits.bytes / 4;
    const size_t shard_bytes = model_stays ? (limits.bytes - model_bytes) / 3 : limits.bytes / 2;
    TRY(cut_word_shards(words, cost, size_min(word_shard_bytes, limits.buffer_bytes), &out->words,
                        error));
    return cut_document_shards(chain, cost, size_max(size_min(shard_bytes, limits.buffer_bytes), 1),
                               limits.min_shards, &out->documents, error);
}

void lda_sharding_free(lda_sharding *sharding)
{
    free(sharding->documents.starts);
    free(sharding->words.starts);
}
