/* The public calls that predict a dataset's rows. */
#include "mlp/predictor.h"

#include <stdlib.h>

#include "core/error.h"
#include "mlp/device/predict.h"
#include "runtime/runtime.h"

enum {
    VALUES_AT_ONCE = 1 << 22 /* A batch's outputs may always be so many. */
};

void clml_mlp_predictor_destroy(clml_mlp_predictor *predictor)
{
    if (predictor) {
        mlp_device_predictor_destroy(predictor->device);
        free(predictor);
    }
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_mlp_predictor, clml_mlp_predictor_destroy)

clml_status clml_mlp_predictor_create(clml_context *context, const clml_mlp_model *model,
                                      clml_mlp_predictor **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(model, error);
    TRY(rt_context_for(context, "mlp", &context, error));
    const clml_mlp_predictor on_host = {model, context, rt_context_thread_limit(context), NULL};
    g_autoptr(clml_mlp_predictor) predictor = duplicate_bytes(&on_host, sizeof on_host);
    if (!predictor) {
        return FAIL_MEMORY(error, "a predictor");
    }
    if (rt_context_device(context) && mlp_may_overflow_floats(model)) {
        log_message(rt_context_log(context), CLML_LOG_WARNING,
                    "the network's weights are too large for a device's floats, so it predicts on "
                    "the reference");
    } else if (rt_context_device(context)) {
        TRY(mlp_device_predictor_create(context, model, &predictor->device, error));
    }
    *out = g_steal_pointer(&predictor);
    return CLML_OK;
}

clml_status clml_mlp_predict(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                             size_t first, size_t count, double *outputs, uint32_t *labels,
                             clml_error *error)
{
    REQUIRE(predictor, error);
    REQUIRE(dataset, error);
    mlp_row_job job = {predictor->model,        dataset, first, count, outputs, labels,
                       predictor->thread_limit, false};
    TRY(mlp_row_job_start(&job, error));
    const double start = rt_clock();
    TRY(predictor->device ? mlp_device_predict(predictor->device, &job, error)
                          : mlp_reference_predict(&job, error));
    if (predictor->context) {
        rt_stage_done(predictor->context, "mlp.predict", start);
    }
    return CLML_OK;
}

clml_status mlp_predictions_start(mlp_predictions *predictions, bool needs_outputs, arena *memory,
                                  clml_error *error)
{
    const clml_mlp_model *model = predictions->predictor->model;
    const mlp_span rows = predictions->rows;
    TRY(mlp_check_rows(model, predictions->dataset, rows.first, rows.count, error));
    TRY(mlp_check_targets(model, predictions->dataset, error));
    /* The outputs may take as much memory as the rows' inputs do. */
    const size_t input_bytes = rows.count * predictions->dataset->info.input_count * sizeof(float);
    const size_t values = size_max(VALUES_AT_ONCE, input_bytes / sizeof(double));
    const size_t width = model_outputs(model);
    const size_t batch =
        needs_outputs ? size_min(size_div_up(values, width), rows.count) : rows.count;
    predictions->batch_rows = batch;
    predictions->batch = (mlp_span){0};
    predictions->outputs =
        needs_outputs ? arena_alloc(memory, batch * width, sizeof(double)) : NULL;
    predictions->labels =
        model_classifies(model) ? arena_alloc(memory, batch, sizeof(uint32_t)) : NULL;
    return arena_check(memory, "the predictions", error);
}

clml_status mlp_predictions_seek(mlp_predictions *predictions, size_t done, clml_error *error)
{
    const mlp_span batch = {predictions->rows.first + done,
                            size_min(predictions->batch_rows, predictions->rows.count - done)};
    if (predictions->batch.count > 0 && predictions->batch.first == batch.first) {
        return CLML_OK;
    }
    predictions->batch = batch;
    return clml_mlp_predict(predictions->predictor, predictions->dataset, batch.first, batch.count,
                            predictions->outputs, predictions->labels, error);
}

clml_status clml_mlp_model_predict_rows(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, double *outputs,
                                        uint32_t *labels, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(dataset, error);
    return clml_mlp_predict(&(clml_mlp_predictor){.model = model}, dataset, first, count, outputs,
                            labels, error);
}
