/* mlp predict: a row of CSV, or a line of JSON, for each row of the data. */
#include <float.h>

#include "mlp/commands.h"

enum {
    BATCH_VALUES = 1 << 18,
    PROBABILITY_DIGITS = FLT_DIG + 1,
    VALUE_DIGITS = DBL_DIG, /* As in JSON. */
};

typedef struct prediction {
    size_t row;
    const double *outputs;
    const char *label; /* NULL in a regression. */
} prediction;

/* The name of a class, or of a regression's target. */
static const char *output_name(const clml_mlp_model *model, size_t index)
{
    const char *label = clml_mlp_model_label(model, index);
    return label ? label : clml_mlp_model_target_name(model, index);
}

static void write_header(const job *work, clml_output *output)
{
    const bool has_classes = clml_mlp_model_get_info(work->model)->task == CLML_TASK_CLASSIFY;
    clml_output_csv_text(output, "prediction");
    for (size_t i = has_classes ? 0 : 1; i < clml_mlp_model_output_count(work->model); i++) {
        g_autofree char *name =
            g_strconcat(has_classes ? "p_" : "prediction_", output_name(work->model, i), NULL);
        clml_output_csv_text(output, name);
    }
    for (size_t i = 0; i < clml_dataset_get_info(work->dataset)->kept_count; i++) {
        clml_output_csv_text(output, clml_dataset_kept_name(work->dataset, i));
    }
    clml_output_csv_end_row(output);
}

static void write_csv(const job *work, const prediction *made, clml_output *output)
{
    if (made->label) {
        clml_output_csv_text(output, made->label);
    }
    for (size_t i = 0; i < clml_mlp_model_output_count(work->model); i++) {
        clml_output_csv_real(output, made->outputs[i],
                             made->label ? PROBABILITY_DIGITS : VALUE_DIGITS);
    }
    for (size_t i = 0; i < clml_dataset_get_info(work->dataset)->kept_count; i++) {
        clml_output_csv_text(output, clml_dataset_cell(work->dataset, made->row, i));
    }
    clml_output_csv_end_row(output);
}

static void write_json(const job *work, const prediction *made, clml_output *output)
{
    json_t *outputs = json_object();
    for (size_t i = 0; i < clml_mlp_model_output_count(work->model); i++) {
        json_object_set_new(outputs, output_name(work->model, i), json_line_real(made->outputs[i]));
    }
    json_t *kept = json_object();
    for (size_t i = 0; i < clml_dataset_get_info(work->dataset)->kept_count; i++) {
        json_object_set_new(kept, clml_dataset_kept_name(work->dataset, i),
                            json_line_text(clml_dataset_cell(work->dataset, made->row, i)));
    }
    json_t *answer = made->label ? json_line_text(made->label) : json_line_real(made->outputs[0]);
    json_line_write(output,
                    json_pack("{so so so}", "prediction", answer,
                              made->label ? "probabilities" : "targets", outputs, "kept", kept));
}

clml_status predict_write(const job *work, clml_output *output, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(work->dataset)->row_count;
    const size_t width = clml_mlp_model_output_count(work->model);
    const size_t batch = MAX(BATCH_VALUES / width, 1);
    double *outputs = g_new(double, batch *width);
    uint32_t *labels = g_new(uint32_t, batch);
    const bool as_json = work->given->typed.common.json;
    if (!as_json) {
        write_header(work, output);
    }
    clml_status status = CLML_OK;
    for (size_t first = 0; first < rows && status == CLML_OK; first += batch) {
        const size_t count = MIN(batch, rows - first);
        status = clml_mlp_model_predict_rows(work->model, work->dataset, first, count, outputs,
                                             labels, error);
        for (size_t i = 0; i < count && status == CLML_OK; i++) {
            const prediction made = {first + i, outputs + i * width,
                                     clml_mlp_model_label(work->model, labels[i])};
            (as_json ? write_json : write_csv)(work, &made, output);
            status = clml_output_status(output, error);
        }
    }
    g_free(outputs);
    g_free(labels);
    return status;
}
