#include "text/arrow_table.h"

#include <jansson.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"

enum {
    CHUNK_ROWS = 1024,
    ROUND_CHUNKS = 8, /* For each thread, since the threads start anew in each round. */
    CHUNK_CELLS = 1 << 17,
};

static const char PURPOSE[] = "the table";

/* Rows of one batch. */
typedef struct chunk {
    size_t batch;
    size_t first;
    size_t count;
    size_t rows_before; /* In the table. */
} chunk;

static clml_status fail_stream(arrow_stream *stream, int code, clml_error *error)
{
    const char *message = stream->get_last_error(stream);
    return FAIL(error, CLML_ERROR_IO, "the Arrow stream failed: %s",
                message ? message : g_strerror(code));
}

static int32_t take_count(const char **at)
{
    int32_t count;
    memcpy(&count, *at, sizeof count);
    *at += sizeof count;
    return count;
}

static text_span take_text(const char **at)
{
    const int32_t length = take_count(at);
    *at += length;
    return (text_span){*at - length, *at};
}

/* What pandas says of its frame, or NULL. */
static json_t *load_pandas_notes(const char *metadata)
{
    for (int32_t left = metadata ? take_count(&metadata) : 0; left > 0; left--) {
        const text_span key = take_text(&metadata);
        const text_span value = take_text(&metadata);
        if (span_equal(key, span_of("pandas"))) {
            return json_loadb(value.start, span_length(value), 0, NULL);
        }
    }
    return NULL;
}

static clml_status add_column(arrow_table *from, const arrow_schema *field, size_t child,
                              const json_t *index_names, clml_error *error)
{
    const char *name = field->name ? field->name : "";
    if (g_str_has_prefix(name, "__index_level_")) {
        return CLML_OK;
    }
    if (!g_utf8_validate(name, -1, NULL)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the name of column %zu is not UTF-8", child + 1);
    }
    arrow_column column = {.child = child, .type = arrow_type_of(field->format)};
    if (field->dictionary) {
        column.key = column.type;
        column.type =
            arrow_type_of(field->dictionary->dictionary ? "+" : field->dictionary->format);
    }
    column.is_text = field->dictionary || column.type.kind >= ARROW_STRING;
    for (size_t i = 0; i < json_array_size(index_names); i++) {
        column.is_index |= g_strcmp0(json_string_value(json_array_get(index_names, i)), name) == 0;
    }
    TRY(strings_add_span(&from->names, name_trim(name), error));
    return array_add(&from->columns, &column, 1, sizeof column) ? CLML_OK
                                                                : FAIL_MEMORY(error, PURPOSE);
}

static clml_status add_columns(arrow_table *from, const arrow_schema *schema, clml_error *error)
{
    from->is_one_array = strcmp(schema->format, "+s") != 0;
    if (from->is_one_array) {
        return add_column(from, schema, 0, NULL, error);
    }
    json_auto_t *notes = load_pandas_notes(schema->metadata);
    for (size_t c = 0; c < (size_t)schema->n_children; c++) {
        TRY(add_column(from, schema->children[c], c, json_object_get(notes, "index_columns"),
                       error));
    }
    return CLML_OK;
}

static clml_status add_batch(arrow_table *from, arrow_array *batch, size_t most_rows,
                             clml_error *error)
{
    if (!array_add(&from->batches, batch, 1, sizeof *batch)) {
        batch->release(batch);
        return FAIL_MEMORY(error, PURPOSE);
    }
    const size_t rows = (size_t)batch->length;
    if (rows > most_rows - from->row_count) {
        return FAIL(error, CLML_ERROR_LIMIT, "the table has more than %zu rows", most_rows);
    }
    const size_t step = CLAMP(CHUNK_CELLS / from->columns.count, 1, CHUNK_ROWS);
    for (size_t first = 0; first < rows; first += step) {
        const chunk part = {from->batches.count - 1, first, size_min(step, rows - first),
                            from->row_count};
        TRY(array_add(&from->chunks, &part, 1, sizeof part) ? CLML_OK
                                                            : FAIL_MEMORY(error, PURPOSE));
        from->row_count += part.count;
    }
    return CLML_OK;
}

clml_status arrow_table_read(arrow_stream *stream, size_t most_rows, arrow_table *from,
                             clml_error *error)
{
    if (!stream->release) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the Arrow stream has been released");
    }
    arrow_schema schema;
    int code = stream->get_schema(stream, &schema);
    TRY(code ? fail_stream(stream, code, error) : CLML_OK);
    const clml_status status = add_columns(from, &schema, error);
    schema.release(&schema);
    TRY(status);
    if (from->columns.count == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the table has no columns");
    }
    arrow_array batch;
    while ((code = stream->get_next(stream, &batch)) == 0 && batch.release) {
        TRY(add_batch(from, &batch, most_rows, error));
    }
    return code ? fail_stream(stream, code, error) : CLML_OK;
}

