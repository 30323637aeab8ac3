#include "lda/io/reading.h"

#include "lda/model/model.h"

static GSList *corpora;
static GSList *models;

const char *reading_file(const char *name, const char *text)
{
    return test_temp_file(name, text, strlen(text));
}

const clml_corpus *reading_load(const char *path, const clml_corpus_options *options)
{
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_load(path, options, &corpus, &test_error));
    corpora = g_slist_prepend(corpora, corpus);
    return corpus;
}

const clml_corpus *reading_parse(const char *text, const clml_corpus_options *options)
{
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_decode(text, strlen(text), options, &corpus, &test_error));
    corpora = g_slist_prepend(corpora, corpus);
    return corpus;
}

const clml_lda_model *reading_model(const clml_corpus *corpus)
{
    const double alpha = 0.1;
    const uint64_t tokens = corpus->info.token_count;
    const clml_lda_record start = {0};
    const clml_lda_info info = {.topic_count = 1,
                                .alpha = &alpha,
                                .topic_tokens = &tokens,
                                .beta = 0.01,
                                .record_count = 1,
                                .records = &start,
                                .assignments = calloc(tokens, sizeof(uint16_t))};
    clml_lda_model *model;
    ASSERT_OK(
        lda_model_create(&(clml_ranks)CLML_RANKS_INIT, 0, corpus, &info, &model, &test_error));
    models = g_slist_prepend(models, model);
    return model;
}

void reading_end(void)
{
    for (; corpora; corpora = g_slist_delete_link(corpora, corpora)) {
        clml_corpus_destroy(corpora->data);
    }
    for (; models; models = g_slist_delete_link(models, models)) {
        clml_lda_model_destroy(models->data);
    }
}

const char *reading_show(const clml_corpus *corpus)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    const char *all = "";
    for (size_t d = 0; d < info->document_count; d++) {
        all = test_format("%s%s%s:", all, d ? "|" : "", clml_corpus_id(corpus, d));
        for (uint64_t i = info->offsets[d]; i < info->offsets[d + 1]; i++) {
            all = test_format("%s%s%s", all, i > info->offsets[d] ? " " : "",
                              clml_corpus_word(corpus, info->words[i]));
        }
    }
    return all;
}

void reading_expect_refusal(const char *name, const char *text, const clml_corpus_options *options,
                            clml_status status, const char *message)
{
    clml_corpus *corpus;
    ASSERT_FAILS(clml_corpus_load(reading_file(name, text), options, &corpus, &test_error), status,
                 test_format("%s: %s", name, message));
    cr_expect_null(corpus);
}
