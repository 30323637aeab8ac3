#include "lda/pyldavis.h"

#include <inttypes.h>

#include "common/json_line.h"
#include "lda/shares.h"

static void put_row(text_file *file, size_t index, const double *values, size_t count)
{
    text_put(file, index > 0 ? ",\n[" : "\n[");
    for (size_t i = 0; i < count; i++) {
        text_printf(file, "%s%.12g", i > 0 ? "," : "", values[i]);
    }
    text_put(file, "]");
}

static void put_document(const job *work, const document *row, void *file)
{
    put_row(file, row->index, row->shares, clml_lda_model_get_info(work->model)->topic_count);
}

static void put_counts(text_file *file, const clml_lda_model *model, size_t count,
                       uint64_t (*count_of)(const clml_lda_model *, size_t))
{
    for (size_t i = 0; i < count; i++) {
        text_printf(file, "%s%" PRIu64, i > 0 ? "," : "", count_of(model, i));
    }
}

bool pyldavis_write(const job *work, text_file *file, clml_error *error)
{
    const clml_lda_model *model = work->model;
    const clml_lda_info *info = clml_lda_model_get_info(model);
    g_autofree double *probabilities = memory_new(info->word_count, sizeof *probabilities, error);
    if (!probabilities) {
        return false;
    }
    text_put(file, "{\"topic_term_dists\": [");
    for (uint32_t k = 0; k < info->topic_count; k++) {
        if (clml_lda_model_topic_words(model, k, probabilities, error) != CLML_OK) {
            return false;
        }
        put_row(file, k, probabilities, info->word_count);
    }
    text_put(file, "],\n\"doc_topic_dists\": [");
    if (!shares_visit(work, put_document, file, error)) {
        return false;
    }
    text_put(file, "],\n\"doc_lengths\": [");
    put_counts(file, model, info->document_count, clml_lda_model_document_length);
    text_put(file, "],\n\"term_frequency\": [");
    put_counts(file, model, info->word_count, clml_lda_model_word_frequency);
    text_put(file, "],\n\"vocab\": [\n");
    for (size_t w = 0; w < info->word_count; w++) {
        text_put(file, w > 0 ? "," : "");
        json_line_write(file, json_line_text(clml_lda_model_word(model, w)));
    }
    text_put(file, "]}\n");
    return true;
}
