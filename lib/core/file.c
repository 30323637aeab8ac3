#include "core/file.h"

#include <clml/output.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    PIPE_CHUNK_BYTES = 1 << 16,
    GUARDED_BYTES = 32 << 20,
};

clml_status bytes_adopt(void *data, size_t size, clml_bytes **out, clml_error *error)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        free(data);
        return FAIL_MEMORY(error, "a result");
    }
    **out = (clml_bytes){.data = data, .size = size};
    return CLML_OK;
}

void clml_bytes_free(clml_bytes *bytes)
{
    if (bytes) {
        free(bytes->data);
        free(bytes);
    }
}

static clml_status read_stream(FILE *file, size_t max_bytes, file_guard *guard, const void *user,
                               array *content, clml_error *error)
{
    struct stat info;
    const bool is_sized = fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode);
    const size_t stated_bytes = is_sized ? (size_t)info.st_size : 0;

    while (size_max(stated_bytes, content->count) <= max_bytes) {
        if (feof(file)) {
            return CLML_OK;
        }
        if (guard && content->count > 0 && content->count % GUARDED_BYTES == 0) {
            TRY(guard((file_start){content->items, content->count, stated_bytes}, user, error));
        }
        /* Asking for one byte more than stated finds the end in the same read. */
        const size_t room =
            stated_bytes > content->count ? stated_bytes - content->count + 1 : PIPE_CHUNK_BYTES;
        const size_t wanted = size_min(room, GUARDED_BYTES - content->count % GUARDED_BYTES);
        void *space = array_extend(content, room, 1);
        if (!space) {
            return FAIL_MEMORY(error, "the file");
        }
        content->count -= room - fread(space, 1, wanted, file);
        if (ferror(file)) {
            return FAIL(error, CLML_ERROR_IO, "%s", g_strerror(errno));
        }
    }
    return FAIL(error, CLML_ERROR_LIMIT, "the file is larger than the limit of %zu bytes",
                max_bytes);
}

clml_status file_read(const char *path, size_t max_bytes, clml_bytes **out, clml_error *error)
{
    return file_read_guarded(path, max_bytes, NULL, NULL, out, error);
}

clml_status file_read_guarded(const char *path, size_t max_bytes, file_guard *guard,
                              const void *user, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(error, CLML_ERROR_IO, "%s: %s", path, g_strerror(errno));
    }
    array content = {0};
    const clml_status status = read_stream(file, max_bytes, guard, user, &content, error);
    fclose(file);
    if (status != CLML_OK) {
        free(content.items);
        error_prefix(error, "%s", path);
        return status;
    }
    return bytes_adopt(content.items, content.count, out, error);
}

clml_status file_write(const char *path, const void *data, size_t size, clml_error *error)
{
    /* To the _save calls, "-" is an ordinary name. */
    return clml_output_save(g_strcmp0(path, "-") == 0 ? "./-" : path, data, size, error);
}
