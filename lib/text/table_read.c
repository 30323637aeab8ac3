/* From a text's records to a table's rows: the layout from the first few, and the rest in a pass.
 */
#include <stdlib.h>

#include "core/error.h"
#include "text/table_notes.h"
#include "text/table_pass.h"
#include "text/table_sample.h"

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

static clml_status apply_layout(const table_sample *s, table *sheet, clml_error *error)
{
    table_layout layout;
    TRY(layout_infer(s, &layout, error));
    TRY(name_columns(s, &layout, sheet, error));
    const size_t first = layout.first;
    sheet->has_header = layout.has_header;
    sheet->row_lines = (text_range){sample_row(s, first)->line + sheet->has_header, UINT64_MAX};
    for (size_t r = 0; r < first; r++) {
        sheet->title_rows += sample_row(s, r)->filled > 0;
    }
    if (s->options->leaves_out_notes && sheet->has_header && first + 1 < s->size &&
        has_only_dashes(&s->list, first + 1)) {
        sheet->row_lines.first = sample_row(s, first + 1)->line + 1;
        sheet->title_rows++;
    }
    return CLML_OK;
}

/* What a thread holds of its block. */
typedef struct row_scratch {
    array rows;   /* table_row */
    array shapes; /* For ending_follow. */
} row_scratch;

typedef struct visit_job {
    const table *sheet;
    const table_visitor *visitor;
    text_range wanted;
    table_ending *ending; /* NULL once the table's end is known. */
    row_scratch *scratch;
} visit_job;

/* Makes `view` a table of the list's records that can be rows. `rows` is its memory. */
static clml_status list_rows(const table *sheet, const record_list *list, text_range wanted,
                             array *rows, table *view, clml_error *error)
{
    rows->count = 0;
    table_row *next = array_extend(rows, list->records.count, sizeof *next);
    if (!next) {
        return FAIL_MEMORY(error, "the table");
    }
    for (size_t r = 0; r < list->records.count; r++) {
        const record *row = records_get(list, r);
        if (range_has(wanted, row->line) && records_is_row(list, row, table_width(sheet))) {
            *next++ = (table_row){row->first, row->line};
        }
    }
    rows->count = (size_t)(next - (table_row *)rows->items);
    *view = *sheet;
    view->cells = list->cells;
    view->quoted = list->quoted;
    view->rows = *rows;
    return CLML_OK;
}

static clml_status take_records(const record_list *list, const text_block *block, void *user,
                                clml_error *error)
{
    const visit_job *pass = user;
    row_scratch *own = &pass->scratch[block->thread];
    TRY(pass->ending ? ending_add_shapes(pass->sheet, list, &own->shapes, error) : CLML_OK);
    if (!pass->visitor->rows) {
        return CLML_OK;
    }
    table view;
    TRY(list_rows(pass->sheet, list, pass->wanted, &own->rows, &view, error));
    return table_height(&view) ? pass->visitor->rows(&view, block, pass->visitor->user, error)
                               : CLML_OK;
}

static clml_status check_block(const text_block *block, void *user, clml_error *error)
{
    const visit_job *pass = user;
    return pass->ending ? ending_follow(pass->ending, &pass->scratch[block->thread].shapes, error)
                        : CLML_OK;
}

static clml_status collect_block(const text_block *block, void *user, clml_error *error)
{
    const table_visitor *visitor = ((const visit_job *)user)->visitor;
    return visitor->collect ? visitor->collect(block, visitor->user, error) : CLML_OK;
}

static record_pass plan_pass(const table *sheet, const table_visitor *visitor)
{
    return (record_pass){.delimiter = sheet->delimiter,
                         .quote = sheet->quote,
                         .wanted = TEXT_ALL,
                         .thread_limit = visitor->thread_limit};
}

static clml_status run_pass(visit_job *pass, record_pass *records, clml_error *error)
{
    const size_t threads = text_pass_threads(pass->sheet->text.reader, records->thread_limit);
    pass->scratch = calloc(threads, sizeof *pass->scratch);
    if (!pass->scratch) {
        return FAIL_MEMORY(error, "the table");
    }
    records->take = take_records;
    records->check = check_block;
    records->collect = collect_block;
    records->user = pass;
    const clml_status status = record_pass_run(pass->sheet->text, records, error);
    for (size_t t = 0; t < threads; t++) {
        free(pass->scratch[t].rows.items);
        free(pass->scratch[t].shapes.items);
    }
    free(pass->scratch);
    return status;
}

