/* mlp: trains and applies neural networks. man/mlp.1.scd is the manual. */
#include <clml/estimate.h>

#include "common/device.h"
#include "common/mpi_job.h"
#include "common/outputs.h"
#include "common/path.h"
#include "mlp/commands.h"

bool job_write(const job *work, const char *path, job_writer *writer, clml_error *error)
{
    const uint32_t flags = CLML_OUTPUT_GZIP_BY_NAME |
                           (work->given->typed.no_formula_guard ? CLML_OUTPUT_NO_FORMULA_GUARD : 0);
    clml_output *output = NULL;
    progress_hide();
    return !path || (clml_output_create(path, flags, &output, error) == CLML_OK &&
                     clml_output_finish(output, writer(work, output, error), error) == CLML_OK);
}

/* Refuses an output that cannot be written, before any long work. */
static bool check_outputs(const settings *given, clml_error *error)
{
    outputs_protect(given->data_path);
    outputs_protect(given->typed.labels);
    outputs_protect(given->typed.resume ? NULL : given->model_path);
    const char *const paths[] = {given->typed.output, given->typed.curve, given->typed.chart};
    const clml_output_kind kind =
        given->typed.command == COMMAND_TRAIN ? CLML_OUTPUT_NETWORK : CLML_OUTPUT_OTHER;
    return outputs_check(paths, G_N_ELEMENTS(paths), kind, error);
}

/* A file that does not exist passes, since the reader has a better message for it. */
static bool check_shareable(const char *path, clml_error *error)
{
    if (path && mpi_job_ranks()->count > 1 &&
        (path_is_standard(path) ||
         (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))) {
        return CLI_FAIL(error, "every rank reads the data, so it must be a file, and not %s",
                        path_name(path));
    }
    return true;
}

static void print_note(const char *text, const char *option, bool is_warning, void *user)
{
    (void)user;
    message_print(is_warning ? MESSAGE_WARNING : MESSAGE_NOTE, false, "%s%s%s%s", text,
                  option ? " (--" : "", option ? option : "", option ? ")" : "");
}

/* Takes the options for reading from the checkpoint, except those that were typed. */
static bool recall_options(const job *work, clml_dataset_options *options, clml_error *error)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    if (!info->is_checkpoint) {
        return CLI_FAIL(error, "cannot resume %s: it %s", work->given->model_path,
                        info->is_imported ? "is a FANN network" : "was saved with --compact");
    }
    const typed_options *typed = &work->given->typed;
    const clml_dataset_options *given = &work->given->reading;
    if (clml_mlp_model_get_dataset_options(work->model, options, error) != CLML_OK) {
        return false;
    }
    options->encoding = typed->encoding ? given->encoding : options->encoding;
    options->format = typed->format ? given->format : options->format;
    options->header = typed->header ? given->header : options->header;
    options->delimiter = (char)(typed->delimiter ? given->delimiter : options->delimiter);
    options->seed = typed->seed ? given->seed : options->seed;
    options->validation_fraction =
        typed->validation ? given->validation_fraction : options->validation_fraction;
    return true;
}

/* Sets work->dataset, and says on standard error how the data was read. */
static bool load_data(job *work, clml_error *error)
{
    const settings *given = work->given;
    const command purpose = given->typed.command;
    clml_dataset_options options = given->reading;
    options.model = work->model;
    if (given->typed.resume && !recall_options(work, &options, error)) {
        return false;
    }
    const char *path = path_for_library(given->data_path);
    const char *name = path_name(given->data_path);
    clml_error cause;
    if (clml_dataset_load(path, &options, &work->dataset, &cause) != CLML_OK) {
        const size_t named = g_str_has_prefix(cause.message, path) ? strlen(path) : 0;
        return CLI_FAIL(error, "%s%s", named ? name : "", cause.message + named);
    }
    const clml_dataset_info *info = clml_dataset_get_info(work->dataset);
    const clml_dataset_use use = purpose == COMMAND_TRAIN     ? CLML_DATASET_FOR_TRAINING
                                 : purpose == COMMAND_PREDICT ? CLML_DATASET_FOR_PREDICTING
                                                              : CLML_DATASET_FOR_SCORING;
    clml_dataset_explain(work->dataset, name, use, print_note, NULL, NULL);
    if (purpose == COMMAND_PREDICT || info->labels || info->targets) {
        return true;
    }
    if (info->total_rows == 0) {
        return CLI_FAIL(error, "%s has no rows", name);
    }
    if (info->format == CLML_DATASET_IDX) {
        return CLI_FAIL(error, "name the file of labels with --labels");
    }
    return CLI_FAIL(error, "%s has no values of the target '%s'; --target can name another column",
                    name, work->model ? clml_mlp_model_target_name(work->model, 0) : "target");
}

