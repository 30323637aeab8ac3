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

static void free_indexes(mlp_encoding *encoding)
{
    for (size_t c = 0; c < encoding->indexes.count; c++) {
        mlp_value_index_free((mlp_value_index *)encoding->indexes.items + c);
    }
    array_free(&encoding->indexes);
}

clml_status mlp_encoding_index(mlp_encoding *encoding, clml_error *error)
{
    free_indexes(encoding);
    mlp_value_index *indexes =
        array_append(&encoding->indexes, encoding->columns.count, sizeof *indexes);
    if (!indexes) {
        return FAIL_MEMORY(error, "the columns");
    }
    for (size_t c = 0, first = 0; c < encoding->columns.count; c++) {
        const size_t count = column_at(&encoding->columns, c)->category_count;
        indexes[c].first = first;
        TRY(mlp_index_values(encoding, &encoding->categories, count, &indexes[c], error));
        first += count;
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
    TRY(copy_columns(&to->targets, &from->targets, error));
    TRY(strings_copy(&to->column_names, &from->column_names, error));
    TRY(strings_copy(&to->categories, &from->categories, error));
    TRY(strings_copy(&to->target_names, &from->target_names, error));
    TRY(strings_copy(&to->labels, &from->labels, error));
    TRY(strings_copy(&to->missing, &from->missing, error));
    TRY(strings_copy(&to->text_encoding, &from->text_encoding, error));
    TRY(strings_copy(&to->reading, &from->reading, error));
    return mlp_encoding_index(to, error);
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
    free_indexes(encoding);
    *encoding = (mlp_encoding){0};
}

size_t mlp_encoding_width(const mlp_encoding *encoding)
{
    size_t width = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        width = size_add(width, column_width(column_at(&encoding->columns, c)));
    }
    return width;
}

bool mlp_takes_only_numbers(const mlp_encoding *encoding)
{
    for (size_t c = 0; c < encoding->columns.count; c++) {
        if (!column_is_number(column_at(&encoding->columns, c))) {
            return false;
        }
    }
    return true;
}

char mlp_reading_mark(const mlp_encoding *encoding, size_t which)
{
    return *(which < strings_count(&encoding->reading) ? strings_get(&encoding->reading, which)
                                                       : "");
}

bool mlp_read_plain_number(text_span text, double *value)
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
                        char buffer[NAME_KEY_BYTES])
{
    const text_span text = span_trim(span_of(cell));
    double value;
    if (way == MLP_MATCH_TEXT) {
        return text;
    }
    if (mlp_read_plain_number(text, &value) &&
        (way == MLP_MATCH_NUMBER ||
         (!encoding->has_first_rules && value == floor(value) && !is_code(text)))) {
        return span_of(g_ascii_dtostr(buffer, NAME_KEY_BYTES, value));
    }
    return text_normalize(text, encoding->keeps_case ? NORMALIZE_SPACES : NORMALIZE_CASE, buffer);
}

bool mlp_is_listed_missing(const mlp_encoding *encoding, const char *cell)
{
    for (size_t m = 0; m < strings_count(&encoding->missing); m++) {
        const text_span listed = span_of(strings_get(&encoding->missing, m));
        const text_span text = span_trim(span_of(cell));
        double values[2];
        if (span_equal(listed, text) ||
            (mlp_read_plain_number(listed, &values[0]) && mlp_read_plain_number(text, &values[1]) &&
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

clml_status mlp_index_values(const mlp_encoding *encoding, const string_list *values, size_t count,
                             mlp_value_index *index, clml_error *error)
{
    const bool matches_numbers = !encoding->has_first_rules || values == &encoding->labels;
    for (uint32_t v = 0; v < count; v++) {
        for (mlp_match way = 0; way < MLP_MATCHES; way++) {
            char buffer[NAME_KEY_BYTES];
            const text_span key =
                mlp_match_key(encoding, strings_get(values, index->first + v), way, buffer);
            if (way != MLP_MATCH_NUMBER ||
                (matches_numbers && cell_read_plain_number(key, &(double){0}))) {
                TRY(word_table_add_unique(&index->keys[way], key, v, error));
            }
        }
    }
    return CLML_OK;
}

void mlp_value_index_free(mlp_value_index *index)
{
    for (mlp_match way = 0; way < MLP_MATCHES; way++) {
        word_table_free(&index->keys[way]);
    }
}

uint32_t mlp_find_value(const mlp_encoding *encoding, const mlp_value_index *index,
                        const char *cell, bool may_be_missing, size_t *respelled)
{
    uint32_t value = NO_WORD;
    for (mlp_match way = 0; way < MLP_MATCHES && value == NO_WORD; way++) {
        if (way == MLP_MATCH_NORMALIZED && may_be_missing && mlp_is_missing(encoding, cell)) {
            return MLP_MISSING_VALUE;
        }
        char buffer[NAME_KEY_BYTES];
        const text_span key = mlp_match_key(encoding, cell, way, buffer);
        value = word_table_find(&index->keys[way], key);
        *respelled += value < AMBIGUOUS_WORD && way != MLP_MATCH_TEXT &&
                      (way == MLP_MATCH_NUMBER || !cell_read_plain_number(key, &(double){0}));
    }
    return value == AMBIGUOUS_WORD ? NO_WORD : value;
}

static clml_status encode_date_cell(const mlp_column *column, const char *name, const char *cell,
                                    float *inputs, clml_error *error)
{
    double seconds = NAN;
    if (!cell_lacks_number(cell) && !mlp_read_date(&column->date, cell, &seconds)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "column '%s': '%s' is not written as in training, or as %s", name, cell,
                    column->date.kind == MLP_CLOCK ? "23:59" : "2024-01-31");
    }
    mlp_encode_date(column, seconds, inputs);
    return CLML_OK;
}

clml_status mlp_encode_row(const mlp_encoding *encoding, const char *const *cells, float *inputs,
                           clml_error *error)
{
    TRY(strings_count(&encoding->categories) ? text_check_feature(error) : CLML_OK);
    const bool had_commas = mlp_reading_mark(encoding, MLP_READING_DECIMAL_MARK) == ',';
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        const char *cell = cells[c] && !mlp_is_listed_missing(encoding, cells[c]) ? cells[c] : "";
        if (column->category_count) {
            const uint32_t found =
                mlp_find_value(encoding, mlp_column_index(encoding, c), cell, true, &(size_t){0});
            for (uint32_t k = 0; k < column->category_count; k++) {
                *inputs++ = (float)(k == found);
            }
            continue;
        }
        if (column->date.kind) {
            TRY(encode_date_cell(column, strings_get(&encoding->column_names, c), cell, inputs,
                                 error));
            inputs += column_width(column);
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
