/* What a table's cell holds, as people and spreadsheets write it. The locale plays no part. */
#ifndef TEXT_CELL_H
#define TEXT_CELL_H

#include "text/text.h"

enum {
    CELL_LONGEST_NUMBER = 400 /* Bytes, with its NUL. */
};

/* Empty, one of MISSING_WORDS, or a spreadsheet's error value. */
bool cell_is_missing(const char *cell);
/* The same, or one of MISSING_NUMBER_WORDS, which may be values in a column of words. */
bool cell_lacks_number(const char *cell);

/* Reads a number within a float's range, whose decimal `mark` is '.' or ','. It may have thousands
 * separators, an exponent, a currency sign, or a percent sign, which divides it by 100. */
bool cell_read_number(const char *cell, char mark, double *value);
/* The same with either mark. */
bool cell_read_any_number(const char *cell, double *value);
/* A number in the plain form that programs write, within a float's range. */
bool cell_read_plain_number(text_span text, double *value);
/* A quick test by its characters alone, which dates and times pass too. */
bool cell_looks_numeric(const char *cell);

bool cell_is_year(double value);

typedef enum cell_date {
    CELL_NO_DATE,
    CELL_MAYBE_DATE, /* 31.1.24, 16:10 or Oct4 may also be a version, a ratio or a name. */
    CELL_DATE,       /* With a year of four digits, or with slashes. */
} cell_date;

/* Whether it is a date or a time of day. */
cell_date cell_find_date(const char *cell);

#endif
