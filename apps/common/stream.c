#include "common/stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/message.h"

enum {
    FIRST_READ_BYTES = 1 << 16
};

bool stream_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *stream_name(const char *path)
{
    return stream_is_standard(path) ? "standard input" : path;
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

bool stream_read_all(FILE *stream, const char *path, size_t max_bytes, clml_bytes *out,
                     clml_error *error)
{
    *out = (clml_bytes){0};
    do {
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
