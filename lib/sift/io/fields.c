#include "sift/io/fields.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "text/cell.h"

enum {
    MAX_QUICK_DIGITS = 9
};

/* Below MAX_QUICK_UNITS, the rounding error of scaling a double is under QUICK_MARGIN. */
static const double MAX_QUICK_UNITS = 1e12;
static const double QUICK_MARGIN = 1e-3;

/* Nearly every field is a few digits, which need no strtod. */
static bool parse_digits(text_span field, double *value)
{
    if (span_length(field) > MAX_QUICK_DIGITS) {
        return false;
    }
    uint32_t sum = 0;
    for (const char *c = field.start; c < field.end; c++) {
        if (!g_ascii_isdigit(*c)) {
            return false;
        }
        sum = sum * 10 + (uint32_t)(*c - '0');
    }
    *value = sum;
    return true;
}

clml_status field_real(text_span field, const char *name, double *value, clml_error *error)
{
    if (span_length(field) == 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "%s is missing", name);
    }
    if (parse_digits(field, value) || cell_read_plain_number(field, value)) {
        return CLML_OK;
    }
    const bool has_comma = memchr(field.start, ',', span_length(field));
    return FAIL(error, CLML_ERROR_MALFORMED, "%s is '%.*s', which is not a number%s", name,
                FIELD_SHOWN(field), has_comma ? "; write numbers as 1234.5, without commas" : "");
}

clml_status check_whole(double value, const char *name, int32_t min, int32_t max, clml_error *error)
{
    if (value >= min && value <= max && value == (int32_t)value) {
        return CLML_OK;
    }
    char shown[G_ASCII_DTOSTR_BUF_SIZE];
    return FAIL(error, CLML_ERROR_MALFORMED,
                "%s is %s, but must be a whole number from %" PRId32 " to %" PRId32, name,
                g_ascii_formatd(shown, sizeof shown, "%.12g", value), min, max);
}

clml_status field_whole(text_span field, const char *name, int32_t min, int32_t max, int32_t *value,
                        clml_error *error)
{
    double real = 0;
    TRY(field_real(field, name, &real, error));
    TRY(check_whole(real, name, min, max, error));
    *value = (int32_t)real;
    return CLML_OK;
}

/* Writes `units` with a point before its last `decimals` digits. */
static char *put_fixed(char *at, uint64_t units, int decimals)
{
    char digits[FIELD_MAX_BYTES];
    int count = 0;
    for (; units > 0 || count <= decimals; units /= 10) {
        digits[count++] = (char)('0' + units % 10);
    }
    while (count > 0) {
        if (count == decimals) {
            *at++ = '.';
        }
        *at++ = digits[--count];
    }
    return at;
}

/* printf would take most of a batch's time, so only huge values and near ties are left to it. */
char *field_put_real(char *at, double value, int decimals, char separator)
{
    static const char *const formats[] = {"%.0f", "%.1f", "%.2f", "%.3f", "%.4f", "%.5f", "%.6f"};
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    const double scaled = fabs(value) * scales[decimals];
    const uint64_t whole = scaled < MAX_QUICK_UNITS ? (uint64_t)scaled : 0;
    const double past_half = scaled - (double)whole - 0.5;
    if (scaled < MAX_QUICK_UNITS && fabs(past_half) > QUICK_MARGIN) {
        if (signbit(value)) {
            *at++ = '-';
        }
        at = put_fixed(at, whole + (past_half > 0), decimals);
    } else {
        at += strlen(g_ascii_formatd(at, FIELD_MAX_BYTES, formats[decimals], value));
    }
    *at++ = separator;
    return at;
}

char *field_put_byte(char *at, uint8_t value, char separator)
{
    if (value >= 100) {
        *at++ = (char)('0' + value / 100);
    }
    if (value >= 10) {
        *at++ = (char)('0' + value / 10 % 10);
    }
    *at++ = (char)('0' + value % 10);
    *at++ = separator;
    return at;
}
