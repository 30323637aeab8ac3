#include "common/memory.h"

#include "common/message.h"

void *memory_new(size_t count, size_t item_bytes, clml_error *error)
{
    void *items = g_try_malloc0_n(MAX(count, 1), item_bytes);
    if (!items) {
        failure_record(error, "out of memory for %zu items of %zu bytes", count, item_bytes);
    }
    return items;
}
