#include "lda/device/word_frequencies.h"

#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "core/ranks.h"
#include "core/sort.h"

static const char PURPOSE[] = "counting the words";

enum {
    PART_SLOTS_PER_WORD = 4 /* Keeps the parts' tables small beside the slots. */
};

typedef struct counting {
    const lda_chain *chain;
    row_range documents;
    lda_word_frequencies *frequencies;
} counting;

static void count_part(size_t task, size_t thread, void *user)
{
    (void)thread;
    const counting *c = user;
    const lda_chain chain = *c->chain;
    const size_t parts = c->frequencies->parts;
    const row_range part = rows_part(chain.corpus->offsets, c->documents, task % parts, parts);
    const uint32_t *words = chain.corpus->words;
    uint32_t *row = c->frequencies->own + task * chain.corpus->word_count;
    memset(row, 0, chain.corpus->word_count * sizeof *row);
    for (size_t d = part.first; d < part.end; d++) {
        LDA_FOR_TOKENS (i, &chain, task / parts, d) {
            row[words[i]]++;
        }
    }
}

void lda_count_slots(const lda_chain *chain, row_range documents, lda_word_frequencies *frequencies)
{
    parallel_for(chain->steps * frequencies->parts, lda_pass_threads(chain, documents), count_part,
                 &(counting){chain, documents, frequencies});
}

/* Leaves this rank's sums in `all`. */
static void add_up_parts(size_t step, size_t thread, void *user)
{
    (void)thread;
    const counting *c = user;
    const size_t words = c->chain->corpus->word_count;
    const size_t parts = c->frequencies->parts;
    uint32_t *sums = c->frequencies->all + step * words;
    for (size_t part = 0; part < parts; part++) {
        const uint32_t *row = c->frequencies->own + (step * parts + part) * words;
        for (size_t word = 0; word < words; word++) {
            sums[word] += row[word];
        }
    }
}

static clml_status add_other_ranks(const lda_chain *chain, size_t step,
                                   lda_word_frequencies *frequencies, clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    const size_t first = step * words;
    g_auto(array) rows = {0};
    TRY(ranks_gather(&chain->ranks, frequencies->all + first, words * sizeof(uint32_t), true, &rows,
                     error));
    const uint32_t *slots = rows.items;
    for (size_t rank = 0; rank < chain->ranks.count; rank++) {
        for (size_t i = first; i < first + words; i++, slots++) {
            frequencies->before[i] += rank < chain->ranks.rank ? *slots : 0;
            frequencies->all[i] += rank != chain->ranks.rank ? *slots : 0;
        }
    }
    return CLML_OK;
}

/* Equally frequent words stay in the order of their numbers. */
static clml_status sort_words(const lda_chain *chain, size_t max_moves,
                              lda_word_frequencies *frequencies, clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    g_auto(arena) scratch = {0};
    sort_item *order = arena_alloc(&scratch, words, sizeof *order);
    uint32_t *most_slots = arena_alloc(&scratch, words, sizeof *most_slots);
    TRY(arena_check(&scratch, PURPOSE, error));
    for (size_t word = 0; word < words; word++) {
        order[word] = (sort_item){UINT32_MAX, word};
        for (size_t i = word; i < chain->steps * words; i += words) {
            order[word].key -= frequencies->all[i];
            most_slots[word] = size_max(most_slots[word], frequencies->all[i]);
        }
    }
    TRY(sort_by_key(order, words) ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    for (size_t index = 0; index < words; index++) {
        const uint32_t word = order[index].value;
        const uint32_t tokens = UINT32_MAX - order[index].key;
        const bool is_frequent = tokens >= size_mul(max_moves + 1, chain->steps);
        frequencies->words[index] = (lda_word_frequency){
            word, tokens, is_frequent ? chain->topics : most_slots[word], is_frequent};
    }
    return CLML_OK;
}

clml_status lda_word_frequencies_count(const lda_chain *chain, size_t max_moves, arena *memory,
                                       lda_word_frequencies *out, clml_error *error)
{
    const size_t words = chain->corpus->word_count;
    const row_range documents = {0, chain->corpus->document_count};
    const size_t step_slots = chain->corpus->token_count / chain->steps;
    out->parts =
        size_min(size_div_up(parallel_threads(step_slots, chain->thread_limit), chain->steps),
                 step_slots / PART_SLOTS_PER_WORD / size_max(words, 1) + 1);
    out->own = arena_alloc(memory, words, chain->steps * out->parts * sizeof *out->own);
    out->before = arena_alloc(memory, words, chain->steps * sizeof *out->before);
    out->all = arena_alloc(memory, words, chain->steps * sizeof *out->all);
    out->words = arena_alloc(memory, words, sizeof *out->words);
    TRY(arena_check(memory, PURPOSE, error));
    lda_count_slots(chain, documents, out);
    parallel_for(chain->steps, lda_pass_threads(chain, documents), add_up_parts,
                 &(counting){chain, documents, out});
    for (size_t step = 0; chain->ranks.count > 1 && step < chain->steps; step++) {
        TRY(add_other_ranks(chain, step, out, error));
    }
    return sort_words(chain, max_moves, out, error);
}
