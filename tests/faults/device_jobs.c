#include "faults/jobs.h"
#include "selftest/generate.h"

enum {
    BATCH = 3,
    SWEEPS = 1,
    EPOCHS = 2,
    SPARSE_TOPICS = 200,
    MANY_ROWS = 40000, /* Enough for several threads in each of a network's stages. */
    MANY_ROWS_INPUTS = 10,
    MANY_ROWS_CLASSES = 3,
};

static void fill_batch(const materials *given, clml_image *images)
{
    for (uint32_t i = 0; i < BATCH; i++) {
        images[i] = image_part(&given->head, 20 * i, 30, 40 + 4 * i, 40);
    }
}

static void take_faces(attempt *run, clml_faces *faces)
{
    attempt_digest(run, faces->faces, faces->count * sizeof(clml_face));
    clml_faces_free(faces);
}

/* The faces are found in the second of two frames, and carried back to the first. */
static void carry_back(attempt *run, const clml_image *image, const clml_faces *found)
{
    clml_face_tracker *tracker;
    clml_faces *boxes;
    if (STEP(run,
             clml_face_tracker_create(image->width, image->height, 25, &tracker, &run->error)) &&
        STEP(run, clml_face_tracker_add(tracker, &(clml_faces){0}, &run->error)) &&
        STEP(run, clml_face_tracker_add(tracker, found, &run->error)) &&
        STEP(run, clml_face_tracker_take(tracker, &boxes, &run->error))) {
        take_faces(run, boxes);
    }
    clml_face_tracker_destroy(tracker);
}

static void detect_in(attempt *run, const clml_image *images, size_t count)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_width = options.min_height = 60;
    options.equalize = true;
    clml_face_detector *detector;
    clml_faces *faces[BATCH];
    if (STEP(run, clml_face_detector_create(run->context, run->given->cascade, &detector,
                                            &run->error)) &&
        STEP(run, count == 1 ? clml_face_detect(detector, images, &options, faces, &run->error)
                             : clml_face_detect_batch(detector, images, count, &options, faces,
                                                      &run->error))) {
        carry_back(run, images, faces[0]);
        for (size_t i = 0; i < count; i++) {
            take_faces(run, faces[i]);
        }
    }
    clml_face_detector_destroy(detector);
}

static void detect(attempt *run)
{
    const clml_image tall = image_part(&run->given->photo->image, 165, 0, 120, 500);
    detect_in(run, &tall, 1);
}

static void detect_batch(attempt *run)
{
    const clml_image *head = &run->given->head;
    const clml_image images[BATCH] = {*head, image_part(head, 0, 0, 70, 70), *head};
    detect_in(run, images, BATCH);
}

static void detect_with_network(attempt *run)
{
    clml_face_detector *detector;
    clml_faces *faces;
    if (STEP(run, clml_face_detector_create_network(run->context, NULL, &detector, &run->error)) &&
        STEP(run, clml_face_detect(detector, &run->given->head, NULL, &faces, &run->error))) {
        take_faces(run, faces);
    }
    clml_face_detector_destroy(detector);
}

static void extract_from(attempt *run, const clml_image *image)
{
    clml_sift *sift;
    clml_features *features;
    if (STEP(run, clml_sift_create(run->context, NULL, &sift, &run->error)) &&
        STEP(run, clml_sift_extract(sift, image, NULL, &features, &run->error))) {
        attempt_take_features(run, features);
    }
    clml_sift_destroy(sift);
}

static void extract(attempt *run)
{
    const clml_image eye = image_part(&run->given->head, 20, 20, 48, 48);
    extract_from(run, &eye);
}

/* Long enough to be cut into pieces. */
static void extract_strip(attempt *run)
{
    const clml_image strip = image_part(&run->given->photo->image, 190, 0, 24, 400);
    extract_from(run, &strip);
}

static void extract_batch(attempt *run)
{
    clml_image images[BATCH];
    fill_batch(run->given, images);
    clml_sift *sift;
    clml_features *features[BATCH];
    if (STEP(run, clml_sift_create(run->context, NULL, &sift, &run->error)) &&
        STEP(run, clml_sift_extract_batch(sift, images, NULL, BATCH, features, &run->error))) {
        for (size_t i = 0; i < BATCH; i++) {
            attempt_take_features(run, features[i]);
        }
    }
    clml_sift_destroy(sift);
}

