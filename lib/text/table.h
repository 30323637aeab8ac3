/* Tables of text cells, and reading them as spreadsheets and programs write them. */
#ifndef TEXT_TABLE_H
#define TEXT_TABLE_H

#include "text/names.h"
#include "text/table_rules.h"
#include "text/text_blocks.h"

typedef struct table_row {
    size_t first; /* Its first cell; one for each column follows. */
    size_t line;  /* Where it starts in the text, from 1. */
} table_row;

/* What a format says of a column, beyond its cells. */
typedef enum column_type {
    TYPE_OPEN,
    TYPE_POINTED, /* Its numbers have a decimal point. */
    TYPE_NUMERIC, /* They are also declared to be quantities. */
    TYPE_DATE,
    TYPE_TEXT,    /* Digits are no number here. */
    TYPE_NOMINAL, /* Text with a declared set of values. */
} column_type;

static inline bool type_is_text(column_type type)
{
    return type >= TYPE_TEXT;
}

/* Start it as {0}. */
typedef struct table {
    string_list names; /* One for each column: "1", "2"... without a header. */
    string_list cells;
    array quoted; /* bool: for each cell, up to the last that stood in quotes. */
    array rows;
    bool has_header;
    bool is_typed;     /* `quoted` marks the cells of text columns. */
    size_t title_rows; /* Left out above the table, and not empty. */
    size_t notes_line; /* Where the notes start that are left out below the table; or 0. */
    char delimiter;    /* 0 if there is one column; a space for runs of blanks. */
    size_t row_count;  /* In the text that it was read from. */
    /* For table_scan. */
    text_lines text;
    char quote;
    text_range row_lines; /* The rows start on these. */
} table;

static inline size_t table_width(const table *sheet)
{
    return strings_count(&sheet->names);
}

static inline size_t table_height(const table *sheet)
{
    return sheet->rows.count;
}

static inline const table_row *table_get_row(const table *sheet, size_t row)
{
    return (const table_row *)sheet->rows.items + row;
}

static inline const char *table_cell(const table *sheet, size_t row, size_t column)
{
    return strings_get(&sheet->cells, table_get_row(sheet, row)->first + column);
}

static inline text_span table_cell_span(const table *sheet, size_t row, size_t column)
{
    const size_t cell = table_get_row(sheet, row)->first + column;
    const char *after = cell + 1 < strings_count(&sheet->cells)
                            ? strings_get(&sheet->cells, cell + 1)
                            : (const char *)sheet->cells.text.items + sheet->cells.text.count;
    return (text_span){strings_get(&sheet->cells, cell), after - 1};
}

static inline bool table_has_quotes(const table *sheet, size_t row, size_t column)
{
    const size_t cell = table_get_row(sheet, row)->first + column;
    return cell < sheet->quoted.count && ((const bool *)sheet->quoted.items)[cell];
}

/* Whether the row has a cell without quotes that is not empty. Only then do a file's quotes mark
 * text. */
bool table_has_bare_cell(const table *sheet, size_t row);

typedef struct table_options {
    char delimiter; /* 0 takes Excel's "sep=" line, or infers a tab, ';', ',' or '|'. */
    clml_choice header;
    const string_list *likely_names; /* A first row with one of these is a header. May be NULL. */
    bool has_decimal_comma;          /* Lines like 1,5 are one column. */
    bool may_be_aligned;             /* Runs of blanks may be the delimiter. */
    bool leaves_out_notes;           /* Notes below the table, and dashes below its header. */
    bool has_prose;                  /* Words alone do not make a row a note. */
    bool has_no_numbered_header;     /* A first row of years or column numbers is data. */
} table_options;

/* What is done with a table's rows as they are read. Any step may be NULL. */
typedef struct table_visitor {
    /* Gets the names and the first few rows. If it comes again, the reading starts afresh. */
    clml_status (*start)(const table *first_rows, void *user, clml_error *error);
    /* Gets a block's rows in order, a few hundred at a time, while other threads have other blocks.
     * 16 bytes can be read past a cell. */
    clml_status (*rows)(const table *rows, const text_block *block, void *user, clml_error *error);
    text_block_fn *collect; /* Follows a block's rows: one block at a time, in the text's order. */
    void *user;
    size_t thread_limit; /* 0 is one for each core. */
    bool is_last;        /* Nothing reads the text afterwards. */
} table_visitor;

/* Infers the layout of `lines.reader`'s text, and reads it on all cores. `sheet` then describes the
 * table, and holds no rows; it needs table_free even if this fails.
 *
 * Title rows above the header and empty rows are left out, except that a blank line between the
 * rows of a single column is an empty cell. Unquoted cells are trimmed, and line ends in quoted
 * ones become LF. A row of another width is an error that names its line.
 *
 * Where the table ends shows only at the end of the text. So the visitor may get more than
 * sheet->row_count rows, and those past that number are not the table's. */
clml_status table_read(text_lines lines, const table_options *options, const table_visitor *visitor,
                       table *sheet, clml_error *error);
/* Reads it again, without `start`, and gives just its rows that start on the `wanted` lines. */
clml_status table_scan(const table *sheet, text_range wanted, const table_visitor *visitor,
                       clml_error *error);
void table_free(table *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_free)

/* For other formats' readers: the cells added after this are a new row. */
clml_status table_start_row(table *sheet, size_t line, clml_error *error);
clml_status table_add_typed_cell(table *sheet, text_span cell, bool is_text, clml_error *error);
/* Makes it fit for table_visitor.rows, which may read past a cell. */
clml_status table_pad(table *sheet, clml_error *error);
void table_drop_rows(table *sheet);

static inline bool is_nearly_all(double part, double whole)
{
    return part >= NEARLY_ALL_PERCENT / 100.0 * whole;
}

/* Lists of columns are arrays of size_t. */
clml_status columns_add(array *columns, size_t column, clml_error *error);
/* Appends the columns that have these names, as name_index_find finds them. */
clml_status columns_find(const name_index *index, clml_names names, array *columns,
                         clml_error *error);
/* Appends the listed columns' names to `out`. */
clml_status columns_name(const table *sheet, const array *columns, string_list *out,
                         clml_error *error);

static inline size_t columns_get(const array *columns, size_t index)
{
    return ((const size_t *)columns->items)[index];
}

#endif
