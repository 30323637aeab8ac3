/* The tokens that the filters remove, kept for a classifier. Stop words, numbers and rare words
 * spoil topics, but often tell the class of a short text. */
#include <stdlib.h>

#include "core/arena.h"
#include "core/memory.h"
#include "lda/io/corpus.h"
#include "text/word_table.h"

static const char PURPOSE[] = "the removed words";

/* Gives each form that has `numbers` set the number of its spelling, in the order of the bytes. */
static clml_status name_words(const string_list *spellings, uint32_t *numbers, string_list *names,
                              clml_error *error)
{
    g_autofree uint32_t *order = NULL;
    TRY(corpus_order_words(spellings, &order, error));
    const char *last = "";
    for (size_t place = 0; place < strings_count(spellings); place++) {
        const char *spelling = strings_get(spellings, order[place]);
        if (numbers[order[place]]) {
            TRY(strcmp(spelling, last) != 0 ? strings_add_text(names, spelling, error) : CLML_OK);
            numbers[order[place]] = strings_count(names) - 1;
            last = spelling;
        }
    }
    return CLML_OK;
}

static bool is_removed(const corpus_forms *forms, const uint32_t *words, size_t token)
{
    return forms->kept[words[token]] == NO_WORD &&
           *strings_get(forms->spellings, forms->tokens[token]);
}

static clml_status copy_tokens(const clml_corpus_info *from, const corpus_forms *forms,
                               clml_corpus *to, clml_error *error)
{
    g_auto(arena) memory = {0};
    uint32_t *numbers = arena_alloc(&memory, strings_count(forms->spellings), sizeof *numbers);
    TRY(arena_check(&memory, PURPOSE, error));
    size_t count = 0;
    for (size_t i = 0; i < from->offsets[from->document_count]; i++) {
        if (is_removed(forms, from->words, i)) {
            numbers[forms->tokens[i]] = true;
            count++;
        }
    }
    TRY(name_words(forms->spellings, numbers, &to->vocabulary, error));
    uint64_t *offsets = calloc(from->document_count + 1, sizeof *offsets);
    uint32_t *words = memory_large(count + 1, sizeof *words);
    to->info = (clml_corpus_info){.document_count = from->document_count,
                                  .offsets = offsets,
                                  .words = words,
                                  .format = from->format};
    TRY(offsets && words ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    for (size_t d = 0; d < from->document_count; d++) {
        offsets[d + 1] = offsets[d];
        for (size_t i = from->offsets[d]; i < from->offsets[d + 1]; i++) {
            if (is_removed(forms, from->words, i)) {
                words[offsets[d + 1]++] = numbers[forms->tokens[i]];
            }
        }
    }
    return CLML_OK;
}

clml_status corpus_keep_removed(clml_corpus *corpus, const corpus_forms *forms, clml_error *error)
{
    clml_corpus *removed = calloc(1, sizeof *removed);
    TRY(removed ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    removed->thread_limit = corpus->thread_limit;
    return corpus_hand_over(removed, copy_tokens(&corpus->info, forms, removed, error),
                            &corpus->removed_words, error);
}
