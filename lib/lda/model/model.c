#include "lda/model/model.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/classifier/classifier.h"

static clml_status name_documents(const clml_ranks *ranks, const clml_corpus *corpus,
                                  string_list *ids, clml_error *error)
{
    const size_t count = corpus->info.document_count;
    uint64_t first;
    TRY(ranks_scan(ranks, count, &first, &(uint64_t){0}, error));
    return corpus->has_numbered_ids ? corpus_number_names(ids, count, first, error)
                                    : strings_copy(ids, &corpus->ids, error);
}

static clml_status fill(const clml_ranks *ranks, size_t thread_limit, clml_lda_model *model,
                        const clml_corpus *corpus, clml_error *error)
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
    TRY(lda_hash_across_ranks(ranks, thread_limit, corpus, NULL, &model->corpus_hash, error));
    TRY(strings_copy(&model->vocabulary, &corpus->vocabulary, error));
    TRY(name_documents(ranks, corpus, &model->ids, error));
    TRY(strings_copy(&model->tokenizer, &corpus->tokenizer, error));
    TRY(lda_count_words(&corpus->info, info->assignments, info->topic_count, thread_limit,
                        &model->words, error));
    TRY(lda_count_rows(corpus->info.offsets, info->document_count, info->assignments,
                       info->topic_count, thread_limit, &model->documents, error));
    if (corpus_is_sorted(corpus)) {
        model->sorted_assignments = info->assignments;
        TRY(corpus_reorder_topics(corpus, model->sorted_assignments, TOKENS_AS_READ, thread_limit,
                                  &info->assignments, error));
    }
    TRY(lda_gather_model(ranks, model, error));
    for (size_t i = 0; i < model->words.offsets[info->word_count]; i++) {
        topic_tokens[model->words.entries[i].topic] += model->words.entries[i].count;
    }
    return CLML_OK;
}

clml_status lda_model_create(const clml_ranks *ranks, size_t thread_limit,
                             const clml_corpus *corpus, const clml_lda_info *info,
                             clml_lda_model **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        free((void *)info->assignments);
        return FAIL_MEMORY(error, "a model");
    }
    (*out)->info = *info;
    (*out)->thread_limit = thread_limit;
    const clml_status status = fill(ranks, thread_limit, *out, corpus, error);
    if (status != CLML_OK || ranks->rank > 0) {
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
    free((void *)model->sorted_assignments);
    free(model->old_numbers);
    free(model->new_numbers);
    strings_free(&model->vocabulary);
    strings_free(&model->ids);
    strings_free(&model->tokenizer);
    lda_rows_free(&model->words);
    lda_rows_free(&model->documents);
    lda_classifier_destroy(model->classifier);
    free(model);
}

const clml_lda_info *clml_lda_model_get_info(const clml_lda_model *model)
{
    return model ? &model->info : NULL;
}

bool clml_lda_model_was_trained_on(const clml_lda_model *model, const clml_corpus *corpus)
{
    return model && corpus && lda_validate_vocabulary(model, corpus, NULL) == CLML_OK &&
           lda_check_training_corpus(&(clml_ranks)CLML_RANKS_INIT, model, corpus, NULL) == CLML_OK;
}
