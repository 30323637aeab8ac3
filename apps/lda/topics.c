#include "lda/topics.h"

#include "common/csv_writer.h"
#include "common/json_line.h"

enum {
    PROBABILITY_DIGITS = 6
};

double topics_share(const clml_lda_model *model, size_t topic)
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
                     (json_int_t)info->topic_tokens[k], "share", topics_share(model, k), "words",
                     words, "probabilities", probabilities);
}

static void put_json(const job *work, const clml_lda_top_words *top, text_file *file)
{
    const clml_lda_model *model = work->model;
    const clml_lda_info *info = clml_lda_model_get_info(model);
    json_t *topics = json_array();
    for (size_t k = 0; k < top->topic_count; k++) {
        json_array_append_new(topics, topic_as_json(model, top, k));
    }
    json_line_write(file, json_pack("{sI sI sI sI sf sf so}", "documents",
                                    (json_int_t)info->document_count, "tokens",
                                    (json_int_t)info->token_count, "vocabulary",
                                    (json_int_t)info->word_count, "iterations",
                                    (json_int_t)info->sweeps, "log_likelihood_per_token",
                                    info->log_likelihood, "beta", info->beta, "topics", topics));
}

static void put_lines(const job *work, const clml_lda_top_words *top, text_file *file)
{
    const clml_lda_model *model = work->model;
    for (size_t k = 0; k < top->topic_count; k++) {
        text_printf(file, "%zu\t%.1f%%\t", k, 100 * topics_share(model, k));
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            text_put(file, i > top->offsets[k] ? " " : "");
            text_put_field(file, clml_lda_model_word(model, top->words[i].word));
        }
        text_put(file, "\n");
    }
}

static void put_table(const job *work, const clml_lda_top_words *top, text_file *file)
{
    const clml_lda_model *model = work->model;
    csv_writer csv = {.file = file, .is_unguarded = work->given->typed.no_formula_guard};
    text_put(file, "topic,rank,word,tokens,probability\n");
    for (size_t k = 0; k < top->topic_count; k++) {
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            csv_put_integer(&csv, k);
            csv_put_integer(&csv, i - top->offsets[k] + 1);
            csv_put_text(&csv, clml_lda_model_word(model, top->words[i].word));
            csv_put_integer(&csv, top->words[i].count);
            csv_put_real(&csv, top->words[i].probability, PROBABILITY_DIGITS);
            csv_end_row(&csv);
        }
    }
}

bool topics_write_with(const job *work, topics_printer print, text_file *file, clml_error *error)
{
    clml_lda_top_words *top = NULL;
    if (clml_lda_model_top_words(work->model, work->given->top_words, &top, error) != CLML_OK) {
        return false;
    }
    print(work, top, file);
    clml_lda_top_words_free(top);
    return true;
}

bool topics_write(const job *work, text_file *file, clml_error *error)
{
    return topics_write_with(work, work->given->typed.common.json ? put_json : put_lines, file,
                             error);
}

bool topics_write_csv(const job *work, text_file *file, clml_error *error)
{
    return topics_write_with(work, put_table, file, error);
}
