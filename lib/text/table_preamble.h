/* Titles above a table that are so many that they would crowd it out of the sample. */
#ifndef TEXT_TABLE_PREAMBLE_H
#define TEXT_TABLE_PREAMBLE_H

#include "text/table_header.h"

/* Moves `lines` to the last of such titles, which may be NumPy's header, and adds those above it
 * that are not empty to `titles`. */
clml_status preamble_skip(text_lines *lines, const layout_hints *hints, size_t *titles,
                          clml_error *error);

#endif
