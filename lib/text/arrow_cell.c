#include "text/arrow_cell.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "text/number.h"

enum {
    BASE = 10,
    MINUTE_SECONDS = 60,
    HOUR_SECONDS = 3600,
    DAY_SECONDS = 86400,
    EPOCH_DAY = 719163, /* 1970-01-01, if 0001-01-01 is day 1. */
    LAST_YEAR_DAY = 3652059,
    LIMB_BITS = 32,
    MOST_LIMBS = 8,
    MOST_PLACES = 76,
    USUAL_DECIMAL_BITS = 128,
    VIEW_BYTES = 16,
    MOST_INLINE_BYTES = 12,
};

static arrow_type decimal_type(const char *format)
{
    char *end = strchr(format, ',');
    const int64_t places = end ? g_ascii_strtoll(end + 1, &end, BASE) : INT64_MAX;
    const uint64_t bits =
        end && *end == ',' ? g_ascii_strtoull(end + 1, NULL, BASE) : USUAL_DECIMAL_BITS;
    const bool is_known = places >= -MOST_PLACES && places <= MOST_PLACES && bits > 0 &&
                          bits % LIMB_BITS == 0 && bits / LIMB_BITS <= MOST_LIMBS;
    return is_known ? (arrow_type){ARROW_DECIMAL, bits / CHAR_BIT, places} : (arrow_type){0};
}

arrow_type arrow_type_of(const char *format)
{
    static const struct {
        const char *prefix;
        arrow_type type;
    } TYPES[] = {
        {"n", {ARROW_NULL, 0, 0}},
        {"b", {ARROW_BOOLEAN, 0, 0}},
        {"c", {ARROW_SIGNED, 1, 0}},
        {"s", {ARROW_SIGNED, 2, 0}},
        {"i", {ARROW_SIGNED, 4, 0}},
        {"l", {ARROW_SIGNED, 8, 0}},
        {"C", {ARROW_UNSIGNED, 1, 0}},
        {"S", {ARROW_UNSIGNED, 2, 0}},
        {"I", {ARROW_UNSIGNED, 4, 0}},
        {"L", {ARROW_UNSIGNED, 8, 0}},
        {"e", {ARROW_REAL, 2, 0}},
        {"f", {ARROW_REAL, 4, 0}},
        {"g", {ARROW_REAL, 8, 0}},
        {"u", {ARROW_STRING, 4, 0}},
        {"U", {ARROW_STRING, 8, 0}},
        {"vu", {ARROW_STRING_VIEW, VIEW_BYTES, 0}},
        {"tdD", {ARROW_DATE, 4, 1}},
        {"tdm", {ARROW_DATE, 8, 86400000}},
        {"tts", {ARROW_TIME, 4, 1}},
        {"ttm", {ARROW_TIME, 4, 1000}},
        {"ttu", {ARROW_TIME, 8, 1000000}},
        {"ttn", {ARROW_TIME, 8, 1000000000}},
        {"tss:", {ARROW_TIMESTAMP, 8, 1}},
        {"tsm:", {ARROW_TIMESTAMP, 8, 1000}},
        {"tsu:", {ARROW_TIMESTAMP, 8, 1000000}},
        {"tsn:", {ARROW_TIMESTAMP, 8, 1000000000}},
        {"tDs", {ARROW_DURATION, 8, 1}},
        {"tDm", {ARROW_DURATION, 8, 1000}},
        {"tDu", {ARROW_DURATION, 8, 1000000}},
        {"tDn", {ARROW_DURATION, 8, 1000000000}},
    };
    for (size_t t = 0; t < COUNT_OF(TYPES); t++) {
        if (g_str_has_prefix(format, TYPES[t].prefix)) {
            return TYPES[t].type;
        }
    }
    return g_str_has_prefix(format, "d:") ? decimal_type(format) : (arrow_type){0};
}

