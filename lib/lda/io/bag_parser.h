/* The syntax of bags of words: UCI, Matrix Market and LDA-C. */
#ifndef LDA_IO_BAG_PARSER_H
#define LDA_IO_BAG_PARSER_H

#include "text/text_blocks.h"

typedef enum bag_layout {
    BAG_TRIPLES, /* A line has a row, a column and perhaps a count. */
    BAG_DENSE,   /* A line has a count. Every cell is listed, by column. */
    BAG_LDAC,    /* A line has a document's words and counts. */
} bag_layout;

/* An entry is a line of the body that is neither blank nor a comment. */
typedef struct bag_format {
    bag_layout layout;
    bool has_counts;
    bool is_symmetric;  /* Only the lower triangle is listed. */
    bool is_transposed; /* Documents are columns. */
    uint64_t rows;      /* For LDA-C, only `columns` is set: word numbers must be below it. */
    uint64_t columns;
    uint64_t entries;
    uint64_t token_limit;
} bag_format;

/* Leaves `lines` before the first entry. It sets neither is_transposed nor token_limit. */
clml_status bag_parse_header(text_lines *lines, bool has_banner, bag_format *format,
                             clml_error *error);

typedef struct bag_pair {
    uint32_t word;
    uint32_t count;
} bag_pair;

/* Consecutive pairs of one document. */
typedef struct bag_run {
    uint64_t document; /* From 0; in LDA-C, from the block's first. */
    uint64_t tokens;
    size_t pair_count;
    uint32_t *words; /* Where its tokens go, if anywhere. The parser leaves it NULL. */
} bag_run;

typedef struct bag_cell {
    uint64_t row; /* From 1. */
    uint64_t column;
} bag_cell;

/* What comes before a block. Only `cell` changes how it is read; the others make its errors right.
 */
typedef struct bag_start {
    size_t lines;
    uint64_t tokens;
    bag_cell cell; /* Of a dense block's first entry. */
} bag_start;

typedef struct bag_block {
    array pairs;
    array runs;
    uint64_t entries;
    uint64_t tokens;
    uint64_t word_end; /* In LDA-C, the highest word plus 1. */
    size_t line_ends;
} bag_block;

/* Reuses the arrays of `out`. */
clml_status bag_parse_block(const bag_format *format, const text_block *block, bag_start start,
                            bag_block *out, clml_error *error);

uint64_t bag_count_entries(const text_block *block);

static inline bag_cell bag_next_cell(const bag_format *format, bag_cell cell)
{
    return cell.row < format->rows
               ? (bag_cell){cell.row + 1, cell.column}
               : (bag_cell){format->is_symmetric ? cell.column + 1 : 1, cell.column + 1};
}

#endif
