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
    THREAD_TOKENS_PER_WORD = 4, /* Keeps the threads' tables small beside the tokens. */
};

/* In a short document, a token's place is the number of tokens that go before it. */
static void sort_by_rank(const uint32_t *from, uint32_t length, uint32_t *to)
{
    for (uint32_t i = 0; i < length; i++) {
        uint32_t place = 0;
        for (uint32_t other = 0; other < length; other++) {
            place += from[other] < from[i] + (other < i);
        }
        to[place] = from[i];
    }
}

/* One pass of a radix sort. */
static void sort_by_digit(const uint32_t *from, uint32_t length, unsigned shift, unsigned bits,
                          uint32_t *to)
{
    const uint32_t mask = (1U << bits) - 1;
    uint32_t starts[1 << MAX_DIGIT_BITS];
    memset(starts, 0, sizeof *starts << bits);
    for (size_t i = 0; i < length; i++) {
        starts[from[i] >> shift & mask]++;
    }
    for (uint32_t digit = 0, start = 0; digit <= mask; digit++) {
        const uint32_t count = starts[digit];
        starts[digit] = start;
        start += count;
    }
    for (size_t i = 0; i < length; i++) {
        const uint32_t word = from[i];
        to[starts[word >> shift & mask]++] = word;
    }
}

/* The passes write to `room` and `to` in turn, and the last to `to`. A digit has about as many
 * values as the document has tokens. */
static void sort_by_digits(const uint32_t *from, uint32_t length, size_t word_count, uint32_t *room,
                           uint32_t *to)
{
    const unsigned word_bits = g_bit_storage(word_count - 1);
    const size_t most_bits = size_min(g_bit_storage(length) + 1, MAX_DIGIT_BITS);
    for (unsigned left = size_div_up(word_bits, most_bits), done = 0; left > 0; left--) {
        const unsigned bits = (word_bits - done) / left;
        uint32_t *sorted = left % 2 ? to : room;
        sort_by_digit(from, length, done, bits, sorted);
        from = sorted;
        done += bits;
    }
}

static clml_status sort_documents(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const clml_corpus *corpus = user;
    const uint64_t *offsets = corpus->info.offsets;
    const row_range documents = rows_of_task(offsets, corpus->info.document_count, task);
    g_auto(array) room = {0};
    for (size_t d = documents.first; d < documents.end; d++) {
        const uint32_t length = offsets[d + 1] - offsets[d];
        const uint32_t *from = corpus->as_read.words + offsets[d];
        uint32_t *to = (uint32_t *)corpus->info.words + offsets[d];
        room.count = 0;
        if (length <= MAX_RANKED_TOKENS) {
            sort_by_rank(from, length, to);
        } else if (array_extend(&room, length, sizeof *to)) {
            sort_by_digits(from, length, corpus->info.word_count, room.items, to);
        } else {
            return FAIL_MEMORY(error, PURPOSE);
        }
    }
    return CLML_OK;
}

clml_status corpus_sort_tokens(clml_corpus *corpus, clml_error *error)
{
    clml_corpus_info *info = &corpus->info;
    info->words = memory_large(info->token_count + 1, sizeof *info->words);
    return info->words ? parallel_try(rows_task_count(info->offsets, info->document_count),
                                      corpus->thread_limit, sort_documents, corpus, error)
                       : FAIL_MEMORY(error, PURPOSE);
}

typedef struct reordering {
    const clml_corpus *corpus;
    token_order wanted;
    const uint16_t *from;
    uint16_t *to;
    uint32_t *places; /* By thread, and then by word: its next token in the sorted document. */
} reordering;

/* The tokens of one word are in the same order either way. */
static void reorder_documents(size_t task, size_t thread, void *user)
{
    const reordering r = *(const reordering *)user;
    const clml_corpus_info sorted = r.corpus->info;
    const uint32_t *as_read = r.corpus->as_read.words;
    uint32_t *places = r.places + thread * sorted.word_count;
    const row_range documents = rows_of_task(sorted.offsets, sorted.document_count, task);
    for (size_t d = documents.first; d < documents.end; d++) {
        const size_t first = sorted.offsets[d];
        const size_t end = sorted.offsets[d + 1];
        for (size_t i = end; i > first; i--) {
            places[sorted.words[i - 1]] = i - 1;
        }
        for (size_t i = first; i < end; i++) {
            const size_t place = places[as_read[i]]++;
            if (r.wanted == TOKENS_BY_WORD) {
                r.to[place] = r.from[i];
            } else {
                r.to[i] = r.from[place];
            }
        }
    }
}

clml_status corpus_reorder_topics(const clml_corpus *corpus, const uint16_t *topics,
                                  token_order wanted, size_t thread_limit, const uint16_t **out,
                                  clml_error *error)
{
    const clml_corpus_info *info = &corpus->info;
    if (!corpus_is_sorted(corpus)) {
        *out = duplicate_bytes(topics, info->token_count * sizeof *topics);
        return *out ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
    }
    const size_t tasks = rows_task_count(info->offsets, info->document_count);
    const size_t tables = info->token_count / THREAD_TOKENS_PER_WORD / (info->word_count + 1) + 1;
    const size_t threads = parallel_threads(size_min(tasks, tables), thread_limit);
    g_autofree uint32_t *places = memory_large(info->word_count, threads * sizeof *places);
    uint16_t *reordered = memory_large(info->token_count + 1, sizeof *reordered);
    *out = reordered;
    if (!places || !reordered) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    parallel_for(tasks, threads, reorder_documents,
                 &(reordering){corpus, wanted, topics, reordered, places});
    return CLML_OK;
}
