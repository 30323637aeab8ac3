/* A table's first records, and what they show of its layout: the delimiter, the width, the titles
 * and the header. Records are given by their indices. */
#ifndef TEXT_TABLE_SAMPLE_H
#define TEXT_TABLE_SAMPLE_H

#include "text/table.h"
#include "text/table_records.h"

#define NO_RECORD SIZE_MAX

/* Declare it as `g_auto(table_sample) s = {0}`. */
typedef struct table_sample {
    const table_options *options;
    word_table likely_names; /* Normalized, and numbered in the options' order. */
    size_t likely_numbers;   /* How many of them are numbers. */
    char delimiter;

    record_list list;      /* It may go on past the sample. */
    size_t size;           /* The records in the sample. */
    size_t evident_header; /* See header_find_evident. */
    size_t width;          /* The commonest number of cells. */
    size_t regular_rows;   /* The records of that width. */
    size_t filled_rows;    /* The records that are not empty. */
    /* The first record that is no title, or one above it that has a likely name. If all records
     * are empty, it is their count. */
    size_t top;
} table_sample;

static inline const record *sample_row(const table_sample *s, size_t row)
{
    return records_get(&s->list, row);
}

static inline const char *sample_cell(const table_sample *s, size_t row, size_t column)
{
    return records_cell(&s->list, sample_row(s, row), column);
}

/* table_delimiter.c. Chooses the delimiter, and moves `lines` past a "sep=" line and a long
 * preamble. It adds the preamble's lines that are not empty to `titles`. */
clml_status sample_open(table_sample *s, const table_options *options, text_lines *lines,
                        size_t *titles, clml_error *error);
/* These split the sample, and measure it even if that fails. The first chooses the quote as
 * records_parse does. The second reads on past empty records, to the first that is not. The third
 * leaves out malformed records. */
clml_status sample_read(table_sample *s, text_lines lines, clml_error *error);
clml_status sample_read_quoted(table_sample *s, text_lines lines, char quote, clml_error *error);
clml_status sample_read_leniently(table_sample *s, text_lines lines, char quote, clml_error *error);
void sample_free(table_sample *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table_sample, sample_free)

typedef struct table_layout {
    size_t first; /* The header, or the first row. The records before it are titles. */
    size_t width;
    int shift; /* From a name's cell to its column: 1 above row names, and -1 behind a "#". */
    bool has_header;
} table_layout;

/* table_layout.c */
void layout_measure(table_sample *s);
clml_status layout_infer(const table_sample *s, table_layout *out, clml_error *error);

/* table_header.c */
size_t sample_count_rows_below(const table_sample *s, size_t top);
/* Whether another record, from `first` on, has the same cell in that column. */
bool sample_is_repeated(const table_sample *s, size_t row, size_t column, size_t first);
/* Names that are numbers count only if the record has them all. */
bool header_has_likely_name(const table_sample *s, size_t top);
/* These three look at the first `width` cells. A cell is data if it is a number or a sentence, or
 * if it is repeated in its column. */
bool header_has_word_above_numbers(const table_sample *s, size_t top, size_t width);
bool header_has_word_above_prose(const table_sample *s, size_t top, size_t width);
bool header_has_data(const table_sample *s, size_t top, size_t width);
/* The first record that is fuller than all above it and as full as most below, holds only names,
 * and has one of them above a column of numbers; or NO_RECORD. All above it are titles. */
size_t header_find_evident(const table_sample *s);
/* Whether the record is a header, or CLML_CHOICE_DEFAULT if that is unclear. The first looks only
 * at the cells, and the second at the options too. */
clml_choice header_infer(const table_sample *s, size_t top);
clml_choice header_choose(const table_sample *s, size_t top);

#endif
