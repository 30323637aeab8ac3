/* lda: trains and applies topic models. This file loads the inputs and runs the command.
 * man/lda.1.scd is the manual. */
#include <clml/estimate.h>
#include <inttypes.h>
#include <string.h>

#include "common/device.h"
#include "common/mpi_job.h"
#include "common/outputs.h"
#include "common/path.h"
#include "lda/job.h"

/* Finds an output that cannot be written before the work, not after it. */
static bool check_outputs(const settings *given, clml_error *error)
{
    const typed_options *typed = &given->typed;
    outputs_protect_folder(given->corpus_path);
    outputs_protect(typed->resume ? NULL : given->model_path);
    outputs_protect(typed->vocab);
    outputs_protect_all(given->reading.stop_paths);
    const char *const paths[] = {typed->output, typed->documents, typed->doc_topics, typed->state};
    const clml_output_kind kind =
        typed->command == COMMAND_TRAIN ? CLML_OUTPUT_TOPIC_MODEL : CLML_OUTPUT_OTHER;
    return outputs_check(paths, G_N_ELEMENTS(paths), kind, error);
}

bool job_agree(bool is_fine, clml_error *error)
{
    g_autoptr(GBytes) fault =
        mpi_job_broadcast(g_bytes_new(error->message, is_fine ? 0 : strlen(error->message) + 1));
    return g_bytes_get_size(fault) == 0 ||
           CLI_FAIL(error, "%s", (const char *)g_bytes_get_data(fault, NULL));
}

static bool load_model(job *work, clml_error *error)
{
    const char *path = work->given->model_path;
    clml_lda_load_options options = CLML_LDA_LOAD_OPTIONS_INIT;
    options.threads = work->given->reading.threads;
    return !path || clml_lda_model_load_with(path_for_library(path), &options, &work->model,
                                             error) == CLML_OK;
}

static bool check_classifier(const job *work, clml_error *error)
{
    const settings *given = work->given;
    const bool has_classifier = clml_lda_model_held_out(work->model) != NULL;
    if (given->typed.command == COMMAND_CLASSIFY && !has_classifier) {
        return CLI_FAIL(error,
                        "%s has no classifier: train it with --label COLUMN, or with --label label "
                        "for a folder of classes",
                        path_name(given->model_path));
    }
    return !(given->typed.resume && has_classifier && !given->typed.label) ||
           CLI_FAIL(
               error,
               "%s has a classifier, which must be trained again with the topics: give --label too",
               given->model_path);
}

/* The corpus's description, with the counts of all ranks. */
static clml_corpus_info describe_whole(const clml_corpus *corpus)
{
    clml_corpus_info whole = *clml_corpus_get_info(corpus);
    uint64_t counts[] = {whole.document_count, whole.empty_document_count, whole.token_count};
    mpi_job_sum(counts, G_N_ELEMENTS(counts), CLML_UINT64);
    whole.document_count = counts[0];
    whole.empty_document_count = counts[1];
    whole.token_count = counts[2];
    return whole;
}

