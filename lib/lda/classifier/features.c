/* A document's features, as classifier.h defines them. */
#include <math.h>
#include <stdlib.h>

#include "lda/classifier/classifier.h"

enum {
    BLOCK_PROPORTIONS = 1 << 18
};

/* The length of the topics' features beside the words'. More helps when labels are few, and costs
 * when a class turns on single words. */
static const double TOPIC_WEIGHT = 0.3;
/* A smaller proportion is left out, so that a document has few features whatever K is. */
static const double LEAST_PROPORTION = 0.01;

static const char PURPOSE[] = "the features";

clml_status lda_index_extra_words(lda_classifier *classifier, clml_error *error)
{
    for (uint32_t w = 0; w < strings_count(&classifier->extra_words); w++) {
        TRY(word_table_add(&classifier->extra_numbers,
                           span_of(strings_get(&classifier->extra_words, w)), w, error));
    }
    return CLML_OK;
}

typedef struct extractor {
    const clml_lda_model *model;
    const lda_classifier *classifier;
    const clml_corpus *corpus;
    double alpha_sum;
    arena memory;
    uint32_t *extras;   /* For each of the corpus's removed words, its extra word or NO_WORD. */
    uint32_t *counts;   /* For each word. They are 0 between documents. */
    lda_feature *items; /* With room for every feature. */
    size_t count;
} extractor;

static clml_status start_extractor(extractor *from, clml_error *error)
{
    const clml_corpus *removed = from->corpus->removed_words;
    if (from->corpus->lacks_removed_words) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a classifier also reads the words that the filters remove: read the text with "
                    "label_column or keep_removed_words");
    }
    const size_t removed_count = removed ? removed->info.word_count : 0;
    const size_t features = lda_feature_count(from->model, from->classifier);
    from->alpha_sum = lda_alpha_sum(from->model->info.alpha, from->model->info.topic_count);
    from->extras = arena_alloc(&from->memory, removed_count, sizeof *from->extras);
    from->counts = arena_alloc(&from->memory, features, sizeof *from->counts);
    from->items = arena_alloc(&from->memory, features, sizeof *from->items);
    TRY(arena_check(&from->memory, PURPOSE, error));
    for (size_t w = 0; w < removed_count; w++) {
        from->extras[w] = word_table_find(&from->classifier->extra_numbers,
                                          span_of(strings_get(&removed->vocabulary, w)));
    }
    return CLML_OK;
}

static void count_word(extractor *from, uint32_t word)
{
    if (from->counts[word]++ == 0) {
        from->items[from->count++].index = word;
    }
}

/* Makes the items the document's different words, with their counts as values. */
static void count_words(extractor *from, size_t document)
{
    const clml_corpus_info *kept = &from->corpus->info;
    from->count = 0;
    for (size_t i = kept->offsets[document]; i < kept->offsets[document + 1]; i++) {
        count_word(from, kept->words[i]);
    }
    if (from->corpus->removed_words) {
        const clml_corpus_info *removed = &from->corpus->removed_words->info;
        for (size_t i = removed->offsets[document]; i < removed->offsets[document + 1]; i++) {
            if (from->extras[removed->words[i]] != NO_WORD) {
                count_word(from, kept->word_count + from->extras[removed->words[i]]);
            }
        }
    }
    for (size_t i = 0; i < from->count; i++) {
        from->items[i].value = from->counts[from->items[i].index];
        from->counts[from->items[i].index] = 0;
    }
}

static clml_status choose_extra_words(const clml_corpus *removed, const uint32_t *labels,
                                      string_list *words, clml_error *error)
{
    const clml_corpus_info *info = &removed->info;
    g_auto(arena) memory = {0};
    bool *is_used = arena_alloc(&memory, info->word_count, sizeof *is_used);
    TRY(arena_check(&memory, PURPOSE, error));
    for (size_t d = 0; d < info->document_count; d++) {
        for (size_t i = info->offsets[d]; labels[d] != NO_LABEL && i < info->offsets[d + 1]; i++) {
            is_used[info->words[i]] = true;
        }
    }
    for (size_t w = 0; w < info->word_count; w++) {
        TRY(is_used[w] ? strings_add_text(words, strings_get(&removed->vocabulary, w), error)
                       : CLML_OK);
    }
    return CLML_OK;
}

