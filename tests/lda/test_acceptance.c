/* Against MALLET's recorded results. */
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "lda/training.h"

static clml_corpus *load_corpus(const char *name, const char *vocabulary)
{
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.vocabulary_path = test_data_path(test_format("lda/%s", vocabulary));
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_load(test_data_path(test_format("lda/%s", name)), &options, &corpus,
                               &test_error));
    return corpus;
}

TestSuite(lda_mallet, .timeout = 120);

Test(lda_mallet, the_likelihood_of_its_saved_state_is_its_figure)
{
    clml_corpus *corpus = load_corpus("reuters.ldac", "reuters.vocab");
    const size_t tokens = clml_corpus_get_info(corpus)->token_count;
    uint16_t *topics = g_new0(uint16_t, tokens);
    gzFile state = gzopen(test_data_path("lda/reuters-k20.state.gz"), "rb");
    char line[1024];
    size_t count = 0;
    while (gzgets(state, line, sizeof line)) {
        if (line[0] != '#' && count++ < tokens) {
            topics[count - 1] = g_ascii_strtoull(strrchr(line, ' '), NULL, 10);
        }
    }
    gzclose(state);
    cr_assert_eq(count, tokens);
    const char *devices[] = {"ref", test_device()};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        clml_context *context = test_context(devices[i], NULL);
        clml_lda_model *model = lda_test_model_of(context, corpus, 20, 0.1, 0.01, topics);
        cr_assert_float_eq(clml_lda_model_get_info(model)->log_likelihood * (double)tokens,
                           -654716.064, 0.001);
        clml_lda_model_destroy(model);
        clml_context_destroy(context);
    }
    g_free(topics);
    clml_corpus_destroy(corpus);
}

TestSuite(slow_lda, .timeout = 3600);

/* The mean of three seeds must be within `margin` of the range of MALLET's, on either side. */
static void check_quality(const char *name, const char *vocabulary, double margin)
{
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("lda/expected.tsv"), &table, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    double low = INFINITY;
    double high = -INFINITY;
    uint32_t topics = 0;
    clml_lda_options options = lda_test_fixed_priors(0, 0, 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        if (g_strcmp0(cells[0], name) == 0) {
            topics = g_ascii_strtoull(cells[2], NULL, 10);
            options = lda_test_fixed_priors(g_ascii_strtod(cells[3], NULL),
                                            g_ascii_strtod(cells[4], NULL), 0);
            low = fmin(low, g_ascii_strtod(cells[9], NULL));
            high = fmax(high, g_ascii_strtod(cells[9], NULL));
        }
    }
    clml_corpus *corpus = load_corpus(name, vocabulary);
    clml_context *context = test_context(test_device(), NULL);
    /* These corpora have dense chains, so the sample leaves out the sparse one. */
    for (int is_sparse = 0; is_sparse <= !g_getenv("CLML_TEST_SAMPLE"); is_sparse++) {
        double mean = 0;
        for (options.seed = 1; options.seed <= 3; options.seed++) {
            mean += lda_test_likelihood(context, corpus, topics, &options, 1000, !is_sparse) / 3;
        }
        const char *figures = test_format("%s, %s: %.4f; MALLET %.4f to %.4f", name,
                                          is_sparse ? "sparse" : "dense", mean, low, high);
        cr_log_info("%s", figures);
        cr_assert(mean >= low - margin && mean <= high + margin, "%s", figures);
    }
    lda_assert_agreement(NULL, corpus, topics, &options, 20);
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

static void check_unless_sampling(const char *name, const char *vocabulary)
{
    if (g_getenv("CLML_TEST_SAMPLE")) {
        cr_skip_test("not in the sample");
    }
    check_quality(name, vocabulary, 0.03);
}

Test(slow_lda, reuters_is_as_likely_as_mallets)
{
    check_quality("reuters.ldac", "reuters.vocab", 0.05);
}

Test(slow_lda, ap_is_as_likely_as_mallets)
{
    check_unless_sampling("ap.ldac.gz", "ap.vocab");
}

Test(slow_lda, bbc_is_as_likely_as_mallets)
{
    check_unless_sampling("bbc.mtx.gz", "bbc.terms");
}

Test(slow_lda, kos_is_as_likely_as_mallets)
{
    check_unless_sampling("docword.kos.txt.gz", "vocab.kos.txt");
}
