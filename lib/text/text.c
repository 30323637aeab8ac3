#include "text/text.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>

#include "core/error.h"
#include "core/file.h"
#include "core/file_type.h"
#include "core/sizes.h"
#include "text/gzip_file.h"
#include "text/text_decoder.h"

enum {
    CHUNK_BYTES = 1 << 20,
    /* Data that unpacks past both of these is measured before it takes more memory. */
    UNMEASURED_BYTES = 64 << 20,
    UNMEASURED_RATIO = 16,
};

/* Appends to `text` until the end, or until it holds `kept_bytes`. From there on it only checks the
 * data, and `is_whole` is false. */
static clml_status unpack(gzip_file *file, size_t max_bytes, size_t kept_bytes, array *text,
                          bool *is_whole, clml_error *error)
{
    *is_whole = true;
    for (size_t got = CHUNK_BYTES, total = 0; got == CHUNK_BYTES;) {
        *is_whole = text->count < kept_bytes;
        void *chunk = array_extend(text, CHUNK_BYTES, 1);
        if (!chunk) {
            return FAIL_MEMORY(error, "the unpacked text");
        }
        TRY(gzip_read(file, chunk, CHUNK_BYTES, &got, error));
        text->count -= CHUNK_BYTES - (*is_whole ? got : 0);
        total += got;
        TRY(decoded_check_limit(total, max_bytes, error));
    }
    return CLML_OK;
}

static clml_status unpack_all(gzip_file *file, size_t packed_bytes, size_t max_bytes, array *text,
                              clml_error *error)
{
    const size_t kept_bytes = size_max(UNMEASURED_BYTES, size_mul(packed_bytes, UNMEASURED_RATIO));
    bool is_whole;
    gzip_set_limit(file, max_bytes);
    TRY(unpack(file, max_bytes, kept_bytes, text, &is_whole, error));
    if (is_whole) {
        return CLML_OK;
    }
    TRY(gzip_rewind(file, error));
    text->count = 0;
    return unpack(file, max_bytes, SIZE_MAX, text, &is_whole, error);
}

clml_status text_unpack(const void *data, size_t size, size_t max_bytes, array *unpacked,
                        clml_error *error)
{
    if (!gzip_sniff(data, size)) {
        return CLML_OK;
    }
    gzip_file *file;
    TRY(gzip_open_bytes(data, size, &file, error));
    const clml_status status = unpack_all(file, size, max_bytes, unpacked, error);
    gzip_close(file);
    return status;
}

static clml_status convert(const char *data, size_t size, const char *encoding, size_t max_bytes,
                           array *text, clml_error *error)
{
    text_decoder decoder;
    clml_status status = decoder_open(&decoder, data, size, encoding, max_bytes, error);
    if (status == CLML_OK) {
        status = decoder_run(&decoder, data, size, true, text, error);
    }
    decoder_close(&decoder);
    return status;
}

/* Nearly all the ASCII other than NUL that a text starts with: the whole of a file of numbers. */
static size_t ascii_prefix(const char *data, size_t size)
{
    const uint64_t ONES = UINT64_MAX / UINT8_MAX;
    const uint64_t HIGH_BITS = ONES << (CHAR_BIT - 1);
    size_t length = 0;
    for (uint64_t bytes; size - length >= sizeof bytes; length += sizeof bytes) {
        memcpy(&bytes, data + length, sizeof bytes);
        if ((bytes | (bytes - ONES)) & HIGH_BITS) {
            break;
        }
    }
    return length;
}

static bool is_utf8(const char *data, size_t size, const char *encoding)
{
    if (encoding && ucnv_compareNames(encoding, "UTF-8") != 0) {
        return false;
    }
    const size_t plain = ascii_prefix(data, size);
    return g_utf8_validate_len(data + plain, size - plain, NULL);
}

/* Makes the result from `size` bytes at `data`. If they lie in `owned`, which it takes over, and
 * are UTF-8 already, they stay where they are. */
