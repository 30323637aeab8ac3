/* Finds a table's width, and where its titles end. */
#include "core/error.h"
#include "text/cell.h"
#include "text/table_sample.h"

static void find_width(table_sample *s)
{
    s->width = 1;
    s->regular_rows = s->filled_rows = 0;
    const size_t first = s->evident_header != NO_RECORD ? s->evident_header : 0;
    for (size_t r = first; r < s->size; r++) {
        const record *row = sample_row(s, r);
        size_t votes = 0;
        for (size_t other = first; row->filled && other < s->size; other++) {
            votes += sample_row(s, other)->filled && sample_row(s, other)->count == row->count;
        }
        s->filled_rows += row->filled > 0;
        if (votes > s->regular_rows || (votes && votes == s->regular_rows && s->width == 1)) {
            s->width = row->count;
            s->regular_rows = votes;
        }
    }
}

/* The last column that most rows reach with a cell that is not empty, counted from 1. */
static size_t find_used_width(const table_sample *s)
{
    size_t widths[SAMPLE_ROWS] = {1};
    size_t count = 0;
    for (size_t r = 0; r < s->size; r++) {
        if (sample_row(s, r)->filled) {
            const size_t width = records_unpadded_width(&s->list, sample_row(s, r), 0);
            size_t place = count++;
            for (; place > 0 && widths[place - 1] > width; place--) {
                widths[place] = widths[place - 1];
            }
            widths[place] = width;
        }
    }
    return widths[count / 2];
}

/* Among aligned columns, a heading is a comment, or a line of words of another width. */
static bool is_heading(const table_sample *s, const record *row, size_t width)
{
    const char *first = records_cell(&s->list, row, 0);
    return s->delimiter == ' ' && row->filled &&
           (strcmp(first, "#") == 0 ||
            (row->count != width && !cell_looks_numeric(first) &&
             !cell_looks_numeric(records_cell(&s->list, row, row->count - 1))));
}

/* Whether the rows below are wider than this one only by a delimiter at their ends. */
static bool lacks_only_last_delimiter(const table_sample *s, size_t top)
{
    const size_t width = s->width;
    bool is_so = sample_row(s, top)->filled == width - 1 && width > 2;
    for (size_t r = top; is_so && r < s->size; r++) {
        is_so = !*sample_cell(s, r, width - 1);
    }
    return is_so;
}

/* A title is narrower than the table, or padded with empty cells in most of its `used` columns.
 * Gives the first other record, or NO_RECORD. */
static size_t skip_titles(const table_sample *s, size_t used)
{
    for (size_t r = 0; r < s->size; r++) {
        const record *row = sample_row(s, r);
        const bool is_padded =
            !*sample_cell(s, r, used - 1) && row->filled <= size_max(used / 2, 1);
        const bool is_title =
            !row->filled || is_heading(s, row, s->width) || is_padded || row->count < s->width;
        if (!is_title || lacks_only_last_delimiter(s, r)) {
            return r;
        }
    }
    return NO_RECORD;
}

/* A column that nearly all rows fill is no margin with notes. */
static bool is_width_used_below(const table_sample *s, size_t top, size_t width)
{
    size_t full = 0;
    for (size_t r = top + 1; r < s->size; r++) {
        full += *sample_cell(s, r, width - 1) != '\0';
    }
    return full > 0 && is_nearly_all((double)full, (double)sample_count_rows_below(s, top));
}

/* Whether the record is a header, and not a row of data with a note beyond the `used` columns. */
static bool is_surely_header(const table_sample *s, size_t top, size_t used)
{
    const record *row = sample_row(s, top);
    const size_t width = records_unpadded_width(&s->list, row, 0);
    if (header_has_likely_name(s, top) || header_has_word_above_numbers(s, top, used)) {
        return true;
    }
    if (header_has_data(s, top, width)) {
        return is_width_used_below(s, top, width) && header_infer(s, top) == CLML_CHOICE_YES &&
               !header_has_word_above_numbers(s, top, width);
    }
    const bool has_gap = row->filled + !*records_cell(&s->list, row, 0) < width;
    return width <= used || (!has_gap && (is_width_used_below(s, top, width) ||
                                          header_has_word_above_prose(s, top, width) ||
                                          (top > 0 && !sample_row(s, top - 1)->filled)));
}

/* A note beside the table makes a spreadsheet pad all other rows, as it does titles. So padded rows
 * are titles only above a header. Above any other row they belong to a narrower table. */
