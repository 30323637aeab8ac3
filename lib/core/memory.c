#include "core/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20
};

/* The advice covers the pages at both ends. Otherwise it would split the block's mapping, and
 * realloc would then have to copy it. */
static void *advise_huge_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (block && bytes / 2 >= HUGE_PAGE_BYTES) {
        const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + bytes, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void *memory_large(size_t count, size_t item_bytes)
{
    const size_t bytes = size_max(size_mul(count, item_bytes), 1);
    return bytes <= PTRDIFF_MAX ? advise_huge_pages(calloc(bytes, 1), bytes) : NULL;
}

bool array_reserve_large(array *list, size_t capacity, size_t item_bytes)
{
    if (list->items && capacity <= list->capacity) {
        return true;
    }
    const size_t bytes = size_max(size_mul(capacity, item_bytes), 1);
    void *items = bytes <= PTRDIFF_MAX ? realloc(list->items, bytes) : NULL;
    if (items) {
        list->items = advise_huge_pages(items, bytes);
        list->capacity = capacity;
    }
    return items != NULL;
}

void array_fit(array *list, size_t item_bytes)
{
    const size_t capacity = list->count + 1;
    void *items = capacity < list->capacity ? realloc(list->items, capacity * item_bytes) : NULL;
    if (items) {
        list->items = items;
        list->capacity = capacity;
    }
}
