#include "text/table_preamble.h"

#include <glib.h>

#include "core/error.h"
#include "text/table_layout.h"

enum {
    LONG_PREAMBLE = SAMPLE_RECORDS / 2
};

static bool is_delimiter(char c)
{
    return c && strchr(TABLE_DELIMITERS, c);
}

/* Without the empty cells that a spreadsheet adds. */
static text_span unpad(text_span line)
{
    while (line.end > line.start && (is_delimiter(line.end[-1]) || line.end[-1] == ' ')) {
        line.end--;
    }
    return span_trim(line);
}

static bool is_comment(text_span line)
{
    return span_length(line) == 0 ||
           (*line.start == '#' && (span_length(line) == 1 || strchr("# \t", line.start[1])));
}

static bool is_lone_phrase(text_span line)
{
    if (is_comment(line)) {
        return true;
    }
    for (const char *at = line.start; at < line.end; at++) {
        if (is_delimiter(*at)) {
            return false;
        }
    }
    return !g_ascii_isdigit(*line.start) && *line.start != '-';
}

/* Whether the second line is a header, with words above numbers. */
static clml_status precedes_header(text_lines lines, const layout_hints *hints, bool *is_so,
                                   clml_error *error)
{
    char delimiter;
    TRY(layout_choose_delimiter(&lines, hints, &delimiter, error));
    record_list list = {0};
    const clml_status status = records_parse(lines, delimiter, NULL, &list, NULL);
    *is_so = status == CLML_OK && header_find_evident(&list) == 1;
    records_free(&list);
    return status == CLML_ERROR_MEMORY ? FAIL_MEMORY(error, "the table") : CLML_OK;
}

/* Moves `lines` to the last of the first lines that `is_title`, and counts those above it that are
 * not empty. False if they are few, or all. */
static bool find_last(text_lines *lines, bool (*is_title)(text_span), size_t *filled)
{
    const size_t start = lines->number;
    bool is_last_filled = false;
    text_span line;
    for (text_lines rest = *lines, here = rest; text_next_line(&rest, &line); here = rest) {
        line = unpad(line);
        if (!is_title(line)) {
            return lines->number - start >= LONG_PREAMBLE;
        }
        *lines = here;
        *filled += is_last_filled;
        is_last_filled = span_length(line) > 0;
    }
    return false;
}

clml_status preamble_skip(text_lines *lines, const layout_hints *hints, size_t *titles,
                          clml_error *error)
{
    text_lines last = *lines;
    size_t filled = 0;
    bool skips = false;
    if (hints->options->header != TABLE_HEADER_NO && find_last(&last, is_lone_phrase, &filled)) {
        TRY(precedes_header(last, hints, &skips, error));
    }
    if (!skips && !hints->options->has_prose) {
        last = *lines;
        filled = 0;
        skips = find_last(&last, is_comment, &filled);
    }
    if (skips) {
        *lines = last;
        *titles += filled;
    }
    return CLML_OK;
}