static clml_status measure_idf(extractor *from, float *idf, clml_error *error)
{
    const size_t words = lda_word_count(from->model, from->classifier);
    const size_t total = from->corpus->info.document_count;
    uint32_t *documents = arena_alloc(&from->memory, words, sizeof *documents);
    TRY(start_extractor(from, error));
    for (size_t d = 0; d < total; d++) {
        count_words(from, d);
        for (size_t i = 0; i < from->count; i++) {
            documents[from->items[i].index]++;
        }
    }
    for (size_t w = 0; w < words; w++) {
        idf[w] = 1 + log((total + 1.0) / (documents[w] + 1.0));
    }
    return CLML_OK;
}

clml_status lda_choose_features(const clml_lda_model *model, const clml_corpus *corpus,
                                const uint32_t *labels, lda_classifier *classifier,
                                clml_error *error)
{
    if (corpus->removed_words) {
        TRY(choose_extra_words(corpus->removed_words, labels, &classifier->extra_words, error));
        TRY(lda_index_extra_words(classifier, error));
    }
    classifier->idf = calloc(lda_word_count(model, classifier), sizeof *classifier->idf);
    TRY(classifier->idf ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
    extractor from = {.model = model, .classifier = classifier, .corpus = corpus};
    const clml_status status = measure_idf(&from, classifier->idf, error);
    arena_free(&from.memory);
    return status;
}

static void extract(extractor *from, size_t document, const double *proportions)
{
    count_words(from, document);
    if (from->count == 0) {
        return;
    }
    lda_feature *items = from->items;
    double squares = 0;
    for (size_t i = 0; i < from->count; i++) {
        items[i].value = (1 + log((double)items[i].value)) * from->classifier->idf[items[i].index];
        squares += (double)items[i].value * items[i].value;
    }
    for (size_t i = 0; i < from->count; i++) {
        items[i].value /= sqrt(squares);
    }
    const clml_lda_info *info = &from->model->info;
    const size_t words = lda_word_count(from->model, from->classifier);
    const uint64_t *offsets = from->corpus->info.offsets + document;
    for (size_t k = 0; k < info->topic_count; k++) {
        const double own =
            proportions[k] - info->alpha[k] / (offsets[1] - offsets[0] + from->alpha_sum);
        if (own >= LEAST_PROPORTION) {
            items[from->count++] = (lda_feature){words + k, TOPIC_WEIGHT * sqrt(own)};
        }
    }
    items[from->count++] = (lda_feature){words + info->topic_count, 1};
}

static clml_status visit_all(extractor *from, const lda_inference_request *request,
                             lda_features_fn *visit, void *user, clml_error *error)
{
    g_autoptr(lda_inference) inference = NULL;
    TRY(lda_inference_start(request, &inference, error));
    const size_t topics = request->model->info.topic_count;
    const size_t rows = size_min(size_div_up(BLOCK_PROPORTIONS, topics), request->count);
    double *block = arena_alloc(&from->memory, rows * topics, sizeof *block);
    TRY(start_extractor(from, error));
    for (size_t i = 0; i < request->count; i++) {
        if (i % rows == 0) {
            TRY(lda_inference_next(inference, size_min(rows, request->count - i), block, error));
        }
        const size_t document = request->first + i;
        const double *proportions = block + i % rows * topics;
        extract(from, document, proportions);
        TRY(visit(&(lda_features){document, from->items, from->count, proportions}, user, error));
    }
    return CLML_OK;
}

clml_status lda_visit_features(const lda_inference_request *request,
                               const lda_classifier *classifier, lda_features_fn *visit, void *user,
                               clml_error *error)
{
    extractor from = {.model = request->model, .classifier = classifier, .corpus = request->corpus};
    const clml_status status = visit_all(&from, request, visit, user, error);
    arena_free(&from.memory);
    return status;
}
