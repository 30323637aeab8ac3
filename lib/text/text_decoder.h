/* Gives a file's bytes in order as UTF-8, without a byte-order mark. It does not check them: where
 * the file does not fit its encoding, they are not valid UTF-8 either. */
#ifndef TEXT_TEXT_DECODER_H
#define TEXT_TEXT_DECODER_H

#include "text/text.h"

/* Declare it as `g_auto(text_decoder) decoder = {0}`. */
typedef struct text_decoder {
    input_file *file;
    struct conversion *conversion; /* NULL for UTF-8. */
    size_t mark_bytes;             /* Those that were skipped. */
    char held[TEXT_MARK_BYTES];    /* The first bytes, which were read to look for a mark. */
    size_t held_count;
} text_decoder;

/* The file's buffer must still start with its first byte. Refuses well-known binary formats. */
clml_status decoder_open(text_decoder *decoder, input_file *file, const char *encoding,
                         clml_error *error);
void decoder_close(text_decoder *decoder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(text_decoder, decoder_close)

/* Gives fewer than `size` bytes only at the end. */
clml_status decoder_read(text_decoder *decoder, char *bytes, size_t size, size_t *got,
                         clml_error *error);
clml_status decoder_rewind(text_decoder *decoder, clml_error *error);

/* The error for the byte that span_find_invalid found. */
clml_status decoder_fail(const text_decoder *decoder, size_t line, char invalid, clml_error *error);

#endif
