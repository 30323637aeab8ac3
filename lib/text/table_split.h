/* The syntax of delimited text: RFC 4180, with any delimiter and any line end. Spaces and tabs
 * around a cell are dropped. A quote inside an unquoted cell, as in 5" disk, is a plain character.
 * A delimiter of 0 gives one cell a record, and a space stands for any run of blanks. */
#ifndef TEXT_TABLE_SPLIT_H
#define TEXT_TABLE_SPLIT_H

#include "text/table_records.h"

enum {
    SPLIT_MAX_COLUMNS = 1 << 20
};

/* Start it with the first three. The list says which quote there is. */
typedef struct splitter {
    record_list *list;
    char delimiter;
    size_t line; /* The number of the line last taken. */
    record open; /* The record whose quoted cell goes on in the next line; else its line is 0. */
    size_t line_tabs; /* In each of that record's lines, or 0 if they differ. */
} splitter;

/* Takes the first line off `rest`, and adds the record that it ends to the list. An empty `rest` is
 * a blank line. */
clml_status split_line(splitter *with, text_span *rest, clml_error *error);
/* Fails if a record is still open. */
clml_status split_finish(const splitter *with, clml_error *error);

/* For whole lines, without splitting them: where the record starts that is still open at their end.
 * That is text.start if it began before them, and text.end if there is none. */
const char *split_find_open_record(text_span text, char delimiter, char quote,
                                   bool starts_in_quotes);

#endif
