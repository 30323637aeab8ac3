#include "sift/report.h"

#include <stdio_ext.h>
#include <string.h>

#include "common/json_line.h"
#include "common/message.h"

FILE *report_begin(char **text, size_t *bytes, clml_error *error)
{
    FILE *stream = open_memstream(text, bytes);
    if (stream) {
        __fsetlocking(stream, FSETLOCKING_BYCALLER); /* One thread writes it, in small pieces. */
    } else {
        failure_record(error, "out of memory");
    }
    return stream;
}

bool report_end(FILE *stream, clml_error *error)
{
    const bool has_failed = ferror(stream);
    return (fclose(stream) == 0 && !has_failed) || FAIL(error, "out of memory");
}

static json_t *keypoints_json(const clml_features *features)
{
    static const char digits[] = "0123456789abcdef";
    json_t *all = json_array();
    const uint8_t *byte = features->descriptors;
    for (size_t i = 0; i < features->count; i++) {
        const clml_keypoint *point = &features->keypoints[i];
        char hex[2 * CLML_SIFT_DESCRIPTOR_BYTES + 1] = "";
        for (size_t j = 0; j < CLML_SIFT_DESCRIPTOR_BYTES; j++, byte++) {
            hex[2 * j] = digits[*byte / 16];
            hex[2 * j + 1] = digits[*byte % 16];
        }
        json_array_append_new(all, json_pack("{sf sf sf sf sf si si ss}", "x", point->x, "y",
                                             point->y, "size", point->size, "angle", point->angle,
                                             "response", point->response, "octave", point->octave,
                                             "layer", point->layer, "descriptor_hex", hex));
    }
    return all;
}

static json_t *integer_if_known(uint32_t value)
{
    return value ? json_integer(value) : json_null();
}

void report_features_json(FILE *stream, const view *input, const char *output)
{
    const clml_features *features = input->features;
    json_t *line = json_object();
    json_line_set_file(line, "file", input->file.path);
    json_object_set_new(line, "width", integer_if_known(features->image_width));
    json_object_set_new(line, "height", integer_if_known(features->image_height));
    json_object_set_new(line, "orientation", integer_if_known(input->orientation));
    json_object_set_new(line, "count", json_integer((json_int_t)features->count));
    if (output) {
        json_line_set_file(line, "output", output);
    } else {
        json_object_set_new(line, "keypoints", keypoints_json(features));
    }
    json_line_print(stream, line);
}

/* Quoted as spreadsheets do where it would part a cell or a row. A name that they would take for a
 * formula gets "./" in front, which names the same file. */
static char *table_cell(const char *path)
{
    GString *cell = g_string_new(path[1] && strchr("=+-@\t\r", path[0]) ? "./" : "");
    const bool needs_quotes = strpbrk(path, "\t\r\n\"");
    for (const char *c = path; *c; c++) {
        if (*c == '"') {
            g_string_append_c(cell, '"');
        }
        g_string_append_c(cell, *c);
    }
    if (needs_quotes) {
        g_string_append_c(g_string_prepend_c(cell, '"'), '"');
    }
    return g_string_free(cell, FALSE);
}

void report_labelled_table(FILE *stream, const clml_bytes *table, const char *path)
{
    g_autofree char *cell = table_cell(path);
    const uint8_t *end = table->data + table->size;
    for (const uint8_t *line = table->data; line < end;) {
        const uint8_t *line_end = memchr(line, '\n', (size_t)(end - line));
        fwrite(line, 1, (size_t)(line_end - line), stream);
        fputc('\t', stream);
        fputs(line == table->data ? "file" : cell, stream);
        fputc('\n', stream);
        line = line_end + 1;
    }
}
