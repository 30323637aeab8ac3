/* Which columns of a table are targets, inputs or neither: by the options or by their cells. */
#include "core/error.h"
#include "mlp/io/reader.h"

clml_status roles_choose(reader *in, size_t column, clml_column_role role)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    if (in->profiles[column].is_chosen && (described->role != role || role == CLML_COLUMN_TARGET)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "column '%s' cannot be both %s and %s",
                    reader_column_name(in, column), clml_column_role_name(described->role),
                    clml_column_role_name(role));
    }
    described->role = role;
    in->profiles[column].is_chosen = true;
    return role == CLML_COLUMN_TARGET ? columns_add(&in->targets, column, in->error) : CLML_OK;
}

clml_status roles_choose_named(reader *in, clml_names names, clml_column_role role)
{
    for (size_t n = 0; n < names.count; n++) {
        size_t column;
        TRY(name_index_find(&in->columns, names.items[n], &column, in->error));
        TRY(roles_choose(in, column, role));
    }
    return CLML_OK;
}

static clml_status choose_features(reader *in)
{
    const clml_names names = in->options.feature_columns;
    for (size_t n = 0; n < names.count; n++) {
        size_t c;
        TRY(name_index_find(&in->columns, names.items[n], &c, in->error));
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (!in->profiles[c].is_chosen || !role_is_input(role)) {
            TRY(roles_choose(in, c,
                             infer_column_role(in, c) == CLML_COLUMN_DATE ? CLML_COLUMN_DATE_INPUT
                             : profile_is_numeric(&in->profiles[c])       ? CLML_COLUMN_NUMBER
                                                                          : CLML_COLUMN_CATEGORY));
        }
    }
    return CLML_OK;
}

/* The target is the column with one of TARGET_WORDS as its name. Else it is the only category, if
 * that is last, or first among columns that numbers name. If there is no category, it is the last.
 * In ARFF it is the last column, as for Weka. */
static clml_status choose_evident_target(reader *in)
{
    size_t named = 0;
    size_t categories = 0;
    size_t last_named = 0;
    size_t last_category = 0;
    size_t first = SIZE_MAX;
    size_t last = SIZE_MAX;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = infer_column_role(in, c);
        char buffer[NAME_KEY_BYTES];
        if (!in->profiles[c].is_chosen &&
            span_is_listed(name_key(reader_column_name(in, c), buffer), TARGET_WORDS)) {
            named++;
            last_named = c;
        }
        if (!in->profiles[c].is_chosen && role <= CLML_COLUMN_CATEGORY) {
            first = size_min(first, c);
            last = c;
            categories += role == CLML_COLUMN_CATEGORY;
            last_category = role == CLML_COLUMN_CATEGORY ? c : last_category;
        }
    }
    const size_t final = table_width(&in->sheet) - 1;
    if (named != 1 && in->set->info.format == CLML_DATASET_ARFF && !in->profiles[final].is_chosen) {
        named = 1;
        last_named = final;
    }
    const bool is_at_end =
        categories == 1 &&
        (last_category == last ||
         (last_category == first &&
          cell_read_plain_number(span_of(reader_column_name(in, last)), &(double){0})));
    if (named > 1 || (!named && (last == SIZE_MAX || (categories && !is_at_end)))) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "it is not evident which column to predict; name the target (--target), "
                    "such as '%s'",
                    reader_column_name(in, categories ? last_category : final));
    }
    in->set->info.is_target_inferred = true;
    const size_t unnamed = categories ? last_category : last;
    return roles_choose(in, named ? last_named : unnamed, CLML_COLUMN_TARGET);
}

/* No fold is tested on a group that it was trained on, so the column is of no use as an input. */
static clml_status ignore_group(reader *in)
{
    if (!in->options.group_column) {
        return CLML_OK;
    }
    size_t column;
    TRY(name_index_find(&in->columns, in->options.group_column, &column, in->error));
    return in->profiles[column].is_chosen ? CLML_OK : roles_choose(in, column, CLML_COLUMN_IGNORED);
}