static void describe(attempt *run)
{
    const clml_keypoint keypoints[] = {{10, 10, 3, 0, 0, 0, 0}, {12, 300, 9, 90, 0, 0, 0}};
    const clml_image strip = image_part(&run->given->photo->image, 190, 0, 24, 400);
    clml_sift *sift;
    clml_features *features;
    if (STEP(run, clml_sift_create(run->context, NULL, &sift, &run->error)) &&
        STEP(run, clml_sift_describe(sift, &strip, keypoints, G_N_ELEMENTS(keypoints), &features,
                                     &run->error))) {
        attempt_take_features(run, features);
    }
    clml_sift_destroy(sift);
}

static void match_on(attempt *run, clml_context *context)
{
    const uint8_t *first = run->given->descriptors;
    const uint8_t *second = first + (size_t)DESCRIPTORS * CLML_SIFT_DESCRIPTOR_BYTES;
    clml_match_options options = CLML_MATCH_OPTIONS_INIT;
    options.cross_check = true;
    clml_matcher *matcher;
    clml_descriptors *a = NULL;
    clml_descriptors *b = NULL;
    clml_matches *matches;
    if (STEP(run, clml_matcher_create(context, &matcher, &run->error)) &&
        STEP(run, clml_descriptors_create(context, first, 300, &a, &run->error)) &&
        STEP(run, clml_descriptors_create(context, second, DESCRIPTORS, &b, &run->error)) &&
        STEP(run, clml_match_descriptors(matcher, a, b, &options, &matches, &run->error))) {
        attempt_digest(run, matches->matches, matches->count * sizeof(clml_match));
        clml_matches_free(matches);
    }
    clml_descriptors_destroy(a);
    clml_descriptors_destroy(b);
    clml_matcher_destroy(matcher);
}

static void match(attempt *run)
{
    match_on(run, run->context);
}

enum {
    PAIRED_IMAGES = 4
};

/* Runs on several threads, so each pair has its own count. */
static clml_status count_inliers(const clml_matched_pair *pair, clml_output *text, void *counts,
                                 clml_error *error)
{
    ((size_t *)counts)[pair->a * PAIRED_IMAGES + pair->b] = pair->homography->inlier_count;
    return clml_match_write_table(pair, text, error);
}

/* A second try starts with an empty output. */
static clml_status write_pairs(attempt *run, clml_matcher *matcher, const clml_pair_list *list,
                               size_t *inliers, clml_bytes **out)
{
    /* The images have fewer and fewer features, so that the text shows the order of the pairs. */
    clml_features parts[PAIRED_IMAGES];
    const clml_features *features[PAIRED_IMAGES];
    for (size_t i = 0; i < PAIRED_IMAGES; i++) {
        parts[i] = *run->given->features;
        parts[i].count -= i * parts[i].count / (PAIRED_IMAGES + 1);
        features[i] = &parts[i];
    }
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.homography = &(const clml_homography_options)CLML_HOMOGRAPHY_OPTIONS_INIT;
    options.on_pair = count_inliers;
    options.on_pair_user = inliers;
    clml_output *output = NULL;
    clml_status status = clml_output_create_memory(0, &output, &run->error);
    if (status == CLML_OK) {
        status = clml_match_pairs(matcher, list, features, &options, output, &run->error);
    }
    if (status == CLML_OK) {
        status = clml_output_take_bytes(output, out, &run->error);
    }
    clml_output_destroy(output);
    return status;
}

/* Six pairs, so that several threads share the matcher and each image's descriptors. */
static void match_pairs(attempt *run)
{
    const clml_names names = {(const char *const[]){"a", "b", "c", "d"}, PAIRED_IMAGES};
    size_t inliers[PAIRED_IMAGES * PAIRED_IMAGES] = {0};
    clml_matcher *matcher;
    clml_pair_list *list = NULL;
    clml_bytes *text = NULL;
    if (STEP(run, clml_matcher_create(run->context, &matcher, &run->error)) &&
        STEP(run, clml_pair_list_create(names, 0, &list, &run->error)) &&
        STEP(run, write_pairs(run, matcher, list, inliers, &text))) {
        attempt_digest(run, inliers, sizeof inliers);
        attempt_take(run, text);
    }
    clml_pair_list_destroy(list);
    clml_matcher_destroy(matcher);
}

