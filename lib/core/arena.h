/* Arrays that are allocated one by one, checked once, and freed together. */
#ifndef CORE_ARENA_H
#define CORE_ARENA_H

#include "core/error.h"
#include "core/sizes.h"

/* Start it as {0}. One thread at a time. */
typedef struct arena {
    array blocks; /* void *: each is from memory_large. */
    bool lacks_memory;
} arena;

/* Gives `count` zeroed items; the count may be 0. If memory is out it gives NULL, and arena_check
 * fails from then on. */
void *arena_alloc(arena *memory, size_t count, size_t item_bytes);
clml_status arena_check(const arena *memory, const char *purpose, clml_error *error);
void arena_free(arena *memory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arena, arena_free)

#endif
