/* Jobs on text with classes and dates, and on tables that name their columns' types. */
#include <string.h>

#include "faults/jobs.h"

enum {
    NEWS_COPIES = 6
};

static const char NEWS[] = "2024-01-05,birds,<b>Die</b> kleinen Eulen und die Raben fliegen\n"
                           "2024-03-09,metals,Das reine Gold ist in den Minen der Berge\n"
                           "2024-04-01,birds,The owls of the forest fly with the crows\n";

static const char *const DATED_TABLES[] = {
    "@relation r\n@attribute day date yyyy-MM-dd\n@attribute x numeric\n@attribute kind {a,b}\n"
    "@data\n2024-01-05,1,a\n2024-02-06,?,b\n2024-03-07,2,a\n2024-04-08,5,b\n",
    "{\"day\": \"13/01/2024\", \"at\": {\"x\": 1}, \"kind\": \"a\"}\n"
    "{\"day\": \"02/03/2024\", \"at\": {\"x\": 4}, \"kind\": \"b\"}\n"
    "{\"day\": \"04/05/2024\", \"at\": {\"x\": 2}, \"kind\": \"a\"}\n",
};

static void use_classifier(attempt *run, const clml_lda_model *model, const GString *text,
                           clml_corpus_options options)
{
    clml_error *error = &run->error;
    options.model = model;
    clml_corpus *corpus = NULL;
    clml_lda_predictions *predictions = NULL;
    clml_lda_neighbors *nearest = NULL;
    clml_bytes *page = NULL;
    if (STEP(run, clml_corpus_decode(text->str, text->len, &options, &corpus, error)) &&
        STEP(run, clml_lda_classify(model, corpus, 0, 3, 2, NULL, &predictions, error)) &&
        STEP(run, clml_lda_find_similar(model, corpus, "1", 3, NULL, &nearest, error)) &&
        STEP(run, export_topics(model, corpus, CLML_LDA_REPORT_HTML, &page, error))) {
        attempt_digest(run, predictions->probabilities, 3 * sizeof(double));
        attempt_digest(run, nearest->neighbors, nearest->count * sizeof *nearest->neighbors);
        attempt_take(run, page);
    }
    clml_lda_neighbors_free(nearest);
    clml_lda_predictions_free(predictions);
    clml_corpus_destroy(corpus);
}

void text_classes(attempt *run)
{
    static const char *const DAY[] = {"day"};
    clml_error *error = &run->error;
    g_autoptr(GString) text = g_string_new("day,desk,text\n");
    for (int i = 0; i < NEWS_COPIES; i++) {
        g_string_append_printf(text, "%s2024-05-02,metals,iron %.*s\n", NEWS, i + 2, "zinczinc");
    }
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.stem = options.phrases = options.keep_removed_words = true;
    options.label_column = "desk";
    options.keep_columns = (clml_names){DAY, 1};
    clml_context_options reference = CLML_CONTEXT_OPTIONS_INIT;
    reference.device = "ref";

    clml_context *context = NULL;
    clml_corpus *corpus = NULL;
    clml_lda_trainer *trainer = NULL;
    clml_lda_model *model = NULL;
    clml_lda_model *loaded = NULL;
    clml_bytes *bytes = NULL;
    if (STEP(run, clml_context_create(&reference, &context, error)) &&
        STEP(run, clml_corpus_decode(text->str, text->len, &options, &corpus, error)) &&
        STEP(run, clml_lda_trainer_create(context, corpus, 2, NULL, &trainer, error)) &&
        STEP(run, clml_lda_trainer_get_model(trainer, &model, error)) &&
        STEP(run, clml_lda_train_classifier(model, corpus, NULL, NULL, error)) &&
        STEP(run, clml_lda_model_encode(model, 0, &bytes, error)) &&
        STEP(run, clml_lda_model_decode(bytes->data, bytes->size, &loaded, error))) {
        use_classifier(run, loaded, text, options);
    }
    clml_bytes_free(bytes);
    clml_lda_model_destroy(loaded);
    clml_lda_model_destroy(model);
    clml_lda_trainer_destroy(trainer);
    clml_corpus_destroy(corpus);
    clml_context_destroy(context);
}

void dated_tables(attempt *run)
{
    static const char *const DAY[] = {"day"};
    static const char *const KIND[] = {"kind"};
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.date_columns = (clml_names){DAY, 1};
    options.target_columns = (clml_names){KIND, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(DATED_TABLES); i++) {
        const char *text = DATED_TABLES[i];
        clml_dataset *dataset = NULL;
        if (STEP(run, clml_dataset_decode(text, strlen(text), &options, &dataset, &run->error))) {
            const clml_dataset_info *info = clml_dataset_get_info(dataset);
            attempt_digest(run, info->inputs, info->row_count * info->input_count * sizeof(float));
        }
        clml_dataset_destroy(dataset);
    }
}
