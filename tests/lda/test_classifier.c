#include <math.h>
#include <string.h>

#include "lda/classifier/classifier.h"
#include "lda/training.h"

TestSuite(lda_classifier, .timeout = 120);

enum {
    DOCUMENTS = 600,
    LENGTH = 8,
    WORDS = 300,
    CLASSES = 3,
};

static const char *const NAMES[CLASSES] = {"a", "b", "c"};

typedef struct labelled {
    clml_corpus *corpus;
    const char *labels[DOCUMENTS];
} labelled;

/* A token is one of its class's own words with the chance `signal`, and otherwise any word. Each
 * document comes `copies` times. */
static labelled make_documents(uint32_t seed, double signal, size_t copies)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    labelled made = {0};
    uint64_t offsets[DOCUMENTS + 1] = {0};
    uint32_t words[DOCUMENTS * LENGTH];
    for (size_t d = 0, label = 0; d < DOCUMENTS; d++) {
        label = d % copies ? label : (size_t)g_rand_int_range(random, 0, CLASSES);
        made.labels[d] = NAMES[label];
        offsets[d + 1] = offsets[d] + LENGTH;
        for (size_t i = offsets[d]; i < offsets[d + 1]; i++) {
            const uint32_t any = g_rand_int_range(random, 0, WORDS);
            const uint32_t own = any % 10 * CLASSES + label;
            words[i] = d % copies ? words[i - LENGTH] : g_rand_double(random) < signal ? own : any;
        }
    }
    const clml_corpus_arrays arrays = {sizeof arrays, DOCUMENTS, WORDS, offsets, words, NULL, NULL};
    ASSERT_OK(clml_corpus_create(&arrays, &made.corpus, &test_error));
    return made;
}

static clml_lda_model *train(const labelled *documents, uint32_t threads)
{
    clml_context *context = test_reference_context(1);
    clml_lda_model *model = lda_test_train(context, documents->corpus, 4, NULL, 10);
    clml_context_destroy(context);
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.threads = threads;
    ASSERT_OK(clml_lda_train_classifier(model, documents->corpus, documents->labels, &options,
                                        &test_error));
    return model;
}

static clml_lda_predictions *classify(const clml_lda_model *model, const labelled *documents)
{
    clml_lda_predictions *got = NULL;
    ASSERT_OK(
        clml_lda_classify(model, documents->corpus, 0, DOCUMENTS, 2, NULL, &got, &test_error));
    return got;
}

Test(lda_classifier, held_out_accuracy_and_confidence_foretell_the_accuracy_on_new_documents)
{
    const labelled old = make_documents(1, 0.2, 1);
    const labelled fresh = make_documents(2, 0.2, 1);
    g_autoptr(clml_lda_model) model = train(&old, 0);
    clml_lda_predictions *got = classify(model, &fresh);
    clml_lda_scores *scores = NULL;
    ASSERT_OK(clml_lda_score_classes(model, fresh.corpus, fresh.labels, got->classes, &scores,
                                     &test_error));
    double confidence = 0;
    size_t right = 0;
    size_t explained = 0;
    for (size_t d = 0; d < DOCUMENTS; d++) {
        confidence += got->probabilities[d * CLASSES + got->classes[d]] / DOCUMENTS;
        right += NAMES[got->classes[d]] == fresh.labels[d];
        const uint32_t word = got->words[2 * d].index;
        explained += word < 10 * CLASSES && word % CLASSES == got->classes[d];
        cr_assert_geq(got->words[2 * d].evidence, got->words[2 * d + 1].evidence);
    }
    cr_assert_eq(scores->accuracy, (double)right / DOCUMENTS);
    cr_assert_gt(scores->accuracy, 0.65);
    cr_assert_gt(explained, DOCUMENTS / 2);
    /* Three standard errors of a difference between two such accuracies. */
    cr_assert_float_eq(clml_lda_model_held_out(model)->accuracy, scores->accuracy, 0.075);
    cr_assert_float_eq(confidence, scores->accuracy, 0.075);
    clml_lda_scores_free(scores);
    clml_lda_predictions_free(got);
    clml_corpus_destroy(old.corpus);
    clml_corpus_destroy(fresh.corpus);
}

Test(lda_classifier, copies_with_random_labels_do_not_look_learnable)
{
    const labelled noise = make_documents(3, 0, 3);
    g_autoptr(clml_lda_model) model = train(&noise, 0);
    cr_assert_lt(clml_lda_model_held_out(model)->accuracy, 0.45);
    clml_corpus_destroy(noise.corpus);
}

Test(lda_classifier, neither_threads_nor_saving_change_it)
{
    const labelled documents = make_documents(4, 0.3, 1);
    g_autoptr(clml_lda_model) one = train(&documents, 1);
    g_autoptr(clml_lda_model) many = train(&documents, 4);
    g_autoptr(clml_lda_model) loaded = NULL;
    ASSERT_OK(clml_lda_model_save(many, test_temp_path("m.lda"), 0, &test_error));
    ASSERT_OK(clml_lda_model_load(test_temp_path("m.lda"), &loaded, &test_error));
    clml_lda_predictions *a = classify(one, &documents);
    clml_lda_predictions *b = classify(loaded, &documents);
    cr_assert_arr_eq(a->probabilities, b->probabilities, sizeof(double[DOCUMENTS][CLASSES]));
    cr_assert_arr_eq(clml_lda_model_held_out(one)->classes,
                     clml_lda_model_held_out(loaded)->classes,
                     CLASSES * sizeof(clml_lda_class_score));
    clml_lda_predictions_free(a);
    clml_lda_predictions_free(b);
    clml_corpus_destroy(documents.corpus);
}

static void assert_damaged(const clml_lda_model *model, const char *text)
{
    clml_lda_model *loaded = NULL;
    ASSERT_OK(clml_lda_model_save(model, test_temp_path("m.lda"), 0, &test_error));
    ASSERT_FAILS(clml_lda_model_load(test_temp_path("m.lda"), &loaded, &test_error),
                 CLML_ERROR_MALFORMED, text);
}

/* Each fault is checked before the ones that were made earlier. */
Test(lda_classifier, damaged_sections_are_refused)
{
    const labelled documents = make_documents(5, 0.5, 1);
    g_autoptr(clml_lda_model) model = train(&documents, 0);
    lda_classifier *classifier = model->classifier;
    clml_lda_class_score *first = (clml_lda_class_score *)classifier->held_out->classes;
    classifier->weights[7] = NAN;
    assert_damaged(model, "'class_weights' holds");
    classifier->idf[1] = 0;
    assert_damaged(model, "'idf' holds 0");
    first->predicted++;
    assert_damaged(model, "do not add up");
    first->correct = first->documents + 1;
    assert_damaged(model, "class 0 has impossible scores");
    strings_truncate(&classifier->classes, 1);
    assert_damaged(model, "impossible names");
    clml_corpus_destroy(documents.corpus);
}

static bool cancel(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    return progress->total == DOCUMENTS; /* Lets the inference end. */
}

Test(lda_classifier, a_cancelled_training_leaves_the_earlier_classifier)
{
    labelled documents = make_documents(6, 0.5, 1);
    g_autoptr(clml_lda_model) model = train(&documents, 0);
    documents.labels[0] = "A new class";
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.progress = cancel;
    options.threads = 1;
    ASSERT_FAILS(
        clml_lda_train_classifier(model, documents.corpus, documents.labels, &options, &test_error),
        CLML_CANCELLED, "cancelled");
    cr_assert_str_eq(clml_lda_model_class(model, 0), "a");
    clml_corpus_destroy(documents.corpus);
}
