/* Reading from a path that may be "-" or a pipe, and so can be read only once. */
#ifndef COMMON_STREAM_H
#define COMMON_STREAM_H

#include <clml/base.h>
#include <stdio.h>

bool stream_is_standard(const char *path);
/* The path as messages give it. */
const char *stream_name(const char *path);
/* The path as the library can open it. */
const char *stream_path(const char *path);

/* The value of --max-bytes, or 0 if `text` is NULL. Exits on wrong usage. */
size_t stream_max_bytes(const char *text);

/* NULL on failure. */
FILE *stream_open(const char *path, clml_error *error);
/* Accepts NULL, and leaves standard input open. */
void stream_close(FILE *stream);

/* The next byte, which stays unread, or EOF. */
int stream_peek(FILE *stream);

/* Given the start of a stream that goes on, it may refuse the rest with a message. */
typedef bool stream_guard(const clml_bytes *start, const void *user, clml_error *error);
/* Refuses text with a line past the library's limit. */
stream_guard stream_guard_lines;

/* Reads to the end, and refuses more than `max_bytes`. From 64 MiB on it asks `guard`, unless that
 * is NULL. The caller frees out->data in any case. */
bool stream_read_all(FILE *stream, const char *path, size_t max_bytes, stream_guard *guard,
                     const void *user, clml_bytes *out, clml_error *error);

#endif
