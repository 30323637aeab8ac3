/* Compiled programs on disk, one file each, named by their key.
 *
 * A file is the SHA-256 of the key and the binary, followed by the binary. PoCL 3.1 crashes on a
 * damaged binary, so none reaches a driver unchecked. */
#ifndef RUNTIME_CACHE_H
#define RUNTIME_CACHE_H

#include <clml/base.h>

/* Gives the binary, or CLML_ERROR_IO if there is none and CLML_ERROR_MALFORMED if it is damaged. */
clml_status cache_load(const char *folder, const char *key, clml_bytes **out, clml_error *error);

clml_status cache_store(const char *folder, const char *key, const void *binary, size_t bytes,
                        clml_error *error);

/* Records a use in the file's time of change, since many systems keep no time of access. */
void cache_mark_used(const char *folder, const char *key);

/* If the folder's binaries take more than `max_bytes`, removes those unused longest until three
 * quarters of that are left. Subfolders, and files that cache_store did not write, stay. */
void cache_trim(const char *folder, uint64_t max_bytes);

#endif
