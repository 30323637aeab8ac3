#include "text/text_cutter.h"

#include <stdlib.h>

#include "core/error.h"

enum {
    /* Read past a block's share of the text at first, to find the end of its last line. */
    LOOKAHEAD_BYTES = 1 << 12,
    SUSPECT_RATIO = 16, /* Of unpacked to packed bytes. Tables and prose have 2 to 10. */
};

/* Makes room for `count` more bytes and the padding, and gives their place. */
static char *reserve(array *buffer, size_t count)
{
    char *const room = array_extend(buffer, size_add(count, TEXT_PADDING_BYTES), 1);
    buffer->count -= room ? count + TEXT_PADDING_BYTES : 0;
    return room;
}

static clml_status fill_with(block_buffer *block, const char *bytes, size_t size, size_t offset,
                             clml_error *error)
{
    block->buffer.count = 0;
    if (!reserve(&block->buffer, size) || !array_add(&block->buffer, bytes, size, 1)) {
        return FAIL_MEMORY(error, "the text");
    }
    block->offset = offset;
    return CLML_OK;
}

/* The buffer has the text from block->offset on. The block is its bytes `first` to `end`. */
static void set_bounds(block_buffer *block, size_t first, size_t end)
{
    block->start = (char *)block->buffer.items + first;
    block->end = (char *)block->buffer.items + end;
    block->offset += first;
    memset(block->end, 0, TEXT_PADDING_BYTES);
}

/* Appends `count` bytes of the text and a NUL, or fewer at the end. */
static clml_status read_more(text_cutter *cutter, block_buffer *block, size_t count,
                             clml_error *error)
{
    const size_t offset = block->offset + block->buffer.count;
    count = size_min(count, cutter->size - offset);
    char *const room = reserve(&block->buffer, count);
    if (!room) {
        return FAIL_MEMORY(error, "the text");
    }
    size_t got = count;
    text_decoder *decoder = &cutter->decoder;
    TRY(cutter->is_stream
            ? decoder_read(decoder, room, count, &got, error)
            : input_read_at(decoder->file, decoder->mark_bytes + offset, room, count, error));
    if (got < count) {
        cutter->size = offset + got;
    }
    block->buffer.count += got;
    room[got] = '\0';
    return CLML_OK;
}

/* The first line start from `first` on, which is not 0; SIZE_MAX if the buffer does not show one. A
 * NUL ends a line here, so that an endless run of them is refused at once. */
static size_t find_line_start(const array *buffer, size_t first)
{
    if (first >= buffer->count) {
        return SIZE_MAX;
    }
    const char *bytes = buffer->items;
    const size_t next = first + strcspn(bytes + first - 1, "\r\n");
    return next >= buffer->count ? SIZE_MAX
                                 : next + (bytes[next - 1] == '\r' && bytes[next] == '\n');
}

/* Reads on until the buffer has a line start from `first` on, or the end of the text. */
static clml_status read_to_line_start(text_cutter *cutter, block_buffer *block, size_t first,
                                      size_t *found, clml_error *error)
{
    const array *buffer = &block->buffer;
    size_t step = size_min(LOOKAHEAD_BYTES, cutter->block_bytes);
    while ((*found = find_line_start(buffer, first)) == SIZE_MAX) {
        if (block->offset + buffer->count == cutter->size) {
            *found = buffer->count;
            break;
        }
        first = size_max(first, buffer->count);
        TRY(read_more(cutter, block, first - buffer->count + step, error));
        step = size_min(2 * step, cutter->block_bytes);
    }
    return CLML_OK;
}

static clml_status read_in_place(text_cutter *cutter, size_t index, block_buffer *block,
                                 clml_error *error)
{
    const size_t before = index > 0; /* The byte that tells whether a line starts after it. */
    const size_t share_end = before + cutter->block_bytes;
    block->offset = index * cutter->block_bytes - before;
    block->buffer.count = 0;
    TRY(read_more(cutter, block, share_end + size_min(LOOKAHEAD_BYTES, share_end), error));
    const size_t first = index > 0 ? find_line_start(&block->buffer, before) : 0;
    if (first >= share_end) {
        set_bounds(block, 0, 0);
        return CLML_OK;
    }
    size_t end;
    TRY(read_to_line_start(cutter, block, share_end, &end, error));
    set_bounds(block, first, end);
    return CLML_OK;
}

