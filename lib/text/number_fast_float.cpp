/* Under its own name, a static link could merge this copy with another in the program. */
#define fast_float clml_fast_float
#include <fast_float/fast_float.h>

#include "text/number.h"

const char *number_read_unsigned(const char *start, const char *end, char mark, double *value)
{
    const fast_float::parse_options options(fast_float::chars_format::general, mark);
    return fast_float::from_chars_advanced(start, end, *value, options).ptr;
}
