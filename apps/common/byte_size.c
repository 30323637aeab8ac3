#include "common/byte_size.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool byte_size_read(const char *text, uint64_t *out)
{
    static const char UNITS[] = "KMGT";
    if (!g_regex_match_simple("^ *[0-9]*\\.?[0-9]+ *[KMGT](i?B)? *$", text,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return false;
    }
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    const char unit = g_ascii_toupper(end[strspn(end, " ")]);
    const double bytes = ldexp(number, 10 * (int)(strchr(UNITS, unit) - UNITS + 1));
    const bool is_valid = bytes >= 1 && bytes < 0x1p63;
    *out = is_valid ? (uint64_t)bytes : 0;
    return is_valid;
}
