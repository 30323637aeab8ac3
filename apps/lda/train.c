#include "lda/train.h"

#include <inttypes.h>

#include "common/ranks.h"
#include "common/stop.h"
#include "common/stream.h"
#include "lda/feed.h"
#include "lda/mallet.h"
#include "lda/shares.h"
#include "lda/topics.h"

enum {
    STATUS_BYTES = 64
};

typedef struct watch {
    const clml_lda_trainer *trainer;
    const train_leg *leg;
    uint32_t first; /* The sweeps done before this leg. */
} watch;

static bool show_sweep(const clml_progress *progress, void *user)
{
    const watch *seen = user;
    char status[STATUS_BYTES];
    g_snprintf(status, sizeof status, "%s %.3f", seen->leg->label,
               clml_lda_trainer_last_record(seen->trainer).log_likelihood);
    progress_show_timed(&seen->leg->start, seen->first + progress->done, seen->leg->total, status);
    return !stop_is_requested();
}

bool train_advance(clml_lda_trainer *trainer, const train_leg *leg, clml_error *error)
{
    watch seen = {trainer, leg, clml_lda_trainer_sweeps(trainer)};
    const clml_status status =
        clml_lda_trainer_run(trainer, leg->until - seen.first, show_sweep, &seen, error);
    return status == CLML_OK || status == CLML_CANCELLED;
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
        {typed->topics && g_array_index(given->topic_counts, uint32_t, 0) != info->topic_count,
         "-k"},
        {typed->seed && wanted->seed != info->seed, "--seed"},
        {typed->optimize_interval && wanted->optimize_interval != info->optimize_interval,
         "--optimize-interval"},
        {typed->burn_in && wanted->burn_in != info->burn_in, "--burn-in"},
        {typed->alpha && are_priors_fixed && wanted->alpha != info->alpha[0], "--alpha"},
        {typed->beta && are_priors_fixed && wanted->beta != info->beta, "--beta"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conflicts); i++) {
        if (conflicts[i].is_broken) {
            return FAIL(error, "cannot resume %s: it was trained with another %s",
                        given->model_path, conflicts[i].text);
        }
    }
    if (!info->assignments) {
        return FAIL(error, "cannot resume %s: it was saved with --compact", given->model_path);
    }
    return info->sweeps <= given->sweeps ||
           FAIL(error, "%s has had %" PRIu32 " sweeps already; --iterations counts them too",
                given->model_path, info->sweeps);
}

static bool has_filter(const typed_options *typed)
{
    return typed->drop_numbers || typed->english_stop_words || typed->min_length ||
           typed->min_documents || typed->max_share || typed->max_words || typed->stop_lists ||
           typed->stop_words || typed->split_on_whitespace || typed->keep_case;
}

static bool start(job *work, clml_lda_trainer **out, clml_error *error)
{
    const settings *given = work->given;
    if (!given->model_path) {
        return clml_lda_trainer_create(work->context, work->corpus,
                                       g_array_index(given->topic_counts, uint32_t, 0),
                                       &given->training, out, error) == CLML_OK;
    }
    if (!job_agree(!ranks_is_first() || check_resumable(work, error), error) ||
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
    return clml_lda_model_get_info(work->model)->sweeps >= work->given->sweeps;
}

static bool save(const job *work, const checkpoint *place, uint64_t flags, clml_error *error)
{
    clml_bytes *bytes = NULL;
    const bool is_saved =
        !ranks_is_first() || (clml_lda_model_encode(work->model, flags, &bytes, error) == CLML_OK &&
                              checkpoint_save(place, bytes, is_finished(work), error));
    clml_bytes_free(bytes);
    return is_saved;
}

/* A full disk may have room again by the end, so a lost checkpoint stops nothing. But ranks that
 * failed in gathering it are out of step. */
static bool take_checkpoint(job *work, const checkpoint *place, clml_lda_trainer *trainer,
                            clml_error *error)
{
    const bool is_gathered = clml_lda_trainer_get_model(trainer, &work->model, error) == CLML_OK;
    if (!is_gathered && ranks_current()->count > 1) {
        return false;
    }
    if (!is_gathered || !save(work, place, CLML_LDA_SAVE_ASSIGNMENTS, error)) {
        message_warning("no checkpoint: %s", error->message);
    }
    g_clear_pointer(&work->model, clml_lda_model_destroy);
    return true;
}

/* Returns when all sweeps are done, or a signal has come. */
static bool run_sweeps(job *work, const checkpoint *place, clml_lda_trainer *trainer,
                       clml_error *error)
{
    const uint64_t every = work->given->checkpoint_every;
    const uint32_t first = clml_lda_trainer_sweeps(trainer);
    train_leg leg = {"LL/token", {first, g_get_monotonic_time()}, first, work->given->sweeps};
    while (leg.until < leg.total && !stop_is_agreed()) {
        if (leg.until > first && !take_checkpoint(work, place, trainer, error)) {
            return false;
        }
        leg.until = every ? MIN((leg.until / every + 1) * every, leg.total) : leg.total;
        if (!train_advance(trainer, &leg, error)) {
            return false;
        }
    }
    return true;
}

static bool write_outputs(const job *work, clml_error *error)
{
    const typed_options *typed = &work->given->typed;
    const struct {
        const char *path;
        job_writer writer;
        void (*give)(const clml_corpus *share); /* What it needs from the other ranks. */
    } files[] = {
        {typed->documents, shares_write_csv, feed_give_cells},
        {typed->doc_topics, mallet_write_doc_topics, NULL},
        {typed->state, mallet_write_state, feed_give_words},
    };
    bool is_piped = stream_is_standard(typed->output);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (ranks_is_first() && !job_write(work, files[i].path, files[i].writer, error)) {
            return false;
        }
        if (!ranks_is_first() && files[i].path && files[i].give) {
            files[i].give(work->corpus);
        }
        is_piped |= files[i].path && stream_is_standard(files[i].path);
    }
    return is_piped || !ranks_is_first() || job_write(work, "-", topics_write, error);
}

bool train_run(job *work, const checkpoint *place, clml_error *error)
{
    clml_lda_trainer *trainer = NULL;
    if (!start(work, &trainer, error)) {
        return false;
    }
    stop_defer();
    const bool is_trained = run_sweeps(work, place, trainer, error) &&
                            clml_lda_trainer_get_model(trainer, &work->model, error) == CLML_OK;
    clml_lda_trainer_destroy(trainer);
    if (!is_trained) {
        return false;
    }
    /* Even after the last sweep, a stopped run has outputs left that only resuming can give. */
    const bool is_compact = !stop_is_agreed() && work->given->typed.compact;
    if (!save(work, place, is_compact ? 0 : CLML_LDA_SAVE_ASSIGNMENTS, error)) {
        return false;
    }
    if (ranks_is_first()) {
        const clml_lda_info *info = clml_lda_model_get_info(work->model);
        message_note("saved %s after sweep %" PRIu32 ", at LL/token %.4f",
                     checkpoint_path(place, is_finished(work)), info->sweeps, info->log_likelihood);
    }
    if (stop_is_agreed()) {
        message_note("stopped early%s",
                     is_compact ? "" : "; to go on, run the same command with --resume");
        ranks_wait();
    }
    stop_obey();
    return write_outputs(work, error);
}
