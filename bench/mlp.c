/* mlp-*: RPROP epochs of a tanh classifier, with the rows already on the device. */
#include <glib.h>
#include <math.h>

#include "common/mpi_job.h"
#include "mlp_rows.h"
#include "selftest/generate.h"
#include "workload.h"

enum {
    MAX_HIDDEN_LAYERS = 2,
    WARM_UP_US = 200000,
    REFERENCE_PRODUCTS = 100000000, /* Rows times weights: what the reference does in a moment. */
};

/* Relative. Devices add in other orders and have their own tanh and exp. */
static const double LOSS_TOLERANCE = 1e-4;

typedef struct mlp_settings {
    bool is_letter; /* Otherwise the rows are random. */
    clml_mlp_precision precision;
    size_t rows;
    uint32_t epochs;
    size_t hidden_count;
    uint32_t widths[MAX_HIDDEN_LAYERS + 2];
} mlp_settings;

typedef struct mlp_run {
    clml_dataset *dataset;
    clml_mlp_trainer *trainer;
} mlp_run;

typedef struct mlp_state {
    const mlp_settings *settings;
    mlp_run timed;
} mlp_state;

/* Runs the first epoch. End the run in any case. */
static bool start(const mlp_settings *settings, const clml_dataset_arrays *rows,
                  clml_context *context, mlp_run *out, clml_error *error)
{
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = settings->widths + 1;
    options.hidden_count = settings->hidden_count;
    options.precision = settings->precision;
    return clml_dataset_create(rows, &out->dataset, error) == CLML_OK &&
           clml_mlp_trainer_create(context, out->dataset, &options, &out->trainer, error) ==
               CLML_OK &&
           clml_mlp_trainer_run(out->trainer, 1, NULL, NULL, error) == CLML_OK;
}

static void end(mlp_run *run)
{
    clml_mlp_trainer_destroy(run->trainer);
    clml_dataset_destroy(run->dataset);
}

static bool first_loss(const mlp_settings *settings, const clml_dataset_arrays *rows,
                       clml_context *context, double *loss, clml_error *error)
{
    mlp_run run = {0};
    const bool has_run = start(settings, rows, context, &run, error);
    *loss = has_run ? clml_mlp_trainer_get_info(run.trainer)->records[0].training_loss : NAN;
    end(&run);
    return has_run;
}

static bool check_against_reference(const mlp_settings *settings, clml_dataset_arrays rows,
                                    clml_context *context, clml_error *error)
{
    size_t weights = 0;
    for (size_t i = 0; i <= settings->hidden_count; i++) {
        weights += (size_t)(settings->widths[i] + 1) * settings->widths[i + 1];
    }
    rows.row_count = MIN(rows.row_count, REFERENCE_PRODUCTS / weights);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *reference = NULL;
    clml_dataset_arrays unshared = rows;
    unshared.ranks = NULL;
    double expected = 0;
    double found = 0;
    const bool has_run = clml_context_create(&options, &reference, error) == CLML_OK &&
                         first_loss(settings, &unshared, reference, &expected, error) &&
                         first_loss(settings, &rows, context, &found, error);
    clml_context_destroy(reference);
    if (!has_run || fabs(found - expected) <= LOSS_TOLERANCE * expected) {
        return has_run;
    }
    g_snprintf(error->message, sizeof error->message,
               "wrong answer: the first loss on %zu rows is %.7g, and the reference's %.7g",
               rows.row_count, found, expected);
    return false;
}

/* As a progress callback, it ends the warm-up on all ranks together. */
static bool is_before(const clml_progress *progress, void *end)
{
    (void)progress;
    return g_get_monotonic_time() < *(const gint64 *)end;
}

static bool prepare(void *opaque, const void *opaque_settings, const workload_inputs *inputs,
                    clml_context *context, clml_error *error)
{
    mlp_state *state = opaque;
    const mlp_settings *settings = state->settings = opaque_settings;
    clml_dataset_arrays rows = CLML_DATASET_ARRAYS_INIT;
    rows.row_count = settings->rows;
    rows.input_count = settings->widths[0];
    rows.output_count = settings->widths[settings->hidden_count + 1];
    g_autofree float *values = g_malloc_n(rows.row_count, rows.input_count * sizeof(float));
    g_autofree uint32_t *labels = g_new(uint32_t, rows.row_count);
    rows.inputs = values;
    rows.labels = labels;
    rows.ranks = mpi_job_ranks();
    if (!settings->is_letter) {
        rows.flags = CLML_DATASET_UNSCALED;
        generate_rows(&rows, values, labels);
    } else if (!mlp_rows_read_letter(inputs->data_dir, &rows, values, labels, error)) {
        return false;
    }
    const bool is_started = check_against_reference(settings, rows, context, error) &&
                            start(settings, &rows, context, &state->timed, error);
    /* The long workloads get no other warm-up, and an idle GPU's clock is low. */
    gint64 warm = g_get_monotonic_time() + WARM_UP_US;
    clml_status status = CLML_OK;
    while (is_started && status == CLML_OK) {
        status = clml_mlp_trainer_run(state->timed.trainer, 1, is_before, &warm, error);
    }
    clml_context_reset_stats(context);
    return status == CLML_CANCELLED;
}

