/* File name extensions. Upper and lower case are the same. */
#ifndef COMMON_EXTENSION_H
#define COMMON_EXTENSION_H

#include <stdbool.h>

/* The extension with its dot, or the end of the path if it has none. */
const char *extension_find(const char *path);

/* `extensions` is such as {".png", ".jpg", NULL}. */
bool extension_is_one_of(const char *path, const char *const *extensions);

#endif
