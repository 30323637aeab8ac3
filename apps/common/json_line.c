#include "common/json_line.h"

#include <float.h>
#include <glib.h>
#include <math.h>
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

void json_line_print(FILE *stream, json_t *object)
{
    json_dumpf(object, stream, JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    fputc('\n', stream);
    json_decref(object);
}

static int write_piece(const char *text, size_t bytes, void *file)
{
    text_write(file, text, bytes);
    return 0;
}

void json_line_write(text_file *file, json_t *value)
{
    json_dump_callback(value, write_piece, file, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    text_put(file, "\n");
    json_decref(value);
}
