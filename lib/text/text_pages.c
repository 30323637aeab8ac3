#include "text/text_pages.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "text/gzip_file.h"
#include "text/text_decoder.h"

struct text_pages {
    size_t size;   /* SIZE_MAX until it is measured. */
    array text;    /* char: the page, then the start of the next. */
    size_t start;  /* The page's offset. */
    size_t length; /* The page's. */
    char covered;  /* By the NUL after the page. */
    bool is_last;
    clml_error failure;

    gzip_file *file;
    const char *encoding;
    size_t max_bytes;
    text_decoder decoder;
};

void text_pages_free(text_pages *pages)
{
    if (!pages) {
        return;
    }
    gzip_close(pages->file);
    decoder_close(&pages->decoder);
    free(pages->text.items);
    free(pages);
}

clml_status text_pages_hold(clml_bytes *text, text_pages **out, clml_error *error)
{
    *out = malloc(sizeof **out);
    if (*out) {
        **out = (text_pages){
            .size = text->size, .text.items = text->data, .length = text->size, .is_last = true};
        text->data = NULL;
    }
    clml_bytes_free(text);
    return *out ? CLML_OK : FAIL_MEMORY(error, "the text");
}

static clml_status read_piece(text_pages *pages, clml_error *error)
{
    char piece[TEXT_PAGES_READ_BYTES];
    size_t size;
    TRY(gzip_read(pages->file, piece, sizeof piece, &size, error));
    pages->is_last = size < TEXT_PAGES_READ_BYTES;
    const bool is_first = !pages->decoder.from;
    if (is_first) {
        TRY(decoder_open(&pages->decoder, piece, size, pages->encoding, pages->max_bytes, error));
    }
    TRY(decoder_run(&pages->decoder, piece, size, pages->is_last, &pages->text, error));
    if (is_first) {
        decoded_drop_mark(&pages->text);
    }
    return CLML_OK;
}

/* Just past the last line end from `first` on, or 0. A final CR may yet be followed by its LF. */
static size_t whole_lines(const array *text, size_t first)
{
    const char *bytes = text->items;
    for (size_t end = text->count; end > first; end--) {
        if (bytes[end - 1] == '\n' || (bytes[end - 1] == '\r' && end < text->count)) {
            return end;
        }
    }
    return 0;
}

static void drop_page(text_pages *pages)
{
    char *bytes = pages->text.items;
    if (pages->size == SIZE_MAX) {
        pages->decoder.lines_before += decoded_line_ends(bytes);
    }
    bytes[pages->length] = pages->covered;
    pages->text.count -= pages->length;
    memmove(bytes, bytes + pages->length, pages->text.count);
    pages->start += pages->length;
    pages->decoder.bytes_before = pages->start;
    pages->length = 0;
}

static clml_status turn_page(text_pages *pages, clml_error *error)
{
    if (pages->length > 0) {
        drop_page(pages);
    }
    do {
        const size_t searched = pages->text.count;
        TRY(read_piece(pages, error));
        TRY(decoded_check_lines(pages->text.items, pages->text.count, error));
        pages->length = pages->is_last ? pages->text.count : whole_lines(&pages->text, searched);
    } while (pages->length == 0 && !pages->is_last);
    char *end = (char *)pages->text.items + pages->length;
    pages->covered = *end;
    *end = '\0';
    return CLML_OK;
}

static clml_status seek(text_pages *pages, size_t offset, clml_error *error)
{
    if (offset < pages->start) {
        TRY(gzip_rewind(pages->file, error));
        decoder_close(&pages->decoder);
        pages->start = pages->length = pages->text.count = 0;
        pages->is_last = false;
    }
    while (offset - pages->start >= pages->length && !pages->is_last) {
        TRY(turn_page(pages, error));
    }
    if (pages->is_last && pages->size != SIZE_MAX && pages->start + pages->length != pages->size) {
        return FAIL(error, CLML_ERROR_IO, "the file changed while it was read");
    }
    return CLML_OK;
}

static clml_status measure(text_pages *pages, const char *path, clml_error *error)
{
    TRY(gzip_open(path, &pages->file, error));
    gzip_set_limit(pages->file, pages->max_bytes);
    TRY(seek(pages, SIZE_MAX, error));
    pages->size = pages->start + pages->length;
    return CLML_OK;
}

clml_status text_pages_open(const char *path, const char *encoding, size_t max_bytes,
                            text_pages **out, clml_error *error)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "the text");
    }
    **out = (text_pages){.size = SIZE_MAX, .encoding = encoding, .max_bytes = max_bytes};
    const clml_status status = measure(*out, path, error);
    if (status != CLML_OK) {
        text_pages_free(*out);
        *out = NULL;
    }
    return status;
}

size_t text_pages_size(const text_pages *pages)
{
    return pages->size;
}

const char *text_pages_at(text_pages *pages, size_t offset)
{
    if (offset >= pages->size || pages->failure.status != CLML_OK ||
        seek(pages, offset, &pages->failure) != CLML_OK) {
        return "";
    }
    return (const char *)pages->text.items + (offset - pages->start);
}

clml_status text_pages_check(const text_pages *pages, clml_status status, clml_error *error)
{
    const clml_error *failure = &pages->failure;
    return failure->status == CLML_OK ? status
                                      : FAIL(error, failure->status, "%s", failure->message);
}
