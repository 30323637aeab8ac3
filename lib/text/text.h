/* From a text file's bytes to lines of UTF-8. */
#ifndef TEXT_TEXT_H
#define TEXT_TEXT_H

#include <clml/base.h>
#include <string.h>

#include "core/file.h"
#include "core/sizes.h"
#include "text/text_pages.h"

/* Unpacks gzip, then converts from `encoding` or, if that is NULL, from what a byte-order mark
 * says, or else from UTF-8. The result has no mark and no NUL, but for one after its `size` bytes.
 * More than `max_bytes`, unpacked or converted, is CLML_ERROR_LIMIT, and so is a line of over 64
 * MiB. A `max_bytes` of 0, here and below, means 64 GiB and for gzip the default of gzip_file.h. */
clml_status text_decode(const void *data, size_t size, const char *encoding, size_t max_bytes,
                        clml_bytes **out, clml_error *error);

/* The same, for a format whose lines have no limit. */
clml_status text_decode_any_lines(const void *data, size_t size, const char *encoding,
                                  size_t max_bytes, clml_bytes **out, clml_error *error);

/* The same as text_decode for a file or a pipe, whose path starts every message. UTF-8 is not
 * copied. */
clml_status text_load(const char *path, const char *encoding, size_t max_bytes, clml_bytes **out,
                      clml_error *error);

/* Refuses a file for the length of a line, unless it is packed. */
file_guard text_guard;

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

static inline bool span_equal(text_span a, text_span b)
{
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

/* Without ASCII white space at either end. */
text_span span_trim(text_span span);

/* Takes the first run of anything but ASCII white space off `rest`; empty if there is none. */
text_span span_next_field(text_span *rest);

size_t span_count_fields(text_span text);

/* Start it as {.next = the decoded text}; or as {.pages = ...}, and then a line is valid until the
 * next is asked for. A copy goes on from the same place. */
typedef struct text_lines {
    const char *next;
    size_t number; /* Of the line last given, from 1. */
    size_t offset; /* Of the next line. */
    text_pages *pages;
} text_lines;

/* Lines or bytes, from `first` up to `end`. */
typedef struct text_range {
    uint64_t first;
    uint64_t end;
} text_range;

#define TEXT_ALL ((text_range){0, UINT64_MAX})

static inline bool range_has(text_range range, uint64_t place)
{
    return place >= range.first && place < range.end;
}

/* Gives the next line without its LF, CRLF or CR. False at the end. */
bool text_next_line(text_lines *lines, text_span *line);

#endif