static bool load_inputs(job *work, clml_error *error)
{
    const settings *given = work->given;
    return (!mpi_job_is_root() || check_outputs(given, error)) &&
           check_shareable(given->data_path, error) &&
           check_shareable(given->typed.labels, error) &&
           (!given->model_path || clml_mlp_model_load(path_for_library(given->model_path),
                                                      &work->model, error) == CLML_OK) &&
           (!given->data_path || load_data(work, error));
}

/* A resumed run is estimated from epoch 0, so that `auto` chooses the same device again. Errors are
 * ignored here, since training reports them with a better message. */
static clml_job estimate_training(const job *work)
{
    clml_mlp_options options = work->given->training;
    if (work->model) {
        clml_mlp_model_get_options(work->model, &options, NULL);
    }
    clml_job expected = {0};
    if (work->given->typed.output) {
        clml_mlp_estimate(&expected, work->dataset, &options, work->given->epochs, NULL);
    }
    for (size_t f = 0; f < work->given->reading.folds; f++) {
        clml_mlp_estimate(&expected, clml_dataset_fold_training(work->dataset, f), &options,
                          work->given->epochs, NULL);
    }
    return expected;
}

static exit_status open_device(job *work)
{
    clml_job expected = {0};
    if (work->given->typed.command == COMMAND_TRAIN) {
        expected = estimate_training(work);
    } else {
        const uint64_t passes =
            work->given->typed.command == COMMAND_EXPLAIN
                ? work->given->importance.repeats * clml_mlp_model_column_count(work->model)
                : 1;
        clml_mlp_predict_estimate(&expected, work->model,
                                  passes * clml_dataset_get_info(work->dataset)->row_count, NULL);
    }
    return device_open(&work->given->typed.common, &expected, &work->context);
}

static bool run(job *work, clml_error *error)
{
    const settings *given = work->given;
    switch (given->typed.command) {
    case COMMAND_TRAIN:
        return train_run(work, error);
    case COMMAND_PREDICT:
        return job_write(work, given->output, predict_write, error);
    case COMMAND_EVAL:
        return job_write(work, given->output, eval_write, error);
    case COMMAND_EXPLAIN:
        return explain_run(work, error);
    case COMMAND_EXPORT:
        return export_run(work, error);
    default:
        return job_write(work, given->typed.curve, info_write_curve, error) &&
               job_write(work, given->summary_path, info_write, error);
    }
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    job work = {.given = &given};
    clml_error error;
    const bool uses_device = given.data_path != NULL;
    exit_status status =
        uses_device ? device_prepare(&given.typed.common, &given.data_path, 1) : STATUS_DONE;
    const bool is_loaded = status == STATUS_DONE && load_inputs(&work, &error);
    if (is_loaded && uses_device) {
        given.epochs = given.epochs ? given.epochs : clml_mlp_default_epochs(work.dataset);
        status = open_device(&work);
    }
    if (status == STATUS_DONE && !(is_loaded && run(&work, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    device_close(&given.typed.common, work.context);
    clml_mlp_results_free(work.results);
    clml_dataset_destroy(work.dataset);
    clml_mlp_model_destroy(work.model);
    return cli_finish(status);
}
