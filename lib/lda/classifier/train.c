/* Training. Each class gets a machine for each fold, which scores the examples that it did not see,
 * and one from all examples, which is kept. Those held-out scores calibrate the kept machines. For
 * the reported accuracy, each fold's scores are calibrated by the other folds' alone. */
#include <stdlib.h>

#include "core/parallel.h"
#include "core/progress.h"
#include "core/sort.h"
#include "lda/classifier/classifier.h"

enum {
    FOLDS = CLML_LDA_CLASSIFIER_FOLDS,
    FITS = FOLDS + 1, /* The last holds nothing out. */
};

typedef struct training {
    const clml_corpus *corpus;
    uint64_t seed;
    clml_lda_infer_options options;
    lda_classifier *classifier;
    arena memory;
    /* At first for each document; collect() moves them up, so that they are the examples'. */
    uint32_t *labels;
    size_t *offsets;
    array features;
    sort_item *hashes;
    lda_examples examples;
    float *scores;        /* For each example, a row with each class's held-out score. */
    double *calibrations; /* For each fit, what lda_calibrate gives. */
} training;

static clml_status collect(const lda_features *features, void *user, clml_error *error)
{
    training *job = user;
    const size_t document = features->document;
    if (job->labels[document] == NO_LABEL) {
        return CLML_OK;
    }
    if (!array_add(&job->features, features->items, features->count, sizeof(lda_feature))) {
        return FAIL_MEMORY(error, "the features");
    }
    const size_t e = job->examples.count++;
    job->labels[e] = job->labels[document];
    job->offsets[e + 1] = job->features.count;
    /* Copies that differ only in removed words, such as a date, are still copies. */
    const clml_corpus *corpus = job->corpus;
    if (corpus->info.offsets[document] == corpus->info.offsets[document + 1] &&
        corpus->removed_words) {
        corpus = corpus->removed_words;
    }
    job->hashes[e] = (sort_item){corpus_hash_document(corpus, document, job->seed), e};
    return CLML_OK;
}

/* Deals each class's examples to the folds in turn, in the order of their hashes. Those with the
 * same words go together, whatever their labels. */
static void deal_folds(const training *job, uint8_t *folds)
{
    size_t dealt[CLML_LDA_MAX_CLASSES] = {0};
    uint8_t fold = 0;
    for (size_t i = 0; i < job->examples.count; i++) {
        const size_t e = job->hashes[i].value;
        if (i == 0 || job->hashes[i].key != job->hashes[i - 1].key) {
            fold = (job->labels[e] + dealt[job->labels[e]]++) % FOLDS;
        }
        folds[e] = fold;
    }
}

static clml_status make_examples(training *job, const clml_lda_model *model, clml_error *error)
{
    const size_t documents = job->corpus->info.document_count;
    job->offsets = arena_alloc(&job->memory, documents + 1, sizeof *job->offsets);
    job->hashes = arena_alloc(&job->memory, documents, sizeof *job->hashes);
    uint8_t *folds = arena_alloc(&job->memory, documents, sizeof *folds);
    TRY(arena_check(&job->memory, "the features", error));
    const lda_inference_request request = {model, job->corpus, 0, documents, &job->options, false};
    TRY(lda_visit_features(&request, job->classifier, collect, job, error));
    if (job->features.count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "no labelled document has any words");
    }
    TRY(sort_by_key(job->hashes, job->examples.count) ? CLML_OK : FAIL_MEMORY(error, "the folds"));
    deal_folds(job, folds);
    job->examples.class_count = strings_count(&job->classifier->classes);
    job->examples.feature_count = lda_feature_count(model, job->classifier);
    job->examples.offsets = job->offsets;
    job->examples.features = job->features.items;
    job->examples.labels = job->labels;
    job->examples.folds = folds;
    return CLML_OK;
}

/* With two classes, the second's machine is the first's with the other sign. */
static size_t machine_count(const lda_examples *examples)
{
    return (examples->class_count == 2 ? 1 : examples->class_count) * FITS;
}

static void set_entry(float *rows, size_t class_count, size_t row, size_t label, double value)
{
    rows[row * class_count + label] = value;
    if (class_count == 2) {
        rows[row * class_count + 1] = -value;
    }
}

static clml_status fit_machine(size_t task, size_t thread, void *user, clml_error *error)
{
    const training *job = user;
    const lda_examples *examples = &job->examples;
    const size_t classes = examples->class_count;
    const size_t label = task / FITS;
    const size_t fold = task % FITS;
    TRY(progress_report(thread == 0 ? job->options.progress : NULL, job->options.progress_user,
                        (clml_progress){task, machine_count(examples)}, error));
    g_auto(arena) memory = {0};
    double *weights = arena_alloc(&memory, examples->feature_count, sizeof *weights);
    TRY(arena_check(&memory, "the classifier", error));
    TRY(lda_svm_fit(examples, label, fold, weights, error));
    for (size_t e = 0; e < examples->count; e++) {
        if (examples->folds[e] == fold) {
            set_entry(job->scores, classes, e, label, lda_svm_score(examples, e, weights));
        }
    }
    for (size_t f = 0; fold == FOLDS && f < examples->feature_count; f++) {
        set_entry(job->classifier->weights, classes, f, label, weights[f]);
    }
    return CLML_OK;
}

