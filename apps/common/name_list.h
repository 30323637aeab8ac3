/* A file that lists file names, as --files-from takes. */
#ifndef COMMON_NAME_LIST_H
#define COMMON_NAME_LIST_H

#include <clml/base.h>
#include <glib.h>

typedef struct name_list {
    char *path;     /* "-" is standard input. */
    char *encoding; /* NULL: as a byte-order mark says, or else the bytes are the names. */
    gboolean is_null_separated; /* Otherwise a name a line, with any line ending. */
} name_list;

/* Appends the names, to be freed with g_free. Lines lose the spaces at their end, and blank ones
 * are left out. */
bool name_list_read(const name_list *list, GPtrArray *names, clml_error *error);

#endif
