/* Which columns of a table are targets, inputs or neither: by the options, a model, or their cells.
 */
#include "core/error.h"
#include "mlp/input/reader.h"

static const char *const TARGET_NAMES[] = {"target", "label", "class", "outcome"};

static clml_status add_likely_names(reader *in, string_list *likely)
{
    const clml_names lists[] = {in->options.target_columns,  in->options.feature_columns,
                                in->options.ignore_columns,  in->options.keep_columns,
                                in->options.numeric_columns, in->options.categorical_columns};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        for (size_t n = 0; n < lists[l].count; n++) {
            const char *name = lists[l].items[n];
            size_t position;
            if (*name && !field_read_count(span_of(name), &position)) {
                TRY(strings_add(likely, name, strlen(name), in->error));
            }
        }
    }
    if (in->model && mlp_reading_mark(in->model, MLP_READING_HEADER)) {
        TRY(strings_copy(likely, &in->model->column_names, in->error));
    }
    return CLML_OK;
}

static clml_status parse(reader *in, const char *text)
{
    static const table_header HEADERS[] = {TABLE_HEADER_INFER, TABLE_HEADER_YES, TABLE_HEADER_NO};
    string_list likely = {0};
    const table_options options = {(char)in->options.delimiter, HEADERS[in->options.header],
                                   &likely};
    clml_status status = add_likely_names(in, &likely);
    if (status == CLML_OK) {
        status = table_parse(text, &options, &in->sheet, in->error);
    }
    strings_free(&likely);
    in->row_count = table_height(&in->sheet);
    in->set->info.has_header = in->sheet.has_header;
    in->set->info.delimiter = in->sheet.delimiter;
    return status;
}

static clml_status choose(reader *in, size_t column, clml_column_role role)
{
    clml_dataset_column *described = dataset_column(in->set, column);
    if (in->surveys[column].is_chosen && (described->role != role || role == CLML_COLUMN_TARGET)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "column '%s' cannot be both %s and %s",
                    reader_column_name(in, column), clml_column_role_name(described->role),
                    clml_column_role_name(role));
    }
    described->role = role;
    in->surveys[column].is_chosen = true;
    return role == CLML_COLUMN_TARGET ? reader_add_index(in, &in->targets, column) : CLML_OK;
}

static clml_status choose_named(reader *in, clml_names names, clml_column_role role)
{
    for (size_t n = 0; n < names.count; n++) {
        size_t column;
        TRY(table_find_column(&in->sheet, names.items[n], &column, in->error));
        TRY(choose(in, column, role));
    }
    return CLML_OK;
}

static clml_status choose_features(reader *in)
{
    const clml_names names = in->options.feature_columns;
    for (size_t n = 0; n < names.count; n++) {
        size_t c;
        TRY(table_find_column(&in->sheet, names.items[n], &c, in->error));
        const clml_column_role role = dataset_column(in->set, c)->role;
        if (!in->surveys[c].is_chosen || role > CLML_COLUMN_CATEGORY) {
            TRY(choose(in, c,
                       survey_is_numeric(&in->surveys[c]) ? CLML_COLUMN_NUMBER
                                                          : CLML_COLUMN_CATEGORY));
        }
    }
    return CLML_OK;
}

/* A column with a target's name; else the only one of words, at either end; else, among numbers
 * alone, the last. */
static clml_status choose_evident_target(reader *in)
{
    size_t named = 0;
    size_t worded = 0;
    size_t last_named = 0;
    size_t last_worded = 0;
    size_t first = SIZE_MAX;
    size_t last = SIZE_MAX;
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        const clml_column_role role = survey_role(in, c);
        for (size_t n = 0; !in->surveys[c].is_chosen && n < COUNT_OF(TARGET_NAMES); n++) {
            if (table_names_equal(reader_column_name(in, c), TARGET_NAMES[n])) {
                named++;
                last_named = c;
            }
        }
        if (!in->surveys[c].is_chosen && role <= CLML_COLUMN_CATEGORY) {
            first = size_min(first, c);
            last = c;
            worded += role == CLML_COLUMN_CATEGORY;
            last_worded = role == CLML_COLUMN_CATEGORY ? c : last_worded;
        }
    }
    const bool is_at_end =
        worded == 1 && (last_worded == last || (last_worded == first && !in->sheet.has_header));
    if (named > 1 || (!named && (last == SIZE_MAX || (worded && !is_at_end)))) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "it is not evident which column to predict; name the target, such as '%s'",
                    reader_column_name(in, worded ? last_worded : table_width(&in->sheet) - 1));
    }
    in->set->info.is_target_inferred = true;
    return choose(in, named ? last_named : worded ? last_worded : last, CLML_COLUMN_TARGET);
}