static clml_status choose_for_training(reader *in)
{
    if (table_width(&in->sheet) < 2 && (in->frame || reader_is_named(in))) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "the table has one column, and needs an input and a target");
    }
    if (table_width(&in->sheet) < 2) {
        return FAIL(
            in->error, CLML_ERROR_MALFORMED,
            "the table has one column; if its cells are not separated by commas, semicolons, "
            "tabs or spaces, name the delimiter (--delimiter)");
    }
    TRY(roles_choose_named(in, in->options.target_columns, CLML_COLUMN_TARGET));
    TRY(roles_choose_named(in, in->options.ignore_columns, CLML_COLUMN_IGNORED));
    TRY(roles_choose_named(in, in->options.numeric_columns, CLML_COLUMN_NUMBER));
    TRY(roles_choose_named(in, in->options.categorical_columns, CLML_COLUMN_CATEGORY));
    TRY(roles_choose_named(in, in->options.date_columns, CLML_COLUMN_DATE_INPUT));
    TRY(choose_features(in));
    TRY(ignore_group(in));
    if (in->targets.count == 0) {
        TRY(choose_evident_target(in));
    }
    for (size_t c = 0; c < table_width(&in->sheet) && !in->options.feature_columns.count; c++) {
        if (!in->profiles[c].is_chosen) {
            dataset_column(in->set, c)->role = infer_column_role(in, c);
        }
    }
    return CLML_OK;
}

static clml_status list_missing_cells(reader *in)
{
    const clml_names given = in->options.missing_cells;
    string_list *missing = &in->set->encoding.missing;
    if (given.count > 0) {
        strings_truncate(missing, 0);
    }
    for (size_t m = 0; m < given.count; m++) {
        const text_span text = span_trim(span_of(given.items[m]));
        TRY(strings_add_span(missing, text, in->error));
    }
    return CLML_OK;
}

static clml_status hold_used_columns(reader *in)
{
    g_auto(array) used = {0};
    TRY(columns_find(&in->columns, in->options.keep_columns, &used, in->error));
    TRY(folds_find_column(in, &used));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role_is_input(role) || role == CLML_COLUMN_TARGET) {
            TRY(columns_add(&used, c, in->error));
        }
    }
    return rows_hold_only(in, &used);
}

/* A column without cells seems empty, but must not be left out unasked. */
static clml_status check_frame_columns(reader *in)
{
    g_auto(array) needed = {0};
    TRY(columns_find(&in->columns, in->options.keep_columns, &needed, in->error));
    TRY(folds_find_column(in, &needed));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (role != CLML_COLUMN_IGNORED && role != CLML_COLUMN_IDENTIFIER) {
            TRY(columns_add(&needed, c, in->error));
        }
    }
    for (size_t i = 0; i < needed.count; i++) {
        TRY(arrow_table_check_column(in->frame, columns_get(&needed, i),
                                     "ignore it, or make plain columns of it", in->error));
    }
    return CLML_OK;
}

clml_status roles_read(reader *in)
{
    TRY(list_missing_cells(in));
    TRY(csv_read(in));
    TRY(in->frame || reader_is_named(in) ? CLML_OK : totals_leave_out(in));
    TRY(dataset_check_shape(in->row_count, table_width(&in->sheet), in->error));
    if (in->row_count == 0 && !in->model) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the table has no rows below its header");
    }
    TRY(profile_sheet(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        TRY(dataset_add_column(in->set, reader_column_name(in, c), CLML_COLUMN_IGNORED, in->error));
    }
    TRY(in->model ? model_columns_match(in) : choose_for_training(in));
    TRY(dates_choose_inputs(in));
    TRY(in->frame ? check_frame_columns(in) : CLML_OK);
    return hold_used_columns(in);
}
