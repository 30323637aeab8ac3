#include "text/text_reader.h"

#include <stdlib.h>
#include <unicode/ucnv.h>

#include "core/error.h"
#include "core/file.h"
#include "core/file_type.h"
#include "text/text.h"

enum {
    PIVOT_UNITS = 1024
};

struct text_reader {
    input_file *file;
    text_flags flags;
    size_t size;  /* Of the whole text; SIZE_MAX until it is measured. */
    array buffer; /* char: the page, then the start of the next. */
    size_t page_offset;
    size_t page_bytes;
    char after_page;     /* The byte that the page's final NUL replaces. */
    size_t lines_before; /* Before the page, for messages. Only the first pass counts them. */
    clml_error failure;

    UConverter *from;
    UConverter *to;
    UChar *pivot_source;
    UChar *pivot_target;
    UChar pivot[PIVOT_UNITS];
};

clml_status text_check_feature(clml_error *error G_GNUC_UNUSED)
{
    return CLML_OK;
}

/* ICU also knows marks that plain text may start with, such as UTF-7's "+/v8". */
const char *text_encoding_by_mark(const input_file *file)
{
    UErrorCode code = U_ZERO_ERROR;
    const int32_t size = (int32_t)size_min(file->buffer.count, TEXT_MARK_BYTES);
    const char *name = ucnv_detectUnicodeSignature(file->buffer.items, size, NULL, &code);
    return name && (strstr(name, "UTF-16") || strstr(name, "UTF-32")) ? name : NULL;
}

