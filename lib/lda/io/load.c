#include <clml/lda_classify.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "lda/io/rows.h"
#include "lda/model/model.h"

OPTIONS_DEFINE(clml_corpus_options, CLML_CORPUS_OPTIONS_INIT, label_column);

static clml_status check_options(const clml_corpus_options *options, clml_error *error)
{
    const clml_names lists[] = {options->text_columns, options->keep_columns, options->stop_paths,
                                options->stop_words};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        TRY(options_check_names(lists[l], error));
    }
    if (!clml_corpus_format_name(options->format)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there is no corpus format %d",
                    (int)options->format);
    }
    if (!(options->max_document_share >= 0 && options->max_document_share <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "max_document_share is %g, not from 0 to 1",
                    options->max_document_share);
    }
    if (options->delimiter &&
        (strchr("\"\r\n", options->delimiter) || (unsigned char)options->delimiter > SCHAR_MAX)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the delimiter must be ASCII, and no quote or line end");
    }
    return CLML_OK;
}

typedef clml_status word_list_parser(string_list *words, const char *text, clml_error *error);

static clml_status load_words(const reader *in, const char *path, word_list_parser *parse,
                              string_list *words)
{
    g_autoptr(clml_bytes) text = NULL;
    TRY(text_load((input_source){.path = path, .max_bytes = in->options.max_bytes},
                  in->options.encoding, &text, in->error));
    return error_in_file(path, parse(words, (const char *)text->data, in->error), in->error);
}

/* Checks the options against the format, and reads the stop lists and the vocabulary. */
static clml_status prepare(reader *in)
{
    const clml_corpus_options *options = &in->options;
    const bool is_bag = format_has_word_numbers(options->format);
    const char *format = clml_corpus_format_name(options->format);
    if (is_bag && (options->text_columns.count || options->keep_columns.count ||
                   options->id_column || options->label_column)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "the format %s has no columns", format);
    }
    if (options->format != CLML_CORPUS_CSV && has_csv_option(options)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "a delimiter or header goes with csv, but the format is %s (--format)", format);
    }
    if (options->format != CLML_CORPUS_MM && options->documents_rows != CLML_CHOICE_DEFAULT) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "documents are rows or columns only in mm, but the format is %s", format);
    }
    if (!is_bag && options->vocabulary_path) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "a vocabulary file goes with uci, ldac or mm, but the format is %s", format);
    }
    in->corpus->info.format = options->format;
    TRY(options->model ? CLML_OK : preprocessing_choose(in));
    for (size_t i = 0; !options->model && i < options->stop_paths.count; i++) {
        TRY(load_words(in, options->stop_paths.items[i], stop_list_parse,
                       &in->settings.stop_words));
    }
    const char *path = options->vocabulary_path;
    in->has_word_names = path != NULL;
    return path ? load_words(in, path, vocabulary_parse, &in->corpus->vocabulary) : CLML_OK;
}

/* A number names a column of a table without a header, and so is no sign of one. */
static clml_status add_likely_names(string_list *likely, clml_names names, clml_error *error)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (name && !column_name_is_number(name)) {
            TRY(strings_add_text(likely, name, error));
        }
    }
    return CLML_OK;
}

clml_status reader_add_trained_names(const reader *in, string_list *likely)
{
    for (size_t i = 0; i < strings_count(&in->settings.text_columns); i++) {
        const char *name = strings_get(&in->settings.text_columns, i);
        TRY(add_likely_names(likely, (clml_names){&name, 1}, in->error));
    }
    return CLML_OK;
}

clml_status reader_advance(reader *in, size_t thread, uint64_t done, clml_error *error)
{
    if (thread != 0) {
        return CLML_OK;
    }
    const uint64_t size = in->text ? text_reader_size_hint(in->text) : in->input_size;
    in->reported = MAX(in->reported, MIN(done, size));
    return progress_report(in->options.progress, in->options.progress_user,
                           (clml_progress){in->reported, MAX(size, in->reported)}, error);
}

/* What stays open while a corpus is read. */
typedef struct open_input {
    input_file file;
    string_list likely_names; /* Of columns. */
    row_source *rows;         /* NULL for a bag of words. */
} open_input;

static clml_status list_likely_names(const reader *in, string_list *likely)
{
    const clml_corpus_options *options = &in->options;
    const char *const usual[] = {"text", "id", options->id_column, options->label_column,
                                 in->trained_label};
    TRY(add_likely_names(likely, (clml_names){usual, COUNT_OF(usual)}, in->error));
    TRY(add_likely_names(likely, options->text_columns, in->error));
    TRY(add_likely_names(likely, options->keep_columns, in->error));
    return reader_add_trained_names(in, likely);
}

/* Reads a bag of words, or opens the rows of a text. */
static clml_status start_format(reader *in, open_input *input)
{
    const clml_corpus_format format = in->options.format;
    if (format_has_word_numbers(format)) {
        return bags_read(in);
    }
    if (format == CLML_CORPUS_ARFF) {
        return arff_rows_open(in, &input->rows);
    }
    if (format != CLML_CORPUS_CSV && format != CLML_CORPUS_JSONL) {
        return text_rows_open(in, &input->rows);
    }
    TRY(list_likely_names(in, &input->likely_names));
    return (format == CLML_CORPUS_CSV ? csv_rows_open : jsonl_open)(in, &input->likely_names,
                                                                    &input->rows);
}

