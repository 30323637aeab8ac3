#include "core/string_list.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

clml_status strings_add(string_list *list, const char *text, size_t length, clml_error *error)
{
    const size_t start = list->text.count;
    char *copy = array_append(&list->text, size_add(length, 1), 1);
    size_t *place = copy ? array_append(&list->starts, 1, sizeof *place) : NULL;
    if (!place) {
        list->text.count = start;
        return FAIL_MEMORY(error, "a list of names");
    }
    memcpy(copy, text, length);
    *place = start;
    return CLML_OK;
}

clml_status strings_add_text(string_list *list, const char *text, clml_error *error)
{
    return strings_add(list, text, strlen(text), error);
}

clml_status strings_add_numbers(string_list *list, const char *prefix, size_t first, size_t count,
                                clml_error *error)
{
    const size_t start = strlen(prefix);
    g_autofree char *name =
        g_strconcat(prefix, "18446744073709551615", NULL); /* The most digits. */
    for (size_t n = first; n < first + count; n++) {
        /* printf would cost more than parsing a short document does. */
        size_t end = start + 1;
        for (size_t rest = n / 10; rest > 0; rest /= 10) {
            end++;
        }
        for (size_t at = end, rest = n; at > start; rest /= 10) {
            name[--at] = (char)('0' + rest % 10);
        }
        TRY(strings_add(list, name, end, error));
    }
    return CLML_OK;
}

bool strings_contain(const string_list *list, const char *text)
{
    for (size_t i = 0; i < strings_count(list); i++) {
        if (strcmp(strings_get(list, i), text) == 0) {
            return true;
        }
    }
    return false;
}

clml_status strings_add_packed(string_list *list, const char *text, size_t bytes, clml_error *error)
{
    for (size_t at = 0, length; at < bytes; at += length + 1) {
        length = strlen(text + at);
        TRY(strings_add(list, text + at, length, error));
    }
    return CLML_OK;
}

clml_status strings_copy(string_list *list, const string_list *from, clml_error *error)
{
    return strings_add_packed(list, from->text.items, from->text.count, error);
}

bool strings_are_utf8(const string_list *list)
{
    for (size_t i = 0; i < strings_count(list); i++) {
        if (!g_utf8_validate(strings_get(list, i), -1, NULL)) {
            return false;
        }
    }
    return true;
}

void strings_truncate(string_list *list, size_t count)
{
    if (count < strings_count(list)) {
        list->text.count = ((const size_t *)list->starts.items)[count];
        list->starts.count = count;
    }
}

void strings_free(string_list *list)
{
    free(list->text.items);
    free(list->starts.items);
    *list = (string_list){0};
}
