/* Arrow's values as the cells of a table, spelled as in a CSV file and without loss. */
#ifndef TEXT_ARROW_CELL_H
#define TEXT_ARROW_CELL_H

#include "core/output_number.h"
#include "text/arrow_abi.h"
#include "text/text.h"

typedef enum arrow_kind {
    ARROW_UNREADABLE, /* Nested, binary or unknown. Its cells are empty. */
    ARROW_NULL,
    ARROW_BOOLEAN,
    ARROW_SIGNED,
    ARROW_UNSIGNED,
    ARROW_REAL,
    ARROW_DECIMAL,
    ARROW_DURATION, /* A number of seconds. */
    ARROW_DATE,
    ARROW_TIME,
    ARROW_TIMESTAMP, /* In UTC, if it has a zone. */
    ARROW_STRING,
    ARROW_STRING_VIEW,
} arrow_kind;

typedef struct arrow_type {
    arrow_kind kind;
    size_t bytes;  /* Of a value, or of a string's offset. */
    int64_t scale; /* A decimal's places; a date's ticks in a day; other ticks in a second. */
} arrow_type;

arrow_type arrow_type_of(const char *format);

/* Indexes count from the array's offset. */
bool arrow_is_null(const arrow_array *values, int64_t index);
int64_t arrow_integer(arrow_type type, const arrow_array *values, int64_t index);
/* It lies in `buffer` or in the array, without a NUL. A null or a NaN is empty. */
text_span arrow_cell(arrow_type type, const arrow_array *values, int64_t index,
                     char buffer[NUMBER_BYTES]);
/* Writes as few digits as give this float or double back, and returns their end. */
char *cell_put_real(char *at, double value, bool is_float);

#endif
