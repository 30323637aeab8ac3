/* lda train: runs the sweeps, saves checkpoints and the model, and writes the other outputs. After
 * a signal it saves the model and ends the process by that signal. */
#include <inttypes.h>

#include "common/mpi_job.h"
#include "common/path.h"
#include "common/stop.h"
#include "lda/job.h"

enum {
    STATUS_BYTES = 64
};

typedef struct progress_bar {
    const clml_lda_trainer *trainer;
    progress_start start;
    uint32_t total;
} progress_bar;

static bool show_sweep(G_GNUC_UNUSED const clml_progress *progress, void *user)
{
    const progress_bar *bar = user;
    char status[STATUS_BYTES];
    g_snprintf(status, sizeof status, "LL/token %.3f",
               clml_lda_trainer_last_record(bar->trainer).log_likelihood);
    progress_show_timed(&bar->start, clml_lda_trainer_sweeps(bar->trainer), bar->total, status);
    return !stop_is_requested();
}

/* Options that contradict the model would otherwise be ignored in silence. */
static bool check_resumable(const job *work, clml_error *error)
{
    const settings *given = work->given;
    const typed_options *typed = &given->typed;
    const clml_lda_options *wanted = &given->training;
    const clml_lda_info *info = clml_lda_model_get_info(work->model);
    const bool are_priors_fixed = info->optimize_interval == 0;
    const cli_rule conflicts[] = {
        {typed->topics && given->topic_counts.items[0] != info->topic_count, "-k"},
        {typed->seed && wanted->seed != info->seed, "--seed"},
        {typed->optimize_interval && wanted->optimize_interval != info->optimize_interval,
         "--optimize-interval"},
        {typed->burn_in && wanted->burn_in != info->burn_in, "--burn-in"},
        {typed->alpha && are_priors_fixed && wanted->alpha != info->alpha[0], "--alpha"},
        {typed->beta && are_priors_fixed && wanted->beta != info->beta, "--beta"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conflicts); i++) {
        if (conflicts[i].is_broken) {
            return CLI_FAIL(error, "cannot resume %s: it was trained with another %s",
                            given->model_path, conflicts[i].text);
        }
    }
    if (!info->assignments) {
        return CLI_FAIL(error, "cannot resume %s: it was saved with --compact", given->model_path);
    }
    return info->sweeps <= given->sweeps ||
           CLI_FAIL(error, "%s has had %" PRIu32 " sweeps already; --iterations counts them too",
                    given->model_path, info->sweeps);
}

static bool has_filter(const typed_options *typed)
{
    return typed->language || typed->stem || typed->phrases || typed->drop_numbers ||
           typed->english_stop_words || typed->min_length || typed->min_documents ||
           typed->max_share || typed->max_words || typed->stop_lists || typed->stop_words ||
           typed->split_on_whitespace || typed->keep_case;
}

static bool start(job *work, clml_lda_trainer **out, clml_error *error)
{
    const settings *given = work->given;
    if (!given->model_path) {
        return clml_lda_trainer_create(work->context, work->corpus, given->topic_counts.items[0],
                                       &given->training, out, error) == CLML_OK;
    }
    if (!job_agree(!mpi_job_is_root() || check_resumable(work, error), error) ||
        clml_lda_trainer_resume(work->context, work->corpus, work->model, out, error) != CLML_OK) {
        return false;
    }
    g_clear_pointer(&work->model, clml_lda_model_destroy);
    if (has_filter(&given->typed)) {
        message_note("the model keeps its words; to filter them otherwise, leave out --resume");
    }
    message_note("resuming after sweep %" PRIu32, clml_lda_trainer_sweeps(*out));
    return true;
}

static bool is_finished(const job *work)
{
    return clml_lda_model_get_info(work->model)->sweeps >= work->given->sweeps &&
           (!work->given->typed.label || clml_lda_model_held_out(work->model));
}

static bool save(const job *work, uint64_t flags, clml_error *error)
{
    clml_bytes *bytes = NULL;
    const bool is_saved =
        !mpi_job_is_root() ||
        (clml_lda_model_encode(work->model, flags, &bytes, error) == CLML_OK &&
         checkpoint_save(&work->given->checkpoint, bytes, is_finished(work), error));
    clml_bytes_free(bytes);
    return is_saved;
}

/* A checkpoint that cannot be saved is only a warning, since a full disk may have room again by the
 * end. A failure to gather the model is fatal on several ranks, which are then out of step. */
