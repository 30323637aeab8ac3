/* JSON objects as rows. A first pass finds the columns, since any object may bring a new one. */
#include <stdio.h>

#include "core/error.h"
#include "text/arrow_cell.h"
#include "text/json_reader.h"
#include "text/named_table.h"

enum {
    LONGEST_NAME = 1024
};

/* The first pass has `found`, and the later ones `batch`. */
typedef struct walk {
    const named_table *from;
    named_table *found;
    row_batch *batch;
    clml_error *error;
    char name[LONGEST_NAME];
} walk;

static clml_status note_column(named_table *found, text_span name, const json_t *value,
                               clml_error *error)
{
    uint32_t column = word_table_find(&found->keys, name);
    if (column == NO_WORD) {
        column = (uint32_t)found->columns.count;
        TRY(named_table_add_column(found, name, error));
        TRY(word_table_add(&found->keys, name, column, error));
    }
    if (json_is_number(value)) {
        named_table_column(found, column)->type = TYPE_POINTED;
    }
    return CLML_OK;
}

static clml_status put_cell(const walk *at, text_span name, const json_t *value)
{
    const uint32_t column = word_table_find(&at->from->keys, name);
    if (column == NO_WORD) {
        return FAIL(at->error, CLML_ERROR_IO, "the file changed while it was read");
    }
    if (batch_has_cell(at->batch, column)) {
        return FAIL(at->error, CLML_ERROR_MALFORMED, "two fields are named '%s'", at->name);
    }
    char buffer[NUMBER_BYTES];
    g_autofree char *list = NULL;
    text_span cell = span_of(json_is_true(value) ? "True" : json_is_false(value) ? "False" : "");
    if (json_is_string(value)) {
        cell = span_of(json_string_value(value));
    } else if (json_is_real(value)) {
        cell = (text_span){buffer, cell_put_real(buffer, json_real_value(value), false)};
    } else if (json_is_integer(value)) {
        snprintf(buffer, sizeof buffer, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        cell = span_of(buffer);
    } else if (json_is_array(value)) {
        list = json_dumps(value, 0);
        TRY(list ? CLML_OK : FAIL_MEMORY(at->error, "a field"));
        cell = span_of(list);
    }
    return batch_set_cell(at->batch, column, cell, json_is_string(value), at->error);
}

static bool lists_numbers(const json_t *value)
{
    bool is_so = json_is_array(value);
    for (size_t i = 0; is_so && i < json_array_size(value); i++) {
        is_so = json_is_number(json_array_get(value, i)) || json_is_null(json_array_get(value, i));
    }
    return is_so;
}

/* The value's name is the first `length` bytes of at->name, and then `key`. Each level adds a
 * byte, so LONGEST_NAME bounds the depth. */
static clml_status take_field(walk *at, size_t length, const char *key, // NOLINT(misc-no-recursion)
                              json_t *value)
{
    if (length + strlen(key) + 1 >= LONGEST_NAME) {
        return FAIL(at->error, CLML_ERROR_LIMIT, "a field's name is over %d bytes", LONGEST_NAME);
    }
    char *end = g_stpcpy(at->name + length, key);
    if (!json_is_object(value) && !lists_numbers(value)) {
        const text_span name = {at->name, end};
        return at->found ? note_column(at->found, name, value, at->error)
                         : put_cell(at, name, value);
    }
    *end++ = '.';
    for (void *field = json_object_iter(value); field;
         field = json_object_iter_next(value, field)) {
        TRY(take_field(at, (size_t)(end - at->name), json_object_iter_key(field),
                       json_object_iter_value(field)));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        char place[INTEGER_BYTES];
        *format_integer(place, i + 1) = '\0';
        TRY(take_field(at, (size_t)(end - at->name), place, json_array_get(value, i)));
    }
    return CLML_OK;
}

static clml_status take_object(walk *at, json_t *object)
{
    if (!json_is_object(object)) {
        return FAIL(at->error, CLML_ERROR_MALFORMED, "expected a JSON object for each row");
    }
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        TRY(take_field(at, 0, json_object_iter_key(field), json_object_iter_value(field)));
    }
    return CLML_OK;
}

static clml_status walk_objects(walk *at)
{
    json_reader values = {.lines = at->from->rows};
    g_auto(array) text = {0};
    bool is_one_table = false;
    for (size_t count = 0;; count++, text.count = 0) {
        json_piece piece;
        TRY(json_reader_next(&values, &text, &piece, at->error));
        if (piece.line == 0) {
            return is_one_table ? FAIL_ONE_OBJECT(at->error, "row") : CLML_OK;
        }
        json_auto_t *object = NULL;
        TRY(json_piece_parse(&text, &piece, &object, at->error));
        is_one_table =
            count == 0 && !piece.is_in_array && json_holds_table(object, &(string_list){0});
        const clml_status status = take_object(at, object);
        if (status != CLML_OK) {
            error_prefix(at->error, "line %zu", piece.line);
            return status;
        }
        if (at->found) {
            at->found->row_count++;
        } else {
            TRY(batch_end_row(at->batch, piece.line, piece.offset, at->error));
        }
    }
}

static clml_status add_rows(const named_table *from, row_batch *batch, clml_error *error)
{
    return walk_objects(&(walk){.from = from, .batch = batch, .error = error});
}

clml_status json_table_open(text_lines lines, named_table *from, clml_error *error)
{
    from->rows = lines;
    from->add_rows = add_rows;
    TRY(walk_objects(&(walk){.from = from, .found = from, .error = error}));
    return from->columns.count ? CLML_OK : FAIL(error, CLML_ERROR_MALFORMED, "there are no fields");
}
