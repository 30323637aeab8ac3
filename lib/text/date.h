/* Dates and times as people and programs write them. docs/formats.md lists the forms. A time is a
 * number of seconds: from 1970 in UTC, or from midnight if it has no date. */
#ifndef TEXT_DATE_H
#define TEXT_DATE_H

#include <clml/dataset.h>

#include "text/text.h"

enum {
    DATE_PARTS = 3,
    DAY_SECONDS = 86400,
};

/* A cell that has been parsed, but whose order may be open. */
typedef struct date_cell {
    int parts[DATE_PARTS]; /* As written if it needs_order; otherwise year, month and day. */
    bool needs_order;
    bool may_start_with_year;
    bool is_clock;  /* It has no date. */
    double seconds; /* To add to that day's start. */
} date_cell;

/* A plain number may be a spreadsheet's day, 20240131, or Unix seconds or milliseconds. */
bool date_parse(const char *cell, date_cell *date);
/* False if there is no such day, or it needs an order and has none. The years 0, 1 and 9999 stand
 * for "never" or "always", and give NaN. */
bool date_to_seconds(const date_cell *date, clml_date_order order, double *seconds);

/* From 1; 0 unless the word is three or more letters of a month's English name. */
int date_find_month(text_span word);

enum {
    DATE_TEXT_BYTES = sizeof "2024-01-31 23:59:59"
};

/* As in ISO 8601, without a time of 00:00:00 after a date. */
const char *date_format(double seconds, bool is_clock, char buffer[DATE_TEXT_BYTES]);

#endif
