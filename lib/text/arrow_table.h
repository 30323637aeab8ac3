/* A table that comes through Arrow's C stream interface, as rows of cells. */
#ifndef TEXT_ARROW_TABLE_H
#define TEXT_ARROW_TABLE_H

#include "text/arrow_cell.h"
#include "text/table.h"

typedef struct arrow_column {
    size_t child; /* In the schema. */
    arrow_type type;
    arrow_type key; /* Of a dictionary, whose values have `type`. Otherwise its bytes are 0. */
    bool is_text;   /* Strings or a dictionary: digits are no number here. */
    bool is_index;  /* Of a pandas frame. */
} arrow_column;

/* Start it as {0}. It needs arrow_table_free even after a failure. */
typedef struct arrow_table {
    string_list names;
    array columns; /* arrow_column */
    array batches; /* arrow_array */
    array chunks;
    size_t row_count;
    bool is_one_array; /* Its batches are a column, not structs of columns. */
} arrow_table;

/* Takes all of the stream's batches, without copying them. A pandas index that has no name is left
 * out. More than `most_rows` are CLML_ERROR_LIMIT. */
clml_status arrow_table_read(arrow_stream *stream, size_t most_rows, arrow_table *from,
                             clml_error *error);
void arrow_table_free(arrow_table *from);

static inline const arrow_column *arrow_table_column(const arrow_table *from, size_t column)
{
    return (const arrow_column *)from->columns.items + column;
}

/* CLML_ERROR_UNSUPPORTED, with its name and the `advice`, if the column's type has no cells. */
clml_status arrow_table_check_column(const arrow_table *from, size_t column, const char *advice,
                                     clml_error *error);

/* A scan's blocks have a `thread` below this. */
size_t arrow_table_threads(const arrow_table *from, size_t thread_limit);
/* As table_scan, but `collect` runs on the caller's thread. A row's line is its number from 1, and
 * a block's offset is the number of rows up to its end. Columns that are not wanted are empty;
 * NULL wants all. */
clml_status arrow_table_scan(const arrow_table *from, const bool *is_wanted,
                             const table_visitor *visitor, clml_error *error);

#endif