static double *calibration_of(const training *job, size_t fold)
{
    return job->calibrations + fold * (job->examples.class_count + 1);
}

static clml_status fit_calibration(size_t fold, size_t thread G_GNUC_UNUSED, void *user,
                                   clml_error *error)
{
    const training *job = user;
    return lda_calibrate(&job->examples, job->scores, fold, calibration_of(job, fold), error);
}

static clml_status score_held_out(training *job, clml_error *error)
{
    const lda_examples *examples = &job->examples;
    const size_t classes = examples->class_count;
    uint32_t *predictions = arena_alloc(&job->memory, examples->count, sizeof *predictions);
    double *logits = arena_alloc(&job->memory, classes, sizeof *logits);
    size_t *sizes = arena_alloc(&job->memory, classes, sizeof *sizes);
    TRY(arena_check(&job->memory, "the scores", error));
    /* Examples without words are alike, and so in one fold. They get the others' commonest class.
     */
    uint32_t commonest = 0;
    for (size_t e = 0; e < examples->count; e++) {
        const uint32_t label = examples->labels[e];
        sizes[label] += lda_is_fitted(examples, e, FOLDS);
        commonest = sizes[label] > sizes[commonest] ? label : commonest;
    }
    for (size_t e = 0; e < examples->count; e++) {
        const double *fit = calibration_of(job, examples->folds[e]);
        for (size_t c = 0; c < classes; c++) {
            logits[c] = fit[classes] * job->scores[e * classes + c] + fit[c];
        }
        predictions[e] =
            lda_is_fitted(examples, e, FOLDS) ? lda_softmax(logits, classes) : commonest;
    }
    return lda_score(classes, examples->labels, predictions, examples->count,
                     &job->classifier->held_out, error);
}

static clml_status fit(training *job, clml_error *error)
{
    const size_t classes = job->examples.class_count;
    const size_t features = job->examples.feature_count;
    job->scores = arena_alloc(&job->memory, job->examples.count, classes * sizeof *job->scores);
    job->calibrations = arena_alloc(&job->memory, FITS * (classes + 1), sizeof *job->calibrations);
    TRY(arena_check(&job->memory, "the scores", error));
    float *weights = job->classifier->weights = calloc(features, classes * sizeof *weights);
    TRY(weights ? CLML_OK : FAIL_MEMORY(error, "the classifier"));
    const size_t threads = lda_inference_thread_limit(&job->options);
    TRY(parallel_try(machine_count(&job->examples), threads, fit_machine, job, error));
    TRY(parallel_try(FITS, threads, fit_calibration, job, error));
    const double *calibration = calibration_of(job, FOLDS);
    for (size_t i = 0; i < features * classes; i++) {
        weights[i] *= calibration[classes];
    }
    for (size_t c = 0; c < classes; c++) {
        weights[(features - 1) * classes + c] += calibration[c];
    }
    return score_held_out(job, error);
}

static clml_status train(training *job, const clml_lda_model *model, const char *const *labels,
                         clml_error *error)
{
    lda_classifier *classifier = job->classifier;
    TRY(lda_find_classes(job->corpus, labels, &classifier->classes, &job->labels, error));
    TRY(labels ? CLML_OK
               : strings_add_text(&classifier->column, job->corpus->info.label_column, error));
    TRY(lda_choose_features(model, job->corpus, job->labels, classifier, error));
    TRY(make_examples(job, model, error));
    return fit(job, error);
}

clml_status clml_lda_train_classifier(clml_lda_model *model, const clml_corpus *corpus,
                                      const char *const *labels,
                                      const clml_lda_infer_options *options, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    TRY(lda_validate_vocabulary(model, corpus, error));
    training job = {.corpus = corpus, .seed = model->info.seed};
    TRY(lda_read_infer_options(options, &job.options, error));
    job.classifier = calloc(1, sizeof *job.classifier);
    const clml_status status =
        job.classifier ? train(&job, model, labels, error) : FAIL_MEMORY(error, "the classifier");
    lda_classifier_destroy(status == CLML_OK ? model->classifier : job.classifier);
    if (status == CLML_OK) {
        model->classifier = job.classifier;
    }
    free(job.labels);
    array_free(&job.features);
    arena_free(&job.memory);
    return status;
}
