/* Delimited text cut into records, before anything is known of its header or width. */
#ifndef IO_TABLE_RECORDS_H
#define IO_TABLE_RECORDS_H

#include "core/string_list.h"
#include "io/text.h"

typedef struct record {
    size_t first;  /* Its first cell. */
    size_t count;  /* 0 for a blank line. */
    size_t filled; /* Cells that are not empty. */
    size_t line;   /* Where it starts. */
} record;

/* Start it as {0}. */
typedef struct record_list {
    string_list cells;
    array records;
} record_list;

static inline const record *records_get(const record_list *list, size_t index)
{
    return (const record *)list->records.items + index;
}

/* Reads up to about `max_records`. A `delimiter` of 0 gives one cell a record. After a failure the
 * list holds the records before it. */
clml_status records_parse(text_lines lines, char delimiter, size_t max_records, record_list *list,
                          clml_error *error);
void records_free(record_list *list);

#endif
