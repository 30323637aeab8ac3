/* From a table to documents: choosing the columns, and splitting their text into words. */
#include <stdlib.h>

#include "core/error.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "lda/io/reader.h"

#define NO_COLUMN SIZE_MAX

typedef struct gatherer {
    reader *in;
    const table *sheet;
    array text_columns; /* size_t */
    array kept_columns; /* size_t */
    size_t id_column;
    uint64_t first_document; /* This rank's. */
    splitter split;
    word_table numbers;
    array words;  /* uint32_t */
    array joined; /* char */
} gatherer;

static clml_status pick(gatherer *g, array *columns, size_t column)
{
    size_t *place = array_append(columns, 1, sizeof *place);
    if (!place) {
        return FAIL_MEMORY(g->in->error, "the columns");
    }
    *place = column;
    return CLML_OK;
}

static clml_status pick_named(gatherer *g, array *columns, clml_names names)
{
    for (size_t i = 0; i < names.count; i++) {
        size_t column;
        TRY(table_find_column(g->sheet, names.items[i], &column, g->in->error));
        TRY(pick(g, columns, column));
    }
    return CLML_OK;
}

static size_t find_if_there(const table *sheet, const char *name)
{
    size_t column;
    return table_find_column(sheet, name, &column, NULL) == CLML_OK ? column : NO_COLUMN;
}

static clml_status pick_longest(gatherer *g)
{
    size_t best = 0;
    uint64_t best_bytes = 0;
    for (size_t c = 0; c < table_width(g->sheet); c++) {
        uint64_t bytes = 1;
        for (size_t r = 0; r < table_height(g->sheet); r++) {
            const char *cell = table_cell(g->sheet, r, c);
            const bool is_object = strncmp(cell, "{\"", 2) == 0; /* Such as a post's author. */
            bytes += is_object ? 0 : strlen(cell);
        }
        TRY(ranks_sum(&g->in->ranks, &bytes, 1, CLML_UINT64, g->in->error));
        if (c != g->id_column && bytes > best_bytes) {
            best = c;
            best_bytes = bytes;
        }
    }
    return pick(g, &g->text_columns, best);
}

/* Those asked for; else the model's, if all are there; else "text"; else the longest. */
static clml_status choose_text_columns(gatherer *g)
{
    TRY(pick_named(g, &g->text_columns, g->in->options.text_columns));
    const string_list *trained = &g->in->recipe.text_columns;
    for (size_t i = 0; !g->in->options.text_columns.count && i < strings_count(trained); i++) {
        const size_t column = find_if_there(g->sheet, strings_get(trained, i));
        if (column == NO_COLUMN) {
            g->text_columns.count = 0;
            break;
        }
        TRY(pick(g, &g->text_columns, column));
    }
    if (g->text_columns.count > 0) {
        return CLML_OK;
    }
    const size_t named = find_if_there(g->sheet, "text");
    return named != NO_COLUMN ? pick(g, &g->text_columns, named) : pick_longest(g);
}

static clml_status choose_columns(gatherer *g)
{
    g->id_column = find_if_there(g->sheet, "id");
    if (g->in->options.id_column) {
        TRY(table_find_column(g->sheet, g->in->options.id_column, &g->id_column, g->in->error));
    }
    TRY(pick_named(g, &g->kept_columns, g->in->options.keep_columns));
    return choose_text_columns(g);
}

static size_t column_at(const array *columns, size_t index)
{
    return ((const size_t *)columns->items)[index];
}

/* Appends to `joined`, which stays followed by a NUL. */
static clml_status join(gatherer *g, const char *separator, const char *text)
{
    separator = g->joined.count && *text ? separator : "";
    char *space = array_extend(&g->joined, strlen(separator) + strlen(text) + 1, 1);
    if (!space) {
        return FAIL_MEMORY(g->in->error, "a document");
    }
    stpcpy(stpcpy(space, separator), text);
    g->joined.count--;
    return CLML_OK;
}

static clml_status add_string(string_list *list, const char *text, clml_error *error)
{
    return strings_add(list, text, strlen(text), error);
}

static clml_status record_columns(gatherer *g)
{
    clml_corpus *corpus = g->in->corpus;
    const string_list *names = &g->sheet->names;
    for (size_t i = 0; i < g->kept_columns.count; i++) {
        TRY(add_string(&corpus->column_names, strings_get(names, column_at(&g->kept_columns, i)),
                       g->in->error));
    }
    const clml_corpus_format format = g->in->options.format;
    if (format != CLML_CORPUS_CSV && format != CLML_CORPUS_JSONL) {
        return CLML_OK;
    }
    for (size_t i = 0; i < g->text_columns.count; i++) {
        const char *name = strings_get(names, column_at(&g->text_columns, i));
        TRY(join(g, ", ", name));
        if (!g->in->options.model) {
            g->in->recipe.has_numbered_header |=
                g->sheet->has_header && *name && column_name_is_number(name);
            TRY(add_string(&g->in->recipe.text_columns, name, g->in->error));
        }
    }
    corpus->info.has_header = g->sheet->has_header;
    corpus->info.title_rows = g->sheet->title_rows;
    corpus->info.notes_line = g->sheet->notes_line;
    corpus->text_columns = g->joined.items;
    g->joined = (array){0};
    if (g->id_column != NO_COLUMN) {
        corpus->id_column = strdup(strings_get(names, g->id_column));
        return corpus->id_column ? CLML_OK : FAIL_MEMORY(g->in->error, "a name");
    }
    return CLML_OK;
}

