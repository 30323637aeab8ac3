/* mlp predict: a row of CSV, or a line of JSON, for each row of the data. */
#include <float.h>

#include "mlp/commands.h"

enum {
    BATCH_VALUES = 1 << 21,
    /* Rough sizes of a row's parts. */
    CSV_FIELD_BYTES = 12,
    JSON_MEMBER_BYTES = 32,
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

/* The predictions for a run of the rows. */
typedef struct batch {
    const job *work;
    size_t first;
    double *outputs;
    uint32_t *labels;
} batch;

static clml_status format_rows(clml_output *part, size_t first, size_t count, void *user,
                               clml_error *error G_GNUC_UNUSED)
{
    const batch *rows = user;
    const job *work = rows->work;
    const size_t width = clml_mlp_model_output_count(work->model);
    for (size_t i = first; i < first + count; i++) {
        const prediction made = {rows->first + i, rows->outputs + i * width,
                                 clml_mlp_model_label(work->model, rows->labels[i])};
        (work->given->typed.common.json ? write_json : write_csv)(work, &made, part);
    }
    return CLML_OK;
}

static clml_status write_batches(const job *work, clml_mlp_predictor *predictor,
                                 clml_output *output, clml_error *error)
{
    const cli_options *common = &work->given->typed.common;
    const clml_dataset_info *data = clml_dataset_get_info(work->dataset);
    const size_t width = clml_mlp_model_output_count(work->model);
    const size_t row_bytes =
        (1 + width + data->kept_count) * (common->json ? JSON_MEMBER_BYTES : CSV_FIELD_BYTES);
    const size_t batch_rows = MIN(MAX(BATCH_VALUES / width, 1), data->row_count);
    batch rows = {work, 0, g_new(double, width *batch_rows), g_new(uint32_t, batch_rows)};
    clml_status status = CLML_OK;
    for (; rows.first < data->row_count && status == CLML_OK; rows.first += batch_rows) {
        const size_t count = MIN(batch_rows, data->row_count - rows.first);
        status = clml_mlp_predict(predictor, work->dataset, rows.first, count, rows.outputs,
                                  rows.labels, error);
        if (status == CLML_OK) {
            status = clml_output_write_rows(output, count, row_bytes, common->thread_limit,
                                            format_rows, &rows, error);
        }
    }
    g_free(rows.outputs);
    g_free(rows.labels);
    return status;
}

clml_status predict_write(const job *work, clml_output *output, clml_error *error)
{
    clml_mlp_predictor *predictor = NULL;
    clml_status status = clml_mlp_predictor_create(work->context, work->model, &predictor, error);
    if (status == CLML_OK) {
        if (!work->given->typed.common.json) {
            write_header(work, output);
        }
        status = write_batches(work, predictor, output, error);
    }
    clml_mlp_predictor_destroy(predictor);
    return status;
}
