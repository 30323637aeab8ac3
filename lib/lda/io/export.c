/* clml_lda_export: decides whose documents are written, and feeds them to the format's writer. */
#include "lda/io/export.h"

#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "core/ranks.h"

OPTIONS_DEFINE(clml_lda_export_options, CLML_LDA_EXPORT_OPTIONS_INIT, progress_user);

enum {
    BLOCK_PROPORTIONS = 1 << 20,
    RECORD_BYTES = 1 << 18,
};

static const struct {
    lda_writer *write;
    lda_writer *write_row;    /* For a format that needs data from every rank's corpus. */
    size_t default_top_words; /* 0 if it lists none. */
} FORMATS[] = {
    [CLML_LDA_MALLET_TOPIC_KEYS] = {lda_write_topic_keys, NULL, 20},
    [CLML_LDA_MALLET_DOC_TOPICS] = {lda_write_doc_topics, NULL, 0},
    [CLML_LDA_MALLET_WORD_TOPIC_COUNTS] = {lda_write_word_topic_counts, NULL, 0},
    [CLML_LDA_MALLET_STATE] = {lda_write_state_head, lda_write_state_row, 0},
    [CLML_LDA_PYLDAVIS] = {lda_write_pyldavis, NULL, 0},
    [CLML_LDA_TOPIC_WORDS_CSV] = {lda_write_topic_words_csv, NULL, 20},
    [CLML_LDA_DOCUMENTS_CSV] = {lda_write_csv_head, lda_write_csv_row, 0},
    [CLML_LDA_DOCUMENTS_JSONL] = {NULL, lda_write_json_row, 0},
    [CLML_LDA_REPORT_HTML] = {lda_write_report, NULL, 10},
};

static clml_status report_progress(const lda_export *export)
{
    TRY(clml_output_status(export->output, export->error));
    return progress_report(export->options.progress, export->options.progress_user,
                           (clml_progress){export->next_document, export->document_count},
                           export->error);
}

clml_status lda_export_next_document(lda_export *export, lda_document *out)
{
    const clml_lda_model *model = export->model;
    const clml_corpus *corpus = export->options.corpus;
    const size_t topics = model->info.topic_count;
    const size_t block_rows = BLOCK_PROPORTIONS / topics;
    const size_t d = export->next_document;
    TRY(d % block_rows == 0 ? report_progress(export) : CLML_OK);
    double *row = export->block + (export->is_inferred ? d % block_rows * topics : 0);
    if (!export->is_inferred) {
        TRY(clml_lda_model_document_shares(model, d, row, export->error));
    } else if (d % block_rows == 0) {
        TRY(clml_lda_infer(model, corpus, d, size_min(block_rows, export->document_count - d),
                           export->options.inference, row, export->error));
    }
    const bool has_corpus_ids =
        export->is_inferred || (corpus && export->options.flags & CLML_LDA_EXPORT_CORPUS_IDS);
    *out = (lda_document){
        .index = export->next_document++,
        .id = has_corpus_ids ? clml_corpus_id(corpus, d) : clml_lda_model_id(model, d),
        .tokens = export->is_inferred ? corpus->info.offsets[d + 1] - corpus->info.offsets[d]
                                      : clml_lda_model_document_length(model, d),
        .proportions = row};
    return CLML_OK;
}

size_t lda_export_top_topic(const lda_export *export, const lda_document *row)
{
    size_t top = 0;
    for (size_t k = 1; k < export->model->info.topic_count; k++) {
        top = row->proportions[k] > row->proportions[top] ? k : top;
    }
    return top;
}

size_t lda_export_column_count(const lda_export *export)
{
    return export->options.corpus ? export->options.corpus->info.column_count : 0;
}

const char *lda_export_next_cell(lda_export *export)
{
    const char *cell = export->data;
    export->data += strlen(cell) + 1;
    return cell;
}

/* Rank 0's side of the ordered gather. */
typedef struct receiver {
    lda_export *export;
    lda_writer *write_row;
    clml_status status;
    clml_error error; /* The gather would overwrite the cause of its cancellation. */
} receiver;

static bool receive_rows(uint64_t rank, const void *data, size_t bytes, void *user)
{
    (void)rank;
    receiver *to = user;
    lda_export *export = to->export;
    export->data = data;
    export->data_end = export->data + bytes;
    to->status = report_progress(export);
    while (to->status == CLML_OK && export->data < export->data_end) {
        to->status = to->write_row(export);
    }
    return to->status == CLML_OK;
}

/* Where a document's words start; or its cells, if `words` is NULL. It may be one past the last. */
static const char *row_data(const clml_corpus *corpus, const uint32_t *words, size_t document)
{
    const string_list *cells = &corpus->cells;
    const size_t cell = document * corpus->info.column_count;
    if (words) {
        return (const char *)(words + corpus->info.offsets[document]);
    }
    return cell < strings_count(cells) ? strings_get(cells, cell)
                                       : (const char *)cells->text.items + cells->text.count;
}

