/* Packs rows of text cells into the blocks of mlp/io/cells.h. */
#ifndef MLP_IO_PACK_H
#define MLP_IO_PACK_H

#include "mlp/io/cells.h"
#include "text/table.h"

/* What all blocks of a table have in common. */
typedef struct table_packing {
    column_packing *columns;
    size_t plane_count;
    /* Numbers that are kept as text, since a list of missing cells may name them. */
    const double *spelled_values;
    size_t spelled_count;
    bool is_held; /* The blocks live long, so they share large allocations. */
} table_packing;

/* The kind of column that would keep the cell as a double, if it is too long for a code. A whole
 * value with a mark, such as 3.000000000e+00, does not call for one: it may well name a class. */
long_kind pack_find_long_kind(text_span cell);

/* One thread's memory. Start it as {0}. */
typedef struct packer {
    array blocks; /* row_block: packed, and not yet taken. Their first_row is not set. */
    array planes; /* uint32_t */
    string_list texts;
    word_table text_numbers;
    struct slab *slab;
} packer;

/* Appends blocks for the sheet's first `count` rows. A sheet without columns needs no rows. */
clml_status pack_rows(packer *with, const table_packing *packing, const table *sheet, size_t count,
                      clml_error *error);
/* Also releases the blocks that it still has. */
void packer_free(packer *with);

/* Frees its share of memory, once. Threads may release different blocks at once. */
void block_release(row_block *block);

#endif
