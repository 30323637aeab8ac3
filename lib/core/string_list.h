/* A list of strings in two allocations. */
#ifndef CORE_STRING_LIST_H
#define CORE_STRING_LIST_H

#include <clml/base.h>
#include <glib.h>

#include "core/sizes.h"

/* Start it as {0}. */
typedef struct string_list {
    array text;   /* char: the strings, each with its NUL. */
    array starts; /* size_t: where each begins. */
} string_list;

static inline size_t strings_count(const string_list *list)
{
    return list->starts.count;
}

/* Valid until the list grows. */
static inline const char *strings_get(const string_list *list, size_t index)
{
    return (const char *)list->text.items + ((const size_t *)list->starts.items)[index];
}

static inline const char *strings_get_or_null(const string_list *list, size_t index)
{
    return index < strings_count(list) ? strings_get(list, index) : NULL;
}

clml_status strings_add(string_list *list, const char *text, size_t length, clml_error *error);
clml_status strings_add_text(string_list *list, const char *text, clml_error *error);
/* Appends `count` names: `prefix`, followed by each number from `first`. */
clml_status strings_add_numbers(string_list *list, const char *prefix, size_t first, size_t count,
                                clml_error *error);
/* Appends the strings that stand back to back in `text`, each with its NUL. */
clml_status strings_add_packed(string_list *list, const char *text, size_t bytes,
                               clml_error *error);
/* Appends all of `from`. */
clml_status strings_copy(string_list *list, const string_list *from, clml_error *error);
bool strings_contain(const string_list *list, const char *text);
bool strings_are_utf8(const string_list *list);
/* Keeps only the first `count`. */
void strings_truncate(string_list *list, size_t count);
void strings_free(string_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(string_list, strings_free)

#endif
