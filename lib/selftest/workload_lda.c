#include <math.h>

#include "selftest/workload.h"

enum {
    RUN_SWEEPS = 10, /* So that each run computes the likelihood once. */
    /* The vocabulary is this times the square root of the tokens: Heaps's law. */
    VOCABULARY_FACTOR = 15,
};

static clml_status generate(workload_input *input, clml_error *error)
{
    clml_corpus_arrays arrays = CLML_CORPUS_ARRAYS_INIT;
    arrays.word_count = (size_t)(VOCABULARY_FACTOR * sqrt((double)input->size));
    uint64_t state = 1;
    g_autofree planted_topics *topics = generate_topics(arrays.word_count, &state);
    g_autofree uint32_t *words = g_new(uint32_t, input->size);
    g_autofree uint64_t *offsets = g_new0(uint64_t, input->size + 1);
    for (uint64_t *start = offsets; *start < input->size; start++, arrays.document_count++) {
        const uint64_t length = generate_document_length(&state);
        start[1] = MIN(*start + length, input->size);
        generate_document(topics, &state, words + *start, start[1] - *start);
    }
    arrays.offsets = offsets;
    arrays.words = words;
    return clml_corpus_create(&arrays, &input->corpus, error);
}

static clml_status open_trainer(workload_handles *handles, clml_context *context, clml_error *error)
{
    const workload *work = handles->input->work;
    clml_lda_options options = CLML_LDA_OPTIONS_INIT;
    options.optimize_interval = work->lda.optimize_interval;
    options.burn_in = 0;
    TRY(clml_lda_trainer_create(context, handles->input->corpus, work->lda.topics, &options,
                                &handles->lda, error));
    return clml_lda_trainer_run(handles->lda, work->lda.first_sweeps, NULL, NULL, error);
}

static clml_status sample(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    TRY(clml_lda_trainer_run(handles->lda, RUN_SWEEPS, NULL, NULL, error));
    if (answer) {
        clml_lda_model *model;
        TRY(clml_lda_trainer_get_model(handles->lda, &model, error));
        const clml_lda_info *info = clml_lda_model_get_info(model);
        g_byte_array_append(answer, (const guint8 *)info->assignments,
                            info->token_count * sizeof *info->assignments);
        clml_lda_model_destroy(model);
    }
    return CLML_OK;
}

static char *describe_topic(const void *item)
{
    return g_strdup_printf("in topic %u", *(const uint16_t *)item);
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(uint16_t), "token", describe_topic,
                                    error);
}

const workload_ops LDA_OPS = {"lda", generate, open_trainer, sample, compare};

static clml_status open_inference(workload_handles *handles, clml_context *context,
                                  clml_error *error)
{
    handles->context = context;
    return open_trainer(handles, context, error);
}

static clml_status infer(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    const clml_corpus *corpus = handles->input->corpus;
    const size_t documents = clml_corpus_get_info(corpus)->document_count;
    const size_t count = documents * handles->input->work->lda.topics;
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.sweeps = RUN_SWEEPS;
    options.burn_in = 0;
    options.context = handles->context;
    clml_lda_model *model;
    TRY(clml_lda_trainer_get_model(handles->lda, &model, error));
    g_autofree double *proportions = g_new(double, count);
    const clml_status status =
        clml_lda_infer(model, corpus, 0, documents, &options, proportions, error);
    if (status == CLML_OK && answer) {
        g_byte_array_append(answer, (const guint8 *)proportions, count * sizeof *proportions);
    }
    clml_lda_model_destroy(model);
    return status;
}

static char *describe_proportion(const void *item)
{
    return g_strdup_printf("%.17g", *(const double *)item);
}

static clml_status compare_proportions(const GByteArray *got, const GByteArray *expected,
                                       clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(double), "proportion",
                                    describe_proportion, error);
}

const workload_ops LDA_INFER_OPS = {"lda", generate, open_inference, infer, compare_proportions};
