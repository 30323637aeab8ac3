/* From labels to classes, and the scores of predictions against them. */
#include <math.h>
#include <stdlib.h>

#include "lda/classifier/classifier.h"
#include "text/cell.h"
#include "text/names.h"

static const char *label_of(const clml_corpus *corpus, const char *const *labels, size_t document)
{
    const char *label = labels ? labels[document] : clml_corpus_label(corpus, document);
    return label && !cell_is_missing(label) ? label : NULL;
}

/* Equal for the spellings of one class. A data frame writes 4 as 4.0 if its column has gaps. */
static text_span class_key(const char *label, char buffer[NAME_KEY_BYTES])
{
    const text_span key = text_normalize(span_of(label), NORMALIZE_CASE, buffer);
    const char *digits = key.start + (key.start < key.end && *key.start == '-');
    const char *end = digits;
    while (end < key.end && g_ascii_isdigit(*end)) {
        end++;
    }
    const bool is_whole = end > digits && span_equal((text_span){end, key.end}, span_of(".0"));
    return is_whole ? (text_span){key.start, end} : key;
}

static clml_status require_labels(const clml_corpus *corpus, const char *const *labels,
                                  clml_error *error)
{
    REQUIRE(corpus, error);
    return labels || corpus->info.label_column
               ? CLML_OK
               : FAIL(error, CLML_ERROR_ARGUMENT, "give labels, or read a label column");
}

typedef struct spelling {
    const char *text;
    size_t documents;
    uint32_t owner; /* Its class, in order of appearance. */
} spelling;

typedef struct class_finder {
    word_table by_spelling;
    word_table by_key;
    array spellings;
    size_t labelled;
    spelling names[CLML_LDA_MAX_CLASSES]; /* Each class's commonest. */
} class_finder;

static clml_status add_spelling(class_finder *finder, const char *label, clml_error *error)
{
    if (!g_utf8_validate(label, -1, NULL)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a label is not UTF-8");
    }
    char buffer[NAME_KEY_BYTES];
    const text_span key = class_key(label, buffer);
    TRY(word_table_add(&finder->by_key, key, finder->by_key.count, error));
    if (finder->by_key.count > CLML_LDA_MAX_CLASSES) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are more than %d different labels",
                    CLML_LDA_MAX_CLASSES);
    }
    TRY(word_table_add(&finder->by_spelling, span_of(label), finder->spellings.count, error));
    const spelling added = {label, 0, word_table_find(&finder->by_key, key)};
    return array_add(&finder->spellings, &added, 1, sizeof added) ? CLML_OK
                                                                  : FAIL_MEMORY(error, "labels");
}

static clml_status count_label(class_finder *finder, const char *label, uint32_t *number,
                               clml_error *error)
{
    uint32_t found = word_table_find(&finder->by_spelling, span_of(label));
    if (found == NO_WORD) {
        found = finder->spellings.count;
        TRY(add_spelling(finder, label, error));
    }
    spelling *used = (spelling *)finder->spellings.items + found;
    spelling *name = &finder->names[used->owner];
    used->documents++;
    if (used->documents > name->documents ||
        (used->documents == name->documents && strcmp(used->text, name->text) < 0)) {
        *name = *used;
    }
    finder->labelled++;
    *number = used->owner;
    return CLML_OK;
}

static clml_status check_classes(const class_finder *finder, size_t words, clml_error *error)
{
    const size_t count = finder->by_key.count;
    if (count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "no document has a label");
    }
    if (count == 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "every label is '%s', but a classifier needs two classes or more",
                    finder->names[0].text);
    }
    if (finder->labelled < 2 * count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%zu documents have %zu different labels, but a classifier needs two "
                    "documents for each class on average",
                    finder->labelled, count);
    }
    if (size_mul(count, words) > CLML_LDA_MAX_CLASS_WEIGHTS) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "%zu classes times %zu different words are past the limit of %d", count, words,
                    CLML_LDA_MAX_CLASS_WEIGHTS);
    }
    return CLML_OK;
}

static clml_status find_classes(class_finder *finder, const clml_corpus *corpus,
                                const char *const *labels, string_list *classes, uint32_t *numbers,
                                clml_error *error)
{
    const size_t documents = corpus->info.document_count;
    for (size_t d = 0; d < documents; d++) {
        const char *label = label_of(corpus, labels, d);
        numbers[d] = NO_LABEL;
        TRY(label ? count_label(finder, label, &numbers[d], error) : CLML_OK);
    }
    const size_t removed = corpus->removed_words ? corpus->removed_words->info.word_count : 0;
    TRY(check_classes(finder, corpus->info.word_count + removed, error));
    g_auto(string_list) names = {0};
    for (size_t c = 0; c < finder->by_key.count; c++) {
        TRY(strings_add_span(&names, span_trim(span_of(finder->names[c].text)), error));
    }
    g_autofree uint32_t *order = NULL;
    TRY(corpus_order_words(&names, &order, error));
    uint32_t places[CLML_LDA_MAX_CLASSES];
    for (uint32_t place = 0; place < strings_count(&names); place++) {
        places[order[place]] = place;
        TRY(strings_add_text(classes, strings_get(&names, order[place]), error));
    }
    for (size_t d = 0; d < documents; d++) {
        numbers[d] = numbers[d] == NO_LABEL ? NO_LABEL : places[numbers[d]];
    }
    return CLML_OK;
}

