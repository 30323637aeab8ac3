#include <string.h>

#include "faults/jobs.h"

static const char *const TABLES[] = {
    "kind;size;colour;note\na;1,5;red;\"x y\"\nb;2,5;blue;z\na;;red;z\nb;4;green;w\n",
    "2 2 1\n0 1\n1\n1 1\n0\n",
    "1 1:0.5 3:1\n-1 2:1\n1 3:2\n",
};

enum {
    TEXT_CORPORA = 3
};

static const char *const CORPORA[] = {
    "The quick brown fox\njumps over Caf\xC3\xA9s\n\xE6\x97\xA5\xE6\x9C\xAC\xE8\xAA\x9E fox\n",
    "id,text\na,\"quick, brown fox\"\nb,lazy dog sleeps\n",
    "{\"id\": \"a\", \"text\": \"quick brown fox\"}\n{\"id\": 2, \"text\": \"lazy dog\"}\n",
    "3\n4\n3\n1 3 2\n1 1 1\n3 2 1\n",
    "2 2:2 0:1\n0\n1 1:1\n",
    "%%MatrixMarket matrix coordinate real general\n3 4 3\n1 3 2\n1 1 1\n3 2 1\n",
};

static void take_picture(attempt *run, clml_picture *picture)
{
    attempt_digest(run, picture->pixels, picture->image.stride_bytes * picture->image.height);
    clml_picture_free(picture);
}

static void pictures(attempt *run)
{
    static const char PGM[] = "P2 2 2 255 1 2 3 4\n";
    clml_picture *picture;
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    const clml_image wide = image_part(&run->given->photo->image, 0, 0, 500, 12);
    for (options.codec = CLML_CODEC_PNG; options.codec <= CLML_CODEC_JPEG; options.codec++) {
        clml_bytes *bytes;
        if (STEP(run, clml_image_encode(&wide, &options, &bytes, &run->error)) &&
            STEP(run, clml_picture_decode(bytes->data, bytes->size, NULL, &picture, &run->error))) {
            take_picture(run, picture);
        }
        clml_bytes_free(bytes);
    }
    g_autofree char *turned = g_build_filename(run->given->samples, "astronaut_turned.jpg", NULL);
    if (STEP(run, clml_picture_load(turned, NULL, &picture, &run->error))) {
        take_picture(run, picture);
    }
    if (STEP(run, clml_picture_decode(PGM, strlen(PGM), NULL, &picture, &run->error))) {
        take_picture(run, picture);
    }
}

static void cascades(attempt *run)
{
    clml_cascade *cascade;
    if (STEP(run, clml_cascade_load_default(&cascade, &run->error))) {
        attempt_digest(run, &clml_cascade_get_info(cascade)->node_count, sizeof(uint32_t));
    }
    clml_cascade_destroy(cascade);
}

static void feature_files(attempt *run)
{
    clml_features few = *run->given->features;
    few.count = 40;
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    for (options.format = CLML_FEATURES_TSV; options.format <= CLML_FEATURES_NPZ;
         options.format++) {
        clml_bytes *bytes;
        clml_features *read;
        if (STEP(run, clml_features_encode(&few, &options, &bytes, &run->error)) &&
            STEP(run, clml_features_decode(bytes->data, bytes->size, NULL, &read, &run->error))) {
            attempt_take_features(run, read);
        }
        clml_bytes_free(bytes);
    }
}

static void homography(attempt *run)
{
    clml_point_pair pairs[40];
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const clml_keypoint *at = &run->given->features->keypoints[i];
        pairs[i] = (clml_point_pair){at->x, at->y, 2 * at->x + 5, 2 * at->y};
    }
    clml_homography *found;
    if (STEP(run, clml_homography_find(pairs, G_N_ELEMENTS(pairs), NULL, &found, &run->error))) {
        attempt_digest(run, found->matrix, sizeof found->matrix);
    }
    clml_homography_free(found);
}

/* One pair in three lies off a plane, so that every stage of the search runs. */
static void fundamental(attempt *run)
{
    clml_point_pair pairs[60];
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const float x = (float)(i * i * 7 % 401);
        const float y = (float)(i * 53 % 307);
        pairs[i] = (clml_point_pair){x, y, x + (float)(i % 3 ? 5 : 20 + i), y};
    }
    clml_fundamental *found;
    if (STEP(run, clml_fundamental_find(pairs, G_N_ELEMENTS(pairs), NULL, &found, &run->error))) {
        attempt_digest(run, found->matrix, sizeof found->matrix);
    }
    clml_fundamental_free(found);
}

static void take_corpus(attempt *run, clml_corpus *corpus)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    attempt_digest(run, info->offsets, (info->document_count + 1) * sizeof *info->offsets);
    attempt_digest(run, info->words, info->token_count * sizeof *info->words);
    clml_corpus_destroy(corpus);
}

