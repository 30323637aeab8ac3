/* Learning a table's encoding from its training rows, and applying it. */
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "io/cell.h"
#include "mlp/input/reader.h"

/* By value, "+1", "1" and "1.0" have one key, which is written to `buffer`. */
static text_span key_of(const char *cell, bool by_value, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
    const text_span text = span_trim(span_of(cell));
    double value;
    if (by_value && field_read_number(text, &value) && fabs(value) <= UINT32_MAX) {
        return span_of(g_ascii_dtostr(buffer, G_ASCII_DTOSTR_BUF_SIZE, value + 0.0));
    }
    return text;
}

uint32_t values_find(const word_table *index, const char *cell, bool by_value)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    return word_table_find(index, key_of(cell, by_value, buffer));
}

clml_status values_index(reader *in, const string_list *values, size_t first, size_t count,
                         bool by_value, word_table *index)
{
    for (size_t v = 0; v < count; v++) {
        char buffer[G_ASCII_DTOSTR_BUF_SIZE];
        TRY(word_table_add(index, key_of(strings_get(values, first + v), by_value, buffer),
                           (uint32_t)v, in->error));
    }
    return CLML_OK;
}

/* Numbers by size, then words by their bytes. */
static int compare_values(const void *a, const void *b)
{
    const text_span *left = a;
    const text_span *right = b;
    double x;
    double y;
    x = field_read_number(*left, &x) ? x : INFINITY;
    y = field_read_number(*right, &y) ? y : INFINITY;
    return x != y ? (x > y) - (x < y) : strcmp(left->start, right->start);
}

static clml_status note_value(reader *in, size_t column, const char *cell, bool by_value,
                              word_table *seen, array *found)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    const text_span key = key_of(cell, by_value, buffer);
    if (cell_is_missing(cell) || word_table_find(seen, key) != NO_WORD) {
        return CLML_OK;
    }
    if (found->count == CLML_DATASET_MAX_CATEGORIES) {
        return FAIL(in->error, CLML_ERROR_LIMIT,
                    "column '%s' is past the limit of %d categories or classes",
                    reader_column_name(in, column), CLML_DATASET_MAX_CATEGORIES);
    }
    text_span *slot = array_append(found, 1, sizeof *slot);
    if (!slot) {
        return FAIL_MEMORY(in->error, "the categories");
    }
    *slot = span_trim(span_of(cell));
    return word_table_add(seen, key, 0, in->error);
}

clml_status values_collect(reader *in, size_t column, const size_t *rows, size_t count,
                           bool by_value, string_list *values)
{
    word_table seen = {0};
    array found = {0};
    clml_status status = CLML_OK;
    for (size_t r = 0; r < count && status == CLML_OK; r++) {
        status = note_value(in, column, table_cell(&in->sheet, rows ? rows[r] : r, column),
                            by_value, &seen, &found);
    }
    text_span *spans = found.items;
    if (spans) {
        qsort(spans, found.count, sizeof *spans, compare_values);
    }
    for (size_t v = 0; spans && v < found.count && status == CLML_OK; v++) {
        status = strings_add(values, spans[v].start, span_length(spans[v]), in->error);
    }
    word_table_free(&seen);
    free(spans);
    return status;
}

/* Leaves out a column that the training rows cannot teach anything about, unless it was asked for.
 */
static clml_status admit(reader *in, size_t column, bool is_empty, bool is_constant, bool *is_input)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    const char *name = reader_column_name(in, column);
    *is_input = !is_empty && (!is_constant || in->surveys[column].is_chosen);
    if (!*is_input) {
        described->role = is_empty ? CLML_COLUMN_MOSTLY_EMPTY : CLML_COLUMN_CONSTANT;
        return in->surveys[column].is_chosen
                   ? FAIL(in->error, CLML_ERROR_MALFORMED,
                          "column '%s' is empty in all training rows", name)
                   : CLML_OK;
    }
    described->is_constant = is_constant;
    /* A model finds its columns by name, so no other column may have this one's. */
    size_t found;
    TRY(in->sheet.has_header ? table_find_column(&in->sheet, name, &found, in->error) : CLML_OK);
    TRY(reader_add_index(in, &in->features, column));
    return strings_add(&in->set->encoding.column_names, name, strlen(name), in->error);
}

static clml_status learn_number(reader *in, size_t column)
{
    moments seen = {0};
    for (size_t r = 0; r < dataset_training_rows(in->set); r++) {
        double value;
        TRY(survey_read_number(in, in->order[r], column, &value));
        if (!isnan(value)) {
            moments_add(&seen, value);
        }
    }
    bool is_input;
    TRY(admit(in, column, seen.count == 0, seen.low == seen.high, &is_input));
    return is_input ? scaling_add_column(&in->set->encoding.columns, &seen,
                                         reader_scaling(in, SCALING_INPUT), in->error)
                    : CLML_OK;
}