static void sample(attempt *run, clml_lda_trainer *trainer)
{
    clml_lda_model *model = NULL;
    clml_bytes *bytes;
    if (STEP(run, clml_lda_trainer_run(trainer, SWEEPS - clml_lda_trainer_sweeps(trainer), NULL,
                                       NULL, &run->error)) &&
        STEP(run, clml_lda_trainer_get_model(trainer, &model, &run->error)) &&
        STEP(run, clml_lda_model_encode(model, CLML_LDA_SAVE_ASSIGNMENTS, &bytes, &run->error))) {
        attempt_take(run, bytes);
    }
    clml_lda_model_destroy(model);
    clml_lda_trainer_destroy(trainer);
}

static void resume_dense_topics(attempt *run)
{
    clml_lda_trainer *trainer;
    if (STEP(run, clml_lda_trainer_resume(run->context, run->given->corpus, run->given->topics,
                                          &trainer, &run->error))) {
        sample(run, trainer);
    }
}

static void train_sparse_topics(attempt *run)
{
    clml_lda_options options = CLML_LDA_OPTIONS_INIT;
    options.burn_in = 0;
    options.optimize_interval = SWEEPS;
    clml_lda_trainer *trainer;
    if (STEP(run, clml_lda_trainer_create(run->context, run->given->corpus, SPARSE_TOPICS, &options,
                                          &trainer, &run->error))) {
        sample(run, trainer);
    }
}

static void infer_topics(attempt *run)
{
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.sweeps = 2;
    options.burn_in = 1;
    options.context = run->context;
    clml_lda_perplexity *fit;
    if (STEP(run, clml_lda_measure_perplexity(run->given->topics, run->given->corpus, &options,
                                              &fit, &run->error))) {
        attempt_digest(run, &fit->perplexity, sizeof fit->perplexity);
    }
    clml_lda_perplexity_free(fit);
}

static void train_network(attempt *run)
{
    clml_mlp_trainer *trainer;
    clml_mlp_model *model = NULL;
    double outputs[3];
    if (STEP(run, clml_mlp_trainer_create(run->context, run->given->dataset, NULL, &trainer,
                                          &run->error)) &&
        STEP(run, clml_mlp_trainer_run(trainer, EPOCHS - clml_mlp_trainer_get_info(trainer)->epochs,
                                       NULL, NULL, &run->error)) &&
        STEP(run, clml_mlp_trainer_get_model(trainer, &model, &run->error)) &&
        STEP(run, clml_mlp_model_predict_rows(model, run->given->dataset, 0, 1, outputs, NULL,
                                              &run->error))) {
        run->measure +=
            outputs[0] + clml_mlp_model_get_info(model)->records[EPOCHS - 1].training_loss;
    }
    clml_mlp_model_destroy(model);
    clml_mlp_trainer_destroy(trainer);
}

static void predict_rows(attempt *run)
{
    const clml_dataset *dataset = run->given->dataset;
    clml_mlp_predictor *predictor;
    clml_mlp_scores *scores = NULL;
    double outputs[3];
    if (STEP(run, clml_mlp_predictor_create(run->context, run->given->network, &predictor,
                                            &run->error)) &&
        STEP(run, clml_mlp_predict(predictor, dataset, 0, 1, outputs, NULL, &run->error)) &&
        STEP(run, clml_mlp_score(predictor, dataset, 0, clml_dataset_get_info(dataset)->row_count,
                                 NULL, &scores, &run->error))) {
        run->measure += outputs[0] + scores->accuracy;
    }
    clml_mlp_scores_free(scores);
    clml_mlp_predictor_destroy(predictor);
}

static clml_status format_labels(clml_output *part, size_t first, size_t count, void *labels,
                                 clml_error *error G_GNUC_UNUSED)
{
    for (size_t row = first; row < first + count; row++) {
        clml_output_put_integer(part, ((const uint32_t *)labels)[row]);
    }
    return CLML_OK;
}

static void write_labels(attempt *run, uint32_t *labels)
{
    clml_output *output;
    clml_bytes *text;
    MUST(clml_output_create_memory(0, &output, &must_error));
    MUST(clml_output_write_rows(output, MANY_ROWS, 200, 4, format_labels, labels, &must_error));
    MUST(clml_output_take_bytes(output, &text, &must_error));
    attempt_take(run, text);
    clml_output_destroy(output);
}

