/* Whole files in and out. Messages name the path. */
#ifndef CORE_FILE_H
#define CORE_FILE_H

#include <clml/base.h>

/* Reads a file or a pipe to its end. More than `max_bytes` is CLML_ERROR_LIMIT. */
clml_status file_read(const char *path, size_t max_bytes, clml_bytes **out, clml_error *error);

/* The start of a long file that goes on. */
typedef struct file_start {
    const uint8_t *data;
    size_t size;
    size_t stated_bytes; /* Of the whole file; 0 for a pipe. */
} file_start;

typedef clml_status file_guard(file_start start, const void *user, clml_error *error);

/* The same, but every 32 MiB `guard` may refuse the rest, which may be vast or have no end. */
clml_status file_read_guarded(const char *path, size_t max_bytes, file_guard *guard,
                              const void *user, clml_bytes **out, clml_error *error);

/* Writes the file in one piece, by the rules of clml/output.h. */
clml_status file_write(const char *path, const void *data, size_t size, clml_error *error);

/* Wraps malloc'ed `data` as a result. It takes the data over, and frees it on failure. */
clml_status bytes_adopt(void *data, size_t size, clml_bytes **out, clml_error *error);

#endif
