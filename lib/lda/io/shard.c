/* Reading on several ranks: divides the documents, and merges the vocabularies. */
#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/io/reader.h"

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
    const text_range bytes = shard_range(in, text_reader_size(in->text));
    text_lines lines = {.reader = in->text};
    text_span line;
    while (lines.offset < bytes.first && text_next_line(&lines, &line)) {
    }
    const size_t first = lines.number + 1;
    while (lines.offset < bytes.end && text_next_line(&lines, &line)) {
    }
    return (text_range){first, lines.number + 1};
}

typedef struct merger {
    reader *in;
    string_list all;
    word_table numbers;
    string_list fresh; /* This rank's words that no earlier rank has. */
} merger;

static clml_status find_fresh_words(merger *m)
{
    const string_list *own = &m->in->corpus->vocabulary;
    for (size_t w = 0; w < strings_count(own); w++) {
        const text_span word = span_of(strings_get(own, w));
        if (word_table_find(&m->numbers, word) == NO_WORD) {
            TRY(strings_add_span(&m->fresh, word, m->in->error));
        }
    }
    return CLML_OK;
}

static clml_status add_words_of(merger *m, size_t rank)
{
    const reader *in = m->in;
    const bool is_own = rank == in->ranks.rank;
    TRY(is_own ? find_fresh_words(m) : CLML_OK);
    const size_t known = strings_count(&m->all);
    TRY(ranks_gather_strings(&in->ranks, is_own ? &m->fresh : &(string_list){0}, true, &m->all,
                             in->error));
    TRY(corpus_check_size(0, strings_count(&m->all), 0, in->error));
    for (size_t w = known; w < strings_count(&m->all); w++) {
        TRY(word_table_add(&m->numbers, span_of(strings_get(&m->all, w)), w, in->error));
    }
    return CLML_OK;
}

/* The ranks take turns, so that words are numbered as they first appear and each is sent once. */
static clml_status merge(merger *m, uint32_t *renumbered)
{
    const clml_corpus *corpus = m->in->corpus;
    for (size_t rank = 0; rank < m->in->ranks.count; rank++) {
        TRY(add_words_of(m, rank));
    }
    for (size_t w = 0; w < strings_count(&corpus->vocabulary); w++) {
        renumbered[w] = word_table_find(&m->numbers, span_of(strings_get(&corpus->vocabulary, w)));
    }
    uint32_t *words = (uint32_t *)corpus->info.words;
    for (size_t i = 0; i < corpus->info.offsets[corpus->info.document_count]; i++) {
        words[i] = renumbered[words[i]];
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
    merger m = {.in = in};
    uint32_t *renumbered = calloc(strings_count(&corpus->vocabulary) + 1, sizeof *renumbered);
    const clml_status status =
        renumbered ? merge(&m, renumbered) : FAIL_MEMORY(in->error, "the vocabulary");
    strings_free(&corpus->vocabulary);
    corpus->vocabulary = m.all;
    strings_free(&m.fresh);
    word_table_free(&m.numbers);
    free(renumbered);
    return status;
}
