/* lda classify: a row for each document, and the scores if the documents have labels. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/json_line.h"
#include "lda/job.h"

enum {
    BLOCK_NUMBERS = 1 << 22,
    REASONS = 5,
    NAMING_WORDS = 3, /* That stand for a topic. */
    PROBABILITY_DIGITS = 6,
    NUMBER_BYTES = 16, /* The rough size of a number or a reason. */
};

/* A topic's or a word's evidence is not worth showing below this. */
static const float LEAST_EVIDENCE = 0.005F;

typedef struct block {
    const job *work;
    clml_lda_top_words *top; /* Only for --explain. */
    size_t first;
    clml_lda_predictions *predictions;
} block;

static const char *word_of(const block *rows, size_t word)
{
    return clml_lda_model_class_word(rows->work->model, word);
}

static size_t count_reasons(const clml_lda_reason *reasons)
{
    size_t count = 0;
    while (count < REASONS && reasons[count].evidence >= LEAST_EVIDENCE) {
        count++;
    }
    return count;
}

/* Such as "3 (game win cup) +1.20; 7 (club team fans) +0.31". */
static void put_reasons(const block *rows, const clml_lda_reason *reasons, bool are_topics,
                        clml_output *out)
{
    g_autoptr(GString) text = g_string_new("");
    for (size_t r = 0; r < count_reasons(reasons); r++) {
        const size_t index = reasons[r].index;
        g_string_append(text, r > 0 ? "; " : "");
        if (are_topics) {
            const size_t *offsets = rows->top->offsets + index;
            g_string_append_printf(text, "%zu (", index);
            for (size_t i = offsets[0]; i < offsets[1]; i++) {
                g_string_append(text, i > offsets[0] ? " " : "");
                g_string_append(text, word_of(rows, rows->top->words[i].word));
            }
        }
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, "%s %s", are_topics ? ")" : word_of(rows, index),
            g_ascii_formatd(number, sizeof number, "%+.2f", reasons[r].evidence));
    }
    clml_output_csv_text(out, text->str);
}

static void put_csv_head(const block *rows, clml_output *out)
{
    const job *work = rows->work;
    clml_output_csv_text(out, "id");
    clml_output_csv_text(out, "prediction");
    for (size_t c = 0; clml_lda_model_class(work->model, c); c++) {
        g_autofree char *name = g_strconcat("p_", clml_lda_model_class(work->model, c), NULL);
        clml_output_csv_text(out, name);
    }
    clml_output_put(out, rows->top ? ",topics,words" : "");
    for (size_t c = 0; clml_corpus_column_name(work->corpus, c); c++) {
        clml_output_csv_text(out, clml_corpus_column_name(work->corpus, c));
    }
    clml_output_csv_end_row(out);
}

static void put_csv_row(const block *rows, size_t row, clml_output *out)
{
    const job *work = rows->work;
    const clml_lda_predictions *all = rows->predictions;
    clml_output_csv_text(out, clml_corpus_id(work->corpus, rows->first + row));
    clml_output_csv_text(out, clml_lda_model_class(work->model, all->classes[row]));
    for (size_t c = 0; c < all->class_count; c++) {
        clml_output_csv_real(out, all->probabilities[row * all->class_count + c],
                             PROBABILITY_DIGITS);
    }
    if (rows->top) {
        put_reasons(rows, all->topics + row * REASONS, true, out);
        put_reasons(rows, all->words + row * REASONS, false, out);
    }
    for (size_t c = 0; clml_corpus_column_name(work->corpus, c); c++) {
        clml_output_csv_text(out, clml_corpus_cell(work->corpus, rows->first + row, c));
    }
    clml_output_csv_end_row(out);
}

static void add_json_reasons(const block *rows, size_t row, json_t *line)
{
    json_t *topics = json_array();
    const clml_lda_reason *reasons = rows->predictions->topics + row * REASONS;
    for (size_t r = 0; r < count_reasons(reasons); r++) {
        const size_t *offsets = rows->top->offsets + reasons[r].index;
        json_t *names = json_array();
        for (size_t i = offsets[0]; i < offsets[1]; i++) {
            json_array_append_new(names, json_line_text(word_of(rows, rows->top->words[i].word)));
        }
        json_array_append_new(topics, json_pack("{sI so sf}", "id", (json_int_t)reasons[r].index,
                                                "words", names, "evidence", reasons[r].evidence));
    }
    json_t *words = json_array();
    reasons = rows->predictions->words + row * REASONS;
    for (size_t r = 0; r < count_reasons(reasons); r++) {
        json_array_append_new(words, json_pack("{ss sf}", "word", word_of(rows, reasons[r].index),
                                               "evidence", reasons[r].evidence));
    }
    json_object_set_new(line, "topics", topics);
    json_object_set_new(line, "words", words);
}

