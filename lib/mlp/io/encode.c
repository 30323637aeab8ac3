/* Learning a table's encoding from its training rows, and applying it. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/io/reader.h"

/* What the training rows show of a column. */
typedef struct column_stats {
    moments numbers;
    value_set categories;
    array times; /* double */
} column_stats;

static void add_numbers(const reader *in, const row_block *block, size_t column, moments *seen)
{
    double values[BLOCK_ROWS];
    numbers_read(in, block, column, values);
    dataset_measure(in->set, in->places + block->first_row, block->count, values, seen);
}

static clml_status add_times(const reader *in, const row_block *block, size_t column, array *times,
                             clml_error *error)
{
    double seconds[BLOCK_ROWS];
    dates_read(in, block, column, seconds);
    size_t count = 0;
    for (size_t r = 0; r < block->count; r++) {
        seconds[count] = seconds[r];
        count += !isnan(seconds[r]) && reader_is_training(in, block->first_row + r);
    }
    return array_add(times, seconds, count, sizeof *seconds) ? CLML_OK
                                                             : FAIL_MEMORY(error, "the dates");
}

/* Each column's rows come in the file's order, so its sums do not depend on blocks or threads. */
static clml_status add_to_stats(reader *in, const row_block *block, size_t column, void *user,
                                clml_error *error)
{
    column_stats *stats = (column_stats *)user + column;
    const clml_column_role role = dataset_column(in->set, column)->role;
    if (role == CLML_COLUMN_NUMBER) {
        add_numbers(in, block, column, &stats->numbers);
    } else if (role == CLML_COLUMN_DATE_INPUT) {
        TRY(add_times(in, block, column, &stats->times, error));
    } else if (role == CLML_COLUMN_CATEGORY) {
        bool is_training[BLOCK_ROWS];
        for (size_t r = 0; r < block->count; r++) {
            is_training[r] = reader_is_training(in, block->first_row + r);
        }
        TRY(values_add(in, block, column, is_training, &stats->categories, error));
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

/* A date is scaled even if numbers are not: seconds are no unit that the user chose. */
static clml_status learn_date(reader *in, size_t column, const array *times)
{
    mlp_date date = in->profiles[column].date;
    double *seconds = times->items;
    if (times->count > 0) {
        mlp_learn_date(seconds, times->count, &date);
    }
    for (size_t i = 0; i < times->count; i++) {
        seconds[i] = CLAMP(seconds[i], date.first, date.last);
    }
    moments seen = {0};
    moments_add_all(&seen, seconds, times->count);
    bool is_input;
    TRY(add_input(in, column, seen.count == 0, seen.low == seen.high, &is_input));
    if (is_input) {
        array *columns = &in->set->encoding.columns;
        TRY(scaling_add_column(columns, &seen, SCALING_INPUT, in->error));
        ((mlp_column *)columns->items)[columns->count - 1].date = date;
    }
    return CLML_OK;
}

static clml_status learn_category(reader *in, size_t column, const value_set *values)
{
    mlp_encoding *encoding = &in->set->encoding;
    const size_t count = values->count;
    TRY(values_check_limit(in, column, values));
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

static clml_status list_columns(const reader *in, clml_column_role role, array *columns)
{
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        TRY(dataset_column(in->set, c)->role == role ? columns_add(columns, c, in->error)
                                                     : CLML_OK);
    }
    return CLML_OK;
}

static clml_status learn_encoding(reader *in, column_stats *stats)
{
    g_auto(array) inputs = {0};
    TRY(list_columns(in, CLML_COLUMN_NUMBER, &inputs));
    TRY(list_columns(in, CLML_COLUMN_CATEGORY, &inputs));
    TRY(list_columns(in, CLML_COLUMN_DATE_INPUT, &inputs));
    rows_narrow_next_pass(in, &inputs);
    TRY(rows_visit_columns(in, table_width(&in->sheet), add_to_stats, stats));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role == CLML_COLUMN_NUMBER) {
            TRY(learn_number(in, c, &stats[c].numbers));
        } else if (role == CLML_COLUMN_DATE_INPUT) {
            TRY(learn_date(in, c, &stats[c].times));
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
        array_free(&stats[c].times);
    }
    return status;
}

/* Where a block's rows go. Other ranks' rows are counted too, but have no inputs here. */
typedef struct row_outputs {
    bool is_used[BLOCK_ROWS];
    float *inputs[BLOCK_ROWS];
    bool is_counted;
} row_outputs;

static void encode_numbers(reader *in, const row_block *block, size_t feature,
                           const row_outputs *to, size_t input)
{
    const size_t column = columns_get(&in->features, feature);
    const mlp_column how = *column_at(&in->set->encoding.columns, feature);
    double values[BLOCK_ROWS];
    numbers_read(in, block, column, values);
    size_t filled = 0;
    for (size_t r = 0; r < block->count; r++) {
        if (isnan(values[r])) {
            values[r] = how.fill;
            filled += to->is_used[r];
        }
        if (to->inputs[r]) {
            to->inputs[r][input] = mlp_scale(&how, values[r]);
        }
    }
    reader_count(&dataset_column(in->set, column)->filled_cells, to->is_counted ? filled : 0);
}

static void encode_dates(reader *in, const row_block *block, size_t feature, const row_outputs *to,
                         size_t input)
{
    const size_t column = columns_get(&in->features, feature);
    double seconds[BLOCK_ROWS];
    dates_read(in, block, column, seconds);
    size_t filled = 0;
    for (size_t r = 0; r < block->count; r++) {
        filled += isnan(seconds[r]) && to->is_used[r];
        if (to->inputs[r]) {
            mlp_encode_date(column_at(&in->set->encoding.columns, feature), seconds[r],
                            to->inputs[r] + input);
        }
    }
    reader_count(&dataset_column(in->set, column)->filled_cells, to->is_counted ? filled : 0);
}

static void encode_categories(reader *in, const row_block *block, size_t feature,
                              const row_outputs *to, size_t input)
{
    const size_t column = columns_get(&in->features, feature);
    uint32_t values[BLOCK_ROWS];
    const size_t respelled = values_find(in, block, column, to->is_used,
                                         mlp_column_index(&in->set->encoding, feature), values);
    size_t filled = 0;
    size_t unseen = 0;
    for (size_t r = 0; r < block->count; r++) {
        if (to->is_used[r] && values[r] >= MLP_MISSING_VALUE) {
            ++*(values[r] == MLP_MISSING_VALUE ? &filled : &unseen);
        } else if (to->inputs[r]) {
            to->inputs[r][input + values[r]] = 1;
        }
    }
    if (!to->is_counted) {
        return;
    }
    clml_dataset_column *described = dataset_column(in->set, column);
    reader_count(&described->respelled_cells, respelled);
    reader_count(&described->filled_cells, filled);
    reader_count(&described->unseen_categories, unseen);
}

static void encode_columns(reader *in, const row_block *block, const row_outputs *to)
{
    for (size_t f = 0, input = 0; f < in->features.count; f++) {
        const mlp_column *how = column_at(&in->set->encoding.columns, f);
        (how->date.kind        ? encode_dates
         : how->category_count ? encode_categories
                               : encode_numbers)(in, block, f, to, input);
        input += column_width(how);
    }
}

void encode_training_rows(reader *in, const row_block *block, float *inputs, size_t width)
{
    row_outputs to = {0};
    for (size_t r = 0; r < block->count; r++) {
        to.is_used[r] = reader_is_training(in, block->first_row + r);
        to.inputs[r] = to.is_used[r] ? inputs + in->places[block->first_row + r] * width : NULL;
    }
    encode_columns(in, block, &to);
}

static clml_status encode_block(reader *in, const row_block *block, size_t thread, void *user,
                                clml_error *error)
{
    (void)thread;
    (void)user;
    (void)error;
    row_outputs to;
    for (size_t r = 0; r < block->count; r++) {
        const uint32_t place = in->places[block->first_row + r];
        to.is_used[r] = place != NO_PLACE;
        to.inputs[r] = dataset_own_inputs(in->set, place);
    }
    to.is_counted = true;
    encode_columns(in, block, &to);
    return CLML_OK;
}

typedef struct cell_keeper {
    array columns; /* size_t */
    string_list validation;
} cell_keeper;

static clml_status keep_block(reader *in, const row_block *block, size_t thread, void *user,
                              clml_error *error)
{
    (void)thread;
    cell_keeper *kept = user;
    for (size_t r = 0; r < block->count; r++) {
        const size_t row = block->first_row + r;
        string_list *list = reader_is_training(in, row) ? &in->set->kept_cells : &kept->validation;
        const bool is_own = dataset_own_inputs(in->set, in->places[row]) != NULL;
        for (size_t k = 0; is_own && k < kept->columns.count; k++) {
            const cell_run cells = block_column(block, columns_get(&kept->columns, k));
            char buffer[CELL_TEXT_BYTES];
            TRY(strings_add_text(list, cells_text(&cells, r, buffer), error));
        }
    }
    return CLML_OK;
}

static clml_status gather_kept(reader *in, cell_keeper *kept)
{
    TRY(columns_find(&in->columns, in->options.keep_columns, &kept->columns, in->error));
    TRY(columns_name(&in->sheet, &kept->columns, &in->set->kept_names, in->error));
    if (kept->columns.count > 0) {
        rows_narrow_next_pass(in, &kept->columns);
        TRY(rows_visit_blocks(in, 1, keep_block, kept));
    }
    return strings_copy(&in->set->kept_cells, &kept->validation, in->error);
}

static clml_status keep_cells(reader *in)
{
    cell_keeper kept = {0};
    const clml_status status = gather_kept(in, &kept);
    free(kept.columns.items);
    strings_free(&kept.validation);
    return status;
}

clml_status encode_table(reader *in)
{
    mlp_encoding *encoding = &in->set->encoding;
    g_auto(array) categorical = {0};
    TRY(list_columns(in, CLML_COLUMN_CATEGORY, &categorical));
    TRY(rows_keep_spellings(in, &categorical));
    TRY(in->model ? CLML_OK : learn_columns(in));
    if (!in->model || in->model->keeps_case != encoding->keeps_case) {
        TRY(mlp_encoding_index(encoding, in->error));
    }
    TRY(in->model ? CLML_OK : cycles_drop_idle(in));
    TRY(dataset_allocate_inputs(in->set, mlp_encoding_width(encoding), in->error));
    for (size_t f = 0; f < in->features.count; f++) {
        dataset_column(in->set, columns_get(&in->features, f))->category_count =
            ((const mlp_column *)encoding->columns.items)[f].category_count;
    }
    TRY(keep_cells(in));
    in->is_last_pass = !in->options.folds;
    rows_narrow_next_pass(in, &in->features);
    return rows_visit_blocks(in, rows_threads(in), encode_block, NULL);
}
