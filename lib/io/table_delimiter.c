/* Chooses the delimiter that gives a table's first records the most regular shape. */
#include <glib.h>

#include "core/error.h"
#include "io/cell.h"
#include "io/table_layout.h"

/* Where several fit, the earlier wins: cells hold commas far more often than tabs. */
static const char DELIMITERS[] = "\t;,|";

static size_t count_names(const record_list *list, const record *row)
{
    size_t count = 0;
    for (size_t c = 0; c < row->count; c++) {
        count += span_length(layout_trim_name(records_cell(list, row, c))) > 0;
    }
    return count;
}

/* Whether commas have only cut numbers in two. */
static bool has_only_cut_numbers(const record_list *list)
{
    for (size_t r = 0; r < records_sample_size(list); r++) {
        const record *row = records_get(list, r);
        const char *whole = records_cell(list, row, 0);
        const char *fraction = records_cell(list, row, 1);
        if (row->count > 1 &&
            (row->count > 2 || !header_looks_numeric(whole) || strchr(whole, ',') ||
             !g_ascii_isdigit(*fraction) || strpbrk(fraction, ".,"))) {
            return false;
        }
    }
    return true;
}

static bool is_named_above(const record_list *list, size_t top, const layout_hints *hints)
{
    for (size_t r = 0; r < top; r++) {
        if (hints_match(hints, list, records_get(list, r))) {
            return true;
        }
    }
    return false;
}

/* Whether each cell of a whole row but the first row is a number, as "2,5" is and "2," is not. */
static bool has_only_numbers(const record_list *list, size_t top, size_t width)
{
    for (size_t r = top + 1; r < records_sample_size(list); r++) {
        const record *row = records_get(list, r);
        for (size_t c = 0; row->count == width && c < width; c++) {
            const char *cell = records_cell(list, row, c);
            if (!g_ascii_isdigit(cell[strlen(cell) - (*cell != '\0')]) || *cell == ',' ||
                !(cell_read_number(cell, ',', &(double){0}) ||
                  cell_read_number(cell, '.', &(double){0}))) {
                return false;
            }
        }
    }
    return top + 1 < records_sample_size(list);
}

/* How many of the first records agree on two or more columns; 0 if under half do. Blanks have a
 * score only between numbers, if another delimiter has one. */
static clml_status score_delimiter(text_lines lines, char delimiter, const layout_hints *hints,
                                   bool has_rival, size_t *score, clml_error *error)
{
    record_list list = {0};
    /* A wrong delimiter may well fail; the right one's failure is reported by the full reading. */
    clml_error cause;
    const clml_status status = records_parse(lines, delimiter, NULL, &list, &cause);
    if (status == CLML_ERROR_MEMORY || status == CLML_ERROR_LIMIT) {
        records_free(&list);
        return FAIL(error, status, "%s", cause.message);
    }
    const table_shape found = layout_find_shape(&list);
    const size_t top = layout_find_top(&list, hints);
    *score = 0;
    const bool is_decimal_mark =
        delimiter == ',' && hints->options->has_decimal_comma && has_only_cut_numbers(&list);
    const bool is_only_spacing =
        delimiter == ' ' && has_rival && !has_only_numbers(&list, top, found.width);
    if (top < list.records.count && records_get(&list, top)->count > 1 && !is_decimal_mark &&
        !is_only_spacing) {
        const record *header = records_get(&list, top);
        const bool is_regular = found.width > 1 && 2 * found.votes >= found.voters;
        /* Tabs around a lone name may be only white space, and its column's cells may repeat it. */
        const bool is_named = (delimiter != '\t' || count_names(&list, header) > 1) &&
                              hints_match(hints, &list, header) &&
                              (is_regular || !is_named_above(&list, top, hints));
        *score = (is_named ? SAMPLE_RECORDS : 0) + (is_regular ? found.votes : 0);
    }
    records_free(&list);
    return CLML_OK;
}

clml_status layout_choose_delimiter(text_lines *lines, const layout_hints *hints, char *out,
                                    clml_error *error)
{
    char best = hints->options->delimiter;
    text_lines rest = *lines;
    text_span line;
    if (text_next_line(&rest, &line) && span_length(line) == strlen("sep=,") &&
        g_ascii_strncasecmp(line.start, "sep=", strlen("sep=")) == 0) {
        *lines = rest;
        best = best ? best : line.end[-1];
    }
    const char *candidates = best ? "" : DELIMITERS;
    /* Too wide a row is refused before a wrong delimiter has copied it whole, as one cell. */
    for (const char *candidate = candidates; *candidate; candidate++) {
        if (records_may_be_too_wide(*lines, *candidate)) {
            TRY(score_delimiter(*lines, *candidate, hints, false, &(size_t){0}, error));
        }
    }
    size_t best_score = 0;
    for (const char *candidate = candidates; *candidate; candidate++) {
        size_t score;
        TRY(score_delimiter(*lines, *candidate, hints, false, &score, error));
        if (score > best_score) {
            best = *candidate;
            best_score = score;
        }
    }
    if (*candidates && hints->options->may_be_aligned && (!best || best == ',')) {
        size_t score;
        TRY(score_delimiter(*lines, ' ', hints, best != 0, &score, error));
        best = (char)(score > 0 && score >= best_score ? ' ' : best);
    }
    *out = best;
    return CLML_OK;
}