static size_t skip_titles_despite_notes(const table_sample *s)
{
    const size_t width = s->width;
    const size_t top = skip_titles(s, width);
    size_t used = find_used_width(s);
    if (top > 0 && top < NO_RECORD && sample_row(s, top - 1)->filled > 1 &&
        sample_row(s, top - 1)->count >= width) {
        used = size_min(used, records_unpadded_width(&s->list, sample_row(s, top - 1), 0));
    }
    if (used >= width || (top < NO_RECORD && is_surely_header(s, top, used))) {
        return top;
    }
    return size_min(top, skip_titles(s, used));
}

static size_t find_top(const table_sample *s)
{
    const size_t header = s->options->header == CLML_CHOICE_NO ? NO_RECORD : s->evident_header;
    const size_t top = header < NO_RECORD ? header : skip_titles_despite_notes(s);
    size_t named = NO_RECORD;
    for (size_t r = 0; r <= top && r < s->size; r++) {
        named = header_has_likely_name(s, r) ? r : named;
    }
    if (top < NO_RECORD) {
        return size_min(named, top);
    }
    size_t first = 0;
    while (first < s->list.records.count && !sample_row(s, first)->filled) {
        first++;
    }
    return named < NO_RECORD ? named : first;
}

void layout_measure(table_sample *s)
{
    s->size = size_min(s->list.records.count, SAMPLE_ROWS);
    s->evident_header = header_find_evident(s);
    find_width(s);
    s->top = find_top(s);
}

/* Without a header nothing shows where titles end, so only a lone cell counts as one. But a lone
 * number above two columns may be data: a whole number above numbers with decimal commas. */
static size_t find_first_row(const table_sample *s, size_t top)
{
    for (size_t r = 0; r < top; r++) {
        const record *row = sample_row(s, r);
        const bool may_be_whole =
            sample_row(s, top)->count == 2 &&
            cell_read_number(records_cell(&s->list, row, 0), ',', &(double){0});
        if (row->filled && (row->count > 1 || may_be_whole) &&
            !is_heading(s, row, sample_row(s, top)->count)) {
            return r;
        }
    }
    return top;
}

/* R and pandas write no name above their row names, which are all different. `top` is the row that
 * lacks a cell. */
static bool is_above_row_names(const table_sample *s, size_t top, size_t width)
{
    const record *row = sample_row(s, top);
    if (width <= 2 || row->count != width - 1 || row->filled != row->count || top + 1 >= s->size ||
        lacks_only_last_delimiter(s, top) || header_infer(s, top + 1) != CLML_CHOICE_NO) {
        return false;
    }
    for (size_t c = 0; c < row->count; c++) {
        if (cell_looks_numeric(records_cell(&s->list, row, c))) {
            return false;
        }
    }
    for (size_t r = top + 1; r < s->size; r++) {
        const char *name = sample_cell(s, r, 0);
        if ((cell_looks_numeric(name) && strpbrk(name, ".,")) ||
            (*name && sample_is_repeated(s, r, 0, top + 1))) {
            return false;
        }
    }
    return sample_row(s, top + 1)->count == width;
}

clml_status layout_infer(const table_sample *s, table_layout *out, clml_error *error)
{
    if (s->top == s->list.records.count) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the table is empty");
    }
    /* R's header has a cell too few, and NumPy's "# x y" has one too many. */
    const size_t above = s->top - (s->top > 0 && sample_row(s, s->top)->count == s->width);
    const bool is_comment =
        strcmp(sample_cell(s, above, 0), "#") == 0 && sample_row(s, above)->filled == s->width + 1;
    if (s->options->header != CLML_CHOICE_NO &&
        (is_comment || is_above_row_names(s, above, s->width))) {
        *out = (table_layout){above, s->width, is_comment ? -1 : 1, true};
        return CLML_OK;
    }
    const clml_choice header = header_choose(s, s->top);
    if (header == CLML_CHOICE_DEFAULT) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu may name the columns or be a row of data; say whether there is a "
                    "header (--header)",
                    sample_row(s, s->top)->line);
    }
    *out =
        (table_layout){.first = header == CLML_CHOICE_YES ? s->top : find_first_row(s, s->top),
                       .width = records_unpadded_width(&s->list, sample_row(s, s->top), s->width),
                       .has_header = header == CLML_CHOICE_YES};
    return CLML_OK;
}
