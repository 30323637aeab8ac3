/* Finding a table's columns by name. */
#include <glib.h>
#include <stdio.h>

#include "core/error.h"
#include "text/normalized_name.h"
#include "text/table.h"

enum {
    NAME_LIST_BYTES = 600,
};

bool table_names_equal(const char *a, const char *b)
{
    return spelling_equal(span_of(a), span_of(b), SPELLING_NAME);
}

/* Sets `column` to the last of them. */
static size_t count_named(const table *sheet, const char *name, bool is_exact, size_t *column)
{
    size_t matches = 0;
    for (size_t c = 0; c < table_width(sheet); c++) {
        const char *own = strings_get(&sheet->names, c);
        if (is_exact ? strcmp(own, name) == 0 : table_names_equal(own, name)) {
            *column = c;
            matches++;
        }
    }
    return matches;
}

clml_status table_find_column(const table *sheet, const char *name, size_t *column,
                              clml_error *error)
{
    size_t matches = count_named(sheet, name, true, column);
    matches = matches ? matches : count_named(sheet, name, false, column);
    if (matches == 1) {
        return CLML_OK;
    }
    char names[NAME_LIST_BYTES] = "";
    for (size_t c = 0; c < table_width(sheet); c++) {
        const char *own = strings_get(&sheet->names, c);
        if (strlen(names) + strlen(own) + sizeof ", ''" <= sizeof names) {
            sprintf(names + strlen(names), "%s'%s'", *names ? ", " : "", own);
        }
    }
    return FAIL(error, CLML_ERROR_ARGUMENT, "there is %s column '%s' among %s",
                matches ? "more than one" : "no", name, g_strdelimit(names, "\n", ' '));
}

static text_span key_of(const char *name, size_t kind, char buffer[SPELLING_BYTES])
{
    return kind == 0 ? span_of(name) : spelling_key(span_of(name), SPELLING_NAME, buffer);
}

clml_status table_index_build(const table *sheet, table_index *index, clml_error *error)
{
    index->sheet = sheet;
    for (size_t c = 0; c < table_width(sheet); c++) {
        for (size_t kind = 0; kind < COUNT_OF(index->columns); kind++) {
            char buffer[SPELLING_BYTES];
            const text_span key = key_of(strings_get(&sheet->names, c), kind, buffer);
            const bool is_new = word_table_find(&index->columns[kind], key) == NO_WORD;
            TRY(word_table_add(is_new ? &index->columns[kind] : &index->repeated[kind], key,
                               (uint32_t)c, error));
        }
    }
    return CLML_OK;
}

clml_status table_index_find(const table_index *index, const char *name, size_t *column,
                             clml_error *error)
{
    for (size_t kind = 0; kind < COUNT_OF(index->columns); kind++) {
        char buffer[SPELLING_BYTES];
        const text_span key = key_of(name, kind, buffer);
        if (word_table_find(&index->repeated[kind], key) != NO_WORD) {
            break;
        }
        *column = word_table_find(&index->columns[kind], key);
        if (*column != NO_WORD) {
            return CLML_OK;
        }
    }
    return error ? table_find_column(index->sheet, name, column, error) : CLML_ERROR_ARGUMENT;
}

void table_index_free(table_index *index)
{
    for (size_t kind = 0; kind < COUNT_OF(index->columns); kind++) {
        word_table_free(&index->columns[kind]);
        word_table_free(&index->repeated[kind]);
    }
}
