/* From a text file's bytes to lines of UTF-8. */
#ifndef IO_TEXT_H
#define IO_TEXT_H

#include <clml/base.h>
#include <string.h>

#include "core/sizes.h"

/* Unpacks gzip, then converts from `encoding` or, if that is NULL, from what a byte-order mark
 * says, or else from UTF-8. The result has no mark and no NUL, but for one after its `size` bytes.
 * More than `max_bytes`, unpacked or converted, is CLML_ERROR_LIMIT. */
clml_status text_decode(const void *data, size_t size, const char *encoding, size_t max_bytes,
                        clml_bytes **out, clml_error *error);

/* The same for a file or a pipe, whose path starts every message. UTF-8 is not copied. */
clml_status text_load(const char *path, const char *encoding, size_t max_bytes, clml_bytes **out,
                      clml_error *error);

/* For binary files: unpacks gzip into `unpacked`, which starts as {0} and stays so for other data.
 * Its items need freeing even if this fails. */
clml_status text_unpack(const void *data, size_t size, size_t max_bytes, array *unpacked,
                        clml_error *error);

/* A piece of a decoded text. `end` lies just outside. */
typedef struct text_span {
    const char *start;
    const char *end;
} text_span;

static inline size_t span_length(text_span span)
{
    return (size_t)(span.end - span.start);
}

static inline text_span span_of(const char *text)
{
    return (text_span){text, text + strlen(text)};
}

/* Without ASCII white space at either end. */
text_span span_trim(text_span span);

/* Takes the first run of anything but ASCII white space off `rest`; empty if there is none. */
text_span span_next_field(text_span *rest);

/* Start it as {.next = the decoded text}. */
typedef struct text_lines {
    const char *next;
    size_t number; /* Of the line last given, from 1. */
} text_lines;

/* Gives the next line without its LF, CRLF or CR. False at the end. */
bool text_next_line(text_lines *lines, text_span *line);

#endif
