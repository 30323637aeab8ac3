/* JSON Lines, or a JSON array, as rows. A value may span lines, and a line may hold all values. So
 * one thread at a time finds where the next values end, which is quick, and all threads parse them.
 * The columns are those of the first objects. If a later one has another field that is asked for,
 * the scan starts again. */
#include <stdlib.h>

#include "lda/io/batches.h"
#include "lda/io/json_columns.h"
#include "lda/io/rows.h"
#include "text/json_reader.h"
#include "text/text_blocks.h"

typedef struct object_batch {
    array text;   /* char */
    array values; /* json_piece */
    array cell_text;
    array cell_ends; /* size_t */
    array cells;     /* text_span */
    json_t *late;    /* A list of the objects that have a new column, or NULL. */
} object_batch;

typedef struct json_rows {
    row_source source;
    reader *in;
    const string_list *asked;
    text_range wanted; /* Of bytes. This rank has the values that start there. */
    string_list names;
    size_t threads;
    object_batch *batches;
    /* The rest is for one pass. */
    json_reader values;
    row_visitor *visitor; /* NULL only looks for columns. */
    string_list all_names;
} json_rows;

/* A string in an array stands for an object with that text. */
static clml_status parse_object(const array *text, const json_piece *piece, json_t **object,
                                clml_error *error)
{
    TRY(json_piece_parse(text, piece, object, error));
    json_t *value = *object;
    if (json_is_object(value)) {
        return CLML_OK;
    }
    if (piece->is_in_array && (json_is_string(value) || json_is_null(value))) {
        *object = json_pack("{so}", "text", value);
        return *object ? CLML_OK : FAIL_MEMORY(error, "a JSON value");
    }
    return FAIL(error, CLML_ERROR_MALFORMED,
                "line %zu: expected a JSON object for each document, or one array of strings",
                piece->line);
}

static clml_status sample_columns(json_rows *rows)
{
    clml_error *error = rows->in->error;
    json_reader values = {.lines.reader = rows->in->text};
    g_auto(array) text = {0};
    bool is_one_table = false;
    for (size_t count = 0; count < SAMPLE_ROWS; count++) {
        json_piece piece;
        text.count = 0;
        TRY(json_reader_next(&values, &text, &piece, error));
        if (piece.line == 0) {
            break;
        }
        json_auto_t *object = NULL;
        TRY(parse_object(&text, &piece, &object, error));
        is_one_table = count == 0 && !piece.is_in_array && json_holds_table(object, rows->asked);
        TRY(json_add_columns(object, rows->asked, true, &rows->names, error));
    }
    return is_one_table ? FAIL_ONE_OBJECT(error, "document") : CLML_OK;
}

static clml_status take_values(void *user, size_t thread, bool *is_last, clml_error *error)
{
    json_rows *rows = user;
    object_batch *own = &rows->batches[thread];
    own->text.count = own->values.count = 0;
    while (own->text.count < BATCH_BYTES) {
        json_piece piece;
        const clml_status status = json_reader_next(&rows->values, &own->text, &piece, error);
        TRY(text_reader_take_failure(rows->in->text, error));
        TRY(status);
        *is_last = piece.line == 0;
        if (*is_last) {
            break;
        }
        if (!array_add(&own->values, &piece, 1, sizeof piece)) {
            return FAIL_MEMORY(error, "a JSON value");
        }
    }
    return CLML_OK;
}

static bool fill_cells(const json_rows *rows, json_t *object, object_batch *own)
{
    const size_t width = strings_count(&rows->names);
    own->cell_text.count = own->cell_ends.count = own->cells.count = 0;
    size_t *ends = array_extend(&own->cell_ends, width, sizeof *ends);
    text_span *cells = array_extend(&own->cells, width, sizeof *cells);
    bool has_memory = ends && cells && array_extend(&own->cell_text, 0, 1);
    for (size_t c = 0; has_memory && c < width; c++) {
        has_memory = !rows->visitor->is_wanted[c] ||
                     json_append_cell(object, &rows->names, c, &own->cell_text);
        ends[c] = own->cell_text.count;
    }
    const char *text = own->cell_text.items;
    for (size_t c = 0; has_memory && c < width; c++) {
        cells[c] = (text_span){text + (c > 0 ? ends[c - 1] : 0), text + ends[c]};
    }
    return has_memory;
}

