/* Numbers in feature files, in any locale. */
#ifndef SIFT_IO_FIELDS_H
#define SIFT_IO_FIELDS_H

#include "core/sizes.h"
#include "text/text.h"

enum {
    FIELD_MAX_BYTES = 64, /* What writing one number can take, with its separator. */
    FIELD_SHOWN_BYTES = 40,
};

/* The arguments for "%.*s" in a message. */
#define FIELD_SHOWN(field) (int)size_min(span_length(field), FIELD_SHOWN_BYTES), (field).start

/* `name` says in a message what the field is. A real number is finite, even as a float. */
clml_status field_real(text_span field, const char *name, double *value, clml_error *error);
clml_status field_whole(text_span field, const char *name, int32_t min, int32_t max, int32_t *value,
                        clml_error *error);
clml_status check_whole(double value, const char *name, int32_t min, int32_t max,
                        clml_error *error);

/* These write a number and `separator`, and return where they end. A real number gets 0 to 6
 * decimals, as from printf. */
char *field_put_real(char *at, double value, int decimals, char separator);
char *field_put_byte(char *at, uint8_t value, char separator);

#endif
