#include "support/tables.h"

#include "core/error.h"

static clml_status keep_rows(const table *rows, const text_block *block, void *user,
                             clml_error *error)
{
    (void)block;
    table *sheet = user;
    for (size_t r = 0; r < table_height(rows); r++) {
        TRY(table_start_row(sheet, table_get_row(rows, r)->line, error));
        for (size_t c = 0; c < table_width(rows); c++) {
            TRY(strings_add_span(&sheet->cells, table_cell_span(rows, r, c), error));
        }
    }
    return CLML_OK;
}

static clml_status parse(text_reader *text, const table_options *options, table *sheet,
                         clml_error *error)
{
    TRY(table_read((text_lines){.reader = text}, options, &(table_visitor){0}, sheet, error));
    const table layout = *sheet;
    const table_visitor keeper = {.rows = keep_rows, .user = sheet, .thread_limit = 1};
    TRY(table_scan(&layout, TEXT_ALL, &keeper, error));
    return table_height(sheet) == sheet->row_count
               ? CLML_OK
               : FAIL(error, CLML_ERROR_IO, "%zu rows were counted, but %zu were given",
                      sheet->row_count, table_height(sheet));
}

clml_status test_parse_table(const char *text, const table_options *options, table *sheet,
                             clml_error *error)
{
    g_auto(input_file) file = {0};
    TRY(input_open(&file, (input_source){.data = text, .size = strlen(text)}, error));
    text_reader *reader;
    clml_status status = text_reader_open(&file, NULL, &reader, error);
    status = status == CLML_OK ? parse(reader, options, sheet, error) : status;
    text_reader_free(reader);
    return status;
}
