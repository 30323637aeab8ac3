/* Sorting by whole numbers, in time that grows in step with the items. */
#ifndef CORE_SORT_H
#define CORE_SORT_H

#include "core/sizes.h"

typedef struct sort_item {
    uint64_t key;
    size_t value;
} sort_item;

/* Ascending; items with equal keys keep their order. False if memory is out. */
bool sort_by_key(sort_item *items, size_t count);

#endif
