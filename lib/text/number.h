/* The one parser of decimal numbers. It rounds correctly, and the locale plays no part. */
#ifndef TEXT_NUMBER_H
#define TEXT_NUMBER_H

#include <glib.h>

G_BEGIN_DECLS

/* Reads the longest number at `start`, and gives its end; or `start` if there is none. A number is
 * an optional sign, digits with an optional decimal `mark`, and an optional exponent; or "inf",
 * "infinity" or "nan" in any case. One that is too large gives infinity. Nothing is read from `end`
 * on, and no space is skipped. */
const char *number_read(const char *start, const char *end, char mark, double *value);

/* For number.c: the same without a sign, for any number of digits. */
const char *number_read_unsigned(const char *start, const char *end, char mark, double *value);

G_END_DECLS

#endif
