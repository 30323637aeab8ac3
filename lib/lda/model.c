#include "lda/model.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/error.h"

uint64_t lda_corpus_hash(const clml_corpus_info *corpus)
{
    const uint64_t offsets = crc32_z(0, (const Bytef *)corpus->offsets,
                                     (corpus->document_count + 1) * sizeof *corpus->offsets);
    return offsets << 32 |
           crc32_z(0, (const Bytef *)corpus->words, corpus->token_count * sizeof *corpus->words);
}

static clml_status fill(clml_lda_model *model, const clml_corpus *corpus, clml_error *error)
{
    clml_lda_info *info = &model->info;
    uint64_t *topic_tokens = calloc(info->topic_count, sizeof *topic_tokens);
    info->topic_tokens = topic_tokens;
    info->alpha = duplicate_bytes(info->alpha, info->topic_count * sizeof *info->alpha);
    info->records = duplicate_bytes(info->records, info->record_count * sizeof *info->records);
    if (!topic_tokens || !info->alpha || !info->records) {
        return FAIL_MEMORY(error, "a model");
    }
    info->word_count = corpus->info.word_count;
    info->document_count = corpus->info.document_count;
    info->token_count = corpus->info.token_count;
    model->corpus_hash = lda_corpus_hash(&corpus->info);
    TRY(strings_copy(&model->vocabulary, &corpus->vocabulary, error));
    TRY(strings_copy(&model->ids, &corpus->ids, error));
    TRY(strings_copy(&model->tokenizer, &corpus->tokenizer, error));
    TRY(lda_count_documents(&corpus->info, info->assignments, info->topic_count, &model->documents,
                            error));
    TRY(lda_count_words(&corpus->info, info->assignments, info->topic_count, &model->words, error));
    for (size_t i = 0; i < model->words.offsets[info->word_count]; i++) {
        topic_tokens[model->words.entries[i].topic] += model->words.entries[i].count;
    }
    return CLML_OK;
}

clml_status lda_model_create(const clml_corpus *corpus, const clml_lda_info *info,
                             clml_lda_model **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        free((void *)info->assignments);
        return FAIL_MEMORY(error, "a model");
    }
    (*out)->info = *info;
    const clml_status status = fill(*out, corpus, error);
    if (status != CLML_OK) {
        clml_lda_model_destroy(*out);
        *out = NULL;
    }
    return status;
}

void clml_lda_model_destroy(clml_lda_model *model)
{
    if (!model) {
        return;
    }
    free((void *)model->info.alpha);
    free((void *)model->info.topic_tokens);
    free((void *)model->info.records);
    free((void *)model->info.assignments);
    strings_free(&model->vocabulary);
    strings_free(&model->ids);
    strings_free(&model->tokenizer);
    lda_rows_free(&model->words);
    lda_rows_free(&model->documents);
    free(model);
}

const clml_lda_info *clml_lda_model_get_info(const clml_lda_model *model)
{
    return model ? &model->info : NULL;
}
