#include "mlp/model/encoding.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "text/cell.h"

enum {
    GROUP_DIGITS = 3
};
static const double LARGEST_EXACT = 1e15;

static clml_status copy_columns(array *to, const array *from, clml_error *error)
{
    return array_add(to, from->items, from->count, sizeof(mlp_column))
               ? CLML_OK
               : FAIL_MEMORY(error, "the columns");
}

clml_status mlp_encoding_index(mlp_encoding *encoding, clml_error *error)
{
    size_t first = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        if (!array_add(&encoding->first_categories, &first, 1, sizeof first)) {
            return FAIL_MEMORY(error, "the columns");
        }
        first += ((const mlp_column *)encoding->columns.items)[c].category_count;
    }
    return CLML_OK;
}

clml_status mlp_encoding_copy(mlp_encoding *to, const mlp_encoding *from, clml_error *error)
{
    to->task = from->task;
    to->keeps_case = from->keeps_case;
    to->has_first_rules = from->has_first_rules;
    to->source = from->source;
    TRY(copy_columns(&to->columns, &from->columns, error));
    TRY(mlp_encoding_index(to, error));
    TRY(copy_columns(&to->targets, &from->targets, error));
    TRY(strings_copy(&to->column_names, &from->column_names, error));
    TRY(strings_copy(&to->categories, &from->categories, error));
    TRY(strings_copy(&to->target_names, &from->target_names, error));
    TRY(strings_copy(&to->labels, &from->labels, error));
    TRY(strings_copy(&to->missing, &from->missing, error));
    TRY(strings_copy(&to->text_encoding, &from->text_encoding, error));
    return strings_copy(&to->reading, &from->reading, error);
}

void mlp_encoding_free(mlp_encoding *encoding)
{
    free(encoding->columns.items);
    free(encoding->targets.items);
    strings_free(&encoding->column_names);
    strings_free(&encoding->categories);
    strings_free(&encoding->target_names);
    strings_free(&encoding->labels);
    strings_free(&encoding->reading);
    strings_free(&encoding->missing);
    strings_free(&encoding->text_encoding);
    free(encoding->first_categories.items);
    *encoding = (mlp_encoding){0};
}

size_t mlp_encoding_width(const mlp_encoding *encoding)
{
    const mlp_column *columns = encoding->columns.items;
    size_t width = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        width = size_add(width, size_max(columns[c].category_count, 1));
    }
    return width;
}

char mlp_reading_mark(const mlp_encoding *encoding, size_t which)
{
    return *(which < strings_count(&encoding->reading) ? strings_get(&encoding->reading, which)
                                                       : "");
}

/* Reads a number as programs write it: with a decimal point, or with a comma that cannot be a
 * thousands separator. */
static bool read_plain_number(text_span text, double *value)
{
    char plain[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (span_length(text) == 0 || span_length(text) >= sizeof plain) {
        return false;
    }
    memcpy(plain, text.start, span_length(text));
    char *comma = strchr(plain, ',');
    if (comma && strlen(comma + 1) != GROUP_DIGITS) {
        *comma = '.';
    }
    char *end;
    *value = g_ascii_strtod(plain, &end) + 0.0; /* -0 becomes 0. */
    return !*end && fabs(*value) < LARGEST_EXACT;
}

/* Whether this is a code such as 007, 0x1F or 1E3. An exponent with a sign makes it a number. */
static bool is_code(text_span text)
{
    const char *digits = text.start + (*text.start == '+' || *text.start == '-');
    const char *letter = strpbrk(digits, "eExX");
    return (*digits == '0' && g_ascii_isdigit(digits[1])) || (letter && g_ascii_isalnum(letter[1]));
}

text_span mlp_match_key(const mlp_encoding *encoding, const char *cell, mlp_match way,
                        char buffer[SPELLING_BYTES])
{
    const text_span text = span_trim(span_of(cell));
    double value;
    if (way == MLP_MATCH_TEXT) {
        return text;
    }
    if (read_plain_number(text, &value) &&
        (way == MLP_MATCH_NUMBER ||
         (!encoding->has_first_rules && value == floor(value) && !is_code(text)))) {
        return span_of(g_ascii_dtostr(buffer, SPELLING_BYTES, value));
    }
    return spelling_key(text, encoding->keeps_case ? SPELLING_KEEP_CASE : SPELLING_ANY_CASE,
                        buffer);
}

bool mlp_is_listed_missing(const mlp_encoding *encoding, const char *cell)
{
    for (size_t m = 0; m < strings_count(&encoding->missing); m++) {
        const text_span listed = span_of(strings_get(&encoding->missing, m));
        const text_span text = span_trim(span_of(cell));
        double values[2];
        if (span_equal(listed, text) ||
            (read_plain_number(listed, &values[0]) && read_plain_number(text, &values[1]) &&
             values[0] == values[1])) {
            return true;
        }
    }
    return false;
}

bool mlp_is_missing(const mlp_encoding *encoding, const char *cell)
{
    return strings_count(&encoding->missing) ? span_length(span_trim(span_of(cell))) == 0
                                             : cell_is_missing(cell);
}

/* One-hot encodes a cell among the `count` categories from `first`. All inputs are 0 unless it
 * matches exactly one. */
static void encode_category(const mlp_encoding *encoding, size_t first, size_t count,
                            const char *cell, float *inputs)
{
    const size_t ways = mlp_is_missing(encoding, cell) ? 1 : mlp_match_count(encoding, false);
    size_t matches = 0;
    size_t match = 0;
    for (size_t way = 0; way < ways && matches == 0; way++) {
        char buffers[2][SPELLING_BYTES];
        const text_span key = mlp_match_key(encoding, cell, way, buffers[0]);
        for (size_t k = 0; k < count; k++) {
            const char *category = strings_get(&encoding->categories, first + k);
            if (span_equal(mlp_match_key(encoding, category, way, buffers[1]), key)) {
                match = k;
                matches++;
            }
        }
    }
    memset(inputs, 0, count * sizeof *inputs);
    inputs[match] = matches == 1 ? 1.0F : 0.0F;
}

clml_status mlp_encode_row(const mlp_encoding *encoding, const char *const *cells, float *inputs,
                           clml_error *error)
{
    const bool had_commas = mlp_reading_mark(encoding, MLP_READING_DECIMAL_MARK) == ',';
    size_t first_category = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = (const mlp_column *)encoding->columns.items + c;
        const char *cell = cells[c] && !mlp_is_listed_missing(encoding, cells[c]) ? cells[c] : "";
        if (column->category_count) {
            encode_category(encoding, first_category, column->category_count, cell, inputs);
            first_category += column->category_count;
            inputs += column->category_count;
            continue;
        }
        double value = column->fill;
        if (!cell_lacks_number(cell) &&
            !cell_read_number(cell, had_commas && strchr(cell, ',') ? ',' : '.', &value)) {
            return FAIL(error, CLML_ERROR_MALFORMED, "column '%s': '%s' is not a number",
                        strings_get(&encoding->column_names, c), cell);
        }
        *inputs++ = mlp_scale(column, value);
    }
    return CLML_OK;
}
