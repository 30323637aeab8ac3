#include "text/text_decoder.h"

#include <string.h>

#include "core/error.h"
#include "core/file_type.h"

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

enum {
    MAX_LINE_BYTES = 64 << 20,
    CHUNK_BYTES = 1 << 20,
    LEAST_ROOM_BYTES = 1 << 10,
    LONGEST_MARK_BYTES = 4,
    MAX_SOURCE_BYTES = 1 << 30, /* ICU refuses 2^31 at once. */
};

size_t decoded_limit(size_t max_bytes)
{
    const size_t usual = sizeof(size_t) > 4 ? (size_t)(UINT64_C(1) << 36) : (size_t)1 << 30;
    return max_bytes ? max_bytes : usual;
}

clml_status decoded_check_limit(size_t bytes, size_t max_bytes, clml_error *error)
{
    if (bytes > decoded_limit(max_bytes)) {
        return FAIL(error, CLML_ERROR_LIMIT, "the text is longer than the limit of %zu bytes",
                    decoded_limit(max_bytes));
    }
    return CLML_OK;
}

clml_status decoded_check_lines(const char *text, size_t size, clml_error *error)
{
    for (size_t start = 0; size - start > MAX_LINE_BYTES;) {
        size_t end = start + MAX_LINE_BYTES + 1;
        while (end > start && text[end - 1] != '\n' && text[end - 1] != '\r') {
            end--;
        }
        if (end == start) {
            return FAIL(error, CLML_ERROR_LIMIT, "a line is longer than the limit of %d bytes",
                        MAX_LINE_BYTES);
        }
        start = end;
    }
    return CLML_OK;
}

void decoded_drop_mark(array *text)
{
    if (strncmp(text->items, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
        text->count -= strlen(UTF8_MARK);
        memmove(text->items, (char *)text->items + strlen(UTF8_MARK), text->count + 1);
    }
}

size_t decoded_line_ends(const char *text)
{
    size_t count = 0;
    for (const char *c = text; *c; c++) {
        count += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    return count;
}

/* ICU also knows marks that plain text may start with, such as UTF-7's "+/v8". */
static const char *encoding_by_mark(const char *first, size_t size)
{
    UErrorCode code = U_ZERO_ERROR;
    const int32_t mark_bytes = (int32_t)size_min(size, LONGEST_MARK_BYTES);
    const char *name = ucnv_detectUnicodeSignature(first, mark_bytes, NULL, &code);
    return name && (strstr(name, "UTF-16") || strstr(name, "UTF-32")) ? name : "UTF-8";
}

clml_status decoder_open(text_decoder *decoder, const char *first, size_t size,
                         const char *encoding, size_t max_bytes, clml_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    encoding = encoding ? encoding : encoding_by_mark(first, size);
    *decoder = (text_decoder){
        .max_bytes = max_bytes, .pivot_source = decoder->pivot, .pivot_target = decoder->pivot};
    TRY(sniff_text(first, size, error));
    decoder->from = ucnv_open(encoding, &code);
    decoder->to = ucnv_open("UTF-8", &code);
    ucnv_setToUCallBack(decoder->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &code);
    return U_FAILURE(code)
               ? FAIL(error, CLML_ERROR_ARGUMENT, "there is no encoding named '%s'", encoding)
               : CLML_OK;
}

void decoder_close(text_decoder *decoder)
{
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
    decoder->from = decoder->to = NULL;
}

clml_status decoder_run(text_decoder *decoder, const char *piece, size_t size, bool is_last,
                        array *text, clml_error *error)
{
    const char *const end = piece + size;
    const size_t room = size_min(size_add(size, LEAST_ROOM_BYTES), CHUNK_BYTES);
    UErrorCode code = U_BUFFER_OVERFLOW_ERROR;
    while (code == U_BUFFER_OVERFLOW_ERROR || piece < end) {
        char *const chunk = array_extend(text, room + 1, 1);
        if (!chunk) {
            return FAIL_MEMORY(error, "the text");
        }
        char *target = chunk;
        const char *const stop = piece + size_min((size_t)(end - piece), MAX_SOURCE_BYTES);
        code = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &target, chunk + room, &piece, stop,
                       decoder->pivot, &decoder->pivot_source, &decoder->pivot_target,
                       decoder->pivot + DECODER_PIVOT_UNITS, false, is_last && stop == end, &code);
        *target = '\0';
        text->count = (size_t)(target - (char *)text->items);
        TRY(decoded_check_limit(decoder->bytes_before + text->count, decoder->max_bytes, error));
        const bool is_broken = U_FAILURE(code) && code != U_BUFFER_OVERFLOW_ERROR;
        if (is_broken || chunk + strlen(chunk) < target) {
            code = U_ZERO_ERROR;
            return FAIL(
                error, CLML_ERROR_MALFORMED,
                "line %zu: not %s text; if it is text, name its encoding (--encoding), such as "
                "windows-1252 or UTF-16LE",
                decoder->lines_before + decoded_line_ends(text->items) + 1,
                ucnv_getName(decoder->from, &code));
        }
    }
    return CLML_OK;
}
