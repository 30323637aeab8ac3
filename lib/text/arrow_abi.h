/* The structs of Arrow's C data and stream interfaces. Its specification fixes their layout. */
#ifndef TEXT_ARROW_ABI_H
#define TEXT_ARROW_ABI_H

#include <stdint.h>

typedef struct ArrowSchema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct ArrowSchema **children;
    struct ArrowSchema *dictionary;
    void (*release)(struct ArrowSchema *schema);
    void *private_data;
} arrow_schema;

typedef struct ArrowArray {
    int64_t length;
    int64_t null_count;
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct ArrowArray **children;
    struct ArrowArray *dictionary;
    void (*release)(struct ArrowArray *values);
    void *private_data;
} arrow_array;

typedef struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *stream, arrow_schema *out);
    int (*get_next)(struct ArrowArrayStream *stream, arrow_array *out);
    const char *(*get_last_error)(struct ArrowArrayStream *stream);
    void (*release)(struct ArrowArrayStream *stream);
    void *private_data;
} arrow_stream;

#endif
