/* The one way in which input bytes become text. The text is UTF-8, without a byte-order mark, and
 * it is followed by a NUL. It is converted from `encoding`, an ICU name; or, if that is NULL, from
 * what a byte-order mark says; or else from UTF-8. Bytes that do not fit are an error.
 *
 * Messages do not name the path, except those of text_load. */
#ifndef TEXT_TEXT_READER_H
#define TEXT_TEXT_READER_H

#include "core/input.h"

enum {
    TEXT_MARK_BYTES = 4, /* In the longest byte-order mark. */
    TEXT_BLOCK_BYTES = 1 << 20,
    TEXT_PADDING_BYTES =
        64, /* The zeros after a block, for code that reads several bytes at once. */
};

typedef enum text_flags {
    TEXT_ALLOWS_NUL = 1, /* Otherwise a NUL is an error. */
} text_flags;

/* CLML_ERROR_UNSUPPORTED in a build without the feature `text`. */
clml_status text_check_feature(clml_error *error);

/* These two read the whole text into memory. */
clml_status text_read(input_file *file, const char *encoding, text_flags flags, clml_bytes **out,
                      clml_error *error);
clml_status text_load(input_source source, const char *encoding, clml_bytes **out,
                      clml_error *error);

/* UTF-16 or UTF-32, by ICU's name, if the file's buffer starts with such a mark; else NULL. */
const char *text_encoding_by_mark(const input_file *file);

/* A text that is read a block of whole lines at a time: by one thread through text_lines, or by all
 * through text_blocks.h. Only a pipe's text is kept (kept_blocks.h), since it cannot be read again.
 */
typedef struct text_reader text_reader;

/* Reads and checks the first block, or all of a pipe. The file must stay open. Free `out` even if
 * this fails. */
clml_status text_reader_open(input_file *file, const char *encoding, text_reader **out,
                             clml_error *error);
void text_reader_free(text_reader *text);

/* For anything but a plain file in UTF-8, this reads through the text, unless that was done. */
size_t text_reader_size(text_reader *text);
/* The size if it is known, or else an estimate. It reads nothing, and a pass's steps may call it.
 */
size_t text_reader_size_hint(const text_reader *text);

/* The text from the line that starts at `offset` to the end of its block, valid until the next
 * call. It is "" at the end, and after a failure. */
const char *text_reader_at(text_reader *text, size_t offset);

/* Gives the failure of text_reader_at, and forgets it. This is for a caller that reads ahead of its
 * parser, which may yet fail on an earlier line. It must not read on. */
clml_status text_reader_take_failure(text_reader *text, clml_error *error);

/* Gives `status`, unless the file changed, is damaged gzip or failed one of the calls above, since
 * that explains any other failure. Call it when the reading has ended. */
clml_status text_reader_check(text_reader *text, clml_status status, clml_error *error);

/* For tests: the size of the blocks of all readers that are opened from now on. */
void text_set_block_bytes(size_t bytes);

#endif