static bool run(void *opaque, clml_error *error)
{
    const mlp_state *state = opaque;
    return clml_mlp_trainer_run(state->timed.trainer, state->settings->epochs, NULL, NULL, error) ==
           CLML_OK;
}

static bool check(void *opaque, clml_error *error)
{
    const mlp_state *state = opaque;
    const clml_mlp_info *info = clml_mlp_trainer_get_info(state->timed.trainer);
    const double first = info->records[0].training_loss;
    for (uint32_t epoch = 0; epoch < info->epochs; epoch++) {
        const double loss = info->records[epoch].training_loss;
        if (!isfinite(loss) || (epoch + 1 == info->epochs && loss >= first)) {
            g_snprintf(error->message, sizeof error->message,
                       "wrong answer: the loss went from %g to %g in %u epochs", first, loss,
                       epoch);
            return false;
        }
    }
    return true;
}

static void describe(const void *opaque, workload_figure figures[WORKLOAD_MAX_FIGURES])
{
    const mlp_state *state = opaque;
    const clml_mlp_info *info = clml_mlp_trainer_get_info(state->timed.trainer);
    figures[0] = (workload_figure){"epochs", info->epochs};
    figures[1] = (workload_figure){"first_loss", info->records[0].training_loss};
    figures[2] = (workload_figure){"last_loss", info->records[info->epochs - 1].training_loss};
}

static void finish(void *opaque)
{
    mlp_state *state = opaque;
    end(&state->timed);
}

static const workload_steps once = {sizeof(mlp_state), prepare, run, check, finish, describe, true};
static const workload_steps repeated = {sizeof(mlp_state), prepare, run, check, finish,
                                        describe,          false};

#define WORKLOAD_IN(precision, name, steps, is_letter, rows, epochs, ...) \
    {                                                                     \
        name, epochs, &(steps), &(const mlp_settings)                     \
        {                                                                 \
            is_letter, precision, rows, epochs, __VA_ARGS__               \
        }                                                                 \
    }
#define WORKLOAD(...) WORKLOAD_IN(CLML_MLP_FLOAT32, __VA_ARGS__)

const workload mlp_workloads[] = {
    WORKLOAD("mlp-small/epoch", repeated, false, 3600, 1000, 1, {21, 32, 3}),
    WORKLOAD("mlp-letter/epoch", repeated, true, 16000, 10, 1, {16, 64, 26}),
    WORKLOAD("mlp-tall/epoch", once, false, 1000000, 20, 2, {32, 64, 64, 10}),
    WORKLOAD("mlp-wide/epoch", once, false, 60000, 10, 2, {784, 512, 256, 10}),
    WORKLOAD_IN(CLML_MLP_TF32, "mlp-wide/tf32", once, false, 60000, 10, 2, {784, 512, 256, 10}),
    WORKLOAD("mlp-tall-once/epoch", once, false, 1000000, 1, 2, {32, 64, 64, 10}),
    WORKLOAD("mlp-wide-once/epoch", once, false, 60000, 1, 2, {784, 512, 256, 10}),
    WORKLOAD("mlp-small-tenth/epoch", once, false, 360, 1000, 1, {21, 32, 3}),
    WORKLOAD("mlp-small-tenfold/epoch", once, false, 36000, 1000, 1, {21, 32, 3}),
    WORKLOAD("mlp-tall-tenth/epoch", once, false, 100000, 20, 2, {32, 64, 64, 10}),
    WORKLOAD("mlp-tall-tenfold/epoch", once, false, 10000000, 20, 2, {32, 64, 64, 10}),
    WORKLOAD("mlp-wide-tenth/epoch", once, false, 6000, 10, 2, {784, 512, 256, 10}),
    WORKLOAD("mlp-wide-tenfold/epoch", once, false, 600000, 10, 2, {784, 512, 256, 10}),
    {0},
};