static clml_status choose_for_training(reader *in)
{
    if (table_width(&in->sheet) < 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "the table has one column; if its cells are not parted by commas, semicolons "
                    "or tabs, name the delimiter");
    }
    TRY(choose_named(in, in->options.target_columns, CLML_COLUMN_TARGET));
    TRY(choose_named(in, in->options.ignore_columns, CLML_COLUMN_IGNORED));
    TRY(choose_named(in, in->options.numeric_columns, CLML_COLUMN_NUMBER));
    TRY(choose_named(in, in->options.categorical_columns, CLML_COLUMN_CATEGORY));
    TRY(choose_features(in));
    if (in->targets.count == 0) {
        TRY(choose_evident_target(in));
    }
    for (size_t c = 0; c < table_width(&in->sheet) && !in->options.feature_columns.count; c++) {
        if (!in->surveys[c].is_chosen) {
            dataset_column(in->set, c)->role = survey_role(in, c);
        }
    }
    return CLML_OK;
}

static bool has_name(const string_list *names, const char *name)
{
    for (size_t n = 0; n < strings_count(names); n++) {
        if (table_names_equal(strings_get(names, n), name)) {
            return true;
        }
    }
    return false;
}

/* The names of the training file's columns, with or without the targets. */
static clml_status list_layout(const reader *in, bool with_targets, string_list *names)
{
    const mlp_encoding *model = in->model;
    for (size_t n = MLP_READING_NAMES; n < strings_count(&model->reading); n++) {
        const char *name = strings_get(&model->reading, n);
        if (with_targets || !has_name(&model->target_names, name)) {
            TRY(strings_add(names, name, strlen(name), in->error));
        }
    }
    return CLML_OK;
}

/* Names the columns by the first layout that has their number: the training file's, that without
 * the targets, the model's inputs, or those and then the targets. */
static clml_status name_by_position(reader *in, string_list *names)
{
    const size_t width = table_width(&in->sheet);
    TRY(list_layout(in, true, names));
    if (strings_count(names) != width) {
        strings_free(names);
        TRY(list_layout(in, false, names));
    }
    if (strings_count(names) != width) {
        strings_free(names);
        TRY(strings_copy(names, &in->model->column_names, in->error));
    }
    if (strings_count(names) != width && !strings_count(&in->model->reading)) {
        TRY(strings_copy(names, &in->model->target_names, in->error));
    }
    if (strings_count(names) != width) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "%zu columns cannot be matched by position: give the training file's, with or "
                    "without the target, or the model's %zu inputs",
                    width, in->model->columns.count);
    }
    return CLML_OK;
}

/* `named` is the sheet, under the names by which the model knows its columns. */
static clml_status match_model(reader *in, const table *named)
{
    const mlp_encoding *model = in->model;
    for (size_t m = 0; m < model->columns.count; m++) {
        size_t column;
        TRY(table_find_column(named, strings_get(&model->column_names, m), &column, in->error));
        const bool is_category = ((const mlp_column *)model->columns.items)[m].category_count;
        TRY(choose(in, column, is_category ? CLML_COLUMN_CATEGORY : CLML_COLUMN_NUMBER));
        TRY(reader_add_index(in, &in->features, column));
    }
    if (in->options.target_columns.count) {
        return choose_named(in, in->options.target_columns, CLML_COLUMN_TARGET);
    }
    bool has_any = false;
    for (size_t t = 0; t < strings_count(&model->target_names); t++) {
        has_any |= has_name(&named->names, strings_get(&model->target_names, t));
    }
    for (size_t t = 0; has_any && t < strings_count(&model->target_names); t++) {
        size_t column;
        TRY(table_find_column(named, strings_get(&model->target_names, t), &column, in->error));
        TRY(choose(in, column, CLML_COLUMN_TARGET));
    }
    return CLML_OK;
}

static clml_status choose_for_model(reader *in)
{
    const bool has_names = mlp_reading_mark(in->model, MLP_READING_HEADER) ||
                           (!strings_count(&in->model->reading) &&
                            has_name(&in->sheet.names, strings_get(&in->model->column_names, 0)));
    if (in->sheet.has_header && has_names) {
        return match_model(in, &in->sheet);
    }
    table named = {0};
    clml_status status = name_by_position(in, &named.names);
    if (status == CLML_OK) {
        status = match_model(in, &named);
    }
    table_free(&named);
    return status;
}

clml_status roles_read(reader *in, const char *text)
{
    TRY(parse(in, text));
    TRY(dataset_check_shape(in->row_count, table_width(&in->sheet), in->error));
    if (in->row_count == 0 && !in->model) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the table has no rows below its header");
    }
    TRY(survey_sheet(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        TRY(dataset_add_column(in->set, reader_column_name(in, c), CLML_COLUMN_IGNORED, in->error));
    }
    return in->model ? choose_for_model(in) : choose_for_training(in);
}
