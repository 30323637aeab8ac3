/* Between the order of a text's tokens and that of their words' numbers, within each document. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "lda/io/corpus.h"
#include "lda/row_range.h"

static const char PURPOSE[] = "sorting the tokens";

enum {
    MAX_RANKED_TOKENS = 24,
    MAX_DIGIT_BITS = 11,
};

/* It fills either `words` or `topics`. */
typedef struct reordering {
    const clml_corpus_info *text;
    uint32_t *words;
    uint16_t *topics;
    const uint16_t *given_topics;
    token_order wanted;
} reordering;

/* In a short document, a token's place is the number of tokens that go before it. */
static void sort_by_rank(const uint32_t *words, uint32_t length, uint32_t *positions)
{
    for (uint32_t i = 0; i < length; i++) {
        uint32_t place = 0;
        for (uint32_t other = 0; other < length; other++) {
            place += words[other] < words[i] + (other < i);
        }
        positions[place] = i;
    }
}

/* One pass of a radix sort. `from` is NULL in the first. */
static inline void sort_by_digit(const uint32_t *words, uint32_t length, unsigned shift,
                                 unsigned bits, const uint32_t *from, uint32_t *to)
{
    const uint32_t mask = (1U << bits) - 1;
    uint32_t starts[1 << MAX_DIGIT_BITS];
    memset(starts, 0, sizeof *starts << bits);
    for (size_t i = 0; i < length; i++) {
        starts[words[i] >> shift & mask]++;
    }
    for (uint32_t digit = 0, start = 0; digit <= mask; digit++) {
        const uint32_t count = starts[digit];
        starts[digit] = start;
        start += count;
    }
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t position = from ? from[i] : i;
        to[starts[words[position] >> shift & mask]++] = position;
    }
}

/* A stable sort of a document's positions by their words. `room` holds twice `length`. A digit has
 * about as many values as the document has tokens. */
static const uint32_t *sort_positions(const uint32_t *words, uint32_t length, size_t word_count,
                                      uint32_t *room)
{
    if (length <= MAX_RANKED_TOKENS) {
        sort_by_rank(words, length, room);
        return room;
    }
    const size_t word_bits = g_bit_storage(word_count - 1);
    const size_t passes =
        size_div_up(word_bits, size_min(g_bit_storage(length) + 1, MAX_DIGIT_BITS));
    const unsigned bits = size_div_up(word_bits, passes);
    uint32_t *const halves[] = {room, room + length};
    sort_by_digit(words, length, 0, bits, NULL, halves[0]);
    for (unsigned pass = 1; pass < passes; pass++) {
        sort_by_digit(words, length, pass * bits, bits, halves[(pass - 1) % 2], halves[pass % 2]);
    }
    return halves[(passes - 1) % 2];
}

static void reorder_document(const reordering *r, size_t start, uint32_t length, uint32_t *room)
{
    const uint32_t *words = r->text->words + start;
    const uint32_t *positions = sort_positions(words, length, r->text->word_count, room);
    if (r->words) {
        for (size_t i = 0; i < length; i++) {
            r->words[start + i] = words[positions[i]];
        }
    } else if (r->wanted == TOKENS_BY_WORD) {
        for (size_t i = 0; i < length; i++) {
            r->topics[start + i] = r->given_topics[start + positions[i]];
        }
    } else {
        for (size_t i = 0; i < length; i++) {
            r->topics[start + positions[i]] = r->given_topics[start + i];
        }
    }
}

static clml_status reorder_task(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const reordering *r = user;
    const uint64_t *offsets = r->text->offsets;
    const row_range documents = rows_of_task(offsets, r->text->document_count, task);
    g_auto(array) room = {0};
    for (size_t d = documents.first; d < documents.end; d++) {
        const uint32_t length = offsets[d + 1] - offsets[d];
        room.count = 0;
        if (!array_extend(&room, length, 2 * sizeof(uint32_t))) {
            return FAIL_MEMORY(error, PURPOSE);
        }
        reorder_document(r, offsets[d], length, room.items);
    }
    return CLML_OK;
}

static clml_status reorder(reordering *r, size_t thread_limit, clml_error *error)
{
    if (!r->words && !r->topics) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    return parallel_try(rows_task_count(r->text->offsets, r->text->document_count), thread_limit,
                        reorder_task, r, error);
}

clml_status corpus_sort_tokens(clml_corpus *corpus, clml_error *error)
{
    reordering r = {.text = &corpus->as_read,
                    .words = memory_large(corpus->info.token_count + 1, sizeof *r.words)};
    corpus->info.words = r.words;
    return reorder(&r, corpus->thread_limit, error);
}

clml_status corpus_reorder_topics(const clml_corpus *corpus, const uint16_t *topics,
                                  token_order wanted, size_t thread_limit, const uint16_t **out,
                                  clml_error *error)
{
    const size_t tokens = corpus->info.token_count;
    if (!corpus_is_sorted(corpus)) {
        *out = duplicate_bytes(topics, tokens * sizeof *topics);
        return *out ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
    }
    reordering r = {.text = &corpus->as_read,
                    .topics = memory_large(tokens + 1, sizeof *r.topics),
                    .given_topics = topics,
                    .wanted = wanted};
    *out = r.topics;
    return reorder(&r, thread_limit, error);
}
