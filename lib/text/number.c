#include "text/number.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    DECIMAL_BASE = 10,
    /* A double holds so many digits exactly, and as many powers of ten. */
    EXACT_DIGITS = FLT_EVAL_METHOD == 0 ? DBL_DIG : 0,
};

static const double POWERS_OF_TEN[DBL_DIG + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
/* A table, since a branch on the sign is mispredicted half the time. */
static const double SIGNS[] = {1, -1};

static inline const char *add_digits(const char *at, const char *end, uint64_t *digits)
{
    for (; at < end && (unsigned)(*at - '0') < DECIMAL_BASE; at++) {
        *digits = *digits * DECIMAL_BASE + (unsigned)(*at - '0');
    }
    return at;
}

/* Most numbers in files are short and have no exponent. Such a number is the quotient of two exact
 * doubles, which one division rounds correctly, in half the time that fast_float takes. */
const char *number_read(const char *start, const char *end, char mark, double *value)
{
    if (start == end) {
        return start;
    }
    const bool is_negative = *start == '-';
    const char *const first = start + (is_negative | (*start == '+'));
    uint64_t digits = 0;
    const char *const point = add_digits(first, end, &digits);
    const char *const fraction = point + (point < end && *point == mark);
    const char *stop = add_digits(fraction, end, &digits);
    const size_t count = (size_t)((point - first) + (stop - fraction));
    if (count > 0 && count <= EXACT_DIGITS && (stop == end || (*stop != 'e' && *stop != 'E'))) {
        *value = (double)(int64_t)digits / POWERS_OF_TEN[stop - fraction] * SIGNS[is_negative];
        return stop;
    }
    double magnitude;
    if (first == end || *first == '-' || *first == '+' ||
        (stop = number_read_unsigned(first, end, mark, &magnitude)) == first) {
        return start;
    }
    *value = magnitude * SIGNS[is_negative];
    return stop;
}
