/* A topic model's file. docs/formats.md describes the sections. */
#include <clml/lda.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/container.h"
#include "core/error.h"
#include "core/file.h"
#include "core/options.h"
#include "lda/classifier/classifier.h"
#include "lda/model/model.h"

OPTIONS_DEFINE(clml_lda_load_options, CLML_LDA_LOAD_OPTIONS_INIT, threads);

/* Every number here is eight bytes wide. */
typedef struct stored_summary {
    uint64_t topics;
    uint64_t words;
    uint64_t documents;
    uint64_t tokens;
    uint64_t sweeps;
    uint64_t seed;
    uint64_t optimize_interval;
    uint64_t burn_in;
    uint64_t corpus_hash;
    double beta;
    double log_likelihood;
} stored_summary;

static const container_format FORMAT = {"LDA ", "a topic model", 2};

static const container_field SUMMARY = {"summary", sizeof(stored_summary), sizeof(uint64_t)};
static const container_field ALPHA = {"alpha", sizeof(double), sizeof(double)};
static const container_field RECORDS = {"records", sizeof(clml_lda_record), sizeof(uint64_t)};
static const container_field VOCABULARY = {"vocabulary", 1, 1};
static const container_field IDS = {"ids", 1, 1};
static const container_field TOKENIZER = {"tokenizer", 1, 1};
static const container_field WORD_OFFSETS = {"word_offsets", sizeof(uint64_t), sizeof(uint64_t)};
static const container_field WORD_COUNTS = {"word_counts", sizeof(clml_lda_count),
                                            sizeof(uint32_t)};
static const container_field DOCUMENT_OFFSETS = {"document_offsets", sizeof(uint64_t),
                                                 sizeof(uint64_t)};
static const container_field DOCUMENT_COUNTS = {"document_counts", sizeof(clml_lda_count),
                                                sizeof(uint32_t)};
static const container_field ASSIGNMENTS = {"assignments", sizeof(uint16_t), sizeof(uint16_t)};

static clml_status check_flags(const clml_lda_model *model, uint64_t flags, clml_error *error)
{
    if (flags & ~CLML_LDA_SAVE_ASSIGNMENTS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags in 0x%" PRIx64, flags);
    }
    if (flags && !model->info.assignments) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the model has no topics for its tokens, as it was saved without them");
    }
    if (flags && model->old_numbers) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "this checkpoint of libclml 0.1.0 shows the order of the text's words, and "
                    "only its corpus can sort them: resume it, and save the trainer's model");
    }
    return CLML_OK;
}

clml_status clml_lda_model_encode(const clml_lda_model *model, uint64_t flags, clml_bytes **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    const clml_lda_info *info = &model->info;
    TRY(check_flags(model, flags, error));
    const bool keeps_assignments = flags & CLML_LDA_SAVE_ASSIGNMENTS;
    const stored_summary summary = {
        .topics = info->topic_count,
        .words = info->word_count,
        .documents = info->document_count,
        .tokens = info->token_count,
        .sweeps = info->sweeps,
        .seed = info->seed,
        .optimize_interval = info->optimize_interval,
        .burn_in = info->burn_in,
        /* A short text's order could be found from the old hash by trial. */
        .corpus_hash = model->old_numbers ? 0 : model->corpus_hash,
        .beta = info->beta,
        .log_likelihood = info->log_likelihood,
    };
    const lda_rows *documents = &model->documents;
    const container_section own[] = {
        {&SUMMARY, &summary, 1},
        {&ALPHA, info->alpha, info->topic_count},
        {&RECORDS, info->records, info->record_count},
        container_strings(&VOCABULARY, &model->vocabulary),
        container_strings(&IDS, &model->ids),
        container_strings(&TOKENIZER, &model->tokenizer),
        {&WORD_OFFSETS, model->words.offsets, info->word_count + 1},
        {&WORD_COUNTS, model->words.entries, model->words.offsets[info->word_count]},
        {&DOCUMENT_OFFSETS, documents->offsets, info->document_count + 1},
        {&DOCUMENT_COUNTS, documents->entries, documents->offsets[info->document_count]},
        /* Last, as it may be left out. */
        {&ASSIGNMENTS, lda_stored_assignments(model), info->token_count},
    };
    container_section sections[COUNT_OF(own) + LDA_CLASSIFIER_SECTIONS];
    memcpy(sections, own, sizeof own);
    size_t count = COUNT_OF(own) - !keeps_assignments;
    g_auto(arena) memory = {0};
    if (model->classifier) {
        TRY(lda_classifier_sections(model, &memory, sections + count, error));
        count += LDA_CLASSIFIER_SECTIONS;
    }
    return container_encode(&FORMAT, sections, count, model->thread_limit, out, error);
}

clml_status clml_lda_model_save(const clml_lda_model *model, const char *path, uint64_t flags,
                                clml_error *error)
{
    REQUIRE(path, error);
    clml_bytes *bytes = NULL;
    TRY(clml_lda_model_encode(model, flags, &bytes, error));
    const clml_status status = file_write(path, bytes->data, bytes->size, error);
    clml_bytes_free(bytes);
    return status;
}

