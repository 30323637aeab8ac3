/* A pass over a text on all cores. The text is cut into blocks of whole lines, and each thread
 * holds one block at a time, so memory does not grow with the text. Where the cuts fall depends on
 * the text alone: not on the threads, the encoding, or whether it comes from a file, a pipe or
 * gzip. */
#ifndef TEXT_TEXT_BLOCKS_H
#define TEXT_TEXT_BLOCKS_H

#include "text/text.h"

typedef struct text_block {
    /* Checked UTF-8 without a NUL, which the steps may overwrite. TEXT_PADDING_BYTES zeros follow.
     * It is never empty, and it ends with a line end unless the text does not. */
    char *start;
    char *end;
    size_t offset;       /* Of `start` in the text. */
    size_t lines_before; /* In the whole text. It is not yet set in `scan`. */
    size_t line_count;
    size_t index;  /* It rises along the text, but skips numbers where a line is very long. */
    size_t thread; /* Below text_pass_threads(). It indexes scratch memory, which is this block's
                    * alone from its first step to its last. */
} text_block;

typedef clml_status text_block_fn(const text_block *block, void *user, clml_error *error);

/* Each block goes through the steps that are not NULL, in this order. `link` and `collect` take one
 * block at a time, in the text's order and on any thread, so they should be short; but `link` of
 * one block may run beside `collect` of another. `scan` and `parse` take many at once, and thread
 * 0's run on the caller's thread. */
typedef struct text_pass {
    text_block_fn *scan;    /* Counts rows, say, or quotes. */
    text_block_fn *link;    /* Gives the block its first row, or the record that runs into it. */
    text_block_fn *parse;   /* Does the work. */
    text_block_fn *collect; /* Adds its results to the whole. */
    void *user;
    size_t thread_limit; /* 0 is one for each core. */
    bool is_last; /* Nothing reads the text afterwards, so a pipe's blocks are freed as it goes. */
} text_pass;

size_t text_pass_threads(const text_reader *text, size_t thread_limit);

/* Reads `from.reader`'s text from that line to its end. It gives the failure of the first block
 * that fails, once all blocks before that have taken all their steps. */
clml_status text_pass_run(text_lines from, const text_pass *pass, clml_error *error);

/* For text_next_line, which then gives the lines' numbers and offsets in the whole text. */
static inline text_lines text_block_lines(const text_block *block)
{
    return (text_lines){
        .next = block->start, .number = block->lines_before, .offset = block->offset};
}

#endif
