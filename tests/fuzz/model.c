/* Topic models, networks, and FANN's networks. One that is accepted is used and saved again. */
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "fuzz/fuzz.h"

enum {
    EXPORT_BITS = 3,
    IS_TOPICS = 4,
    RESUMING = 8,
    SIZE_AT = 16, /* See docs/formats.md. */
    HEADER_BYTES = 24,
};

static const char TEXT[] = "red fox red\nblue owl\n\nfox owl\n";
static const char TABLE[] = "x,kind,label\n1,a,0\n2,b,1\n4,a,1\n3,b,0\n";

/* So that a changed section is read instead of being refused for the file's size or checksum. */
static void mend_frame(uint8_t *data, size_t size)
{
    if (size >= HEADER_BYTES + sizeof(uint32_t) && data[0] == 0x89) {
        const uint64_t stated = GUINT64_TO_LE(size);
        memcpy(data + SIZE_AT, &stated, sizeof stated);
        const uint32_t sum = GUINT32_TO_LE(crc32(0, data, size - sizeof sum));
        memcpy(data + size - sizeof sum, &sum, sizeof sum);
    }
}

static void check_shares(const double *shares, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        MUST(shares[i] >= 0);
        sum += shares[i];
    }
    MUST(fabs(sum - 1) < 1e-4);
}

static void query_topics(const clml_lda_model *model)
{
    const clml_lda_info *info = clml_lda_model_get_info(model);
    g_autofree double *shares = g_new(double, MAX(info->topic_count, info->word_count));
    for (size_t d = 0; d < info->document_count; d++) {
        fuzz_check_text(clml_lda_model_id(model, d));
        MUST_WORK(clml_lda_model_document_shares(model, d, shares, &fuzz_error));
        check_shares(shares, info->topic_count);
    }
    for (size_t word = 0; word < info->word_count; word++) {
        fuzz_check_text(clml_lda_model_word(model, word));
    }
    MUST_WORK(clml_lda_model_topic_words(model, info->topic_count - 1, shares, &fuzz_error));
    check_shares(shares, info->word_count);
    clml_lda_top_words *top = NULL;
    MUST_WORK(clml_lda_model_top_words(model, 2, &top, &fuzz_error));
    clml_lda_top_words_free(top);
}

static void classify(const clml_lda_model *model, const clml_corpus *corpus,
                     const clml_lda_infer_options *options)
{
    clml_lda_predictions *got = NULL;
    MUST_WORK(clml_lda_classify(model, corpus, 0, 1, 1, options, &got, &fuzz_error));
    check_shares(got->probabilities, got->class_count);
    fuzz_check_text(clml_lda_model_class(model, got->classes[0]));
    fuzz_check_text(clml_lda_model_class_word(model, got->words[0].index));
    clml_lda_predictions_free(got);
}

static void apply_topics(const clml_lda_model *model, bool is_resuming)
{
    clml_corpus_options reading = CLML_CORPUS_OPTIONS_INIT;
    reading.model = model;
    clml_corpus *corpus = NULL;
    if (!fuzz_accepted(clml_corpus_decode(TEXT, strlen(TEXT), &reading, &corpus, &fuzz_error))) {
        return;
    }
    const uint32_t topics = clml_lda_model_get_info(model)->topic_count;
    g_autofree double *shares = g_new(double, topics);
    clml_lda_infer_options options = CLML_LDA_INFER_OPTIONS_INIT;
    options.sweeps = 2;
    options.burn_in = options.threads = 1;
    MUST_WORK(clml_lda_infer(model, corpus, 0, 1, &options, shares, &fuzz_error));
    check_shares(shares, topics);
    if (clml_lda_model_held_out(model)) {
        classify(model, corpus, &options);
    }
    clml_lda_trainer *trainer = NULL;
    if (is_resuming && fuzz_accepted(clml_lda_trainer_resume(fuzz_reference(), corpus, model,
                                                             &trainer, &fuzz_error))) {
        fuzz_accepted(clml_lda_trainer_run(trainer, 1, NULL, NULL, &fuzz_error));
    }
    clml_lda_trainer_destroy(trainer);
    clml_corpus_destroy(corpus);
}

