#include "text/text_reader.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/file.h"
#include "text/text_cutter.h"

enum {
    CHUNK_BYTES = 1 << 16,
    LONGEST_CHARACTER = 4,
};

struct text_reader {
    text_cutter cutter;
    size_t block_count;
    size_t size_hint;
    block_buffer block; /* For text_reader_at. */
    size_t block_index;
    int invalid; /* The byte at whose line that block was cut short, or -1. */
    clml_error failure;
};

static size_t block_bytes = TEXT_BLOCK_BYTES;

void text_set_block_bytes(size_t bytes)
{
    block_bytes = bytes;
}

clml_status text_check_feature(clml_error *error G_GNUC_UNUSED)
{
    return CLML_OK;
}

/* Damaged gzip data may unpack to any bytes, and only the checksum at its end shows it. */
static clml_status blame_gzip(input_file *file, clml_status status, clml_error *error)
{
    clml_error cause = {0};
    while (status == CLML_ERROR_MALFORMED && file->gzip && !file->is_at_end &&
           cause.status == CLML_OK) {
        file->buffer.count = 0;
        input_fill(file, CHUNK_BYTES, &cause);
    }
    return cause.status == CLML_ERROR_MALFORMED ? FAIL(error, status, "%s", cause.message) : status;
}

/* Fails if the block was cut short. The lines before it are counted only now, by reading them
 * again.
 */
static clml_status check_valid(text_reader *text, clml_error *error)
{
    if (text->invalid < 0) {
        return CLML_OK;
    }
    const block_buffer *block = &text->block;
    size_t line = 1 + span_count_line_ends((text_span){block->start, block->end});
    for (size_t index = 0; index < text->block_index; index++) {
        TRY(cutter_read(&text->cutter, index, &text->block, error));
        line += span_count_line_ends((text_span){block->start, block->end});
    }
    return decoder_fail(&text->cutter.decoder, line, (char)text->invalid, error);
}

static clml_status read_block(text_reader *text, size_t index, clml_error *error)
{
    text->block_index = index;
    TRY(cutter_read(&text->cutter, index, &text->block, error));
    text->invalid = block_cut_at_invalid(&text->block);
    return CLML_OK;
}

/* Parsed data may be many times its text, so a pipe that does not end must meet the limit first. It
 * stops at an invalid byte, which is reported when the parser comes to it. */
static clml_status read_pipe(text_cutter *cutter, clml_error *error)
{
    block_buffer block = {0};
    clml_status status = CLML_OK;
    for (bool is_valid = true; is_valid && cutter->size == SIZE_MAX;) {
        status = cutter_read(cutter, cutter->next_index, &block, error);
        is_valid = status == CLML_OK && block_cut_at_invalid(&block) < 0;
    }
    array_free(&block.buffer);
    return status;
}

/* From how much text the stored bytes have given so far. */
static size_t estimate_size(const text_cutter *cutter)
{
    const input_file *file = cutter->decoder.file;
    const size_t read = cutter->next_offset + cutter->ahead.count;
    return size_max(read, size_mul(read, file->stored_bytes) / size_max(file->stored_offset, 1));
}

clml_status text_reader_open(input_file *file, const char *encoding, text_reader **out,
                             clml_error *error)
{
    text_reader *text = *out = calloc(1, sizeof *text);
    if (!text) {
        return FAIL_MEMORY(error, "the text");
    }
    const text_cutter *cutter = &text->cutter;
    clml_status status = cutter_open(&text->cutter, file, encoding, block_bytes, error);
    status = status == CLML_OK ? read_block(text, 0, error) : status;
    /* A file in another encoding is refused before its format is inferred. */
    status = status == CLML_OK ? check_valid(text, error) : status;
    TRY(blame_gzip(file, status, error));
    TRY(cutter->is_pipe ? read_pipe(&text->cutter, error) : CLML_OK);
    const bool has_size = cutter->size != SIZE_MAX;
    text->block_count = has_size ? size_div_up(cutter->size, cutter->block_bytes) : SIZE_MAX;
    text->size_hint = has_size ? cutter->size : estimate_size(cutter);
    return CLML_OK;
}

