#include "mlp/predict.h"

#include <float.h>

#include "common/csv_writer.h"
#include "common/json_line.h"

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

/* A class, or a target. */
static const char *output_name(const clml_mlp_model *model, size_t output)
{
    const char *label = clml_mlp_model_label(model, output);
    return label ? label : clml_mlp_model_target_name(model, output);
}

static csv_writer start_csv(const job *work, text_file *file)
{
    return (csv_writer){.file = file, .is_unguarded = work->given->typed.no_formula_guard};
}

static void write_header(const job *work, text_file *file)
{
    const bool has_classes = clml_mlp_model_get_info(work->model)->task == CLML_TASK_CLASSIFY;
    csv_writer csv = start_csv(work, file);
    csv_put_text(&csv, "prediction");
    for (size_t i = has_classes ? 0 : 1; i < clml_mlp_model_output_count(work->model); i++) {
        g_autofree char *name =
            g_strconcat(has_classes ? "p_" : "prediction_", output_name(work->model, i), NULL);
        csv_put_text(&csv, name);
    }
    for (size_t i = 0; i < clml_dataset_get_info(work->dataset)->kept_count; i++) {
        csv_put_text(&csv, clml_dataset_kept_name(work->dataset, i));
    }
    csv_end_row(&csv);
}

static void write_csv(const job *work, const prediction *made, text_file *file)
{
    csv_writer csv = start_csv(work, file);
    if (made->label) {
        csv_put_text(&csv, made->label);
    }
    for (size_t i = 0; i < clml_mlp_model_output_count(work->model); i++) {
        csv_put_real(&csv, made->outputs[i], made->label ? PROBABILITY_DIGITS : VALUE_DIGITS);
    }
    for (size_t i = 0; i < clml_dataset_get_info(work->dataset)->kept_count; i++) {
        csv_put_text(&csv, clml_dataset_cell(work->dataset, made->row, i));
    }
    csv_end_row(&csv);
}

static void write_json(const job *work, const prediction *made, text_file *file)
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
    json_line_write(file->output,
                    json_pack("{so so so}", "prediction", answer,
                              made->label ? "probabilities" : "targets", outputs, "kept", kept));
}

bool predict_write(const job *work, text_file *file, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(work->dataset)->row_count;
    const size_t width = clml_mlp_model_output_count(work->model);
    const size_t batch = MAX(BATCH_VALUES / width, 1);
    g_autofree double *outputs = memory_new(batch * width, sizeof *outputs, error);
    g_autofree uint32_t *labels = memory_new(batch, sizeof *labels, error);
    if (!outputs || !labels) {
        return false;
    }
    const bool as_json = work->given->typed.common.json;
    if (!as_json) {
        write_header(work, file);
    }
    for (size_t first = 0; first < rows && !file->failure; first += batch) {
        const size_t count = MIN(batch, rows - first);
        if (clml_mlp_model_predict_rows(work->model, work->dataset, first, count, outputs, labels,
                                        error) != CLML_OK) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const prediction made = {first + i, outputs + i * width,
                                     clml_mlp_model_label(work->model, labels[i])};
            (as_json ? write_json : write_csv)(work, &made, file);
        }
    }
    return true;
}
