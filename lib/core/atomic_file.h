/* The file or stream behind a clml_output. clml/output.h states the rules. */
#ifndef CORE_ATOMIC_FILE_H
#define CORE_ATOMIC_FILE_H

#include <clml/base.h>

/* It must not move while it is open. */
typedef struct atomic_file {
    int descriptor;
    char *path;
    char *target; /* What `path` leads to; NULL for a stream. */
    char *temporary_path;
    bool has_temporary_name; /* The file is at temporary_path, and in the list of such files. */
    bool is_replacing;
    size_t unsynced_bytes;    /* Written since the disk was last asked to start. */
    struct atomic_file *next; /* In that list. */
} atomic_file;

/* Call atomic_file_close afterwards, even if this fails. */
clml_status atomic_file_open(atomic_file *file, const char *path, clml_error *error);
/* Call it after each write to the descriptor. */
void atomic_file_count_written(atomic_file *file, size_t bytes);
clml_status atomic_file_commit(atomic_file *file, clml_error *error);
/* Discards a file that was not committed. */
void atomic_file_close(atomic_file *file);

/* Records that `path` cannot be written. `cause` is an errno. */
clml_status fail_to_write(const char *path, int cause, clml_error *error);

#endif
