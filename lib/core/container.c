#include "core/container.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/checksum.h"
#include "core/error.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/parallel.h"

enum {
    KIND_AT = 8,
    KIND_BYTES = 4,
    VERSION_AT = 12,
    VERSION_BYTES = 4,
    SIZE_AT = 16,
    SIZE_BYTES = 8,
    HEADER_BYTES = 24,
    SECTION_HEADER_BYTES = CONTAINER_NAME_BYTES + SIZE_BYTES,
    ALIGNMENT = 8,
    CHECKSUM_BYTES = 4,
    COPY_TASK_BYTES = 2 << 20,
};

/* As in PNG, these bytes reveal a transfer in text mode, which changes them. */
static const uint8_t MAGIC[KIND_AT] = {0x89, 'C', 'L', 'M', 'L', '\r', '\n', 0x1A};

static void put_number(uint8_t *to, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        to[i] = (uint8_t)(value >> 8 * i);
    }
}

typedef struct copying {
    uint8_t *to;
    const uint8_t *from;
    size_t bytes;
    size_t number_bytes;
} copying;

static void copy_part(size_t task, size_t thread, void *user)
{
    (void)thread;
    const copying *c = user;
    const size_t first = task * COPY_TASK_BYTES;
    const size_t bytes = size_min(c->bytes - first, COPY_TASK_BYTES);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        memcpy(c->to + first, c->from + first, bytes);
        return;
    }
    for (size_t i = first; i < first + bytes; i++) {
        c->to[i] = c->from[i ^ (c->number_bytes - 1)];
    }
}

/* Converts between the host's byte order and the file's, in either direction. */
static void copy_numbers(copying numbers, size_t thread_limit)
{
    parallel_for(size_div_up(numbers.bytes, COPY_TASK_BYTES), thread_limit, copy_part, &numbers);
}

static size_t section_span(size_t content_bytes)
{
    return size_add(SECTION_HEADER_BYTES, size_round_up(content_bytes, ALIGNMENT));
}

clml_status container_encode(const container_format *format, const container_section *sections,
                             size_t count, size_t thread_limit, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    size_t size = HEADER_BYTES + CHECKSUM_BYTES;
    for (size_t i = 0; i < count; i++) {
        size = size_add(size,
                        section_span(size_mul(sections[i].count, sections[i].field->item_bytes)));
    }
    uint8_t *data = memory_large(size, 1);
    if (!data) {
        return FAIL_MEMORY(error, "the model's file");
    }
    memcpy(data, MAGIC, sizeof MAGIC);
    memcpy(data + KIND_AT, format->kind, KIND_BYTES);
    put_number(data + VERSION_AT, format->version, VERSION_BYTES);
    put_number(data + SIZE_AT, size, SIZE_BYTES);
    uint8_t *next = data + HEADER_BYTES;
    for (size_t i = 0; i < count; i++) {
        const container_field *field = sections[i].field;
        const size_t bytes = sections[i].count * field->item_bytes;
        memcpy(next, field->name, strnlen(field->name, CONTAINER_NAME_BYTES));
        put_number(next + CONTAINER_NAME_BYTES, bytes, SIZE_BYTES);
        copy_numbers(
            (copying){next + SECTION_HEADER_BYTES, sections[i].items, bytes, field->number_bytes},
            thread_limit);
        next += section_span(bytes);
    }
    put_number(next, checksum_of(data, size - CHECKSUM_BYTES, thread_limit), CHECKSUM_BYTES);
    return bytes_adopt(data, size, out, error);
}

bool container_has_magic(const void *data, size_t size)
{
    return memcmp(data, MAGIC, size_min(size, sizeof MAGIC)) == 0;
}

static clml_status check_magic(const uint8_t *data, size_t size, clml_error *error)
{
    return container_has_magic(data, size)
               ? CLML_OK
               : FAIL(error, CLML_ERROR_MALFORMED, "not a libclml model");
}

clml_output_kind container_kind(const uint8_t start[CONTAINER_KIND_END])
{
    if (memcmp(start, MAGIC, sizeof MAGIC) != 0) {
        return CLML_OUTPUT_OTHER;
    }
    if (memcmp(start + KIND_AT, "LDA ", KIND_BYTES) == 0) {
        return CLML_OUTPUT_TOPIC_MODEL;
    }
    return memcmp(start + KIND_AT, "MLP ", KIND_BYTES) == 0 ? CLML_OUTPUT_NETWORK
                                                            : CLML_OUTPUT_OTHER;
}

static clml_status check_size(const uint8_t *header, size_t size, clml_error *error)
{
    const uint64_t stated = read_unsigned(header + SIZE_AT, SIZE_BYTES, false);
    if (stated != size) {
        return FAIL_DAMAGED(error, "it is %s, with %zu bytes where its header says %" PRIu64,
                            size < stated ? "cut short" : "too long", size, stated);
    }
    return CLML_OK;
}

clml_status container_load(input_file *file, clml_error *error)
{
    TRY(input_fill(file, HEADER_BYTES + CHECKSUM_BYTES, error));
    const uint8_t *header = file->buffer.items;
    TRY(check_magic(header, file->buffer.count, error));
    if (file->is_at_end) {
        return CLML_OK;
    }
    TRY(input_known_size(file) ? check_size(header, input_known_size(file), error) : CLML_OK);
    const size_t stated = (size_t)MIN(read_unsigned(header + SIZE_AT, SIZE_BYTES, false), SIZE_MAX);
    if (!array_reserve_large(&file->buffer, size_add(input_known_size(file), 1), 1)) {
        return FAIL_MEMORY(error, "the file");
    }
    /* One byte more than the header states shows that a pipe is too long. */
    return input_fill(file, size_add(stated, 1), error);
}

