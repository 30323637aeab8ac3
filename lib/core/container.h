/* The container of every model file: a kind, a version, named sections of little-endian numbers,
 * and a checksum. docs/formats.md gives the layout. */
#ifndef CORE_CONTAINER_H
#define CORE_CONTAINER_H

#include <clml/output.h>

#include "core/input.h"
#include "core/string_list.h"

enum {
    CONTAINER_NAME_BYTES = 16,
    CONTAINER_KIND_END = 12, /* The first bytes of a file, which say what it is. */
};

typedef struct container_format {
    const char *kind;  /* Four characters. */
    const char *title; /* For messages, such as "a topic model". */
    /* From 1. It rises only when an older reader would misread the file: a section that is safe to
     * skip needs no new version. */
    uint32_t version;
} container_format;

/* An array whose items are made of integers or floats of one width. */
typedef struct container_field {
    const char *name; /* Up to CONTAINER_NAME_BYTES. */
    size_t item_bytes;
    size_t number_bytes;
} container_field;

typedef struct container_section {
    const container_field *field;
    const void *items;
    size_t count;
} container_section;

clml_status container_encode(const container_format *format, const container_section *sections,
                             size_t count, size_t thread_limit, clml_bytes **out,
                             clml_error *error);

/* For a field of single bytes. */
static inline container_section container_strings(const container_field *field,
                                                  const string_list *list)
{
    return (container_section){field, list->text.items, list->text.count};
}

/* A file whose header, checksum and section sizes are valid. It borrows the bytes. */
typedef struct container {
    const uint8_t *data;
    size_t sections_end;
    uint32_t version;
    size_t thread_limit;
} container;

/* Accepts the format's version and older ones. */
clml_status container_open(const container_format *format, const void *data, size_t size,
                           size_t thread_limit, container *out, clml_error *error);

/* Reads a whole model file into file->buffer. It stops early at a header that is no model's, or
 * that states another size than the file has. */
clml_status container_load(input_file *file, clml_error *error);

bool container_has_magic(const void *data, size_t size);
clml_output_kind container_kind(const uint8_t start[CONTAINER_KIND_END]);

bool container_has(const container *file, const container_field *field);

/* Copies a section, which must be there once, into memory from malloc. The first takes any number
 * of items; the second only `count`. */
clml_status container_read_all(const container *file, const container_field *field, void **items,
                               size_t *count, clml_error *error);
clml_status container_read(const container *file, const container_field *field, uint64_t count,
                           void **items, clml_error *error);

/* Appends the section's strings to `list`. */
clml_status container_read_strings(const container *file, const container_field *field,
                                   string_list *list, clml_error *error);

/* Refuses a file for what its sections hold. */
#define FAIL_DAMAGED(error, ...) \
    FAIL(error, CLML_ERROR_MALFORMED, "the model is damaged: " __VA_ARGS__)

#endif
