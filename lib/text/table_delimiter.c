/* Finds where a table starts, and the delimiter that gives it the most regular shape. */
#include "core/error.h"
#include "text/cell.h"
#include "text/table_sample.h"

enum {
    MOST_PREAMBLE_BYTES = 1 << 20
};

static clml_status measure(table_sample *s, clml_status status)
{
    if (status == CLML_ERROR_MEMORY) {
        records_free(&s->list);
    }
    layout_measure(s);
    return status;
}

clml_status sample_read(table_sample *s, text_lines lines, clml_error *error)
{
    records_free(&s->list);
    return measure(s, records_parse(lines, s->delimiter, RECORDS_SAMPLE, &s->list, error));
}

clml_status sample_read_quoted(table_sample *s, text_lines lines, char quote, clml_error *error)
{
    records_free(&s->list);
    s->list.quote = quote;
    return measure(s, records_split(lines, s->delimiter, RECORDS_FILLED_SAMPLE, &s->list, error));
}

clml_status sample_read_leniently(table_sample *s, text_lines lines, char quote, clml_error *error)
{
    records_free(&s->list);
    s->list.quote = quote;
    return measure(s, records_split_leniently(lines, s->delimiter, &s->list, error));
}

void sample_free(table_sample *s)
{
    word_table_free(&s->likely_names);
    records_free(&s->list);
}

/* Whether every comma stands inside a number, as its decimal mark. */
static bool has_only_decimal_commas(const table_sample *s)
{
    for (size_t r = 0; r < s->size; r++) {
        const size_t count = sample_row(s, r)->count;
        const char *whole = sample_cell(s, r, 0);
        const char *fraction = sample_cell(s, r, 1);
        if (count > 1 && (count > 2 || !cell_looks_numeric(whole) || strchr(whole, ',') ||
                          !g_ascii_isdigit(*fraction) || strpbrk(fraction, ".,"))) {
            return false;
        }
    }
    return true;
}

/* Tabs around a lone name may be only white space, and the cells below may repeat that name. */
static bool has_named_columns(const table_sample *s, bool is_regular)
{
    size_t names = 0;
    for (size_t c = 0; c < sample_row(s, s->top)->count; c++) {
        names += span_length(name_trim(sample_cell(s, s->top, c))) > 0;
    }
    bool is_named = (s->delimiter != '\t' || names > 1) && header_has_likely_name(s, s->top);
    for (size_t r = 0; is_named && !is_regular && r < s->top; r++) {
        is_named = !header_has_likely_name(s, r);
    }
    return is_named;
}

typedef struct delimiter_score {
    char delimiter;
    size_t votes;   /* The records that agree on two or more columns; 0 if under half do. */
    size_t numbers; /* The cells of each kind in the sample's middle record. */
    size_t words;
} delimiter_score;

static clml_status score_delimiter(table_sample *s, text_lines lines, char delimiter,
                                   delimiter_score *score, clml_error *error)
{
    *score = (delimiter_score){.delimiter = delimiter};
    s->delimiter = delimiter;
    /* A wrong delimiter may well fail. The full reading reports a failure of the right one. */
    clml_error cause;
    const clml_status status = sample_read(s, lines, &cause);
    if (status == CLML_ERROR_MEMORY || status == CLML_ERROR_LIMIT) {
        return FAIL(error, status, "%s", cause.message);
    }
    if (s->top == s->list.records.count || sample_row(s, s->top)->count < 2 ||
        (delimiter == ',' && s->options->has_decimal_comma && has_only_decimal_commas(s))) {
        return CLML_OK;
    }
    const bool is_regular = s->width > 1 && 2 * s->regular_rows >= s->filled_rows;
    score->votes =
        (has_named_columns(s, is_regular) ? SAMPLE_ROWS : 0) + (is_regular ? s->regular_rows : 0);
    for (size_t c = 0; c < sample_row(s, s->size / 2)->count; c++) {
        const char *cell = sample_cell(s, s->size / 2, c);
        const bool is_number = *cell != ',' && !g_str_has_suffix(cell, ",") &&
                               cell_read_any_number(cell, &(double){0});
        score->numbers += is_number;
        score->words += !is_number && !cell_lacks_number(cell);
    }
    return CLML_OK;
}

/* To beat another delimiter, blanks must split cells that are words to it into numbers. */
static bool is_aligned(delimiter_score blanks, delimiter_score rival)
{
    return blanks.votes > 0 && blanks.votes >= rival.votes &&
           (!rival.delimiter || (blanks.words < rival.words && blanks.numbers >= rival.numbers &&
                                 (rival.delimiter == '\t' || blanks.words == 0)));
}

