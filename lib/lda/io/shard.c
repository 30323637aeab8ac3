/* Reading on several ranks: divides the documents, and merges the vocabularies. */
#include "core/error.h"
#include "core/ranks.h"
#include "lda/io/reader.h"
#include "lda/io/word_uses.h"

text_range shard_range(const reader *in, uint64_t total)
{
    const size_t rank = in->ranks.rank;
    const size_t count = in->ranks.count;
    return (text_range){total * rank / count,
                        rank + 1 < count ? total * (rank + 1) / count : UINT64_MAX};
}

text_range shard_lines(const reader *in)
{
    if (in->ranks.count == 1) {
        return TEXT_ALL;
    }
    const text_range bytes = shard_range(in, in->input_size);
    text_lines lines = {.reader = in->text};
    text_span line;
    while (lines.offset < bytes.first && text_next_line(&lines, &line)) {
    }
    const size_t first = lines.number + 1;
    while (lines.offset < bytes.end && text_next_line(&lines, &line)) {
    }
    return (text_range){first, lines.number + 1};
}

/* Adds one rank's new words to the corpus's vocabulary, which `numbers` indexes. `own` has this
 * rank's words if it is its turn, and is NULL otherwise. */
static clml_status add_new_words(const reader *in, const string_list *own, word_table *numbers)
{
    g_auto(string_list) fresh = {0};
    for (size_t w = 0; own && w < strings_count(own); w++) {
        const text_span word = span_of(strings_get(own, w));
        if (word_table_find(numbers, word) == NO_WORD) {
            TRY(strings_add_span(&fresh, word, in->error));
        }
    }
    string_list *all = &in->corpus->vocabulary;
    const size_t known = strings_count(all);
    TRY(ranks_gather_strings(&in->ranks, &fresh, true, all, in->error));
    TRY(corpus_check_size(0, strings_count(all), 0, in->error));
    for (size_t w = known; w < strings_count(all); w++) {
        TRY(word_table_add(numbers, span_of(strings_get(all, w)), w, in->error));
    }
    return CLML_OK;
}

clml_status shard_merge_vocabulary(reader *in)
{
    if (in->ranks.count == 1) {
        return CLML_OK;
    }
    clml_corpus *corpus = in->corpus;
    uint64_t tokens = corpus->info.offsets[corpus->info.document_count];
    TRY(ranks_sum(&in->ranks, &tokens, 1, CLML_UINT64, in->error));
    TRY(corpus_check_size(0, 0, tokens, in->error));
    g_auto(string_list) own = corpus->vocabulary;
    corpus->vocabulary = (string_list){0};
    g_auto(arena) memory = {0};
    uint32_t *renumbered = arena_alloc(&memory, strings_count(&own), sizeof *renumbered);
    TRY(arena_check(&memory, "the vocabulary", in->error));
    /* The ranks take turns, so that each word is sent once. */
    g_auto(word_table) numbers = {0};
    for (size_t rank = 0; rank < in->ranks.count; rank++) {
        TRY(add_new_words(in, rank == in->ranks.rank ? &own : NULL, &numbers));
    }
    for (size_t w = 0; w < strings_count(&own); w++) {
        renumbered[w] = word_table_find(&numbers, span_of(strings_get(&own, w)));
    }
    return corpus_renumber(corpus, renumbered, in->error);
}
