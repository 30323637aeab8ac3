#include "text/table.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "text/table_layout.h"
#include "text/table_notes.h"
#include "text/table_preamble.h"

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
    table_row *row = array_append(&sheet->rows, 1, sizeof *row);
    if (!row) {
        return FAIL_MEMORY(error, "the table");
    }
    *row = (table_row){first, line};
    return CLML_OK;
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

static clml_status name_columns(const record_list *list, const table_layout *found, table *sheet,
                                clml_error *error)
{
    const record *top = records_get(list, found->top);
    for (size_t c = 0; c < found->width; c++) {
        char number[sizeof "18446744073709551615"];
        snprintf(number, sizeof number, "%zu", c + 1);
        const char *own =
            c == 0 && found->shift > 0 ? "" : records_cell(list, top, c - (size_t)found->shift);
        const text_span name = layout_trim_name(sheet->has_header ? own : number);
        TRY(strings_add(&sheet->names, name.start, span_length(name), error));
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

/* A rule below the header, or a row of units that has none. */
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

static clml_status arrange(record_list *list, text_lines lines, text_range wanted,
                           const layout_hints *hints, table *sheet, clml_error *error)
{
    table_layout found;
    TRY(layout_infer(list, hints, &found, error));
    const size_t first = found.first;
    sheet->has_header = found.has_header;
    TRY(name_columns(list, &found, sheet, error));
    for (size_t r = 0; r < first; r++) {
        sheet->title_rows += records_get(list, r)->filled > 0;
    }
    sheet->first_line = records_get(list, first)->line + sheet->has_header;
    if (hints->options->leaves_out_notes) {
        if (sheet->has_header && first + 1 < records_sample_size(list) &&
            has_only_dashes(list, first + 1)) {
            sheet->first_line = records_get(list, first + 1)->line + 1;
            sheet->title_rows++;
        }
        const bool is_whole = wanted.first == 0 && wanted.end == UINT64_MAX;
        TRY(notes_find(list, is_whole ? NULL : &lines, hints->options->has_prose, sheet, error));
    }
    wanted.first = size_max(wanted.first, sheet->first_line);
    return take_rows(list, first + sheet->has_header, wanted, sheet, error);
}

clml_status table_parse(const char *text, const table_options *options, table *sheet,
                        clml_error *error)
{
    return table_parse_part((text_lines){.next = text}, TEXT_ALL, options, sheet, error);
}

clml_status table_parse_part(text_lines lines, text_range wanted, const table_options *options,
                             table *sheet, clml_error *error)
{
    layout_hints hints = {.options = options};
    record_list list = {0};
    clml_status status = hints_index(&hints, error);
    if (status == CLML_OK) {
        status = preamble_skip(&lines, &hints, &sheet->title_rows, error);
    }
    if (status == CLML_OK) {
        status = layout_choose_delimiter(&lines, &hints, &sheet->delimiter, error);
    }
    if (status == CLML_OK) {
        status = records_parse(lines, sheet->delimiter, &wanted, &list, error);
    }
    if (status == CLML_OK) {
        status = arrange(&list, lines, wanted, &hints, sheet, error);
    }
    word_table_free(&hints.names);
    sheet->quoted = list.quoted;
    sheet->cells = list.cells;
    sheet->quote = list.quote;
    free(list.records.items);
    return status;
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
    free(sheet->quoted.items);
    sheet->quoted = (array){0};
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
