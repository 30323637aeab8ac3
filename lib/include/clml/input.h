/* Input that can be read only once, and lists of file names. A `path` of "-" is standard input.
 * Messages name the path. */
#ifndef CLML_INPUT_H
#define CLML_INPUT_H

#include <clml/base.h>
#include <stdio.h>

CLML_BEGIN_DECLS

/* What a `max_bytes` of 0 allows. A file that is larger than this on disk may have its own size. */
#define CLML_DEFAULT_MAX_BYTES (UINT64_C(4) << 30)
#define CLML_MAX_NAME_LIST_BYTES (128 << 20)

/* Reads a file or a pipe to its end, so that the _decode calls can take it more than once. Gzip
 * stays packed. More than `max_bytes` is CLML_ERROR_LIMIT. `stream` is NULL, or else the file,
 * already open: it is then read from where it stands, and stays open. */
CLML_API clml_status clml_input_read(const char *path, FILE *stream, size_t max_bytes,
                                     clml_bytes **out, clml_error *error);

/* Reads a list of file names. In `out` they follow each other, and each ends in a NUL.
 *
 * The list has a name on each line, with any line ending, and white space at a line's end is
 * dropped; or, with `is_null_separated`, NULs separate the names. Empty names are skipped. The list
 * is converted to UTF-8 from `encoding`, an ICU name. If that is NULL, a byte-order mark decides,
 * and without one the bytes are the names. */
CLML_API clml_status clml_input_read_names(const char *path, const char *encoding,
                                           bool is_null_separated, clml_bytes **out,
                                           clml_error *error);

CLML_END_DECLS

#endif