/* Checks the parts that are the same in every kind and version, so that damage is never taken for a
 * newer format. */
static clml_status check_whole(const uint8_t *data, size_t size, size_t thread_limit,
                               clml_error *error)
{
    if (size == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not a libclml model: the file is empty");
    }
    TRY(check_magic(data, size, error));
    if (size < HEADER_BYTES + CHECKSUM_BYTES) {
        return FAIL_DAMAGED(error, "it is cut short after %zu bytes", size);
    }
    TRY(check_size(data, size, error));
    const size_t checked = size - CHECKSUM_BYTES;
    if (checksum_of(data, checked, thread_limit) !=
        read_unsigned(data + checked, CHECKSUM_BYTES, false)) {
        return FAIL_DAMAGED(error, "its checksum is wrong");
    }
    return CLML_OK;
}

static size_t content_bytes(const uint8_t *section)
{
    return (size_t)MIN(read_unsigned(section + CONTAINER_NAME_BYTES, SIZE_BYTES, false), SIZE_MAX);
}

clml_status container_open(const container_format *format, const void *data, size_t size,
                           size_t thread_limit, container *out, clml_error *error)
{
    const uint8_t *bytes = data;
    TRY(check_whole(bytes, size, thread_limit, error));
    if (memcmp(bytes + KIND_AT, format->kind, KIND_BYTES) != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "a libclml model of another kind, not %s",
                    format->title);
    }
    const uint32_t version = (uint32_t)read_unsigned(bytes + VERSION_AT, VERSION_BYTES, false);
    if (version == 0) {
        return FAIL_DAMAGED(error, "its format version is 0");
    }
    if (version > format->version) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "%s in format version %" PRIu32 ", but libclml %s reads up to version %" PRIu32
                    ": it needs a newer libclml",
                    format->title, version, clml_version(), format->version);
    }
    const size_t end = size - CHECKSUM_BYTES;
    for (size_t at = HEADER_BYTES; at < end; at += section_span(content_bytes(bytes + at))) {
        if (end - at < SECTION_HEADER_BYTES || end - at < section_span(content_bytes(bytes + at))) {
            return FAIL_DAMAGED(error, "the section at byte %zu runs past the end", at);
        }
    }
    *out = (container){bytes, end, version, thread_limit};
    return CLML_OK;
}

/* Returns how many sections have the field's name, and points to the last. */
static size_t find_sections(const container *file, const container_field *field,
                            const uint8_t **last)
{
    size_t found = 0;
    for (const uint8_t *section = file->data + HEADER_BYTES;
         section < file->data + file->sections_end;
         section += section_span(content_bytes(section))) {
        if (strncmp((const char *)section, field->name, CONTAINER_NAME_BYTES) == 0) {
            *last = section;
            found++;
        }
    }
    return found;
}

bool container_has(const container *file, const container_field *field)
{
    const uint8_t *section = NULL;
    return find_sections(file, field, &section) > 0;
}

static clml_status find_content(const container *file, const container_field *field,
                                const uint8_t **content, size_t *bytes, clml_error *error)
{
    const uint8_t *section = NULL;
    if (find_sections(file, field, &section) != 1) {
        return FAIL_DAMAGED(error, "the section \"%s\" is %s", field->name,
                            section ? "repeated" : "missing");
    }
    *content = section + SECTION_HEADER_BYTES;
    *bytes = content_bytes(section);
    if (*bytes % field->item_bytes != 0) {
        return FAIL_DAMAGED(error, "the section \"%s\" ends inside an item", field->name);
    }
    return CLML_OK;
}

clml_status container_read_all(const container *file, const container_field *field, void **items,
                               size_t *count, clml_error *error)
{
    *items = NULL;
    const uint8_t *content = NULL;
    size_t bytes = 0;
    TRY(find_content(file, field, &content, &bytes, error));
    *items = memory_large(bytes, 1);
    if (!*items) {
        return FAIL_MEMORY(error, "the model");
    }
    copy_numbers((copying){*items, content, bytes, field->number_bytes}, file->thread_limit);
    *count = bytes / field->item_bytes;
    return CLML_OK;
}

clml_status container_read(const container *file, const container_field *field, uint64_t count,
                           void **items, clml_error *error)
{
    size_t found = 0;
    TRY(container_read_all(file, field, items, &found, error));
    if (found != count) {
        free(*items);
        *items = NULL;
        return FAIL_DAMAGED(error, "the section \"%s\" has %zu items, not %" PRIu64, field->name,
                            found, count);
    }
    return CLML_OK;
}

clml_status container_read_strings(const container *file, const container_field *field,
                                   string_list *list, clml_error *error)
{
    const uint8_t *content = NULL;
    size_t bytes = 0;
    TRY(find_content(file, field, &content, &bytes, error));
    if (bytes > 0 && content[bytes - 1] != '\0') {
        return FAIL_DAMAGED(error, "the section \"%s\" ends inside a string", field->name);
    }
    return strings_add_packed(list, (const char *)content, bytes, error);
}
