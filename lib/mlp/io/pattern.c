#include "mlp/io/pattern.h"

#include <stdlib.h>

#include "text/cell.h"
#include "text/number.h"

enum {
    DECIMAL_BASE = 10,
    PERCENT_DECIMALS = 2,
    MOST_EXACT_POWER = 22, /* Of ten, in a double. */
};

bool pattern_split(text_span cell, number_pattern *pattern, uint64_t *digits)
{
    const size_t length = span_length(cell);
    if (length >= PATTERN_BYTES) {
        return false;
    }
    uint64_t read = 0;
    unsigned count = 0;
    size_t first = 0;
    size_t at = 0;
    for (; at < length; at++) {
        const char byte = cell.start[at];
        const unsigned digit = (unsigned char)byte - (unsigned)'0';
        if (digit < DECIMAL_BASE && count < PATTERN_DIGITS) {
            first = count++ ? first : at;
            read = read * DECIMAL_BASE + digit;
            pattern->text[at] = '1';
        } else if (byte == 'e' || byte == 'E') {
            break;
        } else if ((digit > 0 && digit < DECIMAL_BASE) || g_ascii_isalpha(byte)) {
            return false;
        } else {
            pattern->text[at] = byte;
        }
    }
    for (; at < length; at++) {
        pattern->text[at] = cell.start[at];
    }
    pattern->text[length] = '\0';
    /* The mark of 0.123 is surely the decimal one, unlike that of 1.123. */
    if (count > 1 && cell.start[first] == '0') {
        pattern->text[first] = '0';
    }
    pattern->digit_count = (uint8_t)count;
    *digits = read;
    return count > 0;
}

/* Compares the pattern's own value with its own digits. False near the ends of the range. */
static bool find_scale(const number_pattern *pattern, char mark, pattern_scale *scale)
{
    const double SMALLEST = 1e-280;
    const double LARGEST = 1e33;
    double value;
    if (!cell_read_number(pattern->text, mark, &value)) {
        *scale = (pattern_scale){NAN, 1, 0};
        return true;
    }
    uint64_t digits = 0;
    if (fabs(value) < SMALLEST || fabs(value) > LARGEST ||
        !pattern_split(span_of(pattern->text), &(number_pattern){0}, &digits)) {
        return false;
    }
    const int power = (int)lround(log10(fabs(value) / (double)digits)) +
                      (pattern->is_percent ? PERCENT_DECIMALS : 0);
    const bool is_exact = abs(power) <= MOST_EXACT_POWER;
    *scale = (pattern_scale){copysign(1, value), is_exact, power};
    for (int p = 0; is_exact && p < abs(power); p++) {
        *(power > 0 ? &scale->factor : &scale->divisor) *= DECIMAL_BASE;
    }
    return true;
}

bool pattern_analyze(number_pattern *pattern)
{
    const char *mark = strpbrk(pattern->text, ".,");
    pattern->mark = (char)(mark ? *mark : 0);
    pattern->is_percent = strchr(pattern->text, '%') != NULL;
    if (!find_scale(pattern, '.', &pattern->with_point) ||
        !find_scale(pattern, ',', &pattern->with_comma)) {
        return false;
    }
    const bool fits_point = !isnan(pattern->with_point.factor);
    const bool fits_comma = !isnan(pattern->with_comma.factor);
    /* The last digit of a doubtful group is evidence, so it must be among the cell's digits. */
    return mark && fits_point && fits_comma ? pattern->digit_count < PATTERN_DIGITS
                                            : fits_point || fits_comma;
}

const char *pattern_spell(const number_pattern *pattern, uint64_t digits,
                          char buffer[PATTERN_BYTES])
{
    memcpy(buffer, pattern->text, PATTERN_BYTES);
    char *at = buffer;
    for (unsigned left = pattern->digit_count; left > 0; at++) {
        left -= g_ascii_isdigit(*at);
    }
    while (at > buffer) {
        if (g_ascii_isdigit(*--at)) {
            *at = (char)('0' + digits % DECIMAL_BASE);
            digits /= DECIMAL_BASE;
        }
    }
    return buffer;
}

static char *put_digits_before(char *at, uint64_t number)
{
    do {
        *--at = (char)('0' + number % DECIMAL_BASE);
        number /= DECIMAL_BASE;
    } while (number > 0);
    return at;
}

double pattern_scale_slowly(uint64_t digits, int power)
{
    char text[PATTERN_BYTES];
    char *at = put_digits_before(text + sizeof text, (uint64_t)abs(power));
    *--at = power < 0 ? '-' : '+';
    *--at = 'e';
    double value = NAN;
    number_read(put_digits_before(at, digits), text + sizeof text, '.', &value);
    return value;
}
