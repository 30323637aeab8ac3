/* mlp train. */
#include <inttypes.h>
#include <string.h>

#include "common/mpi_job.h"
#include "common/stop.h"
#include "mlp/commands.h"

typedef struct progress_bar {
    const clml_mlp_trainer *trainer;
    progress_start start;
    uint32_t total;
} progress_bar;

static bool show_epoch(const clml_progress *progress, void *user)
{
    (void)progress;
    const progress_bar *bar = user;
    const clml_mlp_info *info = clml_mlp_trainer_get_info(bar->trainer);
    if (info->epochs > 0) {
        const clml_mlp_record *last = &info->records[info->epochs - 1];
        g_autofree char *status = info->has_validation
                                      ? g_strdup_printf("loss %#.4g, validation %#.4g",
                                                        last->training_loss, last->validation_loss)
                                      : g_strdup_printf("loss %#.4g", last->training_loss);
        progress_show_timed(&bar->start, info->epochs, bar->total, status);
    }
    return !stop_is_requested();
}

/* Refuses options that contradict the checkpoint, since resuming would silently ignore them. */
static bool check_same_options(const job *work, const clml_mlp_options *wanted, clml_error *error)
{
    clml_mlp_options saved = CLML_MLP_OPTIONS_INIT;
    if (clml_mlp_model_get_options(work->model, &saved, error) != CLML_OK) {
        return false;
    }
    const typed_options *typed = &work->given->typed;
    const size_t weights_bytes = clml_mlp_model_output_count(work->model) * sizeof(float);
    const cli_rule conflicts[] = {
        {wanted->hidden &&
             (wanted->hidden_count != saved.hidden_count ||
              memcmp(wanted->hidden, saved.hidden, saved.hidden_count * sizeof *saved.hidden) != 0),
         "--hidden"},
        {wanted->class_weights &&
             memcmp(wanted->class_weights, saved.class_weights, weights_bytes) != 0,
         "--class-weights"},
        {typed->activation && wanted->activation != saved.activation, "--activation"},
        {typed->rule && wanted->rule != saved.rule, "--rule"},
        {typed->first_step && wanted->first_step != saved.first_step, "--first-step"},
        {typed->min_step && wanted->min_step != saved.min_step, "--min-step"},
        {typed->max_step && wanted->max_step != saved.max_step, "--max-step"},
        {typed->weight_decay && wanted->weight_decay != saved.weight_decay, "--weight-decay"},
        {typed->patience && wanted->patience != saved.patience, "--patience"},
        {typed->precision && wanted->precision != saved.precision, "--precision"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conflicts); i++) {
        if (conflicts[i].is_broken) {
            return CLI_FAIL(error, "cannot resume %s: it was trained with another %s",
                            work->given->model_path, conflicts[i].text);
        }
    }
    return true;
}

static bool resume(const job *work, const clml_mlp_options *wanted, clml_mlp_trainer **out,
                   clml_error *error)
{
    const settings *given = work->given;
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    clml_error cause;
    const clml_status status =
        clml_mlp_trainer_resume(work->context, work->dataset, work->model, out, &cause);
    if (status != CLML_OK) {
        return CLI_FAIL(error, "cannot resume %s: %s%s", work->given->model_path, cause.message,
                        status == CLML_ERROR_ARGUMENT
                            ? "; give the same data and, for a model of release 0.1.0, the same "
                              "--validation and --seed"
                            : "");
    }
    if (!check_same_options(work, wanted, error)) {
        return false;
    }
    if (info->epochs > given->epochs) {
        return CLI_FAIL(error, "%s has had %" PRIu32 " epochs already; --epochs counts them too",
                        work->given->model_path, info->epochs);
    }
    message_note("resuming after epoch %" PRIu32, info->epochs);
    return true;
}

static bool find_class(const clml_dataset *dataset, const char *name, size_t *label,
                       clml_error *error)
{
    for (*label = 0; clml_dataset_label(dataset, *label); ++*label) {
        if (strcmp(clml_dataset_label(dataset, *label), name) == 0) {
            return true;
        }
    }
    return CLI_FAIL(error, "--class-weights: no class is called '%s'", name);
}

/* Fills a weight for each of the dataset's outputs, as --class-weights asks. */
static bool find_class_weights(const job *work, float *weights, clml_error *error)
{
    const clml_dataset_info *data = clml_dataset_get_info(work->dataset);
    const float *listed = work->given->class_weights;
    const size_t count = work->given->class_weight_count;
    char **names = work->given->weighted_classes;
    if (data->task != CLML_TASK_CLASSIFY) {
        return CLI_FAIL(error, "--class-weights does not apply to a regression; see --task");
    }
    if (!listed) {
        return clml_mlp_balance_classes(work->dataset, mpi_job_ranks(), weights, data->output_count,
                                        error) == CLML_OK;
    }
    if (!names && count != data->output_count) {
        return CLI_FAIL(error, "--class-weights has %zu weights for %zu classes", count,
                        data->output_count);
    }
    for (size_t i = 0; i < data->output_count; i++) {
        weights[i] = 1;
    }
    for (size_t i = 0; i < count; i++) {
        size_t label = i;
        if (names && !find_class(work->dataset, names[i], &label, error)) {
            return false;
        }
        weights[label] = listed[i];
    }
    return true;
}