static clml_status finish(const char *data, size_t size, array owned, const char *encoding,
                          size_t max_bytes, clml_bytes **out, clml_error *error)
{
    array text = {0};
    clml_status status;
    if (owned.items && sniff_text(data, size, NULL) == CLML_OK && is_utf8(data, size, encoding)) {
        text = owned;
        char *end = array_append(&text, 1, 1);
        text.count = size;
        status = end ? CLML_OK : FAIL_MEMORY(error, "the text");
    } else {
        status = convert(size ? data : "", size, encoding, max_bytes, &text, error);
        free(owned.items);
    }
    if (status != CLML_OK) {
        free(text.items);
        return status;
    }
    decoded_drop_mark(&text);
    /* Gives back what the array held in reserve. */
    void *fitted = realloc(text.items, text.count + 1);
    return bytes_adopt(fitted ? fitted : text.items, text.count, out, error);
}

clml_status text_decode_any_lines(const void *data, size_t size, const char *encoding,
                                  size_t max_bytes, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    array unpacked = {0};
    const clml_status status = text_unpack(data, size, max_bytes, &unpacked, error);
    if (status != CLML_OK) {
        free(unpacked.items);
        return status;
    }
    if (unpacked.items) {
        data = unpacked.items;
        size = unpacked.count;
    }
    return finish(data, size, unpacked, encoding, max_bytes, out, error);
}

static clml_status check_lines(clml_bytes **text, clml_error *error)
{
    const clml_status status =
        decoded_check_lines((const char *)(*text)->data, (*text)->size, error);
    if (status != CLML_OK) {
        g_clear_pointer(text, clml_bytes_free);
    }
    return status;
}

clml_status text_decode(const void *data, size_t size, const char *encoding, size_t max_bytes,
                        clml_bytes **out, clml_error *error)
{
    *out = NULL;
    TRY(text_guard((file_start){data, size, size}, NULL, error));
    TRY(text_decode_any_lines(data, size, encoding, max_bytes, out, error));
    return check_lines(out, error);
}

clml_status text_guard(file_start start, const void *user, clml_error *error)
{
    (void)user;
    if (gzip_sniff(start.data, start.size)) {
        return CLML_OK;
    }
    TRY(sniff_text(start.data, start.size, error));
    return decoded_check_lines((const char *)start.data, start.size, error);
}

clml_status text_load(const char *path, const char *encoding, size_t max_bytes, clml_bytes **out,
                      clml_error *error)
{
    *out = NULL;
    clml_bytes *file;
    TRY(file_read_guarded(path, decoded_limit(max_bytes), text_guard, NULL, &file, error));
    clml_status status;
    if (gzip_sniff(file->data, file->size)) {
        status = text_decode(file->data, file->size, encoding, max_bytes, out, error);
    } else {
        const array owned = {file->data, file->size, file->size};
        file->data = NULL;
        status = finish(owned.items, owned.count, owned, encoding, max_bytes, out, error);
        status = status == CLML_OK ? check_lines(out, error) : status;
    }
    clml_bytes_free(file);
    if (status != CLML_OK) {
        error_prefix(error, "%s", path);
    }
    return status;
}

text_span span_trim(text_span span)
{
    while (span.start < span.end && g_ascii_isspace(*span.start)) {
        span.start++;
    }
    while (span.start < span.end && g_ascii_isspace(span.end[-1])) {
        span.end--;
    }
    return span;
}

text_span span_next_field(text_span *rest)
{
    const char *start = rest->start;
    while (start < rest->end && g_ascii_isspace(*start)) {
        start++;
    }
    const char *end = start;
    while (end < rest->end && !g_ascii_isspace(*end)) {
        end++;
    }
    rest->start = end;
    return (text_span){start, end};
}

size_t span_count_fields(text_span text)
{
    size_t count = 0;
    while (span_length(span_next_field(&text))) {
        count++;
    }
    return count;
}

bool text_next_line(text_lines *lines, text_span *line)
{
    if (lines->pages) {
        lines->next = text_pages_at(lines->pages, lines->offset);
    }
    if (!*lines->next) {
        return false;
    }
    const char *end = lines->next + strcspn(lines->next, "\r\n");
    *line = (text_span){lines->next, end};
    lines->next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->offset += (size_t)(lines->next - line->start);
    lines->number++;
    return true;
}