static clml_status read_next(text_cutter *cutter, block_buffer *block, clml_error *error)
{
    const size_t index = cutter->next_index++;
    const size_t share_end = (index + 1) * cutter->block_bytes;
    array *ahead = &cutter->ahead;
    const bool has_lines = cutter->next_offset < share_end;
    TRY(fill_with(block, ahead->items, has_lines ? ahead->count : 0, cutter->next_offset, error));
    size_t end = 0;
    if (has_lines) {
        ((char *)block->buffer.items)[block->buffer.count] = '\0';
        TRY(read_to_line_start(cutter, block, share_end - block->offset, &end, error));
        TRY(input_check_unchanged(cutter->decoder.file, error));
        ahead->count = 0;
        if (!array_add(ahead, (char *)block->buffer.items + end, block->buffer.count - end, 1)) {
            return FAIL_MEMORY(error, "the text");
        }
        cutter->next_offset += end;
    }
    set_bounds(block, 0, end);
    const bool is_kept = index == cutter->kept.blocks.count && (cutter->is_pipe || index == 0);
    return is_kept ? kept_add(&cutter->kept, (text_span){block->start, block->end}, block->offset,
                              error)
                   : CLML_OK;
}

static clml_status read_from_stream(text_cutter *cutter, size_t index, block_buffer *block,
                                    clml_error *error)
{
    /* What may be a gzip bomb is first read to its end, or to the limit, without being parsed. */
    const size_t stored = cutter->decoder.file->stored_offset;
    const bool is_suspect = cutter->next_offset / SUSPECT_RATIO > stored && !cutter->is_pipe;
    while (is_suspect && cutter->size == SIZE_MAX) {
        TRY(read_next(cutter, block, error));
    }
    if (index < cutter->next_index) {
        cutter->next_index = cutter->next_offset = cutter->ahead.count = 0;
        TRY(decoder_rewind(&cutter->decoder, error));
    }
    while (cutter->next_index <= index) {
        TRY(read_next(cutter, block, error));
    }
    return CLML_OK;
}

static clml_status read_kept(text_cutter *cutter, size_t index, block_buffer *block,
                             clml_error *error)
{
    const kept_block *copy = kept_get(&cutter->kept, index);
    block->buffer.count = 0;
    char *const room = reserve(&block->buffer, copy->size);
    if (!room) {
        return FAIL_MEMORY(error, "the text");
    }
    TRY(kept_read(&cutter->kept, index, cutter->is_pipe && cutter->is_last_reading, room, error));
    block->buffer.count = copy->size;
    block->offset = copy->offset;
    set_bounds(block, 0, copy->size);
    return CLML_OK;
}

clml_status cutter_read(text_cutter *cutter, size_t index, block_buffer *block, clml_error *error)
{
    block->is_past_end = size_mul(index, cutter->block_bytes) >= cutter->size;
    if (block->is_past_end) {
        TRY(fill_with(block, NULL, 0, cutter->size, error));
        set_bounds(block, 0, 0);
        return CLML_OK;
    }
    if (index < cutter->kept.blocks.count) {
        return read_kept(cutter, index, block, error);
    }
    if (!cutter->is_stream) {
        return read_in_place(cutter, index, block, error);
    }
    clml_error *failure = &cutter->failure;
    if (failure->status == CLML_OK && read_from_stream(cutter, index, block, failure) == CLML_OK) {
        return CLML_OK;
    }
    return FAIL(error, failure->status, "%s", failure->message);
}

int block_cut_at_invalid(block_buffer *block)
{
    char *end = (char *)span_find_invalid((text_span){block->start, block->end});
    if (end == block->end) {
        return -1;
    }
    const int invalid = (uint8_t)*end;
    while (end > block->start && end[-1] != '\n' && end[-1] != '\r') {
        end--;
    }
    block->end = memset(end, 0, TEXT_PADDING_BYTES);
    return invalid;
}

clml_status cutter_open(text_cutter *cutter, input_file *file, const char *encoding,
                        size_t block_bytes, clml_error *error)
{
    *cutter = (text_cutter){.block_bytes = block_bytes, .is_pipe = !input_can_rewind(file)};
    TRY(decoder_open(&cutter->decoder, file, encoding, error));
    /* One block is read as a stream too, since the files in /sys state a size that they lack. */
    cutter->is_stream = cutter->decoder.conversion || input_known_size(file) <= block_bytes;
    cutter->size =
        cutter->is_stream ? SIZE_MAX : input_known_size(file) - cutter->decoder.mark_bytes;
    return CLML_OK;
}

void cutter_close(text_cutter *cutter)
{
    decoder_close(&cutter->decoder);
    kept_free(&cutter->kept);
    array_free(&cutter->ahead);
}