static void corpora(attempt *run)
{
    clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.keep_texts = true;
    clml_corpus *corpus;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(CORPORA); i++) {
        const char *text = CORPORA[i / 2];
        options.encoding = i % 2 ? "latin1" : NULL;
        options.model = i % 2 && i / 2 < TEXT_CORPORA ? run->given->topics : NULL;
        if (STEP(run, clml_corpus_decode(text, strlen(text), &options, &corpus, &run->error))) {
            take_corpus(run, corpus);
        }
    }
    const size_t some[] = {5, 1};
    if (STEP(run, clml_corpus_subset(run->given->corpus, some, 2, &corpus, &run->error))) {
        take_corpus(run, corpus);
    }
}

static void train_and_reload(attempt *run, clml_context *context, const clml_corpus *corpus,
                             uint32_t topics)
{
    clml_lda_trainer *trainer = NULL;
    clml_lda_model *model = NULL;
    clml_lda_model *again = NULL;
    clml_bytes *bytes = NULL;
    if (STEP(run, clml_lda_trainer_create(context, corpus, topics, NULL, &trainer, &run->error)) &&
        STEP(run, clml_lda_trainer_run(trainer, 1, NULL, NULL, &run->error)) &&
        STEP(run, clml_lda_trainer_get_model(trainer, &model, &run->error)) &&
        STEP(run, clml_lda_model_encode(model, CLML_LDA_SAVE_ASSIGNMENTS, &bytes, &run->error)) &&
        STEP(run, clml_lda_model_decode(bytes->data, bytes->size, &again, &run->error))) {
        attempt_digest(run, bytes->data + bytes->size - sizeof(uint32_t), sizeof(uint32_t));
    }
    clml_lda_model_destroy(again);
    clml_bytes_free(bytes);
    clml_lda_model_destroy(model);
    clml_lda_trainer_destroy(trainer);
}

/* Just large enough for reading it, and for every pass of training on the reference, to take two
 * threads. */
static void large_corpus(attempt *run)
{
    g_autoptr(GString) text = g_string_new("[");
    for (unsigned token = 0; token < 270000; token++) {
        g_string_append_printf(text, token % 100 ? " w%u" : "\"The w%u", token % 7 * (token / 999));
        g_string_append(text, token % 100 == 99 ? "\",\n" : "");
    }
    g_string_append(text, "]\n");
    clml_corpus_options reading = CLML_CORPUS_OPTIONS_INIT;
    clml_context_options training = CLML_CONTEXT_OPTIONS_INIT;
    reading.threads = training.threads = 2;
    training.device = "ref";
    clml_corpus *corpus = NULL;
    clml_context *context = NULL;
    if (STEP(run, clml_corpus_decode(text->str, text->len, &reading, &corpus, &run->error)) &&
        STEP(run, clml_context_create(&training, &context, &run->error))) {
        train_and_reload(run, context, corpus, 2);
        train_and_reload(run, context, corpus, 129);
    }
    clml_context_destroy(context);
    clml_corpus_destroy(corpus);
}

static void load_corpus(attempt *run, const char *name)
{
    g_autofree char *path = g_build_filename(run->given->samples, name, NULL);
    clml_corpus *corpus;
    if (STEP(run, clml_corpus_load(path, NULL, &corpus, &run->error))) {
        take_corpus(run, corpus);
    }
}

static void corpus_file(attempt *run)
{
    load_corpus(run, "foldoc.csv.gz");
}

static void corpus_folder(attempt *run)
{
    load_corpus(run, "../stopwords");
}

static void apply_topics(attempt *run, const clml_lda_model *model)
{
    const clml_corpus *corpus = run->given->corpus;
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.sweeps = 2;
    options.burn_in = 1;
    double shares[8];
    if (STEP(run, clml_lda_infer(model, corpus, 0, 2, &options, shares, &run->error))) {
        attempt_digest(run, shares, sizeof shares);
    }
    clml_lda_perplexity *perplexity;
    if (STEP(run, clml_lda_measure_perplexity(model, corpus, &options, &perplexity, &run->error))) {
        attempt_digest(run, &perplexity->perplexity, sizeof(double));
    }
    clml_lda_perplexity_free(perplexity);
    clml_lda_coherence scores[4];
    if (STEP(run, clml_lda_measure_coherence(model, corpus, NULL, scores, &run->error))) {
        attempt_digest(run, scores, sizeof scores);
    }
}

