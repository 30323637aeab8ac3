/* A table in a text that names its columns itself, so that no layout is inferred: ARFF, or JSON
 * objects. One thread reads it, and nothing of its rows is kept between scans. */
#ifndef TEXT_NAMED_TABLE_H
#define TEXT_NAMED_TABLE_H

#include "text/table.h"

typedef struct named_table named_table;
typedef struct row_batch row_batch;

/* Start it as {0}. It needs named_table_free even after a failure. */
struct named_table {
    string_list names;
    array columns; /* named_column */
    size_t row_count;
    text_lines rows;      /* Where they start. */
    bool needs_case;      /* Two of a column's declared values differ only in case. */
    string_list declared; /* ARFF's patterns of dates, and first nominal values. */
    word_table keys;      /* JSON's names. */
    clml_status (*add_rows)(const named_table *from, row_batch *batch, clml_error *error);
};

typedef struct named_column {
    column_type type;
    size_t declared;   /* Its string in that list. */
    word_table values; /* Of a nominal column. */
} named_column;

static inline named_column *named_table_column(const named_table *from, size_t column)
{
    return (named_column *)from->columns.items + column;
}

bool arff_sniff(text_lines lines);
/* These find the columns, and count the rows. */
clml_status arff_table_open(text_lines lines, named_table *from, clml_error *error);
clml_status json_table_open(text_lines lines, named_table *from, clml_error *error);

/* As table_scan, with every block on thread 0. A block's offset is where it ends in the text. */
clml_status named_table_scan(const named_table *from, const table_visitor *visitor,
                             clml_error *error);
void named_table_free(named_table *from);

/* The rest is for the formats. */

clml_status named_table_add_column(named_table *from, text_span name, clml_error *error);
/* Gives a cell of the present row, in any order. A text is never taken for a missing cell. */
clml_status batch_set_cell(row_batch *batch, size_t column, text_span cell, bool is_text,
                           clml_error *error);
bool batch_has_cell(const row_batch *batch, size_t column);
/* The cells that were not given are empty. */
clml_status batch_end_row(row_batch *batch, size_t line, size_t offset, clml_error *error);

#endif
