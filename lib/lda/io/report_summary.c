#include "lda/io/report_summary.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "text/cell.h"

/* A short document's proportions are noisy, so its score is discounted: by half at this length. */
static const double HALF_SCORE_TOKENS = 20;

enum {
    TASK_TOPICS = 8 /* Their proportions in a row are about a cache line. */
};

/* A document of the block. */
typedef struct summed_row {
    lda_document document;
    lda_group *group; /* NULL if it counts for none. */
    size_t place;     /* Among its group's documents, from 1. */
} summed_row;

/* Each thread takes some topics through the block's documents in order, which the results follow.
 */
typedef struct summed_block {
    const lda_export *export;
    lda_summary *summary;
    const summed_row *rows;
    size_t count;
} summed_block;

static const char DIGITS[] = "0123456789";

/* As file managers sort: a full stop first, then the digits, then all else. */
static int sort_key(char c)
{
    return c == '.' ? 1 : g_ascii_isdigit(c) ? c - '0' + 2 : c ? (unsigned char)c + 12 : 0;
}

/* Compares numbers by their value, so that "2" comes before "10", whatever the locale. */
static int compare_groups(const void *first, const void *second)
{
    const char *const names[] = {((const lda_group *)first)->name,
                                 ((const lda_group *)second)->name};
    const char *a = names[0];
    const char *b = names[1];
    for (bool is_in_number = false;; a++, b++) {
        if (!is_in_number && g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            for (; *a == '0' && g_ascii_isdigit(a[1]); a++) {
            }
            for (; *b == '0' && g_ascii_isdigit(b[1]); b++) {
            }
            if (strspn(a, DIGITS) != strspn(b, DIGITS)) {
                return strspn(a, DIGITS) < strspn(b, DIGITS) ? -1 : 1;
            }
        }
        if (*a != *b || !*a) {
            return *a != *b ? sort_key(*a) - sort_key(*b) : strcmp(names[1], names[0]);
        }
        is_in_number = g_ascii_isdigit(*a);
    }
}

static clml_status refuse_groups(const lda_export *export, const lda_periods *periods)
{
    g_autofree char *cause =
        periods->obstacle
            ? g_strdup_printf(". Over a tenth of them are not dates, such as '%s'",
                              periods->obstacle)
            : g_strdup(periods->is_ambiguous ? ". They are dates that may be read in several "
                                               "orders, so name theirs (--date-order)"
                                             : "");
    return FAIL(export->error, CLML_ERROR_LIMIT,
                "a report compares at most %d groups, and the column '%s' has more values%s",
                LDA_MAX_GROUPS, clml_corpus_column_name(export->options.corpus, 0), cause);
}

static clml_status add_to_group(const lda_export *export, summed_row *row, lda_summary *out)
{
    const clml_corpus *corpus = export->options.corpus;
    const size_t topics = export->model->info.topic_count;
    const char *cell = clml_corpus_cell(corpus, row->document.index, 0);
    const lda_periods *periods = &out->periods;
    if (periods->unit) {
        const size_t period = periods->of_documents[row->document.index];
        cell = period < periods->count ? periods->names[period]
               : cell_is_missing(cell) ? ""
                                       : "(not a date)";
    }
    const char *name = *cell ? cell : "(blank)";
    lda_group *group = out->groups;
    while (group < out->groups + out->group_count && strcmp(group->name, name) != 0) {
        group++;
    }
    if (group == out->groups + LDA_MAX_GROUPS) {
        return refuse_groups(export, periods);
    }
    if (!group->name) {
        *group = (lda_group){name, 0, arena_alloc(export->memory, topics, sizeof(double))};
        out->group_count++;
        TRY(arena_check(export->memory, "the report", export->error));
    }
    if (row->document.tokens > 0) {
        row->group = group;
        row->place = ++group->documents;
    }
    return CLML_OK;
}

/* Inserts into `top`, by descending score, unless a copy of the document is there already. */
static void offer(const clml_corpus *corpus, lda_top_document *top, size_t count,
                  lda_top_document offered)
{
    if (count == 0 || offered.score <= top[count - 1].score) {
        return;
    }
    for (size_t i = 0; corpus && i < count && top[i].id; i++) {
        if (corpus_hash_document(corpus, top[i].index, 0) ==
            corpus_hash_document(corpus, offered.index, 0)) {
            return;
        }
    }
    size_t place = count - 1;
    for (; place > 0 && top[place - 1].score < offered.score; place--) {
        top[place] = top[place - 1];
    }
    top[place] = offered;
}

static int compare_proportions(const void *a, const void *b)
{
    const lda_top_document *first = a;
    const lda_top_document *second = b;
    if (first->proportion != second->proportion) {
        return first->proportion < second->proportion ? 1 : -1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

static void summarize_topics(size_t task, size_t thread G_GNUC_UNUSED, void *user)
{
    const summed_block *block = user;
    const lda_export *export = block->export;
    const clml_lda_info *info = &export->model->info;
    const size_t count = export->options.top_documents;
    const size_t end = size_min((task + 1) * TASK_TOPICS, info->topic_count);
    for (const summed_row *row = block->rows; row < block->rows + block->count; row++) {
        const lda_document *document = &row->document;
        const double tokens = (double)document->tokens;
        const double weight = tokens / (tokens + HALF_SCORE_TOKENS);
        for (size_t k = task * TASK_TOPICS; k < end; k++) {
            const double proportion = document->proportions[k];
            if (row->group) {
                row->group->means[k] += (proportion - row->group->means[k]) / (double)row->place;
            }
            if (info->topic_tokens[k] > 0) {
                offer(export->options.corpus, block->summary->top + k * count, count,
                      (lda_top_document){document->index, document->id, proportion,
                                         proportion * weight});
            }
        }
    }
}

static clml_status summarize_block(const lda_export *export, lda_summary *out)
{
    const size_t count = export->block_end - export->block_first;
    g_autofree summed_row *rows = calloc(count, sizeof *rows);
    TRY(rows ? CLML_OK : FAIL_MEMORY(export->error, "the report"));
    for (size_t i = 0; i < count; i++) {
        rows[i].document = lda_export_document(export, export->block_first + i);
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
        TRY(lda_export_column_count(export) > 0 ? add_to_group(export, &rows[i], out) : CLML_OK);
    }
    parallel_for(size_div_up(export->model->info.topic_count, TASK_TOPICS), export->options.threads,
                 summarize_topics, &(summed_block){export, out, rows, count});
    return CLML_OK;
}

clml_status lda_summary_make(lda_export *export, lda_summary *out)
{
    const clml_lda_info *info = &export->model->info;
    const size_t count = export->options.top_documents;
    out->top = arena_alloc(export->memory, size_mul(info->topic_count, count), sizeof *out->top);
    TRY(arena_check(export->memory, "the report", export->error));
    TRY(lda_export_column_count(export) > 0 ? lda_periods_find(export, &out->periods) : CLML_OK);
    while (export->block_end < export->document_count) {
        TRY(lda_export_next_block(export));
        TRY(summarize_block(export, out));
    }
    for (size_t k = 0; k < info->topic_count; k++) {
        qsort(out->top + k * count, count, sizeof *out->top, compare_proportions);
    }
    qsort(out->groups, out->group_count, sizeof *out->groups, compare_groups);
    return CLML_OK;
}
