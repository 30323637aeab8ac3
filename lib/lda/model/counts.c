#include "lda/model/counts.h"

#include <clml/lda.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "lda/row_range.h"

static const char PURPOSE[] = "the topic counts";

enum {
    MARK_BITS = 64,
    TOKENS_AT_ONCE = 64,      /* Their places are all prefetched before the first is written. */
    SORT_TOKENS_PER_WORD = 8, /* Keeps the tasks' tables small beside the tokens. */
};

/* Rows are first measured and then filled, so that they take no more memory than they need. */
typedef struct counting {
    const uint64_t *starts; /* Each row's first token. */
    size_t rows;
    const uint16_t *assignments;
    uint32_t topics;
    lda_rows *out; /* Its entries are NULL in the measuring pass. */
} counting;

/* count_row for a row that is long enough to pay for looking at every topic. */
static size_t count_long_row(const counting *c, size_t row, uint32_t *dense,
                             clml_lda_count *entries)
{
    const uint16_t *topic = c->assignments + c->starts[row];
    const uint16_t *end = c->assignments + c->starts[row + 1];
    const uint32_t topics = c->topics;
    size_t used = 0;
    if (entries) {
        for (; topic < end; topic++) {
            dense[*topic]++;
        }
        const size_t count = c->out->offsets[row + 1] - c->out->offsets[row];
        for (uint32_t k = 0; used < count; k++) {
            entries[used] = (clml_lda_count){k, dense[k]};
            used += dense[k] > 0;
        }
    } else {
        for (; topic < end; topic++) {
            dense[*topic] = 1;
        }
        for (uint32_t k = 0; k < topics; k++) {
            used += dense[k];
        }
    }
    memset(dense, 0, topics * sizeof *dense);
    return used;
}

/* Returns the number of distinct topics in the row, and fills `entries` unless it is NULL. The
 * scratch arrays `dense` and `marks` are zero before and after. */
static size_t count_row(const counting *c, size_t row, uint32_t *dense, uint64_t *marks,
                        clml_lda_count *entries)
{
    if (c->starts[row + 1] - c->starts[row] >= c->topics) {
        return count_long_row(c, row, dense, entries);
    }
    for (uint64_t i = c->starts[row], end = c->starts[row + 1]; i < end; i++) {
        const uint32_t topic = c->assignments[i];
        if (dense[topic]++ == 0) {
            marks[topic / MARK_BITS] |= UINT64_C(1) << topic % MARK_BITS;
        }
    }
    size_t used = 0;
    for (uint32_t m = 0; m * MARK_BITS < c->topics; m++) {
        for (; marks[m]; marks[m] &= marks[m] - 1, used++) {
            const uint32_t topic = m * MARK_BITS + __builtin_ctzll(marks[m]);
            if (entries) {
                entries[used] = (clml_lda_count){topic, dense[topic]};
            }
            dense[topic] = 0;
        }
    }
    return used;
}

static clml_status count_task(size_t task, size_t thread, void *shared, clml_error *error)
{
    (void)thread;
    counting *c = shared;
    uint64_t marks[CLML_LDA_MAX_TOPICS / MARK_BITS] = {0};
    g_auto(arena) scratch = {0};
    uint32_t *dense = arena_alloc(&scratch, c->topics, sizeof *dense);
    TRY(arena_check(&scratch, PURPOSE, error));
    const row_range rows = rows_of_task(c->starts, c->rows, task);
    for (size_t row = rows.first; row < rows.end; row++) {
        if (c->out->entries) {
            count_row(c, row, dense, marks, c->out->entries + c->out->offsets[row]);
        } else {
            c->out->offsets[row + 1] = count_row(c, row, dense, marks, NULL);
        }
    }
    return CLML_OK;
}

clml_status lda_count_rows(const uint64_t *starts, size_t rows, const uint16_t *assignments,
                           uint32_t topics, size_t thread_limit, lda_rows *out, clml_error *error)
{
    counting c = {starts, rows, assignments, topics, out};
    const size_t tasks = rows_task_count(starts, rows);
    *out = (lda_rows){.offsets = calloc(rows + 1, sizeof *out->offsets)};
    if (!out->offsets) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    TRY(parallel_try(tasks, thread_limit, count_task, &c, error));
    for (size_t row = 0; row < rows; row++) {
        out->offsets[row + 1] += out->offsets[row];
    }
    out->entries = memory_large(out->offsets[rows] + 1, sizeof *out->entries);
    return out->entries ? parallel_try(tasks, thread_limit, count_task, &c, error)
                        : FAIL_MEMORY(error, PURPOSE);
}

