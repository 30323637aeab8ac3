/* Reading a model's training rows again, to go on training it. */
#include "core/error.h"
#include "mlp/io/reader.h"

clml_status resume_record_source(reader *in)
{
    mlp_encoding *encoding = &in->set->encoding;
    const char *name = in->options.encoding;
    encoding->source =
        (mlp_source){in->options.validation_fraction, in->options.seed, in->set->info.format};
    strings_truncate(&encoding->text_encoding, 0);
    return name ? strings_add_text(&encoding->text_encoding, name, in->error) : CLML_OK;
}

/* Each of the columns must have the `wanted` role, or else be any input if that is NULL. */
static clml_status check_roles(reader *in, clml_names names, const clml_column_role *wanted)
{
    for (size_t n = 0; n < names.count; n++) {
        size_t column;
        TRY(name_index_find(&in->columns, names.items[n], &column, in->error));
        const clml_column_role role = dataset_column(in->set, column)->role;
        if (wanted ? role != *wanted : !role_is_input(role)) {
            return FAIL(in->error, CLML_ERROR_ARGUMENT,
                        "the model was trained with another role for column '%s': %s",
                        names.items[n], clml_column_role_name(role));
        }
    }
    return CLML_OK;
}

static bool is_scaled(const array *columns)
{
    for (size_t c = 0; c < columns->count; c++) {
        const mlp_column *column = (const mlp_column *)columns->items + c;
        if (!column->date.kind && (column->mean != 0 || column->factor != 1)) {
            return true;
        }
    }
    return false;
}

static bool has_other_date_order(const array *columns, clml_date_order order)
{
    bool is_so = false;
    for (size_t c = 0; order && c < columns->count; c++) {
        const uint64_t own = column_at(columns, c)->date.order;
        is_so |= own && own != order;
    }
    return is_so;
}

clml_status resume_check_options(reader *in)
{
    const clml_dataset_options *given = &in->options;
    TRY(check_roles(in, given->feature_columns, NULL));
    TRY(check_roles(in, given->numeric_columns, &(clml_column_role){CLML_COLUMN_NUMBER}));
    TRY(check_roles(in, given->categorical_columns, &(clml_column_role){CLML_COLUMN_CATEGORY}));
    TRY(check_roles(in, given->ignore_columns, &(clml_column_role){CLML_COLUMN_IGNORED}));
    TRY(check_roles(in, given->date_columns, &(clml_column_role){CLML_COLUMN_DATE_INPUT}));
    const size_t named = given->date_columns.count + given->feature_columns.count +
                         given->numeric_columns.count + given->categorical_columns.count;
    const struct {
        bool differs;
        const char *what;
    } choices[] = {
        {given->feature_columns.count > 0 && named < in->features.count, "more features"},
        {given->task != CLML_TASK_AUTO && given->task != in->model->task, "another task"},
        {has_other_date_order(&in->model->columns, given->date_order), "dates in another order"},
        {given->flags & CLML_DATASET_KEEP_CASE && !in->model->keeps_case, "case ignored"},
        {given->flags & CLML_DATASET_UNSCALED &&
             (is_scaled(&in->model->columns) || is_scaled(&in->model->targets)),
         "scaling"},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (choices[i].differs) {
            return FAIL(in->error, CLML_ERROR_ARGUMENT, "the model was trained with %s",
                        choices[i].what);
        }
    }
    return CLML_OK;
}
