#include "text/table.h"

#include <stdlib.h>

#include "core/error.h"

bool table_has_bare_cell(const table *sheet, size_t row)
{
    for (size_t c = 0; c < table_width(sheet); c++) {
        if (!table_has_quotes(sheet, row, c) && *table_cell(sheet, row, c)) {
            return true;
        }
    }
    return false;
}

clml_status table_start_row(table *sheet, size_t line, clml_error *error)
{
    const table_row row = {strings_count(&sheet->cells), line};
    return array_add(&sheet->rows, &row, 1, sizeof row) ? CLML_OK : FAIL_MEMORY(error, "the table");
}

clml_status table_add_typed_cell(table *sheet, text_span cell, bool is_text, clml_error *error)
{
    return array_add(&sheet->quoted, &is_text, 1, sizeof is_text)
               ? strings_add_span(&sheet->cells, cell, error)
               : FAIL_MEMORY(error, "the table");
}

clml_status table_pad(table *sheet, clml_error *error)
{
    const size_t PADDING_BYTES = 16;
    if (!array_append(&sheet->cells.text, PADDING_BYTES, 1)) {
        return FAIL_MEMORY(error, "the table");
    }
    sheet->cells.text.count -= PADDING_BYTES;
    return CLML_OK;
}

void table_drop_rows(table *sheet)
{
    strings_truncate(&sheet->cells, 0);
    sheet->rows.count = 0;
}

void table_free(table *sheet)
{
    strings_free(&sheet->names);
    strings_free(&sheet->cells);
    free(sheet->quoted.items);
    free(sheet->rows.items);
    *sheet = (table){0};
}

clml_status columns_add(array *columns, size_t column, clml_error *error)
{
    return array_add(columns, &column, 1, sizeof column) ? CLML_OK
                                                         : FAIL_MEMORY(error, "the columns");
}

clml_status columns_find(const name_index *index, clml_names names, array *columns,
                         clml_error *error)
{
    for (size_t i = 0; i < names.count; i++) {
        size_t column;
        TRY(name_index_find(index, names.items[i], &column, error));
        TRY(columns_add(columns, column, error));
    }
    return CLML_OK;
}

clml_status columns_name(const table *sheet, const array *columns, string_list *out,
                         clml_error *error)
{
    for (size_t i = 0; i < columns->count; i++) {
        TRY(strings_add_text(out, strings_get(&sheet->names, columns_get(columns, i)), error));
    }
    return CLML_OK;
}