void text_reader_free(text_reader *text)
{
    if (text) {
        cutter_close(&text->cutter);
        array_free(&text->block.buffer);
        free(text);
    }
}

text_cutter *text_reader_cutter(text_reader *text)
{
    return &text->cutter;
}

size_t text_reader_block_count(const text_reader *text)
{
    return text->block_count;
}

void text_reader_update_hint(text_reader *text)
{
    text->size_hint = text->cutter.size == SIZE_MAX ? text->size_hint : text->cutter.size;
}

size_t text_reader_size_hint(const text_reader *text)
{
    return text->size_hint;
}

size_t text_reader_size(text_reader *text)
{
    text_cutter *cutter = &text->cutter;
    block_buffer block = {0};
    while (cutter->size == SIZE_MAX && text->failure.status == CLML_OK) {
        cutter_read(cutter, cutter->next_index, &block, &text->failure);
    }
    array_free(&block.buffer);
    text_reader_update_hint(text);
    return text->size_hint;
}

const char *text_reader_at(text_reader *text, size_t offset)
{
    const block_buffer *block = &text->block;
    if (text->failure.status != CLML_OK || offset >= text->cutter.size) {
        return "";
    }
    if (offset - block->offset >= (size_t)(block->end - block->start) &&
        read_block(text, offset / text->cutter.block_bytes, &text->failure) != CLML_OK) {
        return "";
    }
    const size_t within = offset - block->offset;
    if (within < (size_t)(block->end - block->start)) {
        return block->start + within;
    }
    check_valid(text, &text->failure);
    return "";
}

clml_status text_reader_take_failure(text_reader *text, clml_error *error)
{
    const clml_status status = text->failure.status;
    text->failure.status = CLML_OK;
    return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", text->failure.message);
}

clml_status text_reader_check(text_reader *text, clml_status status, clml_error *error)
{
    input_file *file = text->cutter.decoder.file;
    TRY(input_check_unchanged(file, error));
    if (text->failure.status != CLML_OK) {
        status = FAIL(error, text->failure.status, "%s", text->failure.message);
    }
    return blame_gzip(file, status, error);
}

/* Checks from `*checked` on, and moves that. The last character may be incomplete until the end. */
static clml_status check_more(const text_decoder *decoder, const array *text, text_flags flags,
                              bool is_whole, size_t *checked, clml_error *error)
{
    const char *const start = text->items;
    const char *const end = start + text->count;
    const char *invalid = span_find_invalid((text_span){start + *checked, end});
    while (invalid < end && !*invalid && flags & TEXT_ALLOWS_NUL) {
        invalid = span_find_invalid((text_span){invalid + 1, end});
    }
    *checked = (size_t)(invalid - start);
    if (invalid == end || (!is_whole && end - invalid < LONGEST_CHARACTER)) {
        return CLML_OK;
    }
    return decoder_fail(decoder, 1 + span_count_line_ends((text_span){start, invalid}), *invalid,
                        error);
}

static clml_status read_whole(input_file *file, const char *encoding, text_flags flags, array *text,
                              clml_error *error)
{
    g_auto(text_decoder) decoder = {0};
    TRY(decoder_open(&decoder, file, encoding, error));
    /* Asking for one byte more than a small file has finds its end at once. */
    const size_t known = input_known_size(file);
    const size_t step = known > 0 ? size_min(known + 1, CHUNK_BYTES) : CHUNK_BYTES;
    for (size_t got = step, checked = 0; got == step;) {
        char *const room = array_extend(text, step + 1, 1);
        if (!room) {
            return FAIL_MEMORY(error, "the text");
        }
        TRY(decoder_read(&decoder, room, step, &got, error));
        room[got] = '\0';
        text->count -= step + 1 - got;
        TRY(check_more(&decoder, text, flags, got < step, &checked, error));
    }
    return CLML_OK;
}

clml_status text_read(input_file *file, const char *encoding, text_flags flags, clml_bytes **out,
                      clml_error *error)
{
    *out = NULL;
    g_auto(array) text = {0};
    const clml_status status = read_whole(file, encoding, flags, &text, error);
    TRY(input_check_unchanged(file, error));
    TRY(blame_gzip(file, status, error));
    return bytes_adopt(g_steal_pointer(&text.items), text.count, out, error);
}