static clml_status visit_value(const json_rows *rows, size_t thread, const json_piece *piece,
                               clml_error *error)
{
    object_batch *own = &rows->batches[thread];
    json_auto_t *object = NULL;
    TRY(parse_object(&own->text, piece, &object, error));
    if (json_has_new_column(object, rows->asked, &rows->names)) {
        own->late = own->late ? own->late : json_array();
        return json_array_append(own->late, object) == 0 ? CLML_OK
                                                         : FAIL_MEMORY(error, "a JSON value");
    }
    if (!rows->visitor || !range_has(rows->wanted, piece->offset)) {
        return CLML_OK;
    }
    return fill_cells(rows, object, own)
               ? rows_visit_line(rows->visitor, thread, own->cells.items, piece->line, error)
               : FAIL_MEMORY(error, "a field");
}

static clml_status parse_values(void *user, size_t thread, clml_error *error)
{
    const json_rows *rows = user;
    const array *values = &rows->batches[thread].values;
    const json_piece *pieces = values->items;
    TRY(values->count > 0 ? reader_advance(rows->in, thread, pieces[0].offset, error) : CLML_OK);
    for (size_t i = 0; i < values->count; i++) {
        TRY(visit_value(rows, thread, &pieces[i], error));
    }
    return CLML_OK;
}

static clml_status collect_values(void *user, size_t thread, clml_error *error)
{
    json_rows *rows = user;
    json_auto_t *late = g_steal_pointer(&rows->batches[thread].late);
    for (size_t i = 0; i < json_array_size(late); i++) {
        TRY(json_add_columns(json_array_get(late, i), rows->asked, false, &rows->all_names, error));
    }
    return rows->visitor ? rows->visitor->collect(rows->visitor, thread, error) : CLML_OK;
}

/* `is_whole` is false if the pass has found more columns. */
static clml_status run_pass(json_rows *rows, row_visitor *visitor, bool *is_whole)
{
    clml_error *error = rows->in->error;
    rows->values = (json_reader){.lines.reader = rows->in->text};
    rows->visitor = visitor;
    strings_truncate(&rows->all_names, 0);
    TRY(strings_copy(&rows->all_names, &rows->names, error));
    TRY(visitor ? visitor->start(visitor, &rows->names, rows->threads, error) : CLML_OK);
    TRY(batches_run(&(batch_steps){take_values, parse_values, collect_values, rows}, rows->threads,
                    error));
    *is_whole = strings_count(&rows->all_names) == strings_count(&rows->names);
    strings_truncate(&rows->names, 0);
    return strings_copy(&rows->names, &rows->all_names, error);
}

static clml_status scan(row_source *source, row_visitor *visitor)
{
    for (bool is_whole = false; !is_whole;) {
        TRY(run_pass((json_rows *)source, visitor, &is_whole));
    }
    return CLML_OK;
}

static void destroy(row_source *source)
{
    json_rows *rows = (json_rows *)source;
    for (size_t thread = 0; rows->batches && thread < rows->threads; thread++) {
        object_batch *own = &rows->batches[thread];
        array_free(&own->text);
        array_free(&own->values);
        array_free(&own->cell_text);
        array_free(&own->cell_ends);
        array_free(&own->cells);
        json_decref(own->late);
    }
    strings_free(&rows->names);
    strings_free(&rows->all_names);
    free(rows->batches);
    free(rows);
}

static bool has_all(const string_list *names, clml_names wanted)
{
    for (size_t i = 0; i < wanted.count; i++) {
        if (!strings_contain(names, wanted.items[i])) {
            return false;
        }
    }
    return true;
}

/* Whether a scan can start without failing for want of a column that comes later. */
static bool has_named_columns(const json_rows *rows)
{
    const clml_corpus_options *options = &rows->in->options;
    return strings_count(&rows->names) > 0 && has_all(&rows->names, options->text_columns) &&
           has_all(&rows->names, options->keep_columns) &&
           has_all(&rows->names, (clml_names){&options->id_column, options->id_column != NULL}) &&
           has_all(&rows->names,
                   (clml_names){&options->label_column, options->label_column != NULL});
}

clml_status jsonl_open(reader *in, const string_list *names, row_source **out)
{
    const json_rows blank = {
        .source = {scan, destroy, 0, false},
        .in = in,
        .asked = names,
        .wanted = shard_range(in, in->input_size),
        .threads = text_pass_threads(in->text, in->options.threads),
    };
    json_rows *rows = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)rows;
    if (!rows || !(rows->batches = calloc(rows->threads, sizeof *rows->batches))) {
        return FAIL_MEMORY(in->error, "the reader");
    }
    TRY(sample_columns(rows));
    TRY(has_named_columns(rows) ? CLML_OK : run_pass(rows, NULL, &(bool){false}));
    return strings_count(&rows->names) > 0
               ? CLML_OK
               : FAIL(in->error, CLML_ERROR_MALFORMED, "there are no fields");
}
