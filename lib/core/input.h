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
    int64_t modified_ns;
    struct gzip_state *gzip; /* NULL unless the file is being unpacked. */
} input_file;

clml_status input_open(input_file *file, input_source source, clml_error *error);
void input_close(input_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(input_file, input_close)

/* The most bytes that it may have. */
size_t input_limit(const input_file *file);

/* Reads until the buffer holds `count` bytes, or the file ends. SIZE_MAX reads all the rest. */
clml_status input_fill(input_file *file, size_t count, clml_error *error);
/* Reads all the rest, and hands the buffer over. */
clml_status input_take_all(input_file *file, clml_bytes **out, clml_error *error);
/* Takes the next bytes, first those of the buffer. It gives fewer than `size` only at the end. */
clml_status input_read(input_file *file, void *bytes, size_t size, size_t *got, clml_error *error);
/* Starts again from the first byte. A pipe cannot do that. */
clml_status input_rewind(input_file *file, clml_error *error);

static inline bool input_can_rewind(const input_file *file)
{
    return !file->stream || file->stored_bytes > 0;
}

/* Reads a part of the first input_known_size() bytes. Several threads may do so at once. */
clml_status input_read_at(const input_file *file, size_t offset, void *bytes, size_t size,
                          clml_error *error);
/* Fails if a file's size or time of change is not what it was when it was opened. */
clml_status input_check_unchanged(const input_file *file, clml_error *error);

/* The unpacked size if it is known before reading; else 0. */
static inline size_t input_known_size(const input_file *file)
{
    return file->gzip ? 0 : file->stored_bytes;
}

/* Opens, reads and closes. */
clml_status input_load(input_source source, clml_bytes **out, clml_error *error);

/* The raw source for a path that a user typed, where "-" is standard input. */
input_source input_source_of_argument(const char *path, size_t max_bytes);

/* The unsigned number that a file stores in `count` bytes, up to 8. */
static inline uint64_t read_unsigned(const uint8_t *bytes, size_t count, bool is_big_endian)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number << 8 | bytes[is_big_endian ? i : count - 1 - i];
    }
    return number;
}

/* The same for a number of NumPy's `kind`: 'u' is unsigned, 'i' signed and 'f' floating-point. */
static inline double read_typed(const uint8_t *bytes, size_t count, char kind, bool is_big_endian)
{
    const uint64_t bits = read_unsigned(bytes, count, is_big_endian);
    if (kind != 'f') {
        const uint64_t sign = UINT64_C(1) << (8 * count - 1) % 64;
        return kind == 'u' ? (double)bits : (double)(int64_t)((bits ^ sign) - sign);
    }
    float narrow;
    double wide;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return count == sizeof narrow ? narrow : wide;
}

#endif
