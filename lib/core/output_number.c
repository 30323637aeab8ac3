/* A real is scaled so that the digits to print are an integer. The scaling keeps twice the
 * precision of a double, so only a tie, or what is nearly one, is left to printf. */
#include "core/output_number.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "core/output.h"

enum {
    MAX_EXACT_POWER = 22,
    MIN_PLAIN_EXPONENT = -4, /* Below it, %g writes an exponent. */
};

static const double LARGEST_SCALED = 2e18;
/* The error of a scaled number is below 1e-10. */
static const double TIE_MARGIN = 1e-8;

static const double POWERS_OF_TEN[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static const char DIGIT_PAIRS[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

/* Writes the last `count` digits of `value`, with zeros in front. Returns the rest of it. */
static uint64_t put_digits(char *at, uint64_t value, int count)
{
    for (; count >= 2; count -= 2, value /= 100) {
        memcpy(at + count - 2, DIGIT_PAIRS + value % 100 * 2, 2);
    }
    if (count == 1) {
        *at = (char)('0' + value % 10);
        value /= 10;
    }
    return value;
}

char *format_integer(char *at, uint64_t value)
{
    int count = 1;
    uint64_t rest = value;
    for (; rest >= 10000; rest /= 10000) {
        count += 4;
    }
    count += (rest >= 10) + (rest >= 100) + (rest >= 1000);
    put_digits(at, value, count);
    return at + count;
}

/* A number as the sum of a double and what that leaves out. */
typedef struct double_pair {
    double high;
    double low;
} double_pair;

/* The power is one whose value a double holds exactly, or its negative. */
static double_pair scale(double_pair x, int power)
{
    const double factor = POWERS_OF_TEN[abs(power)];
    if (power >= 0) {
        const double product = x.high * factor;
        return (double_pair){product, fma(x.high, factor, -product) + x.low * factor};
    }
    const double quotient = x.high / factor;
    return (double_pair){quotient, (fma(-quotient, factor, x.high) + x.low) / factor};
}

/* Rounds magnitude * 10^power to the nearest integer. False if that is too large, or in doubt. */
static bool round_scaled(double magnitude, int power, uint64_t *rounded)
{
    double_pair scaled = {magnitude, 0};
    while (power != 0) {
        const int step = CLAMP(power, -MAX_EXACT_POWER, MAX_EXACT_POWER);
        scaled = scale(scaled, step);
        power -= step;
    }
    if (!isless(scaled.high, LARGEST_SCALED)) {
        return false;
    }
    const int64_t whole = (int64_t)scaled.high;
    const double rest = scaled.high - (double)whole + scaled.low;
    const int64_t carry = (int64_t)(rest + copysign(0.5, rest));
    *rounded = (uint64_t)(whole + carry);
    return fabs(rest - (double)carry) < 0.5 - TIE_MARGIN;
}

/* Finds the `digits` leading digits of a positive number, and the power of ten of the first. */
static bool round_significant(double magnitude, int digits, uint64_t *leading, int *exponent)
{
    int binary_exponent = 0;
    frexp(magnitude, &binary_exponent);
    /* Too low by one at most. The offset makes the conversion round down. */
    const int offset = 2 * DBL_MAX_10_EXP;
    *exponent = (int)((binary_exponent - 1) * G_LOG_2_BASE_10 + offset) - offset;
    while (round_scaled(magnitude, digits - 1 - *exponent, leading)) {
        if (*leading < (uint64_t)POWERS_OF_TEN[digits]) {
            return true;
        }
        ++*exponent;
    }
    return false;
}

static char *format_with_printf(char *at, double value, int precision, char conversion)
{
    char format[sizeof "%.-2147483648g"];
    snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
    return at + strlen(g_ascii_formatd(at, NUMBER_BYTES, format, value));
}

/* Writes the last `whole + decimals` digits of `value`, with a point between the two parts. */
static char *put_decimal(char *at, uint64_t value, int whole, int decimals)
{
    at[whole] = '.';
    put_digits(at, put_digits(at + whole + 1, value, decimals), whole);
    return at + whole + (decimals > 0 ? 1 + decimals : 0);
}

static char *put_without_trailing_zeros(char *at, uint64_t value, int whole, int decimals)
{
    for (; decimals > 0 && value % 10 == 0; decimals--) {
        value /= 10;
    }
    return put_decimal(at, value, whole, decimals);
}

char *format_real(char *at, double value, int digits)
{
    uint64_t leading = 0;
    int exponent = 0;
    if (value != 0 &&
        !(isfinite(value) && round_significant(fabs(value), digits, &leading, &exponent))) {
        return format_with_printf(at, value, digits, 'g');
    }
    *at = '-';
    at += signbit(value) != 0;
    if (exponent >= MIN_PLAIN_EXPONENT && exponent < digits) {
        return put_without_trailing_zeros(at, leading, MAX(exponent, 0) + 1, digits - 1 - exponent);
    }
    at = put_without_trailing_zeros(at, leading, 1, digits - 1);
    *at++ = 'e';
    *at++ = exponent < 0 ? '-' : '+';
    const int count = abs(exponent) < 100 ? 2 : 3;
    put_digits(at, (uint64_t)abs(exponent), count);
    return at + count;
}

char *format_fixed(char *at, double value, int decimals)
{
    uint64_t rounded = 0;
    if (!round_scaled(fabs(value), decimals, &rounded)) {
        return format_with_printf(at, value, decimals, 'f');
    }
    *at = '-';
    at += signbit(value) != 0;
    int whole = 1;
    while (rounded >= (uint64_t)POWERS_OF_TEN[whole + decimals]) {
        whole++;
    }
    return put_decimal(at, rounded, whole, decimals);
}

void clml_output_put_integer(clml_output *output, uint64_t value)
{
    char *at = output_reserve(output, INTEGER_BYTES);
    if (at) {
        output_advance(output, format_integer(at, value));
    }
}

void clml_output_put_real(clml_output *output, double value, int significant_digits)
{
    char *at = NULL;
    if (significant_digits < 1 || significant_digits > NUMBER_MAX_PRECISION) {
        clml_output_printf(output, "%.*g", significant_digits, value);
    } else if ((at = output_reserve(output, NUMBER_BYTES))) {
        output_advance(output, format_real(at, value, significant_digits));
    }
}

void clml_output_put_exact(clml_output *output, double value)
{
    char *at = output_reserve(output, NUMBER_BYTES);
    if (at) {
        char *end = format_real(at, value, DBL_DIG);
        *end = '\0';
        output_advance(output, g_ascii_strtod(at, NULL) == value
                                   ? end
                                   : format_real(at, value, DBL_DECIMAL_DIG));
    }
}

void clml_output_put_fixed(clml_output *output, double value, int decimals)
{
    char *at = NULL;
    if (decimals < 0 || decimals > NUMBER_MAX_PRECISION) {
        clml_output_printf(output, "%.*f", decimals, value);
    } else if ((at = output_reserve(output, NUMBER_BYTES))) {
        output_advance(output, format_fixed(at, value, decimals));
    }
}