clml_status export_topics(const clml_lda_model *model, const clml_corpus *corpus,
                          clml_lda_export_format format, clml_bytes **out, clml_error *error)
{
    clml_lda_export_options options = CLML_LDA_EXPORT_OPTIONS_INIT;
    options.corpus = corpus;
    clml_output *output = NULL;
    clml_status status = clml_output_create_memory(0, &output, error);
    if (status == CLML_OK) {
        status = clml_lda_export(model, format, &options, output, error);
    }
    if (status == CLML_OK) {
        status = clml_output_take_bytes(output, out, error);
        if (status != CLML_OK) { /* A second try must not succeed with the text lost. */
            status = clml_output_take_bytes(output, out, error);
        }
    }
    clml_output_destroy(output);
    return status;
}

static void topic_exports(attempt *run)
{
    for (clml_lda_export_format format = 0; format <= CLML_LDA_REPORT_HTML; format++) {
        clml_bytes *bytes = NULL;
        if (STEP(run, export_topics(run->given->topics, run->given->corpus, format, &bytes,
                                    &run->error))) {
            attempt_take(run, bytes);
        }
    }
}

static void topic_models(attempt *run)
{
    clml_bytes *bytes;
    clml_lda_model *model = NULL;
    if (STEP(run, clml_lda_model_encode(run->given->topics, CLML_LDA_SAVE_ASSIGNMENTS, &bytes,
                                        &run->error)) &&
        STEP(run, clml_lda_model_decode(bytes->data, bytes->size, &model, &run->error))) {
        apply_topics(run, model);
    }
    apply_topics(run, run->given->topics);
    clml_lda_model_destroy(model);
    clml_bytes_free(bytes);
}

static void take_dataset(attempt *run, clml_dataset *dataset)
{
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    attempt_digest(run, info->inputs, info->row_count * info->input_count * sizeof(float));
    clml_dataset_destroy(dataset);
}

static void datasets(attempt *run)
{
    static const char *const KIND[] = {"kind"};
    clml_dataset *dataset;
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.validation_fraction = 0.3;
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        const char *text = TABLES[i];
        options.target_columns = options.keep_columns = (clml_names){KIND, i == 0};
        if (STEP(run, clml_dataset_decode(text, strlen(text), &options, &dataset, &run->error))) {
            take_dataset(run, dataset);
        }
    }
    g_autofree char *path = g_build_filename(run->given->samples, "penguins.csv", NULL);
    options.validation_fraction = 0;
    options.model = run->given->network;
    if (STEP(run, clml_dataset_load(path, &options, &dataset, &run->error))) {
        take_dataset(run, dataset);
    }
}

static void export_network(attempt *run, const clml_mlp_model *model, clml_mlp_format format)
{
    clml_bytes *bytes;
    if (STEP(run, clml_mlp_model_describe_export(model, format, &bytes, &run->error))) {
        attempt_take(run, bytes);
    }
    if (STEP(run, clml_mlp_model_export(model, format, NULL, &bytes, &run->error))) {
        clml_mlp_model *imported;
        if (format == CLML_MLP_FORMAT_FANN &&
            STEP(run, clml_mlp_model_decode(bytes->data, bytes->size, &imported, &run->error))) {
            clml_mlp_model_destroy(imported);
        }
        attempt_take(run, bytes);
    }
}

static void networks(attempt *run)
{
    const materials *given = run->given;
    clml_bytes *bytes;
    clml_mlp_model *model = NULL;
    if (STEP(run, clml_mlp_model_encode(given->network, CLML_MLP_SAVE_CHECKPOINT, &bytes,
                                        &run->error)) &&
        STEP(run, clml_mlp_model_decode(bytes->data, bytes->size, &model, &run->error))) {
        for (clml_mlp_format format = 0; format <= CLML_MLP_FORMAT_C; format++) {
            export_network(run, model, format);
        }
    }
    clml_mlp_model_destroy(model);
    clml_bytes_free(bytes);
    clml_mlp_scores *scores;
    if (STEP(run,
             clml_mlp_model_score(given->network, given->dataset, 0, 100, &scores, &run->error))) {
        attempt_digest(run, &scores->correct_rows, sizeof(size_t));
    }
    clml_mlp_scores_free(scores);
}

const job HOST_JOBS[] = {
    {"pictures", pictures},
    {"cascades", cascades},
    {"annotations", annotation_files},
    {"feature-files", feature_files},
    {"homography", homography},
    {"fundamental", fundamental},
    {"corpora", corpora},
    {"large-corpus", large_corpus},
    {"corpus-file", corpus_file},
    {"corpus-folder", corpus_folder},
    {"topic-models", topic_models},
    {"topic-exports", topic_exports},
    {"datasets", datasets},
    {"networks", networks},
    {"tensor-files", tensor_files},
    {"text-classes", text_classes},
    {"dated-tables", dated_tables},
    {NULL, NULL},
};
