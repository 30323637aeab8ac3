#include "common/stream.h"

#include <errno.h>
#include <string.h>

#include "common/message.h"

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
        cli_record_error(error, "%s: %s", path, g_strerror(errno));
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
