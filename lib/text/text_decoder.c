#include "text/text_decoder.h"

#include <stdlib.h>
#include <unicode/ucnv.h>

#include "core/error.h"
#include "core/file_type.h"

enum {
    PIVOT_UNITS = 1024,
    CHUNK_BYTES = 1 << 16,
    SIGNATURE_BYTES = 32, /* Enough for sniff_text. */
    UTF8_MARK_BYTES = 3,
};

static const char NEVER_IN_UTF8 = '\xFF';

typedef struct conversion {
    UConverter *from;
    UConverter *to;
    bool has_last_chunk;
    bool is_broken; /* It has met bytes that do not fit, and only empties the pivot. */
    bool is_finished;
    text_span unread; /* Of the chunk. */
    UChar *pivot_source;
    UChar *pivot_target;
    UChar pivot[PIVOT_UNITS];
    char chunk[CHUNK_BYTES];
} conversion;

/* ICU also knows marks that plain text may start with, such as UTF-7's "+/v8". */
const char *text_encoding_by_mark(const input_file *file)
{
    UErrorCode code = U_ZERO_ERROR;
    const int32_t size = (int32_t)size_min(file->buffer.count, TEXT_MARK_BYTES);
    const char *name = ucnv_detectUnicodeSignature(file->buffer.items, size, NULL, &code);
    return name && (strstr(name, "UTF-16") || strstr(name, "UTF-32")) ? name : NULL;
}

static void reset_conversion(conversion *c)
{
    ucnv_reset(c->from);
    ucnv_reset(c->to);
    c->has_last_chunk = c->is_broken = c->is_finished = false;
    c->unread = (text_span){c->chunk, c->chunk};
    c->pivot_source = c->pivot_target = c->pivot;
}

static clml_status read_chunk(conversion *c, input_file *file, clml_error *error)
{
    size_t count;
    TRY(input_read(file, c->chunk, sizeof c->chunk, &count, error));
    c->unread = (text_span){c->chunk, c->chunk + count};
    c->has_last_chunk = count < sizeof c->chunk;
    return CLML_OK;
}

/* Converts until the chunk is used up or the room is. */
static char *convert_chunk(conversion *c, char *at, const char *end)
{
    UErrorCode code = U_ZERO_ERROR;
    ucnv_convertEx(c->to, c->from, &at, end, &c->unread.start, c->unread.end, c->pivot,
                   &c->pivot_source, &c->pivot_target, c->pivot + PIVOT_UNITS, false,
                   c->has_last_chunk && !c->is_broken, &code);
    if (code == U_BUFFER_OVERFLOW_ERROR) {
        return at;
    }
    if (!c->is_broken) {
        c->is_broken = U_FAILURE(code);
        c->is_finished = c->has_last_chunk && !c->is_broken;
        c->unread.start = c->unread.end;
    } else if (at < end) {
        *at++ = NEVER_IN_UTF8;
        c->is_finished = true;
    }
    return at;
}

static clml_status convert(text_decoder *decoder, char *bytes, size_t size, size_t *got,
                           clml_error *error)
{
    conversion *c = decoder->conversion;
    for (*got = 0; *got < size && !c->is_finished;) {
        if (span_length(c->unread) == 0 && !c->has_last_chunk && !c->is_broken) {
            TRY(read_chunk(c, decoder->file, error));
        }
        char *const at = bytes + *got;
        *got = (size_t)(convert_chunk(c, at, at + size_min(size - *got, INT32_MAX)) - bytes);
    }
    return CLML_OK;
}

clml_status decoder_read(text_decoder *decoder, char *bytes, size_t size, size_t *got,
                         clml_error *error)
{
    const size_t held = size_min(size, decoder->held_count);
    memcpy(bytes, decoder->held, held);
    decoder->held_count -= held;
    memmove(decoder->held, decoder->held + held, decoder->held_count);
    TRY(decoder->conversion ? convert(decoder, bytes + held, size - held, got, error)
                            : input_read(decoder->file, bytes + held, size - held, got, error));
    *got += held;
    return CLML_OK;
}

static clml_status skip_mark(text_decoder *decoder, clml_error *error)
{
    char first[UTF8_MARK_BYTES];
    size_t count;
    decoder->held_count = 0;
    TRY(decoder_read(decoder, first, sizeof first, &count, error));
    const text_span rest = span_skip_mark((text_span){first, first + count});
    decoder->held_count = span_length(rest);
    decoder->mark_bytes = count - decoder->held_count;
    memcpy(decoder->held, rest.start, decoder->held_count);
    return CLML_OK;
}

static clml_status open_conversion(text_decoder *decoder, const char *encoding, clml_error *error)
{
    conversion *c = decoder->conversion = malloc(sizeof *c);
    if (!c) {
        return FAIL_MEMORY(error, "the text");
    }
    UErrorCode code = U_ZERO_ERROR;
    c->from = ucnv_open(encoding, &code);
    c->to = ucnv_open("UTF-8", &code);
    ucnv_setToUCallBack(c->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &code);
    if (U_FAILURE(code)) {
        return code == U_MEMORY_ALLOCATION_ERROR
                   ? FAIL_MEMORY(error, "the text")
                   : FAIL(error, CLML_ERROR_ARGUMENT, "there is no encoding named '%s'", encoding);
    }
    reset_conversion(c);
    return CLML_OK;
}

clml_status decoder_open(text_decoder *decoder, input_file *file, const char *encoding,
                         clml_error *error)
{
    *decoder = (text_decoder){.file = file};
    TRY(input_fill(file, SIGNATURE_BYTES, error));
    TRY(sniff_text(file->buffer.items, file->buffer.count, error));
    encoding = encoding ? encoding : text_encoding_by_mark(file);
    if (encoding && ucnv_compareNames(encoding, "UTF-8") != 0) {
        TRY(open_conversion(decoder, encoding, error));
    }
    return skip_mark(decoder, error);
}

void decoder_close(text_decoder *decoder)
{
    if (decoder->conversion) {
        ucnv_close(decoder->conversion->from);
        ucnv_close(decoder->conversion->to);
        g_clear_pointer(&decoder->conversion, free);
    }
}

clml_status decoder_rewind(text_decoder *decoder, clml_error *error)
{
    TRY(input_rewind(decoder->file, error));
    if (decoder->conversion) {
        reset_conversion(decoder->conversion);
    }
    return skip_mark(decoder, error);
}

clml_status decoder_fail(const text_decoder *decoder, size_t line, char invalid, clml_error *error)
{
    const conversion *c = decoder->conversion;
    return FAIL(error, CLML_ERROR_MALFORMED,
                "line %zu: not %s text%s; if it is text, name its encoding (--encoding), such as "
                "windows-1252 or UTF-16LE",
                line, c ? ucnv_getName(c->from, &(UErrorCode){U_ZERO_ERROR}) : "UTF-8",
                invalid ? "" : ", since it holds a NUL");
}