static clml_status choose_delimiter(table_sample *s, text_lines *lines, clml_error *error)
{
    s->delimiter = s->options->delimiter;
    text_lines rest = *lines;
    text_span line;
    if (text_next_line(&rest, &line) && span_length(line) == strlen("sep=,") &&
        span_starts_with(line, "sep=")) {
        *lines = rest;
        s->delimiter = (char)(s->delimiter ? s->delimiter : line.end[-1]);
    }
    if (s->delimiter) {
        return CLML_OK;
    }
    delimiter_score best = {0};
    delimiter_score score;
    /* Too wide a row is refused before a wrong delimiter has copied it whole, as one cell. */
    for (const char *candidate = TABLE_DELIMITERS; *candidate; candidate++) {
        if (records_may_be_too_wide(*lines, *candidate)) {
            TRY(score_delimiter(s, *lines, *candidate, &score, error));
        }
    }
    for (const char *candidate = TABLE_DELIMITERS; *candidate; candidate++) {
        TRY(score_delimiter(s, *lines, *candidate, &score, error));
        best = score.votes > best.votes ? score : best;
    }
    if (s->options->may_be_aligned && (!best.delimiter || best.words > 0)) {
        TRY(score_delimiter(s, *lines, ' ', &score, error));
        best = is_aligned(score, best) ? score : best;
    }
    s->delimiter = best.delimiter;
    return CLML_OK;
}

/* A comment or, with `allows_phrases`, a line of words without a delimiter. */
static bool is_preamble(text_span line, bool allows_phrases)
{
    if (span_length(line) == 0 ||
        (*line.start == '#' && (span_length(line) == 1 || strchr("# \t", line.start[1])))) {
        return true;
    }
    return allows_phrases && strcspn(line.start, TABLE_DELIMITERS "\r\n") >= span_length(line) &&
           !g_ascii_isdigit(*line.start) && *line.start != '-';
}

/* Moves `lines` to the preamble's last line, which may be NumPy's header, and counts the lines
 * above it that are not empty. False if the preamble is short, or is the whole text, or is so
 * long that its phrases are more likely the text itself. */
static bool find_long_preamble(text_lines *lines, bool allows_phrases, size_t *filled)
{
    const size_t start = lines->number;
    const size_t end = allows_phrases ? lines->offset + MOST_PREAMBLE_BYTES : SIZE_MAX;
    bool is_last_filled = false;
    *filled = 0;
    text_span line;
    for (text_lines rest = *lines, here = rest; rest.offset <= end && text_next_line(&rest, &line);
         here = rest) {
        /* A spreadsheet pads a title with empty cells. */
        while (line.end > line.start && strchr(TABLE_DELIMITERS " ", line.end[-1])) {
            line.end--;
        }
        line = span_trim(line);
        if (!is_preamble(line, allows_phrases)) {
            return lines->number - start >= LONG_PREAMBLE;
        }
        *lines = here;
        *filled += is_last_filled;
        is_last_filled = span_length(line) > 0;
    }
    return false;
}

/* So many titles would crowd the table out of the sample. Phrases count as titles only above an
 * evident header, and comments only where the cells are not prose. */
static clml_status skip_long_preamble(table_sample *s, text_lines *lines, size_t *titles,
                                      clml_error *error)
{
    text_lines last = *lines;
    size_t filled;
    bool skips = s->options->header != CLML_CHOICE_NO && find_long_preamble(&last, true, &filled);
    if (skips) {
        text_lines rest = last;
        TRY(choose_delimiter(s, &rest, error));
        const clml_status status = sample_read(s, rest, NULL);
        TRY(status == CLML_ERROR_MEMORY ? FAIL_MEMORY(error, "the table") : CLML_OK);
        skips = status == CLML_OK && s->evident_header == 1;
    }
    if (!skips && !s->options->has_prose) {
        last = *lines;
        skips = find_long_preamble(&last, false, &filled);
    }
    if (skips) {
        *lines = last;
        *titles += filled;
    }
    return CLML_OK;
}

clml_status sample_open(table_sample *s, const table_options *options, text_lines *lines,
                        size_t *titles, clml_error *error)
{
    s->options = options;
    for (size_t n = 0; options->likely_names && n < strings_count(options->likely_names); n++) {
        const char *name = strings_get(options->likely_names, n);
        char buffer[NAME_KEY_BYTES];
        const text_span key = name_key(name, buffer);
        s->likely_numbers +=
            cell_looks_numeric(name) && word_table_find(&s->likely_names, key) == NO_WORD;
        TRY(word_table_add(&s->likely_names, key, (uint32_t)n, error));
    }
    TRY(skip_long_preamble(s, lines, titles, error));
    return choose_delimiter(s, lines, error);
}