static bool take_checkpoint(job *work, clml_lda_trainer *trainer, clml_error *error)
{
    const bool is_gathered = clml_lda_trainer_get_model(trainer, &work->model, error) == CLML_OK;
    if (!is_gathered && mpi_job_ranks()->count > 1) {
        return false;
    }
    if (!is_gathered || !save(work, CLML_LDA_SAVE_ASSIGNMENTS, error)) {
        message_warning("no checkpoint: %s", error->message);
    }
    g_clear_pointer(&work->model, clml_lda_model_destroy);
    return true;
}

/* Returns when all sweeps are done, or a signal has come. */
static bool run_sweeps(job *work, clml_lda_trainer *trainer, clml_error *error)
{
    const uint64_t every = work->given->checkpoint.every;
    const uint32_t first = clml_lda_trainer_sweeps(trainer);
    progress_bar bar = {trainer, {first, g_get_monotonic_time()}, work->given->sweeps};
    for (uint32_t done = first; done < bar.total && !stop_is_agreed();) {
        if (done > first && !take_checkpoint(work, trainer, error)) {
            return false;
        }
        const uint32_t until = every ? MIN((done / every + 1) * every, bar.total) : bar.total;
        const clml_status status =
            clml_lda_trainer_run(trainer, until - done, show_sweep, &bar, error);
        if (status != CLML_OK && status != CLML_CANCELLED) {
            return false;
        }
        done = until;
    }
    return true;
}

static bool show_classifier(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, progress->total, "for the classifier");
    return !stop_is_requested();
}

/* A signal is no failure, but leaves the model without a classifier. */
static bool train_classifier(job *work, clml_error *error)
{
    if (!work->given->typed.label || stop_is_requested()) {
        return true;
    }
    clml_lda_infer_options inference = CLML_LDA_INFER_OPTIONS_INIT;
    inference.context = work->context;
    inference.threads = work->given->inference.threads;
    inference.progress = show_classifier;
    const clml_status status =
        clml_lda_train_classifier(work->model, work->corpus, NULL, &inference, error);
    if (status == CLML_OK) {
        const size_t unlabelled = clml_corpus_get_info(work->corpus)->document_count -
                                  clml_lda_model_held_out(work->model)->documents;
        if (unlabelled > 0) {
            message_note("documents without a label, which trained only the topics: %zu",
                         unlabelled);
        }
    }
    return status == CLML_OK || status == CLML_CANCELLED;
}

static bool write_outputs(const job *work, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    const char *const paths[] = {typed->output, typed->documents, typed->doc_topics, typed->state};
    const bool is_piped = path_count_standard((clml_names){paths, G_N_ELEMENTS(paths)}) > 0;
    if (is_piped && typed->label) {
        scores_note(work->model, clml_lda_model_held_out(work->model));
    }
    return job_export(work, typed->documents, CLML_LDA_DOCUMENTS_CSV, error) &&
           job_export(work, typed->doc_topics, CLML_LDA_MALLET_DOC_TOPICS, error) &&
           job_export(work, typed->state, CLML_LDA_MALLET_STATE, error) &&
           (is_piped || !mpi_job_is_root() || job_print_topics(work, "-", error));
}

bool run_train(job *work, clml_error *error)
{
    clml_lda_trainer *trainer = NULL;
    if (work->given->typed.label && clml_lda_check_labels(work->corpus, NULL, error) != CLML_OK) {
        const clml_error cause = *error;
        return CLI_FAIL(error, "--label %s: %s", work->given->typed.label, cause.message);
    }
    if (!start(work, &trainer, error)) {
        return false;
    }
    stop_defer();
    const bool is_trained = run_sweeps(work, trainer, error) &&
                            clml_lda_trainer_get_model(trainer, &work->model, error) == CLML_OK;
    clml_lda_trainer_destroy(trainer);
    if (!is_trained) {
        return false;
    }
    /* The topics are saved even if the classifier fails. */
    const bool has_failed = !train_classifier(work, error);
    /* A stopped run must stay resumable even after its last sweep, to write its other outputs. */
    const bool is_compact = !stop_is_agreed() && !has_failed && work->given->typed.compact;
    if (!save(work, is_compact ? 0 : CLML_LDA_SAVE_ASSIGNMENTS, error)) {
        return false;
    }
    if (mpi_job_is_root()) {
        const clml_lda_info *info = clml_lda_model_get_info(work->model);
        message_note("saved %s after sweep %" PRIu32 ", at LL/token %.4f",
                     checkpoint_path(&work->given->checkpoint, is_finished(work)), info->sweeps,
                     info->log_likelihood);
    }
    if (stop_is_agreed()) {
        message_note("stopped early%s",
                     is_compact ? "" : "; to continue, run the same command with --resume");
    }
    stop_obey();
    return !has_failed && write_outputs(work, error);
}
