#include "lda/shares.h"

#include <unistd.h>

#include "common/csv_writer.h"
#include "common/json_line.h"
#include "common/stream.h"
#include "lda/feed.h"

enum {
    BLOCK_SHARES = 1 << 20,
    SHARE_DIGITS = 9,
};

static bool fill_block(const job *work, size_t first, size_t count, double *shares,
                       clml_error *error)
{
    if (work->are_shares_new) {
        return clml_lda_infer(work->model, work->corpus, first, count, &work->given->inference,
                              shares, error) == CLML_OK;
    }
    const size_t topics = clml_lda_model_get_info(work->model)->topic_count;
    for (size_t i = 0; i < count; i++) {
        if (clml_lda_model_document_shares(work->model, first + i, shares + i * topics, error) !=
            CLML_OK) {
            return false;
        }
    }
    return true;
}

static document describe(const job *work, size_t index, const double *shares)
{
    if (!work->are_shares_new) {
        const typed_options *typed = &work->given->typed;
        const bool is_renamed = typed->command == COMMAND_REPORT && typed->id_column;
        return (document){index,
                          is_renamed ? clml_corpus_id(work->corpus, index)
                                     : clml_lda_model_id(work->model, index),
                          clml_lda_model_document_length(work->model, index), shares};
    }
    const uint64_t *offsets = clml_corpus_get_info(work->corpus)->offsets;
    return (document){index, clml_corpus_id(work->corpus, index),
                      offsets[index + 1] - offsets[index], shares};
}

bool shares_visit(const job *work, document_visitor visit, void *user, clml_error *error)
{
    const clml_lda_info *info = clml_lda_model_get_info(work->model);
    const size_t total = work->are_shares_new ? clml_corpus_get_info(work->corpus)->document_count
                                              : info->document_count;
    const size_t block = BLOCK_SHARES / info->topic_count;
    const bool may_share_terminal =
        stream_is_standard(work->given->output) && isatty(STDOUT_FILENO);
    g_autofree double *shares = memory_new(BLOCK_SHARES, sizeof *shares, error);
    if (!shares) {
        return false;
    }
    for (size_t first = 0; first < total; first += block) {
        const size_t count = MIN(block, total - first);
        if (!may_share_terminal) {
            progress_show(first, total, "documents");
        }
        if (!fill_block(work, first, count, shares, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const document row = describe(work, first + i, shares + i * info->topic_count);
            visit(work, &row, user);
        }
    }
    return true;
}

static size_t top_topic(const document *row, size_t topics)
{
    size_t top = 0;
    for (size_t k = 1; k < topics; k++) {
        top = row->shares[k] > row->shares[top] ? k : top;
    }
    return top;
}

static size_t kept_columns(const job *work)
{
    return work->corpus ? clml_corpus_get_info(work->corpus)->column_count : 0;
}

typedef struct csv_output {
    csv_writer csv;
    feed cells;
} csv_output;

static void put_csv_row(const job *work, const document *row, void *user)
{
    csv_output *out = user;
    csv_writer *csv = &out->csv;
    const size_t topics = clml_lda_model_get_info(work->model)->topic_count;
    csv_put_text(csv, row->id);
    for (size_t c = 0; c < kept_columns(work); c++) {
        csv_put_text(csv, feed_take_cell(&out->cells));
    }
    csv_put_integer(csv, row->tokens);
    if (row->tokens > 0) {
        csv_put_integer(csv, top_topic(row, topics));
    } else {
        csv_put_text(csv, NULL);
    }
    for (size_t k = 0; k < topics; k++) {
        csv_put_real(csv, row->shares[k], SHARE_DIGITS);
    }
    csv_end_row(csv);
}

bool shares_write_csv(const job *work, text_file *file, clml_error *error)
{
    csv_writer csv = {.file = file, .is_unguarded = work->given->typed.no_formula_guard};
    csv_put_text(&csv, "id");
    for (size_t c = 0; c < kept_columns(work); c++) {
        csv_put_text(&csv, clml_corpus_column_name(work->corpus, c));
    }
    csv_put_text(&csv, "tokens");
    csv_put_text(&csv, "top_topic");
    for (size_t k = 0; k < clml_lda_model_get_info(work->model)->topic_count; k++) {
        g_autofree char *name = g_strdup_printf("topic_%zu", k);
        csv_put_text(&csv, name);
    }
    csv_end_row(&csv);
    csv_output out = {csv, {.corpus = work->corpus}};
    const bool is_written = shares_visit(work, put_csv_row, &out, error);
    feed_end(&out.cells);
    return is_written;
}

static void put_json_row(const job *work, const document *row, void *file)
{
    const size_t topics = clml_lda_model_get_info(work->model)->topic_count;
    json_t *columns = json_object();
    for (size_t c = 0; c < kept_columns(work); c++) {
        json_object_set_new(columns, clml_corpus_column_name(work->corpus, c),
                            json_line_text(clml_corpus_cell(work->corpus, row->index, c)));
    }
    json_t *shares = json_array();
    for (size_t k = 0; k < topics; k++) {
        json_array_append_new(shares, json_real(row->shares[k]));
    }
    json_t *top = row->tokens > 0 ? json_integer((json_int_t)top_topic(row, topics)) : json_null();
    json_line_write(file, json_pack("{so so sI so so}", "id", json_line_text(row->id), "kept",
                                    columns, "tokens", (json_int_t)row->tokens, "top_topic", top,
                                    "shares", shares));
}

bool shares_write_json(const job *work, text_file *file, clml_error *error)
{
    return shares_visit(work, put_json_row, file, error);
}