/* Reads and checks all rows, and finds where they end. */
static clml_status read_to_end(const table_options *options, const table_visitor *visitor,
                               table *sheet, record_pass *records, clml_error *error)
{
    table_ending ending = {.width = table_width(sheet),
                           .has_notes = options->leaves_out_notes && table_width(sheet) > 1,
                           .has_prose = options->has_prose};
    TRY(run_pass(&(visit_job){sheet, visitor, sheet->row_lines, &ending, NULL}, records, error));
    sheet->row_count = ending.row_count;
    sheet->row_lines.end = ending.last_line + 1;
    sheet->notes_line = ending.notes_line;
    return CLML_OK;
}

/* The sample has a malformed record, which `error` names. A row above it may have the wrong width,
 * so the layout is inferred from the other records, and a pass finds the first fault. */
static clml_status find_first_fault(table_sample *s, table *sheet, record_pass *records,
                                    clml_error *error)
{
    TRY(sample_read_leniently(s, sheet->text, sheet->quote, error));
    if (apply_layout(s, sheet, NULL) == CLML_OK) {
        TRY(read_to_end(s->options, &(table_visitor){0}, sheet, records, error));
    }
    return CLML_ERROR_MALFORMED;
}

static clml_status start_visitor(const table_sample *s, const table_visitor *visitor,
                                 const table *sheet, clml_error *error)
{
    g_auto(array) rows = {0};
    table view;
    TRY(list_rows(sheet, &s->list, sheet->row_lines, &rows, &view, error));
    return visitor->start ? visitor->start(&view, visitor->user, error) : CLML_OK;
}

static clml_status read_rows(table_sample *s, const table_visitor *visitor, table *sheet,
                             record_pass *records, clml_error *error)
{
    const clml_status status = sample_read_quoted(s, sheet->text, sheet->quote, error);
    TRY(status == CLML_ERROR_MALFORMED ? find_first_fault(s, sheet, records, error) : status);
    TRY(apply_layout(s, sheet, error));
    TRY(start_visitor(s, visitor, sheet, error));
    records_free(&s->list);
    return read_to_end(s->options, visitor, sheet, records, error);
}

/* Whether the quotes of a tab-separated text are plain characters. `status` is that of reading them
 * as quotes. Only the whole text can tell, so a reading that stopped for another cause goes on. */
static bool has_plain_quotes(const table *sheet, const table_visitor *visitor, record_pass records,
                             clml_status status)
{
    if ((status == CLML_ERROR_MALFORMED || status == CLML_ERROR_LIMIT) &&
        !records.is_unsplittable) {
        records = plan_pass(sheet, visitor);
        status = record_pass_run(sheet->text, &records, NULL);
    }
    return records.is_unsplittable ||
           (status == CLML_OK &&
            records_have_stray_quotes(records.long_records, records.joined_records));
}

clml_status table_read(text_lines lines, const table_options *options, const table_visitor *visitor,
                       table *sheet, clml_error *error)
{
    g_auto(table_sample) s = {0};
    size_t titles = 0;
    TRY(sample_open(&s, options, &lines, &titles, error));
    table unread = {.title_rows = titles, .delimiter = s.delimiter, .text = lines, .quote = '"'};
    *sheet = unread;
    record_pass records = plan_pass(sheet, visitor);
    records.is_last = visitor->is_last && s.delimiter != '\t';
    clml_error cause;
    const clml_status status = read_rows(&s, visitor, sheet, &records, &cause);
    if (s.delimiter != '\t' || !has_plain_quotes(sheet, visitor, records, status)) {
        return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
    }
    table_free(sheet);
    unread.quote = 0;
    *sheet = unread;
    records = plan_pass(sheet, visitor);
    records.is_last = visitor->is_last;
    return read_rows(&s, visitor, sheet, &records, error);
}

clml_status table_scan(const table *sheet, text_range wanted, const table_visitor *visitor,
                       clml_error *error)
{
    record_pass records = plan_pass(sheet, visitor);
    records.wanted = (text_range){MAX(wanted.first, sheet->row_lines.first),
                                  MIN(wanted.end, sheet->row_lines.end)};
    records.is_last = visitor->is_last;
    return run_pass(&(visit_job){sheet, visitor, records.wanted, NULL, NULL}, &records, error);
}
