/* Weka's attribute-relation file format: a declaration for each column, then dense or sparse rows.
 */
#include <stdio.h>

#include "core/error.h"
#include "text/named_table.h"

#define FAIL_ARFF(in, ...) FAIL((in)->error, CLML_ERROR_MALFORMED, __VA_ARGS__)

typedef struct arff_reader {
    text_lines lines;
    text_span rest; /* Of the present line. */
    array word;     /* char: the last value, with a NUL. */
    bool is_quoted;
    clml_error *error;
} arff_reader;

/* The next character that is not blank; 0 at a comment or the line's end. */
static char peek(arff_reader *in)
{
    while (span_length(in->rest) > 0 && g_ascii_isspace(*in->rest.start)) {
        in->rest.start++;
    }
    return (char)(span_length(in->rest) == 0 || *in->rest.start == '%' ? 0 : *in->rest.start);
}

static bool take(arff_reader *in, char mark)
{
    const bool is_there = peek(in) == mark;
    in->rest.start += is_there;
    return is_there;
}

static bool next_line(arff_reader *in)
{
    while (text_next_line(&in->lines, &in->rest)) {
        if (peek(in)) {
            return true;
        }
    }
    return false;
}

static text_span word_of(const arff_reader *in)
{
    return span_of(in->word.items);
}

static char unescape(char letter)
{
    return (char)(letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == 't' ? '\t' : letter);
}

/* Reads a value, which is quoted or else ends at a blank, a comma, a brace or a comment. */
static clml_status take_word(arff_reader *in)
{
    const char quote = peek(in);
    in->is_quoted = quote == '\'' || quote == '"';
    in->word.count = 0;
    char *to = array_extend(&in->word, span_length(in->rest) + 1, 1);
    TRY(to ? CLML_OK : FAIL_MEMORY(in->error, "a cell"));
    const char *at = in->rest.start + in->is_quoted;
    for (; at < in->rest.end && (in->is_quoted ? *at != quote : !strchr(" \t,{}%", *at)); at++) {
        const bool is_escape = in->is_quoted && *at == '\\' && at + 1 < in->rest.end;
        at += is_escape;
        *to++ = (char)(is_escape ? unescape(*at) : *at);
    }
    *to = '\0';
    if (in->is_quoted && at == in->rest.end) {
        return FAIL_ARFF(in, "a quote is not closed");
    }
    in->rest.start = at + in->is_quoted;
    return CLML_OK;
}

/* The list may go on over several lines. */
static clml_status declare_values(arff_reader *in, named_table *from, named_column *column)
{
    g_auto(word_table) folded = {0};
    while (!take(in, '}')) {
        if (peek(in) == '{' || (!peek(in) && (!next_line(in) || peek(in) == '@'))) {
            return FAIL_ARFF(in, "a list of values is not closed");
        }
        if (peek(in) == '}' || take(in, ',')) {
            continue;
        }
        TRY(take_word(in));
        TRY(folded.count ? CLML_OK : strings_add_span(&from->declared, word_of(in), in->error));
        char buffer[NAME_KEY_BYTES];
        const text_span key = text_normalize(word_of(in), NORMALIZE_CASE, buffer);
        from->needs_case |= word_table_find(&folded, key) != NO_WORD &&
                            word_table_find(&column->values, word_of(in)) == NO_WORD;
        TRY(word_table_add(&folded, key, 0, in->error));
        TRY(word_table_add(&column->values, word_of(in), 0, in->error));
    }
    return folded.count ? CLML_OK : strings_add_text(&from->declared, "", in->error);
}

static clml_status declare_column(arff_reader *in, named_table *from)
{
    TRY(take_word(in));
    TRY(named_table_add_column(from, word_of(in), in->error));
    named_column *column = named_table_column(from, from->columns.count - 1);
    column->declared = strings_count(&from->declared);
    if (take(in, '{')) {
        column->type = TYPE_NOMINAL;
        return declare_values(in, from, column);
    }
    TRY(take_word(in));
    if (span_is_listed(word_of(in), "date")) {
        column->type = TYPE_DATE;
        TRY(take_word(in));
        return strings_add_span(&from->declared, word_of(in), in->error);
    }
    column->type = span_is_listed(word_of(in), "string") ? TYPE_TEXT : TYPE_NUMERIC;
    return span_is_listed(word_of(in), "string|numeric|real|integer")
               ? CLML_OK
               : FAIL_ARFF(in, "the type '%.60s' is not numeric, string, date or {values}",
                           word_of(in).start);
}

static clml_status read_header(arff_reader *in, named_table *from)
{
    while (next_line(in)) {
        TRY(take_word(in));
        if (span_is_listed(word_of(in), "@attribute")) {
            TRY(declare_column(in, from));
        } else if (span_is_listed(word_of(in), "@data") && from->columns.count > 0) {
            return CLML_OK;
        } else if (!span_is_listed(word_of(in), "@relation")) {
            return FAIL_ARFF(in, "expected @attribute, not '%.60s'", word_of(in).start);
        }
    }
    return FAIL_ARFF(in, "the file ends before @data");
}

/* Spells a date as ISO 8601 does, if it fits a Java pattern of numbers alone, such as dd/MM/yyyy.
 * Other dates are left to say what they mean. */
