/* The tables of top words and of documents, as CSV. */
#include "lda/io/export.h"

enum {
    PROBABILITY_DIGITS = 6,
    PROPORTION_DIGITS = 9,
};

clml_status lda_write_topic_words_csv(lda_export *export)
{
    const clml_lda_top_words *top = export->top;
    clml_output *out = export->output;
    clml_output_put(out, "topic,rank,word,tokens,probability\n");
    for (size_t k = 0; k < top->topic_count; k++) {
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

clml_status lda_write_csv_row(lda_export *export)
{
    clml_output *out = export->output;
    lda_document row;
    TRY(lda_export_next_document(export, &row));
    clml_output_csv_text(out, row.id);
    for (size_t c = 0; c < lda_export_column_count(export); c++) {
        clml_output_csv_text(out, lda_export_next_cell(export));
    }
    clml_output_csv_integer(out, row.tokens);
    if (row.tokens > 0) {
        clml_output_csv_integer(out, lda_export_top_topic(export, &row));
    } else {
        clml_output_csv_text(out, NULL);
    }
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        clml_output_csv_real(out, row.proportions[k], PROPORTION_DIGITS);
    }
    clml_output_csv_end_row(out);
    return CLML_OK;
}
