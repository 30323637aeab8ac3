#include "lda/mallet.h"

#include <inttypes.h>

#include "lda/feed.h"
#include "lda/shares.h"
#include "lda/topics.h"

static void put_topic_keys(const job *work, const clml_lda_top_words *top, text_file *file)
{
    const clml_lda_model *model = work->model;
    for (size_t k = 0; k < top->topic_count; k++) {
        text_printf(file, "%zu\t%.5g\t", k, clml_lda_model_get_info(model)->alpha[k]);
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            text_put_field(file, clml_lda_model_word(model, top->words[i].word));
            text_put(file, " ");
        }
        text_put(file, "\n");
    }
}

bool mallet_write_topic_keys(const job *work, text_file *file, clml_error *error)
{
    return topics_write_with(work, put_topic_keys, file, error);
}

static void put_doc_topics_row(const job *work, const document *row, void *file)
{
    text_printf(file, "%zu\t", row->index);
    text_put_field(file, row->id);
    for (size_t k = 0; k < clml_lda_model_get_info(work->model)->topic_count; k++) {
        text_put(file, "\t");
        text_put_exact(file, row->shares[k]);
    }
    text_put(file, "\n");
}

bool mallet_write_doc_topics(const job *work, text_file *file, clml_error *error)
{
    return shares_visit(work, put_doc_topics_row, file, error);
}

bool mallet_write_word_topic_counts(const job *work, text_file *file, clml_error *error)
{
    const clml_lda_info *info = clml_lda_model_get_info(work->model);
    g_autofree clml_lda_count *counts = memory_new(info->topic_count, sizeof *counts, error);
    if (!counts) {
        return false;
    }
    for (size_t w = 0; w < info->word_count; w++) {
        size_t used = 0;
        if (clml_lda_model_word_topics(work->model, w, counts, &used, error) != CLML_OK) {
            return false;
        }
        text_printf(file, "%zu ", w);
        text_put_field(file, clml_lda_model_word(work->model, w));
        for (size_t i = 0; i < used; i++) {
            text_printf(file, " %" PRIu32 ":%" PRIu32, counts[i].topic, counts[i].count);
        }
        text_put(file, "\n");
    }
    return true;
}

bool mallet_write_state(const job *work, text_file *file, G_GNUC_UNUSED clml_error *error)
{
    const clml_lda_info *info = clml_lda_model_get_info(work->model);
    text_put(file, "#doc source pos typeindex type topic\n#alpha : ");
    for (size_t k = 0; k < info->topic_count; k++) {
        text_put_exact(file, info->alpha[k]);
        text_put(file, " ");
    }
    text_put(file, "\n#beta : ");
    text_put_exact(file, info->beta);
    text_put(file, "\n");
    feed words = {.corpus = work->corpus};
    const uint16_t *topic = info->assignments;
    for (size_t d = 0; d < info->document_count; d++) {
        progress_show(d, info->document_count, "documents");
        const uint64_t length = clml_lda_model_document_length(work->model, d);
        for (uint64_t i = 0; i < length; i++) {
            const uint32_t word = feed_take_word(&words);
            text_printf(file, "%zu ", d);
            text_put_field(file, clml_lda_model_id(work->model, d));
            text_printf(file, " %" PRIu64 " %" PRIu32 " ", i, word);
            text_put_field(file, clml_corpus_word(work->corpus, word));
            text_printf(file, " %d\n", *topic++);
        }
    }
    feed_end(&words);
    return true;
}
