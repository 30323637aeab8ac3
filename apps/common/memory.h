/* Memory whose size comes from the input, and so may not be there. */
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <clml/base.h>

/* `count` zeroed items, to be freed with g_free; NULL on failure. The count may be 0. */
void *memory_new(size_t count, size_t item_bytes, clml_error *error);

#endif
