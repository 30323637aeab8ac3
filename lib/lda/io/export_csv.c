/* The tables of top words and of documents, as CSV. */
#include "lda/io/export.h"

enum {
    PROBABILITY_DIGITS = 6,
    PROPORTION_DIGITS = 9,
    TOP_WORD_BYTES = 32, /* The rough size of its row. */
};

static clml_status put_top_words(clml_output *out, size_t first, size_t count, void *user,
                                 clml_error *error G_GNUC_UNUSED)
{
    const lda_export *export = user;
    const clml_lda_top_words *top = export->top;
    for (size_t k = first; k < first + count; k++) {
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            clml_output_csv_integer(out, k);
            clml_output_csv_integer(out, i - top->offsets[k] + 1);
            clml_output_csv_text(out, clml_lda_model_word(export->model, top->words[i].word));
            clml_output_csv_integer(out, top->words[i].count);
            clml_output_csv_real(out, top->words[i].probability, PROBABILITY_DIGITS);
            clml_output_csv_end_row(out);
        }
    }
    return CLML_OK;
}

clml_status lda_write_topic_words_csv(lda_export *export)
{
    const size_t topics = export->top->topic_count;
    const size_t words = size_div_up(export->top->offsets[topics], topics);
    clml_output_put(export->output, "topic,rank,word,tokens,probability\n");
    return clml_output_write_rows(export->output, topics, words * TOP_WORD_BYTES,
                                  export->options.threads, put_top_words, export, export->error);
}

clml_status lda_write_csv_head(lda_export *export)
{
    clml_output *out = export->output;
    clml_output_csv_text(out, "id");
    for (size_t c = 0; c < lda_export_column_count(export); c++) {
        clml_output_csv_text(out, clml_corpus_column_name(export->options.corpus, c));
    }
    clml_output_put(out, ",tokens,top_topic");
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        clml_output_printf(out, ",topic_%zu", k);
    }
    clml_output_csv_end_row(out);
    return CLML_OK;
}

clml_status lda_write_csv_row(const lda_export *export, lda_document *row, clml_output *out,
                              clml_error *error G_GNUC_UNUSED)
{
    clml_output_csv_text(out, row->id);
    for (size_t c = 0; c < lda_export_column_count(export); c++) {
        clml_output_csv_text(out, lda_export_next_cell(row));
    }
    clml_output_csv_integer(out, row->tokens);
    if (row->tokens > 0) {
        clml_output_csv_integer(out, lda_export_top_topic(export, row));
    } else {
        clml_output_csv_text(out, NULL);
    }
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        clml_output_csv_real(out, row->proportions[k], PROPORTION_DIGITS);
    }
    clml_output_csv_end_row(out);
    return CLML_OK;
}
