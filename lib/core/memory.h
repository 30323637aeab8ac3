/* Arrays of many megabytes. Each fresh page costs a fault, and threads that fault wait for each
 * other, so such arrays ask for huge pages. free() takes them back. */
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H

#include "core/sizes.h"

/* As calloc, for an array that will be filled. The count may be 0. NULL if memory is out. */
void *memory_large(size_t count, size_t item_bytes);

/* Makes room for `capacity` items in all, without adding any. False if memory is out. */
bool array_reserve_large(array *list, size_t capacity, size_t item_bytes);

/* Gives back the room past the array's items and one more. */
void array_fit(array *list, size_t item_bytes);

#endif
