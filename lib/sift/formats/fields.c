#include "sift/formats/fields.h"

#include <float.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/error.h"

enum {
    MAX_QUICK_DIGITS = 9
};

bool field_next_word(text_span *line, text_span *word)
{
    while (line->start < line->end && g_ascii_isspace(*line->start)) {
        line->start++;
    }
    word->start = line->start;
    while (line->start < line->end && !g_ascii_isspace(*line->start)) {
        line->start++;
    }
    word->end = line->start;
    return word->start < word->end;
}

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
    if (parse_digits(field, value)) {
        return CLML_OK;
    }
    char *end = NULL;
    *value = g_ascii_strtod(field.start, &end);
    if (end == field.end && fabs(*value) <= FLT_MAX) {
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

char *field_put_real(char *at, const char *format, double value, char separator)
{
    at += strlen(g_ascii_formatd(at, FIELD_MAX_BYTES, format, value));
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

clml_status append_bytes(array *out, const void *data, size_t size, clml_error *error)
{
    void *space = array_append(out, size, 1);
    if (!space) {
        return FAIL_MEMORY(error, "the feature file");
    }
    memcpy(space, data, size);
    return CLML_OK;
}
