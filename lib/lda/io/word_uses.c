#include "lda/io/word_uses.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "lda/row_range.h"
#include "text/word_table.h"

static const char PURPOSE[] = "the filters";

enum {
    PART_TOKENS_PER_WORD = 6, /* Keeps the parts' tables small beside the tokens. */
    TASK_WORDS = 1 << 14,
};

typedef struct part_use {
    word_use use;
    uint32_t last_document; /* Plus 1. */
} part_use;

typedef struct counting {
    const clml_corpus_info *info;
    const uint32_t *map;
    size_t words;
    size_t parts;     /* Of the documents. */
    part_use *tables; /* By part, and then by word, with one more for NO_WORD. */
    word_use *sums;
} counting;

static void count_part(size_t part, size_t thread, void *user)
{
    (void)thread;
    const counting *c = user;
    const uint64_t *offsets = c->info->offsets;
    const uint32_t *words = c->info->words;
    part_use *uses = c->tables + part * (c->words + 1);
    const uint32_t *map = c->map;
    const size_t none = c->words;
    const row_range documents =
        rows_part(offsets, (row_range){0, c->info->document_count}, part, c->parts);
    for (uint32_t d = documents.first; d < documents.end; d++) {
        for (uint64_t i = offsets[d], end = offsets[d + 1]; i < end; i++) {
            part_use *own = &uses[map ? size_min(map[words[i]], none) : words[i]];
            own->use.tokens++;
            own->use.documents += own->last_document != d + 1;
            own->last_document = d + 1;
        }
    }
}

static void add_up_parts(size_t task, size_t thread, void *user)
{
    (void)thread;
    const counting *c = user;
    for (size_t w = task * TASK_WORDS; w < size_min((task + 1) * TASK_WORDS, c->words); w++) {
        word_use sum = {0};
        for (size_t part = 0; part < c->parts; part++) {
            sum.tokens += c->tables[part * (c->words + 1) + w].use.tokens;
            sum.documents += c->tables[part * (c->words + 1) + w].use.documents;
        }
        c->sums[w] = sum;
    }
}

clml_status corpus_count_uses(const clml_corpus *corpus, const uint32_t *words, size_t count,
                              word_use *uses, clml_error *error)
{
    const clml_corpus_info *info = &corpus->info;
    counting c = {.info = info, .map = words, .words = count, .sums = uses};
    const size_t part_tokens = size_max(c.words * PART_TOKENS_PER_WORD, ROW_TASK_TOKENS);
    c.parts = parallel_threads(info->offsets[info->document_count] / part_tokens + 1,
                               corpus->thread_limit);
    c.tables = memory_large(c.words + 1, c.parts * sizeof *c.tables);
    if (!c.tables) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    parallel_for(c.parts, c.parts, count_part, &c);
    parallel_for(size_div_up(c.words, TASK_WORDS), c.parts, add_up_parts, &c);
    free(c.tables);
    return CLML_OK;
}

typedef struct renumbering {
    const clml_corpus_info *info;
    const uint32_t *numbers;
    uint64_t *offsets; /* The new ones. At first each holds the length of the document before. */
    uint32_t *words;
} renumbering;

/* It leaves the tokens that stay at the start of the task's range. */
static void renumber_task(size_t task, size_t thread, void *user)
{
    (void)thread;
    const renumbering r = *(const renumbering *)user;
    const uint64_t *offsets = r.info->offsets;
    uint32_t *words = (uint32_t *)r.info->words;
    const row_range documents = rows_of_task(offsets, r.info->document_count, task);
    uint64_t to = offsets[documents.first];
    for (size_t d = documents.first; d < documents.end; d++) {
        const uint64_t start = to;
        for (uint64_t from = offsets[d], end = offsets[d + 1]; from < end; from++) {
            const uint32_t number = r.numbers[words[from]];
            words[to] = number;
            to += number != NO_WORD;
        }
        r.offsets[d + 1] = to - start;
    }
}

static void close_gaps(size_t task, size_t thread, void *user)
{
    (void)thread;
    const renumbering *r = user;
    const row_range documents = rows_of_task(r->info->offsets, r->info->document_count, task);
    memcpy(r->words + r->offsets[documents.first],
           r->info->words + r->info->offsets[documents.first],
           (r->offsets[documents.end] - r->offsets[documents.first]) * sizeof *r->words);
}

clml_status corpus_renumber(clml_corpus *corpus, const uint32_t *numbers, clml_error *error)
{
    clml_corpus_info *info = &corpus->info;
    const size_t documents = info->document_count;
    g_autofree uint64_t *offsets = memory_large(documents + 1, sizeof *offsets);
    TRY(offsets ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    renumbering r = {info, numbers, offsets, NULL};
    const size_t tasks = rows_task_count(info->offsets, documents);
    parallel_for(tasks, corpus->thread_limit, renumber_task, &r);
    for (size_t d = 0; d < documents; d++) {
        offsets[d + 1] += offsets[d];
    }
    if (offsets[documents] == info->offsets[documents]) {
        return CLML_OK;
    }
    r.words = memory_large(offsets[documents] + 1, sizeof *r.words);
    TRY(r.words ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    parallel_for(tasks, corpus->thread_limit, close_gaps, &r);
    free((void *)info->words);
    free((void *)info->offsets);
    info->words = r.words;
    info->offsets = g_steal_pointer(&offsets);
    return CLML_OK;
}