static clml_bytes *save_topics(const clml_lda_model *model)
{
    clml_bytes *file = NULL;
    const uint64_t flags =
        clml_lda_model_get_info(model)->assignments ? CLML_LDA_SAVE_ASSIGNMENTS : 0;
    MUST_WORK(clml_lda_model_encode(model, flags, &file, &fuzz_error));
    return file;
}

/* These two give the model saved again, or NULL if the file is refused. */
static clml_bytes *pass_topics(const clml_bytes *file, const fuzz_input *use)
{
    clml_lda_model *model = NULL;
    if (!fuzz_accepted(clml_lda_model_decode(file->data, file->size, &model, &fuzz_error))) {
        return NULL;
    }
    if (use) {
        query_topics(model);
        apply_topics(model, use->choices & RESUMING);
    }
    clml_bytes *saved = save_topics(model);
    clml_lda_model_destroy(model);
    return saved;
}

static void predict(const clml_mlp_model *model)
{
    const size_t columns = clml_mlp_model_column_count(model);
    const size_t count = clml_mlp_model_output_count(model);
    double *values = g_new0(double, columns);
    g_autoptr(GArray) room = g_array_sized_new(FALSE, FALSE, sizeof(double), count);
    double *outputs = (double *)(void *)room->data;
    for (size_t column = 0; column < columns; column++) {
        fuzz_check_text(clml_mlp_model_column_name(model, column));
    }
    uint32_t label = 0;
    const clml_status status =
        clml_mlp_model_predict_numbers(model, values, columns, outputs, &label, &fuzz_error);
    g_free(values);
    if (!fuzz_accepted(status)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        MUST(isfinite(outputs[i]));
    }
    if (clml_mlp_model_get_info(model)->task == CLML_TASK_CLASSIFY) {
        fuzz_check_text(clml_mlp_model_label(model, label));
        check_shares(outputs, count);
    }
}

static void export_network(const clml_mlp_model *model, clml_mlp_format format)
{
    clml_bytes *file = NULL;
    clml_bytes *description = NULL;
    clml_mlp_model *imported = NULL;
    if (fuzz_accepted(clml_mlp_model_export(model, format, NULL, &file, &fuzz_error))) {
        MUST_WORK(clml_mlp_model_describe_export(model, format, &description, &fuzz_error));
        fuzz_check_text((const char *)description->data);
        if (format == CLML_MLP_FORMAT_FANN) {
            MUST_WORK(clml_mlp_model_decode(file->data, file->size, &imported, &fuzz_error));
        }
    }
    clml_mlp_model_destroy(imported);
    clml_bytes_free(description);
    clml_bytes_free(file);
}

static void resume_network(const clml_mlp_model *model)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.model = model;
    clml_dataset *rows = NULL;
    clml_mlp_trainer *trainer = NULL;
    if (fuzz_accepted(clml_dataset_decode(TABLE, strlen(TABLE), &options, &rows, &fuzz_error)) &&
        fuzz_accepted(
            clml_mlp_trainer_resume(fuzz_reference(), rows, model, &trainer, &fuzz_error))) {
        const clml_status status = clml_mlp_trainer_run(trainer, 1, NULL, NULL, &fuzz_error);
        fuzz_accepted(status == CLML_ERROR_DIVERGED ? CLML_OK : status);
    }
    clml_mlp_trainer_destroy(trainer);
    clml_dataset_destroy(rows);
}

static clml_bytes *save_network(const clml_mlp_model *model)
{
    clml_bytes *file = NULL;
    const uint64_t flags =
        clml_mlp_model_get_info(model)->is_checkpoint ? CLML_MLP_SAVE_CHECKPOINT : 0;
    MUST_WORK(clml_mlp_model_encode(model, flags, &file, &fuzz_error));
    return file;
}

