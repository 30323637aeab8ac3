/* JSON Lines, or a JSON array, as a table. A null or missing field is an empty cell. */
#include <stdlib.h>

#include "core/error.h"
#include "lda/io/json_reader.h"
#include "lda/io/reader.h"

enum {
    MAX_COLUMNS = 256, /* From the first SAMPLE_ROWS objects. Requested fields come on top. */
    REAL_DIGITS = 15,
};

/* Sets `object` to NULL at the end. A string in an array stands for an object with that text. */
static clml_status next_object(json_reader *values, json_t **object, clml_error *error)
{
    TRY(json_reader_next(values, object, error));
    json_t *value = *object;
    if (!value || json_is_object(value)) {
        return CLML_OK;
    }
    if (values->is_in_array && (json_is_string(value) || json_is_null(value))) {
        *object = json_pack("{so}", "text", value);
        return *object ? CLML_OK : FAIL_MEMORY(error, "a JSON value");
    }
    return FAIL(error, CLML_ERROR_MALFORMED,
                "line %zu: expected a JSON object for each document, or one array of strings",
                values->line);
}

/* Finds a field whose key is `name` in another spelling, and no column of `sheet` (or NULL). */
static json_t *find_respelled(json_t *object, const char *name, const table *sheet)
{
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (strcmp(key, name) != 0 && names_equal(key, name) &&
            !(sheet && strings_contain(&sheet->names, key))) {
            return json_object_iter_value(field);
        }
    }
    return NULL;
}

/* Spellings of a key are one column, unless an object has several of them. */
static bool needs_column(json_t *object, const char *key, const table *sheet)
{
    return !strings_contain(&sheet->names, key) &&
           (!names_contain(&sheet->names, key) ||
            (table_width(sheet) < MAX_COLUMNS && find_respelled(object, key, NULL)));
}

static clml_status add_columns(json_t *object, const string_list *asked, bool takes_all,
                               table *sheet, clml_error *error)
{
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (((takes_all && table_width(sheet) < MAX_COLUMNS) || names_contain(asked, key)) &&
            needs_column(object, key, sheet)) {
            TRY(strings_add_text(&sheet->names, key, error));
        }
    }
    return CLML_OK;
}

static int append_bytes(const char *bytes, size_t size, void *cell)
{
    return array_add(cell, bytes, size, 1) ? 0 : -1;
}

/* Nonzero if memory is out. */
static int append_value(const json_t *value, array *cell)
{
    if (json_is_string(value)) {
        return append_bytes(json_string_value(value), json_string_length(value), cell);
    }
    if (!value || json_is_null(value)) {
        return 0;
    }
    return json_dump_callback(value, append_bytes, cell,
                              JSON_ENCODE_ANY | JSON_REAL_PRECISION(REAL_DIGITS));
}

/* A list, as of tokens or of paragraphs, is joined by spaces. */
static clml_status add_cell(const json_t *value, table *sheet, clml_error *error)
{
    g_auto(array) cell = {0};
    int failed = json_is_array(value) ? 0 : append_value(value, &cell);
    for (size_t i = 0; !failed && i < json_array_size(value); i++) {
        failed = append_bytes(" ", i > 0, &cell) || append_value(json_array_get(value, i), &cell);
    }
    return failed ? FAIL_MEMORY(error, "a field")
                  : strings_add(&sheet->cells, cell.items ? cell.items : "", cell.count, error);
}

static clml_status add_object(json_t *object, size_t line, table *sheet, clml_error *error)
{
    TRY(table_start_row(sheet, line, error));
    for (size_t c = 0; c < table_width(sheet); c++) {
        const char *name = strings_get(&sheet->names, c);
        const json_t *value = json_object_get(object, name);
        TRY(add_cell(value ? value : find_respelled(object, name, sheet), sheet, error));
    }
    return CLML_OK;
}

/* Whether one object seems to hold all documents. It then lacks the text field, and has either a
 * list of several objects or lists, or nested values and no string. */
static bool holds_table(json_t *object, const string_list *asked)
{
    bool has_rows = false;
    bool has_text = false;
    bool is_nested = false;
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        const json_t *value = json_object_iter_value(field);
        const json_t *item = json_array_get(value, 0);
        if ((json_is_string(value) || json_is_string(item)) && names_contain(asked, key) &&
            !names_equal(key, "id")) {
            return false;
        }
        const bool is_list = json_is_object(item) || json_is_array(item);
        has_rows |= is_list && json_array_size(value) > 1;
        has_text |= json_is_string(value);
        is_nested |= is_list || json_is_object(value);
    }
    return has_rows || (is_nested && !has_text);
}

/* Rows stop being added once a column appears that earlier rows lack; `is_whole` is then false. */
static clml_status read_objects(json_reader *values, text_range wanted, const string_list *asked,
                                table *sheet, bool *is_whole, clml_error *error)
{
    *is_whole = true;
    bool is_one_table = false;
    for (size_t count = 0;; count++) {
        json_auto_t *object = NULL;
        TRY(next_object(values, &object, error));
        if (!object && is_one_table) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "one JSON object holds the whole table, but each document needs an object "
                        "of its own; `jq .KEY FILE` takes a list of them out, and pandas writes "
                        "one with to_json(orient='records')");
        }
        if (!object) {
            return CLML_OK;
        }
        is_one_table = count == 0 && !values->is_in_array && holds_table(object, asked);
        const size_t width = table_width(sheet);
        TRY(add_columns(object, asked, count < SAMPLE_ROWS, sheet, error));
        *is_whole &= count == 0 || table_width(sheet) == width;
        if (*is_whole && range_has(wanted, values->offset)) {
            TRY(add_object(object, values->line, sheet, error));
        }
    }
}

clml_status jsonl_read(const reader *in, const string_list *names, table *sheet)
{
    clml_error *error = in->error;
    const text_range wanted = shard_range(in, text_reader_size(in->text));
    for (bool is_whole = false; !is_whole;) {
        table_drop_rows(sheet);
        json_reader values = {.lines.reader = in->text};
        const clml_status status = read_objects(&values, wanted, names, sheet, &is_whole, error);
        free(values.text.items);
        TRY(status);
    }
    return table_width(sheet) ? CLML_OK : FAIL(error, CLML_ERROR_MALFORMED, "there are no fields");
}