void arrow_table_free(arrow_table *from)
{
    for (size_t b = 0; b < from->batches.count; b++) {
        arrow_array *batch = (arrow_array *)from->batches.items + b;
        batch->release(batch);
    }
    strings_free(&from->names);
    array_free(&from->columns);
    array_free(&from->batches);
    array_free(&from->chunks);
}

clml_status arrow_table_check_column(const arrow_table *from, size_t column, const char *advice,
                                     clml_error *error)
{
    return arrow_table_column(from, column)->type.kind == ARROW_UNREADABLE
               ? FAIL(error, CLML_ERROR_UNSUPPORTED,
                      "column '%s' has a nested, binary or unknown type; %s",
                      strings_get(&from->names, column), advice)
               : CLML_OK;
}

static text_span find_cell(const arrow_table *from, const arrow_column *column,
                           const arrow_array *values, int64_t index, char buffer[NUMBER_BYTES])
{
    if (!from->is_one_array) {
        if (arrow_is_null(values, index)) {
            return span_of("");
        }
        index += values->offset;
        values = values->children[column->child];
    }
    if (column->key.bytes == 0) {
        return arrow_cell(column->type, values, index, buffer);
    }
    return arrow_is_null(values, index)
               ? span_of("")
               : arrow_cell(column->type, values->dictionary,
                            arrow_integer(column->key, values, index), buffer);
}

typedef struct scan {
    const arrow_table *from;
    const bool *is_wanted;
    const table_visitor *visitor;
    const chunk *chunks; /* Of this round. */
    size_t count;
    size_t threads;
    table *sheets; /* For each thread. They borrow the names. */
} scan;

static clml_status add_row(const scan *job, const chunk *part, size_t row, table *sheet,
                           clml_error *error)
{
    const arrow_table *from = job->from;
    const arrow_array *batch = (const arrow_array *)from->batches.items + part->batch;
    const size_t line = part->rows_before + row + 1;
    TRY(table_start_row(sheet, line, error));
    for (size_t c = 0; c < from->columns.count; c++) {
        const arrow_column *column = arrow_table_column(from, c);
        char buffer[NUMBER_BYTES];
        const text_span cell =
            !job->is_wanted || job->is_wanted[c]
                ? find_cell(from, column, batch, (int64_t)(part->first + row), buffer)
                : span_of("");
        if (column->is_text && span_find_invalid(cell) != cell.end) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "row %zu, column '%s': the text has a NUL or is not UTF-8", line,
                        strings_get(&from->names, c));
        }
        TRY(table_add_typed_cell(sheet, cell, column->is_text, error));
    }
    return CLML_OK;
}

static clml_status visit_chunks(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const scan *job = user;
    table sheet = job->sheets[task]; /* So that threads write to no common cache line. */
    clml_status status = CLML_OK;
    const size_t end = (task + 1) * job->count / job->threads;
    for (size_t c = task * job->count / job->threads; c < end && status == CLML_OK; c++) {
        table_drop_rows(&sheet);
        sheet.quoted.count = 0;
        for (size_t row = 0; row < job->chunks[c].count && status == CLML_OK; row++) {
            status = add_row(job, &job->chunks[c], row, &sheet, error);
        }
        status = status == CLML_OK ? table_pad(&sheet, error) : status;
        if (status == CLML_OK) {
            status = job->visitor->rows(&sheet, &(text_block){.thread = task}, job->visitor->user,
                                        error);
        }
    }
    job->sheets[task] = sheet;
    return status;
}

static clml_status run_rounds(scan *job, clml_error *error)
{
    const array *chunks = &job->from->chunks;
    for (size_t first = 0; first < chunks->count; first += job->count) {
        job->chunks = (const chunk *)chunks->items + first;
        job->count = size_min(job->threads * ROUND_CHUNKS, chunks->count - first);
        job->threads = size_min(job->threads, job->count);
        TRY(parallel_try(job->threads, job->threads, visit_chunks, job, error));
        for (size_t task = 0; task < job->threads; task++) {
            const chunk *last = &job->chunks[(task + 1) * job->count / job->threads - 1];
            const text_block block = {.thread = task, .offset = last->rows_before + last->count};
            TRY(job->visitor->collect(&block, job->visitor->user, error));
        }
    }
    return CLML_OK;
}

size_t arrow_table_threads(const arrow_table *from, size_t thread_limit)
{
    return size_max(parallel_threads(from->chunks.count, thread_limit), 1);
}

clml_status arrow_table_scan(const arrow_table *from, const bool *is_wanted,
                             const table_visitor *visitor, clml_error *error)
{
    const size_t threads = arrow_table_threads(from, visitor->thread_limit);
    table *sheets = calloc(threads, sizeof *sheets);
    if (!sheets) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t t = 0; t < threads; t++) {
        sheets[t] = (table){.names = from->names, .is_typed = true};
    }
    scan job = {from, is_wanted, visitor, .threads = threads, .sheets = sheets};
    const clml_status status = run_rounds(&job, error);
    for (size_t t = 0; t < threads; t++) {
        sheets[t].names = (string_list){0};
        table_free(&sheets[t]);
    }
    free(sheets);
    return status;
}
