/* The notes below a table, such as "Source: annual survey". */
#ifndef TEXT_TABLE_NOTES_H
#define TEXT_TABLE_NOTES_H

#include "text/table.h"
#include "text/table_records.h"

/* Sets notes_line, in a sheet that has its names and first_line. If the list lacks some of the
 * records, `lines` has them all; otherwise it is NULL. */
clml_status notes_find(record_list *list, const text_lines *lines, bool has_prose, table *sheet,
                       clml_error *error);

#endif
