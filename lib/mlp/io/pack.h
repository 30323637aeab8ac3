/* Packs rows of text cells into the blocks of mlp/io/cells.h. */
#ifndef MLP_IO_PACK_H
#define MLP_IO_PACK_H

#include "mlp/io/cells.h"
#include "text/table.h"

typedef struct column_packing {
    bool keeps_spelling; /* No cell becomes a double. */
    bool is_skipped;     /* The pass does not look at it, so its cells are left undefined. */
} column_packing;

/* What all blocks of a table have in common. */
typedef struct table_packing {
    column_packing *columns;
    /* Numbers that are kept as text, since a list of missing cells may name them. */
    const double *listed_values;
    size_t listed_count;
    bool is_held; /* The blocks live long, so they share large allocations. */
} table_packing;

/* One thread's memory. Start it as {0}. */
typedef struct packer {
    array blocks; /* row_block: packed, and not yet taken. Their first_row is not set. */
    struct slab *slab;
    /* The rest is for the block that is being packed. */
    array planes;               /* uint32_t */
    array layouts;              /* column_layout */
    array patterns;             /* number_pattern */
    word_table pattern_numbers; /* 0 for a pattern that is of no use. */
    string_list texts;
    word_table text_numbers;
} packer;

/* Appends blocks for the sheet's first `count` rows. A sheet without columns needs no rows. */
clml_status pack_rows(packer *with, const table_packing *packing, const table *sheet, size_t count,
                      clml_error *error);
/* Also releases the blocks that it still has. */
void packer_free(packer *with);

/* Frees its share of memory, once. Threads may release different blocks at once. */
void block_release(row_block *block);

#endif
