/* Copies of the blocks of a text that cannot be read again. The first stay in memory, and the
 * others go to a file without a name in $TMPDIR or /tmp. If that fails, they stay in memory too. */
#ifndef TEXT_KEPT_BLOCKS_H
#define TEXT_KEPT_BLOCKS_H

#include "text/text.h"

enum {
    KEPT_BLOCKS_IN_MEMORY = 32
};

typedef struct kept_block {
    char *bytes; /* NULL if it is in the file, or was freed. */
    size_t size;
    size_t offset; /* In the text. */
    bool is_in_file;
} kept_block;

/* Start it as {0}. */
typedef struct kept_blocks {
    array blocks;
    bool has_file;
    bool has_file_failed;
    int descriptor;
} kept_blocks;

static inline const kept_block *kept_get(const kept_blocks *kept, size_t index)
{
    return (const kept_block *)kept->blocks.items + index;
}

clml_status kept_add(kept_blocks *kept, text_span text, size_t offset, clml_error *error);
/* Copies a block to `bytes`. With `is_last` it cannot be read again. Threads may read different
 * blocks at once. */
clml_status kept_read(kept_blocks *kept, size_t index, bool is_last, char *bytes,
                      clml_error *error);
void kept_free(kept_blocks *kept);

#endif
