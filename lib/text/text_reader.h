/* The one way in which input bytes become text. The text is UTF-8, without a byte-order mark, and
 * it is followed by a NUL. It is converted from `encoding`, an ICU name; or, if that is NULL, from
 * what a byte-order mark says; or else from UTF-8. Bytes that do not fit are an error.
 *
 * Messages do not name the path, except those of text_load. */
#ifndef TEXT_TEXT_READER_H
#define TEXT_TEXT_READER_H

#include "core/input.h"

enum {
    TEXT_MARK_BYTES = 4,        /* In the longest byte-order mark. */
    TEXT_CHUNK_BYTES = 1 << 16, /* Of input, converted at a time. */
};

typedef enum text_flags {
    /* Only one page of whole lines is in memory, and others are read when they are wanted. The file
     * must be a regular one, and stay open. Without this flag the whole text is one page. */
    TEXT_PAGED = 1,
    TEXT_ALLOWS_NUL = 2, /* Otherwise a NUL is an error. */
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

typedef struct text_reader text_reader;

/* Reads through the file once, to check and measure it. Free `out` even if this fails. */
clml_status text_reader_open(input_file *file, const char *encoding, text_flags flags,
                             text_reader **out, clml_error *error);
void text_reader_free(text_reader *text);

size_t text_reader_size(const text_reader *text);

/* The text from `offset` to the end of its page, valid until the next call. An offset before the
 * current page makes it read the file again from the start. It is "" at the end, and after a
 * failure. */
const char *text_reader_at(text_reader *text, size_t offset);

/* The failure of text_reader_at if there was one, since it explains any other; else `status`. */
clml_status text_reader_check(const text_reader *text, clml_status status, clml_error *error);

#endif
