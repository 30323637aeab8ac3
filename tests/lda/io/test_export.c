/* clml_lda_export, called from C. The tool's tests cover the content of each format. */
#include <clml/lda_export.h>
#include <jansson.h>
#include <string.h>

#include "lda/model/small_models.h"
#include "lda/training.h"
#include "support/ranks.h"

TestSuite(lda_export, .timeout = 60);

static const char TABLE[] = "id,group,text\nx,10,owl crow owl\ny,2,iron gold\nz,,swan\nw,1.5,\n";

static clml_corpus *read_table(const char *text, const clml_ranks *ranks)
{
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.format = CLML_CORPUS_CSV;
    options.keep_columns = (clml_names){(const char *const[]){"group"}, 1};
    options.ranks = ranks;
    clml_corpus *corpus = NULL;
    clml_corpus_decode(text, strlen(text), &options, &corpus, NULL);
    return corpus;
}

static clml_lda_model *model_of_table(const clml_corpus *corpus)
{
    static const uint16_t TOPICS[256] = {1, 0, 0, 1, 1, 0};
    return model_of(corpus, TOPICS, 2, (double[]){0.5, 0.5}, 0.5);
}

/* The text, or the message of a failure. The caller frees it. */
static char *export_text(const clml_lda_model *model, clml_lda_export_format format,
                         const clml_lda_export_options *options)
{
    clml_error error;
    clml_output *output = NULL;
    clml_bytes *bytes = NULL;
    const bool is_written = clml_output_create_memory(0, &output, &error) == CLML_OK &&
                            clml_lda_export(model, format, options, output, &error) == CLML_OK &&
                            clml_output_take_bytes(output, &bytes, &error) == CLML_OK;
    char *text = g_strdup(is_written ? (const char *)bytes->data : error.message);
    clml_bytes_free(bytes);
    clml_output_destroy(output);
    return text;
}

static void expect_text(const clml_lda_model *model, clml_lda_export_format format,
                        const clml_lda_export_options *options, const char *part)
{
    g_autofree char *text = export_text(model, format, options);
    cr_assert(strstr(text, part), "no '%s' in '%s'", part, text);
}

