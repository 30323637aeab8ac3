/* From any encoding to UTF-8, at once or in pieces. */
#ifndef TEXT_TEXT_DECODER_H
#define TEXT_TEXT_DECODER_H

#include <clml/base.h>
#include <unicode/ucnv.h>

#include "core/sizes.h"

enum {
    DECODER_PIVOT_UNITS = 1024
};

/* It must not move while it is open. */
typedef struct text_decoder {
    UConverter *from;
    UConverter *to;
    size_t max_bytes;
    /* What the caller has taken off the front of the text, for the limit and for messages. */
    size_t bytes_before;
    size_t lines_before;
    UChar *pivot_source;
    UChar *pivot_target;
    UChar pivot[DECODER_PIVOT_UNITS];
} text_decoder;

/* Without an `encoding`, it goes by a byte-order mark in the first piece, which must pass
 * sniff_text. `decoder` needs
 * decoder_close even if this fails. */
clml_status decoder_open(text_decoder *decoder, const char *first, size_t size,
                         const char *encoding, size_t max_bytes, clml_error *error);
void decoder_close(text_decoder *decoder);

/* Appends a piece to `text`, and leaves a NUL after it. */
clml_status decoder_run(text_decoder *decoder, const char *piece, size_t size, bool is_last,
                        array *text, clml_error *error);

/* Refuses a line past the limit. It looks at only a few bytes of ordinary text. */
clml_status decoded_check_lines(const char *text, size_t size, clml_error *error);
/* `max_bytes`, or the default if that is 0. */
size_t decoded_limit(size_t max_bytes);
clml_status decoded_check_limit(size_t bytes, size_t max_bytes, clml_error *error);
/* For UTF-8 that is followed by a NUL. */
void decoded_drop_mark(array *text);
size_t decoded_line_ends(const char *text);

#endif