static void note_removed(const clml_corpus_removed *removed)
{
    const struct {
        uint64_t tokens;
        const char *reason;
    } filters[] = {
        {removed->numbers, "numbers (--drop-numbers)"},
        {removed->stop_words, "stop words (--language, --stop-list)"},
        {removed->too_short, "too short (--min-length)"},
        {removed->too_rare, "too rare (--min-documents)"},
        {removed->too_common, "too common (--max-document-share)"},
        {removed->over_cap, "past the most frequent words (--max-words)"},
        {removed->unseen, "not in the model's vocabulary"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (filters[i].tokens > 0) {
            message_note("removed %" PRIu64 " token%s: %s", filters[i].tokens,
                         filters[i].tokens == 1 ? "" : "s", filters[i].reason);
        }
    }
}

static void note_reading(command chosen, const char *path, const clml_corpus_info *info)
{
    g_autoptr(GString) how = g_string_new(clml_corpus_format_name(info->format));
    if (info->text_columns) {
        g_string_append_printf(how, ", text from '%s'", info->text_columns);
    }
    if (info->id_column) {
        g_string_append_printf(how, ", ids from '%s'", info->id_column);
    }
    if (info->label_column && (chosen == COMMAND_TRAIN || chosen == COMMAND_CLASSIFY)) {
        g_string_append_printf(how, ", labels from '%s'", info->label_column);
    }
    if (info->format == CLML_CORPUS_MM) {
        g_string_append_printf(how, ", documents as %s",
                               info->documents_are_columns ? "columns" : "rows");
    }
    message_note("read %s as %s", path_name(path), how->str);
    if (info->title_rows > 0) {
        message_note("rows above the table left out as titles: %zu", info->title_rows);
    }
    if (info->notes_line > 0) {
        message_warning("the lines from %zu on are left out as notes below the table",
                        info->notes_line);
    }
    if (info->languages) {
        message_note("language: %s%s (--language)", info->languages,
                     info->is_language_assumed ? ", assumed since no stop list fits" : "");
    }
    if (info->phrase_count > 0) {
        message_note("phrases: %zu", info->phrase_count);
    }
    note_removed(info->removed);
    message_note("documents: %zu, tokens: %" PRIu64 ", vocabulary: %zu", info->document_count,
                 info->token_count, info->word_count);
    const size_t empty = info->empty_document_count;
    if (empty > 0) {
        message_warning("%zu %s no words left; such rows are kept, with the prior's proportions",
                        empty, empty == 1 ? "document has" : "documents have");
    }
}

/* Reads the model and the corpus, and says on standard error how the corpus was read. */
static bool load(job *work, clml_error *error)
{
    const settings *given = work->given;
    const bool is_ready =
        !mpi_job_is_root() ||
        (check_outputs(given, error) && load_model(work, error) && check_classifier(work, error));
    if (!job_agree(is_ready, error)) {
        return false;
    }
    if (!given->corpus_path) {
        return true;
    }
    clml_corpus_options options = given->reading;
    options.model = work->model;
    options.ranks = mpi_job_ranks();
    options.progress = job_show_progress;
    options.progress_user = "read";
    if (clml_corpus_load(path_for_library(given->corpus_path), &options, &work->corpus, error) !=
        CLML_OK) {
        return false;
    }
    const clml_corpus_info whole = describe_whole(work->corpus);
    note_reading(given->typed.command, given->corpus_path, &whole);
    return whole.token_count > 0 || given->typed.command == COMMAND_INFER ||
           given->typed.command == COMMAND_CLASSIFY ||
           CLI_FAIL(error, "%s: no words are left", path_name(given->corpus_path));
}

static clml_job estimate_training(const job *work)
{
    const settings *given = work->given;
    clml_job expected = {0};
    if (given->model_path) {
        const clml_lda_info *own = clml_lda_model_get_info(work->model);
        g_autoptr(GBytes) shared = mpi_job_broadcast(own ? g_bytes_new(own, sizeof *own) : NULL);
        const clml_lda_info *info = g_bytes_get_data(shared, NULL);
        clml_lda_estimate(&expected, work->corpus, info->topic_count,
                          given->sweeps - MIN(info->sweeps, given->sweeps), NULL);
    }
    const uint64_t runs = given->typed.command == COMMAND_SWEEP ? given->comparing.seeds : 1;
    for (size_t i = 0; !given->model_path && i < given->topic_counts.count; i++) {
        clml_lda_estimate(&expected, work->corpus, given->topic_counts.items[i],
                          runs * given->sweeps, NULL);
    }
    return expected;
}

static bool trains(const settings *given)
{
    return given->typed.command == COMMAND_TRAIN || given->typed.command == COMMAND_SWEEP;
}

static exit_status open_device(job *work)
{
    const settings *given = work->given;
    clml_job expected = {0};
    if (trains(given)) {
        expected = estimate_training(work);
    } else if (given->typed.command == COMMAND_REPORT &&
               clml_lda_model_was_trained_on(work->model, work->corpus)) {
        return STATUS_DONE; /* The model has these documents' proportions. */
    } else {
        clml_lda_infer_estimate(&expected, work->model, work->corpus, &given->inference, NULL);
    }
    return device_open(&given->typed.common, &expected, &work->context);
}

bool job_open_output(const job *work, const char *path, clml_output **out, clml_error *error)
{
    const uint32_t flags = CLML_OUTPUT_GZIP_BY_NAME |
                           (work->given->typed.no_formula_guard ? CLML_OUTPUT_NO_FORMULA_GUARD : 0);
    *out = NULL;
    progress_hide();
    return !mpi_job_is_root() || clml_output_create(path, flags, out, error) == CLML_OK;
}

bool job_finish_output(clml_output *output, clml_status status, clml_error *error)
{
    progress_hide();
    return (output ? clml_output_finish(output, status, error) : status) == CLML_OK;
}

bool job_show_progress(const clml_progress *progress, void *unit)
{
    progress_show(progress->done, progress->total, unit);
    return true;
}

int main(int argc, char **argv)
{
    static command_fn *const RUN[COMMAND_COUNT] = {
        [COMMAND_TRAIN] = run_train,      [COMMAND_TOPICS] = run_topics,
        [COMMAND_INFER] = run_infer,      [COMMAND_EVAL] = run_eval,
        [COMMAND_EXPORT] = run_export,    [COMMAND_REPORT] = run_export,
        [COMMAND_SWEEP] = run_sweep,      [COMMAND_SIMILAR] = run_similar,
        [COMMAND_CLASSIFY] = run_classify};
    settings given;
    settings_parse(argc, argv, &given);
    const command chosen = given.typed.command;
    job work = {.given = &given};
    clml_error error;
    /* A report is mostly of the training corpus, so its device is not opened early. */
    const size_t early_paths = chosen == COMMAND_REPORT ? 0 : 1;
    exit_status status = given.corpus_path
                             ? device_prepare(&given.typed.common, &given.corpus_path, early_paths)
                             : STATUS_DONE;
    const bool is_loaded = status == STATUS_DONE && load(&work, &error);
    if (is_loaded && given.corpus_path) {
        status = open_device(&work);
    }
    if (status == STATUS_DONE && !(is_loaded && RUN[chosen](&work, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    device_close(&given.typed.common, work.context);
    clml_corpus_destroy(work.corpus);
    clml_lda_model_destroy(work.model);
    return cli_finish(status);
}
