/* Which of a table's columns are a model's: by name or, without a header, by position. */
#include "core/error.h"
#include "mlp/io/reader.h"

/* The names of the training file's columns, with or without the targets. */
static clml_status list_layout(const reader *in, bool with_targets, string_list *names)
{
    const mlp_encoding *model = in->model;
    g_auto(name_index) targets = {0};
    TRY(name_index_build(&model->target_names, &targets, in->error));
    for (size_t n = MLP_READING_NAMES; n < strings_count(&model->reading); n++) {
        const char *name = strings_get(&model->reading, n);
        if (with_targets || name_index_find(&targets, name, &(size_t){0}, NULL) != CLML_OK) {
            TRY(strings_add_text(names, name, in->error));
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

clml_status model_columns_match(reader *in)
{
    const mlp_encoding *model = in->model;
    g_auto(string_list) names = {0};
    g_auto(name_index) named = {0}; /* The sheet's columns, under the model's names for them. */
    TRY(model_columns_name(in, &names));
    TRY(name_index_build(&names, &named, in->error));
    for (size_t m = 0; m < model->columns.count; m++) {
        size_t column;
        TRY(name_index_find(&named, strings_get(&model->column_names, m), &column, in->error));
        if (in->profiles[column].is_chosen) {
            return FAIL(in->error, CLML_ERROR_ARGUMENT,
                        "column '%s' could be either of two of the model's, one of them '%s'",
                        reader_column_name(in, column), strings_get(&model->column_names, m));
        }
        const mlp_column *how = column_at(&model->columns, m);
        in->profiles[column].date = how->date;
        TRY(roles_choose(in, column,
                         how->date.kind        ? CLML_COLUMN_DATE_INPUT
                         : how->category_count ? CLML_COLUMN_CATEGORY
                                               : CLML_COLUMN_NUMBER));
        TRY(columns_add(&in->features, column, in->error));
    }
    if (in->options.target_columns.count) {
        return roles_choose_named(in, in->options.target_columns, CLML_COLUMN_TARGET);
    }
    bool has_any = reader_trains(in);
    for (size_t t = 0; t < strings_count(&model->target_names); t++) {
        size_t column;
        has_any |= name_index_find(&named, strings_get(&model->target_names, t), &column, NULL) ==
                       CLML_OK &&
                   !in->profiles[column].is_chosen;
    }
    for (size_t t = 0; has_any && t < strings_count(&model->target_names); t++) {
        size_t column;
        TRY(name_index_find(&named, strings_get(&model->target_names, t), &column, in->error));
        TRY(roles_choose(in, column, CLML_COLUMN_TARGET));
    }
    return CLML_OK;
}

static bool matches_by_name(const reader *in)
{
    const bool has_names =
        mlp_reading_mark(in->model, MLP_READING_HEADER) ||
        (!strings_count(&in->model->reading) &&
         names_contain(&in->sheet.names, strings_get(&in->model->column_names, 0)));
    return in->sheet.has_header && has_names;
}

clml_status model_columns_name(reader *in, string_list *names)
{
    return matches_by_name(in) ? strings_copy(names, &in->sheet.names, in->error)
                               : name_by_position(in, names);
}
