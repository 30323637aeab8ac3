#include "text/named_table.h"

#include <stdlib.h>

#include "core/error.h"

enum {
    MOST_COLUMNS = 1 << 20,
    BATCH_ROWS = 1024,
    BATCH_BYTES = 1 << 20,
};

static const char PURPOSE[] = "the table";

typedef struct given_cell {
    size_t number; /* In `texts`, from 1; 0 if it was not given. */
    bool is_text;
} given_cell;

struct row_batch {
    const table_visitor *visitor;
    table sheet; /* It borrows the names. */
    size_t offset;
    given_cell *cells; /* These two are the present row. */
    string_list texts;
};

clml_status named_table_add_column(named_table *from, text_span name, clml_error *error)
{
    if (from->columns.count == MOST_COLUMNS) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are more than %d columns", MOST_COLUMNS);
    }
    return array_append(&from->columns, 1, sizeof(named_column))
               ? strings_add_span(&from->names, span_trim(name), error)
               : FAIL_MEMORY(error, PURPOSE);
}

clml_status batch_set_cell(row_batch *batch, size_t column, text_span cell, bool is_text,
                           clml_error *error)
{
    batch->cells[column] = (given_cell){strings_count(&batch->texts) + 1, is_text};
    return strings_add_span(&batch->texts, cell, error);
}

bool batch_has_cell(const row_batch *batch, size_t column)
{
    return batch->cells[column].number > 0;
}

static clml_status hand_over(row_batch *batch, clml_error *error)
{
    table *sheet = &batch->sheet;
    if (table_height(sheet) == 0) {
        return CLML_OK;
    }
    TRY(table_pad(sheet, error));
    const text_block block = {.offset = batch->offset};
    TRY(batch->visitor->rows(sheet, &block, batch->visitor->user, error));
    table_drop_rows(sheet);
    sheet->quoted.count = 0;
    return batch->visitor->collect(&block, batch->visitor->user, error);
}

clml_status batch_end_row(row_batch *batch, size_t line, size_t offset, clml_error *error)
{
    table *sheet = &batch->sheet;
    TRY(table_start_row(sheet, line, error));
    for (size_t c = 0; c < table_width(sheet); c++) {
        const given_cell cell = batch->cells[c];
        const char *text = cell.number ? strings_get(&batch->texts, cell.number - 1) : "";
        TRY(table_add_typed_cell(sheet, span_of(text), cell.is_text, error));
        batch->cells[c] = (given_cell){0};
    }
    strings_truncate(&batch->texts, 0);
    batch->offset = offset;
    return table_height(sheet) == BATCH_ROWS || sheet->cells.text.count > BATCH_BYTES
               ? hand_over(batch, error)
               : CLML_OK;
}

clml_status named_table_scan(const named_table *from, const table_visitor *visitor,
                             clml_error *error)
{
    row_batch batch = {.visitor = visitor,
                       .sheet = {.names = from->names, .is_typed = true},
                       .cells = calloc(from->columns.count, sizeof *batch.cells)};
    clml_status status =
        batch.cells ? from->add_rows(from, &batch, error) : FAIL_MEMORY(error, PURPOSE);
    status = status == CLML_OK ? hand_over(&batch, error) : status;
    batch.sheet.names = (string_list){0};
    table_free(&batch.sheet);
    strings_free(&batch.texts);
    free(batch.cells);
    return status;
}

void named_table_free(named_table *from)
{
    for (size_t c = 0; c < from->columns.count; c++) {
        word_table_free(&named_table_column(from, c)->values);
    }
    array_free(&from->columns);
    strings_free(&from->names);
    strings_free(&from->declared);
    word_table_free(&from->keys);
}
