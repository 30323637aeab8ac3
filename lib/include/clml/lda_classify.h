/* Classifying documents by their words and their topic proportions. The classifier is part of a
 * topic model, and is saved with it.
 *
 * The corpus must have the model's vocabulary. `labels` has a string for each of its documents;
 * NULL takes those of the corpus's label column. A label that is NULL, empty, or a word such as NA
 * is missing. Spellings that differ only in case or spaces, or as 4 and 4.0 do, are one class.
 *
 * A corpus of text must have kept its removed words; see clml_corpus_options.
 *
 * Only the inference runs on a device, and no result depends on the device or the threads. */
#ifndef CLML_LDA_CLASSIFY_H
#define CLML_LDA_CLASSIFY_H

#include <clml/lda_apply.h>

CLML_BEGIN_DECLS

/* Past these, training is CLML_ERROR_LIMIT. */
#define CLML_LDA_MAX_CLASSES 1000
#define CLML_LDA_MAX_CLASS_WEIGHTS 268435456 /* Classes times words. */

#define CLML_LDA_CLASSIFIER_FOLDS 5

/* A ratio with nothing to divide by is NaN. Fixed. */
typedef struct clml_lda_class_score {
    uint64_t documents; /* That have this label. */
    uint64_t predicted;
    uint64_t correct;
    double precision;
    double recall;
    double f1;
} clml_lda_class_score;

typedef struct clml_lda_scores {
    size_t class_count;
    const clml_lda_class_score *classes;
    uint64_t documents; /* That have a label. */
    uint64_t unknown;   /* Of those, the ones whose label is no class. They count as errors. */
    double accuracy;
    double majority_share; /* The accuracy of always answering their commonest class. */
} clml_lda_scores;

/* Fails as training would for these labels, so call it before training the topics. There must be
 * two classes or more, and two labelled documents for each class on average. */
CLML_API clml_status clml_lda_check_labels(const clml_corpus *corpus, const char *const *labels,
                                           clml_error *error);

/* Trains a classifier on the labelled documents, and puts it in the model in place of any other.
 * This is the one call that changes a model, so nothing else may use the model meanwhile. A failure
 * leaves it as it was. Progress counts documents, and then starts again to count fits. */
CLML_API clml_status clml_lda_train_classifier(clml_lda_model *model, const clml_corpus *corpus,
                                               const char *const *labels,
                                               const clml_lda_infer_options *options,
                                               clml_error *error);

/* These four give NULL for a model without a classifier, and last as long as the classifier.
 * Classes are in the order of their names' bytes. */
CLML_API const char *clml_lda_model_class(const clml_lda_model *model, size_t index);
/* The words that it reads: the model's, and then those that the filters removed. */
CLML_API const char *clml_lda_model_class_word(const clml_lda_model *model, size_t word);
/* Also NULL if the labels were not from a column. */
CLML_API const char *clml_lda_model_label_column(const clml_lda_model *model);
/* The scores of the labelled documents by cross-validation: each was predicted without its label,
 * and without those of the documents that have the same words. */
CLML_API const clml_lda_scores *clml_lda_model_held_out(const clml_lda_model *model);

/* Evidence is what a word or a topic adds to the log of the predicted class's probability, over
 * what it adds to the mean class's. A topic's includes its part of each word's. Fixed. */
typedef struct clml_lda_reason {
    uint32_t index; /* A topic, or a word for clml_lda_model_class_word. */
    float evidence;
} clml_lda_reason;

#define CLML_LDA_MAX_REASONS 100

typedef struct clml_lda_predictions {
    size_t document_count;
    size_t class_count;
    size_t reason_count;
    const uint32_t *classes;     /* The likeliest, for each document. */
    const double *probabilities; /* A row of class_count for each. */
    /* A row of reason_count for each, the strongest first. Unused places have no evidence. */
    const clml_lda_reason *topics;
    const clml_lda_reason *words;
} clml_lda_predictions;

/* Classifies the `count` documents from `first` on. None depends on another. One without words gets
 * the classes' shares of the training labels. `reason_count` may be 0. */
CLML_API clml_status clml_lda_classify(const clml_lda_model *model, const clml_corpus *corpus,
                                       size_t first, size_t count, size_t reason_count,
                                       const clml_lda_infer_options *options,
                                       clml_lda_predictions **out, clml_error *error);
CLML_API void clml_lda_predictions_free(clml_lda_predictions *predictions);

/* Compares the labels with `classes`, the prediction for each document of the corpus. */
CLML_API clml_status clml_lda_score_classes(const clml_lda_model *model, const clml_corpus *corpus,
                                            const char *const *labels, const uint32_t *classes,
                                            clml_lda_scores **out, clml_error *error);
CLML_API void clml_lda_scores_free(clml_lda_scores *scores);

CLML_END_DECLS

#endif
