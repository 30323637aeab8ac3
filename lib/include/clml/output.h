/* Files that appear whole or not at all. Every _save call writes its file in this way.
 *
 * - A link is followed. The new file gets the mode and the access control list of the one that it
 *   replaces, and its owner and group where that is permitted.
 * - A read-only file is never replaced, even by root.
 * - A model replaces only a model of its kind or an empty file, and nothing else replaces a model.
 * - Until it is committed the file has no name, so a killed process leaves nothing behind. It has
 *   a temporary name only in the instant in which it replaces another file, and on a file system
 *   without O_TMPFILE, such as NFS.
 * - Streams are written directly: pipes, devices, /dev/stdout, /dev/stderr and /dev/fd/N.
 *
 * Every refusal is CLML_ERROR_IO. */
#ifndef CLML_OUTPUT_H
#define CLML_OUTPUT_H

#include <clml/base.h>

CLML_BEGIN_DECLS

typedef struct clml_output clml_output; /* One thread at a time. */

typedef enum clml_output_kind {
    CLML_OUTPUT_OTHER = 0, /* Anything but one of libclml's models. */
    CLML_OUTPUT_TOPIC_MODEL = 1,
    CLML_OUTPUT_NETWORK = 2,
} clml_output_kind;

typedef struct clml_output_info {
    int descriptor; /* For queries such as isatty. It is -1 after a commit. */
    /* The name that the file may have before it takes its place, for a signal handler to unlink.
     * NULL for a stream. */
    const char *temporary_path;
} clml_output_info;

/* Fails if a file of this kind may not replace what is at `path`. It changes nothing, so call it
 * before long work. */
CLML_API clml_status clml_output_check(const char *path, clml_output_kind kind, clml_error *error);

CLML_API bool clml_output_is_stream(const char *path);

/* Whether libclml wrote the file, by its extended attribute user.creator. Copies may lack that, and
 * some file systems keep none. */
CLML_API bool clml_output_is_own(const char *path);

CLML_API clml_status clml_output_create(const char *path, clml_output **out, clml_error *error);

CLML_API const clml_output_info *clml_output_get_info(const clml_output *output);

/* Appends the bytes, without a buffer. After a failure, committing fails too. */
CLML_API clml_status clml_output_write(clml_output *output, const void *data, size_t size,
                                       clml_error *error);

/* Puts the file in its place. Its first bytes say which kind it is. Call it once. */
CLML_API clml_status clml_output_commit(clml_output *output, clml_error *error);

/* Discards a file that was not committed. */
CLML_API void clml_output_destroy(clml_output *output);

CLML_END_DECLS

#endif
