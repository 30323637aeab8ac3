/* Learning a table's encoding from its training rows, and applying it. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/io/reader.h"

/* What the training rows show of a column. */
typedef struct lesson {
    moments numbers;
    value_set categories;
} lesson;

static clml_status study_row(reader *in, size_t row, void *user)
{
    lesson *lessons = user;
    for (size_t c = 0; reader_is_training(in, row) && c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            double value;
            TRY(survey_read_number(in, row, c, &value));
            if (!isnan(value)) {
                moments_add(&lessons[c].numbers, value);
            }
        } else if (role == CLML_COLUMN_CATEGORY) {
            TRY(values_note(in, row, c, &lessons[c].categories));
        }
    }
    return CLML_OK;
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
    TRY(in->sheet.has_header ? table_index_find(&in->columns, name, &found, in->error) : CLML_OK);
    TRY(reader_add_index(in, &in->features, column));
    return strings_add(&in->set->encoding.column_names, name, strlen(name), in->error);
}

static clml_status learn_number(reader *in, size_t column, const moments *seen)
{
    bool is_input;
    TRY(admit(in, column, seen->count == 0, seen->low == seen->high, &is_input));
    return is_input ? scaling_add_column(&in->set->encoding.columns, seen,
                                         reader_scaling(in, SCALING_INPUT), in->error)
                    : CLML_OK;
}

static clml_status learn_category(reader *in, size_t column, const value_set *values)
{
    mlp_encoding *encoding = &in->set->encoding;
    const size_t count = values->count;
    bool is_input;
    /* A column of "yes" and blanks has two values. */
    TRY(admit(in, column, count == 0, count == 1 && !values->has_gaps, &is_input));
    if (!is_input) {
        dataset_column(in->set, column)->respelled_cells = values_respelled(values);
        return CLML_OK;
    }
    TRY(scaling_add_column(&encoding->columns, &(moments){0}, SCALING_NONE, in->error));
    ((mlp_column *)encoding->columns.items)[encoding->columns.count - 1].category_count = count;
    return values_sort(in, values, &encoding->categories);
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

static clml_status learn_lessons(reader *in, lesson *lessons)
{
    TRY(rows_visit(in, study_row, lessons));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            TRY(learn_number(in, c, &lessons[c].numbers));
        } else if (role == CLML_COLUMN_CATEGORY) {
            TRY(learn_category(in, c, &lessons[c].categories));
        }
    }
    if (in->features.count == 0) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "no column is of use as an input; name the features (--features)");
    }
    return record_reading(in);
}

static clml_status learn_columns(reader *in)
{
    lesson *lessons = calloc(table_width(&in->sheet), sizeof *lessons);
    if (!lessons) {
        return FAIL_MEMORY(in->error, "the columns");
    }
    const clml_status status = learn_lessons(in, lessons);
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        values_free(&lessons[c].categories);
    }
    free(lessons);
    return status;
}

typedef struct encoder {
    value_index *categories; /* For each feature. */
    float *spare;            /* For other ranks' rows, which are checked and counted too. */
    array kept;              /* size_t: columns of the sheet. */
    string_list kept_validation;
} encoder;

static clml_status encode_number(reader *in, size_t row, size_t column, const mlp_column *how,
                                 float *input)
{
    double value;
    TRY(survey_read_number(in, row, column, &value));
    dataset_column(in->set, column)->filled_cells += isnan(value) != 0;
    *input = mlp_scale(how, isnan(value) ? how->fill : value);
    return CLML_OK;
}

static void encode_category(reader *in, size_t row, size_t column, const value_index *index,
                            float *inputs)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    const uint32_t value = values_find(in, row, column, index, &described->respelled_cells);
    if (value < MISSING_VALUE) {
        inputs[value] = 1;
    } else {
        ++*(value == MISSING_VALUE ? &described->filled_cells : &described->unseen_categories);
    }
}

static clml_status keep_cells(reader *in, size_t row, encoder *with)
{
    string_list *cells =
        reader_is_training(in, row) ? &in->set->kept_cells : &with->kept_validation;
    for (size_t k = 0; k < with->kept.count; k++) {
        const char *cell = table_cell(&in->sheet, row - in->first_row, index_at(&with->kept, k));
        TRY(strings_add(cells, cell, strlen(cell), in->error));
    }
    return CLML_OK;
}

static clml_status encode_row(reader *in, size_t row, void *user)
{
    encoder *with = user;
    if (in->places[row] == NO_PLACE) {
        return CLML_OK;
    }
    float *own = dataset_own_inputs(in->set, in->places[row]);
    float *input = own ? own : with->spare;
    const mlp_column *how = in->set->encoding.columns.items;
    for (size_t f = 0; f < in->features.count; f++) {
        const size_t column = index_at(&in->features, f);
        if (how[f].category_count) {
            encode_category(in, row, column, &with->categories[f], input);
        } else {
            TRY(encode_number(in, row, column, &how[f], input));
        }
        input += size_max(how[f].category_count, 1);
    }
    return own ? keep_cells(in, row, with) : CLML_OK;
}

static clml_status encode_rows(reader *in, encoder *with)
{
    const mlp_encoding *encoding = &in->set->encoding;
    size_t first = 0;
    for (size_t f = 0; f < in->features.count; f++) {
        const size_t count = ((const mlp_column *)encoding->columns.items)[f].category_count;
        dataset_column(in->set, index_at(&in->features, f))->category_count = count;
        TRY(values_index(in, &encoding->categories, first, count, &with->categories[f]));
        first += count;
    }
    for (size_t k = 0; k < in->options.keep_columns.count; k++) {
        size_t column;
        TRY(table_index_find(&in->columns, in->options.keep_columns.items[k], &column, in->error));
        TRY(reader_add_index(in, &with->kept, column));
        const char *name = reader_column_name(in, column);
        TRY(strings_add(&in->set->kept_names, name, strlen(name), in->error));
    }
    TRY(rows_visit(in, encode_row, with));
    return strings_copy(&in->set->kept_cells, &with->kept_validation, in->error);
}

clml_status encode_table(reader *in)
{
    if (!in->model) {
        TRY(learn_columns(in));
    }
    TRY(dataset_allocate_inputs(in->set, mlp_encoding_width(&in->set->encoding), in->error));
    encoder with = {.categories = calloc(in->features.count, sizeof *with.categories),
                    .spare = calloc(in->set->info.input_count, sizeof *with.spare)};
    const clml_status status = with.categories && with.spare
                                   ? encode_rows(in, &with)
                                   : FAIL_MEMORY(in->error, "the columns");
    for (size_t f = 0; with.categories && f < in->features.count; f++) {
        values_index_free(&with.categories[f]);
    }
    free(with.categories);
    free(with.spare);
    free(with.kept.items);
    strings_free(&with.kept_validation);
    return status;
}
