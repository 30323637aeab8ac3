/* The table of documents as JSON Lines, and the arguments of pyLDAvis.prepare. */
#include <float.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "core/output_number.h"
#include "lda/io/export.h"

enum {
    PYLDAVIS_DIGITS = 12,
    ITEM_BYTES = 16, /* The rough size of a number or a word. */
};

/* Takes ownership of `value`, which is NULL if Jansson ran out of memory. The text leaves out so
 * many closing brackets. */
static clml_status put_json(clml_output *out, json_t *value, size_t left_open, clml_error *error)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    if (!text) {
        return FAIL_MEMORY(error, "a line of JSON");
    }
    text[strlen(text) - left_open] = '\0';
    clml_output_put_escaped(out, text, CLML_ESCAPE_JSON);
    free(text);
    return CLML_OK;
}

/* As Jansson writes a number from 0 to 1: never as an integer, and its exponent without zeros. */
static void put_proportion(clml_output *out, double value)
{
    char text[NUMBER_BYTES];
    char *end = format_real(text, value, DBL_DIG);
    if (end == text + 1) {
        *end++ = '.';
        *end++ = '0';
    } else if (end[-3] == '-' && end[-2] == '0') {
        end--;
        end[-1] = *end;
    }
    clml_output_write_text(out, text, (size_t)(end - text));
}

clml_status lda_write_json_row(const lda_export *export, lda_document *row, clml_output *out,
                               clml_error *error)
{
    json_t *kept = json_object();
    int failures = 0;
    for (size_t c = 0; c < lda_export_column_count(export); c++) {
        failures |= json_object_set_new(kept, clml_corpus_column_name(export->options.corpus, c),
                                        json_string(lda_export_next_cell(row)));
    }
    json_t *top =
        row->tokens > 0 ? json_integer((json_int_t)lda_export_top_topic(export, row)) : json_null();
    TRY(put_json(out,
                 json_pack("{ss so sI so s[]}", "id", row->id, "kept", kept, "tokens",
                           (json_int_t)row->tokens, "top_topic", top, "shares"),
                 2, error));
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        clml_output_put(out, k > 0 ? ", " : "");
        put_proportion(out, row->proportions[k]);
    }
    clml_output_put(out, "]}\n");
    return failures ? FAIL_MEMORY(error, "a line of JSON") : CLML_OK;
}

/* Most of a topic's words have one probability, whose text is used again. */
static void put_row(clml_output *out, size_t index, const double *values, size_t count)
{
    char text[1 + NUMBER_BYTES] = ",";
    const char *end = text;
    clml_output_put(out, index > 0 ? ",\n[" : "\n[");
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || values[i] != values[i - 1]) {
            end = format_real(text + 1, values[i], PYLDAVIS_DIGITS);
        }
        const char *start = i > 0 ? text : text + 1;
        clml_output_write_text(out, start, (size_t)(end - start));
    }
    clml_output_put(out, "]");
}

static clml_status put_topics(clml_output *out, size_t first, size_t count, void *user,
                              clml_error *error)
{
    const clml_lda_model *model = ((const lda_export *)user)->model;
    g_autofree double *probabilities = calloc(model->info.word_count, sizeof *probabilities);
    TRY(probabilities ? CLML_OK : FAIL_MEMORY(error, "a topic's words"));
    for (size_t k = first; k < first + count; k++) {
        TRY(clml_lda_model_topic_words(model, (uint32_t)k, probabilities, error));
        put_row(out, k, probabilities, model->info.word_count);
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
    return CLML_OK;
}

static clml_status put_document(const lda_export *export, lda_document *row, clml_output *out,
                                clml_error *error G_GNUC_UNUSED)
{
    put_row(out, row->index, row->proportions, export->model->info.topic_count);
    return CLML_OK;
}

static void put_counts(const lda_export *export, const char *key, size_t count,
                       uint64_t (*count_of)(const clml_lda_model *, size_t))
{
    clml_output_printf(export->output, "],\n\"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        clml_output_put(export->output, i > 0 ? "," : "");
        clml_output_put_integer(export->output, count_of(export->model, i));
    }
}

static clml_status put_words(clml_output *out, size_t first, size_t count, void *user,
                             clml_error *error)
{
    const clml_lda_model *model = ((const lda_export *)user)->model;
    for (size_t w = first; w < first + count; w++) {
        clml_output_put(out, w > 0 ? "," : "");
        TRY(put_json(out, json_string(clml_lda_model_word(model, w)), 0, error));
        clml_output_put(out, "\n");
    }
    return CLML_OK;
}

clml_status lda_write_pyldavis(lda_export *export)
{
    const clml_lda_info *info = &export->model->info;
    const size_t threads = export->options.threads;
    clml_output *out = export->output;
    clml_output_put(out, "{\"topic_term_dists\": [");
    TRY(clml_output_write_rows(out, info->topic_count, info->word_count * ITEM_BYTES, threads,
                               put_topics, export, export->error));
    clml_output_put(out, "],\n\"doc_topic_dists\": [");
    TRY(lda_export_write_documents(export, put_document));
    put_counts(export, "doc_lengths", info->document_count, clml_lda_model_document_length);
    put_counts(export, "term_frequency", info->word_count, clml_lda_model_word_frequency);
    clml_output_put(out, "],\n\"vocab\": [\n");
    TRY(clml_output_write_rows(out, info->word_count, ITEM_BYTES, threads, put_words, export,
                               export->error));
    clml_output_put(out, "]}\n");
    return CLML_OK;
}
