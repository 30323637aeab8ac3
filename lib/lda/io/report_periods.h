/* A report groups a column of dates by hour, day, month, quarter, year or decade, in UTC. */
#ifndef LDA_IO_REPORT_PERIODS_H
#define LDA_IO_REPORT_PERIODS_H

#include "lda/io/export.h"

enum {
    LDA_PERIOD_NAME_BYTES = sizeof "2024-01-31 23:00"
};

typedef struct lda_periods {
    const char *unit; /* Such as "month". NULL unless the column has dates. */
    size_t count;     /* From the first date's period to the last's. */
    char (*names)[LDA_PERIOD_NAME_BYTES];
    const uint8_t *of_documents; /* `count` for a document without a date. */
    bool is_ambiguous;           /* It would have dates, if their order were given. */
    const char *obstacle; /* If it has too few dates among other cells, the first of those. */
} lda_periods;

/* Looks at the first kept column, and fills in a zeroed result. It uses the export's memory. */
clml_status lda_periods_find(const lda_export *export, lda_periods *out);

#endif
