#include "lda/io/report_periods.h"

#include <math.h>
#include <time.h>

#include "text/cell.h"
#include "text/date_order.h"

enum {
    WANTED_PERIODS = 36, /* At most, unless even decades make more. */
    MOST_PERIODS = 99,   /* Two more groups have the documents without a date. */
    DATES_PER_OTHER = 9, /* At least, in a column of dates. */
    HOUR_SECONDS = 3600,
    MONTHS = 12,
    TM_FIRST_YEAR = 1900,
};

/* From the shortest. A unit is measured in seconds or in months. */
typedef struct unit {
    const char *name;
    int seconds;
    int months;
    const char *form; /* For g_date_time_format. A quarter's number follows. */
} unit;

static const unit UNITS[] = {
    {"hour", HOUR_SECONDS, 0, "%F %H:00"},
    {"day", DAY_SECONDS, 0, "%F"},
    {"month", 0, 1, "%Y-%m"},
    {"quarter", 0, 3, "%Y Q"},
    {"year", 0, MONTHS, "%Y"},
    {"decade", 0, 10 * MONTHS, "%Ys"},
};

static int64_t period_number(const unit *by, double seconds)
{
    if (by->seconds > 0) {
        return (int64_t)floor(seconds / by->seconds);
    }
    struct tm parts;
    gmtime_r(&(time_t){(time_t)floor(seconds)}, &parts);
    return ((parts.tm_year + TM_FIRST_YEAR) * MONTHS + parts.tm_mon) / by->months;
}

static void name_period(const unit *by, int64_t number, char *name)
{
    const int month = by->months > 0 ? (int)number * by->months : 0;
    g_autoptr(GDateTime) start =
        by->seconds > 0 ? g_date_time_new_from_unix_utc(number * by->seconds)
                        : g_date_time_new_utc(month / MONTHS, month % MONTHS + 1, 1, 0, 0, 0);
    g_autofree char *text = start ? g_date_time_format(start, by->form) : NULL;
    const int length = g_snprintf(name, LDA_PERIOD_NAME_BYTES, "%s", text ? text : "?");
    if (g_str_has_suffix(name, "Q")) {
        g_snprintf(name + length, LDA_PERIOD_NAME_BYTES - length, "%d",
                   month % MONTHS / by->months + 1);
    }
}

/* Plain numbers are never taken for dates. */
static bool may_be_date(const char *cell)
{
    return !cell_is_missing(cell) && !cell_read_any_number(cell, &(double){0});
}

static clml_date_order settle_order(const clml_corpus *corpus, clml_date_order *rival)
{
    date_votes votes = date_votes_start();
    for (size_t d = 0; d < corpus->info.document_count; d++) {
        const char *cell = clml_corpus_cell(corpus, d, 0);
        if (may_be_date(cell)) {
            date_votes_add(&votes, cell, 1);
        }
    }
    return date_votes_order(&votes, rival);
}

/* Whether the column has dates in an evident order. A cell without a date gets NaN. */
static bool find_times(const lda_export *export, double *times, lda_periods *out)
{
    const clml_corpus *corpus = export->options.corpus;
    const clml_date_order given = (clml_date_order) export->options.date_order;
    clml_date_order rival = CLML_DATE_AUTO;
    const clml_date_order order = given ? given : settle_order(corpus, &rival);
    size_t dates = 0;
    size_t others = 0; /* Cells that are neither dates nor missing. */
    const char *first_other = NULL;
    for (size_t d = 0; d < corpus->info.document_count; d++) {
        const char *cell = clml_corpus_cell(corpus, d, 0);
        date_cell date;
        if (may_be_date(cell) && date_parse(cell, &date) && !date.is_clock &&
            date_to_seconds(&date, order, &times[d])) {
            dates++;
            continue;
        }
        times[d] = NAN;
        if (!cell_is_missing(cell) && others++ == 0) {
            first_other = cell;
        }
    }
    const bool has_dates = dates > 0 && dates >= DATES_PER_OTHER * others;
    out->is_ambiguous = has_dates && rival;
    out->obstacle = has_dates || dates == 0 ? NULL : first_other;
    return has_dates && !rival;
}

static clml_status divide(const lda_export *export, const double *times, lda_periods *out)
{
    const size_t documents = export->options.corpus->info.document_count;
    double first = INFINITY;
    double last = -INFINITY;
    bool has_clock = false;
    for (size_t d = 0; d < documents; d++) {
        first = fmin(first, times[d]);
        last = fmax(last, times[d]);
        has_clock |= islessgreater(fmod(times[d], DAY_SECONDS), 0);
    }
    if (first > last) {
        return CLML_OK;
    }
    const unit *by = has_clock ? UNITS : UNITS + 1;
    while (by + 1 < UNITS + COUNT_OF(UNITS) &&
           period_number(by, last) - period_number(by, first) >= WANTED_PERIODS) {
        by++;
    }
    const int64_t start = period_number(by, first);
    const size_t count = (size_t)(period_number(by, last) - start + 1);
    if (count >= MOST_PERIODS) {
        return CLML_OK;
    }
    uint8_t *periods = arena_alloc(export->memory, documents, sizeof *periods);
    out->names = arena_alloc(export->memory, count, sizeof *out->names);
    TRY(arena_check(export->memory, "the report", export->error));
    for (size_t i = 0; i < count; i++) {
        name_period(by, start + (int64_t)i, out->names[i]);
    }
    for (size_t d = 0; d < documents; d++) {
        periods[d] = isnan(times[d]) ? count : (size_t)(period_number(by, times[d]) - start);
    }
    out->unit = by->name;
    out->count = count;
    out->of_documents = periods;
    return CLML_OK;
}

clml_status lda_periods_find(const lda_export *export, lda_periods *out)
{
    const size_t documents = export->options.corpus->info.document_count;
    if (export->options.date_order >= DATE_ORDERS) {
        return FAIL(export->error, CLML_ERROR_ARGUMENT, "the order of dates is unknown");
    }
    g_auto(arena) memory = {0};
    double *times = arena_alloc(&memory, documents, sizeof *times);
    TRY(arena_check(&memory, "the dates", export->error));
    return find_times(export, times, out) ? divide(export, times, out) : CLML_OK;
}
