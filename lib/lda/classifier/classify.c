/* Predictions, and the words and topics that explain them. */
#include <stdlib.h>
#include <string.h>

#include "lda/classifier/classifier.h"

typedef struct classification {
    clml_lda_predictions result; /* First, for clml_lda_predictions_free. */
    arena memory;
    const clml_lda_model *model;
    size_t first;
    double *topic_evidence;
} classification;

/* Keeps the row's strongest reasons in order; of equal ones, the earlier. */
static void offer_reason(clml_lda_reason *row, size_t count, clml_lda_reason reason)
{
    size_t place = count;
    for (; place > 0 && reason.evidence > row[place - 1].evidence; place--) {
        if (place < count) {
            row[place] = row[place - 1];
        }
    }
    if (place < count) {
        row[place] = reason;
    }
}

/* Divides a word's evidence between its topics, by the chance that it has each in this document. */
static void share_evidence(const classification *job, const double *proportions, uint32_t word,
                           double evidence)
{
    const lda_rows *words = &job->model->words;
    const uint64_t *sizes = job->model->info.topic_tokens;
    const clml_lda_count *end = words->entries + words->offsets[word + 1];
    double sum = 0;
    for (const clml_lda_count *own = words->entries + words->offsets[word]; own < end; own++) {
        sum += proportions[own->topic] * own->count / (double)sizes[own->topic];
    }
    for (const clml_lda_count *own = words->entries + words->offsets[word]; own < end; own++) {
        job->topic_evidence[own->topic] +=
            evidence * proportions[own->topic] * own->count / (double)sizes[own->topic] / sum;
    }
}

static void explain(const classification *job, const lda_features *features, uint32_t predicted)
{
    const clml_lda_info *info = &job->model->info;
    const size_t classes = job->result.class_count;
    const size_t count = job->result.reason_count;
    const size_t words = lda_word_count(job->model, job->model->classifier);
    const size_t start = (features->document - job->first) * count;
    memset(job->topic_evidence, 0, info->topic_count * sizeof *job->topic_evidence);
    for (size_t i = 0; i + 1 < features->count; i++) {
        const lda_feature own = features->items[i];
        const float *weights = job->model->classifier->weights + own.index * classes;
        double sum = 0;
        for (size_t c = 0; c < classes; c++) {
            sum += weights[c];
        }
        const double evidence = own.value * (weights[predicted] - sum / classes);
        if (own.index < words) {
            offer_reason((clml_lda_reason *)job->result.words + start, count,
                         (clml_lda_reason){own.index, evidence});
        } else {
            job->topic_evidence[own.index - words] += evidence;
        }
        if (own.index < info->word_count) {
            share_evidence(job, features->proportions, own.index, evidence);
        }
    }
    for (uint32_t k = 0; k < info->topic_count; k++) {
        offer_reason((clml_lda_reason *)job->result.topics + start, count,
                     (clml_lda_reason){k, job->topic_evidence[k]});
    }
}

static uint32_t predict_from_labels(const clml_lda_scores *labelled, double *probabilities)
{
    uint32_t best = 0;
    for (uint32_t c = 0; c < labelled->class_count; c++) {
        probabilities[c] = (double)labelled->classes[c].documents / (double)labelled->documents;
        best = probabilities[c] > probabilities[best] ? c : best;
    }
    return best;
}

static clml_status predict(const lda_features *features, void *user,
                           clml_error *error G_GNUC_UNUSED)
{
    const classification *job = user;
    const lda_classifier *classifier = job->model->classifier;
    const size_t classes = job->result.class_count;
    const size_t row = features->document - job->first;
    double *values = (double *)job->result.probabilities + row * classes;
    for (size_t i = 0; i < features->count; i++) {
        const float *weights = classifier->weights + features->items[i].index * classes;
        for (size_t c = 0; c < classes; c++) {
            values[c] += (double)features->items[i].value * weights[c];
        }
    }
    const uint32_t best = features->count > 0 ? lda_softmax(values, classes)
                                              : predict_from_labels(classifier->held_out, values);
    ((uint32_t *)job->result.classes)[row] = best;
    if (job->result.reason_count > 0) {
        explain(job, features, best);
    }
    return CLML_OK;
}

static clml_status classify(classification *job, const lda_inference_request *request,
                            clml_error *error)
{
    clml_lda_predictions *result = &job->result;
    const size_t count = request->count;
    result->classes = arena_alloc(&job->memory, count, sizeof *result->classes);
    result->probabilities = arena_alloc(&job->memory, count, result->class_count * sizeof(double));
    result->topics =
        arena_alloc(&job->memory, count * result->reason_count, sizeof *result->topics);
    result->words = arena_alloc(&job->memory, count * result->reason_count, sizeof *result->words);
    job->topic_evidence = arena_alloc(&job->memory, job->model->info.topic_count, sizeof(double));
    TRY(arena_check(&job->memory, "the predictions", error));
    return lda_visit_features(request, job->model->classifier, predict, job, error);
}

clml_status clml_lda_classify(const clml_lda_model *model, const clml_corpus *corpus, size_t first,
                              size_t count, size_t reason_count,
                              const clml_lda_infer_options *options, clml_lda_predictions **out,
                              clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(lda_require_classifier(model, error));
    REQUIRE(corpus, error);
    TRY(lda_check_range(corpus, first, count, error));
    if (reason_count > CLML_LDA_MAX_REASONS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu reasons were asked for, but the most is %d",
                    reason_count, CLML_LDA_MAX_REASONS);
    }
    const classification blank = {
        .result = {.document_count = count,
                   .class_count = strings_count(&model->classifier->classes),
                   .reason_count = reason_count},
        .model = model,
        .first = first,
    };
    classification *job = duplicate_bytes(&blank, sizeof blank);
    TRY(job ? CLML_OK : FAIL_MEMORY(error, "the predictions"));
    const clml_status status =
        classify(job, &(lda_inference_request){model, corpus, first, count, options, false}, error);
    *out = &job->result;
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_lda_predictions_free);
    }
    return status;
}

void clml_lda_predictions_free(clml_lda_predictions *predictions)
{
    if (predictions) {
        arena_free(&((classification *)predictions)->memory);
        free(predictions);
    }
}
