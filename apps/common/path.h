/* A path as a user types it, where "-" is standard input or output. */
#ifndef COMMON_PATH_H
#define COMMON_PATH_H

#include <clml/base.h>
#include <stdio.h>

/* Whether it is "-". NULL is not. */
bool path_is_standard(const char *path);
size_t path_count_standard(clml_names paths);

/* An input's name in messages. */
const char *path_name(const char *path);
/* An input's path for the _load calls, to which "-" is an ordinary name. NULL stays NULL. */
const char *path_for_library(const char *path);

/* Opens an input, for a caller that must look at its first byte. NULL on failure. */
FILE *path_open(const char *path, clml_error *error);
/* Accepts NULL, and leaves standard input open. */
void path_close(FILE *stream);

#endif
