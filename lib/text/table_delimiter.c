/* Chooses the delimiter that gives a table's first records the most regular shape. */
#include <glib.h>

#include "core/error.h"
#include "text/cell.h"
#include "text/table_layout.h"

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

typedef struct delimiter_score {
    size_t
        votes; /* How many of the first records agree on two or more columns; 0 if under half do. */
    size_t numbers; /* The cells of each kind in the middle one of them. */
    size_t words;
} delimiter_score;

/* "2,5" is one, and "2," is not. */
static bool is_number(const char *cell)
{
    double value;
    return *cell != ',' && !g_str_has_suffix(cell, ",") &&
           (cell_read_number(cell, ',', &value) || cell_read_number(cell, '.', &value));
}

static void count_kinds(const record_list *list, delimiter_score *score)
{
    const record *row = records_get(list, records_sample_size(list) / 2);
    for (size_t c = 0; c < row->count; c++) {
        const char *cell = records_cell(list, row, c);
        score->numbers += is_number(cell);
        score->words += !is_number(cell) && !cell_lacks_number(cell);
    }
}

/* Against another delimiter, blanks must make numbers of what are words to that. */
static bool is_aligned(delimiter_score blanks, delimiter_score rival, char delimiter)
{
    return blanks.votes > 0 && blanks.votes >= rival.votes &&
           (!delimiter || (blanks.words < rival.words && blanks.numbers >= rival.numbers &&
                           (delimiter == '\t' || blanks.words == 0)));
}

static clml_status score_delimiter(text_lines lines, char delimiter, const layout_hints *hints,
                                   delimiter_score *score, clml_error *error)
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
    *score = (delimiter_score){0};
    const bool is_decimal_mark =
        delimiter == ',' && hints->options->has_decimal_comma && has_only_cut_numbers(&list);
    if (top < list.records.count && records_get(&list, top)->count > 1 && !is_decimal_mark) {
        const record *header = records_get(&list, top);
        const bool is_regular = found.width > 1 && 2 * found.votes >= found.voters;
        /* Tabs around a lone name may be only white space, and its column's cells may repeat it. */
        const bool is_named = (delimiter != '\t' || count_names(&list, header) > 1) &&
                              hints_match(hints, &list, header) &&
                              (is_regular || !is_named_above(&list, top, hints));
        score->votes = (is_named ? SAMPLE_RECORDS : 0) + (is_regular ? found.votes : 0);
        count_kinds(&list, score);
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
    const char *candidates = best ? "" : TABLE_DELIMITERS;
    /* Too wide a row is refused before a wrong delimiter has copied it whole, as one cell. */
    for (const char *candidate = candidates; *candidate; candidate++) {
        if (records_may_be_too_wide(*lines, *candidate)) {
            TRY(score_delimiter(*lines, *candidate, hints, &(delimiter_score){0}, error));
        }
    }
    delimiter_score best_score = {0};
    delimiter_score score;
    for (const char *candidate = candidates; *candidate; candidate++) {
        TRY(score_delimiter(*lines, *candidate, hints, &score, error));
        if (score.votes > best_score.votes) {
            best = *candidate;
            best_score = score;
        }
    }
    if (*candidates && hints->options->may_be_aligned && (!best || best_score.words > 0)) {
        TRY(score_delimiter(*lines, ' ', hints, &score, error));
        best = (char)(is_aligned(score, best_score, best) ? ' ' : best);
    }
    *out = best;
    return CLML_OK;
}
