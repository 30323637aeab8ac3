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

typedef struct destination {
    FILE *stream;
    clml_output *output; /* One of the three is not NULL. */
    GString *text;
} destination;

static void put(const destination *to, const char *text, size_t bytes)
{
    if (to->output) {
        clml_output_write_text(to->output, text, bytes);
    } else if (to->text) {
        g_string_append_len(to->text, text, (gssize)bytes);
    } else {
        fwrite(text, 1, bytes, to->stream);
    }
}

/* Jansson leaves DEL and the C1 controls in strings as they are. With JSON's own escapes for them,
 * the same line suits a terminal and a parser. A piece is whole characters. */
static int write_piece(const char *text, size_t bytes, void *to)
{
    const char *const end = text + bytes;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        if ((unsigned char)*at > '~' && g_unichar_iscntrl(g_utf8_get_char(at))) {
            char escape[sizeof "\\u0000"];
            g_snprintf(escape, sizeof escape, "\\u%04X", g_utf8_get_char(at));
            put(to, text, (size_t)(at - text));
            put(to, escape, strlen(escape));
            text = g_utf8_next_char(at);
        }
    }
    put(to, text, (size_t)(end - text));
    return 0;
}

static void write_line(destination to, json_t *value, size_t flags)
{
    json_dump_callback(value, write_piece, &to, flags);
    put(&to, "\n", 1);
    json_decref(value);
}

void json_line_print(FILE *stream, json_t *object)
{
    write_line((destination){.stream = stream}, object, JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
}

void json_line_append(GString *text, json_t *object)
{
    write_line((destination){.text = text}, object, JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
}

void json_line_write(clml_output *output, json_t *value)
{
    write_line((destination){.output = output}, value,
               JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
}
