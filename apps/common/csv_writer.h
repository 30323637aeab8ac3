/* Writes CSV as RFC 4180 quotes it, with lines that end in LF. */
#ifndef COMMON_CSV_WRITER_H
#define COMMON_CSV_WRITER_H

#include "common/text_file.h"

typedef struct csv_writer {
    text_file *file;
    bool is_in_row;    /* Starts false. */
    bool is_unguarded; /* Formulas are written as they are. */
} csv_writer;

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers, signs
 * and plain words, such as -1.5, +, -ve and @anna, stay as they are. NULL is an empty cell. */
void csv_put_text(csv_writer *writer, const char *text);
void csv_put_integer(csv_writer *writer, uint64_t value);
/* With `digits` significant digits. What is not finite is an empty cell. */
void csv_put_real(csv_writer *writer, double value, int digits);
void csv_end_row(csv_writer *writer);

#endif
