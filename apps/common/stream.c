#include "common/stream.h"

#include <errno.h>
#include <string.h>

#include "common/byte_size.h"
#include "common/cli.h"
#include "common/message.h"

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

const char *stream_path(const char *path)
{
    return stream_is_standard(path) ? "/dev/stdin" : path;
}