/* Collective. Each rank sends its documents' words or cells in records of whole documents. */
static clml_status gather_rows(lda_export *export, const uint32_t *words, lda_writer *write_row)
{
    const clml_corpus *corpus = export->options.corpus;
    const size_t count = corpus->info.document_count;
    clml_error *error = export->error;
    receiver to = {.export = export, .write_row = write_row};
    clml_gather *gather;
    TRY(clml_gather_create(&export->ranks, receive_rows, &to, &gather, error));
    export->error = &to.error;
    clml_status status = CLML_OK;
    for (size_t first = 0, end = 1; status == CLML_OK && end <= count; end++) {
        const char *data = row_data(corpus, words, first);
        const size_t bytes = row_data(corpus, words, end) - data;
        if (bytes >= RECORD_BYTES || end == count) {
            status = clml_gather_put(gather, export->ranks.rank, data, bytes, error);
            first = end;
        }
    }
    status = status == CLML_OK ? clml_gather_finish(gather, error) : status;
    clml_gather_destroy(gather);
    export->error = error;
    if (status != CLML_CANCELLED) {
        return status;
    }
    status = to.status == CLML_OK ? CLML_OK : FAIL(error, to.status, "%s", to.error.message);
    return ranks_share_failure(&export->ranks, status, error);
}

static clml_status write_rows(lda_export *export, clml_lda_export_format format)
{
    const clml_lda_model *model = export->model;
    const clml_corpus *corpus = export->options.corpus;
    lda_writer *write_row = FORMATS[format].write_row;
    if (format == CLML_LDA_MALLET_STATE) {
        /* A loaded model has its assignments in the order of the sorted tokens. */
        uint32_t is_as_read = model && (model->sorted_assignments || model->old_numbers);
        TRY(ranks_sum(&export->ranks, &is_as_read, 1, CLML_UINT32, export->error));
        const uint32_t *words = is_as_read ? corpus->as_read.words : corpus->info.words;
        return gather_rows(export, words ? words : &(uint32_t){0}, write_row);
    }
    if (lda_export_column_count(export) > 0) {
        return gather_rows(export, NULL, write_row);
    }
    while (export->next_document < export->document_count) {
        TRY(write_row(export));
    }
    return CLML_OK;
}

/* Collective. Only the training corpus can be spread over ranks, since rank 0 cannot infer it. */
static clml_status check_ranks(const lda_export *export, clml_lda_export_format format)
{
    const clml_corpus *corpus = export->options.corpus;
    clml_error *error = export->error;
    if (!corpus || export->options.flags || format == CLML_LDA_REPORT_HTML) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "an export on several ranks needs a corpus, and takes no flags and no report");
    }
    TRY(ranks_check_same(&export->ranks, corpus->info.column_count, "the kept columns", error));
    g_autoptr(clml_lda_model) metadata = NULL;
    TRY(lda_broadcast_metadata(&export->ranks, export->model, &metadata, error));
    return lda_check_training_corpus(&export->ranks, metadata, corpus, error);
}

/* Runs on rank 0. */
static clml_status start_writing(lda_export *export, clml_lda_export_format format)
{
    const clml_lda_model *model = export->model;
    const clml_lda_export_options *options = &export->options;
    const clml_corpus *corpus = options->corpus;
    export->is_inferred = corpus && export->ranks.count == 1 && format != CLML_LDA_PYLDAVIS &&
                          (options->flags & CLML_LDA_EXPORT_ALWAYS_INFER ||
                           !clml_lda_model_was_trained_on(model, corpus));
    export->document_count =
        export->is_inferred ? corpus->info.document_count : model->info.document_count;
    TRY(export->is_inferred ? lda_validate_vocabulary(model, corpus, export->error) : CLML_OK);
    const size_t top_words = FORMATS[format].default_top_words;
    if (top_words > 0) {
        TRY(clml_lda_model_top_words(model, options->top_words ? options->top_words : top_words,
                                     &export->top, export->error));
    }
    export->block = arena_alloc(export->memory, BLOCK_PROPORTIONS, sizeof *export->block);
    TRY(arena_check(export->memory, "the topic proportions", export->error));
    return FORMATS[format].write ? FORMATS[format].write(export) : CLML_OK;
}

clml_status clml_lda_export(const clml_lda_model *model, clml_lda_export_format format,
                            const clml_lda_export_options *options, clml_output *output,
                            clml_error *error)
{
    g_auto(arena) memory = {0};
    lda_export export = {
        .options = CLML_LDA_EXPORT_OPTIONS_INIT, .memory = &memory, .error = error};
    TRY(options_read(&export.options, options, "clml_lda_export_options", error));
    TRY(ranks_read(export.options.ranks, &export.ranks, error));
    if ((size_t)format >= COUNT_OF(FORMATS) ||
        export.options.flags & ~(CLML_LDA_EXPORT_ALWAYS_INFER | CLML_LDA_EXPORT_CORPUS_IDS)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the export's format or flags are unknown");
    }
    if (export.ranks.rank == 0) {
        REQUIRE(model, error);
        REQUIRE(output, error);
        export.model = model;
        export.output = output;
    }
    TRY(export.ranks.count > 1 ? check_ranks(&export, format) : CLML_OK);
    clml_status status = export.model ? start_writing(&export, format) : CLML_OK;
    if (status == CLML_OK && FORMATS[format].write_row) {
        status = write_rows(&export, format);
    }
    clml_lda_top_words_free(export.top);
    return status == CLML_OK && export.output ? clml_output_status(output, error) : status;
}
