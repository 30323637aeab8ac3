#include "text/table.h"

#include <stdlib.h>

#include "core/error.h"
#include "text/table_sample.h"

bool table_is_quoted(const table *sheet, size_t row, size_t column)
{
    const size_t first = table_get_row(sheet, row)->first;
    const bool *quoted = sheet->quoted.items;
    if (first + column >= sheet->quoted.count || !quoted[first + column]) {
        return false;
    }
    for (size_t c = 0; c < table_width(sheet); c++) {
        if ((first + c >= sheet->quoted.count || !quoted[first + c]) &&
            *table_cell(sheet, row, c)) {
            return true;
        }
    }
    return false;
}

static clml_status add_row(table *sheet, size_t first, size_t line, clml_error *error)
{
    const table_row row = {first, line};
    return array_add(&sheet->rows, &row, 1, sizeof row) ? CLML_OK : FAIL_MEMORY(error, "the table");
}

clml_status table_start_row(table *sheet, size_t line, clml_error *error)
{
    return add_row(sheet, strings_count(&sheet->cells), line, error);
}

void table_drop_rows(table *sheet)
{
    strings_truncate(&sheet->cells, 0);
    sheet->rows.count = 0;
}

static clml_status name_columns(const table_sample *s, const table_layout *layout, table *sheet,
                                clml_error *error)
{
    if (!layout->has_header) {
        return strings_add_numbers(&sheet->names, "", 1, layout->width, error);
    }
    for (size_t c = 0; c < layout->width; c++) {
        const char *name = c == 0 && layout->shift > 0
                               ? ""
                               : sample_cell(s, layout->first, c - (size_t)layout->shift);
        TRY(strings_add_span(&sheet->names, name_trim(name), error));
    }
    return CLML_OK;
}

static clml_status check_width(const record_list *list, const record *row, size_t width,
                               clml_error *error)
{
    const size_t count = records_unpadded_width(list, row, width);
    if (count != width) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: %zu cells, but the table has %zu columns%s", row->line, count, width,
                    count > width ? "; a cell that holds the delimiter needs quotes" : "");
    }
    return CLML_OK;
}

static clml_status take_rows(record_list *list, size_t first, text_range wanted, table *sheet,
                             clml_error *error)
{
    const size_t width = table_width(sheet);
    const size_t empty_cell = strings_count(&list->cells);
    TRY(strings_add(&list->cells, "", 0, error));
    size_t end = list->records.count;
    while (end > first && records_get(list, end - 1)->count == 0) {
        end--;
    }
    for (size_t r = first; r < end; r++) {
        const record *row = records_get(list, r);
        if (!range_has(wanted, row->line) ||
            (sheet->notes_line && row->line >= sheet->notes_line)) {
            continue;
        }
        if (row->filled) {
            TRY(check_width(list, row, width, error));
            TRY(add_row(sheet, row->first, row->line, error));
        } else if (width == 1) {
            TRY(add_row(sheet, empty_cell, row->line, error));
        }
    }
    return CLML_OK;
}

/* Such a record underlines the header, or is a row of units with no unit in it. */
static bool has_only_dashes(const record_list *list, size_t index)
{
    const record *row = records_get(list, index);
    bool is_so = row->filled > 0 && row->count > 1;
    for (size_t c = 0; is_so && c < row->count; c++) {
        const char *cell = records_cell(list, row, c);
        is_so = !cell[strspn(cell, "-")];
    }
    return is_so;
}

clml_status table_parse(text_lines lines, text_range wanted, const table_options *options,
                        table *sheet, clml_error *error)
{
    g_auto(table_sample) s = {0};
    table_layout layout;
    TRY(sample_open(&s, options, &lines, &sheet->title_rows, error));
    TRY(sample_read(&s, lines, &wanted, error));
    TRY(layout_infer(&s, &layout, error));
    TRY(name_columns(&s, &layout, sheet, error));
    const size_t first = layout.first;
    sheet->delimiter = s.delimiter;
    sheet->quote = s.list.quote;
    sheet->has_header = layout.has_header;
    sheet->first_line = sample_row(&s, first)->line + sheet->has_header;
    for (size_t r = 0; r < first; r++) {
        sheet->title_rows += sample_row(&s, r)->filled > 0;
    }
    if (options->leaves_out_notes) {
        if (sheet->has_header && first + 1 < s.size && has_only_dashes(&s.list, first + 1)) {
            sheet->first_line = sample_row(&s, first + 1)->line + 1;
            sheet->title_rows++;
        }
        const bool is_whole = wanted.first == 0 && wanted.end == UINT64_MAX;
        TRY(notes_find(&s, is_whole ? NULL : &lines, sheet, error));
    }
    wanted.first = size_max(wanted.first, sheet->first_line);
    TRY(take_rows(&s.list, first + sheet->has_header, wanted, sheet, error));
    sheet->cells = s.list.cells;
    sheet->quoted = s.list.quoted;
    s.list = (record_list){.records = s.list.records};
    return CLML_OK;
}

typedef struct scan {
    table *sheet;
    table_rows_fn *visit;
    void *user;
    clml_error *error;
} scan;

static clml_status lend_rows(record_list *list, void *user)
{
    const scan *pass = user;
    table *sheet = pass->sheet;
    sheet->rows.count = 0;
    TRY(take_rows(list, 0, (text_range){sheet->first_line, UINT64_MAX}, sheet, pass->error));
    sheet->cells = list->cells;
    sheet->quoted = list->quoted;
    const clml_status status = pass->visit(pass->user);
    sheet->cells = (string_list){0};
    sheet->quoted = (array){0};
    sheet->rows.count = 0;
    return status;
}

clml_status table_scan(text_lines lines, table *sheet, table_rows_fn *visit, void *user,
                       clml_error *error)
{
    strings_free(&sheet->cells);
    array_free(&sheet->quoted);
    scan pass = {sheet, visit, user, error};
    return records_scan(lines, sheet->delimiter, sheet->quote, lend_rows, &pass, error);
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

clml_status columns_copy_cells(const table *sheet, size_t row, const array *columns,
                               string_list *out, clml_error *error)
{
    for (size_t i = 0; i < columns->count; i++) {
        TRY(strings_add_text(out, table_cell(sheet, row, columns_get(columns, i)), error));
    }
    return CLML_OK;
}
