#include "lda/job.h"

#include <clml/estimate.h>
#include <inttypes.h>

#include "common/device.h"
#include "common/outputs.h"
#include "common/stream.h"

/* A mistake here should show before the work, not after it. */
static bool check_outputs(const settings *given, clml_error *error)
{
    const typed_options *typed = &given->typed;
    outputs plan = {0};
    outputs_protect(&plan, given->corpus_path);
    outputs_protect(&plan, typed->resume ? NULL : given->model_path);
    outputs_protect(&plan, typed->vocab);
    for (size_t i = 0; i < given->reading.stop_paths.count; i++) {
        outputs_protect(&plan, given->reading.stop_paths.items[i]);
    }
    const char *const paths[] = {typed->output, typed->documents, typed->doc_topics, typed->state};
    const bool is_fine = outputs_check(&plan, paths, G_N_ELEMENTS(paths), error);
    outputs_clear(&plan);
    return is_fine;
}

static void tell_removed(const clml_corpus_removed *removed)
{
    const struct {
        uint64_t tokens;
        const char *reason;
    } filters[] = {
        {removed->numbers, "numbers (--drop-numbers)"},
        {removed->stop_words, "stop words (--english-stop-words, --stop-list)"},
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

static void tell_reading(const char *path, const clml_corpus_info *info)
{
    g_autoptr(GString) how = g_string_new(clml_corpus_format_name(info->format));
    if (info->text_columns) {
        g_string_append_printf(how, ", text from '%s'", info->text_columns);
    }
    if (info->id_column) {
        g_string_append_printf(how, ", ids from '%s'", info->id_column);
    }
    if (info->format == CLML_CORPUS_MM) {
        g_string_append_printf(how, ", documents as %s",
                               info->documents_are_columns ? "columns" : "rows");
    }
    message_note("read %s as %s", stream_name(path), how->str);
    tell_removed(info->removed);
    message_note("documents: %zu, tokens: %" PRIu64 ", vocabulary: %zu", info->document_count,
                 info->token_count, info->word_count);
    const size_t empty = info->empty_document_count;
    if (empty > 0) {
        message_warning("%zu %s no words left; such rows are kept, with the prior's shares", empty,
                        empty == 1 ? "document has" : "documents have");
    }
}

bool job_load(job *work, clml_error *error)
{
    const settings *given = work->given;
    if (!check_outputs(given, error)) {
        return false;
    }
    if (given->model_path &&
        clml_lda_model_load(stream_path(given->model_path), &work->model, error) != CLML_OK) {
        return false;
    }
    if (!given->corpus_path) {
        return true;
    }
    clml_corpus_options options = given->reading;
    options.model = work->model;
    options.progress = job_show_progress;
    options.progress_user = "read";
    if (clml_corpus_load(stream_path(given->corpus_path), &options, &work->corpus, error) !=
        CLML_OK) {
        return false;
    }
    const clml_corpus_info *info = clml_corpus_get_info(work->corpus);
    tell_reading(given->corpus_path, info);
    return info->token_count > 0 || given->typed.command == COMMAND_INFER ||
           FAIL(error, "%s: no words are left", stream_name(given->corpus_path));
}

exit_status job_open_device(job *work)
{
    const settings *given = work->given;
    clml_job expected = {0};
    if (work->model) {
        const clml_lda_info *info = clml_lda_model_get_info(work->model);
        clml_lda_estimate(&expected, work->corpus, info->topic_count,
                          given->sweeps - MIN(info->sweeps, given->sweeps), NULL);
    }
    const uint64_t runs = given->typed.command == COMMAND_SWEEP ? given->seed_count : 1;
    for (guint i = 0; !work->model && i < given->topic_counts->len; i++) {
        clml_lda_estimate(&expected, work->corpus, g_array_index(given->topic_counts, uint32_t, i),
                          runs * given->sweeps, NULL);
    }
    return device_open(&given->typed.common, &expected, &work->context);
}

void job_clear(job *work)
{
    device_close(&work->given->typed.common, work->context);
    clml_corpus_destroy(work->corpus);
    clml_lda_model_destroy(work->model);
}

bool job_has_training_corpus(const job *work)
{
    const clml_corpus_info *info = clml_corpus_get_info(work->corpus);
    bool is_same = info->document_count == clml_lda_model_get_info(work->model)->document_count;
    for (size_t d = 0; is_same && d < info->document_count; d++) {
        is_same = info->offsets[d + 1] - info->offsets[d] ==
                  clml_lda_model_document_length(work->model, d);
    }
    if (!is_same) {
        return false;
    }
    uint64_t *frequencies = g_new0(uint64_t, info->word_count);
    for (uint64_t i = 0; i < info->token_count; i++) {
        frequencies[info->words[i]]++;
    }
    for (size_t w = 0; is_same && w < info->word_count; w++) {
        is_same = frequencies[w] == clml_lda_model_word_frequency(work->model, w);
    }
    g_free(frequencies);
    return is_same;
}

bool job_write(const job *work, const char *path, job_writer writer, clml_error *error)
{
    if (!path) {
        return true;
    }
    text_file file;
    progress_hide();
    return text_file_open(&file, path, error) &&
           text_file_finish(&file, writer(work, &file, error), error);
}

bool job_show_progress(const clml_progress *progress, void *unit)
{
    progress_show(progress->done, progress->total, unit);
    return true;
}
