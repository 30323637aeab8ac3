/* Held-out perplexity of models trained on real text. */
#include <math.h>

#include "support/support.h"

TestSuite(slow_lda_held_out, .timeout = 300);

enum {
    FOLDS = 5,
    SWEEPS = 100,
};

static clml_corpus *take_part(const clml_corpus *corpus, bool is_held_out)
{
    const size_t total = clml_corpus_get_info(corpus)->document_count;
    size_t *documents = g_new(size_t, total);
    size_t count = 0;
    for (size_t document = 0; document < total; document++) {
        documents[count] = document;
        count += (document % FOLDS == 0) == is_held_out;
    }
    clml_corpus *part = NULL;
    ASSERT_OK(clml_corpus_subset(corpus, documents, count, &part, &test_error));
    g_free(documents);
    return part;
}

static clml_lda_model *train(clml_context *context, const clml_corpus *corpus, uint32_t topics)
{
    clml_lda_trainer *trainer = NULL;
    clml_lda_model *model = NULL;
    ASSERT_OK(clml_lda_trainer_create(context, corpus, topics, NULL, &trainer, &test_error));
    ASSERT_OK(clml_lda_trainer_run(trainer, SWEEPS, NULL, NULL, &test_error));
    ASSERT_OK(clml_lda_trainer_get_model(trainer, &model, &test_error));
    clml_lda_trainer_destroy(trainer);
    return model;
}

Test(slow_lda_held_out, perplexity_falls_as_topics_are_added)
{
    clml_corpus *corpus = NULL;
    ASSERT_OK(clml_corpus_load(test_data_path("lda/reuters.ldac"), NULL, &corpus, &test_error));
    clml_corpus *training = take_part(corpus, false);
    clml_corpus *held_out = take_part(corpus, true);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *context = NULL;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    const uint32_t topic_counts[] = {1, 5, 20, 200};
    double before = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(topic_counts); i++) {
        clml_lda_model *model = train(context, training, topic_counts[i]);
        clml_lda_perplexity *result = NULL;
        ASSERT_OK(clml_lda_measure_perplexity(model, held_out, NULL, &result, &test_error));
        cr_log_info("%u topics: perplexity %.0f", topic_counts[i], result->perplexity);
        cr_assert_lt(result->perplexity, before);
        cr_assert_gt(result->tokens_dropped, 0);
        before = result->perplexity;
        clml_lda_perplexity_free(result);
        clml_lda_model_destroy(model);
    }
    clml_context_destroy(context);
    clml_corpus_destroy(held_out);
    clml_corpus_destroy(training);
    clml_corpus_destroy(corpus);
}
