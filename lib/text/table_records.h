/* Delimited text split into records, before anything is known of its header or width. */
#ifndef TEXT_TABLE_RECORDS_H
#define TEXT_TABLE_RECORDS_H

#include "text/table_rules.h"
#include "text/text.h"

typedef struct record {
    size_t first;  /* Its first cell. */
    size_t count;  /* 0 for a blank line. */
    size_t filled; /* Cells that are not empty. */
    size_t line;   /* Where it starts. */
} record;

/* Start it as {0}. */
typedef struct record_list {
    string_list cells;
    array quoted; /* bool: whether each cell stood in quotes, up to the last that did. */
    array records;
    char quote; /* 0 if quotes were taken as they are. */
    /* Records that span several lines, and those of them in which each line is as wide as a row. */
    size_t long_records;
    size_t joined_records;
} record_list;

static inline const record *records_get(const record_list *list, size_t index)
{
    return (const record *)list->records.items + index;
}

static inline const char *records_cell(const record_list *list, const record *row, size_t column)
{
    return column < row->count ? strings_get(&list->cells, row->first + column) : "";
}

/* Empty cells past `width` do not count. */
static inline size_t records_unpadded_width(const record_list *list, const record *row,
                                            size_t width)
{
    size_t count = row->count;
    while (count > width && !*records_cell(list, row, count - 1)) {
        count--;
    }
    return count;
}

/* Gives the records that start on the `wanted` lines, with the sample before them and up to the
 * first that is not blank after them. If `wanted` is NULL it reads only about the sample. A
 * `delimiter` of 0 gives one cell a record, and a space stands for any run of blanks. After a
 * failure the list holds the records before it. */
clml_status records_parse(text_lines lines, char delimiter, const text_range *wanted,
                          record_list *list, clml_error *error);

/* Whether a line of the sample has enough of this delimiter to pass the limit on columns. */
bool records_may_be_too_wide(text_lines lines, char delimiter);

typedef clml_status records_fn(record_list *list, void *user);
/* Reads them again, with the `quote` that was found. `take` gets each record that is not blank,
 * together with the blank ones just above it. */
clml_status records_scan(text_lines lines, char delimiter, char quote, records_fn *take, void *user,
                         clml_error *error);
void records_free(record_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(record_list, records_free)

#endif
