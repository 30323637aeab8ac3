/* A word_table that all threads search and add to. Searching takes no lock. The hash divides the
 * words among several tables, so that threads seldom wait for each other to add one. */
#ifndef TEXT_SHARED_WORDS_H
#define TEXT_SHARED_WORDS_H

#include "text/word_slots.h"

enum {
    SHARED_WORDS_TABLE_BITS = 6,
    SHARED_WORDS_TABLES = 1 << SHARED_WORDS_TABLE_BITS,
};

typedef struct shared_words {
    /* Each table's slots. They are apart from what every addition writes, to stay in the caches. */
    _Atomic(const word_slots *) slots[SHARED_WORDS_TABLES];
    word_table tables[SHARED_WORDS_TABLES];
    GMutex locks[SHARED_WORDS_TABLES];
    _Atomic uint32_t count;
} shared_words;

void shared_words_init(shared_words *words);
void shared_words_clear(shared_words *words);

static inline size_t shared_words_table_of(const word_key *key)
{
    return (size_t)(key->hash >> (64 - SHARED_WORDS_TABLE_BITS));
}

static inline const word_slots *shared_words_slots(const shared_words *words, const word_key *key)
{
    return atomic_load_explicit(&words->slots[shared_words_table_of(key)], memory_order_acquire);
}

static inline void shared_words_prefetch(const shared_words *words, const word_key *key)
{
    const word_slots *slots = shared_words_slots(words, key);
    if (slots) {
        __builtin_prefetch(&slots->items[word_slots_home(slots, key->hash)]);
    }
}

/* NO_WORD if it is not there, or if another thread has only just added it. */
static inline uint32_t shared_words_find(const shared_words *words, const word_key *key)
{
    const word_slot *slot = word_slots_find(shared_words_slots(words, key), key);
    return slot ? slot->number : NO_WORD;
}

/* A word that is there already keeps its number. */
clml_status shared_words_add(shared_words *words, const word_key *key, uint32_t number,
                             clml_error *error);

/* Gives the word's number. A new word gets the next one from 0, so the numbers depend on which
 * thread comes first. */
clml_status shared_words_number(shared_words *words, const word_key *key, uint32_t *number,
                                clml_error *error);
/* Appends the words in the order of those numbers. No thread may be adding, or have failed to. */
clml_status shared_words_list(const shared_words *words, string_list *out, clml_error *error);

#endif
