/* Stands in for number_fast_float.cpp in a build without the feature `fast_float`. */
#include <stdlib.h>
#include <string.h>

#include "text/number.h"

enum {
    USUAL_BYTES = 64
};

/* It stops at the x of a hexadecimal number, which strtod would read. */
static size_t count_number_bytes(const char *start, const char *end, char mark)
{
    const char *at = start;
    while (at < end && (g_ascii_isdigit(*at) || *at == mark ||
                        (*at && strchr("+-eainfty", g_ascii_tolower(*at))))) {
        at++;
    }
    return (size_t)(at - start);
}

const char *number_read_unsigned(const char *start, const char *end, char mark, double *value)
{
    const size_t size = count_number_bytes(start, end, mark);
    char usual[USUAL_BYTES];
    g_autofree char *longer = size < sizeof usual ? NULL : g_try_malloc(size + 1);
    char *const copy = size < sizeof usual ? usual : longer;
    if (!copy) {
        return start;
    }
    memcpy(copy, start, size);
    copy[size] = '\0';
    char *const point = strchr(copy, mark);
    if (point) {
        *point = '.';
    }
    char *stop;
    *value = g_ascii_strtod(copy, &stop);
    return start + (stop - copy);
}
