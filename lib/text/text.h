/* Spans, fields and lines of UTF-8 text. */
#ifndef TEXT_TEXT_H
#define TEXT_TEXT_H

#include <string.h>

#include "core/string_list.h"
#include "text/text_reader.h"

/* A part of a text, up to but not including `end`. */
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

static inline clml_status strings_add_span(string_list *list, text_span span, clml_error *error)
{
    return strings_add(list, span.start, span_length(span), error);
}

/* These ignore ASCII case. Bars separate the words of `list`. */
bool span_starts_with(text_span span, const char *prefix);
bool span_is_listed(text_span word, const char *list);
bool span_has_listed_suffix(text_span word, const char *list);

/* Reads digits and nothing else. Too many give SIZE_MAX. `count` may be NULL. */
bool span_read_count(text_span span, size_t *count);

/* Without the byte-order mark at its start, if it has one. */
text_span span_skip_mark(text_span span);

/* Without ASCII white space at either end. */
text_span span_trim(text_span span);

/* Takes the first run of anything but ASCII white space off `rest`; empty if there is none. */
text_span span_next_field(text_span *rest);

size_t span_count_fields(text_span text);

/* The first byte that is a NUL or no part of a whole UTF-8 character; else the span's end. */
const char *span_find_invalid(text_span text);

/* Counts LF, CRLF and CR. It also reads the byte after the span. */
size_t span_count_line_ends(text_span text);

/* Start it as {.next = the text}; or as {.reader = ...}, and then a line is valid until the
 * next is asked for. A copy goes on from the same place. */
typedef struct text_lines {
    const char *next;
    size_t number; /* Of the line last given, from 1. */
    size_t offset; /* Of the next line. */
    text_reader *reader;
} text_lines;

/* Gives the next line that is not blank, trimmed. It is empty at the end. */
text_span text_next_filled_line(text_lines *lines);

/* Lines or bytes, from `first` up to `end`. */
typedef struct text_range {
    uint64_t first;
    uint64_t end;
} text_range;

#define TEXT_ALL ((text_range){0, UINT64_MAX})

static inline bool range_has(text_range range, uint64_t position)
{
    return position >= range.first && position < range.end;
}

/* Gives the next line without its LF, CRLF or CR. False at the end. */
bool text_next_line(text_lines *lines, text_span *line);

#endif