static size_t count_line_ends(const char *text)
{
    size_t count = 0;
    for (const char *c = text; *c; c++) {
        count += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    return count;
}

static clml_status fail_encoding(const text_reader *text, bool has_nul, clml_error *error)
{
    return FAIL(error, CLML_ERROR_MALFORMED,
                "line %zu: not %s text%s; if it is text, name its encoding (--encoding), such as "
                "windows-1252 or UTF-16LE",
                text->lines_before + count_line_ends(text->buffer.items) + 1,
                ucnv_getName(text->from, &(UErrorCode){U_ZERO_ERROR}),
                has_nul ? ", since it holds a NUL" : "");
}

/* Converts the file's next chunk onto the end of the buffer, and leaves a NUL after it. */
static clml_status convert_chunk(text_reader *text, clml_error *error)
{
    input_file *file = text->file;
    TRY(input_fill(file, TEXT_CHUNK_BYTES, error));
    const bool is_first = file->offset == file->buffer.count;
    const char *source = file->buffer.items;
    const char *const source_end = source + file->buffer.count;
    const size_t room = file->buffer.count + PIVOT_UNITS;
    file->buffer.count = 0;
    for (UErrorCode code = U_BUFFER_OVERFLOW_ERROR; code == U_BUFFER_OVERFLOW_ERROR;) {
        char *const start = array_extend(&text->buffer, room + 1, 1);
        if (!start) {
            return FAIL_MEMORY(error, "the text");
        }
        char *end = start;
        code = U_ZERO_ERROR;
        ucnv_convertEx(text->to, text->from, &end, start + room, &source, source_end, text->pivot,
                       &text->pivot_source, &text->pivot_target, text->pivot + PIVOT_UNITS,
                       is_first && source == file->buffer.items, file->is_at_end, &code);
        *end = '\0';
        text->buffer.count = (size_t)(end - (char *)text->buffer.items);
        const bool has_stray_nul = !(text->flags & TEXT_ALLOWS_NUL) && start + strlen(start) < end;
        if (has_stray_nul || (U_FAILURE(code) && code != U_BUFFER_OVERFLOW_ERROR)) {
            return fail_encoding(text, has_stray_nul, error);
        }
    }
    if (is_first) {
        char *start = text->buffer.items;
        const text_span rest = span_skip_mark((text_span){start, start + text->buffer.count});
        text->buffer.count = span_length(rest);
        memmove(start, rest.start, span_length(rest) + 1);
    }
    return CLML_OK;
}

/* Just past the last line end from `first` on, or 0. A final CR may yet be followed by its LF. */
static size_t end_of_whole_lines(const array *buffer, size_t first)
{
    const char *bytes = buffer->items;
    for (size_t end = buffer->count; end > first; end--) {
        if (bytes[end - 1] == '\n' || (bytes[end - 1] == '\r' && end < buffer->count)) {
            return end;
        }
    }
    return 0;
}

static void drop_page(text_reader *text)
{
    char *bytes = text->buffer.items;
    if (text->size == SIZE_MAX) {
        text->lines_before += count_line_ends(bytes);
    }
    bytes[text->page_bytes] = text->after_page;
    text->buffer.count -= text->page_bytes;
    memmove(bytes, bytes + text->page_bytes, text->buffer.count);
    text->page_offset += text->page_bytes;
    text->page_bytes = 0;
}

static clml_status read_next_page(text_reader *text, clml_error *error)
{
    if (text->page_bytes > 0) {
        drop_page(text);
    }
    do {
        const size_t searched = text->buffer.count;
        TRY(convert_chunk(text, error));
        if (text->file->is_at_end) {
            text->page_bytes = text->buffer.count;
        } else if (text->flags & TEXT_PAGED) {
            text->page_bytes = end_of_whole_lines(&text->buffer, searched);
        }
    } while (text->page_bytes == 0 && !text->file->is_at_end);
    char *end = (char *)text->buffer.items + text->page_bytes;
    text->after_page = *end;
    *end = '\0';
    return CLML_OK;
}

static clml_status seek(text_reader *text, size_t offset, clml_error *error)
{
    if (offset < text->page_offset) {
        text->page_offset = text->page_bytes = text->buffer.count = 0;
        TRY(input_rewind(text->file, error));
    }
    while (offset - text->page_offset >= text->page_bytes && !text->file->is_at_end) {
        TRY(read_next_page(text, error));
    }
    if (text->file->is_at_end && text->size != SIZE_MAX &&
        text->page_offset + text->page_bytes != text->size) {
        return FAIL(error, CLML_ERROR_IO, "the file changed while it was read");
    }
    return CLML_OK;
}

static clml_status open_converters(text_reader *text, const char *encoding, clml_error *error)
{
    encoding = encoding ? encoding : text_encoding_by_mark(text->file);
    encoding = encoding ? encoding : "UTF-8";
    UErrorCode code = U_ZERO_ERROR;
    text->from = ucnv_open(encoding, &code);
    text->to = ucnv_open("UTF-8", &code);
    text->pivot_source = text->pivot_target = text->pivot;
    ucnv_setToUCallBack(text->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &code);
    if (U_FAILURE(code)) {
        return code == U_MEMORY_ALLOCATION_ERROR
                   ? FAIL_MEMORY(error, "the text")
                   : FAIL(error, CLML_ERROR_ARGUMENT, "there is no encoding named '%s'", encoding);
    }
    return CLML_OK;
}

clml_status text_reader_open(input_file *file, const char *encoding, text_flags flags,
                             text_reader **out, clml_error *error)
{
    text_reader *text = *out = malloc(sizeof *text);
    if (!text) {
        return FAIL_MEMORY(error, "the text");
    }
    *text = (text_reader){.file = file, .flags = flags, .size = SIZE_MAX};
    TRY(input_fill(file, TEXT_CHUNK_BYTES, error));
    TRY(sniff_text(file->buffer.items, file->buffer.count, error));
    TRY(open_converters(text, encoding, error));
    TRY(read_next_page(text, error));
    TRY(seek(text, SIZE_MAX, error));
    text->size = text->page_offset + text->page_bytes;
    return CLML_OK;
}

void text_reader_free(text_reader *text)
{
    if (text) {
        ucnv_close(text->from);
        ucnv_close(text->to);
        free(text->buffer.items);
        free(text);
    }
}

size_t text_reader_size(const text_reader *text)
{
    return text->size;
}

const char *text_reader_at(text_reader *text, size_t offset)
{
    if (offset >= text->size || text->failure.status != CLML_OK ||
        (text->flags & TEXT_PAGED && seek(text, offset, &text->failure) != CLML_OK)) {
        return "";
    }
    return (const char *)text->buffer.items + (offset - text->page_offset);
}

clml_status text_reader_check(const text_reader *text, clml_status status, clml_error *error)
{
    const clml_error *failure = &text->failure;
    return failure->status == CLML_OK ? status
                                      : FAIL(error, failure->status, "%s", failure->message);
}

clml_status text_read(input_file *file, const char *encoding, text_flags flags, clml_bytes **out,
                      clml_error *error)
{
    *out = NULL;
    text_reader *text;
    clml_status status = text_reader_open(file, encoding, flags, &text, error);
    if (status == CLML_OK) {
        status = bytes_adopt(g_steal_pointer(&text->buffer.items), text->size, out, error);
    }
    text_reader_free(text);
    return status;
}
