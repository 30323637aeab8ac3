#include "io/table.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unicode/uchar.h>

#include "core/error.h"
#include "io/cell.h"
#include "io/table_records.h"

enum {
    SAMPLE_RECORDS = 100, /* The delimiter, the width and the header are inferred from these. */
    SENTENCE_WORDS = 5,
    SENTENCE_BYTES = 60,
    NAME_LIST_BYTES = 600,
};

/* Where several fit, the earlier wins: cells hold commas far more often than tabs. */
static const char DELIMITERS[] = "\t;,";

static bool is_space_at(const char *c)
{
    return u_isUWhiteSpace((UChar32)g_utf8_get_char(c));
}

static text_span trim_name(const char *name)
{
    text_span span = span_of(name);
    while (span.start < span.end && is_space_at(span.start)) {
        span.start = g_utf8_next_char(span.start);
    }
    while (span.start < span.end && is_space_at(g_utf8_prev_char(span.end))) {
        span.end = g_utf8_prev_char(span.end);
    }
    return span;
}

static UChar32 take_folded(text_span *span)
{
    const gunichar c = g_utf8_get_char(span->start);
    span->start = g_utf8_next_char(span->start);
    return u_foldCase((UChar32)c, U_FOLD_CASE_DEFAULT);
}

bool table_names_equal(const char *a, const char *b)
{
    if (!g_utf8_validate(a, -1, NULL) || !g_utf8_validate(b, -1, NULL)) {
        return false;
    }
    text_span left = trim_name(a);
    text_span right = trim_name(b);
    while (left.start < left.end && right.start < right.end) {
        if (take_folded(&left) != take_folded(&right)) {
            return false;
        }
    }
    return left.start == left.end && right.start == right.end;
}

clml_status table_find_column(const table *sheet, const char *name, size_t *column,
                              clml_error *error)
{
    size_t matches = 0;
    char names[NAME_LIST_BYTES] = "";
    for (size_t c = 0; c < table_width(sheet); c++) {
        const char *own = strings_get(&sheet->names, c);
        if (table_names_equal(own, name)) {
            *column = c;
            matches++;
        }
        if (strlen(names) + strlen(own) + sizeof ", ''" <= sizeof names) {
            sprintf(names + strlen(names), "%s'%s'", *names ? ", " : "", own);
        }
    }
    if (matches != 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is %s column '%s' among %s",
                    matches ? "more than one" : "no", name, g_strdelimit(names, "\n", ' '));
    }
    return CLML_OK;
}

static const char *cell_of(const record_list *list, const record *row, size_t column)
{
    return column < row->count ? strings_get(&list->cells, row->first + column) : "";
}

static size_t sample_size(const record_list *list)
{
    return size_min(list->records.count, SAMPLE_RECORDS);
}

/* The commonest width, how many records have it, and how many are not empty. */
typedef struct shape {
    size_t width;
    size_t votes;
    size_t voters;
} shape;

static shape find_shape(const record_list *list)
{
    shape best = {.width = 1};
    for (size_t r = 0; r < sample_size(list); r++) {
        const record *row = records_get(list, r);
        size_t votes = 0;
        for (size_t other = 0; row->filled && other < sample_size(list); other++) {
            const record *peer = records_get(list, other);
            votes += peer->filled && peer->count == row->count;
        }
        best.voters += row->filled > 0;
        if (votes > best.votes || (votes && votes == best.votes && best.width == 1)) {
            best.width = row->count;
            best.votes = votes;
        }
    }
    return best;
}

static bool has_likely_name(const record_list *list, const record *row, const string_list *names)
{
    for (size_t n = 0; names && n < strings_count(names); n++) {
        for (size_t c = 0; c < row->count; c++) {
            if (table_names_equal(cell_of(list, row, c), strings_get(names, n))) {
                return true;
            }
        }
    }
    return false;
}

/* A title is narrower than the table, or padded to its width with empty cells. */
static bool is_title(const record_list *list, const record *row, size_t width)
{
    return !row->filled ||
           (!*cell_of(list, row, width - 1) && row->filled <= size_max(width / 2, 1)) ||
           row->count < width;
}

/* Whether the rows below are wider than this one only by a delimiter at their ends. */
static bool lacks_only_last_delimiter(const record_list *list, size_t top, size_t width)
{
    bool is_so = records_get(list, top)->filled == width - 1 && width > 2;
    for (size_t r = top; is_so && r < sample_size(list); r++) {
        is_so = !*cell_of(list, records_get(list, r), width - 1);
    }
    return is_so;
}

/* The first record that is no title, or the one above it that has a likely name. */
static size_t find_top(const record_list *list, const string_list *likely_names)
{
    const size_t width = find_shape(list).width;
    size_t named = SIZE_MAX;
    for (size_t r = 0; r < sample_size(list); r++) {
        const record *row = records_get(list, r);
        named = has_likely_name(list, row, likely_names) ? r : named;
        if (!is_title(list, row, width) || lacks_only_last_delimiter(list, r, width)) {
            return size_min(named, r);
        }
    }
    size_t first = 0;
    while (first < list->records.count && !records_get(list, first)->filled) {
        first++;
    }
    return named < SIZE_MAX ? named : first;
}

/* How many of the first records agree on two or more columns; 0 if under half do. */
static size_t score_delimiter(text_lines lines, char delimiter, const table_options *options)
{
    record_list list = {0};
    /* A wrong delimiter may well fail; the right one's failure is reported by the full reading. */
    records_parse(lines, delimiter, SAMPLE_RECORDS, &list, NULL);
    const shape found = find_shape(&list);
    const size_t top = find_top(&list, options->likely_names);
    size_t score = 0;
    if (top < list.records.count && records_get(&list, top)->count > 1) {
        const bool is_named =
            has_likely_name(&list, records_get(&list, top), options->likely_names);
        const bool is_regular = found.width > 1 && 2 * found.votes >= found.voters;
        score = (is_named ? SAMPLE_RECORDS : 0) + (is_regular ? found.votes : 0);
    }
    records_free(&list);
    return score;
}

