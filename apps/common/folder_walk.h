/* Lists the files in folders, to any depth. Links are followed, and each folder is listed once. */
#ifndef COMMON_FOLDER_WALK_H
#define COMMON_FOLDER_WALK_H

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

/* A key that all names of one file or folder share, to be freed with g_free. */
char *file_identity(const struct stat *info);

/* Anything but a folder. It may be a broken link. */
typedef struct folder_file {
    char *path;
    bool is_hidden; /* Its name starts with a dot, or that of a folder on the way to it does. */
} folder_file;

typedef struct folder_walk {
    bool lists_hidden;
    GHashTable *listed; /* The identities of folders. The value is NULL unless it was hidden. */
    GHashTable *avoided;
    bool has_failed; /* A folder could not be read, which has been reported. */
} folder_walk;

void folder_walk_init(folder_walk *walk, bool lists_hidden);
void folder_walk_clear(folder_walk *walk);

/* Leaves out this output folder, with a note, wherever it is met inside another. `path` may be
 * NULL, or no folder. */
void folder_walk_avoid(folder_walk *walk, const char *path);

/* The folder_files below `folder`, in byte order of the names. A folder that can be reached both
 * with and without a link goes by its own name. */
GArray *folder_walk_list(folder_walk *walk, const char *folder);

#endif