static void put_json_row(const block *rows, size_t row, clml_output *out)
{
    const job *work = rows->work;
    const clml_lda_predictions *all = rows->predictions;
    json_t *probabilities = json_object();
    for (size_t c = 0; c < all->class_count; c++) {
        json_object_set_new(probabilities, clml_lda_model_class(work->model, c),
                            json_real(all->probabilities[row * all->class_count + c]));
    }
    json_t *kept = json_object();
    for (size_t c = 0; clml_corpus_column_name(work->corpus, c); c++) {
        json_object_set_new(kept, clml_corpus_column_name(work->corpus, c),
                            json_line_text(clml_corpus_cell(work->corpus, rows->first + row, c)));
    }
    json_t *line = json_pack("{ss ss so so}", "id", clml_corpus_id(work->corpus, rows->first + row),
                             "prediction", clml_lda_model_class(work->model, all->classes[row]),
                             "probabilities", probabilities, "kept", kept);
    if (rows->top) {
        add_json_reasons(rows, row, line);
    }
    json_line_write(out, line);
}

static clml_status put_rows(clml_output *out, size_t first, size_t count, void *user,
                            G_GNUC_UNUSED clml_error *error)
{
    const block *rows = user;
    for (size_t row = first; row < first + count; row++) {
        (rows->work->given->typed.common.json ? put_json_row : put_csv_row)(rows, row, out);
    }
    return CLML_OK;
}

static bool show_progress(const clml_progress *progress, void *user)
{
    const block *rows = user;
    progress_show(rows->first + progress->done,
                  clml_corpus_get_info(rows->work->corpus)->document_count, "documents");
    return true;
}

/* Also fills in each document's class. */
static clml_status write_table(block *rows, uint32_t *classes, clml_output *out, clml_error *error)
{
    const job *work = rows->work;
    const size_t total = clml_corpus_get_info(work->corpus)->document_count;
    const size_t reasons = rows->top ? REASONS : 0;
    const size_t width = clml_lda_model_held_out(work->model)->class_count + 2 * reasons;
    clml_lda_infer_options inference = work->given->inference;
    inference.context = work->context;
    /* A progress bar would mix with rows that go to the same terminal. */
    inference.progress = isatty(clml_output_descriptor(out)) ? NULL : show_progress;
    inference.progress_user = rows;
    if (!work->given->typed.common.json) {
        put_csv_head(rows, out);
    }
    clml_status status = CLML_OK;
    for (size_t count; status == CLML_OK && rows->first < total; rows->first += count) {
        count = MIN(BLOCK_NUMBERS / width, total - rows->first);
        status = clml_lda_classify(work->model, work->corpus, rows->first, count, reasons,
                                   &inference, &rows->predictions, error);
        if (status == CLML_OK) {
            memcpy(classes + rows->first, rows->predictions->classes, count * sizeof *classes);
            status = clml_output_write_rows(out, count, (width + 2) * NUMBER_BYTES,
                                            inference.threads, put_rows, rows, error);
        }
        clml_lda_predictions_free(rows->predictions);
    }
    return status;
}

static bool note_scores(const job *work, const uint32_t *classes, clml_error *error)
{
    const char *column = clml_corpus_get_info(work->corpus)->label_column;
    clml_lda_scores *scores = NULL;
    if (!column) {
        return true;
    }
    if (clml_lda_score_classes(work->model, work->corpus, NULL, classes, &scores, error) !=
        CLML_OK) {
        return false;
    }
    if (scores->unknown > 0) {
        message_warning("labels in '%s' that are none of the model's classes: %" PRIu64 "%s",
                        column, scores->unknown,
                        scores->unknown < scores->documents ? "; they count as errors" : "");
    }
    if (scores->unknown < scores->documents) {
        if (clml_lda_model_was_trained_on(work->model, work->corpus)) {
            message_warning("the model was trained on these documents, which flatters its scores");
        }
        scores_note(work->model, scores);
    }
    clml_lda_scores_free(scores);
    return true;
}

bool run_classify(job *work, clml_error *error)
{
    block rows = {.work = work};
    g_autofree uint32_t *classes =
        g_try_new(uint32_t, clml_corpus_get_info(work->corpus)->document_count + 1);
    clml_output *out;
    const bool is_written =
        (classes || CLI_FAIL(error, "out of memory for the predictions")) &&
        (!work->given->typed.explain ||
         clml_lda_model_top_words(work->model, NAMING_WORDS, &rows.top, error) == CLML_OK) &&
        job_open_output(work, work->given->output, &out, error) &&
        job_finish_output(out, write_table(&rows, classes, out, error), error);
    clml_lda_top_words_free(rows.top);
    return is_written && note_scores(work, classes, error);
}
