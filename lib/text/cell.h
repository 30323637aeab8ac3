/* What a table's cell holds, as people and spreadsheets write it. The locale plays no part. */
#ifndef TEXT_CELL_H
#define TEXT_CELL_H

#include "text/text.h"

/* Empty, "NA", "N/A", "<NA>", "NaN", "null" or "?", in any case; or a spreadsheet's error value. */
bool cell_is_missing(const char *cell);
/* The same, or "-", "." or "None", which among words may be values. */
bool cell_lacks_number(const char *cell);

/* Reads a number within a float's range, whose decimal `mark` is '.' or ','. It may have thousands
 * separators, an exponent, a currency sign, or a percent sign, which divides it by 100. */
bool cell_read_number(const char *cell, char mark, double *value);

/* A whole number from 1700 to 2100. */
bool cell_is_year(double value);

typedef enum cell_date {
    CELL_NO_DATE,
    CELL_MAYBE_DATE, /* Such as 31.1.24, 16:10 or Oct4, which may be a version, a ratio or a name.
                      */
    CELL_DATE,       /* With a year of four digits, or with slashes. */
} cell_date;

/* Whether it is a date or a time of day. */
cell_date cell_find_date(const char *cell);

#endif