static bool bit_at(const arrow_array *values, size_t buffer, int64_t index)
{
    const int64_t bit = values->offset + index;
    return ((const uint8_t *)values->buffers[buffer])[bit / CHAR_BIT] >> bit % CHAR_BIT & 1;
}

bool arrow_is_null(const arrow_array *values, int64_t index)
{
    return values->null_count != 0 && values->buffers[0] && !bit_at(values, 0, index);
}

static const char *value_at(arrow_type type, const arrow_array *values, int64_t index)
{
    return (const char *)values->buffers[1] + (size_t)(values->offset + index) * type.bytes;
}

/* Buffers need not be aligned. Like the model files, this is for little-endian machines. */
int64_t arrow_integer(arrow_type type, const arrow_array *values, int64_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, value_at(type, values, index), type.bytes);
    const uint64_t sign =
        type.kind == ARROW_UNSIGNED ? 0 : UINT64_C(1) << (type.bytes * CHAR_BIT - 1);
    return (int64_t)((bits ^ sign) - sign);
}

static char *put_signed(char *at, int64_t value)
{
    *at = '-';
    return format_integer(at + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

char *cell_put_real(char *at, double value, bool is_float)
{
    for (int digits = is_float ? FLT_DIG : DBL_DIG; !isnan(value); digits++) {
        char *end = format_real(at, value, digits);
        double read = value;
        if (digits < DBL_DECIMAL_DIG) {
            number_read(at, end, '.', &read);
        }
        if (is_float ? (float)read == (float)value : read == value) {
            return end;
        }
    }
    return at;
}

static double half_value(uint16_t bits)
{
    enum {
        FRACTION_BITS = 10,
        ONE = 1 << FRACTION_BITS,
        TOP_EXPONENT = 31,
        BIAS = 15 + FRACTION_BITS,
    };
    const int exponent = bits >> FRACTION_BITS & TOP_EXPONENT;
    const int fraction = bits % ONE;
    const double special = fraction ? NAN : INFINITY;
    const double size = exponent == TOP_EXPONENT
                            ? special
                            : ldexp(fraction + (exponent ? ONE : 0), MAX(exponent, 1) - BIAS);
    return bits > INT16_MAX ? -size : size;
}

static double real_at(arrow_type type, const arrow_array *values, int64_t index)
{
    union {
        uint16_t narrow;
        float single;
        double wide;
    } value = {0};
    memcpy(&value, value_at(type, values, index), type.bytes);
    return type.bytes == sizeof value.wide     ? value.wide
           : type.bytes == sizeof value.single ? (double)value.single
                                               : half_value(value.narrow);
}

/* Divides by ten, and gives the remainder. */
static char take_digit(uint32_t *limbs, size_t count, bool *has_more)
{
    uint64_t rest = 0;
    *has_more = false;
    for (size_t l = count; l-- > 0; rest %= BASE) {
        rest = rest << LIMB_BITS | limbs[l];
        limbs[l] = (uint32_t)(rest / BASE);
        *has_more |= limbs[l] != 0;
    }
    return (char)('0' + rest);
}

static text_span decimal_cell(arrow_type type, const char *value, char *end)
{
    uint32_t limbs[MOST_LIMBS];
    const size_t count = type.bytes / sizeof *limbs;
    memcpy(limbs, value, type.bytes);
    const bool is_negative = limbs[count - 1] > INT32_MAX;
    for (size_t l = 0, carry = 1; is_negative && l < count; l++) {
        limbs[l] = ~limbs[l] + (uint32_t)carry;
        carry &= limbs[l] == 0;
    }
    char *at = end;
    bool has_more = true;
    for (int64_t place = MIN(type.scale, 0); has_more || place <= type.scale; place++) {
        if (place == type.scale && place > 0) {
            *--at = '.';
        }
        *--at = (char)(place < 0 ? '0' : take_digit(limbs, count, &has_more));
    }
    at[-1] = '-';
    return (text_span){at - is_negative, end};
}

/* Rounds down, and leaves the remainder. */
static int64_t take_units(int64_t *ticks, int64_t unit)
{
    const int64_t rest = *ticks % unit;
    const int64_t units = *ticks / unit - (rest < 0);
    *ticks = rest < 0 ? rest + unit : rest;
    return units;
}

/* Years outside 1 to 9999 stand for "never" or "always", and are missing. */
static char *put_date(char *at, int64_t days)
{
    if (days <= -EPOCH_DAY || days > LAST_YEAR_DAY - EPOCH_DAY) {
        return at;
    }
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(days + EPOCH_DAY));
    return at + snprintf(at, INTEGER_BYTES, "%04d-%02d-%02d", g_date_get_year(&date),
                         (int)g_date_get_month(&date), g_date_get_day(&date));
}

static char *put_time(char *at, int64_t ticks, int64_t per_second)
{
    const int seconds = (int)(take_units(&ticks, per_second) % DAY_SECONDS);
    at += snprintf(at, INTEGER_BYTES, "%02d:%02d:%02d", seconds / HOUR_SECONDS,
                   seconds % HOUR_SECONDS / MINUTE_SECONDS, seconds % MINUTE_SECONDS);
    if (ticks == 0) {
        return at;
    }
    char *end = format_integer(at, (uint64_t)(per_second + ticks));
    *at = '.'; /* In place of the leading 1. */
    return end;
}

static char *put_ticks(char *at, arrow_type type, int64_t ticks)
{
    if (type.kind == ARROW_TIME) {
        return put_time(at, ticks, type.scale);
    }
    if (type.kind == ARROW_DATE) {
        return put_date(at, take_units(&ticks, type.scale));
    }
    char *end = put_date(at, take_units(&ticks, type.scale * DAY_SECONDS));
    *end = ' ';
    return end == at ? at : put_time(end + 1, ticks, type.scale);
}

static text_span string_cell(arrow_type type, const arrow_array *values, int64_t index)
{
    const int64_t start = arrow_integer(type, values, index);
    const int64_t end = arrow_integer(type, values, index + 1);
    const char *text = values->buffers[2];
    return end > start ? (text_span){text + start, text + end} : span_of("");
}

static text_span view_cell(const char *view, const arrow_array *values)
{
    struct {
        uint32_t length, prefix, buffer, offset;
    } parts;
    memcpy(&parts, view, sizeof parts);
    const char *text = parts.length <= MOST_INLINE_BYTES
                           ? view + sizeof parts.length
                           : (const char *)values->buffers[2 + parts.buffer] + parts.offset;
    return (text_span){text, text + parts.length};
}

text_span arrow_cell(arrow_type type, const arrow_array *values, int64_t index,
                     char buffer[NUMBER_BYTES])
{
    if (type.kind <= ARROW_NULL || arrow_is_null(values, index)) {
        return span_of("");
    }
    char *end;
    switch (type.kind) {
    case ARROW_BOOLEAN:
        return span_of(bit_at(values, 1, index) ? "True" : "False");
    case ARROW_STRING:
        return string_cell(type, values, index);
    case ARROW_STRING_VIEW:
        return view_cell(value_at(type, values, index), values);
    case ARROW_DECIMAL:
        return decimal_cell(type, value_at(type, values, index), buffer + NUMBER_BYTES);
    case ARROW_SIGNED:
        end = put_signed(buffer, arrow_integer(type, values, index));
        break;
    case ARROW_UNSIGNED:
        end = format_integer(buffer, (uint64_t)arrow_integer(type, values, index));
        break;
    case ARROW_REAL:
        end = cell_put_real(buffer, real_at(type, values, index), type.bytes < sizeof(double));
        break;
    case ARROW_DURATION:
        end = cell_put_real(buffer, (double)arrow_integer(type, values, index) / (double)type.scale,
                            false);
        break;
    default:
        end = put_ticks(buffer, type, arrow_integer(type, values, index));
    }
    return (text_span){buffer, end};
}
