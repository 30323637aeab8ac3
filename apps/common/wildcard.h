/* After "-o *.jpg" the shell gives -o the first of the user's photos, and the rest as inputs. */
#ifndef COMMON_WILDCARD_H
#define COMMON_WILDCARD_H

/* The pattern, such as "*.jpg", that would have put `path` after an option and an input after
 * `path`; or NULL. Every file that it matches is among the arguments, and the first two are in
 * order. Free it with g_free. */
char *wildcard_find(char *const *arguments, const char *path);

#endif
