/* What a table's cell holds, as people and spreadsheets write it. The locale plays no part. */
#ifndef IO_CELL_H
#define IO_CELL_H

#include "io/text.h"

/* Empty, "NA", "N/A", "#N/A", "<NA>", "NaN", "null" or "?", in any case. */
bool cell_is_missing(const char *cell);
/* The same, or "-", "." or "None", which among words may be values. */
bool cell_lacks_number(const char *cell);

/* Reads a number within a float's range, whose decimal `mark` is '.' or ','. It may have thousands
 * separators, an exponent, a currency sign, or a percent sign, which divides it by 100. */
bool cell_read_number(const char *cell, char mark, double *value);

/* A date or a time of day, such as 2024-01-31, 31.1.24, "Jan 31, 2024" or 12:30. */
bool cell_is_date(const char *cell);

#endif
