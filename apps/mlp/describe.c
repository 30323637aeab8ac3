#include "mlp/describe.h"

#include <inttypes.h>
#include <math.h>

#include "common/chart.h"

enum {
    MAX_CURVE_POINTS = 1000
};

static const char *task_name(const clml_mlp_info *info)
{
    return info->task == CLML_TASK_CLASSIFY ? "classify" : "regress";
}

char *describe_shape(const clml_mlp_info *info)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i <= info->layer_count; i++) {
        g_string_append_printf(text, "%s%" PRIu32, i > 0 ? "-" : "", info->widths[i]);
    }
    return g_string_free(text, FALSE);
}

json_t *describe_network(const clml_mlp_info *info)
{
    json_t *widths = json_array();
    for (uint32_t i = 0; i <= info->layer_count; i++) {
        json_array_append_new(widths, json_integer(info->widths[i]));
    }
    return json_pack("{ss so sI sI}", "task", task_name(info), "widths", widths, "epochs",
                     (json_int_t)info->epochs, "kept_epoch", (json_int_t)info->kept_epoch);
}

typedef const char *(*name_source)(const clml_mlp_model *model, size_t index);

static json_t *json_names(const clml_mlp_model *model, name_source name)
{
    json_t *names = json_array();
    for (size_t i = 0; name(model, i); i++) {
        json_array_append_new(names, json_line_text(name(model, i)));
    }
    return names;
}

static json_t *json_column(const clml_mlp_model *model, size_t column)
{
    const bool is_number = clml_mlp_model_column_kind(model, column) == CLML_MLP_NUMBER;
    json_t *categories = is_number ? NULL : json_array();
    for (size_t i = 0; i < clml_mlp_model_category_count(model, column); i++) {
        json_array_append_new(categories,
                              json_line_text(clml_mlp_model_category(model, column, i)));
    }
    return json_pack("{so ss so*}", "name",
                     json_line_text(clml_mlp_model_column_name(model, column)), "kind",
                     is_number ? "number" : "category", "categories", categories);
}

static void write_json(const clml_mlp_model *model, text_file *file)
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
    json_t *line = describe_network(info);
    json_object_update_new(
        line, json_pack("{sb sb so so so so so}", "resumable", info->is_checkpoint, "imported",
                        info->is_imported, "targets", json_names(model, clml_mlp_model_target_name),
                        "labels", json_names(model, clml_mlp_model_label), "columns", columns,
                        "training_loss", training, "validation_loss", validation));
    json_line_write(file->output, line);
}

static void write_names(const clml_mlp_model *model, const char *title, name_source name,
                        text_file *file)
{
    if (!name(model, 0)) {
        return;
    }
    text_put(file, title);
    for (size_t i = 0; name(model, i); i++) {
        text_put(file, i > 0 ? ", " : ": ");
        text_put_line(file, name(model, i));
    }
    text_put(file, "\n");
}

bool describe_write(const job *work, text_file *file, clml_error *error)
{
    (void)error;
    const clml_mlp_model *model = work->model;
    if (work->given->typed.common.json) {
        write_json(model, file);
        return true;
    }
    const clml_mlp_info *info = clml_mlp_model_get_info(model);
    g_autofree char *shape = describe_shape(info);
    text_printf(file, "task: %s\nnetwork: %s%s\n", task_name(info), shape,
                info->is_imported ? ", from FANN" : "");
    if (!info->is_imported) {
        text_printf(file, "epochs: %" PRIu32 "\nkept epoch: %" PRIu32 "\nresumable: %s\n",
                    info->epochs, info->kept_epoch, info->is_checkpoint ? "yes" : "no");
    }
    write_names(model, "targets", clml_mlp_model_target_name, file);
    write_names(model, "labels", clml_mlp_model_label, file);
    text_put(file, "columns:\n");
    for (size_t column = 0; column < clml_mlp_model_column_count(model); column++) {
        text_put(file, "  ");
        text_put_line(file, clml_mlp_model_column_name(model, column));
        const size_t categories = clml_mlp_model_category_count(model, column);
        for (size_t i = 0; i < categories; i++) {
            text_put(file, i > 0 ? ", " : ": one of ");
            text_put_line(file, clml_mlp_model_category(model, column, i));
        }
        text_put(file, categories > 0 ? "\n" : ": a number\n");
    }
    return true;
}

bool describe_write_curve(const job *work, text_file *file, clml_error *error)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    if (info->epochs == 0) {
        return FAIL(error, "there is no learning curve: the model records no epochs");
    }
    double epochs[MAX_CURVE_POINTS];
    double training[MAX_CURVE_POINTS];
    double validation[MAX_CURVE_POINTS];
    const size_t count = MIN(info->epochs, MAX_CURVE_POINTS);
    for (size_t i = 0; i < count; i++) {
        const uint64_t epoch = i * (uint64_t)(info->epochs - 1) / MAX(count - 1, 1);
        epochs[i] = (double)epoch;
        training[i] = info->records[epoch].training_loss;
        validation[i] = info->records[epoch].validation_loss;
    }
    const double kept = info->kept_epoch;
    const double kept_loss =
        kept < info->epochs ? info->records[info->kept_epoch].validation_loss : NAN;
    g_autofree char *kept_name = g_strdup_printf("kept: epoch %" PRIu32, info->kept_epoch);
    const chart_series series[] = {
        {"training rows", count, epochs, training},
        {"validation rows", count, epochs, validation},
        {kept_name, 1, &kept, &kept_loss},
    };
    const chart plot = {"Learning curve", "epoch",
                        info->task == CLML_TASK_CLASSIFY ? "cross-entropy"
                                                         : "half squared error, scaled",
                        info->has_validation ? G_N_ELEMENTS(series) : 1, series};
    chart_write(file, &plot);
    return true;
}
