/* Infers from a table's first records its delimiter, its titles, its header and its width. */
#ifndef TEXT_TABLE_LAYOUT_H
#define TEXT_TABLE_LAYOUT_H

#include "text/table_header.h"

typedef struct table_layout {
    size_t top;   /* The header, or the first whole row. */
    size_t first; /* The records before it are titles. */
    size_t width;
    int shift; /* From a name's cell to its column: 1 above row names, and -1 behind a "#". */
    bool has_header;
} table_layout;

/* The commonest width, how many records have it, and how many are not empty. */
typedef struct table_shape {
    size_t width;
    size_t votes;
    size_t voters;
} table_shape;

table_shape layout_find_shape(const record_list *list);
/* The first record that is no title, or the one above it that has a likely name; the count of
 * records if all are empty. */
size_t layout_find_top(const record_list *list, const layout_hints *hints);

/* table_delimiter.c. Moves `lines` past a "sep=" line. */
clml_status layout_choose_delimiter(text_lines *lines, const layout_hints *hints, char *out,
                                    clml_error *error);
clml_status layout_infer(const record_list *list, const layout_hints *hints, table_layout *out,
                         clml_error *error);

/* Without the white space of any script around it. */
text_span layout_trim_name(const char *name);

#endif
