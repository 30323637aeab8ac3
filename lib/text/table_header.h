/* Whether one of a table's first records names its columns. `top` is that record's index. */
#ifndef TEXT_TABLE_HEADER_H
#define TEXT_TABLE_HEADER_H

#include "text/table.h"
#include "text/table_records.h"

/* Start it with the options alone. */
typedef struct layout_hints {
    const table_options *options;
    word_table
        names; /* The likely ones, by SPELLING_NAME, numbered from 0. For the caller to free. */
    size_t numbers; /* How many of them are numbers. */
} layout_hints;

clml_status hints_index(layout_hints *hints, clml_error *error);
/* Whether the row has a likely name. Names that are numbers count only all together. */
bool hints_match(const layout_hints *hints, const record_list *list, const record *row);

/* Also true of dates and times. */
bool header_looks_numeric(const char *cell);
bool header_has_word_above_numbers(const record_list *list, size_t top, size_t width);
bool header_has_word_above_prose(const record_list *list, size_t top, size_t width);
/* Whether one of the first `width` cells is a number or a sentence, or comes again in its column.
 */
bool header_has_data(const record_list *list, size_t top, size_t width);

/* The first record that is fuller than all above it and as full as most below, holds only names,
 * and has one of them above a column of numbers; or SIZE_MAX. Whatever stands above it is a title.
 */
size_t header_find_evident(const record_list *list);

typedef enum header_verdict {
    HEADER_NO,
    HEADER_YES,
    HEADER_UNCLEAR,
} header_verdict;

/* From the cells alone. */
header_verdict header_guess(const record_list *list, size_t top);
header_verdict header_judge(const record_list *list, size_t top, const layout_hints *hints);

#endif
