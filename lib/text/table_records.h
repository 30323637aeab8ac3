/* Delimited text split into records, before anything is known of its header or width. */
#ifndef TEXT_TABLE_RECORDS_H
#define TEXT_TABLE_RECORDS_H

#include "text/table_rules.h"
#include "text/text.h"

typedef struct record {
    size_t first;  /* Its first cell. */
    size_t count;  /* 0 for a blank line, whose first cell is an empty one. */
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

/* Whether the record can be a row. A blank line is one only in a single column. */
static inline bool records_is_row(const record_list *list, const record *row, size_t width)
{
    return row->filled ? records_unpadded_width(list, row, width) == width : width == 1;
}

typedef enum record_extent {
    RECORDS_SAMPLE,
    RECORDS_FILLED_SAMPLE, /* It goes on until a record has a cell that is not empty. */
    RECORDS_ALL,
} record_extent;

/* Splits the first records, as text/table_split.h says, with the list's `quote`. After a failure
 * the list holds the records before it. */
clml_status records_split(text_lines lines, char delimiter, record_extent extent, record_list *list,
                          clml_error *error);
/* Splits the first records too, but leaves out each line that starts a malformed one. */
clml_status records_split_leniently(text_lines lines, char delimiter, record_list *list,
                                    clml_error *error);
/* As records_split, but it chooses the quote: between tabs, quotes that make no sense are plain
 * text. */
clml_status records_parse(text_lines lines, char delimiter, record_extent extent, record_list *list,
                          clml_error *error);

/* Spreadsheets quote tab-separated cells, but most programs write them as they are. */
static inline bool records_have_stray_quotes(size_t long_records, size_t joined_records)
{
    return joined_records > 0 && joined_records == long_records;
}

/* Whether a line of the sample has enough of this delimiter to pass the limit on columns. */
bool records_may_be_too_wide(text_lines lines, char delimiter);
size_t records_count_byte(text_span line, char byte);

/* Empties it, and keeps its memory, its quote and its counts of long records. */
void records_clear(record_list *list);
void records_free(record_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(record_list, records_free)

#endif
