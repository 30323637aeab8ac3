#include "common/path.h"

#include <errno.h>

#include "common/message.h"

bool path_is_standard(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

size_t path_count_standard(clml_names paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        count += path_is_standard(paths.items[i]);
    }
    return count;
}

const char *path_name(const char *path)
{
    return path_is_standard(path) ? "standard input" : path;
}

FILE *path_open(const char *path, clml_error *error)
{
    FILE *stream = path_is_standard(path) ? stdin : fopen(path, "rbe");
    if (!stream) {
        cli_record_error(error, "%s: %s", path, g_strerror(errno));
    }
    return stream;
}

void path_close(FILE *stream)
{
    if (stream && stream != stdin) {
        fclose(stream);
    }
}

const char *path_for_library(const char *path)
{
    return path_is_standard(path) ? "/dev/stdin" : path;
}
