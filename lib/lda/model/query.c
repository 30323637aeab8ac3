/* The probability estimates that follow from a model's counts. */
#include <stdlib.h>

#include "core/error.h"
#include "lda/model/model.h"

double lda_alpha_sum(const double *alpha, uint32_t topics)
{
    double sum = 0;
    for (uint32_t topic = 0; topic < topics; topic++) {
        sum += alpha[topic];
    }
    return sum;
}

static uint64_t row_total(const lda_rows *rows, size_t row)
{
    uint64_t total = 0;
    for (size_t i = rows->offsets[row]; i < rows->offsets[row + 1]; i++) {
        total += rows->entries[i].count;
    }
    return total;
}

static int compare_topics(const void *a, const void *b)
{
    return (int)((const clml_lda_count *)a)->topic - (int)((const clml_lda_count *)b)->topic;
}

static uint32_t row_count_of(const lda_rows *rows, size_t row, uint32_t topic)
{
    const clml_lda_count *found =
        bsearch(&(clml_lda_count){topic, 0}, rows->entries + rows->offsets[row],
                rows->offsets[row + 1] - rows->offsets[row], sizeof *found, compare_topics);
    return found ? found->count : 0;
}

static clml_status check_index(const char *what, size_t index, size_t count, clml_error *error)
{
    if (index >= count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "there is no %s %zu: the model has %zu, numbered from 0", what, index, count);
    }
    return CLML_OK;
}

const char *clml_lda_model_word(const clml_lda_model *model, size_t word)
{
    return model && word < model->info.word_count ? strings_get(&model->vocabulary, word) : NULL;
}

const char *clml_lda_model_id(const clml_lda_model *model, size_t document)
{
    return model && document < model->info.document_count ? strings_get(&model->ids, document)
                                                          : NULL;
}

uint64_t clml_lda_model_word_frequency(const clml_lda_model *model, size_t word)
{
    return model && word < model->info.word_count ? row_total(&model->words, word) : 0;
}

uint64_t clml_lda_model_document_length(const clml_lda_model *model, size_t document)
{
    return model && document < model->info.document_count ? row_total(&model->documents, document)
                                                          : 0;
}

clml_status clml_lda_model_topic_words(const clml_lda_model *model, uint32_t topic,
                                       double *probabilities, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(probabilities, error);
    TRY(check_index("topic", topic, model->info.topic_count, error));
    for (size_t word = 0; word < model->info.word_count; word++) {
        probabilities[word] =
            lda_word_probability(&model->info, topic, row_count_of(&model->words, word, topic));
    }
    return CLML_OK;
}

clml_status clml_lda_model_document_shares(const clml_lda_model *model, size_t document,
                                           double *proportions, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(proportions, error);
    const clml_lda_info *info = &model->info;
    TRY(check_index("document", document, info->document_count, error));
    const lda_rows *rows = &model->documents;
    const double total =
        (double)row_total(rows, document) + lda_alpha_sum(info->alpha, info->topic_count);
    size_t next = rows->offsets[document];
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        const bool is_used =
            next < rows->offsets[document + 1] && rows->entries[next].topic == topic;
        proportions[topic] =
            ((is_used ? rows->entries[next++].count : 0) + info->alpha[topic]) / total;
    }
    return CLML_OK;
}

static int compare_largest_first(const void *first, const void *second)
{
    const clml_lda_count *a = first;
    const clml_lda_count *b = second;
    if (a->count != b->count) {
        return a->count < b->count ? 1 : -1;
    }
    return (int)b->topic - (int)a->topic;
}

clml_status clml_lda_model_word_topics(const clml_lda_model *model, size_t word,
                                       clml_lda_count *counts, size_t *used, clml_error *error)
{
    REQUIRE(used, error);
    *used = 0;
    REQUIRE(model, error);
    REQUIRE(counts, error);
    TRY(check_index("word", word, model->info.word_count, error));
    const lda_rows *rows = &model->words;
    for (size_t i = rows->offsets[word]; i < rows->offsets[word + 1]; i++) {
        counts[(*used)++] = rows->entries[i];
    }
    qsort(counts, *used, sizeof *counts, compare_largest_first);
    return CLML_OK;
}
