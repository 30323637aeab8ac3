/* Cuts a text into blocks. Block k has the lines that start in the text's k-th run of block_bytes,
 * so it can be found without reading those before it. It is empty if no line starts there.
 *
 * Plain UTF-8 in a file or in memory is read at any place, by many threads at once. All else is a
 * stream, which one thread at a time reads, and which starts again to give an earlier block. */
#ifndef TEXT_TEXT_CUTTER_H
#define TEXT_TEXT_CUTTER_H

#include "text/kept_blocks.h"
#include "text/text_decoder.h"

/* Holds one block at a time. Start it as {0}; end it with array_free(&buffer). */
typedef struct block_buffer {
    array buffer;
    char *start; /* Not yet checked. TEXT_PADDING_BYTES zeros follow `end`. */
    char *end;
    size_t offset;
    bool is_past_end; /* No line starts in this block or a later one. */
} block_buffer;

typedef struct text_cutter {
    text_decoder decoder;
    size_t block_bytes;
    bool is_stream;
    size_t size; /* Of the text. A stream's is SIZE_MAX until its end was read. */

    size_t next_index;    /* The stream's next block, */
    size_t next_offset;   /* where that starts, */
    array ahead;          /* and those of its bytes that were already read. */
    kept_blocks kept;     /* Copies of the stream's first blocks. */
    bool is_pipe;         /* It cannot start again, so all its blocks are kept, */
    bool is_last_reading; /* until this is set. */
    clml_error failure;   /* A stream cannot go on after one. */
} text_cutter;

/* Close it even if this fails. */
clml_status cutter_open(text_cutter *cutter, input_file *file, const char *encoding,
                        size_t block_bytes, clml_error *error);
void cutter_close(text_cutter *cutter);

clml_status cutter_read(text_cutter *cutter, size_t index, block_buffer *block, clml_error *error);

/* Ends the block before its first line that is not valid text. Gives the invalid byte, or -1 if
 * there is none. The lines before it are still parsed, since one of them may be bad too. */
int block_cut_at_invalid(block_buffer *block);

/* text_reader.c */
text_cutter *text_reader_cutter(text_reader *text);
/* SIZE_MAX if the end of the text was not known when it was opened. */
size_t text_reader_block_count(const text_reader *text);
/* Makes text_reader_size_hint exact, if the cutter has come to the end. */
void text_reader_update_hint(text_reader *text);

#endif
