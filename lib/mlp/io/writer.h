/* Text that grows in memory, with numbers that are the same in every locale. */
#ifndef MLP_IO_WRITER_H
#define MLP_IO_WRITER_H

#include "core/error.h"
#include "core/sizes.h"

/* Start it as {0}. Running out of memory is reported at the end. */
typedef struct writer {
    array text;
    bool is_out_of_memory;
} writer;

void writer_put(writer *out, const char *text);
/* Not for floating-point numbers. */
void writer_format(writer *out, const char *format, ...) PRINTF_LIKE(2);
/* These read back exactly, and come after `before`. The first is a float's literal but for its
 * suffix. */
void writer_float(writer *out, const char *before, float value);
void writer_double(writer *out, const char *before, double value);
/* In double quotes, with quotes, backslashes and control characters escaped as in C. `for_c` also
 * escapes trigraphs and all that is not ASCII. */
void writer_quoted(writer *out, const char *text, bool for_c);

/* Hands the text over, with a NUL after its size. */
clml_status writer_finish(writer *out, clml_bytes **bytes, clml_error *error);

#endif
