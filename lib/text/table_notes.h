/* Finds where a table's rows end: at the notes below it, such as "Source: annual survey", or at its
 * last line that is not blank. Whether a record is a note depends on all those above it. So threads
 * reduce their records to shapes, and the shapes are followed in order. */
#ifndef TEXT_TABLE_NOTES_H
#define TEXT_TABLE_NOTES_H

#include "text/table.h"
#include "text/table_records.h"

/* Start it with the first three. */
typedef struct table_ending {
    size_t width;
    bool has_notes; /* There may be some. */
    bool has_prose;

    /* If the text ended here: */
    size_t row_count;
    size_t last_line;  /* Where the last row starts. */
    size_t notes_line; /* Or 0. */

    size_t candidates;    /* The records that can be rows, be they notes or not. */
    size_t plain_rows;    /* The records that were never taken for notes. */
    size_t number_rows;   /* Those of them that start with a number. */
    bool is_after_blank;  /* A blank line precedes the next record. */
    bool has_blank_lines; /* There are some between rows, so another sets nothing off. */
    size_t misfit_line;   /* The first record of another width, or 0. */
    size_t misfit_cells;
} table_ending;

/* Appends the shapes of the records on the sheet's row_lines. */
clml_status ending_add_shapes(const table *sheet, const record_list *list, array *shapes,
                              clml_error *error);
/* Follows them and empties the array. A record of another width is an error, once it is no note. */
clml_status ending_follow(table_ending *ending, array *shapes, clml_error *error);

#endif
