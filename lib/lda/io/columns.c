/* From a table to documents: choosing the columns, and splitting their text into words. */
#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/io/reader.h"

#define NO_COLUMN SIZE_MAX

typedef struct document_builder {
    reader *in;
    const table *sheet;
    name_index columns;
    array text_columns; /* size_t */
    array kept_columns; /* size_t */
    size_t id_column;
    uint64_t first_document; /* This rank's. */
    tokenizer split;
    word_table numbers;
    array words;  /* uint32_t */
    array joined; /* char */
} document_builder;

static size_t find_if_there(const document_builder *b, const char *name)
{
    size_t column;
    return name_index_find(&b->columns, name, &column, NULL) == CLML_OK ? column : NO_COLUMN;
}

static clml_status choose_longest(document_builder *b)
{
    size_t best = 0;
    uint64_t best_bytes = 0;
    for (size_t c = 0; c < table_width(b->sheet); c++) {
        uint64_t bytes = 1;
        for (size_t r = 0; r < table_height(b->sheet); r++) {
            const char *cell = table_cell(b->sheet, r, c);
            const bool is_object = strncmp(cell, "{\"", 2) == 0; /* Such as a post's author. */
            bytes += is_object ? 0 : strlen(cell);
        }
        TRY(ranks_sum(&b->in->ranks, &bytes, 1, CLML_UINT64, b->in->error));
        if (c != b->id_column && bytes > best_bytes) {
            best = c;
            best_bytes = bytes;
        }
    }
    return columns_add(&b->text_columns, best, b->in->error);
}

/* The text columns are those asked for; else the model's, if all are there; else "text"; else the
 * longest. */
static clml_status choose_text_columns(document_builder *b)
{
    TRY(columns_find(&b->columns, b->in->options.text_columns, &b->text_columns, b->in->error));
    const string_list *trained = &b->in->settings.text_columns;
    for (size_t i = 0; !b->in->options.text_columns.count && i < strings_count(trained); i++) {
        const size_t column = find_if_there(b, strings_get(trained, i));
        if (column == NO_COLUMN) {
            b->text_columns.count = 0;
            break;
        }
        TRY(columns_add(&b->text_columns, column, b->in->error));
    }
    if (b->text_columns.count > 0) {
        return CLML_OK;
    }
    const size_t named = find_if_there(b, "text");
    return named != NO_COLUMN ? columns_add(&b->text_columns, named, b->in->error)
                              : choose_longest(b);
}

static clml_status choose_columns(document_builder *b)
{
    TRY(name_index_build(&b->sheet->names, &b->columns, b->in->error));
    b->id_column = find_if_there(b, "id");
    if (b->in->options.id_column) {
        TRY(name_index_find(&b->columns, b->in->options.id_column, &b->id_column, b->in->error));
    }
    TRY(columns_find(&b->columns, b->in->options.keep_columns, &b->kept_columns, b->in->error));
    return choose_text_columns(b);
}

/* Appends to `joined`, which stays followed by a NUL. */
static clml_status join(document_builder *b, const char *separator, const char *text)
{
    separator = b->joined.count && *text ? separator : "";
    char *space = array_extend(&b->joined, strlen(separator) + strlen(text) + 1, 1);
    if (!space) {
        return FAIL_MEMORY(b->in->error, "a document");
    }
    stpcpy(stpcpy(space, separator), text);
    b->joined.count--;
    return CLML_OK;
}

static clml_status record_columns(document_builder *b)
{
    clml_corpus *corpus = b->in->corpus;
    const string_list *names = &b->sheet->names;
    TRY(columns_name(b->sheet, &b->kept_columns, &corpus->column_names, b->in->error));
    const clml_corpus_format format = b->in->options.format;
    if (format != CLML_CORPUS_CSV && format != CLML_CORPUS_JSONL) {
        return CLML_OK;
    }
    for (size_t i = 0; i < b->text_columns.count; i++) {
        const char *name = strings_get(names, columns_get(&b->text_columns, i));
        TRY(join(b, ", ", name));
        if (!b->in->options.model) {
            b->in->settings.has_numbered_header |=
                b->sheet->has_header && *name && column_name_is_number(name);
            TRY(strings_add_text(&b->in->settings.text_columns, name, b->in->error));
        }
    }
    corpus->info.has_header = b->sheet->has_header;
    corpus->info.title_rows = b->sheet->title_rows;
    corpus->info.notes_line = b->sheet->notes_line;
    corpus->info.text_columns = b->joined.items;
    b->joined = (array){0};
    if (b->id_column != NO_COLUMN) {
        corpus->info.id_column = strdup(strings_get(names, b->id_column));
        return corpus->info.id_column ? CLML_OK : FAIL_MEMORY(b->in->error, "a name");
    }
    return CLML_OK;
}

