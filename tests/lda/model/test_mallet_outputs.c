/* MALLET's own topic-keys and doc-topics, from the state that it saved beside them. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "small_models.h"

TestSuite(lda_mallet_outputs, .timeout = 60);

enum {
    TOPICS = 20,
    KEY_WORDS = 20,
    DOCUMENTS = 395,
    WORDS = 4258,
    TOKENS = 84010,
    LINE_BYTES = 1024,
};

/* The next line that is no comment, split at spaces and tabs. */
static char **read_fields(gzFile file)
{
    char line[LINE_BYTES];
    do {
        cr_assert_not_null(gzgets(file, line, sizeof line));
    } while (line[0] == '#');
    return g_strsplit_set(g_strstrip(line), " \t", -1);
}

static clml_lda_model *read_state(void)
{
    static uint64_t offsets[DOCUMENTS + 1];
    static uint32_t words[TOKENS];
    static uint16_t assignments[TOKENS];
    static const char *vocabulary[WORDS];
    gzFile file = gzopen(test_data_path("lda/reuters-k20.state.gz"), "rb");
    for (size_t i = 0; i < TOKENS; i++) {
        g_auto(GStrv) fields = read_fields(file);
        offsets[strtoul(fields[0], NULL, 10) + 1] = i + 1;
        words[i] = (uint32_t)strtoul(fields[3], NULL, 10);
        assignments[i] = (uint16_t)strtoul(fields[5], NULL, 10);
        if (!vocabulary[words[i]]) {
            vocabulary[words[i]] = test_format("%s", fields[4]);
        }
    }
    gzclose(file);
    const clml_corpus_arrays arrays = {sizeof arrays, DOCUMENTS,  WORDS, offsets,
                                       words,         vocabulary, NULL};
    clml_corpus *corpus = NULL;
    ASSERT_OK(clml_corpus_create(&arrays, &corpus, &test_error));
    double alpha[TOPICS];
    for (size_t topic = 0; topic < TOPICS; topic++) {
        alpha[topic] = 0.1;
    }
    clml_lda_model *model = model_of(corpus, assignments, TOPICS, alpha, 0.01);
    clml_corpus_destroy(corpus);
    return model;
}

Test(lda_mallet_outputs, topic_keys_and_doc_topics)
{
    clml_lda_model *model = read_state();
    clml_lda_top_words *top = NULL;
    ASSERT_OK(clml_lda_model_top_words(model, KEY_WORDS, &top, &test_error));
    gzFile file = gzopen(test_data_path("lda/reuters-k20.topic-keys.txt"), "rb");
    for (size_t topic = 0; topic < TOPICS; topic++) {
        g_auto(GStrv) fields = read_fields(file);
        for (size_t i = 0; i < KEY_WORDS; i++) {
            cr_assert_str_eq(clml_lda_model_word(model, top->words[top->offsets[topic] + i].word),
                             fields[2 + i]);
        }
    }
    gzclose(file);

    file = gzopen(test_data_path("lda/reuters-k20.doc-topics.txt.gz"), "rb");
    for (size_t document = 0; document < DOCUMENTS; document++) {
        g_auto(GStrv) fields = read_fields(file);
        double shares[TOPICS];
        ASSERT_OK(clml_lda_model_document_shares(model, document, shares, &test_error));
        for (size_t topic = 0; topic < TOPICS; topic++) {
            ASSERT_NEAR(shares[topic], g_ascii_strtod(fields[2 + topic], NULL));
        }
    }
    gzclose(file);
    clml_lda_top_words_free(top);
    clml_lda_model_destroy(model);
}
