/* Finds the notes below a table, such as "Source: annual survey". */
#include "text/cell.h"
#include "text/table_sample.h"

typedef struct note_finder {
    table *sheet;
    bool has_prose;
    size_t rows;          /* So far. */
    size_t number_rows;   /* Those that start with a number. */
    bool is_after_blank;  /* A blank line precedes the current record. */
    bool has_blank_lines; /* There are some between rows, so another sets nothing off. */
} note_finder;

static bool is_remark(const char *cell)
{
    const char *colon = strrchr(cell, ':');
    return strstr(cell, ": ") || (colon && !colon[1]) || strspn(cell, "#*(`") > 0;
}

/* A note starts with words, does not fit the columns, and is set off from them. */
static bool starts_notes(const note_finder *finder, const record_list *list, const record *row)
{
    const char *first = records_cell(list, row, 0);
    if (finder->rows == 0 || cell_looks_numeric(first) || cell_lacks_number(first)) {
        return false;
    }
    const size_t width = table_width(finder->sheet);
    const bool is_below_numbers = 2 * finder->number_rows > finder->rows;
    const bool is_apart = finder->is_after_blank && !finder->has_blank_lines;
    const bool is_set_off = is_apart || is_remark(first);
    if (finder->has_prose && row->count >= width &&
        (row->filled > 1 || !(is_apart || is_below_numbers))) {
        return false;
    }
    if (row->filled == 1) {
        return is_set_off || ((is_below_numbers || row->count < width) && strchr(first, ' '));
    }
    return is_set_off && (is_below_numbers || records_unpadded_width(list, row, width) != width);
}

static bool continues_notes(const note_finder *finder, const record_list *list, const record *row)
{
    return row->filled == 1 || row->count < table_width(finder->sheet) ||
           starts_notes(finder, list, row);
}

static clml_status visit_records(record_list *list, void *user)
{
    note_finder *finder = user;
    table *sheet = finder->sheet;
    for (size_t r = 0; r < list->records.count; r++) {
        const record *row = records_get(list, r);
        if (row->line < sheet->first_line) {
            continue;
        }
        if (!row->filled) {
            finder->is_after_blank = true;
        } else if (sheet->notes_line ? continues_notes(finder, list, row)
                                     : starts_notes(finder, list, row)) {
            sheet->notes_line = sheet->notes_line ? sheet->notes_line : row->line;
            finder->is_after_blank = true;
        } else {
            sheet->notes_line = 0;
            finder->has_blank_lines |= finder->is_after_blank && finder->rows > 0;
            finder->is_after_blank = false;
            finder->number_rows += cell_looks_numeric(records_cell(list, row, 0));
            finder->rows++;
        }
    }
    return CLML_OK;
}

clml_status notes_find(table_sample *s, const text_lines *lines, table *sheet, clml_error *error)
{
    note_finder finder = {.sheet = sheet, .has_prose = s->options->has_prose};
    if (table_width(sheet) < 2) {
        return CLML_OK;
    }
    return lines ? records_scan(*lines, sheet->delimiter, s->list.quote, visit_records, &finder,
                                error)
                 : visit_records(&s->list, &finder);
}