/* The caller has read the vocabulary and the ids. The file's size bounds their lengths, so checking
 * the summary against them bounds later allocations. */
static clml_status read_summary(const container *file, clml_lda_model *model, clml_error *error)
{
    void *items = NULL;
    TRY(container_read(file, &SUMMARY, 1, &items, error));
    const stored_summary summary = *(const stored_summary *)items;
    free(items);
    if (summary.topics < 1 || summary.topics > CLML_LDA_MAX_TOPICS) {
        return FAIL_DAMAGED(error, "it has %" PRIu64 " topics", summary.topics);
    }
    if (summary.words < 1 || summary.words != strings_count(&model->vocabulary) ||
        summary.documents != strings_count(&model->ids)) {
        return FAIL_DAMAGED(error, "it does not name each of its words and documents");
    }
    if ((summary.words | summary.tokens | summary.sweeps | summary.optimize_interval |
         summary.burn_in) > UINT32_MAX) {
        return FAIL_DAMAGED(error, "its summary has a count of 2^32 or more");
    }
    model->corpus_hash = summary.corpus_hash;
    model->info = (clml_lda_info){
        .topic_count = (uint32_t)summary.topics,
        .sweeps = (uint32_t)summary.sweeps,
        .word_count = (size_t)summary.words,
        .document_count = (size_t)summary.documents,
        .token_count = summary.tokens,
        .beta = summary.beta,
        .log_likelihood = summary.log_likelihood,
        .seed = summary.seed,
        .optimize_interval = (uint32_t)summary.optimize_interval,
        .burn_in = (uint32_t)summary.burn_in,
    };
    return CLML_OK;
}

static clml_status read_rows(const container *file, const container_field *offsets,
                             const container_field *counts, size_t row_count, lda_rows *rows,
                             clml_error *error)
{
    void *items = NULL;
    TRY(container_read(file, offsets, row_count + 1, &items, error));
    rows->offsets = items;
    TRY(container_read(file, counts, rows->offsets[row_count], &items, error));
    rows->entries = items;
    return CLML_OK;
}

static clml_status read_model(const container *file, clml_lda_model *model, clml_error *error)
{
    TRY(container_read_strings(file, &VOCABULARY, &model->vocabulary, error));
    TRY(container_read_strings(file, &IDS, &model->ids, error));
    TRY(container_read_strings(file, &TOKENIZER, &model->tokenizer, error));
    TRY(read_summary(file, model, error));
    clml_lda_info *info = &model->info;
    void *items = NULL;
    TRY(container_read(file, &ALPHA, info->topic_count, &items, error));
    info->alpha = items;
    TRY(container_read_all(file, &RECORDS, &items, &info->record_count, error));
    info->records = items;
    TRY(read_rows(file, &WORD_OFFSETS, &WORD_COUNTS, info->word_count, &model->words, error));
    TRY(read_rows(file, &DOCUMENT_OFFSETS, &DOCUMENT_COUNTS, info->document_count,
                  &model->documents, error));
    if (container_has(file, &ASSIGNMENTS)) {
        TRY(container_read(file, &ASSIGNMENTS, info->token_count, &items, error));
        info->assignments = items;
    }
    info->topic_tokens = calloc(info->topic_count, sizeof *info->topic_tokens);
    TRY(info->topic_tokens ? lda_validate_model(model, error) : FAIL_MEMORY(error, "the model"));
    return file->version == 1 ? lda_migrate_version_1(model, error)
                              : lda_classifier_read(file, model, error);
}

clml_status clml_lda_model_decode_with(const void *data, size_t size,
                                       const clml_lda_load_options *options, clml_lda_model **out,
                                       clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    clml_lda_load_options known = CLML_LDA_LOAD_OPTIONS_INIT;
    TRY(options_read(&known, options, "clml_lda_load_options", error));
    container file;
    TRY(container_open(&FORMAT, data, size, known.threads, &file, error));
    g_autoptr(clml_lda_model) model =
        duplicate_bytes(&(clml_lda_model){.thread_limit = known.threads}, sizeof *model);
    TRY(model ? read_model(&file, model, error) : FAIL_MEMORY(error, "the model"));
    *out = g_steal_pointer(&model);
    return CLML_OK;
}

clml_status clml_lda_model_decode(const void *data, size_t size, clml_lda_model **out,
                                  clml_error *error)
{
    return clml_lda_model_decode_with(data, size, NULL, out, error);
}

static clml_status load(const char *path, const clml_lda_load_options *options,
                        clml_lda_model **out, clml_error *error)
{
    g_auto(input_file) file = {0};
    TRY(input_open(&file, (input_source){.path = path, .max_bytes = SIZE_MAX, .is_raw = true},
                   error));
    TRY(container_load(&file, error));
    return clml_lda_model_decode_with(file.buffer.items, file.buffer.count, options, out, error);
}

clml_status clml_lda_model_load_with(const char *path, const clml_lda_load_options *options,
                                     clml_lda_model **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return error_in_file(path, load(path, options, out, error), error);
}

clml_status clml_lda_model_load(const char *path, clml_lda_model **out, clml_error *error)
{
    return clml_lda_model_load_with(path, NULL, out, error);
}