static clml_bytes *pass_network(const clml_bytes *file, const fuzz_input *use)
{
    clml_mlp_model *model = NULL;
    if (!fuzz_accepted(clml_mlp_model_decode(file->data, file->size, &model, &fuzz_error))) {
        return NULL;
    }
    if (use) {
        predict(model);
        if ((use->choices & EXPORT_BITS) <= CLML_MLP_FORMAT_C) {
            export_network(model, use->choices & EXPORT_BITS);
        }
        if (use->choices & RESUMING) {
            resume_network(model);
        }
    }
    clml_bytes *saved = save_network(model);
    clml_mlp_model_destroy(model);
    return saved;
}

static bool run(fuzz_input input)
{
    mend_frame(input.data, input.size);
    clml_bytes *(*const pass)(const clml_bytes *, const fuzz_input *) =
        input.choices & IS_TOPICS ? pass_topics : pass_network;
    clml_bytes *saved = pass(&(clml_bytes){input.data, input.size}, &input);
    if (!saved) {
        return false;
    }
    clml_bytes *again = pass(saved, NULL);
    MUST(again && fuzz_same_bytes(saved, again));
    clml_bytes_free(again);
    clml_bytes_free(saved);
    return true;
}

static void add_network_seeds(GPtrArray *seeds, clml_task task)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.task = task;
    clml_dataset *rows = NULL;
    MUST_WORK(clml_dataset_decode(TABLE, strlen(TABLE), &options, &rows, &fuzz_error));
    clml_mlp_model *model = fuzz_train_network(rows, task == CLML_TASK_CLASSIFY);
    seed_take(seeds, save_network(model), RESUMING | CLML_MLP_FORMAT_ONNX);
    clml_bytes *file = NULL;
    MUST_WORK(clml_mlp_model_encode(model, 0, &file, &fuzz_error));
    seed_take(seeds, file, CLML_MLP_FORMAT_FANN);
    MUST_WORK(clml_mlp_model_export(model, CLML_MLP_FORMAT_FANN, NULL, &file, &fuzz_error));
    seed_take(seeds, file, CLML_MLP_FORMAT_C);
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(rows);
}

static void add_classifier_seed(GPtrArray *seeds)
{
    static const char LABELLED[] = "kind,text\na,the red fox\nb,blue owl 7\na,fox\nb,an owl\n";
    clml_corpus_options reading = CLML_CORPUS_OPTIONS_INIT;
    reading.label_column = "kind";
    clml_corpus *corpus = NULL;
    MUST_WORK(clml_corpus_decode(LABELLED, strlen(LABELLED), &reading, &corpus, &fuzz_error));
    clml_lda_model *model = fuzz_train_topics(corpus, 2);
    MUST_WORK(clml_lda_train_classifier(model, corpus, NULL, NULL, &fuzz_error));
    seed_take(seeds, save_topics(model), IS_TOPICS);
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    (void)source;
    add_network_seeds(seeds, CLML_TASK_CLASSIFY);
    add_network_seeds(seeds, CLML_TASK_REGRESS);
    add_classifier_seed(seeds);
    clml_corpus *corpus = NULL;
    MUST_WORK(clml_corpus_decode(TEXT, strlen(TEXT), NULL, &corpus, &fuzz_error));
    clml_lda_model *model = fuzz_train_topics(corpus, 3);
    seed_take(seeds, save_topics(model), IS_TOPICS | RESUMING);
    clml_bytes *file = NULL;
    MUST_WORK(clml_lda_model_encode(model, 0, &file, &fuzz_error));
    seed_take(seeds, file, IS_TOPICS);
    clml_lda_model_destroy(model);
    clml_corpus_destroy(corpus);
}

const fuzz_target FUZZ_MODEL = {"model", run, add_seeds};