static bool respell_date(const char *pattern, const char *cell, char *iso, size_t size)
{
    static const char LETTERS[] = "yMdHms";
    enum {
        YEAR_DIGITS = 4
    };
    size_t fields[] = {SIZE_MAX, 1, 1, 0, 0, 0};
    bool is_literal = false;
    while (*pattern) {
        const char *letter = is_literal ? NULL : strchr(LETTERS, *pattern);
        const size_t run = letter ? strspn(pattern, (char[]){*letter, '\0'}) : 1;
        if (letter) {
            const size_t digits =
                size_min(strspn(cell, G_CSET_DIGITS), *letter == 'y' ? MAX(run, YEAR_DIGITS) : 2);
            if (!span_read_count((text_span){cell, cell + digits}, &fields[letter - LETTERS]) ||
                (*letter == 'y' && digits != YEAR_DIGITS)) {
                return false;
            }
            cell += digits;
        } else if (*pattern == '\'') {
            is_literal = !is_literal;
        } else if (*cell++ != *pattern) {
            return false;
        }
        pattern += run;
    }
    snprintf(iso, size, "%04zu-%02zu-%02zu %02zu:%02zu:%02zu", fields[0], fields[1], fields[2],
             fields[3], fields[4], fields[COUNT_OF(fields) - 1]);
    return !*cell && fields[0] != SIZE_MAX;
}

static clml_status take_cell(arff_reader *in, const named_table *from, size_t index,
                             row_batch *batch)
{
    const named_column *column = named_table_column(from, index);
    TRY(take_word(in));
    text_span cell = word_of(in);
    char iso[sizeof "2024-01-31 23:59:59"];
    if (!in->is_quoted && (span_length(cell) == 0 || span_equal(cell, span_of("?")))) {
        cell = span_of("");
    } else if (column->type == TYPE_NOMINAL && word_table_find(&column->values, cell) == NO_WORD) {
        return FAIL_ARFF(in, "'%.60s' is not among the values that '%s' declares", cell.start,
                         strings_get(&from->names, index));
    } else if (column->type == TYPE_DATE &&
               respell_date(strings_get(&from->declared, column->declared), cell.start, iso,
                            sizeof iso)) {
        cell = span_of(iso);
    }
    return batch_set_cell(batch, index, cell, type_is_text(column->type), in->error);
}

/* What is left out is 0, or a nominal column's first value. */
static clml_status read_sparse(arff_reader *in, const named_table *from, row_batch *batch)
{
    for (size_t index; !take(in, '}'); take(in, ',')) {
        TRY(take_word(in));
        if (!span_read_count(word_of(in), &index) || index >= from->columns.count ||
            batch_has_cell(batch, index)) {
            return FAIL_ARFF(in, "expected } or a new index below %zu, not '%.60s'",
                             from->columns.count, word_of(in).start);
        }
        TRY(take_cell(in, from, index, batch));
    }
    for (size_t c = 0; c < from->columns.count; c++) {
        const named_column *column = named_table_column(from, c);
        const bool is_nominal = column->type == TYPE_NOMINAL;
        if (!batch_has_cell(batch, c) && (is_nominal || column->type == TYPE_NUMERIC)) {
            const char *zero = is_nominal ? strings_get(&from->declared, column->declared) : "0";
            TRY(batch_set_cell(batch, c, span_of(zero), is_nominal, in->error));
        }
    }
    take(in, ',');
    return CLML_OK;
}

static clml_status read_row(arff_reader *in, const named_table *from, row_batch *batch)
{
    const size_t width = from->columns.count;
    const bool is_sparse = take(in, '{');
    TRY(is_sparse ? read_sparse(in, from, batch) : CLML_OK);
    for (size_t c = 0; !is_sparse && c < width; c++, take(in, ',')) {
        if (!peek(in) || strchr("{}", peek(in))) {
            return FAIL_ARFF(in, "the row has %zu values, but %zu are declared", c, width);
        }
        TRY(take_cell(in, from, c, batch));
    }
    if (take(in, '{')) {
        TRY(take_word(in));
        if (g_ascii_strtod(word_of(in).start, NULL) != 1 || !take(in, '}')) {
            return FAIL(in->error, CLML_ERROR_UNSUPPORTED, "rows cannot have weights");
        }
    }
    return peek(in) ? FAIL_ARFF(in, "the row has more than the %zu values that are declared", width)
                    : CLML_OK;
}

static clml_status name_line(const arff_reader *in, clml_status status)
{
    if (status != CLML_OK) {
        error_prefix(in->error, "line %zu", in->lines.number);
    }
    return status;
}

static clml_status add_rows(const named_table *from, row_batch *batch, clml_error *error)
{
    arff_reader in = {.lines = from->rows, .error = error};
    clml_status status = CLML_OK;
    while (status == CLML_OK && next_line(&in)) {
        status = name_line(&in, read_row(&in, from, batch));
        status = status == CLML_OK ? batch_end_row(batch, in.lines.number, in.lines.offset, error)
                                   : status;
    }
    array_free(&in.word);
    return status;
}

clml_status arff_table_open(text_lines lines, named_table *from, clml_error *error)
{
    arff_reader in = {.lines = lines, .error = error};
    const clml_status status = name_line(&in, read_header(&in, from));
    array_free(&in.word);
    from->rows = in.lines;
    from->add_rows = add_rows;
    while (status == CLML_OK && next_line(&in)) {
        from->row_count++;
    }
    return status;
}

bool arff_sniff(text_lines lines)
{
    arff_reader in = {.lines = lines};
    return next_line(&in) && span_is_listed(span_next_field(&in.rest), "@relation");
}