clml_status lda_find_classes(const clml_corpus *corpus, const char *const *labels,
                             string_list *classes, uint32_t **numbers, clml_error *error)
{
    TRY(require_labels(corpus, labels, error));
    *numbers = calloc(corpus->info.document_count + 1, sizeof **numbers);
    TRY(*numbers ? CLML_OK : FAIL_MEMORY(error, "labels"));
    class_finder finder = {0};
    const clml_status status = find_classes(&finder, corpus, labels, classes, *numbers, error);
    word_table_free(&finder.by_spelling);
    word_table_free(&finder.by_key);
    array_free(&finder.spellings);
    return status;
}

clml_status clml_lda_check_labels(const clml_corpus *corpus, const char *const *labels,
                                  clml_error *error)
{
    g_auto(string_list) classes = {0};
    g_autofree uint32_t *numbers = NULL;
    return lda_find_classes(corpus, labels, &classes, &numbers, error);
}

clml_lda_scores *lda_scores_create(size_t class_count)
{
    clml_lda_scores *scores = calloc(1, sizeof *scores + class_count * sizeof *scores->classes);
    if (scores) {
        scores->class_count = class_count;
        scores->classes = (const clml_lda_class_score *)(scores + 1);
    }
    return scores;
}

void clml_lda_scores_free(clml_lda_scores *scores)
{
    free(scores);
}

static double ratio(uint64_t part, uint64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : NAN;
}

void lda_scores_finish(clml_lda_scores *scores)
{
    uint64_t correct = 0;
    uint64_t most = 0;
    scores->documents = scores->unknown;
    for (size_t c = 0; c < scores->class_count; c++) {
        clml_lda_class_score *own = (clml_lda_class_score *)&scores->classes[c];
        own->precision = ratio(own->correct, own->predicted);
        own->recall = ratio(own->correct, own->documents);
        own->f1 = ratio(2 * own->correct, own->predicted + own->documents);
        scores->documents += own->documents;
        correct += own->correct;
        most = MAX(most, own->documents);
    }
    scores->accuracy = ratio(correct, scores->documents);
    scores->majority_share = ratio(most, scores->documents);
}

clml_status lda_score(size_t class_count, const uint32_t *labels, const uint32_t *predictions,
                      size_t count, clml_lda_scores **out, clml_error *error)
{
    *out = lda_scores_create(class_count);
    TRY(*out ? CLML_OK : FAIL_MEMORY(error, "the scores"));
    clml_lda_class_score *classes = (clml_lda_class_score *)(*out)->classes;
    for (size_t d = 0; d < count; d++) {
        classes[predictions[d]].predicted += labels[d] != NO_LABEL;
        (*out)->unknown += labels[d] == UNKNOWN_LABEL;
        if (labels[d] < class_count) {
            classes[labels[d]].documents++;
            classes[labels[d]].correct += labels[d] == predictions[d];
        }
    }
    lda_scores_finish(*out);
    return CLML_OK;
}

clml_status clml_lda_score_classes(const clml_lda_model *model, const clml_corpus *corpus,
                                   const char *const *labels, const uint32_t *classes,
                                   clml_lda_scores **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(classes, error);
    TRY(lda_require_classifier(model, error));
    TRY(require_labels(corpus, labels, error));
    const string_list *names = &model->classifier->classes;
    char buffer[NAME_KEY_BYTES];
    g_auto(word_table) by_key = {0};
    for (uint32_t c = 0; c < strings_count(names); c++) {
        TRY(word_table_add(&by_key, class_key(strings_get(names, c), buffer), c, error));
    }
    const size_t count = corpus->info.document_count;
    g_auto(arena) memory = {0};
    uint32_t *numbers = arena_alloc(&memory, count, sizeof *numbers);
    TRY(arena_check(&memory, "labels", error));
    for (size_t d = 0; d < count; d++) {
        if (classes[d] >= strings_count(names)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "there is no class %u", classes[d]);
        }
        const char *label = label_of(corpus, labels, d);
        const uint32_t found = label ? word_table_find(&by_key, class_key(label, buffer)) : NO_WORD;
        numbers[d] = found != NO_WORD ? found : label ? UNKNOWN_LABEL : NO_LABEL;
    }
    return lda_score(strings_count(names), numbers, classes, count, out, error);
}
