/* MALLET 2.0.8's output formats. */
#include <inttypes.h>
#include <string.h>

#include "lda/io/export.h"

static void put_word(const lda_export *export, size_t word)
{
    clml_output_put_escaped(export->output, clml_lda_model_word(export->model, word),
                            CLML_ESCAPE_FIELD);
}

clml_status lda_write_topic_keys(lda_export *export)
{
    const clml_lda_top_words *top = export->top;
    for (size_t k = 0; k < top->topic_count; k++) {
        clml_output_printf(export->output, "%zu\t%.5g\t", k, export->model->info.alpha[k]);
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            put_word(export, top->words[i].word);
            clml_output_put(export->output, " ");
        }
        clml_output_put(export->output, "\n");
    }
    return CLML_OK;
}

clml_status lda_write_doc_topics(lda_export *export)
{
    clml_output *out = export->output;
    for (lda_document row; export->next_document < export->document_count;) {
        TRY(lda_export_next_document(export, &row));
        clml_output_printf(out, "%zu\t", row.index);
        clml_output_put_escaped(out, row.id, CLML_ESCAPE_FIELD);
        for (size_t k = 0; k < export->model->info.topic_count; k++) {
            clml_output_put(out, "\t");
            clml_output_put_exact(out, row.proportions[k]);
        }
        clml_output_put(out, "\n");
    }
    return CLML_OK;
}

clml_status lda_write_word_topic_counts(lda_export *export)
{
    const clml_lda_model *model = export->model;
    clml_output *out = export->output;
    clml_lda_count *counts = arena_alloc(export->memory, model->info.topic_count, sizeof *counts);
    TRY(arena_check(export->memory, "a word's counts", export->error));
    for (size_t w = 0, used; w < model->info.word_count; w++) {
        TRY(clml_lda_model_word_topics(model, w, counts, &used, export->error));
        clml_output_printf(out, "%zu ", w);
        put_word(export, w);
        for (size_t i = 0; i < used; i++) {
            clml_output_printf(out, " %" PRIu32 ":%" PRIu32, counts[i].topic, counts[i].count);
        }
        clml_output_put(out, "\n");
    }
    return CLML_OK;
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

clml_status lda_write_state_row(lda_export *export)
{
    const clml_lda_model *model = export->model;
    clml_output *out = export->output;
    const size_t d = export->next_document++;
    const uint64_t length = clml_lda_model_document_length(model, d);
    /* Equal hashes do not prove that a model from a file has the corpus's lengths. */
    if (d >= export->document_count ||
        length * sizeof(uint32_t) > (size_t)(export->data_end - export->data)) {
        return FAIL(export->error, CLML_ERROR_MALFORMED, "the model does not fit its corpus");
    }
    for (uint64_t i = 0; i < length; i++, export->data += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, export->data, sizeof word);
        clml_output_printf(out, "%zu ", d);
        clml_output_put_escaped(out, clml_lda_model_id(model, d), CLML_ESCAPE_FIELD);
        clml_output_printf(out, " %" PRIu64 " %" PRIu32 " ", i, word);
        put_word(export, word);
        clml_output_printf(out, " %d\n", model->info.assignments[export->next_token++]);
    }
    return CLML_OK;
}
