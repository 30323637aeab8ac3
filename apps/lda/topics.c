/* lda topics: a line for each topic, or one line of JSON about the whole model. */
#include "common/json_line.h"
#include "lda/job.h"

enum {
    DEFAULT_TOP_WORDS = 10
};

static double topic_size(const clml_lda_model *model, size_t topic)
{
    const clml_lda_info *info = clml_lda_model_get_info(model);
    return (double)info->topic_tokens[topic] / (double)info->token_count;
}

static json_t *topic_as_json(const clml_lda_model *model, const clml_lda_top_words *top, size_t k)
{
    const clml_lda_info *info = clml_lda_model_get_info(model);
    json_t *words = json_array();
    json_t *probabilities = json_array();
    for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
        json_array_append_new(words,
                              json_line_text(clml_lda_model_word(model, top->words[i].word)));
        json_array_append_new(probabilities, json_real(top->words[i].probability));
    }
    return json_pack("{sI sf sI sf so so}", "id", (json_int_t)k, "alpha", info->alpha[k], "tokens",
                     (json_int_t)info->topic_tokens[k], "share", topic_size(model, k), "words",
                     words, "probabilities", probabilities);
}

static void put_json(const clml_lda_model *model, const clml_lda_top_words *top,
                     clml_output *output)
{
    const clml_lda_info *info = clml_lda_model_get_info(model);
    json_t *topics = json_array();
    for (size_t k = 0; k < top->topic_count; k++) {
        json_array_append_new(topics, topic_as_json(model, top, k));
    }
    const clml_lda_scores *held_out = clml_lda_model_held_out(model);
    json_line_write(
        output,
        json_pack("{sI sI sI sI sf sf so so*}", "documents", (json_int_t)info->document_count,
                  "tokens", (json_int_t)info->token_count, "vocabulary",
                  (json_int_t)info->word_count, "iterations", (json_int_t)info->sweeps,
                  "log_likelihood_per_token", info->log_likelihood, "beta", info->beta, "topics",
                  topics, "held_out", held_out ? scores_as_json(model, held_out) : NULL));
}

static void put_lines(const clml_lda_model *model, const clml_lda_top_words *top,
                      clml_output *output)
{
    for (size_t k = 0; k < top->topic_count; k++) {
        clml_output_printf(output, "%zu\t%.1f%%\t", k, 100 * topic_size(model, k));
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            clml_output_put(output, i > top->offsets[k] ? " " : "");
            clml_output_put_escaped(output, clml_lda_model_word(model, top->words[i].word),
                                    CLML_ESCAPE_FIELD);
        }
        clml_output_put(output, "\n");
    }
}

bool job_print_topics(const job *work, const char *path, clml_error *error)
{
    const size_t limit = work->given->exporting.top_words;
    clml_output *output;
    if (!job_open_output(work, path, &output, error)) {
        return false;
    }
    clml_lda_top_words *top = NULL;
    const clml_status status =
        clml_lda_model_top_words(work->model, limit ? limit : DEFAULT_TOP_WORDS, &top, error);
    if (status == CLML_OK) {
        (work->given->typed.common.json ? put_json : put_lines)(work->model, top, output);
    }
    if (work->given->typed.label && !work->given->typed.common.json) {
        clml_output_put(output, "\n");
        scores_put(work->model, clml_lda_model_held_out(work->model), output);
    }
    clml_lda_top_words_free(top);
    return job_finish_output(output, status, error);
}

bool run_topics(job *work, clml_error *error)
{
    return job_print_topics(work, work->given->output, error);
}
