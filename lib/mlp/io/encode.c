/* Learning a table's encoding from its training rows, and applying it. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

/* What the training rows show of a column. */
typedef struct column_stats {
    moments numbers;
    value_set categories;
} column_stats;

static clml_status add_to_stats(reader *in, size_t row, void *user)
{
    column_stats *stats = user;
    for (size_t c = 0; reader_is_training(in, row) && c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            double value;
            TRY(profile_read_number(in, row, c, &value));
            if (!isnan(value)) {
                moments_add(&stats[c].numbers, value);
            }
        } else if (role == CLML_COLUMN_CATEGORY) {
            TRY(values_add(in, row, c, &stats[c].categories));
        }
    }
    return CLML_OK;
}

/* Makes the column an input, unless it is empty in the training rows, or constant and not asked
 * for. */
static clml_status add_input(reader *in, size_t column, bool is_empty, bool is_constant,
                             bool *is_input)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    const char *name = reader_column_name(in, column);
    *is_input = !is_empty && (!is_constant || in->profiles[column].is_chosen);
    if (!*is_input) {
        described->role = is_empty ? CLML_COLUMN_MOSTLY_EMPTY : CLML_COLUMN_CONSTANT;
        return in->profiles[column].is_chosen
                   ? FAIL(in->error, CLML_ERROR_MALFORMED,
                          "column '%s' is empty in all training rows", name)
                   : CLML_OK;
    }
    described->is_constant = is_constant;
    /* A model finds its columns by name, so no other column may have this one's. */
    size_t found;
    TRY(in->sheet.has_header ? name_index_find(&in->columns, name, &found, in->error) : CLML_OK);
    TRY(columns_add(&in->features, column, in->error));
    return strings_add_text(&in->set->encoding.column_names, name, in->error);
}

static clml_status learn_number(reader *in, size_t column, const moments *seen)
{
    bool is_input;
    TRY(add_input(in, column, seen->count == 0, seen->low == seen->high, &is_input));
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
    TRY(add_input(in, column, count == 0, count == 1 && !values->has_missing, &is_input));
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
            (char)(in->set->info.has_decimal_comma
                       ? ','
                       : in->profiles[columns_get(&in->features, f)].mark);
    }
    for (size_t m = 0; m < MLP_READING_NAMES; m++) {
        TRY(strings_add(&in->set->encoding.reading, &marks[m], marks[m] != 0, in->error));
    }
    return strings_copy(&in->set->encoding.reading, &in->sheet.names, in->error);
}

static clml_status learn_encoding(reader *in, column_stats *stats)
{
    TRY(rows_visit(in, add_to_stats, stats));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            TRY(learn_number(in, c, &stats[c].numbers));
        } else if (role == CLML_COLUMN_CATEGORY) {
            TRY(learn_category(in, c, &stats[c].categories));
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
    g_auto(arena) memory = {0};
    column_stats *stats = arena_alloc(&memory, table_width(&in->sheet), sizeof *stats);
    TRY(arena_check(&memory, "the columns", in->error));
    const clml_status status = learn_encoding(in, stats);
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        values_free(&stats[c].categories);
    }
    return status;
}

typedef struct encoder {
    float *spare;      /* For other ranks' rows, which are checked and counted too. */
    const array *kept; /* size_t: columns of the sheet. */
    string_list *kept_validation;
} encoder;

static clml_status encode_number(reader *in, size_t row, size_t column, const mlp_column *how,
                                 float *input)
{
    double value;
    TRY(profile_read_number(in, row, column, &value));
    dataset_column(in->set, column)->filled_cells += isnan(value) != 0;
    *input = mlp_scale(how, isnan(value) ? how->fill : value);
    return CLML_OK;
}

static void encode_category(reader *in, size_t row, size_t column, const mlp_value_index *index,
                            float *inputs)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    const uint32_t value = values_find(in, row, column, index, &described->respelled_cells);
    if (value < MLP_MISSING_VALUE) {
        inputs[value] = 1;
    } else {
        ++*(value == MLP_MISSING_VALUE ? &described->filled_cells : &described->unseen_categories);
    }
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
        const size_t column = columns_get(&in->features, f);
        if (how[f].category_count) {
            encode_category(in, row, column, mlp_column_index(&in->set->encoding, f), input);
        } else {
            TRY(encode_number(in, row, column, &how[f], input));
        }
        input += size_max(how[f].category_count, 1);
    }
    string_list *cells = reader_is_training(in, row) ? &in->set->kept_cells : with->kept_validation;
    return own ? columns_copy_cells(&in->sheet, row - in->first_row, with->kept, cells, in->error)
               : CLML_OK;
}

clml_status encode_table(reader *in)
{
    mlp_encoding *encoding = &in->set->encoding;
    TRY(in->model ? CLML_OK : learn_columns(in));
    if (!in->model || in->model->keeps_case != encoding->keeps_case) {
        TRY(mlp_encoding_index(encoding, in->error));
    }
    TRY(dataset_allocate_inputs(in->set, mlp_encoding_width(encoding), in->error));
    for (size_t f = 0; f < in->features.count; f++) {
        dataset_column(in->set, columns_get(&in->features, f))->category_count =
            ((const mlp_column *)encoding->columns.items)[f].category_count;
    }
    g_auto(array) kept = {0};
    TRY(columns_find(&in->columns, in->options.keep_columns, &kept, in->error));
    TRY(columns_name(&in->sheet, &kept, &in->set->kept_names, in->error));
    float *spare = arena_alloc(&in->memory, in->set->info.input_count, sizeof *spare);
    TRY(arena_check(&in->memory, "the columns", in->error));
    g_auto(string_list) kept_validation = {0};
    TRY(rows_visit(in, encode_row, &(encoder){spare, &kept, &kept_validation}));
    return strings_copy(&in->set->kept_cells, &kept_validation, in->error);
}
