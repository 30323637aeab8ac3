#include "text/date_order.h"

#include <math.h>

const char *clml_date_order_name(clml_date_order order)
{
    static const char *const NAMES[DATE_ORDERS] = {"auto", "dmy", "mdy", "ymd"};
    return (unsigned)order < DATE_ORDERS ? NAMES[order] : NULL;
}

date_votes date_votes_start(void)
{
    date_votes votes = {0};
    for (size_t o = 0; o < DATE_ORDERS; o++) {
        votes.low[o] = votes.high[o] = NAN;
    }
    return votes;
}

void date_votes_add(date_votes *votes, const char *cell, size_t count)
{
    date_cell date;
    votes->filled += count;
    if (!date_parse(cell, &date)) {
        return;
    }
    votes->clocks += date.is_clock ? count : 0;
    votes->open += date.needs_order ? count : 0;
    double times[DATE_ORDERS];
    for (clml_date_order o = CLML_DATE_DMY; !date.is_clock && o <= CLML_DATE_YMD; o++) {
        const bool fits = date_to_seconds(&date, o, &times[o]);
        times[o] = fits ? times[o] : NAN;
        votes->fits[o] += fits ? count : 0;
        votes->low[o] = fmin(votes->low[o], times[o]);
        votes->high[o] = fmax(votes->high[o], times[o]);
        for (clml_date_order other = CLML_DATE_DMY; other < o; other++) {
            votes->differing[other][o] += islessgreater(times[other], times[o]);
        }
    }
}

/* Nearly any 31/01/24 can start with its year, which counts only if the dates then lie as close
 * together. */
clml_date_order date_votes_order(const date_votes *votes, clml_date_order *rival)
{
    clml_date_order best = CLML_DATE_DMY;
    *rival = CLML_DATE_AUTO;
    for (clml_date_order o = CLML_DATE_MDY; o <= CLML_DATE_YMD; o++) {
        if (votes->fits[o] > votes->fits[best]) {
            best = o;
            *rival = CLML_DATE_AUTO;
        } else if (!*rival && votes->fits[o] == votes->fits[best] && votes->differing[best][o] &&
                   (o != CLML_DATE_YMD ||
                    votes->high[o] - votes->low[o] <= votes->high[best] - votes->low[best])) {
            *rival = o;
        }
    }
    return best;
}
