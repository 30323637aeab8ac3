/* A linear classifier of documents. A document's features are
 *
 *   for each word    (1 + ln count) idf, scaled so that the words have length 1
 *   for each topic   a constant times the root of its proportion, less the prior's part of that
 *   and              1, for the bias
 *
 * and the classes' probabilities are the softmax of their weighted sums. The weights are those of
 * one support vector machine for each class, calibrated on held-out documents. */
#ifndef LDA_CLASSIFIER_CLASSIFIER_H
#define LDA_CLASSIFIER_CLASSIFIER_H

#include <clml/lda_classify.h>

#include "core/arena.h"
#include "core/container.h"
#include "lda/inference.h"
#include "text/word_table.h"

/* Its arrays come from malloc. */
typedef struct lda_classifier {
    string_list classes;
    string_list column; /* The label column's name, if there was one. */
    /* The words of the labelled documents that the filters kept out of the topics. */
    string_list extra_words;
    word_table extra_numbers;
    float *idf;     /* For each word. */
    float *weights; /* For each feature, a row with each class's. */
    clml_lda_scores *held_out;
} lda_classifier;

void lda_classifier_destroy(lda_classifier *classifier);

clml_status lda_require_classifier(const clml_lda_model *model, clml_error *error);

/* ---- labels.c ---- */

#define NO_LABEL UINT32_MAX
#define UNKNOWN_LABEL (UINT32_MAX - 1)

/* Names the classes, and gives each document's number in memory from malloc. */
clml_status lda_find_classes(const clml_corpus *corpus, const char *const *labels,
                             string_list *classes, uint32_t **numbers, clml_error *error);

/* Scores with room for the classes' counts, which are 0. NULL if memory is out. */
clml_lda_scores *lda_scores_create(size_t class_count);
/* Derives everything from the classes' counts and `unknown`. */
void lda_scores_finish(clml_lda_scores *scores);
clml_status lda_score(size_t class_count, const uint32_t *labels, const uint32_t *predictions,
                      size_t count, clml_lda_scores **out, clml_error *error);

/* ---- features.c ---- */

typedef struct lda_feature {
    uint32_t index; /* The words come first, then the topics, then the bias. */
    float value;
} lda_feature;

/* The model's words, and then the extra ones. */
static inline size_t lda_word_count(const clml_lda_model *model, const lda_classifier *classifier)
{
    return model->info.word_count + strings_count(&classifier->extra_words);
}

static inline size_t lda_feature_count(const clml_lda_model *model,
                                       const lda_classifier *classifier)
{
    return lda_word_count(model, classifier) + model->info.topic_count + 1;
}

/* Gives the classifier its extra words and its idf. */
clml_status lda_choose_features(const clml_lda_model *model, const clml_corpus *corpus,
                                const uint32_t *labels, lda_classifier *classifier,
                                clml_error *error);
clml_status lda_index_extra_words(lda_classifier *classifier, clml_error *error);

typedef struct lda_features {
    size_t document;
    const lda_feature *items; /* By kind, as their indexes are. None if it has no words. */
    size_t count;
    const double *proportions;
} lda_features;

typedef clml_status lda_features_fn(const lda_features *features, void *user, clml_error *error);

/* Infers the request's documents, and visits each in order. */
clml_status lda_visit_features(const lda_inference_request *request,
                               const lda_classifier *classifier, lda_features_fn *visit, void *user,
                               clml_error *error);

/* ---- svm.c ---- */

/* Labelled documents. Example e has features[offsets[e]] up to features[offsets[e + 1]]. */
typedef struct lda_examples {
    size_t count;
    size_t class_count;
    size_t feature_count;
    const size_t *offsets;
    const lda_feature *features;
    const uint32_t *labels;
    const uint8_t *folds;
} lda_examples;

/* Whether the example has words, and is outside the fold. A fold past the last holds none out. */
static inline bool lda_is_fitted(const lda_examples *examples, size_t example, size_t held_fold)
{
    return examples->folds[example] != held_fold &&
           examples->offsets[example + 1] > examples->offsets[example];
}

double lda_svm_score(const lda_examples *examples, size_t example, const double *weights);
/* Separates one class from the rest. `weights` must be zeroed. */
clml_status lda_svm_fit(const lda_examples *examples, uint32_t label, size_t held_fold,
                        double *weights, clml_error *error);

/* ---- calibrate.c ---- */

/* Turns the logits into probabilities, and gives the likeliest class. */
uint32_t lda_softmax(double *values, size_t count);

/* Fits the scale and each class's shift that turn `scores`, a row for each example, into logits.
 * `fit` gets the shifts, and then the scale. */
clml_status lda_calibrate(const lda_examples *examples, const float *scores, size_t held_fold,
                          double *fit, clml_error *error);

/* ---- store.c ---- */

enum {
    LDA_CLASSIFIER_SECTIONS = 6
};

/* Fills in that many sections, which last as long as the classifier and `memory`. */
clml_status lda_classifier_sections(const clml_lda_model *model, arena *memory,
                                    container_section *sections, clml_error *error);
/* Gives a valid model the file's classifier, if there is one. */
clml_status lda_classifier_read(const container *file, clml_lda_model *model, clml_error *error);

#endif
