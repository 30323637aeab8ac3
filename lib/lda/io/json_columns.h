/* How the fields of JSON objects become the columns and the cells of a table. */
#ifndef LDA_IO_JSON_COLUMNS_H
#define LDA_IO_JSON_COLUMNS_H

#include <jansson.h>

#include "core/string_list.h"

/* Adds the object's keys that are no column yet to `names`: those that are `asked` for, or all of
 * them up to a limit. */
clml_status json_add_columns(json_t *object, const string_list *asked, bool takes_all,
                             string_list *names, clml_error *error);
/* Whether that would add a key that is asked for. */
bool json_has_new_column(json_t *object, const string_list *asked, const string_list *names);

/* Appends the text of the object's cell in a column to `text`, an array of char. A null or missing
 * field has none. False if memory is out. */
bool json_append_cell(json_t *object, const string_list *names, size_t column, array *text);

#endif
