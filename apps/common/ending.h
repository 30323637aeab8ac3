/* File name endings, in any case. */
#ifndef COMMON_ENDING_H
#define COMMON_ENDING_H

#include <stdbool.h>

/* Where the ending starts, at its dot; or the end of the path if it has none. */
const char *ending_find(const char *path);

/* `endings` is such as {".png", ".jpg", NULL}. */
bool ending_is_one_of(const char *path, const char *const *endings);

#endif
