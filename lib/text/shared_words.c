#include "text/shared_words.h"

#include "core/error.h"
#include "core/memory.h"

void shared_words_init(shared_words *words)
{
    atomic_init(&words->count, 0);
    for (size_t t = 0; t < SHARED_WORDS_TABLES; t++) {
        atomic_init(&words->slots[t], NULL);
        words->tables[t] = (word_table){.keeps_old_slots = true};
        g_mutex_init(&words->locks[t]);
    }
}

void shared_words_clear(shared_words *words)
{
    for (size_t t = 0; t < SHARED_WORDS_TABLES; t++) {
        word_table_free(&words->tables[t]);
        g_mutex_clear(&words->locks[t]);
    }
}

/* Sets `number` to the word's. A new word gets that number, or the next one if it is NO_WORD. */
static clml_status add(shared_words *words, const word_key *key, uint32_t *number,
                       clml_error *error)
{
    const size_t t = shared_words_table_of(key);
    word_table *own = &words->tables[t];
    clml_status status = CLML_OK;
    g_mutex_lock(&words->locks[t]);
    const word_slots *before = own->slots;
    const word_slot *slot = word_slots_find(before, key);
    if (slot) {
        *number = slot->number;
    } else {
        *number = *number == NO_WORD ? atomic_fetch_add(&words->count, 1) : *number;
        status = word_table_insert(own, key, *number, error);
    }
    if (own->slots != before) {
        atomic_store_explicit(&words->slots[t], own->slots, memory_order_release);
    }
    g_mutex_unlock(&words->locks[t]);
    return status;
}

clml_status shared_words_add(shared_words *words, const word_key *key, uint32_t number,
                             clml_error *error)
{
    return add(words, key, &number, error);
}

clml_status shared_words_number(shared_words *words, const word_key *key, uint32_t *number,
                                clml_error *error)
{
    *number = shared_words_find(words, key);
    return *number == NO_WORD ? add(words, key, number, error) : CLML_OK;
}

clml_status shared_words_list(const shared_words *words, string_list *out, clml_error *error)
{
    const size_t count = words->count;
    g_autofree word_slot *by_number = memory_large(count, sizeof *by_number);
    TRY(by_number ? CLML_OK : FAIL_MEMORY(error, "the vocabulary"));
    for (size_t t = 0; t < SHARED_WORDS_TABLES; t++) {
        const word_slots *slots = words->tables[t].slots;
        for (size_t i = 0; slots && i <= slots->mask; i++) {
            if (slots->items[i].tail != 0) {
                memcpy(&by_number[slots->items[i].number], &slots->items[i], sizeof *by_number);
            }
        }
    }
    for (size_t number = 0; number < count; number++) {
        char buffer[WORD_KEY_READ_BYTES];
        TRY(strings_add_span(out, word_slot_text(&by_number[number], buffer), error));
    }
    return CLML_OK;
}