/* Runs the folds first, if there are any. Without -o there is then no trainer. The caller destroys
 * it, even on failure. */
static bool create_trainer(job *work, clml_mlp_trainer **out, clml_error *error)
{
    clml_mlp_options options = work->given->training;
    const size_t outputs = clml_dataset_get_info(work->dataset)->output_count;
    float *weights = work->given->typed.class_weights ? g_new(float, outputs) : NULL;
    options.class_weights = weights;
    const bool is_created =
        (!weights || find_class_weights(work, weights, error)) &&
        (!work->given->typed.folds || folds_run(work, &options, error)) &&
        (!work->given->typed.output ||
         (work->model ? resume(work, &options, out, error)
                      : clml_mlp_trainer_create(work->context, work->dataset, &options, out,
                                                error) == CLML_OK));
    g_free(weights);
    return is_created;
}

static bool is_finished(const job *work, const clml_mlp_trainer *trainer)
{
    return clml_mlp_trainer_get_info(trainer)->epochs >= work->given->epochs ||
           clml_mlp_trainer_has_stopped(trainer);
}

/* Takes the trainer's model into the job, and saves it on rank 0. */
static bool save(job *work, clml_mlp_trainer *trainer, clml_error *error)
{
    const bool is_compact = work->given->typed.compact && is_finished(work, trainer);
    g_clear_pointer(&work->model, clml_mlp_model_destroy);
    clml_bytes *bytes = NULL;
    const bool is_saved =
        clml_mlp_trainer_get_model(trainer, &work->model, error) == CLML_OK &&
        (!mpi_job_is_root() ||
         (clml_mlp_model_encode(work->model, is_compact ? 0 : CLML_MLP_SAVE_CHECKPOINT, &bytes,
                                error) == CLML_OK &&
          checkpoint_save(&work->given->checkpoint, bytes, is_finished(work, trainer), error)));
    clml_bytes_free(bytes);
    return is_saved;
}

/* Returns when training is over, or a signal has come to any rank. */
static bool run_epochs(job *work, clml_mlp_trainer *trainer, clml_error *error)
{
    const uint32_t every = work->given->checkpoint.every;
    const uint32_t first = clml_mlp_trainer_get_info(trainer)->epochs;
    progress_bar bar = {trainer, {first, g_get_monotonic_time()}, work->given->epochs};
    clml_status status = CLML_OK;
    while (status == CLML_OK && !is_finished(work, trainer)) {
        const uint32_t done = clml_mlp_trainer_get_info(trainer)->epochs;
        /* A full disk may have room again by the end, so a failed checkpoint is only a warning. */
        if (done > first && mpi_job_is_root() && !save(work, trainer, error)) {
            message_warning("no checkpoint: %s", error->message);
        }
        const uint32_t left = bar.total - done;
        status = clml_mlp_trainer_run(trainer, every ? MIN(every - done % every, left) : left,
                                      show_epoch, &bar, error);
    }
    return status == CLML_OK || status == CLML_CANCELLED;
}

static void report_end(const job *work, const clml_mlp_trainer *trainer)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    message_note("saved %s after epoch %" PRIu32,
                 checkpoint_path(&work->given->checkpoint, is_finished(work, trainer)),
                 info->epochs);
    if (info->has_validation) {
        message_note("kept epoch %" PRIu32 ", which had the lowest validation loss",
                     info->kept_epoch);
    }
    if (!is_finished(work, trainer)) {
        message_note("interrupted; to continue, run the same command with --resume");
    } else if (clml_mlp_trainer_has_stopped(trainer)) {
        message_note("stopped early, since the validation loss no longer fell (--patience)");
    } else if (info->has_validation && work->given->training.patience > 0) {
        message_note("the validation loss may fall further with more --epochs");
    }
}

bool train_run(job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_mlp_trainer *trainer = NULL;
    if (!create_trainer(work, &trainer, error)) {
        clml_mlp_trainer_destroy(trainer);
        return false;
    }
    if (!trainer) {
        return job_write(work, given->summary_path, folds_write, error);
    }
    const clml_mlp_info *info = clml_mlp_trainer_get_info(trainer);
    g_autoptr(GString) shape = g_string_new(NULL);
    for (uint32_t i = 0; i <= info->layer_count; i++) {
        g_string_append_printf(shape, "%s%" PRIu32, i > 0 ? "-" : "", info->widths[i]);
    }
    message_note("training a network of %s for up to %" PRIu32 " epochs", shape->str,
                 given->epochs);
    stop_defer();
    const bool is_saved = run_epochs(work, trainer, error) && save(work, trainer, error);
    if (is_saved) {
        report_end(work, trainer);
    }
    clml_mlp_trainer_destroy(trainer);
    if (!is_saved) {
        return false;
    }
    stop_obey();
    return job_write(work, mpi_job_is_root() ? given->typed.curve : NULL, info_write_curve,
                     error) &&
           job_write(work, given->summary_path, eval_write_training, error);
}
