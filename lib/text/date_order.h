/* Settling the order of day, month and year from all the cells of a column. */
#ifndef TEXT_DATE_ORDER_H
#define TEXT_DATE_ORDER_H

#include "text/date.h"

enum {
    DATE_ORDERS = CLML_DATE_YMD + 1
};

/* How a column reads in each order. It holds counts and extremes, so the rows' order plays no part.
 */
typedef struct date_votes {
    size_t filled;
    size_t clocks;
    size_t open; /* Cells that need an order. */
    size_t fits[DATE_ORDERS];
    double low[DATE_ORDERS];
    double high[DATE_ORDERS];
    size_t differing[DATE_ORDERS][DATE_ORDERS]; /* Cells that give two different days. */
} date_votes;

date_votes date_votes_start(void);
/* Adds a cell that occurs `count` times. */
void date_votes_add(date_votes *votes, const char *cell, size_t count);
/* The order that fits the most cells. If another fits as many and gives other days, that is the
 * `rival`; otherwise the rival is CLML_DATE_AUTO. */
clml_date_order date_votes_order(const date_votes *votes, clml_date_order *rival);

#endif
