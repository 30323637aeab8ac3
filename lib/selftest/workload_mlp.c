/* Gradients are not public, so they are judged by their effect. A small RPROP step lowers the loss
 * by the step times the sum of their magnitudes, less twice that of any with the wrong sign. A
 * strong weight decay makes the signs depend on the magnitudes too. */
#include <clml/mlp_predictor.h>
#include <math.h>

#include "selftest/workload.h"

enum {
    COMPARED_EPOCHS = 3 /* After more, correct runs drift apart too. */
};

static const float FIRST_STEP = 1e-3F;
static const float WEIGHT_DECAY = 1e-2F;
/* The relative tolerance between devices, from docs/mlp.md. */
static const double LOSS_TOLERANCE = 1e-5;
/* Relative to the fall of the loss. Rounding may flip the sign of a gradient that is near 0. */
static const double FALL_TOLERANCE = 2e-3;
static const double PROBABILITY_TOLERANCE = 1e-5;

/* For regression, the targets are the squares of the first inputs. */
static clml_status generate(workload_input *input, clml_error *error)
{
    clml_dataset_arrays rows = CLML_DATASET_ARRAYS_INIT;
    rows.row_count = input->size;
    rows.input_count = input->work->mlp.inputs;
    rows.output_count = input->work->mlp.outputs;
    rows.flags = CLML_DATASET_UNSCALED;
    g_autofree float *inputs = g_new(float, rows.row_count *rows.input_count);
    float *targets = g_new(float, rows.row_count *rows.output_count);
    g_autofree uint32_t *labels = g_new(uint32_t, rows.row_count);
    generate_rows(&rows, inputs, labels);
    for (size_t i = 0; i < rows.row_count * rows.output_count; i++) {
        const float value =
            inputs[i / rows.output_count * rows.input_count + i % rows.output_count];
        targets[i] = value * value;
    }
    rows.inputs = inputs;
    rows.labels = input->work->mlp.is_regression ? NULL : labels;
    rows.targets = input->work->mlp.is_regression ? targets : NULL;
    const clml_status status = clml_dataset_create(&rows, &input->dataset, error);
    g_free(targets);
    return status;
}

static clml_status open_trainer(workload_handles *handles, clml_context *context, clml_error *error)
{
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = handles->input->work->mlp.hidden;
    options.hidden_count = options.hidden[1] ? 2 : 1;
    options.first_step = FIRST_STEP;
    options.weight_decay = WEIGHT_DECAY;
    handles->context = context;
    return clml_mlp_trainer_create(context, handles->input->dataset, &options, &handles->mlp,
                                   error);
}

static clml_status compare_predictions(clml_mlp_predictor *predictor, const clml_mlp_model *model,
                                       const clml_dataset *dataset, clml_error *error)
{
    const size_t rows = clml_dataset_get_info(dataset)->row_count;
    const size_t count = rows * clml_mlp_model_output_count(model);
    g_autofree double *got = g_new(double, count);
    g_autofree double *wanted = g_new(double, count);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
    TRY(clml_mlp_predict(predictor, dataset, 0, rows, got, NULL, error));
    TRY(clml_mlp_model_predict_rows(model, dataset, 0, rows, wanted, NULL, error));
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(got[i] - wanted[i]) <= PROBABILITY_TOLERANCE)) {
            return FAIL(error, CLML_ERROR_DEVICE, "a predicted probability is %.7g, not %.7g",
                        got[i], wanted[i]);
        }
    }
    return CLML_OK;
}

/* Each device trains other weights, so predictions are compared here, for the same model. */
static clml_status check_predictor(const workload_handles *handles, clml_error *error)
{
    clml_mlp_model *model = NULL;
    clml_mlp_predictor *predictor = NULL;
    TRY(clml_mlp_trainer_get_model(handles->mlp, &model, error));
    clml_status status = clml_mlp_predictor_create(handles->context, model, &predictor, error);
    if (status == CLML_OK) {
        status = compare_predictions(predictor, model, handles->input->dataset, error);
    }
    clml_mlp_predictor_destroy(predictor);
    clml_mlp_model_destroy(model);
    return status;
}

static clml_status train(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    TRY(clml_mlp_trainer_run(handles->mlp, handles->input->work->mlp.epochs, NULL, NULL, error));
    const clml_mlp_info *info = clml_mlp_trainer_get_info(handles->mlp);
    for (uint32_t i = 0; answer && i < info->epochs; i++) {
        g_byte_array_append(answer, (const guint8 *)&info->records[i].training_loss, sizeof(float));
    }
    return answer && handles->input->work->mlp.predicts ? check_predictor(handles, error) : CLML_OK;
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    if (got->len != expected->len) {
        return FAIL(error, CLML_ERROR_DEVICE, "the epoch count is %zu, not %zu",
                    got->len / sizeof(float), expected->len / sizeof(float));
    }
    const float *losses = (const float *)got->data;
    const float *wanted = (const float *)expected->data;
    for (int i = 0; i < COMPARED_EPOCHS; i++) {
        const double tolerance =
            LOSS_TOLERANCE * wanted[i] + FALL_TOLERANCE * fabsf(wanted[0] - wanted[i]);
        if (!(fabsf(losses[i] - wanted[i]) <= tolerance)) {
            return FAIL(error, CLML_ERROR_DEVICE,
                        "the loss of epoch %d is %.7g, not within %.1e of %.7g", i + 1, losses[i],
                        tolerance, wanted[i]);
        }
    }
    return CLML_OK;
}

const workload_ops MLP_OPS = {"mlp", generate, open_trainer, train, compare};