static clml_status take_word(void *user, text_span word, clml_error *error)
{
    gatherer *g = user;
    string_list *vocabulary = &g->in->corpus->vocabulary;
    if (g->words.count == CLML_CORPUS_MAX_TOKENS ||
        strings_count(vocabulary) > CLML_CORPUS_MAX_WORDS) {
        return FAIL(error, CLML_ERROR_LIMIT, "past the limit of %u tokens or %d different words",
                    CLML_CORPUS_MAX_TOKENS, CLML_CORPUS_MAX_WORDS);
    }
    uint32_t number = word_table_find(&g->numbers, word);
    if (number == NO_WORD) {
        number = (uint32_t)strings_count(vocabulary);
        TRY(word_table_add(&g->numbers, word, number, error));
        TRY(strings_add(vocabulary, word.start, span_length(word), error));
    }
    uint32_t *token = array_extend(&g->words, 1, sizeof *token);
    if (!token) {
        return FAIL_MEMORY(error, "the tokens");
    }
    *token = number;
    return CLML_OK;
}

static clml_status add_document(gatherer *g, size_t row)
{
    clml_corpus *corpus = g->in->corpus;
    clml_error *error = g->in->error;
    const char *id = g->id_column != NO_COLUMN ? table_cell(g->sheet, row, g->id_column) : "";
    TRY(*id ? add_string(&corpus->ids, id, error)
            : corpus_number_names(&corpus->ids, row + 1, g->first_document, error));
    for (size_t i = 0; i < g->kept_columns.count; i++) {
        TRY(add_string(&corpus->cells, table_cell(g->sheet, row, column_at(&g->kept_columns, i)),
                       error));
    }
    g->joined.count = 0;
    for (size_t i = 0; i < g->text_columns.count; i++) {
        TRY(join(g, "\n", table_cell(g->sheet, row, column_at(&g->text_columns, i))));
    }
    const char *text = g->joined.items;
    if (g->in->options.keep_texts) {
        TRY(strings_add(&corpus->texts, text, g->joined.count, error));
    }
    return splitter_run(&g->split, (text_span){text, text + g->joined.count}, take_word, g, error);
}

static clml_status add_documents(gatherer *g)
{
    const reader *in = g->in;
    const size_t count = table_height(g->sheet);
    if (in->all_documents > CLML_CORPUS_MAX_DOCUMENTS) {
        return FAIL(in->error, CLML_ERROR_LIMIT, "%zu documents are past the limit of %d",
                    (size_t)in->all_documents, CLML_CORPUS_MAX_DOCUMENTS);
    }
    uint64_t *offsets = calloc(count + 1, sizeof *offsets);
    in->corpus->info.offsets = offsets;
    in->corpus->info.document_count = count;
    if (!offsets || !array_extend(&g->words, 0, sizeof(uint32_t))) {
        return FAIL_MEMORY(in->error, "the documents");
    }
    const size_t total = g->sheet->cells.text.count;
    size_t unreported = CORPUS_PROGRESS_BYTES;
    for (size_t row = 0; row < count; row++) {
        if (unreported >= CORPUS_PROGRESS_BYTES) {
            const size_t done =
                (size_t)(table_cell(g->sheet, row, 0) - strings_get(&g->sheet->cells, 0));
            TRY(progress_report(in->options.progress, in->options.progress_user,
                                (clml_progress){done, total}, in->error));
            unreported = 0;
        }
        const clml_status status = add_document(g, row);
        if (status != CLML_OK) {
            error_prefix(in->error, "document %zu, line %zu", (size_t)g->first_document + row,
                         table_get_row(g->sheet, row)->line);
            return status;
        }
        offsets[row + 1] = g->words.count;
        unreported += g->joined.count;
    }
    return progress_report(in->options.progress, in->options.progress_user,
                           (clml_progress){total, total}, in->error);
}

static clml_status gather(gatherer *g)
{
    TRY(choose_columns(g));
    TRY(record_columns(g));
    reader *in = g->in;
    TRY(ranks_scan(&in->ranks, table_height(g->sheet), &g->first_document, &in->all_documents,
                   in->error));
    TRY(splitter_open(&g->split, in->recipe.on_whitespace, in->recipe.keep_case, in->error));
    return ranks_share_failure(&in->ranks, add_documents(g), in->error);
}

clml_status columns_read(reader *in, const table *sheet)
{
    gatherer g = {.in = in, .sheet = sheet};
    const clml_status status = gather(&g);
    in->corpus->info.words = g.words.items;
    in->has_word_names = true;
    splitter_close(&g.split);
    word_table_free(&g.numbers);
    free(g.text_columns.items);
    free(g.kept_columns.items);
    free(g.joined.items);
    return status == CLML_OK ? share_vocabulary(in) : status;
}
