#include "mlp/encoding.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

static clml_status copy_columns(array *to, const array *from, clml_error *error)
{
    if (from->count == 0) {
        return CLML_OK;
    }
    void *copy = array_append(to, from->count, sizeof(mlp_column));
    if (!copy) {
        return FAIL_MEMORY(error, "the columns");
    }
    memcpy(copy, from->items, from->count * sizeof(mlp_column));
    return CLML_OK;
}

clml_status mlp_encoding_copy(mlp_encoding *to, const mlp_encoding *from, clml_error *error)
{
    to->task = from->task;
    TRY(copy_columns(&to->columns, &from->columns, error));
    TRY(copy_columns(&to->targets, &from->targets, error));
    TRY(strings_copy(&to->column_names, &from->column_names, error));
    TRY(strings_copy(&to->categories, &from->categories, error));
    TRY(strings_copy(&to->target_names, &from->target_names, error));
    TRY(strings_copy(&to->labels, &from->labels, error));
    return strings_copy(&to->reading, &from->reading, error);
}

void mlp_encoding_free(mlp_encoding *encoding)
{
    free(encoding->columns.items);
    free(encoding->targets.items);
    strings_free(&encoding->column_names);
    strings_free(&encoding->categories);
    strings_free(&encoding->target_names);
    strings_free(&encoding->labels);
    strings_free(&encoding->reading);
    *encoding = (mlp_encoding){0};
}