/* For the thread probe only, since no step may fail. */
static void apply_to_many_rows(attempt *run)
{
    g_autofree float *inputs = g_new(float, MANY_ROWS *MANY_ROWS_INPUTS);
    g_autofree uint32_t *labels = g_new(uint32_t, MANY_ROWS);
    const clml_dataset_arrays rows = {
        sizeof rows, MANY_ROWS, 0, MANY_ROWS_INPUTS, MANY_ROWS_CLASSES, inputs, .labels = labels};
    generate_rows(&rows, inputs, labels);
    write_labels(run, labels);
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = (const uint32_t[]){4};
    options.hidden_count = 1;
    clml_dataset *dataset;
    clml_mlp_trainer *trainer;
    clml_mlp_model *model;
    clml_mlp_predictor *predictor;
    clml_mlp_scores *scores;
    MUST(clml_dataset_create(&rows, &dataset, &must_error));
    MUST(clml_mlp_trainer_create(run->context, dataset, &options, &trainer, &must_error));
    MUST(clml_mlp_trainer_run(trainer, 1, NULL, NULL, &must_error));
    MUST(clml_mlp_trainer_get_model(trainer, &model, &must_error));
    MUST(clml_mlp_predictor_create(run->context, model, &predictor, &must_error));
    MUST(clml_mlp_score(predictor, dataset, 0, MANY_ROWS, NULL, &scores, &must_error));
    clml_mlp_results *metrics;
    MUST(clml_mlp_measure(predictor, dataset, 0, MANY_ROWS, NULL, &metrics, &must_error));
    run->measure += scores->accuracy;
    clml_mlp_results_free(metrics);
    clml_mlp_scores_free(scores);
    clml_mlp_predictor_destroy(predictor);
    clml_mlp_model_destroy(model);
    clml_mlp_trainer_destroy(trainer);
    clml_dataset_destroy(dataset);
}

/* For the thread probe only. */
static void cross_validate(attempt *run)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int r = 0; r < 60; r++) {
        g_string_append_printf(text, "%d,%c\n", r % 7, 'a' + r % 3);
    }
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.folds = 3;
    clml_dataset *dataset;
    clml_mlp_results *results;
    MUST(clml_dataset_decode(text->str, text->len, &options, &dataset, &must_error));
    MUST(clml_mlp_cross_validate(run->context, dataset, NULL, 2 * EPOCHS, 0, NULL, NULL, &results,
                                 &must_error));
    run->measure += clml_mlp_results_get(results, 0)->mean;
    clml_mlp_results_free(results);
    clml_dataset_destroy(dataset);
}

/* A context of its own, with all that a context does but once. */
static void open_context(attempt *run)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.flags = CLML_CONTEXT_PROFILE;
    clml_device_list *devices;
    clml_context *context = NULL;
    void *pinned = NULL;
    clml_stats *stats = NULL;
    if (STEP(run, clml_list_devices(&devices, &run->error)) &&
        STEP(run, clml_context_create(&options, &context, &run->error)) &&
        STEP(run, clml_pinned_alloc(context, 100, &pinned, &run->error))) {
        match_on(run, context);
        (void)STEP(run, clml_context_get_stats(context, &stats, &run->error));
    }
    clml_stats_free(stats);
    clml_pinned_free(context, pinned);
    clml_context_destroy(context);
    clml_device_list_free(devices);
}

const job DEVICE_JOBS[] = {
    {"face", detect},
    {"face-batch", detect_batch},
    {"face-network", detect_with_network},
    {"cascade-train", train_cascade},
    {"sift", extract},
    {"sift-strip", extract_strip},
    {"sift-batch", extract_batch},
    {"sift-describe", describe},
    {"match", match},
    {"match-pairs", match_pairs},
    {"lda-dense", resume_dense_topics},
    {"lda-sparse", train_sparse_topics},
    {"lda-infer", infer_topics},
    {"mlp", train_network},
    {"mlp-predict", predict_rows},
    {"mlp-many-rows", apply_to_many_rows},
    {"mlp-folds", cross_validate},
    {"tensor", tensor_windows},
    {"tensor-products", tensor_products},
    {"context", open_context},
    {NULL, NULL},
};
