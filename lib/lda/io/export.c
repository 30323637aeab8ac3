/* clml_lda_export: decides whose documents are written, and feeds them to the format's writer. */
#include "lda/io/export.h"

#include <string.h>

#include "core/options.h"
#include "core/ranks.h"

OPTIONS_DEFINE(clml_lda_export_options, CLML_LDA_EXPORT_OPTIONS_INIT, date_order);

enum {
    RECORD_BYTES = 1 << 18
};

static const struct {
    lda_writer *write;
    lda_row_writer *write_row; /* For a table that has the kept cells of every rank's corpus. */
    size_t default_top_words;  /* 0 if it lists none. */
} FORMATS[] = {
    [CLML_LDA_MALLET_TOPIC_KEYS] = {lda_write_topic_keys, NULL, 20},
    [CLML_LDA_MALLET_DOC_TOPICS] = {lda_write_doc_topics, NULL, 0},
    [CLML_LDA_MALLET_WORD_TOPIC_COUNTS] = {lda_write_word_topic_counts, NULL, 0},
    [CLML_LDA_MALLET_STATE] = {lda_write_state_head, NULL, 0},
    [CLML_LDA_PYLDAVIS] = {lda_write_pyldavis, NULL, 0},
    [CLML_LDA_TOPIC_WORDS_CSV] = {lda_write_topic_words_csv, NULL, 20},
    [CLML_LDA_DOCUMENTS_CSV] = {lda_write_csv_head, lda_write_csv_row, 0},
    [CLML_LDA_DOCUMENTS_JSONL] = {NULL, lda_write_json_row, 0},
    [CLML_LDA_REPORT_HTML] = {lda_write_report, NULL, 10},
};

/* Rank 0's side of the ordered gather. */
typedef struct receiver {
    lda_export *export;
    lda_row_writer *write_row; /* NULL for MALLET's state. */
    array waiting;             /* The bytes of words or cells that do not fill a block yet. */
    size_t waiting_cells;
    clml_status status;
    clml_error error; /* The gather would overwrite the cause of its cancellation. */
} receiver;

/* Writes the blocks whose cells have all come. Gives the bytes of those. */
static clml_status write_with_cells(receiver *to, size_t *written)
{
    lda_export *export = to->export;
    const size_t columns = lda_export_column_count(export);
    lda_document row = {.cells = to->waiting.items};
    for (size_t count; (count = lda_export_next_block_size(export)) > 0 &&
                       count * columns <= to->waiting_cells;) {
        g_autofree const char **starts = (const char **)calloc(count, sizeof *starts);
        TRY(starts ? CLML_OK : FAIL_MEMORY(export->error, "the kept columns"));
        for (size_t cell = 0; cell < count * columns; cell++) {
            const char *text = lda_export_next_cell(&row);
            if (cell % columns == 0) {
                starts[cell / columns] = text;
            }
        }
        TRY(lda_export_write_block(export, starts, to->write_row));
        to->waiting_cells -= count * columns;
    }
    *written = (size_t)(row.cells - (const char *)to->waiting.items);
    return CLML_OK;
}

static clml_status write_record(receiver *to, const char *data, size_t bytes)
{
    array *waiting = &to->waiting;
    if (!array_add(waiting, data, bytes, 1)) {
        return FAIL_MEMORY(to->export->error, "the documents");
    }
    size_t written = 0;
    if (to->write_row) {
        for (size_t i = 0; i < bytes; i++) {
            to->waiting_cells += data[i] == '\0';
        }
        TRY(write_with_cells(to, &written));
    } else {
        TRY(lda_write_state_rows(to->export, waiting->items, waiting->count / sizeof(uint32_t),
                                 &written));
        written *= sizeof(uint32_t);
    }
    if (written > 0) {
        waiting->count -= written;
        memmove(waiting->items, (const char *)waiting->items + written, waiting->count);
    }
    return CLML_OK;
}

static bool receive_rows(uint64_t rank, const void *data, size_t bytes, void *user)
{
    (void)rank;
    receiver *to = user;
    to->status = bytes > 0 ? write_record(to, data, bytes) : CLML_OK;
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
static clml_status gather_rows(lda_export *export, const uint32_t *words, lda_row_writer *write_row)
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
    array_free(&to.waiting);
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
    lda_row_writer *write_row = FORMATS[format].write_row;
    if (format == CLML_LDA_MALLET_STATE) {
        /* A loaded model has its assignments in the order of the sorted tokens. */
        uint32_t is_as_read = model && (model->sorted_assignments || model->old_numbers);
        TRY(ranks_sum(&export->ranks, &is_as_read, 1, CLML_UINT32, export->error));
        const uint32_t *words = is_as_read ? corpus->as_read.words : corpus->info.words;
        return gather_rows(export, words ? words : &(uint32_t){0}, NULL);
    }
    if (!write_row) {
        return CLML_OK;
    }
    return lda_export_column_count(export) > 0 ? gather_rows(export, NULL, write_row)
                                               : lda_export_write_documents(export, write_row);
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
    return FORMATS[format].write ? FORMATS[format].write(export) : CLML_OK;
}

/* The options for inference are checked only if they are used. */
static clml_status read_options(lda_export *export, const clml_lda_export_options *given)
{
    clml_lda_export_options *options = &export->options;
    clml_lda_infer_options *inference = &export->inference_options;
    TRY(options_read(options, given, "clml_lda_export_options", export->error));
    TRY(options_read(inference, options->inference, "clml_lda_infer_options", export->error));
    if (inference->threads == 0) {
        inference->threads = (uint32_t)size_min(options->threads, UINT32_MAX);
    }
    if (options->threads == 0) {
        options->threads = lda_inference_thread_limit(inference);
    }
    return ranks_read(options->ranks, &export->ranks, export->error);
}

clml_status clml_lda_export(const clml_lda_model *model, clml_lda_export_format format,
                            const clml_lda_export_options *options, clml_output *output,
                            clml_error *error)
{
    g_auto(arena) memory = {0};
    lda_export export = {.options = CLML_LDA_EXPORT_OPTIONS_INIT,
                         .inference_options = CLML_LDA_INFER_OPTIONS_INIT,
                         .memory = &memory,
                         .error = error};
    TRY(read_options(&export, options));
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
    status = status == CLML_OK ? write_rows(&export, format) : status;
    lda_inference_destroy(export.inference);
    clml_lda_top_words_free(export.top);
    return status == CLML_OK && export.output ? clml_output_status(output, error) : status;
}
