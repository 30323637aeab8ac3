#include "small_models.h"

#include <stdlib.h>
#include <string.h>

clml_corpus *small_corpus(const char *text)
{
    static const char *const letters[SMALL_WORDS] = {"a", "b", "c", "d", "e", "f"};
    g_autofree uint64_t *offsets = g_new0(uint64_t, strlen(text) + 2);
    g_autofree uint32_t *words = g_new0(uint32_t, strlen(text) + 1);
    clml_corpus_arrays arrays = {sizeof arrays, 1, SMALL_WORDS, offsets, words, letters, NULL};
    size_t tokens = 0;
    for (; *text; text++) {
        if (g_ascii_isalpha(*text)) {
            words[tokens++] = (uint32_t)(*text - 'a');
        }
        arrays.document_count += *text == '|';
        offsets[arrays.document_count] = tokens;
    }
    clml_corpus *corpus = NULL;
    ASSERT_OK(clml_corpus_create(&arrays, &corpus, &test_error));
    return corpus;
}

clml_lda_model *model_of(const clml_corpus *corpus, const uint16_t *assignments, uint32_t topics,
                         const double *alpha, double beta)
{
    static const clml_lda_record records[] = {{0, -9.5}, {10, -8.25}};
    const size_t bytes = corpus->info.token_count * sizeof *assignments;
    uint16_t *copy = malloc(bytes + 1);
    const clml_lda_info info = {
        .topic_count = topics,
        .sweeps = 12,
        .alpha = alpha,
        .beta = beta,
        .log_likelihood = -8.125,
        .record_count = G_N_ELEMENTS(records),
        .records = records,
        .assignments = copy ? memcpy(copy, assignments, bytes) : NULL,
        .seed = UINT64_MAX - 1,
        .optimize_interval = 5,
        .burn_in = 7,
    };
    clml_lda_model *model = NULL;
    ASSERT_OK(
        lda_model_create(&(clml_ranks)CLML_RANKS_INIT, 0, corpus, &info, &model, &test_error));
    return model;
}

clml_lda_model *small_model(const char *text, uint32_t topics)
{
    clml_corpus *corpus = small_corpus(text);
    uint16_t *assignments = g_new0(uint16_t, strlen(text));
    for (size_t tokens = 0; *text; text++) {
        if (g_ascii_isdigit(*text)) {
            assignments[tokens++] = (uint16_t)(*text - '0');
        }
    }
    double *alpha = g_new(double, topics);
    for (uint32_t topic = 0; topic < topics; topic++) {
        alpha[topic] = (topic + 1) / 4.0;
    }
    clml_lda_model *model = model_of(corpus, assignments, topics, alpha, 0.5);
    g_free(assignments);
    g_free(alpha);
    clml_corpus_destroy(corpus);
    return model;
}
