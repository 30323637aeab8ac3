/* The one reader of input bytes. It reads a file, a pipe or memory, unpacks gzip, and enforces one
 * limit on the size. Messages do not name the path, except those of input_load. */
#ifndef CORE_INPUT_H
#define CORE_INPUT_H

#include <clml/input.h>
#include <glib.h>

#include "core/sizes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_bytes, clml_bytes_free)

/* The bytes come from `stream` if it is set, else from `path` if that is, else from `data`. */
typedef struct input_source {
    FILE *stream; /* It stays open. */
    const char *path;
    const void *data;
    size_t size;
    size_t max_bytes; /* 0 means CLML_DEFAULT_MAX_BYTES, or the file's own size if that is more. */
    bool is_raw;      /* Gzip is not unpacked. */
} input_source;

/* Declare it as `g_auto(input_file) file = {0}`, which closes it at the end of the scope. */
typedef struct input_file {
    array buffer; /* The bytes read so far. To discard them, set buffer.count to 0. */
    bool is_at_end;
    size_t offset;       /* Unpacked bytes read, the discarded ones included. */
    size_t stored_bytes; /* The size on disk or in memory; 0 for a pipe. */
    input_source source;
    FILE *stream;
    size_t stored_offset;
    struct gzip_state *gzip; /* NULL unless the file is being unpacked. */
} input_file;

clml_status input_open(input_file *file, input_source source, clml_error *error);
void input_close(input_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(input_file, input_close)

/* Reads until the buffer holds `count` bytes, or the file ends. SIZE_MAX reads all the rest. */
clml_status input_fill(input_file *file, size_t count, clml_error *error);
/* Reads all the rest, and hands the buffer over. */
clml_status input_take_all(input_file *file, clml_bytes **out, clml_error *error);
/* Starts again from the first byte. A pipe cannot do that. */
clml_status input_rewind(input_file *file, clml_error *error);

/* The unpacked size if it is known before reading; else 0. */
static inline size_t input_known_size(const input_file *file)
{
    return file->gzip ? 0 : file->stored_bytes;
}

/* Opens, reads and closes. */
clml_status input_load(input_source source, clml_bytes **out, clml_error *error);

/* The raw source for a path that a user typed, where "-" is standard input. */
input_source input_source_of_argument(const char *path, size_t max_bytes);

#endif
