/* A rank's last block is empty. */
#include "lda/feed.h"

#include <string.h>

#include "common/ranks.h"

enum {
    BLOCK_BYTES = 1 << 18
};

/* Leaves something in the block, unless all ranks have ended. */
static void refill(feed *from)
{
    while (from->next == from->end && from->ended_ranks + 1 < ranks_current()->count) {
        g_clear_pointer(&from->block, g_bytes_unref);
        from->block = ranks_wire()->receive(from->ended_ranks + 1);
        gsize size = 0;
        from->next = g_bytes_get_data(from->block, &size);
        from->end = size > 0 ? from->next + size : from->next;
        from->ended_ranks += size == 0;
    }
}

uint32_t feed_take_word(feed *from)
{
    const clml_corpus_info *info = clml_corpus_get_info(from->corpus);
    if (from->own_taken < info->token_count) {
        return info->words[from->own_taken++];
    }
    refill(from);
    uint32_t word;
    memcpy(&word, from->next, sizeof word);
    from->next += sizeof word;
    return word;
}

/* NULL past the last. */
static const char *cell_at(const clml_corpus *corpus, uint64_t index)
{
    const size_t columns = clml_corpus_get_info(corpus)->column_count;
    return columns > 0 ? clml_corpus_cell(corpus, index / columns, index % columns) : NULL;
}

const char *feed_take_cell(feed *from)
{
    const char *cell = cell_at(from->corpus, from->own_taken++);
    if (!cell) {
        refill(from);
        cell = from->next;
        from->next += strlen(cell) + 1;
    }
    return cell;
}

void feed_end(feed *from)
{
    refill(from);
    g_clear_pointer(&from->block, g_bytes_unref);
}

void feed_give_words(const clml_corpus *corpus)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    const uint64_t block = BLOCK_BYTES / sizeof *info->words;
    for (uint64_t first = 0; first < info->token_count; first += block) {
        ranks_wire()->send(0, info->words + first,
                           MIN(block, info->token_count - first) * sizeof *info->words);
    }
    ranks_wire()->send(0, "", 0);
}

void feed_give_cells(const clml_corpus *corpus)
{
    g_autoptr(GString) block = g_string_new(NULL);
    uint64_t index = 0;
    do {
        g_string_truncate(block, 0);
        for (const char *cell; block->len < BLOCK_BYTES && (cell = cell_at(corpus, index));
             index++) {
            g_string_append_len(block, cell, (gssize)strlen(cell) + 1);
        }
        ranks_wire()->send(0, block->str, block->len);
    } while (block->len > 0);
}
