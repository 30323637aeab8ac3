#include "core/arena.h"

#include <stdlib.h>

#include "core/memory.h"

void *arena_alloc(arena *memory, size_t count, size_t item_bytes)
{
    void *block = memory_large(count, item_bytes);
    if (!block || !array_add(&memory->blocks, &block, 1, sizeof block)) {
        free(block);
        memory->lacks_memory = true;
        return NULL;
    }
    return block;
}

clml_status arena_check(const arena *memory, const char *purpose, clml_error *error)
{
    return memory->lacks_memory ? FAIL_MEMORY(error, purpose) : CLML_OK;
}

void arena_free(arena *memory)
{
    for (size_t i = 0; i < memory->blocks.count; i++) {
        free(((void **)memory->blocks.items)[i]);
    }
    array_free(&memory->blocks);
}
