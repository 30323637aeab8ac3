#include "text/word_table.h"

#include <stdlib.h>
#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#include "core/error.h"

typedef struct word_entry {
    UT_hash_handle hh;
    uint32_t number;
    char text[];
} word_entry;

uint32_t word_table_find(const word_table *words, text_span word)
{
    const word_entry *entry;
    HASH_FIND(hh, words->entries, word.start, (unsigned)span_length(word), entry);
    return entry ? entry->number : NO_WORD;
}

clml_status word_table_add(word_table *words, text_span word, uint32_t number, clml_error *error)
{
    if (word_table_find(words, word) != NO_WORD) {
        return CLML_OK;
    }
    word_entry *entry = calloc(1, sizeof *entry + span_length(word));
    if (entry) {
        entry->number = number;
        memcpy(entry->text, word.start, span_length(word));
        HASH_ADD_KEYPTR(hh, words->entries, entry->text, (unsigned)span_length(word), entry);
    }
    if (!entry || !entry->hh.tbl) {
        free(entry);
        return FAIL_MEMORY(error, "the vocabulary");
    }
    return CLML_OK;
}

clml_status word_table_add_unique(word_table *words, text_span word, uint32_t number,
                                  clml_error *error)
{
    word_entry *entry;
    HASH_FIND(hh, words->entries, word.start, (unsigned)span_length(word), entry);
    if (entry) {
        entry->number = AMBIGUOUS_WORD;
    }
    return word_table_add(words, word, number, error);
}

void word_table_free(word_table *words)
{
    word_entry *entry = words->entries;
    HASH_CLEAR(hh, words->entries);
    while (entry) {
        word_entry *next = entry->hh.next;
        free(entry);
        entry = next;
    }
}
