#include "core/sizes.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

void *array_extend(array *list, size_t count, size_t item_bytes)
{
    const size_t needed = size_add(list->count, count);
    if (needed > list->capacity || !list->items) {
        const size_t doubled = size_max(size_mul(list->capacity, 2), FIRST_CAPACITY);
        const size_t capacity = size_max(needed, doubled);
        const size_t bytes = size_mul(capacity, item_bytes);
        void *items = bytes <= PTRDIFF_MAX ? realloc(list->items, bytes) : NULL;
        if (!items) {
            return NULL;
        }
        list->items = items;
        list->capacity = capacity;
    }
    void *first = (char *)list->items + list->count * item_bytes;
    list->count = needed;
    return first;
}

void *array_append(array *list, size_t count, size_t item_bytes)
{
    void *first = array_extend(list, count, item_bytes);
    return first ? memset(first, 0, count * item_bytes) : NULL;
}

bool array_add(array *list, const void *items, size_t count, size_t item_bytes)
{
    void *first = array_extend(list, count, item_bytes);
    if (first && count > 0) {
        memcpy(first, items, count * item_bytes);
    }
    return first != NULL;
}

void array_free(array *list)
{
    free(list->items);
    *list = (array){0};
}

void *duplicate_bytes(const void *data, size_t bytes)
{
    void *copy = malloc(size_max(bytes, 1));
    return copy && bytes > 0 ? memcpy(copy, data, bytes) : copy;
}
