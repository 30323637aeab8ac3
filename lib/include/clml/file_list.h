/* Listing folders to any depth, as the tools and clml_corpus_load do.
 *
 * - The paths are taken in the order given. A folder's entries are sorted by the bytes of their
 *   names, and each subfolder comes right before its own entries.
 * - Links are followed, and each folder is listed once: under its own name if it can be reached
 *   without a link, and otherwise under the first link that leads to it.
 * - An entry is hidden if its name starts with a dot or is __MACOSX, Thumbs.db or desktop.ini, or
 *   if it is in a hidden folder. A path that is given is never hidden. */
#ifndef CLML_FILE_LIST_H
#define CLML_FILE_LIST_H

#include <clml/base.h>

CLML_BEGIN_DECLS

typedef enum clml_file_kind {
    CLML_FILE_REGULAR = 0,
    CLML_FILE_FOLDER = 1,
    CLML_FILE_SPECIAL = 2,    /* A pipe, a device, or the given path "-". */
    CLML_FILE_MISSING = 3,    /* A broken link, or a given path that does not exist. */
    CLML_FILE_UNREADABLE = 4, /* A folder that cannot be listed, or a file without access. */
    CLML_FILE_EXCLUDED = 5,   /* An excluded folder, whose entries are not listed. */
} clml_file_kind;

/* Fixed. */
typedef struct clml_file_entry {
    const char *path; /* It starts with the path that was given. */
    /* The path below the deepest folder that holds all the given paths. It suits an id, or the name
     * of an output in another folder. For "-" it is "stdin". */
    const char *name;
    uint64_t size; /* In bytes, of a regular file. */
    clml_file_kind kind;
    int cause; /* The errno of an entry that is missing or unreadable; otherwise 0. */
    bool is_hidden;
    bool is_given; /* It is one of the given paths, and was not found in a folder. */
} clml_file_entry;

typedef struct clml_file_list {
    size_t count;
    const clml_file_entry *entries;
} clml_file_list;

/* Lists the paths, and all that is in those that are folders. What cannot be read is an entry, not
 * a failure. A folder in `excluded`, such as one for outputs, is listed only if it is given. */
CLML_API clml_status clml_list_files(clml_names paths, clml_names excluded, bool lists_hidden,
                                     clml_file_list **out, clml_error *error);

/* Lists the given paths that are no folders, and the visible pictures in those that are. A broken
 * link with a picture's name is listed too, so that loading it reports it. A folder that cannot be
 * read is CLML_ERROR_IO. */
CLML_API clml_status clml_list_pictures(clml_names paths, clml_file_list **out, clml_error *error);

CLML_API void clml_file_list_free(clml_file_list *list);

/* Whether the file has the extension of a format in <clml/image.h>, or starts as PNG, JPEG, WebP,
 * HEIC or AVIF do. To start as TIFF counts only without an extension, since raw photos do too. */
CLML_API bool clml_file_is_picture(const char *path);

CLML_END_DECLS

#endif
