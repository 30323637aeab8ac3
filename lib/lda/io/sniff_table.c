/* Whether a text whose file name says nothing is a table, or has a document on each line. */
#include "core/error.h"
#include "lda/io/reader.h"
#include "text/table_sample.h"

enum {
    MAX_HEADER_BYTES = 1 << 20
};

/* Whether nearly all rows from `top` on are as wide as that one, and most fill several cells. */
static bool is_regular(const table_sample *s, size_t top)
{
    const record *row = sample_row(s, top);
    const size_t rows = sample_count_rows_below(s, top) + 1;
    size_t regular = 0;
    size_t several = 0;
    for (size_t r = top; r < s->size; r++) {
        regular += sample_row(s, r)->filled && sample_row(s, r)->count == row->count;
        several += sample_row(s, r)->filled > 1;
    }
    const bool is_title = row->filled < 2 && (!row->filled || *sample_cell(s, top, 0));
    return !is_title && top <= rows && 2 * several >= rows &&
           is_nearly_all((double)regular, (double)rows);
}

/* Whether the top row has only short names, above rows that are over twice as long. */
static bool has_short_names(const table_sample *s, size_t rows)
{
    size_t bytes[2] = {0, 0};
    for (size_t r = s->top; r < s->size; r++) {
        for (size_t c = 0; c < sample_row(s, r)->count; c++) {
            const char *cell = sample_cell(s, r, c);
            if (r == s->top &&
                (span_count_fields(span_of(cell)) > SHORT_NAME_WORDS || g_ascii_isdigit(*cell))) {
                return false;
            }
            bytes[r > s->top] += strlen(cell);
        }
    }
    return bytes[1] > 2 * bytes[0] * (rows - 1);
}

/* Prose puts a space after a comma or a semicolon, and programs do not. */
static bool is_punctuation(const table_sample *s, text_lines lines)
{
    text_span line = span_of("");
    while (lines.number < sample_row(s, s->top)->line && text_next_line(&lines, &line)) {
    }
    const char *found = memchr(line.start, s->delimiter, span_length(line));
    return strchr(",;", s->delimiter) && found && found[1] == ' ';
}

/* CLML_CHOICE_DEFAULT if both readings are plausible. */
static clml_choice is_table_by_shape(const reader *in, table_sample *s)
{
    for (s->top = 0; !is_regular(s, s->top); s->top++) {
        if (s->top == size_min(s->size - 1, MOST_TITLE_ROWS)) {
            return CLML_CHOICE_NO;
        }
    }
    const size_t rows = sample_count_rows_below(s, s->top) + 1;
    const bool is_named = header_has_likely_name(s, s->top);
    if (is_punctuation(s, (text_lines){.reader = in->text})) {
        const clml_choice unnamed = has_short_names(s, rows) ? CLML_CHOICE_DEFAULT : CLML_CHOICE_NO;
        return rows < PUNCTUATED_ROWS ? CLML_CHOICE_NO : is_named ? CLML_CHOICE_YES : unnamed;
    }
    if (in->settings.has_numbered_header || preprocessing_expects_no_header(&in->settings) ||
        (rows > 1 && (is_named || has_short_names(s, rows)))) {
        return CLML_CHOICE_YES;
    }
    return rows >= DOUBTFUL_ROWS ? CLML_CHOICE_DEFAULT : CLML_CHOICE_NO;
}

clml_status sniff_table(const reader *in, bool *is_table)
{
    text_lines lines = {.reader = in->text};
    text_lines rest = lines;
    const text_span first = text_next_filled_line(&rest);
    *is_table = span_starts_with(first, "sep=");
    if (*is_table || span_length(first) > MAX_HEADER_BYTES) {
        return CLML_OK;
    }
    g_auto(string_list) names = {0};
    TRY(reader_add_trained_names(in, &names));
    TRY(strings_add_text(&names, "text", in->error));
    TRY(strings_add_text(&names, "id", in->error));
    const table_options options = {.likely_names = &names, .has_prose = true};
    g_auto(table_sample) s = {0};
    /* Text that does not parse as a table may still be lines. */
    clml_status status = sample_open(&s, &options, &lines, &(size_t){0}, NULL);
    status = status == CLML_OK ? sample_read(&s, lines, NULL) : status;
    if (status == CLML_ERROR_MEMORY || s.top >= s.size) {
        return status == CLML_ERROR_MEMORY ? FAIL_MEMORY(in->error, "the table") : CLML_OK;
    }
    /* A first line that names the text column is a header, unless it is a lone word with nothing
     * below. "id" is not enough. */
    strings_truncate(&names, strings_count(&names) - 1);
    const size_t row = rest.number - 1;
    bool has_header = false;
    for (size_t c = 0; row <= s.top && c < sample_row(&s, row)->count; c++) {
        has_header |= names_contain(&names, sample_cell(&s, row, c));
    }
    has_header = has_header &&
                 (sample_row(&s, row)->count > 1 || span_length(text_next_filled_line(&rest)) > 0);
    const clml_choice found = has_header ? CLML_CHOICE_YES : is_table_by_shape(in, &s);
    *is_table = found == CLML_CHOICE_YES;
    const char name[] = {'\'', s.delimiter, '\'', '\0'};
    return found != CLML_CHOICE_DEFAULT
               ? CLML_OK
               : FAIL(
                     in->error, CLML_ERROR_MALFORMED,
                     "its lines have the same number of %s, so it may be a table (--format csv) or "
                     "have a document a line (--format lines)",
                     s.delimiter == '\t' ? "tabs" : name);
}
