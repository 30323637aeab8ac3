#include "mlp/io/writer.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/file.h"

/* Room for `length` bytes and a NUL, which the next text overwrites. */
static char *reserve(writer *out, size_t length)
{
    char *room = out->is_out_of_memory ? NULL : array_extend(&out->text, size_add(length, 1), 1);
    out->is_out_of_memory = !room;
    out->text.count -= room != NULL;
    return room;
}

void writer_put(writer *out, const char *text)
{
    const size_t length = strlen(text);
    char *room = reserve(out, length);
    if (room) {
        memcpy(room, text, length + 1);
    }
}

void writer_format(writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = reserve(out, length);
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, length + 1, format, arguments);
        va_end(arguments);
    }
}

void writer_float(writer *out, const char *before, float value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    writer_put(out, before);
    writer_put(out, g_ascii_formatd(number, sizeof number, "%.8e", value));
}

void writer_double(writer *out, const char *before, double value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.15g", value);
    if (g_ascii_strtod(number, NULL) != value) {
        g_ascii_dtostr(number, sizeof number, value);
    }
    writer_put(out, before);
    writer_put(out, number);
}

void writer_quoted(writer *out, const char *text, bool for_c)
{
    writer_put(out, "\"");
    for (const char *at = text; *at;) {
        const gunichar character = g_utf8_get_char(at);
        const char *next = g_utf8_next_char(at);
        if (*at == '"' || *at == '\\' || (for_c && *at == '?')) {
            writer_put(out, "\\");
        }
        const bool is_plain = for_c ? g_ascii_isprint(*at) : !g_unichar_iscntrl(character);
        for (; at < next && *at; at++) {
            writer_format(out, is_plain ? "%c" : "\\%03o", (unsigned char)*at);
        }
    }
    writer_put(out, "\"");
}

clml_status writer_finish(writer *out, clml_bytes **bytes, clml_error *error)
{
    writer_put(out, "");
    if (out->is_out_of_memory) {
        free(out->text.items);
        return FAIL_MEMORY(error, "the export");
    }
    return bytes_adopt(out->text.items, out->text.count, bytes, error);
}