static clml_status add_token(void *user, text_span word, clml_error *error)
{
    document_builder *b = user;
    string_list *vocabulary = &b->in->corpus->vocabulary;
    if (b->words.count == CLML_CORPUS_MAX_TOKENS ||
        strings_count(vocabulary) > CLML_CORPUS_MAX_WORDS) {
        return FAIL(error, CLML_ERROR_LIMIT, "past the limit of %u tokens or %d different words",
                    CLML_CORPUS_MAX_TOKENS, CLML_CORPUS_MAX_WORDS);
    }
    uint32_t number = word_table_find(&b->numbers, word);
    if (number == NO_WORD) {
        number = (uint32_t)strings_count(vocabulary);
        TRY(word_table_add(&b->numbers, word, number, error));
        TRY(strings_add_span(vocabulary, word, error));
    }
    uint32_t *token = array_extend(&b->words, 1, sizeof *token);
    if (!token) {
        return FAIL_MEMORY(error, "the tokens");
    }
    *token = number;
    return CLML_OK;
}

static clml_status add_document(document_builder *b, size_t row)
{
    clml_corpus *corpus = b->in->corpus;
    clml_error *error = b->in->error;
    const char *id = b->id_column != NO_COLUMN ? table_cell(b->sheet, row, b->id_column) : "";
    TRY(*id ? strings_add_text(&corpus->ids, id, error)
            : corpus_number_names(&corpus->ids, row + 1, b->first_document, error));
    TRY(columns_copy_cells(b->sheet, row, &b->kept_columns, &corpus->cells, error));
    b->joined.count = 0;
    for (size_t i = 0; i < b->text_columns.count; i++) {
        TRY(join(b, "\n", table_cell(b->sheet, row, columns_get(&b->text_columns, i))));
    }
    const char *text = b->joined.items;
    if (b->in->options.keep_texts) {
        TRY(strings_add(&corpus->texts, text, b->joined.count, error));
    }
    return tokenizer_run(&b->split, (text_span){text, text + b->joined.count}, add_token, b, error);
}

static clml_status add_documents(document_builder *b)
{
    const reader *in = b->in;
    const size_t count = table_height(b->sheet);
    if (in->all_documents > CLML_CORPUS_MAX_DOCUMENTS) {
        return FAIL(in->error, CLML_ERROR_LIMIT, "%zu documents are past the limit of %d",
                    (size_t)in->all_documents, CLML_CORPUS_MAX_DOCUMENTS);
    }
    uint64_t *offsets = calloc(count + 1, sizeof *offsets);
    in->corpus->info.offsets = offsets;
    in->corpus->info.document_count = count;
    if (!offsets || !array_extend(&b->words, 0, sizeof(uint32_t))) {
        return FAIL_MEMORY(in->error, "the documents");
    }
    const size_t total = b->sheet->cells.text.count;
    size_t unreported = CORPUS_PROGRESS_BYTES;
    for (size_t row = 0; row < count; row++) {
        if (unreported >= CORPUS_PROGRESS_BYTES) {
            const size_t done =
                (size_t)(table_cell(b->sheet, row, 0) - strings_get(&b->sheet->cells, 0));
            TRY(reader_report(in, done, total));
            unreported = 0;
        }
        const clml_status status = add_document(b, row);
        if (status != CLML_OK) {
            error_prefix(in->error, "document %zu, line %zu", (size_t)b->first_document + row,
                         table_get_row(b->sheet, row)->line);
            return status;
        }
        offsets[row + 1] = b->words.count;
        unreported += b->joined.count;
    }
    return reader_report(in, total, total);
}

static clml_status build(document_builder *b)
{
    TRY(choose_columns(b));
    TRY(record_columns(b));
    reader *in = b->in;
    TRY(ranks_scan(&in->ranks, table_height(b->sheet), &b->first_document, &in->all_documents,
                   in->error));
    TRY(tokenizer_open(&b->split, in->settings.on_whitespace, in->settings.keep_case, in->error));
    return ranks_share_failure(&in->ranks, add_documents(b), in->error);
}

clml_status columns_read(reader *in, const table *sheet)
{
    document_builder b = {.in = in, .sheet = sheet};
    const clml_status status = build(&b);
    in->corpus->info.words = b.words.items;
    in->has_word_names = true;
    tokenizer_close(&b.split);
    name_index_free(&b.columns);
    word_table_free(&b.numbers);
    free(b.text_columns.items);
    free(b.kept_columns.items);
    free(b.joined.items);
    return status == CLML_OK ? shard_merge_vocabulary(in) : status;
}
