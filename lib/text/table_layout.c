#include "text/table_layout.h"

#include <glib.h>
#include <string.h>
#include <unicode/uchar.h>

#include "core/error.h"
#include "text/cell.h"

enum {
    NOTES_ONE_IN = 10 /* A column that more rows lack than one in so many may hold only notes. */
};

static bool is_space_at(const char *c)
{
    return u_isUWhiteSpace((UChar32)g_utf8_get_char(c));
}

text_span layout_trim_name(const char *name)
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

table_shape layout_find_shape(const record_list *list)
{
    table_shape best = {.width = 1};
    const size_t header = header_find_evident(list);
    const size_t first = header < SIZE_MAX ? header : 0;
    for (size_t r = first; r < records_sample_size(list); r++) {
        const record *row = records_get(list, r);
        size_t votes = 0;
        for (size_t other = first; row->filled && other < records_sample_size(list); other++) {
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

/* The last column that most rows reach with a cell that is not empty, counted from 1. */
static size_t find_used_width(const record_list *list)
{
    size_t widths[SAMPLE_RECORDS] = {1};
    size_t count = 0;
    for (size_t r = 0; r < records_sample_size(list); r++) {
        if (records_get(list, r)->filled) {
            const size_t width = records_unpadded_width(list, records_get(list, r), 0);
            size_t place = count++;
            for (; place > 0 && widths[place - 1] > width; place--) {
                widths[place] = widths[place - 1];
            }
            widths[place] = width;
        }
    }
    return widths[count / 2];
}

/* Among aligned columns: a comment, or a line of words that is not as wide as they are. */
static bool is_heading(const record_list *list, const record *row, size_t width)
{
    const char *first = records_cell(list, row, 0);
    return list->is_aligned && row->filled &&
           (strcmp(first, "#") == 0 ||
            (row->count != width && !header_looks_numeric(first) &&
             !header_looks_numeric(records_cell(list, row, row->count - 1))));
}

/* A title is narrower than the table, or padded with empty cells in most of its `used` columns. */
static bool is_title(const record_list *list, const record *row, size_t width, size_t used)
{
    return !row->filled || is_heading(list, row, width) ||
           (!*records_cell(list, row, used - 1) && row->filled <= size_max(used / 2, 1)) ||
           row->count < width;
}

/* Whether the rows below are wider than this one only by a delimiter at their ends. */
static bool lacks_only_last_delimiter(const record_list *list, size_t top, size_t width)
{
    bool is_so = records_get(list, top)->filled == width - 1 && width > 2;
    for (size_t r = top; is_so && r < records_sample_size(list); r++) {
        is_so = !*records_cell(list, records_get(list, r), width - 1);
    }
    return is_so;
}

/* SIZE_MAX if the whole sample is titles. */
static size_t skip_titles(const record_list *list, size_t width, size_t used)
{
    for (size_t r = 0; r < records_sample_size(list); r++) {
        if (!is_title(list, records_get(list, r), width, used) ||
            lacks_only_last_delimiter(list, r, width)) {
            return r;
        }
    }
    return SIZE_MAX;
}

static bool is_width_used_below(const record_list *list, size_t top, size_t width)
{
    size_t rows = 0;
    size_t narrower = 0;
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        const record *row = records_get(list, r);
        rows += row->filled > 0;
        narrower += row->filled && !*records_cell(list, row, width - 1);
    }
    return rows > 0 && narrower <= rows / NOTES_ONE_IN;
}

/* As opposed to a row of data that has a note beyond the `used` columns. */
static bool is_surely_header(const record_list *list, size_t top, size_t used,
                             const layout_hints *hints)
{
    const record *row = records_get(list, top);
    const size_t width = records_unpadded_width(list, row, 0);
    if (hints_match(hints, list, row) || header_has_word_above_numbers(list, top, used)) {
        return true;
    }
    if (header_has_data(list, top, width)) {
        return is_width_used_below(list, top, width) && header_guess(list, top) == HEADER_YES &&
               !header_has_word_above_numbers(list, top, width);
    }
    const bool has_gap = row->filled + !*records_cell(list, row, 0) < width;
    return width <= used || (!has_gap && (is_width_used_below(list, top, width) ||
                                          header_has_word_above_prose(list, top, width) ||
                                          (top > 0 && !records_get(list, top - 1)->filled)));
}

/* A note beside the table makes a spreadsheet pad all other rows, as it does titles. So padded rows
 * are titles only above a header. Above any other row they belong to a narrower table. */
static size_t skip_titles_despite_notes(const record_list *list, const layout_hints *hints)
{
    const size_t width = layout_find_shape(list).width;
    const size_t top = skip_titles(list, width, width);
    size_t used = find_used_width(list);
    if (top > 0 && top < SIZE_MAX && records_get(list, top - 1)->filled > 1 &&
        records_get(list, top - 1)->count >= width) {
        used = size_min(used, records_unpadded_width(list, records_get(list, top - 1), 0));
    }
    if (used >= width || (top < SIZE_MAX && is_surely_header(list, top, used, hints))) {
        return top;
    }
    return size_min(top, skip_titles(list, width, used));
}

size_t layout_find_top(const record_list *list, const layout_hints *hints)
{
    const size_t header =
        hints->options->header == TABLE_HEADER_NO ? SIZE_MAX : header_find_evident(list);
    const size_t top = header < SIZE_MAX ? header : skip_titles_despite_notes(list, hints);
    size_t named = SIZE_MAX;
    for (size_t r = 0; r <= top && r < records_sample_size(list); r++) {
        named = hints_match(hints, list, records_get(list, r)) ? r : named;
    }
    if (top < SIZE_MAX) {
        return size_min(named, top);
    }
    size_t first = 0;
    while (first < list->records.count && !records_get(list, first)->filled) {
        first++;
    }
    return named < SIZE_MAX ? named : first;
}

/* Without a header nothing shows where titles end, so only a lone cell counts as one. But a lone
 * number above two columns may be a whole one above decimal commas. */
static size_t find_first_row(const record_list *list, size_t top)
{
    for (size_t r = 0; r < top; r++) {
        const record *row = records_get(list, r);
        const bool may_be_whole = records_get(list, top)->count == 2 &&
                                  cell_read_number(records_cell(list, row, 0), ',', &(double){0});
        if (row->filled && (row->count > 1 || may_be_whole) &&
            !is_heading(list, row, records_get(list, top)->count)) {
            return r;
        }
    }
    return top;
}

/* R and pandas write no name above their row names, which are all different. `top` is the row that
 * lacks a cell. */
static bool is_above_row_names(const record_list *list, size_t top, size_t width)
{
    const record *row = records_get(list, top);
    if (width <= 2 || row->count != width - 1 || row->filled != row->count ||
        top + 1 >= records_sample_size(list) || lacks_only_last_delimiter(list, top, width) ||
        header_guess(list, top + 1) != HEADER_NO) {
        return false;
    }
    for (size_t c = 0; c < row->count; c++) {
        if (header_looks_numeric(records_cell(list, row, c))) {
            return false;
        }
    }
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        const char *name = records_cell(list, records_get(list, r), 0);
        bool is_unfit = header_looks_numeric(name) && strpbrk(name, ".,");
        for (size_t other = top + 1; *name && other < r; other++) {
            is_unfit |= strcmp(records_cell(list, records_get(list, other), 0), name) == 0;
        }
        if (is_unfit) {
            return false;
        }
    }
    return records_get(list, top + 1)->count == width;
}

/* Finds a header whose cells do not stand above their columns: R's, or NumPy's "# x y". */
static bool find_shifted_header(const record_list *list, size_t width, table_layout *found)
{
    const size_t above =
        found->top - (found->top > 0 && records_get(list, found->top)->count == width);
    const record *row = records_get(list, above);
    const bool is_comment =
        strcmp(records_cell(list, row, 0), "#") == 0 && row->filled == width + 1;
    if (!is_comment && !is_above_row_names(list, above, width)) {
        return false;
    }
    *found = (table_layout){above, above, width, is_comment ? -1 : 1, true};
    return true;
}

clml_status layout_infer(const record_list *list, const layout_hints *hints, table_layout *out,
                         clml_error *error)
{
    *out = (table_layout){.top = layout_find_top(list, hints)};
    if (out->top == list->records.count) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the table is empty");
    }
    const size_t width = layout_find_shape(list).width;
    if (hints->options->header != TABLE_HEADER_NO && find_shifted_header(list, width, out)) {
        return CLML_OK;
    }
    const record *row = records_get(list, out->top);
    const header_verdict verdict = header_judge(list, out->top, hints);
    if (verdict == HEADER_UNCLEAR) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu may name the columns or be a row of data; say whether there is a "
                    "header (--header)",
                    row->line);
    }
    out->width = records_unpadded_width(list, row, width);
    out->has_header = verdict == HEADER_YES;
    out->first = out->has_header ? out->top : find_first_row(list, out->top);
    return CLML_OK;
}