/* A counting sort of the tokens' topics by word. */
typedef struct sorting {
    const clml_corpus_info *corpus;
    const uint16_t *assignments;
    size_t tasks;
    uint32_t *places; /* By task and word: a count at first, then the next output index. */
    uint16_t *by_word;
    bool is_placing;
} sorting;

static void sort_task(size_t task, size_t thread, void *shared)
{
    (void)thread;
    const sorting s = *(const sorting *)shared;
    const uint32_t *words = s.corpus->words;
    uint32_t *places = s.places + task * s.corpus->word_count;
    const uint64_t end = s.corpus->token_count * (task + 1) / s.tasks;
    for (uint64_t first = s.corpus->token_count * task / s.tasks; first < end;
         first += TOKENS_AT_ONCE) {
        const size_t count = size_min(end - first, TOKENS_AT_ONCE);
        uint32_t taken[TOKENS_AT_ONCE];
        for (size_t i = 0; i < count; i++) {
            taken[i] = places[words[first + i]]++;
            __builtin_prefetch(s.by_word + (s.is_placing ? taken[i] : 0), true);
        }
        for (size_t i = 0; s.is_placing && i < count; i++) {
            s.by_word[taken[i]] = s.assignments[first + i];
        }
    }
}

static void sort_by_word(sorting *s, size_t thread_limit, uint64_t *starts)
{
    const size_t words = s->corpus->word_count;
    parallel_for(s->tasks, thread_limit, sort_task, s);
    uint32_t next = 0;
    for (size_t word = 0; word < words; word++) {
        for (size_t task = 0; task < s->tasks; task++) {
            const uint32_t tokens = s->places[task * words + word];
            s->places[task * words + word] = next;
            next += tokens;
        }
        starts[word + 1] = next;
    }
    s->is_placing = true;
    parallel_for(s->tasks, thread_limit, sort_task, s);
}

clml_status lda_count_words(const clml_corpus_info *corpus, const uint16_t *assignments,
                            uint32_t topics, size_t thread_limit, lda_rows *out, clml_error *error)
{
    *out = (lda_rows){0};
    const size_t words = corpus->word_count;
    const size_t task_tokens = size_max(ROW_TASK_TOKENS, words * SORT_TOKENS_PER_WORD);
    sorting s = {.corpus = corpus, .assignments = assignments};
    s.tasks = parallel_threads(size_div_up(corpus->token_count, task_tokens), thread_limit);
    g_auto(arena) scratch = {0};
    s.places = arena_alloc(&scratch, s.tasks * words, sizeof *s.places);
    s.by_word = arena_alloc(&scratch, corpus->token_count, sizeof *s.by_word);
    uint64_t *starts = arena_alloc(&scratch, words + 1, sizeof *starts);
    TRY(arena_check(&scratch, PURPOSE, error));
    sort_by_word(&s, thread_limit, starts);
    return lda_count_rows(starts, words, s.by_word, topics, thread_limit, out, error);
}

/* Merges one row of `a` and `b` into `sum`, and returns the end of what it wrote. */
static clml_lda_count *add_row(const lda_rows *a, const lda_rows *b, size_t row,
                               clml_lda_count *sum)
{
    uint64_t i = a->offsets[row];
    uint64_t j = b->offsets[row];
    for (; i < a->offsets[row + 1] || j < b->offsets[row + 1]; sum++) {
        const uint32_t left = i < a->offsets[row + 1] ? a->entries[i].topic : UINT32_MAX;
        const uint32_t right = j < b->offsets[row + 1] ? b->entries[j].topic : UINT32_MAX;
        *sum = (clml_lda_count){left < right ? left : right, 0};
        sum->count += left <= right ? a->entries[i++].count : 0;
        sum->count += right <= left ? b->entries[j++].count : 0;
    }
    return sum;
}

clml_status lda_rows_add(lda_rows *rows, const lda_rows *more, size_t count, clml_error *error)
{
    lda_rows sum = {calloc(count + 1, sizeof *sum.offsets),
                    calloc(rows->offsets[count] + more->offsets[count] + 1, sizeof *sum.entries)};
    if (!sum.offsets || !sum.entries) {
        lda_rows_free(&sum);
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t row = 0; row < count; row++) {
        sum.offsets[row + 1] =
            add_row(rows, more, row, sum.entries + sum.offsets[row]) - sum.entries;
    }
    lda_rows_free(rows);
    *rows = sum;
    return CLML_OK;
}

void lda_rows_free(lda_rows *rows)
{
    free(rows->offsets);
    free(rows->entries);
    *rows = (lda_rows){0};
}
