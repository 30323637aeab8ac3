/* A table's cells, parsed once and packed by column, in blocks of rows.
 *
 * A cell is a code of 32 bits. A short decimal such as -12.50 is its digits, its sign and the place
 * of its mark, so both its value and its spelling are kept. Any other cell is the number of a text
 * in its block. A column of long numbers has 32 more bits for each cell, and keeps those numbers as
 * doubles. A long fraction, such as 0.30000000000000004 or $1,299.90, then loses its spelling. */
#ifndef MLP_IO_CELLS_H
#define MLP_IO_CELLS_H

#include "text/text.h"

enum {
    BLOCK_ROWS = 1024, /* At most, so that a column's worth of anything fits on the stack. */
    CELL_TEXT_BYTES = 32,

    CODE_DIGIT_BITS = 26,
    CODE_DIGITS = (1 << CODE_DIGIT_BITS) - 1, /* Or the text's number. */
    CODE_MINUS = 1 << CODE_DIGIT_BITS,
    CODE_QUOTED = CODE_MINUS, /* Of a text: quotes mark it as one. */
    CODE_FORM_SHIFT = CODE_DIGIT_BITS + 1,
    CODE_BITS = 32,

    /* The forms. Add the number of decimals to the last two, from 1 to MOST_DECIMALS. */
    MOST_DECIMALS = 15,
    FORM_TEXT = 0,
    FORM_WHOLE = 1,
    FORM_POINT = FORM_WHOLE,
    FORM_COMMA = FORM_POINT + MOST_DECIMALS,
    FORM_COUNT = FORM_COMMA + MOST_DECIMALS + 1,

    GROUP_DECIMALS = 3, /* So many may also be a group of thousands. */
};

/* A code, or the complement of a double's bits, whose upper half is never 0. */
typedef uint64_t packed_cell;

/* Which numbers a column keeps as doubles. */
typedef enum long_kind {
    LONG_NONE = 0,
    LONG_WHOLE = 1,   /* Digits alone, few enough to be exact. */
    LONG_POINT = '.', /* Those whose mark can only be the decimal one. */
    LONG_COMMA = ',',
} long_kind;

typedef struct column_packing {
    long_kind longs;
    uint32_t high_plane; /* Where their upper halves lie. */
} column_packing;

typedef struct row_block {
    size_t first_row; /* In the file. */
    size_t count;
    size_t plane_size;
    const uint32_t *planes; /* One for each column, then one for each that has long numbers. */
    const uint32_t *text_starts;
    const char *texts;
    size_t first_line;
    const uint32_t *lines; /* From first_line. NULL if the rows are on consecutive ones. */
    struct slab *slab;     /* Holds the arrays. */
} row_block;

static inline size_t block_line(const row_block *block, size_t row)
{
    return block->first_line + (block->lines ? block->lines[row] : row);
}

/* One column of a block. Its rows count from the block's first. */
typedef struct cell_run {
    const row_block *block;
    size_t count;
    const uint32_t *low;
    const uint32_t *high; /* Or NULL. */
    long_kind longs;
} cell_run;

static inline cell_run block_column(const row_block *block, const column_packing *packings,
                                    size_t column)
{
    const column_packing *packing = &packings[column];
    const uint32_t *high = block->planes + packing->high_plane * block->plane_size;
    return (cell_run){block, block->count, block->planes + column * block->plane_size,
                      packing->longs ? high : NULL, packing->longs};
}

static inline packed_cell cells_get(const cell_run *cells, size_t row)
{
    return cells->low[row] | (cells->high ? (packed_cell)cells->high[row] << CODE_BITS : 0);
}

static inline bool packed_is_long(packed_cell cell)
{
    return cell >> CODE_BITS != 0;
}

static inline bool packed_is_text(packed_cell cell)
{
    return cell >> CODE_FORM_SHIFT == FORM_TEXT;
}

static inline double packed_long_value(packed_cell cell)
{
    double value;
    memcpy(&value, &(packed_cell){~cell}, sizeof value);
    return value;
}

/* These are for short decimals. */
static inline unsigned code_form(uint32_t code)
{
    return code >> CODE_FORM_SHIFT;
}

/* '.', ',' or 0. */
static inline char code_mark(uint32_t code)
{
    return (char)(code_form(code) > FORM_COMMA ? ',' : code_form(code) > FORM_POINT ? '.' : 0);
}

/* By the form and the sign: 1, -1, 10, -10... */
extern const double CODE_DIVISORS[2 * FORM_COUNT];

/* With its mark as the decimal one. Both numbers are exact, so the quotient is rounded correctly.
 */
static inline double code_value(uint32_t code)
{
    return (double)(int32_t)(code & CODE_DIGITS) / CODE_DIVISORS[code >> CODE_DIGIT_BITS];
}

/* Whether its mark may also separate thousands, as in 5.471. */
static inline bool code_may_be_grouped(uint32_t code)
{
    return (code_form(code) == FORM_POINT + GROUP_DECIMALS ||
            code_form(code) == FORM_COMMA + GROUP_DECIMALS) &&
           (code & CODE_DIGITS) >= 1000 && (code & CODE_DIGITS) < 1000 * 1000;
}

static inline double code_grouped_value(uint32_t code)
{
    return (double)(code & CODE_DIGITS) * (code & CODE_MINUS ? -1 : 1);
}

/* The cell as it was written, perhaps in `buffer`. A long fraction has the fewest digits that give
 * its value and show its mark to be the decimal one. */
const char *cells_text(const cell_run *cells, size_t row, char buffer[CELL_TEXT_BYTES]);

/* Gives each cell's value as cell_read_number does with `mark`, or NaN. Texts are left to the
 * caller: they get NaN too, and it returns whether there are any. */
bool cells_read_numbers(const cell_run *cells, char mark, double *values);

/* Equal cells of a run, so that each text is looked at once. Groups are in the order of their rows.
 */
typedef struct cell_groups {
    size_t count;
    uint16_t first_row[BLOCK_ROWS];
    uint16_t size[BLOCK_ROWS];
    uint16_t of_row[BLOCK_ROWS]; /* Only for the rows that were grouped. */
} cell_groups;

/* Groups the rows that are `wanted`, or all if that is NULL. */
void cells_group(const cell_run *cells, const bool *wanted, cell_groups *groups);
void cells_group_texts(const cell_run *cells, cell_groups *groups);

#endif
