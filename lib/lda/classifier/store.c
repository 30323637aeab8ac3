/* A model's classifier: its queries, and its sections of the file, which docs/formats.md
 * describes. */
#include <stdlib.h>

#include "lda/classifier/classifier.h"

typedef struct stored_counts {
    uint64_t documents;
    uint64_t predicted;
    uint64_t correct;
} stored_counts;

static const container_field CLASSES = {"classes", 1, 1};
static const container_field COLUMN = {"label_column", 1, 1};
static const container_field HELD_OUT = {"held_out", sizeof(stored_counts), sizeof(uint64_t)};
static const container_field EXTRA_WORDS = {"extra_words", 1, 1};
static const container_field IDF = {"idf", sizeof(float), sizeof(float)};
static const container_field WEIGHTS = {"class_weights", sizeof(float), sizeof(float)};

/* Far past what training gives, and small enough that no sum overflows a float. */
static const float LARGEST_NUMBER = 1e9F;

void lda_classifier_destroy(lda_classifier *classifier)
{
    if (classifier) {
        strings_free(&classifier->classes);
        strings_free(&classifier->column);
        strings_free(&classifier->extra_words);
        word_table_free(&classifier->extra_numbers);
        free(classifier->idf);
        free(classifier->weights);
        clml_lda_scores_free(classifier->held_out);
        free(classifier);
    }
}

clml_status lda_require_classifier(const clml_lda_model *model, clml_error *error)
{
    REQUIRE(model, error);
    return model->classifier ? CLML_OK
                             : FAIL(error, CLML_ERROR_ARGUMENT, "the model has no classifier");
}

const char *clml_lda_model_class(const clml_lda_model *model, size_t index)
{
    return model && model->classifier ? strings_get_or_null(&model->classifier->classes, index)
                                      : NULL;
}

const char *clml_lda_model_label_column(const clml_lda_model *model)
{
    return model && model->classifier ? strings_get_or_null(&model->classifier->column, 0) : NULL;
}

const char *clml_lda_model_class_word(const clml_lda_model *model, size_t word)
{
    if (!model || !model->classifier) {
        return NULL;
    }
    return word < model->info.word_count ? clml_lda_model_word(model, word)
                                         : strings_get_or_null(&model->classifier->extra_words,
                                                               word - model->info.word_count);
}

const clml_lda_scores *clml_lda_model_held_out(const clml_lda_model *model)
{
    return model && model->classifier ? model->classifier->held_out : NULL;
}

clml_status lda_classifier_sections(const clml_lda_model *model, arena *memory,
                                    container_section *sections, clml_error *error)
{
    const lda_classifier *classifier = model->classifier;
    const size_t classes = strings_count(&classifier->classes);
    stored_counts *counts = arena_alloc(memory, classes, sizeof *counts);
    TRY(arena_check(memory, "the model", error));
    for (size_t c = 0; c < classes; c++) {
        const clml_lda_class_score *own = &classifier->held_out->classes[c];
        counts[c] = (stored_counts){own->documents, own->predicted, own->correct};
    }
    *sections++ = container_strings(&CLASSES, &classifier->classes);
    *sections++ = container_strings(&COLUMN, &classifier->column);
    *sections++ = (container_section){&HELD_OUT, counts, classes};
    *sections++ = container_strings(&EXTRA_WORDS, &classifier->extra_words);
    *sections++ = (container_section){&IDF, classifier->idf, lda_word_count(model, classifier)};
    *sections = (container_section){&WEIGHTS, classifier->weights,
                                    lda_feature_count(model, classifier) * classes};
    return CLML_OK;
}

static clml_status read_held_out(const container *file, lda_classifier *classifier,
                                 clml_error *error)
{
    const size_t classes = strings_count(&classifier->classes);
    g_autofree void *items = NULL;
    TRY(container_read(file, &HELD_OUT, classes, &items, error));
    classifier->held_out = lda_scores_create(classes);
    TRY(classifier->held_out ? CLML_OK : FAIL_MEMORY(error, "the model"));
    uint64_t predicted = 0;
    for (size_t c = 0; c < classes; c++) {
        const stored_counts own = ((const stored_counts *)items)[c];
        if (own.documents == 0 || MAX(own.documents, own.predicted) > CLML_CORPUS_MAX_DOCUMENTS ||
            own.correct > MIN(own.documents, own.predicted)) {
            return FAIL_DAMAGED(error, "class %zu has impossible scores", c);
        }
        ((clml_lda_class_score *)classifier->held_out->classes)[c] = (clml_lda_class_score){
            .documents = own.documents, .predicted = own.predicted, .correct = own.correct};
        predicted += own.predicted;
    }
    lda_scores_finish(classifier->held_out);
    return predicted == classifier->held_out->documents
               ? CLML_OK
               : FAIL_DAMAGED(error, "its classes' scores do not add up");
}

static clml_status read_floats(const container *file, const container_field *field, size_t count,
                               float least, float **out, clml_error *error)
{
    void *items = NULL;
    TRY(container_read(file, field, count, &items, error));
    *out = items;
    for (size_t i = 0; i < count; i++) {
        if (!((*out)[i] >= least && (*out)[i] <= LARGEST_NUMBER)) {
            return FAIL_DAMAGED(error, "'%s' holds %g", field->name, (*out)[i]);
        }
    }
    return CLML_OK;
}

clml_status lda_classifier_read(const container *file, clml_lda_model *model, clml_error *error)
{
    if (!container_has(file, &CLASSES)) {
        return CLML_OK;
    }
    lda_classifier *classifier = model->classifier = calloc(1, sizeof *classifier);
    TRY(classifier ? CLML_OK : FAIL_MEMORY(error, "the model"));
    TRY(container_read_strings(file, &CLASSES, &classifier->classes, error));
    TRY(container_read_strings(file, &COLUMN, &classifier->column, error));
    const size_t classes = strings_count(&classifier->classes);
    if (classes < 2 || classes > CLML_LDA_MAX_CLASSES || strings_count(&classifier->column) > 1 ||
        !strings_are_utf8(&classifier->classes) || !strings_are_utf8(&classifier->column)) {
        return FAIL_DAMAGED(error, "its classes or its label column have impossible names");
    }
    TRY(read_held_out(file, classifier, error));
    TRY(container_read_strings(file, &EXTRA_WORDS, &classifier->extra_words, error));
    if (!strings_are_utf8(&classifier->extra_words) ||
        lda_word_count(model, classifier) > CLML_LDA_MAX_CLASS_WEIGHTS) {
        return FAIL_DAMAGED(error, "its classifier has impossible words");
    }
    TRY(lda_index_extra_words(classifier, error));
    TRY(read_floats(file, &IDF, lda_word_count(model, classifier), 1, &classifier->idf, error));
    return read_floats(file, &WEIGHTS, size_mul(lda_feature_count(model, classifier), classes),
                       -LARGEST_NUMBER, &classifier->weights, error);
}