static clml_status learn_category(reader *in, size_t column, string_list *values)
{
    mlp_encoding *encoding = &in->set->encoding;
    TRY(values_collect(in, column, in->order, dataset_training_rows(in->set), false, values));
    /* A column of "yes" and blanks has two values. */
    bool has_gaps = false;
    for (size_t r = 0; r < dataset_training_rows(in->set) && !has_gaps; r++) {
        has_gaps = cell_is_missing(table_cell(&in->sheet, in->order[r], column));
    }
    bool is_input;
    TRY(admit(in, column, strings_count(values) == 0, strings_count(values) == 1 && !has_gaps,
              &is_input));
    if (!is_input) {
        return CLML_OK;
    }
    TRY(scaling_add_column(&encoding->columns, &(moments){0}, SCALING_NONE, in->error));
    ((mlp_column *)encoding->columns.items)[encoding->columns.count - 1].category_count =
        strings_count(values);
    return strings_copy(&encoding->categories, values, in->error);
}

static clml_status record_reading(reader *in)
{
    char marks[MLP_READING_NAMES] = {[MLP_READING_DELIMITER] = in->sheet.delimiter,
                                     [MLP_READING_HEADER] = in->sheet.has_header ? 'y' : '\0'};
    for (size_t f = 0; f < in->features.count && !marks[MLP_READING_DECIMAL_MARK]; f++) {
        marks[MLP_READING_DECIMAL_MARK] =
            (char)(in->set->info.has_decimal_comma ? ','
                                                   : in->surveys[index_at(&in->features, f)].mark);
    }
    for (size_t m = 0; m < MLP_READING_NAMES; m++) {
        TRY(strings_add(&in->set->encoding.reading, &marks[m], marks[m] != 0, in->error));
    }
    return strings_copy(&in->set->encoding.reading, &in->sheet.names, in->error);
}

static clml_status learn_columns(reader *in)
{
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            TRY(learn_number(in, c));
        } else if (role == CLML_COLUMN_CATEGORY) {
            string_list values = {0};
            const clml_status status = learn_category(in, c, &values);
            strings_free(&values);
            TRY(status);
        }
    }
    if (in->features.count == 0) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "no column is of use as an input; name the features");
    }
    return record_reading(in);
}

/* `input` is the column's first in the first row. */
static clml_status encode_numbers(reader *in, size_t column, const mlp_column *how, float *input)
{
    for (size_t r = 0; r < in->set->info.row_count; r++) {
        double value;
        TRY(survey_read_number(in, in->order[r], column, &value));
        dataset_column(in->set, column)->filled_cells += isnan(value) != 0;
        input[r * in->set->info.input_count] = mlp_scale(how, isnan(value) ? how->fill : value);
    }
    return CLML_OK;
}

static clml_status encode_categories(reader *in, size_t column, size_t first, size_t count,
                                     float *input)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    described->category_count = count;
    word_table index = {0};
    const clml_status status =
        values_index(in, &in->set->encoding.categories, first, count, false, &index);
    for (size_t r = 0; r < in->set->info.row_count && status == CLML_OK; r++) {
        const char *cell = table_cell(&in->sheet, in->order[r], column);
        const uint32_t value = values_find(&index, cell, false);
        if (value != NO_WORD) {
            input[r * in->set->info.input_count + value] = 1;
        } else {
            ++*(cell_is_missing(cell) ? &described->filled_cells : &described->unseen_categories);
        }
    }
    word_table_free(&index);
    return status;
}

static clml_status keep_cells(reader *in, array *kept)
{
    for (size_t k = 0; k < in->options.keep_columns.count; k++) {
        size_t column;
        TRY(table_find_column(&in->sheet, in->options.keep_columns.items[k], &column, in->error));
        TRY(reader_add_index(in, kept, column));
        const char *name = reader_column_name(in, column);
        TRY(strings_add(&in->set->kept_names, name, strlen(name), in->error));
    }
    for (size_t r = 0; r < in->set->info.row_count; r++) {
        for (size_t k = 0; k < kept->count; k++) {
            const char *cell = table_cell(&in->sheet, in->order[r], index_at(kept, k));
            TRY(strings_add(&in->set->kept_cells, cell, strlen(cell), in->error));
        }
    }
    return CLML_OK;
}

clml_status encode_table(reader *in)
{
    if (!in->model) {
        TRY(learn_columns(in));
    }
    const mlp_encoding *encoding = &in->set->encoding;
    TRY(dataset_allocate_inputs(in->set, mlp_encoding_width(encoding), in->error));
    float *input = (float *)in->set->info.inputs;
    size_t first_category = 0;
    for (size_t f = 0; f < in->features.count; f++) {
        const mlp_column *how = (const mlp_column *)encoding->columns.items + f;
        const size_t column = index_at(&in->features, f);
        TRY(how->category_count
                ? encode_categories(in, column, first_category, how->category_count, input)
                : encode_numbers(in, column, how, input));
        first_category += how->category_count;
        input += in->set->info.row_count ? size_max(how->category_count, 1) : 0;
    }
    array kept = {0};
    const clml_status status = keep_cells(in, &kept);
    free(kept.items);
    return status;
}
