#include "lda/io/json_columns.h"

#include "core/error.h"
#include "text/names.h"

enum {
    MAX_COLUMNS = 256, /* From the first SAMPLE_ROWS objects. Requested fields come on top. */
    REAL_DIGITS = 15,
};

/* Finds a field whose key is `name` in another spelling, and none of `names` (or NULL). */
static json_t *find_respelled(json_t *object, const char *name, const string_list *names)
{
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (strcmp(key, name) != 0 && names_equal(key, name) &&
            !(names && strings_contain(names, key))) {
            return json_object_iter_value(field);
        }
    }
    return NULL;
}

/* Spellings of a key are one column, unless an object has several of them. */
static bool needs_column(json_t *object, const char *key, const string_list *names)
{
    return !strings_contain(names, key) &&
           (!names_contain(names, key) ||
            (strings_count(names) < MAX_COLUMNS && find_respelled(object, key, NULL)));
}

clml_status json_add_columns(json_t *object, const string_list *asked, bool takes_all,
                             string_list *names, clml_error *error)
{
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (((takes_all && strings_count(names) < MAX_COLUMNS) || names_contain(asked, key)) &&
            needs_column(object, key, names)) {
            TRY(strings_add_text(names, key, error));
        }
    }
    return CLML_OK;
}

bool json_has_new_column(json_t *object, const string_list *asked, const string_list *names)
{
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (!strings_contain(names, key) && names_contain(asked, key) &&
            needs_column(object, key, names)) {
            return true;
        }
    }
    return false;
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
bool json_append_cell(json_t *object, const string_list *names, size_t column, array *text)
{
    const char *name = strings_get(names, column);
    const json_t *value = json_object_get(object, name);
    value = value ? value : find_respelled(object, name, names);
    int failed = json_is_array(value) ? 0 : append_value(value, text);
    for (size_t i = 0; !failed && i < json_array_size(value); i++) {
        failed = append_bytes(" ", i > 0, text) || append_value(json_array_get(value, i), text);
    }
    return !failed;
}
