#include "text/word_table.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "text/word_slots.h"

enum {
    FIRST_SLOTS = 8
};

word_key word_key_of(text_span word)
{
    const size_t length = span_length(word);
    if (length <= SHORT_WORD_BYTES) {
        char padded[WORD_KEY_READ_BYTES] = {0};
        word_key key;
        word_key_set_short(&key, word, length > 0 ? memcpy(padded, word.start, length) : padded);
        return key;
    }
    uint64_t hash = length;
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t bytes; /* The last eight may overlap those before. */
        memcpy(&bytes, word.start + size_min(at, length - sizeof bytes), sizeof bytes);
        hash = word_hash(bytes, hash ^ hash >> 32);
    }
    return (word_key){
        .tail = (uint32_t)hash | UINT32_MAX << WORD_LENGTH_SHIFT, .hash = hash, .text = word};
}

text_span word_slot_text(const word_slot *slot, char buffer[WORD_KEY_READ_BYTES])
{
    const uint32_t tail = slot->tail;
    if (word_tail_is_long(tail)) {
        return long_word_text(slot->word);
    }
    memcpy(buffer, &(uint64_t){GUINT64_TO_LE(slot->head)}, sizeof slot->head);
    memcpy(buffer + sizeof slot->head, &(uint32_t){GUINT32_TO_LE(tail)}, sizeof tail);
    return (text_span){buffer, buffer + (tail >> WORD_LENGTH_SHIFT) - 1};
}

/* Copies a slot to the first empty one from its home on. */
static void place(word_slots *slots, uint64_t hash, const word_slot *filled)
{
    size_t i = word_slots_home(slots, hash);
    while (slots->items[i].tail != 0) {
        i = (i + 1) & slots->mask;
    }
    slots->items[i].head = filled->head;
    slots->items[i].number = filled->number;
    atomic_store_explicit(&slots->items[i].tail, filled->tail, memory_order_release);
}

static uint64_t hash_of_slot(const word_slot *slot)
{
    return word_tail_is_long(slot->tail) ? word_key_of(long_word_text(slot->word)).hash
                                         : word_hash(slot->head, slot->tail);
}

static bool grow(word_table *words)
{
    word_slots *old = words->slots;
    const size_t count = old ? size_mul(old->mask + 1, 2) : FIRST_SLOTS;
    word_slots *slots =
        memory_large(size_add(sizeof *slots, size_mul(count, sizeof(word_slot))), 1);
    if (!slots) {
        return false;
    }
    slots->mask = count - 1;
    for (size_t i = 0; old && i <= old->mask; i++) {
        if (old->items[i].tail != 0) {
            place(slots, hash_of_slot(&old->items[i]), &old->items[i]);
        }
    }
    if (words->keeps_old_slots) {
        slots->older = old;
    } else {
        free(old);
    }
    words->slots = slots;
    return true;
}

clml_status word_table_insert(word_table *words, const word_key *key, uint32_t number,
                              clml_error *error)
{
    if ((!words->slots || words->count > words->slots->mask / 2) && !grow(words)) {
        return FAIL_MEMORY(error, "the vocabulary");
    }
    word_slot filled = {.head = key->head, .tail = key->tail, .number = number};
    if (word_tail_is_long(key->tail)) {
        filled.word = malloc(sizeof *filled.word + span_length(key->text));
        if (!filled.word) {
            return FAIL_MEMORY(error, "the vocabulary");
        }
        filled.word->length = span_length(key->text);
        memcpy(filled.word->text, key->text.start, filled.word->length);
    }
    place(words->slots, key->hash, &filled);
    words->count++; /* NOLINT(clang-analyzer-unix.Malloc): the slot owns the long word. */
    return CLML_OK;
}

uint32_t word_table_find(const word_table *words, text_span word)
{
    const word_key key = word_key_of(word);
    const word_slot *slot = word_slots_find(words->slots, &key);
    return slot ? slot->number : NO_WORD;
}

clml_status word_table_add(word_table *words, text_span word, uint32_t number, clml_error *error)
{
    const word_key key = word_key_of(word);
    return word_slots_find(words->slots, &key) ? CLML_OK
                                               : word_table_insert(words, &key, number, error);
}

clml_status word_table_add_unique(word_table *words, text_span word, uint32_t number,
                                  clml_error *error)
{
    const word_key key = word_key_of(word);
    word_slot *slot = (word_slot *)word_slots_find(words->slots, &key);
    if (!slot) {
        return word_table_insert(words, &key, number, error);
    }
    slot->number = AMBIGUOUS_WORD;
    return CLML_OK;
}

void word_table_free(word_table *words)
{
    word_slots *slots = words->slots;
    for (size_t i = 0; slots && i <= slots->mask; i++) {
        if (word_tail_is_long(slots->items[i].tail)) {
            free(slots->items[i].word);
        }
    }
    while (slots) {
        word_slots *older = slots->older;
        free(slots);
        slots = older;
    }
    *words = (word_table){0};
}