/* Moves `lines` past a "sep=" line. */
static char choose_delimiter(text_lines *lines, const table_options *options)
{
    char best = options->delimiter;
    text_lines rest = *lines;
    text_span line;
    if (text_next_line(&rest, &line) && span_length(line) == strlen("sep=,") &&
        g_ascii_strncasecmp(line.start, "sep=", strlen("sep=")) == 0) {
        *lines = rest;
        best = best ? best : line.end[-1];
    }
    size_t best_score = 0;
    for (const char *candidate = best ? "" : DELIMITERS; *candidate; candidate++) {
        const size_t score = score_delimiter(*lines, *candidate, options);
        if (score > best_score) {
            best = *candidate;
            best_score = score;
        }
    }
    return best;
}

static bool looks_numeric(const char *cell)
{
    return strpbrk(cell, "0123456789") && !cell[strspn(cell, "0123456789+-.,eE%:/ ")];
}

/* Questions are left out, since surveys use them as names. */
static bool looks_like_prose(const char *cell)
{
    size_t words = 0;
    for (text_span rest = span_of(cell); span_length(span_next_field(&rest));) {
        words++;
    }
    return (words >= SENTENCE_WORDS || strlen(cell) >= SENTENCE_BYTES) &&
           !g_str_has_suffix(cell, "?");
}

/* A word above numbers is a name. Otherwise a number, a sentence, or a cell that comes again in its
 * column marks the row as data. */
static bool looks_like_header(const record_list *list, size_t top)
{
    const record *row = records_get(list, top);
    bool is_data = false;
    for (size_t c = 0; c < row->count; c++) {
        const char *name = cell_of(list, row, c);
        size_t numbers = 0;
        size_t others = 0;
        for (size_t r = top + 1; !cell_lacks_number(name) && r < sample_size(list); r++) {
            const char *cell = cell_of(list, records_get(list, r), c);
            numbers += looks_numeric(cell);
            others += !cell_lacks_number(cell) && !looks_numeric(cell);
            is_data |= strcmp(cell, name) == 0;
        }
        if (!looks_numeric(name) && numbers > 0 && others == 0) {
            return true;
        }
        is_data |= looks_numeric(name) || looks_like_prose(name);
    }
    return !is_data;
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

/* Empty cells past `width` do not count. */
static size_t width_without_padding(const record_list *list, const record *row, size_t width)
{
    size_t count = row->count;
    while (count > width && !*cell_of(list, row, count - 1)) {
        count--;
    }
    return count;
}

static clml_status name_columns(const record_list *list, const record *top, table *sheet,
                                clml_error *error)
{
    const size_t width = width_without_padding(list, top, find_shape(list).width);
    for (size_t c = 0; c < width; c++) {
        char number[sizeof "18446744073709551615"];
        snprintf(number, sizeof number, "%zu", c + 1);
        const text_span name = trim_name(sheet->has_header ? cell_of(list, top, c) : number);
        TRY(strings_add(&sheet->names, name.start, span_length(name), error));
    }
    return CLML_OK;
}

static clml_status check_width(const record_list *list, const record *row, size_t width,
                               clml_error *error)
{
    const size_t count = width_without_padding(list, row, width);
    if (count != width) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: %zu cells, but the table has %zu columns%s", row->line, count, width,
                    count > width ? "; a cell that holds the delimiter needs quotes" : "");
    }
    return CLML_OK;
}

static clml_status take_rows(record_list *list, size_t first, table *sheet, clml_error *error)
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
        if (row->filled) {
            TRY(check_width(list, row, width, error));
            TRY(add_row(sheet, row->first, row->line, error));
        } else if (width == 1) {
            TRY(add_row(sheet, empty_cell, row->line, error));
        }
    }
    return CLML_OK;
}

static clml_status arrange(record_list *list, const table_options *options, table *sheet,
                           clml_error *error)
{
    const size_t top = find_top(list, options->likely_names);
    if (top == list->records.count) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the table is empty");
    }
    const record *row = records_get(list, top);
    sheet->has_header =
        options->header == TABLE_HEADER_YES ||
        (options->header == TABLE_HEADER_INFER &&
         (has_likely_name(list, row, options->likely_names) || looks_like_header(list, top)));
    TRY(name_columns(list, row, sheet, error));
    if (sheet->has_header) {
        return take_rows(list, top + 1, sheet, error);
    }
    /* Without a header nothing shows where titles end, so only a lone cell counts as one. */
    size_t first = 0;
    while (first < top &&
           (records_get(list, first)->count < 2 || !records_get(list, first)->filled)) {
        first++;
    }
    return take_rows(list, first, sheet, error);
}

clml_status table_parse(const char *text, const table_options *options, table *sheet,
                        clml_error *error)
{
    text_lines lines = {.next = text};
    sheet->delimiter = choose_delimiter(&lines, options);
    record_list list = {0};
    clml_status status = records_parse(lines, sheet->delimiter, SIZE_MAX, &list, error);
    if (status == CLML_OK) {
        status = arrange(&list, options, sheet, error);
    }
    sheet->cells = list.cells;
    free(list.records.items);
    return status;
}

void table_free(table *sheet)
{
    strings_free(&sheet->names);
    strings_free(&sheet->cells);
    free(sheet->rows.items);
    *sheet = (table){0};
}
