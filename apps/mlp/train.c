#include "mlp/train.h"

#include <inttypes.h>
#include <string.h>

#include "common/ranks.h"
#include "common/stop.h"
#include "mlp/class_weights.h"
#include "mlp/describe.h"
#include "mlp/scores.h"

enum {
    STATUS_BYTES = 64
};

typedef struct watch {
    const clml_mlp_trainer *trainer;
    progress_start start;
    uint32_t total;
} watch;

static bool show_epoch(const clml_progress *progress, void *user)
{
    (void)progress;
    const watch *seen = user;
    const clml_mlp_info *info = clml_mlp_trainer_get_info(seen->trainer);
    if (info->epochs > 0) {
        const clml_mlp_record *last = &info->records[info->epochs - 1];
        char status[STATUS_BYTES];
        const int length = g_snprintf(status, sizeof status, "loss %#.4g", last->training_loss);
        if (info->has_validation) {
            g_snprintf(status + length, sizeof status - (size_t)length, ", validation %#.4g",
                       last->validation_loss);
        }
        progress_show_timed(&seen->start, info->epochs, seen->total, status);
    }
    return !stop_is_requested();
}

static bool are_equal(const float *first, const float *second, size_t count)
{
    bool is_same = second != NULL;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = first[i] == second[i];
    }
    return is_same;
}

/* Options that contradict the model would otherwise be ignored in silence. */
static bool check_same_options(const job *work, const clml_mlp_options *wanted, clml_error *error)
{
    clml_mlp_options saved = CLML_MLP_OPTIONS_INIT;
    if (clml_mlp_model_get_options(work->model, &saved, error) != CLML_OK) {
        return false;
    }
    const typed_options *typed = &work->given->typed;
    const size_t classes = clml_dataset_get_info(work->dataset)->output_count;
    const cli_rule conflicts[] = {
        {wanted->hidden &&
             (wanted->hidden_count != saved.hidden_count ||
              memcmp(wanted->hidden, saved.hidden, saved.hidden_count * sizeof *saved.hidden) != 0),
         "--hidden"},
        {wanted->class_weights && !are_equal(wanted->class_weights, saved.class_weights, classes),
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
            return FAIL(error, "cannot resume %s: it was trained with another %s",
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
        return FAIL(error, "cannot resume %s: %s%s", given->model_path, cause.message,
                    status == CLML_ERROR_ARGUMENT
                        ? "; give the same data and, for a model of release 0.1.0, the same "
                          "--validation and --seed"
                        : "");
    }
    if (!check_same_options(work, wanted, error)) {
        return false;
    }
    if (info->epochs > given->epochs) {
        return FAIL(error, "%s has had %" PRIu32 " epochs already; --epochs counts them too",
                    given->model_path, info->epochs);
    }
    message_note("resuming after epoch %" PRIu32, info->epochs);
    return true;
}

/* Destroy the trainer in any case. */
static bool start(const job *work, clml_mlp_trainer **out, clml_error *error)
{
    clml_mlp_options options = work->given->training;
    g_autofree float *weights = NULL;
    const char *wanted = work->given->typed.class_weights;
    if (wanted && !class_weights_find(wanted, work->dataset, &weights, error)) {
        return false;
    }
    options.class_weights = weights;
    return work->model ? resume(work, &options, out, error)
                       : clml_mlp_trainer_create(work->context, work->dataset, &options, out,
                                                 error) == CLML_OK;
}

static bool is_finished(const job *work, const clml_mlp_trainer *trainer)
{
    return clml_mlp_trainer_get_info(trainer)->epochs >= work->given->epochs ||
           clml_mlp_trainer_has_stopped(trainer);
}

/* Makes the trainer's model the job's, which the first rank saves. */
static bool save(job *work, clml_mlp_trainer *trainer, clml_error *error)
{
    const bool is_compact = work->given->typed.compact && is_finished(work, trainer);
    g_clear_pointer(&work->model, clml_mlp_model_destroy);
    clml_bytes *bytes = NULL;
    const bool is_saved =
        clml_mlp_trainer_get_model(trainer, &work->model, error) == CLML_OK &&
        (!ranks_is_first() ||
         (clml_mlp_model_encode(work->model, is_compact ? 0 : CLML_MLP_SAVE_CHECKPOINT, &bytes,
                                error) == CLML_OK &&
          checkpoint_save(&work->place, bytes, is_finished(work, trainer), error)));
    clml_bytes_free(bytes);
    return is_saved;
}

/* Returns when training is over, or a signal has come to any rank. */
static bool run_epochs(job *work, clml_mlp_trainer *trainer, clml_error *error)
{
    const uint32_t every = work->given->checkpoint_every;
    const uint32_t first = clml_mlp_trainer_get_info(trainer)->epochs;
    watch seen = {trainer, {first, g_get_monotonic_time()}, work->given->epochs};
    clml_status status = CLML_OK;
    while (status == CLML_OK && !is_finished(work, trainer)) {
        const uint32_t done = clml_mlp_trainer_get_info(trainer)->epochs;
        /* A full disk may have room again by the end, so a lost checkpoint stops nothing. */
        if (done > first && ranks_is_first() && !save(work, trainer, error)) {
            message_warning("no checkpoint: %s", error->message);
        }
        const uint32_t left = seen.total - done;
        status = clml_mlp_trainer_run(trainer, every ? MIN(every - done % every, left) : left,
                                      show_epoch, &seen, error);
    }
    return status == CLML_OK || status == CLML_CANCELLED;
}

static void tell_end(const job *work, const clml_mlp_trainer *trainer)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    message_note("saved %s after epoch %" PRIu32,
                 checkpoint_path(&work->place, is_finished(work, trainer)), info->epochs);
    if (info->has_validation) {
        message_note("kept epoch %" PRIu32 ", which had the lowest validation loss",
                     info->kept_epoch);
    }
    if (!is_finished(work, trainer)) {
        message_note("interrupted; to go on, run the same command with --resume");
    } else if (clml_mlp_trainer_has_stopped(trainer)) {
        message_note("stopped early, since that loss no longer fell (--patience)");
    } else if (info->has_validation && work->given->training.patience > 0) {
        message_note("that loss may fall further with more --epochs");
    }
}

bool train_run(job *work, clml_error *error)
{
    const settings *given = work->given;
    clml_mlp_trainer *trainer = NULL;
    if (!start(work, &trainer, error)) {
        clml_mlp_trainer_destroy(trainer);
        return false;
    }
    g_autofree char *shape = describe_shape(clml_mlp_trainer_get_info(trainer));
    message_note("training a network of %s for up to %" PRIu32 " epochs", shape, given->epochs);
    stop_defer();
    const bool is_saved = run_epochs(work, trainer, error) && save(work, trainer, error);
    if (is_saved) {
        tell_end(work, trainer);
    }
    clml_mlp_trainer_destroy(trainer);
    if (!is_saved) {
        return false;
    }
    if (stop_is_agreed()) {
        ranks_wait();
    }
    stop_obey();
    return job_write(work, ranks_is_first() ? given->typed.curve : NULL, describe_write_curve,
                     error) &&
           job_write(work, given->summary_path, scores_write_training, error);
}