/* A pipe's whole text stays in memory, so ranks, which hold only their shards, need a file. */
static clml_status open_text(reader *in, input_source from, input_file *file)
{
    const bool is_shared = from.path && in->ranks.count > 1;
    if (is_shared && g_file_test(from.path, G_FILE_TEST_EXISTS) &&
        !g_file_test(from.path, G_FILE_TEST_IS_REGULAR)) {
        return FAIL(in->error, CLML_ERROR_IO,
                    "it must be read more than once, so it has to be a regular file");
    }
    from.max_bytes = in->options.max_bytes;
    TRY(input_open(file, from, in->error));
    TRY(text_reader_open(file, in->options.encoding, &in->text, in->error));
    in->input_size = in->ranks.count > 1 ? text_reader_size(in->text) : 0;
    return in->options.format == CLML_CORPUS_AUTO
               ? text_reader_check(in->text, sniff_format(in, from.path), in->error)
               : CLML_OK;
}

static clml_status start_file(reader *in, input_source from, open_input *input)
{
    TRY(error_in_file(from.path, open_text(in, from, &input->file), in->error));
    TRY(prepare(in));
    return error_in_file(from.path, text_reader_check(in->text, start_format(in, input), in->error),
                         in->error);
}

static clml_status start_stream(reader *in, open_input *input)
{
    clml_corpus_options *options = &in->options;
    if ((options->format != CLML_CORPUS_AUTO && options->format != CLML_CORPUS_CSV) ||
        options->delimiter || options->header == CLML_CHOICE_NO || in->ranks.count > 1) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "a format, a delimiter, a header and ranks go with files, not Arrow");
    }
    options->format = CLML_CORPUS_CSV;
    TRY(prepare(in));
    return arrow_rows_open(in, &input->rows);
}

/* What each rank does alone. */
static clml_status start_input(reader *in, input_source from, open_input *input)
{
    TRY(in->options.model ? preprocessing_restore(in) : CLML_OK);
    if (in->stream) {
        return start_stream(in, input);
    }
    clml_corpus_format *format = &in->options.format;
    in->is_format_inferred = *format == CLML_CORPUS_AUTO;
    if (in->is_format_inferred && from.path && g_file_test(from.path, G_FILE_TEST_IS_DIR)) {
        *format = CLML_CORPUS_FOLDER;
    }
    if (*format != CLML_CORPUS_FOLDER) {
        return start_file(in, from, input);
    }
    if (!from.path) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "the format folder needs a path");
    }
    TRY(prepare(in));
    return folder_open(in, from.path, &input->rows);
}

static clml_status read_input(reader *in, input_source from, open_input *input)
{
    TRY(ranks_share_failure(&in->ranks, start_input(in, from, input), in->error));
    TRY(ranks_check_same(&in->ranks, in->input_size, "the size of the corpus", in->error));
    /* A folder's messages name its files. */
    const char *path = in->text ? from.path : NULL;
    return input->rows ? error_in_file(path, columns_read(in, input->rows), in->error) : CLML_OK;
}

static clml_status read_documents(reader *in, input_source from)
{
    open_input input = {0};
    const clml_status status = read_input(in, from, &input);
    if (input.rows) {
        input.rows->destroy(input.rows);
    }
    strings_free(&input.likely_names);
    g_clear_pointer(&in->text, text_reader_free);
    input_close(&input.file);
    return status;
}

static clml_status read_source(reader *in, input_source from)
{
    in->trained_label =
        in->ranks.count == 1 ? clml_lda_model_label_column(in->options.model) : NULL;
    in->options.keep_removed_words |=
        in->options.label_column || clml_lda_model_held_out(in->options.model);
    g_autoptr(clml_lda_model) outline = NULL;
    TRY(lda_broadcast_metadata(&in->ranks, in->options.model, &outline, in->error));
    in->options.model = outline;
    TRY(read_documents(in, from));
    TRY(ranks_check_same(&in->ranks, strings_count(&in->corpus->vocabulary),
                         "the size of the vocabulary", in->error));
    const bool has_forms = in->settings.has_forms && !format_has_word_numbers(in->options.format);
    TRY(error_in_file(from.path, (has_forms ? words_from_forms : filter_apply)(in), in->error));
    return preprocessing_store(&in->settings, &in->corpus->tokenizer, in->error);
}

static clml_status load(input_source from, struct ArrowArrayStream *stream,
                        const clml_corpus_options *options, clml_corpus **out, clml_error *error)
{
    reader in = {.options = CLML_CORPUS_OPTIONS_INIT, .stream = stream, .error = error};
    TRY(options_read(&in.options, options, "clml_corpus_options", error));
    TRY(check_options(&in.options, error));
    TRY(ranks_read(in.options.ranks, &in.ranks, error));
    in.corpus = calloc(1, sizeof *in.corpus);
    if (!in.corpus) {
        return FAIL_MEMORY(error, "the corpus");
    }
    in.corpus->thread_limit = in.options.threads;
    const clml_status status = read_source(&in, from);
    preprocessing_free(&in.settings);
    return corpus_hand_over(in.corpus, status, out, error);
}

clml_status clml_corpus_load(const char *path, const clml_corpus_options *options,
                             clml_corpus **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return load((input_source){.path = path}, NULL, options, out, error);
}

clml_status clml_corpus_decode(const void *data, size_t size, const clml_corpus_options *options,
                               clml_corpus **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    return load((input_source){.data = data, .size = size}, NULL, options, out, error);
}

clml_status clml_corpus_read_arrow(struct ArrowArrayStream *stream,
                                   const clml_corpus_options *options, clml_corpus **out,
                                   clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(stream, error);
    return load((input_source){0}, stream, options, out, error);
}
