/* mlp info: a model's shape, columns and learning curve. */
#include "mlp/commands.h"

json_t *info_json_network(const clml_mlp_info *info)
{
    json_t *widths = json_array();
    for (uint32_t i = 0; i <= info->layer_count; i++) {
        json_array_append_new(widths, json_integer(info->widths[i]));
    }
    return json_pack("{ss so sI sI}", "task",
                     info->task == CLML_TASK_CLASSIFY ? "classify" : "regress", "widths", widths,
                     "epochs", (json_int_t)info->epochs, "kept_epoch",
                     (json_int_t)info->kept_epoch);
}

json_t *info_json_names(const clml_mlp_model *model,
                        const char *name(const clml_mlp_model *, size_t))
{
    json_t *names = json_array();
    for (size_t i = 0; name(model, i); i++) {
        json_array_append_new(names, json_line_text(name(model, i)));
    }
    return names;
}

static json_t *json_column(const clml_mlp_model *model, size_t column)
{
    static const char *const KINDS[] = {"number", "category", "date", "time"};
    const clml_mlp_column_kind kind = clml_mlp_model_column_kind(model, column);
    json_t *categories = kind == CLML_MLP_CATEGORY ? json_array() : NULL;
    for (size_t i = 0; i < clml_mlp_model_category_count(model, column); i++) {
        json_array_append_new(categories,
                              json_line_text(clml_mlp_model_category(model, column, i)));
    }
    return json_pack("{so ss so*}", "name",
                     json_line_text(clml_mlp_model_column_name(model, column)), "kind", KINDS[kind],
                     "categories", categories);
}

static void write_json(const clml_mlp_model *model, clml_output *output)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(model);
    json_t *columns = json_array();
    for (size_t i = 0; i < clml_mlp_model_column_count(model); i++) {
        json_array_append_new(columns, json_column(model, i));
    }
    json_t *training = json_array();
    json_t *validation = json_array();
    for (uint32_t i = 0; i < info->epochs; i++) {
        json_array_append_new(training, json_line_real(info->records[i].training_loss));
        if (info->has_validation) {
            json_array_append_new(validation, json_line_real(info->records[i].validation_loss));
        }
    }
    json_t *line = info_json_network(info);
    json_object_update_new(
        line,
        json_pack("{sb sb so so so so so}", "resumable", info->is_checkpoint, "imported",
                  info->is_imported, "targets", info_json_names(model, clml_mlp_model_target_name),
                  "labels", info_json_names(model, clml_mlp_model_label), "columns", columns,
                  "training_loss", training, "validation_loss", validation));
    json_line_write(output, line);
}

clml_status info_write(const job *work, clml_output *output, clml_error *error)
{
    if (!work->given->typed.common.json) {
        return clml_mlp_model_write_summary(work->model, output, error);
    }
    write_json(work->model, output);
    return CLML_OK;
}

clml_status info_write_curve(const job *work, clml_output *output, clml_error *error)
{
    return clml_mlp_model_write_curve(work->model, output, error);
}
