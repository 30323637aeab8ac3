#include "common/stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/byte_size.h"
#include "common/cli.h"
#include "common/message.h"

enum {
    FIRST_READ_BYTES = 1 << 16,
    MAX_LINE_BYTES = 64 << 20,
};

bool stream_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *stream_name(const char *path)
{
    return stream_is_standard(path) ? "standard input" : path;
}

size_t stream_max_bytes(const char *text)
{
    uint64_t bytes = 0;
    if (text && (!byte_size_read(text, &bytes) || bytes == 0)) {
        cli_refuse("--max-bytes takes a size with its unit, such as 512M or 4G; not '%s'", text);
    }
    return (size_t)MIN(bytes, SIZE_MAX);
}

FILE *stream_open(const char *path, clml_error *error)
{
    FILE *stream = stream_is_standard(path) ? stdin : fopen(path, "rbe");
    if (!stream) {
        failure_record(error, "%s: %s", path, g_strerror(errno));
    }
    return stream;
}

void stream_close(FILE *stream)
{
    if (stream && stream != stdin) {
        fclose(stream);
    }
}

int stream_peek(FILE *stream)
{
    return ungetc(getc(stream), stream);
}

/* gzip, zip, PNG, JPEG, PGM, PPM or idx. */
static bool is_binary(const uint8_t *start)
{
    static const char *const MARKS[] = {"\x1F\x8B", "PK", "\x89P", "\xFF\xD8", "P5", "P6"};
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++) {
        if (memcmp(start, MARKS[i], strlen(MARKS[i])) == 0) {
            return true;
        }
    }
    return start[0] == 0 && start[1] == 0 && start[2] != 0;
}

bool stream_guard_lines(const clml_bytes *start, G_GNUC_UNUSED const void *user, clml_error *error)
{
    const uint8_t *last = start->data + start->size - MAX_LINE_BYTES - 1;
    return is_binary(start->data) || memchr(last, '\n', MAX_LINE_BYTES + 1) ||
           memchr(last, '\r', MAX_LINE_BYTES + 1) ||
           FAIL(error, "a line is longer than the limit of %d bytes", MAX_LINE_BYTES);
}

bool stream_read_all(FILE *stream, const char *path, size_t max_bytes, stream_guard *guard,
                     const void *user, clml_bytes *out, clml_error *error)
{
    *out = (clml_bytes){0};
    do {
        clml_error cause;
        if (guard && out->size > MAX_LINE_BYTES && !guard(out, user, &cause)) {
            return FAIL(error, "%s: %s", stream_name(path), cause.message);
        }
        /* Doubles the buffer, up to one byte past the limit. */
        const size_t wanted = MIN(MAX(out->size, FIRST_READ_BYTES), max_bytes - out->size) + 1;
        uint8_t *grown = realloc(out->data, out->size + wanted);
        if (!grown) {
            return FAIL(error, "%s: out of memory", stream_name(path));
        }
        out->data = grown;
        out->size += fread(grown + out->size, 1, wanted, stream);
        if (ferror(stream)) {
            return FAIL(error, "%s: %s", stream_name(path), g_strerror(errno));
        }
        if (out->size > max_bytes) {
            return FAIL(error, "%s: longer than the limit of %zu bytes", stream_name(path),
                        max_bytes);
        }
    } while (!feof(stream));
    return true;
}

const char *stream_path(const char *path)
{
    return stream_is_standard(path) ? "/dev/stdin" : path;
}
