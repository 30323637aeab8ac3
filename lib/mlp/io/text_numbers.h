/* What the readers of FANN and libsvm files share. */
#ifndef MLP_IO_TEXT_NUMBERS_H
#define MLP_IO_TEXT_NUMBERS_H

#include <float.h>
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"
#include "text/number.h"
#include "text/text_blocks.h"

enum {
    SHOWN_BYTES = 40 /* Of a field, in a message. */
};

/* A target as it stands in a block, which a thread keeps until the block is collected. */
typedef struct target_field {
    text_span text;
    size_t line;
    double value;
} target_field;

static inline clml_status targets_keep(array *kept, target_field field, clml_error *error)
{
    return array_add(kept, &field, 1, sizeof field) ? CLML_OK : FAIL_MEMORY(error, "the targets");
}

/* False if nothing else is left. */
static inline bool skip_spaces(text_span *rest)
{
    while (rest->start < rest->end && g_ascii_isspace(*rest->start)) {
        rest->start++;
    }
    return rest->start < rest->end;
}

/* Takes a number that fits a float, and that white space or the end follows. Else it takes nothing.
 */
static inline bool take_number(text_span *rest, double *value)
{
    const char *end = number_read(rest->start, rest->end, '.', value);
    const bool is_number =
        end > rest->start && (end == rest->end || g_ascii_isspace(*end)) && fabs(*value) <= FLT_MAX;
    rest->start = is_number ? end : rest->start;
    return is_number;
}

/* For a pass's `collect`: hands on the failure of a call that recorded it in the reader. */
static inline clml_status reader_pass_on(const reader *in, clml_status status, clml_error *error)
{
    return status == CLML_OK ? status
                             : FAIL(error, status, "%s", in->error ? in->error->message : "");
}

#endif
