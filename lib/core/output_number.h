/* Numbers as text, with the bytes that printf gives in the C locale but many times faster. Each
 * call needs NUMBER_BYTES of room at `at`, and returns the end of the text, which has no NUL. */
#ifndef CORE_OUTPUT_NUMBER_H
#define CORE_OUTPUT_NUMBER_H

#include <float.h>
#include <stdint.h>

enum {
    NUMBER_MAX_PRECISION = DBL_DECIMAL_DIG,
    INTEGER_BYTES = sizeof "18446744073709551615", /* Enough for format_integer. */
    NUMBER_BYTES = sizeof "-0." + DBL_MAX_10_EXP + NUMBER_MAX_PRECISION,
};

char *format_integer(char *at, uint64_t value);
/* As "%.*g", with 1 to NUMBER_MAX_PRECISION digits. */
char *format_real(char *at, double value, int digits);
/* As "%.*f", with 0 to NUMBER_MAX_PRECISION decimals. */
char *format_fixed(char *at, double value, int decimals);

#endif
