#include "io/text.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/error.h"
#include "core/file.h"
#include "core/sizes.h"

static const char GZIP_MARK[] = "\x1F\x8B";
static const char UTF8_MARK[] = "\xEF\xBB\xBF";

enum {
    CHUNK_BYTES = 1 << 20,
    PIVOT_UNITS = 1024,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    LONGEST_MARK_BYTES = 5,
};

static bool starts_with(const void *data, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(data, mark, strlen(mark)) == 0;
}

static clml_status check_limit(const array *text, size_t max_bytes, clml_error *error)
{
    if (text->count > max_bytes) {
        return FAIL(error, CLML_ERROR_LIMIT, "the text is longer than the limit of %zu bytes",
                    max_bytes);
    }
    return CLML_OK;
}

static clml_status inflate_members(z_stream *stream, const uint8_t *end, size_t max_bytes,
                                   array *text, clml_error *error)
{
    for (;;) {
        stream->avail_in = size_min((size_t)(end - stream->next_in), UINT_MAX);
        stream->next_out = array_extend(text, CHUNK_BYTES, 1);
        stream->avail_out = CHUNK_BYTES;
        const int code = stream->next_out ? inflate(stream, Z_NO_FLUSH) : Z_MEM_ERROR;
        if (code == Z_MEM_ERROR) {
            return FAIL_MEMORY(error, "the unpacked text");
        }
        if (code != Z_OK && code != Z_STREAM_END) {
            return FAIL(error, CLML_ERROR_MALFORMED, "the gzip data is damaged or cut short");
        }
        text->count -= stream->avail_out;
        TRY(check_limit(text, max_bytes, error));
        if (code == Z_STREAM_END) {
            if (stream->next_in == end) {
                return CLML_OK;
            }
            inflateReset(stream); /* Files joined by cat are one text. */
        }
    }
}

clml_status text_unpack(const void *data, size_t size, size_t max_bytes, array *unpacked,
                        clml_error *error)
{
    if (!starts_with(data, size, GZIP_MARK)) {
        return CLML_OK;
    }
    z_stream stream = {.next_in = data};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK) {
        return FAIL_MEMORY(error, "unpacking");
    }
    const clml_status status =
        inflate_members(&stream, stream.next_in + size, max_bytes, unpacked, error);
    inflateEnd(&stream);
    return status;
}

/* The line on which a text that ends in a NUL stops. */
static size_t last_line(const char *text)
{
    size_t number = 1;
    for (const char *c = text; *c; c++) {
        number += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    return number;
}

/* Leaves a NUL after the text. */
static clml_status run_converters(UConverter *from, UConverter *to, text_span source,
                                  size_t max_bytes, array *text, clml_error *error)
{
    UChar pivot[PIVOT_UNITS];
    UChar *pivot_source = pivot;
    UChar *pivot_target = pivot;
    UErrorCode code = U_BUFFER_OVERFLOW_ERROR;
    while (code == U_BUFFER_OVERFLOW_ERROR) {
        char *const chunk = array_extend(text, CHUNK_BYTES + 1, 1);
        if (!chunk) {
            return FAIL_MEMORY(error, "the text");
        }
        char *target = chunk;
        code = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &target, chunk + CHUNK_BYTES, &source.start, source.end, pivot,
                       &pivot_source, &pivot_target, pivot + PIVOT_UNITS, false, true, &code);
        *target = '\0';
        text->count = (size_t)(target - (char *)text->items);
        TRY(check_limit(text, max_bytes, error));
        const bool is_broken = U_FAILURE(code) && code != U_BUFFER_OVERFLOW_ERROR;
        if (is_broken || chunk + strlen(chunk) < target) {
            code = U_ZERO_ERROR;
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "line %zu: not %s text; if it is text, name its encoding",
                        last_line(text->items), ucnv_getName(from, &code));
        }
    }
    return CLML_OK;
}

static clml_status convert(const char *data, size_t size, const char *encoding, size_t max_bytes,
                           array *text, clml_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    if (!encoding) {
        const int32_t mark_bytes = (int32_t)size_min(size, LONGEST_MARK_BYTES);
        encoding = ucnv_detectUnicodeSignature(data, mark_bytes, NULL, &code);
    }
    UConverter *from = ucnv_open(encoding ? encoding : "UTF-8", &code);
    UConverter *to = ucnv_open("UTF-8", &code);
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &code);
    const clml_status status =
        U_FAILURE(code)
            ? FAIL(error, CLML_ERROR_ARGUMENT, "there is no encoding named '%s'", encoding)
            : run_converters(from, to, (text_span){data, data + size}, max_bytes, text, error);
    ucnv_close(from);
    ucnv_close(to);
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
    if (owned.items && is_utf8(data, size, encoding)) {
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
    if (starts_with(text.items, text.count, UTF8_MARK)) {
        text.count -= strlen(UTF8_MARK);
        memmove(text.items, (char *)text.items + strlen(UTF8_MARK), text.count + 1);
    }
    /* Gives back what the array held in reserve. */
    void *fitted = realloc(text.items, text.count + 1);
    return bytes_adopt(fitted ? fitted : text.items, text.count, out, error);
}

clml_status text_decode(const void *data, size_t size, const char *encoding, size_t max_bytes,
                        clml_bytes **out, clml_error *error)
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

clml_status text_load(const char *path, const char *encoding, size_t max_bytes, clml_bytes **out,
                      clml_error *error)
{
    *out = NULL;
    clml_bytes *file;
    TRY(file_read(path, max_bytes, &file, error));
    clml_status status;
    if (starts_with(file->data, file->size, GZIP_MARK)) {
        status = text_decode(file->data, file->size, encoding, max_bytes, out, error);
    } else {
        const array owned = {file->data, file->size, file->size};
        file->data = NULL;
        status = finish(owned.items, owned.count, owned, encoding, max_bytes, out, error);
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

bool text_next_line(text_lines *lines, text_span *line)
{
    if (!*lines->next) {
        return false;
    }
    const char *end = lines->next + strcspn(lines->next, "\r\n");
    *line = (text_span){lines->next, end};
    lines->next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->number++;
    return true;
}
