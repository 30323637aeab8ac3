/* The table of documents as JSON Lines, and the arguments of pyLDAvis.prepare. */
#include <float.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "lda/io/export.h"

/* Takes ownership of `value`, which is NULL if Jansson ran out of memory. */
static clml_status put_line(const lda_export *export, json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    json_decref(value);
    if (!text) {
        return FAIL_MEMORY(export->error, "a line of JSON");
    }
    clml_output_put_escaped(export->output, text, CLML_ESCAPE_JSON);
    clml_output_put(export->output, "\n");
    free(text);
    return CLML_OK;
}

clml_status lda_write_json_row(lda_export *export)
{
    lda_document row;
    TRY(lda_export_next_document(export, &row));
    json_t *kept = json_object();
    json_t *proportions = json_array();
    int failures = 0;
    for (size_t c = 0; c < lda_export_column_count(export); c++) {
        failures |= json_object_set_new(kept, clml_corpus_column_name(export->options.corpus, c),
                                        json_string(lda_export_next_cell(export)));
    }
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        failures |= json_array_append_new(proportions, json_real(row.proportions[k]));
    }
    json_t *top =
        row.tokens > 0 ? json_integer((json_int_t)lda_export_top_topic(export, &row)) : json_null();
    TRY(put_line(export,
                 json_pack("{ss so sI so so}", "id", row.id, "kept", kept, "tokens",
                           (json_int_t)row.tokens, "top_topic", top, "shares", proportions)));
    return failures ? FAIL_MEMORY(export->error, "a line of JSON") : CLML_OK;
}

static void put_row(clml_output *out, size_t index, const double *values, size_t count)
{
    clml_output_put(out, index > 0 ? ",\n[" : "\n[");
    for (size_t i = 0; i < count; i++) {
        clml_output_printf(out, "%s%.12g", i > 0 ? "," : "", values[i]);
    }
    clml_output_put(out, "]");
}

static void put_counts(const lda_export *export, const char *key, size_t count,
                       uint64_t (*count_of)(const clml_lda_model *, size_t))
{
    clml_output_printf(export->output, "],\n\"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        clml_output_printf(export->output, "%s%" PRIu64, i > 0 ? "," : "",
                           count_of(export->model, i));
    }
}

clml_status lda_write_pyldavis(lda_export *export)
{
    const clml_lda_model *model = export->model;
    const clml_lda_info *info = &model->info;
    clml_output *out = export->output;
    double *probabilities = arena_alloc(export->memory, info->word_count, sizeof *probabilities);
    TRY(arena_check(export->memory, "a topic's words", export->error));
    clml_output_put(out, "{\"topic_term_dists\": [");
    for (uint32_t k = 0; k < info->topic_count; k++) {
        TRY(clml_lda_model_topic_words(model, k, probabilities, export->error));
        put_row(out, k, probabilities, info->word_count);
    }
    clml_output_put(out, "],\n\"doc_topic_dists\": [");
    for (lda_document row; export->next_document < export->document_count;) {
        TRY(lda_export_next_document(export, &row));
        put_row(out, row.index, row.proportions, info->topic_count);
    }
    put_counts(export, "doc_lengths", info->document_count, clml_lda_model_document_length);
    put_counts(export, "term_frequency", info->word_count, clml_lda_model_word_frequency);
    clml_output_put(out, "],\n\"vocab\": [\n");
    for (size_t w = 0; w < info->word_count; w++) {
        clml_output_put(out, w > 0 ? "," : "");
        TRY(put_line(export, json_string(clml_lda_model_word(model, w))));
    }
    clml_output_put(out, "]}\n");
    return CLML_OK;
}
