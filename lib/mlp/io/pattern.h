/* The spelling of a number apart from its digits. $1,299.90 and $4,500.00 have one pattern, and so
 * have 1.234e+05 and 9.870e+05. A column has few patterns, so the rules of text/cell.h are applied
 * to each of them once, and a cell's value then follows from its digits. */
#ifndef MLP_IO_PATTERN_H
#define MLP_IO_PATTERN_H

#include <math.h>

#include "text/text.h"

enum {
    PATTERN_BYTES = 48,      /* With the NUL. */
    PATTERN_DIGITS = 15,     /* So many are exact in a double. Only zeros may follow them. */
    PATTERN_DIGIT_BITS = 50, /* Enough for those. */
};

/* With one decimal mark, the value is digits * 10^power. If a double holds that power, this is
 * digits * factor / divisor, where one of the two is 1 or -1, so it is rounded correctly. */
typedef struct pattern_scale {
    double factor;  /* It has the sign. NaN if the cell is no number with this mark. */
    double divisor; /* 0 if a double does not hold the power. */
    int power;
} pattern_scale;

typedef struct number_pattern {
    pattern_scale with_point;
    pattern_scale with_comma;
    char text[PATTERN_BYTES]; /* With a 1 for each digit, except a leading 0. */
    uint8_t digit_count;
    char mark; /* Its first point or comma, or 0. */
    bool is_percent;
} number_pattern;

/* Sets the pattern's `text` and `digit_count`. False if the cell has too many digits, or is
 * evidently no number. */
bool pattern_split(text_span cell, number_pattern *pattern, uint64_t *digits);
/* Sets the rest. False if it is no number, or if that may depend on the digits. */
bool pattern_analyze(number_pattern *pattern);

/* The cell as it was written. */
const char *pattern_spell(const number_pattern *pattern, uint64_t digits,
                          char buffer[PATTERN_BYTES]);
/* digits * 10^power, rounded correctly. */
double pattern_scale_slowly(uint64_t digits, int power);

/* What cell_read_number gives for the cell, or NaN. */
static inline double pattern_value(const number_pattern *pattern, uint64_t digits, char mark)
{
    const double PERCENT = 100;
    const pattern_scale *scale = mark == ',' ? &pattern->with_comma : &pattern->with_point;
    const double value = scale->divisor != 0
                             ? (double)(int64_t)digits * scale->factor / scale->divisor
                             : pattern_scale_slowly(digits, scale->power) * scale->factor;
    return pattern->is_percent ? value / PERCENT : value;
}

#endif
