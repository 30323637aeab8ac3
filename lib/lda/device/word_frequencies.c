#include "lda/device/word_frequencies.h"

#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "core/ranks.h"

void lda_count_slots(const lda_chain *chain, size_t step, size_t first_document,
                     size_t end_document, uint32_t *row)
{
    const uint32_t *words = chain->corpus->words;
    memset(row, 0, chain->corpus->word_count * sizeof *row);
    for (size_t d = first_document; d < end_document; d++) {
        LDA_FOR_TOKENS (i, chain, step, d) {
            row[words[i]]++;
        }
    }
}

typedef struct counting {
    const lda_chain *chain;
    uint32_t *own;
} counting;

static void count_step(size_t step, size_t thread, void *shared)
{
    (void)thread;
    const counting *c = shared;
    const clml_corpus_info *corpus = c->chain->corpus;
    lda_count_slots(c->chain, step, 0, corpus->document_count, c->own + step * corpus->word_count);
}

static clml_status add_up_step(const lda_chain *chain, size_t step,
                               lda_word_frequencies *frequencies, clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    const size_t first = step * words;
    g_auto(array) rows = {0};
    TRY(ranks_gather(&chain->ranks, frequencies->own + first, words * sizeof(uint32_t), true, &rows,
                     error));
    const uint32_t *slots = rows.items;
    for (size_t rank = 0; rank < chain->ranks.count; rank++) {
        for (size_t i = first; i < first + words; i++, slots++) {
            frequencies->before[i] += rank < chain->ranks.rank ? *slots : 0;
            frequencies->all[i] += *slots;
        }
    }
    return CLML_OK;
}

static int compare_frequencies(const void *first, const void *second)
{
    const lda_word_frequency *a = first;
    const lda_word_frequency *b = second;
    return a->tokens != b->tokens ? (a->tokens < b->tokens) - (a->tokens > b->tokens)
                                  : (a->word > b->word) - (a->word < b->word);
}

static void sort_words(const lda_chain *chain, size_t max_moves, lda_word_frequencies *frequencies)
{
    const size_t words = chain->corpus->word_count;
    for (size_t word = 0; word < words; word++) {
        lda_word_frequency *entry = &frequencies->words[word];
        entry->word = word;
        for (size_t i = word; i < chain->steps * words; i += words) {
            entry->tokens += frequencies->all[i];
            entry->cells = size_max(entry->cells, frequencies->all[i]);
        }
        entry->is_frequent = entry->tokens >= size_mul(max_moves + 1, chain->steps);
        entry->cells = entry->is_frequent ? chain->topics : entry->cells;
    }
    qsort(frequencies->words, words, sizeof *frequencies->words, compare_frequencies);
}

clml_status lda_word_frequencies_count(const lda_chain *chain, size_t max_moves, arena *memory,
                                       lda_word_frequencies *out, clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    out->own = arena_alloc(memory, words, chain->steps * sizeof *out->own);
    out->before = arena_alloc(memory, words, chain->steps * sizeof *out->before);
    out->all = arena_alloc(memory, words, chain->steps * sizeof *out->all);
    out->words = arena_alloc(memory, words, sizeof *out->words);
    TRY(arena_check(memory, "counting the words", error));
    parallel_for(chain->steps, chain->thread_limit, count_step, &(counting){chain, out->own});
    for (size_t step = 0; step < chain->steps; step++) {
        TRY(add_up_step(chain, step, out, error));
    }
    sort_words(chain, max_moves, out);
    return CLML_OK;
}