Test(lda_export, the_training_corpus_has_the_models_own_proportions)
{
    clml_corpus *corpus = read_table(TABLE, NULL);
    clml_lda_model *model = model_of_table(corpus);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    expect_text(model, CLML_LDA_DOCUMENTS_CSV, NULL, "x,3,0,0.625,0.375\n");
    options.corpus = corpus;
    expect_text(model, CLML_LDA_DOCUMENTS_CSV, &options,
                "id,group,tokens,top_topic,topic_0,topic_1\nx,10,3,0,0.625,0.375\n");
    expect_text(model, CLML_LDA_DOCUMENTS_JSONL, &options,
                "{\"id\": \"w\", \"kept\": {\"group\": \"1.5\"}, \"tokens\": 0, \"top_topic\": "
                "null, \"shares\": [0.5, 0.5]}\n");

    double inferred[2];
    ASSERT_OK(clml_lda_infer(model, corpus, 0, 1, NULL, inferred, &test_error));
    options.flags = CLML_LDA_EXPORT_ALWAYS_INFER;
    expect_text(model, CLML_LDA_DOCUMENTS_CSV, &options,
                test_format("x,10,3,0,%.9g,", inferred[0]));
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

Test(lda_export, the_state_of_a_loaded_model_keeps_each_word_with_its_topic)
{
    clml_corpus *corpus = read_table(TABLE, NULL);
    clml_lda_model *model = model_of_table(corpus);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    expect_text(model, CLML_LDA_MALLET_STATE, &options, "needs the model's assignments and its");
    options.corpus = corpus;
    expect_text(model, CLML_LDA_MALLET_STATE, &options, "0 x 0 3 owl 0\n0 x 1 0 crow 1\n");

    clml_bytes *bytes;
    clml_lda_model *loaded;
    ASSERT_OK(clml_lda_model_encode(model, CLML_LDA_SAVE_ASSIGNMENTS, &bytes, &test_error));
    ASSERT_OK(clml_lda_model_decode(bytes->data, bytes->size, &loaded, &test_error));
    expect_text(loaded, CLML_LDA_MALLET_STATE, &options, "0 x 0 0 crow 1\n0 x 1 3 owl 0\n");
    clml_lda_model_destroy(loaded);
    clml_bytes_free(bytes);
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

Test(lda_export, a_report_sorts_its_groups_by_number)
{
    clml_corpus *corpus = read_table(TABLE, NULL);
    clml_lda_model *model = model_of_table(corpus);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    options.corpus = corpus;
    g_autofree char *page = export_text(model, CLML_LDA_REPORT_HTML, &options);
    cr_assert(
        g_regex_match_simple(">1.5</bdi><br>.0.*>2</bdi><br>.*>10</bdi><br>.*blank", page, 0, 0));
    cr_assert(strstr(page, "<title>Topics</title>"));
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

Test(lda_export, json_has_the_numbers_that_jansson_would_write)
{
    clml_corpus *corpus = read_table(TABLE, NULL);
    static const uint16_t TOPICS[6] = {0};
    const double alpha[] = {1, 1e-8, 3e-5, 1e-4, 0.7, 1e4};
    for (uint32_t topics = 1; topics <= G_N_ELEMENTS(alpha); topics++) {
        clml_lda_model *model = model_of(corpus, TOPICS, topics, alpha, 0.5);
        double shares[G_N_ELEMENTS(alpha)];
        ASSERT_OK(clml_lda_model_document_shares(model, 0, shares, &test_error));
        json_t *list = json_array();
        for (size_t k = 0; k < topics; k++) {
            json_array_append_new(list, json_real(shares[k]));
        }
        g_autofree char *text = json_dumps(list, JSON_REAL_PRECISION(15));
        expect_text(model, CLML_LDA_DOCUMENTS_JSONL, NULL, test_format("\"shares\": %s}\n", text));
        json_decref(list);
        clml_lda_model_destroy(model);
    }
    clml_corpus_destroy(corpus);
}

/* With so many topics, the documents fill two blocks and many parts. */
Test(lda_export, rows_stay_with_their_documents_on_any_threads_and_device)
{
    enum {
        DOCUMENTS = 120,
        TOPICS = 9000
    };
    g_autoptr(GString) table = g_string_new("group,text\n");
    uint16_t topics[DOCUMENTS];
    for (size_t d = 0; d < DOCUMENTS; d++) {
        g_string_append_printf(table, "g%zu,word%zu\n", d % 7, d / 2);
        topics[d] = (uint16_t)(d / 2);
    }
    clml_corpus *corpus = read_table(table->str, NULL);
    g_autofree double *alpha = lda_test_alphas(TOPICS, 1e-8);
    clml_lda_model *model = model_of(corpus, topics, TOPICS, alpha, 1e-6);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    options.corpus = corpus;
    options.threads = 1;
    g_autofree char *rows = export_text(model, CLML_LDA_DOCUMENTS_CSV, &options);
    g_autofree char *page = export_text(model, CLML_LDA_REPORT_HTML, &options);
    const char *line = rows;
    for (size_t d = 0; d < DOCUMENTS; d++) {
        line = strchr(line, '\n') + 1;
        const char *cells = test_format(",g%zu,1,%zu,", d % 7, d / 2);
        cr_assert(strncmp(strchr(line, ','), cells, strlen(cells)) == 0, "%.30s", line);
    }
    options.threads = 5;
    g_autofree char *threaded_page = export_text(model, CLML_LDA_REPORT_HTML, &options);
    cr_assert(strcmp(threaded_page, page) == 0);
    g_autofree char *threaded_rows = export_text(model, CLML_LDA_DOCUMENTS_CSV, &options);
    cr_assert(strcmp(threaded_rows, rows) == 0);

    clml_lda_infer_options inference = CLML_LDA_INFER_OPTIONS_INIT;
    options.inference = &inference;
    options.flags = CLML_LDA_EXPORT_ALWAYS_INFER;
    g_autofree char *on_host = export_text(model, CLML_LDA_DOCUMENTS_CSV, &options);
    inference.context = test_context(test_device(), NULL);
    g_autofree char *on_device = export_text(model, CLML_LDA_DOCUMENTS_CSV, &options);
    cr_assert(strlen(on_host) > (size_t)DOCUMENTS * TOPICS && strcmp(on_device, on_host) == 0);
    cr_assert_gt(test_stats(inference.context).peak_device_bytes, 0);
    clml_context_destroy(inference.context);
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

static bool refuse(const clml_progress *progress, void *user)
{
    (void)progress;
    (void)user;
    return false;
}

Test(lda_export, mistakes_are_refused_and_the_caller_can_cancel)
{
    g_autoptr(GString) table = g_string_new("group,text\n");
    for (int i = 0; i <= 100; i++) {
        g_string_append_printf(table, "g%d,owl\n", i);
    }
    clml_corpus *corpus = read_table(table->str, NULL);
    clml_corpus *other = read_table(TABLE, NULL);
    clml_lda_model *model = model_of_table(corpus);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    expect_text(model, (clml_lda_export_format)9, NULL, "unknown");
    expect_text(NULL, CLML_LDA_PYLDAVIS, NULL, "model is NULL");
    options.corpus = other;
    expect_text(model, CLML_LDA_DOCUMENTS_CSV, &options, "is not the model's");
    options.corpus = corpus;
    expect_text(model, CLML_LDA_REPORT_HTML, &options, "at most 100 groups");
    options.progress = refuse;
    expect_text(model, CLML_LDA_DOCUMENTS_CSV, &options, "cancelled by the progress callback");
    expect_text(model, CLML_LDA_MALLET_DOC_TOPICS, &options, "cancelled by the progress callback");
    clml_lda_model_destroy(model);
    clml_corpus_destroy(other);
    clml_corpus_destroy(corpus);
}

typedef struct job {
    const clml_lda_model *model;
    clml_lda_export_format format;
    const char *table;
    char *texts[3];
} job;

static void export_on_rank(const clml_ranks *ranks, void *user)
{
    job *work = user;
    clml_corpus *part = read_table(work->table, ranks);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    options.corpus = part;
    options.ranks = ranks;
    work->texts[ranks->rank] =
        export_text(ranks->rank == 0 ? work->model : NULL, work->format, &options);
    clml_corpus_destroy(part);
}

static void expect_on_ranks(job work, const char *first, const char *others)
{
    test_run_ranks(G_N_ELEMENTS(work.texts), export_on_rank, &work);
    for (size_t rank = 0; rank < G_N_ELEMENTS(work.texts); rank++) {
        cr_assert_str_eq(work.texts[rank], rank == 0 ? first : others);
        g_free(work.texts[rank]);
    }
}

Test(lda_export, ranks_write_what_one_process_does)
{
    clml_corpus *corpus = read_table(TABLE, NULL);
    clml_lda_model *model = model_of_table(corpus);
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    options.corpus = corpus;
    for (clml_lda_export_format format = 0; format < CLML_LDA_REPORT_HTML; format++) {
        g_autofree char *alone = export_text(model, format, &options);
        expect_on_ranks((job){model, format, TABLE, {0}}, alone, "");
    }
    const char *const refusal =
        "the corpus (1 documents, 1 tokens) is not the one that the model was trained on (4, 6)";
    expect_on_ranks((job){model, CLML_LDA_MALLET_STATE, "group,text\na,owl\n", {0}}, refusal,
                    refusal);
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}
