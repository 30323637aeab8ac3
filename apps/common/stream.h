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

/* NULL on failure. */
FILE *stream_open(const char *path, clml_error *error);
/* Accepts NULL, and leaves standard input open. */
void stream_close(FILE *stream);

/* The next byte, which stays unread, or EOF. */
int stream_peek(FILE *stream);

#endif
