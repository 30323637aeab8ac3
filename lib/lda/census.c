#include "lda/census.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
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

static clml_status add_up_step(const lda_chain *chain, size_t step, lda_census *census,
                               clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    const size_t first = step * words;
    ranks_blocks rows;
    const clml_status status = ranks_gather(&chain->ranks, census->own + first,
                                            words * sizeof(uint32_t), true, &rows, error);
    const uint32_t *slots = rows.data;
    for (size_t rank = 0; status == CLML_OK && rank < chain->ranks.count; rank++) {
        for (size_t i = first; i < first + words; i++, slots++) {
            census->before[i] += rank < chain->ranks.rank ? *slots : 0;
            census->all[i] += *slots;
        }
    }
    ranks_blocks_free(&rows);
    return status;
}

static int compare_ranks(const void *first, const void *second)
{
    const lda_ranked_word *a = first;
    const lda_ranked_word *b = second;
    return a->tokens != b->tokens ? (a->tokens < b->tokens) - (a->tokens > b->tokens)
                                  : (a->word > b->word) - (a->word < b->word);
}

static void rank_words(const lda_chain *chain, size_t most_moves, lda_census *census)
{
    const size_t words = chain->corpus->word_count;
    for (size_t word = 0; word < words; word++) {
        lda_ranked_word *ranked = &census->words[word];
        ranked->word = word;
        for (size_t i = word; i < chain->steps * words; i += words) {
            ranked->tokens += census->all[i];
            ranked->cells = size_max(ranked->cells, census->all[i]);
        }
        ranked->is_frequent = ranked->tokens >= size_mul(most_moves + 1, chain->steps);
        ranked->cells = ranked->is_frequent ? chain->topics : ranked->cells;
    }
    qsort(census->words, words, sizeof *census->words, compare_ranks);
}

clml_status lda_census_take(const lda_chain *chain, size_t most_moves, lda_census *out,
                            clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    const size_t column_bytes = chain->steps * sizeof(uint32_t);
    *out = (lda_census){calloc(words, column_bytes), calloc(words, column_bytes),
                        calloc(words, column_bytes), calloc(words, sizeof *out->words)};
    if (!out->own || !out->before || !out->all || !out->words) {
        return FAIL_MEMORY(error, "counting the words");
    }
    parallel_for(chain->steps, 0, count_step, &(counting){chain, out->own});
    for (size_t step = 0; step < chain->steps; step++) {
        TRY(add_up_step(chain, step, out, error));
    }
    rank_words(chain, most_moves, out);
    return CLML_OK;
}

void lda_census_free(lda_census *census)
{
    free(census->own);
    free(census->before);
    free(census->all);
    free(census->words);
}
