/* The values of a JSON text, one at a time: those that follow each other, as in JSON Lines, or the
 * items of one array. */
#ifndef LDA_IO_JSON_READER_H
#define LDA_IO_JSON_READER_H

#include <jansson.h>

#include "text/text.h"

/* Start it as {.lines = ...}, and end it with free(text.items). */
typedef struct json_reader {
    text_lines lines;
    text_span rest; /* Of the present line. */
    array text;     /* char: the value, as Jansson gets it. */
    bool is_in_array;
    bool is_after_array;
    /* Where the last value starts: its line, which is 0 before the first, and about its byte. */
    size_t line;
    size_t offset;
} json_reader;

/* Sets `value` to NULL at the end. It also reads what other programs write and Jansson refuses: NaN
 * is null, a number too large for it is a string, \u0000 is a space, and half a surrogate pair is
 * U+FFFD. */
clml_status json_reader_next(json_reader *in, json_t **value, clml_error *error);

/* Sets `value` to NULL if the text is not one value of strict JSON. */
clml_status json_try_text(const char *text, json_t **value, clml_error *error);

#endif
