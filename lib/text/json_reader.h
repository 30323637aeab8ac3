/* The values of a JSON text, one at a time: those that follow each other, as in JSON Lines, or the
 * items of one array. */
#ifndef TEXT_JSON_READER_H
#define TEXT_JSON_READER_H

#include <jansson.h>

#include "text/text.h"

/* Start it as {.lines = ...}. */
typedef struct json_reader {
    text_lines lines;
    text_span rest; /* Of the present line. */
    array *text;    /* Where the present value goes. */
    bool is_in_array;
    bool is_after_array;
    bool has_started;
} json_reader;

/* A value that has been found but not parsed. */
typedef struct json_piece {
    size_t first; /* Its bytes in the array that it was appended to. */
    size_t end;
    size_t line;   /* Where it starts in the input. */
    size_t offset; /* Likewise, about. */
    bool is_in_array;
} json_piece;

/* Appends the next value to `text`, an array of char; at the end the piece's line is 0. It mends
 * what other programs write and Jansson refuses: NaN is null, a number too large for it is a
 * string, \u0000 is a space, and half a surrogate pair is U+FFFD. */
clml_status json_reader_next(json_reader *in, array *text, json_piece *piece, clml_error *error);
/* Any thread may call this. */
clml_status json_piece_parse(const array *text, const json_piece *piece, json_t **value,
                             clml_error *error);

/* Sets `value` to NULL if the text is not one value of strict JSON. */
clml_status json_try_text(const char *text, json_t **value, clml_error *error);

bool json_sniff(text_lines lines);
/* Whether it seems to hold a whole table, not one row. `asked` names the fields of text. */
bool json_holds_table(json_t *object, const string_list *asked);
#define FAIL_ONE_OBJECT(error, row)                                                             \
    FAIL(error, CLML_ERROR_MALFORMED,                                                           \
         "one JSON object holds the whole table, but each " row " needs an object of its own; " \
         "`jq .KEY FILE` takes a list of them out, and pandas writes one with "                 \
         "to_json(orient='records')")

#endif
