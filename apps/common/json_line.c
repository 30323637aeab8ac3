#include "common/json_line.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_line_text(const char *text)
{
    if (!text) {
        return json_null();
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_line_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

void json_line_set_file(json_t *object, const char *key, const char *path)
{
    json_object_set_new(object, key, json_line_text(path));
    if (!g_utf8_validate(path, -1, NULL)) {
        g_autofree char *exact = g_base64_encode((const guchar *)path, strlen(path));
        g_autofree char *exact_key = g_strconcat(key, "_base64", NULL);
        json_object_set_new(object, exact_key, json_string(exact));
    }
}

static void write_line(clml_output *output, json_t *value, int digits)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
    clml_output_put_escaped(output, text, CLML_ESCAPE_JSON);
    clml_output_put(output, "\n");
    free(text);
    json_decref(value);
}

void json_line_write(clml_output *output, json_t *value)
{
    write_line(output, value, DBL_DIG);
}

void json_line_append(GString *text, json_t *object)
{
    clml_output *memory = NULL;
    clml_bytes *line = NULL;
    clml_error error;
    clml_output_create_memory(0, &memory, NULL);
    write_line(memory, object, FLT_DECIMAL_DIG);
    if (clml_output_take_bytes(memory, &line, &error) != CLML_OK) {
        g_error("%s", error.message); /* As GString does when memory runs out. */
    }
    g_string_append_len(text, (const char *)line->data, (gssize)line->size);
    clml_bytes_free(line);
    clml_output_destroy(memory);
}

void json_line_print(FILE *stream, json_t *object)
{
    g_autoptr(GString) line = g_string_new(NULL);
    json_line_append(line, object);
    fputs(line->str, stream);
}
