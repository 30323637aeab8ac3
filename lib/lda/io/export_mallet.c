/* MALLET 2.0.8's output formats. */
#include <stdlib.h>

#include "lda/io/export.h"

enum {
    STATE_BLOCK_TOKENS = 1 << 19,
    /* The rough sizes of lines. */
    WORD_LINE_BYTES = 64,
    STATE_LINE_BYTES = 32,
};

static void put_word(const lda_export *export, size_t word, clml_output *out)
{
    clml_output_put_escaped(out, clml_lda_model_word(export->model, word), CLML_ESCAPE_FIELD);
}

static void put_number(clml_output *out, const char *before, uint64_t number, const char *after)
{
    clml_output_put(out, before);
    clml_output_put_integer(out, number);
    clml_output_put(out, after);
}

clml_status lda_write_topic_keys(lda_export *export)
{
    const clml_lda_top_words *top = export->top;
    for (size_t k = 0; k < top->topic_count; k++) {
        clml_output_printf(export->output, "%zu\t%.5g\t", k, export->model->info.alpha[k]);
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            put_word(export, top->words[i].word, export->output);
            clml_output_put(export->output, " ");
        }
        clml_output_put(export->output, "\n");
    }
    return CLML_OK;
}

static clml_status put_doc_topics(const lda_export *export, lda_document *row, clml_output *out,
                                  clml_error *error G_GNUC_UNUSED)
{
    put_number(out, "", row->index, "\t");
    clml_output_put_escaped(out, row->id, CLML_ESCAPE_FIELD);
    for (size_t k = 0; k < export->model->info.topic_count; k++) {
        clml_output_put(out, "\t");
        clml_output_put_exact(out, row->proportions[k]);
    }
    clml_output_put(out, "\n");
    return CLML_OK;
}

clml_status lda_write_doc_topics(lda_export *export)
{
    return lda_export_write_documents(export, put_doc_topics);
}

static clml_status put_word_counts(clml_output *out, size_t first, size_t count, void *user,
                                   clml_error *error)
{
    const lda_export *export = user;
    g_autofree clml_lda_count *counts = calloc(export->model->info.topic_count, sizeof *counts);
    TRY(counts ? CLML_OK : FAIL_MEMORY(error, "a word's counts"));
    for (size_t w = first, used; w < first + count; w++) {
        TRY(clml_lda_model_word_topics(export->model, w, counts, &used, error));
        put_number(out, "", w, " ");
        put_word(export, w, out);
        for (size_t i = 0; i < used; i++) {
            put_number(out, " ", counts[i].topic, ":");
            clml_output_put_integer(out, counts[i].count);
        }
        clml_output_put(out, "\n");
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
    return CLML_OK;
}

clml_status lda_write_word_topic_counts(lda_export *export)
{
    return clml_output_write_rows(export->output, export->model->info.word_count, WORD_LINE_BYTES,
                                  export->options.threads, put_word_counts, export, export->error);
}

clml_status lda_write_state_head(lda_export *export)
{
    const clml_lda_info *info = &export->model->info;
    clml_output *out = export->output;
    if (!export->options.corpus || export->is_inferred || !info->assignments) {
        return FAIL(export->error, CLML_ERROR_ARGUMENT,
                    "MALLET's state needs the model's assignments and its training corpus");
    }
    clml_output_put(out, "#doc source pos typeindex type topic\n#alpha : ");
    for (size_t k = 0; k < info->topic_count; k++) {
        clml_output_put_exact(out, info->alpha[k]);
        clml_output_put(out, " ");
    }
    clml_output_put(out, "\n#beta : ");
    clml_output_put_exact(out, info->beta);
    clml_output_put(out, "\n");
    return CLML_OK;
}

/* The tokens of the export's block. */
typedef struct state_run {
    const lda_export *export;
    const uint32_t *words;
    const size_t *ends; /* Of each document. */
    size_t documents;
} state_run;

static size_t document_of(const state_run *run, size_t token)
{
    size_t low = 0;
    for (size_t high = run->documents - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (run->ends[middle] > token) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static clml_status put_tokens(clml_output *out, size_t first, size_t count, void *user,
                              clml_error *error G_GNUC_UNUSED)
{
    const state_run *run = user;
    const lda_export *export = run->export;
    for (size_t token = first, d = document_of(run, first); token < first + count; token++) {
        while (run->ends[d] <= token) {
            d++;
        }
        const uint32_t word = run->words[token];
        put_number(out, "", export->block_first + d, " ");
        clml_output_put_escaped(out, clml_lda_model_id(export->model, export->block_first + d),
                                CLML_ESCAPE_FIELD);
        put_number(out, " ", token - (d > 0 ? run->ends[d - 1] : 0), " ");
        put_number(out, "", word, " ");
        put_word(export, word, out);
        put_number(out, " ", export->model->info.assignments[export->next_token + token], "\n");
    }
    return CLML_OK;
}

/* Lists where the next block's documents end, and gives its tokens. */
static clml_status measure_block(const lda_export *export, array *ends, size_t *tokens)
{
    ends->count = *tokens = 0;
    for (size_t d = export->block_end; d < export->document_count && *tokens < STATE_BLOCK_TOKENS;
         d++) {
        *tokens += clml_lda_model_document_length(export->model, d);
        if (!array_add(ends, tokens, 1, sizeof *tokens)) {
            return FAIL_MEMORY(export->error, "the documents' lengths");
        }
    }
    return CLML_OK;
}

clml_status lda_write_state_rows(lda_export *export, const uint32_t *words, size_t count,
                                 size_t *written)
{
    g_auto(array) ends = {0};
    *written = 0;
    for (size_t tokens;; *written += tokens) {
        TRY(measure_block(export, &ends, &tokens));
        if (tokens == 0 || tokens > count - *written) {
            return CLML_OK;
        }
        export->block_first = export->block_end;
        export->block_end += ends.count;
        TRY(lda_export_report_progress(export, export->block_first));
        state_run run = {export, words + *written, ends.items, ends.count};
        TRY(clml_output_write_rows(export->output, tokens, STATE_LINE_BYTES,
                                   export->options.threads, put_tokens, &run, export->error));
        export->next_token += tokens;
    }
}
