/* Between the order of a text's tokens and that of their words' numbers, within each document. */
#include <stdatomic.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "lda/io/corpus.h"

static const char PURPOSE[] = "sorting the tokens";

enum {
    TASK_TOKENS = 1 << 18,
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

/* It fills either `words` or `topics`. */
typedef struct reordering {
    const clml_corpus_info *text;
    uint32_t *words;
    uint16_t *topics;
    const uint16_t *given_topics;
    token_order wanted;
    size_t tasks;
    atomic_bool lacks_memory;
} reordering;

/* A stable radix sort of a document's positions by their words. `room` holds twice `length`. */
static const uint32_t *sort_positions(const uint32_t *words, size_t length, size_t word_count,
                                      uint32_t *room)
{
    uint32_t *from = room;
    uint32_t *to = room + length;
    for (size_t i = 0; i < length; i++) {
        from[i] = (uint32_t)i;
    }
    for (unsigned shift = 0; (uint64_t)word_count >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (size_t i = 0; i < length; i++) {
            starts[(words[i] >> shift) % DIGIT_VALUES + 1]++;
        }
        for (size_t digit = 1; digit < DIGIT_VALUES; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < length; i++) {
            to[starts[(words[from[i]] >> shift) % DIGIT_VALUES]++] = from[i];
        }
        uint32_t *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static void reorder_document(const reordering *r, size_t start, size_t length, uint32_t *room)
{
    const uint32_t *words = r->text->words + start;
    const uint32_t *positions = sort_positions(words, length, r->text->word_count, room);
    for (size_t i = 0; i < length; i++) {
        if (r->words) {
            r->words[start + i] = words[positions[i]];
        } else if (r->wanted == TOKENS_BY_WORD) {
            r->topics[start + i] = r->given_topics[start + positions[i]];
        } else {
            r->topics[start + positions[i]] = r->given_topics[start + i];
        }
    }
}

static void reorder_task(size_t task, size_t thread, void *shared)
{
    (void)thread;
    reordering *r = shared;
    const uint64_t *offsets = r->text->offsets;
    const uint64_t documents = r->text->document_count;
    array room = {0};
    for (size_t d = documents * task / r->tasks; d < documents * (task + 1) / r->tasks; d++) {
        const size_t length = offsets[d + 1] - offsets[d];
        room.count = 0;
        if (!array_extend(&room, length, 2 * sizeof(uint32_t))) {
            r->lacks_memory = true;
            break;
        }
        reorder_document(r, offsets[d], length, room.items);
    }
    free(room.items);
}

static clml_status reorder(reordering *r, size_t thread_limit, clml_error *error)
{
    if (!r->words && !r->topics) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    r->tasks = size_div_up(r->text->token_count, TASK_TOKENS);
    parallel_for(r->tasks, thread_limit, reorder_task, r);
    return r->lacks_memory ? FAIL_MEMORY(error, PURPOSE) : CLML_OK;
}

clml_status corpus_sort_tokens(clml_corpus *corpus, clml_error *error)
{
    reordering r = {.text = &corpus->as_read,
                    .words = calloc(corpus->info.token_count + 1, sizeof *r.words)};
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
                    .topics = calloc(tokens + 1, sizeof *r.topics),
                    .given_topics = topics,
                    .wanted = wanted};
    *out = r.topics;
    return reorder(&r, thread_limit, error);
}
