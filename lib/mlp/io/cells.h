/* A table's cells, parsed once and packed by column, in blocks of rows.
 *
 * | Kind    | Bits | For                               | Holds
 * | Short   | 32   | A decimal such as -12.50          | Its digits, its sign and its mark's place
 * | Text    | 32   | Words, and whatever else is left  | The number of a text in its block
 * | Pattern | 64   | 1.234e+05, $1,299.90, 12%         | Its digits and a pattern in its block
 * | Double  | 64   | A long fraction, as of 17 digits  | Its value
 *
 * A cell of 32 bits is a code. A block has the upper 32 bits only for the columns that need them.
 * All kinds but the double give back the cell's spelling; see rows_keep_spellings. */
#ifndef MLP_IO_CELLS_H
#define MLP_IO_CELLS_H

#include "mlp/io/pattern.h"

enum {
    BLOCK_ROWS = 1024, /* At most, so that a column's worth of anything fits on the stack. */
    CELL_TEXT_BYTES = PATTERN_BYTES,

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

    DOUBLE_SHIFT = 61, /* Only a double has a bit set from here on. */
    MOST_PATTERNS = (1 << (DOUBLE_SHIFT - PATTERN_DIGIT_BITS)) - 1, /* In a block. */
};

/* A code; or a pattern's number, from 1, above the digits; or the complement of a double's bits. */
typedef uint64_t packed_cell;

/* How a block holds one column. */
typedef struct column_layout {
    uint32_t high_plane; /* Where the cells' upper halves lie; 0 if all cells are codes. */
    char double_mark;    /* The decimal mark that its doubles had; 0 if there are none. */
} column_layout;

typedef struct row_block {
    size_t first_row; /* In the file. */
    size_t count;
    size_t plane_size;
    const uint32_t *planes; /* One for each column, then those of upper halves. */
    const column_layout *layouts;
    const number_pattern *patterns;
    const uint32_t *text_starts;
    const char *texts;
    size_t first_line;
    const uint32_t *lines; /* From first_line. NULL if the rows are on consecutive ones. */
    struct slab *slab;     /* Holds the arrays, */
    size_t bytes;          /* which take so much of it. */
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
    char double_mark;
} cell_run;

static inline cell_run block_column(const row_block *block, size_t column)
{
    const column_layout layout = block->layouts[column];
    const uint32_t *high = block->planes + layout.high_plane * block->plane_size;
    return (cell_run){block, block->count, block->planes + column * block->plane_size,
                      layout.high_plane ? high : NULL, layout.double_mark};
}

static inline packed_cell cells_get(const cell_run *cells, size_t row)
{
    return cells->low[row] | (cells->high ? (packed_cell)cells->high[row] << CODE_BITS : 0);
}

static inline bool packed_is_code(packed_cell cell)
{
    return cell >> CODE_BITS == 0;
}

static inline bool packed_is_double(packed_cell cell)
{
    return cell >> DOUBLE_SHIFT != 0;
}

static inline bool packed_is_text(packed_cell cell)
{
    return cell >> CODE_FORM_SHIFT == FORM_TEXT;
}

static inline double packed_double(packed_cell cell)
{
    double value;
    memcpy(&value, &(packed_cell){~cell}, sizeof value);
    return value;
}

static inline bool is_whole_number(double value)
{
    const double ALL_WHOLE = 0x1p52;
    return fabs(value) >= ALL_WHOLE || (double)(int64_t)value == value;
}

/* These two are for a cell that is neither a code nor a double. */
static inline const number_pattern *packed_pattern(packed_cell cell, const number_pattern *patterns)
{
    return &patterns[(cell >> PATTERN_DIGIT_BITS) - 1];
}

static inline uint64_t packed_digits(packed_cell cell)
{
    return cell & ((UINT64_C(1) << PATTERN_DIGIT_BITS) - 1);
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

/* The cell as it was written, perhaps in `buffer`. A double is written anew, with 17 digits. */
const char *cells_text(const cell_run *cells, size_t row, char buffer[CELL_TEXT_BYTES]);

/* Gives each cell's value as cell_read_number does with `mark`, or NaN. Texts are left to the
 * caller: they get NaN too, and it returns whether there are any. */
bool cells_read_numbers(const cell_run *cells, char mark, double *values);

/* Equally packed cells of a run, so that a repeated text is looked at once. Two groups may still
 * have one spelling. Groups are in the order of their rows. */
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
