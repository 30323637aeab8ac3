#include "lda/io/report_periods.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "text/cell.h"
#include "text/date.h"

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

typedef struct reading {
    size_t dates;
    size_t others; /* Cells that are neither dates nor missing. Plain numbers are among them. */
    const char *first_other;
} reading;

/* A cell without a date gets NaN. */
static reading read_times(const clml_corpus *corpus, clml_date_order order, double *times)
{
    reading read = {0};
    for (size_t d = 0; d < corpus->info.document_count; d++) {
        const char *cell = clml_corpus_cell(corpus, d, 0);
        date_cell date;
        double number;
        if (cell_is_missing(cell)) {
            times[d] = NAN;
        } else if (!cell_read_any_number(cell, &number) && date_parse(cell, &date) &&
                   !date.is_clock && date_to_seconds(&date, order, &times[d])) {
            read.dates++;
        } else {
            times[d] = NAN;
            read.first_other = read.others++ == 0 ? cell : read.first_other;
        }
    }
    return read;
}

static bool are_same_times(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (islessgreater(a[i], b[i]) || !isnan(a[i]) != !isnan(b[i])) {
            return false;
        }
    }
    return true;
}

/* Whether the column has dates, and the orders that fit most cells agree. `other` is room to work
 * in. */
static bool find_times(const lda_export *export, double *times, double *other, lda_periods *out)
{
    const clml_corpus *corpus = export->options.corpus;
    const size_t documents = corpus->info.document_count;
    const clml_date_order given = (clml_date_order) export->options.date_order;
    reading best = {0};
    bool is_ambiguous = false;
    for (clml_date_order order = CLML_DATE_DMY; order <= CLML_DATE_YMD; order++) {
        if (given != CLML_DATE_AUTO && given != order) {
            continue;
        }
        const reading read = read_times(corpus, order, other);
        if (read.dates > best.dates) {
            best = read;
            is_ambiguous = false;
            memcpy(times, other, documents * sizeof *times);
        } else if (read.dates == best.dates && best.dates > 0) {
            is_ambiguous |= !are_same_times(times, other, documents);
        }
    }
    const bool has_dates = best.dates > 0 && best.dates >= DATES_PER_OTHER * best.others;
    out->is_ambiguous = has_dates && is_ambiguous;
    out->obstacle = has_dates ? NULL : best.first_other;
    return has_dates && !is_ambiguous;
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
    if (export->options.date_order > CLML_DATE_YMD) {
        return FAIL(export->error, CLML_ERROR_ARGUMENT, "the order of dates is unknown");
    }
    g_auto(arena) memory = {0};
    double *times = arena_alloc(&memory, documents, 2 * sizeof *times);
    TRY(arena_check(&memory, "the dates", export->error));
    return find_times(export, times, times + documents, out) ? divide(export, times, out) : CLML_OK;
}
