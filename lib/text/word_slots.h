/* The inside of a word_table, for loops that look up a word for each token. Any number of threads
 * may search the slots while one adds to them. */
#ifndef TEXT_WORD_SLOTS_H
#define TEXT_WORD_SLOTS_H

#include <stdatomic.h>

#include "text/word_table.h"

enum {
    SHORT_WORD_BYTES = 11,
    WORD_KEY_READ_BYTES = 12,
    WORD_LENGTH_SHIFT = 24,
    WORD_PLACE_SHIFT = 26, /* A hash's lower bits are poorly mixed, and its top six pick a table. */
};

/* A short word's bytes, from the lowest up, fill `head` and `tail`; the tail's top byte is the
 * length plus 1. A long word's tail is a part of its hash, with 0xFF on top. */
typedef struct word_key {
    uint64_t head;
    uint32_t tail;
    uint64_t hash;
    text_span text;
} word_key;

typedef struct long_word {
    size_t length;
    char text[];
} long_word;

typedef struct word_slot {
    union {
        uint64_t head;
        long_word *word;
    };
    _Atomic uint32_t tail; /* 0 while the slot is empty. It is written last. */
    uint32_t number;
} word_slot;

/* At most half are used. */
typedef struct word_slots {
    size_t mask;
    struct word_slots *older;
    word_slot items[];
} word_slots;

static inline uint64_t word_hash(uint64_t head, uint64_t tail)
{
    const uint64_t mixed = head * 0x9E3779B97F4A7C15U + tail * 0xC2B2AE3D27D4EB4FU;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
}

/* For a short word whose WORD_KEY_READ_BYTES first bytes can be read at `bytes`. */
static inline void word_key_set_short(word_key *key, text_span word, const char *bytes)
{
    static const uint8_t MASKS[2 * WORD_KEY_READ_BYTES] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                                           0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    const uint8_t *mask = MASKS + WORD_KEY_READ_BYTES - span_length(word);
    uint64_t head[2];
    uint32_t tail[2];
    memcpy(&head[0], bytes, sizeof *head);
    memcpy(&head[1], mask, sizeof *head);
    memcpy(&tail[0], bytes + sizeof *head, sizeof *tail);
    memcpy(&tail[1], mask + sizeof *head, sizeof *tail);
    key->head = GUINT64_FROM_LE(head[0] & head[1]);
    key->tail = GUINT32_FROM_LE(tail[0] & tail[1]) | (uint32_t)(span_length(word) + 1)
                                                         << WORD_LENGTH_SHIFT;
    key->hash = word_hash(key->head, key->tail);
    key->text = word;
}

word_key word_key_of(text_span word);

/* The same, but quicker. The bytes up to `limit` can be read. It writes the key in place, since
 * copying a struct whose fields were only just stored stalls the processor. */
static inline void word_key_set(word_key *key, text_span word, const char *limit)
{
    if (span_length(word) <= SHORT_WORD_BYTES && limit - word.start >= WORD_KEY_READ_BYTES) {
        word_key_set_short(key, word, word.start);
    } else {
        *key = word_key_of(word);
    }
}

static inline bool word_tail_is_long(uint32_t tail)
{
    return tail >> WORD_LENGTH_SHIFT == UINT8_MAX;
}

static inline text_span long_word_text(const long_word *word)
{
    return (text_span){word->text, word->text + word->length};
}

static inline size_t word_slots_home(const word_slots *slots, uint64_t hash)
{
    return (size_t)(hash >> WORD_PLACE_SHIFT) & slots->mask;
}

/* NULL if the word is not there. `slots` may be NULL. */
static inline const word_slot *word_slots_find(const word_slots *slots, const word_key *key)
{
    if (!slots) {
        return NULL;
    }
    for (size_t i = word_slots_home(slots, key->hash);; i = (i + 1) & slots->mask) {
        const word_slot *slot = &slots->items[i];
        const uint32_t tail = atomic_load_explicit(&slot->tail, memory_order_acquire);
        if (tail == key->tail &&
            (word_tail_is_long(tail) ? span_equal(long_word_text(slot->word), key->text)
                                     : slot->head == key->head)) {
            return slot;
        }
        if (tail == 0) {
            return NULL;
        }
    }
}

/* The word of a slot that is used. A short one is written to `buffer`. */
text_span word_slot_text(const word_slot *slot, char buffer[WORD_KEY_READ_BYTES]);

/* Adds a word that is not there. */
clml_status word_table_insert(word_table *words, const word_key *key, uint32_t number,
                              clml_error *error);

#endif
