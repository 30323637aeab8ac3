/* A real is scaled so that the digits to print are an integer. That rounds, but by a known bound,
 * so only a value that comes too close to a tie is left to printf. */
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

/* Rounds magnitude * 10^power to the nearest integer. False if doubles cannot tell which it is. */
static bool round_scaled(double magnitude, int power, uint64_t *rounded)
{
    double relative_error = DBL_EPSILON;
    for (; abs(power) > MAX_EXACT_POWER; power += power > 0 ? -MAX_EXACT_POWER : MAX_EXACT_POWER) {
        const double step = POWERS_OF_TEN[MAX_EXACT_POWER];
        magnitude = power > 0 ? magnitude * step : magnitude / step;
        relative_error += DBL_EPSILON;
    }
    const double scaled =
        power >= 0 ? magnitude * POWERS_OF_TEN[power] : magnitude / POWERS_OF_TEN[-power];
    const double error = scaled * relative_error;
    if (!isless(error, 0.5)) {
        return false;
    }
    const int64_t whole = (int64_t)scaled;
    const double past_tie = scaled - (double)whole - 0.5;
    *rounded = (uint64_t)whole + (past_tie > 0);
    return fabs(past_tie) > error;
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
    while ((double)rounded >= POWERS_OF_TEN[whole + decimals]) {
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

void clml_output_put_fixed(clml_output *output, double value, int decimals)
{
    char *at = NULL;
    if (decimals < 0 || decimals > NUMBER_MAX_PRECISION) {
        clml_output_printf(output, "%.*f", decimals, value);
    } else if ((at = output_reserve(output, NUMBER_BYTES))) {
        output_advance(output, format_fixed(at, value, decimals));
    }
}
