#include "text/date.h"

#include <math.h>

#include "text/cell.h"
#include "text/table_rules.h"

enum {
    LONGEST_CELL = 64,
    YEAR_DIGITS = 4,
    CLOCK_DIGITS = 6, /* 235959 */
    DATE_DIGITS = 8,  /* 20240131 */
    TWO_DIGITS = 100,
    SIXTY = 60,
    HALF_DAY_HOURS = 12,
    MOST_ZONE_HOURS = 14,
    NEVER_YEAR = 9999,
    EPOCH_YEAR = 1970,
    EPOCH_JULIAN_DAY = 719163,
    EPOCH_SPREADSHEET_DAY = 25569,
    FIRST_SHORT_YEAR = 1969, /* As in POSIX. */
};

static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};
static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};

typedef struct date_parser {
    const char *at;
    int numbers[DATE_PARTS];
    size_t digits[DATE_PARTS];
    size_t count;
    int month;      /* From 1, if it is named. */
    bool has_marks; /* More than spaces stand between the numbers. */
    bool has_time;
    bool has_offset;
    int hour;
    double seconds; /* Past the hour, less the zone's offset. */
} date_parser;

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) {
        count++;
    }
    return count;
}

static int take_number(date_parser *in, size_t digits)
{
    const int BASE = 10;
    int value = 0;
    for (; digits > 0; digits--) {
        value = value * BASE + *in->at++ - '0';
    }
    return value;
}

static bool take(date_parser *in, const char *text)
{
    const bool is_there = *in->at == *text && g_str_has_prefix(in->at, text);
    in->at += is_there ? strlen(text) : 0;
    return is_there;
}

/* Adds the minutes or seconds that come next, if any do. */
static bool take_sixtieths(date_parser *in, double unit)
{
    if (!take(in, ":") && !g_ascii_isdigit(*in->at)) {
        return true;
    }
    const int count = count_digits(in->at) >= 2 ? take_number(in, 2) : TWO_DIGITS;
    in->seconds += count * unit;
    return count < SIXTY + (unit == 1); /* A leap second. */
}

static bool take_time(date_parser *in, size_t digits)
{
    in->has_time = true;
    in->hour = take_number(in, size_min(digits, 2));
    if (!take_sixtieths(in, SIXTY) || !take_sixtieths(in, 1)) {
        return false;
    }
    if ((*in->at == '.' || *in->at == ',') && g_ascii_isdigit(in->at[1])) {
        const double BASE = 10;
        double unit = 1;
        for (in->at++; g_ascii_isdigit(*in->at);) {
            in->seconds += take_number(in, 1) * (unit /= BASE);
        }
    }
    return !g_ascii_isdigit(*in->at) && *in->at != ':';
}

static bool take_offset(date_parser *in)
{
    const double minute = *in->at++ == '-' ? SIXTY : -SIXTY;
    const int hours = take_number(in, size_min(count_digits(in->at), 2));
    in->seconds += hours * SIXTY * minute;
    in->has_offset = true;
    return hours <= MOST_ZONE_HOURS && take_sixtieths(in, minute);
}

static bool add_number(date_parser *in, size_t digits)
{
    if (in->count == DATE_PARTS || digits > YEAR_DIGITS) {
        return false;
    }
    in->digits[in->count] = digits;
    in->numbers[in->count++] = take_number(in, digits);
    return true;
}

static bool take_digits(date_parser *in, bool follows_t)
{
    const size_t digits = count_digits(in->at);
    const char *next = in->at + digits + (in->at[digits] == ' ');
    const bool has_half =
        g_ascii_strncasecmp(next, "am", 2) == 0 || g_ascii_strncasecmp(next, "pm", 2) == 0;
    if (follows_t ? digits <= CLOCK_DIGITS : digits <= 2 && (in->at[digits] == ':' || has_half)) {
        return !in->has_time && take_time(in, digits);
    }
    if (digits == DATE_DIGITS) {
        in->has_marks = true;
        return add_number(in, YEAR_DIGITS) && add_number(in, 2) && add_number(in, 2);
    }
    return add_number(in, digits);
}

/* From 1; 0 unless the word is three or more letters of a name. */
static int find_name(text_span word, const char *const *names, size_t count)
{
    for (size_t i = 0; span_length(word) >= strlen("jan") && i < count; i++) {
        if (g_ascii_strncasecmp(word.start, names[i], span_length(word)) == 0) {
            return (int)i + 1;
        }
    }
    return 0;
}

int date_find_month(text_span word)
{
    return find_name(word, MONTHS, COUNT_OF(MONTHS));
}

static bool take_word(date_parser *in)
{
    text_span word = {in->at, in->at};
    while (g_ascii_isalpha(*word.end)) {
        word.end++;
    }
    in->at = word.end;
    if (span_equal(word, span_of("T")) && g_ascii_isdigit(*in->at)) {
        return take_digits(in, true);
    }
    if (in->has_time && span_is_listed(word, "am|pm")) {
        const bool fits = in->hour <= HALF_DAY_HOURS;
        in->hour = in->hour % HALF_DAY_HOURS + (span_is_listed(word, "pm") ? HALF_DAY_HOURS : 0);
        return fits;
    }
    if (!in->month && span_equal(word, span_of("Q")) && *in->at >= '1' && *in->at <= '4') {
        in->month = 3 * take_number(in, 1) - 2;
        return !g_ascii_isdigit(*in->at);
    }
    if (!in->month && (in->month = date_find_month(word))) {
        return true;
    }
    return span_is_listed(word, "z|utc|gmt|st|nd|rd|th|of|at") ||
           find_name(word, WEEKDAYS, COUNT_OF(WEEKDAYS));
}

static bool take_token(date_parser *in)
{
    if (g_ascii_isdigit(*in->at)) {
        return take_digits(in, false);
    }
    if (g_ascii_isalpha(*in->at)) {
        return take_word(in);
    }
    if (in->has_time && !in->has_offset && strchr("+-", *in->at) && g_ascii_isdigit(in->at[1])) {
        return take_offset(in);
    }
    if (take(in, "-") || take(in, "/") || take(in, ".") || take(in, "年") || take(in, "月")) {
        in->has_marks = true;
        return true;
    }
    return take(in, " ") || take(in, ",") || take(in, "日") || take(in, "\u00A0") ||
           take(in, "\u202F");
}

static int full_year(int year)
{
    return FIRST_SHORT_YEAR + (year + TWO_DIGITS - FIRST_SHORT_YEAR % TWO_DIGITS) % TWO_DIGITS;
}

static bool arrange(const date_parser *in, date_cell *date)
{
    if (in->count == 0) {
        date->is_clock = true;
        return in->has_time && !in->month;
    }
    const size_t place = in->digits[0] == YEAR_DIGITS ? 0 : in->count - 1; /* Of the year. */
    const bool is_short = in->digits[place] == 2;
    const int year = is_short ? full_year(in->numbers[place]) : in->numbers[place];
    const int *others = in->numbers + (place == 0);
    const size_t given = in->count + (in->month != 0);
    if (given == DATE_PARTS && !in->month && place > 0) {
        *date = (date_cell){.parts = {others[0], others[1], year},
                            .needs_order = true,
                            .may_start_with_year = is_short && in->digits[0] == 2,
                            .seconds = date->seconds};
    } else {
        date->parts[0] = year;
        date->parts[1] = in->month ? in->month : others[0];
        date->parts[2] = given == DATE_PARTS ? others[!in->month] : 1;
    }
    return (in->month || in->has_marks) && given >= 2 && given <= DATE_PARTS &&
           (is_short ? given == DATE_PARTS : in->digits[place] == YEAR_DIGITS);
}

static bool parse_number(double value, date_cell *date)
{
    const double FIRST_SECOND = 1e8; /* 1973 to 2286. */
    const double LAST_SECOND = 1e10;
    const double MILLI = 1e3;
    if (value >= (double)FIRST_YEAR * TWO_DIGITS * TWO_DIGITS && value < FIRST_SECOND) {
        const int digits = (int)value;
        *date = (date_cell){.parts = {digits / TWO_DIGITS / TWO_DIGITS,
                                      digits / TWO_DIGITS % TWO_DIGITS, digits % TWO_DIGITS}};
        return digits == value;
    }
    *date = (date_cell){.parts = {EPOCH_YEAR, 1, 1},
                        .seconds = value < LAST_SECOND ? value : value / MILLI};
    if (value >= FIRST_DAY && value <= LAST_DAY) {
        date->seconds = round((value - EPOCH_SPREADSHEET_DAY) * DAY_SECONDS);
        return true;
    }
    return date->seconds >= FIRST_SECOND && date->seconds < LAST_SECOND;
}

bool date_parse(const char *cell, date_cell *date)
{
    double value;
    if (cell_read_any_number(cell, &value)) {
        return parse_number(value, date);
    }
    date_parser in = {.at = cell};
    bool is_good = strlen(cell) <= LONGEST_CELL;
    while (is_good && *in.at) {
        is_good = take_token(&in);
    }
    *date = (date_cell){.seconds = in.seconds + (double)in.hour * SIXTY * SIXTY};
    return is_good && in.hour <= 2 * HALF_DAY_HOURS && arrange(&in, date);
}

bool date_to_seconds(const date_cell *date, clml_date_order order, double *seconds)
{
    *seconds = date->seconds;
    if (date->is_clock) {
        return true;
    }
    int year = date->parts[0];
    int month = date->parts[1];
    int day = date->parts[2];
    if (date->needs_order && order == CLML_DATE_YMD) {
        year = date->may_start_with_year ? full_year(year) : -1;
        day %= TWO_DIGITS;
    } else if (date->needs_order) {
        year = order != CLML_DATE_AUTO || date->parts[0] == month ? date->parts[2] : -1;
        month = date->parts[order == CLML_DATE_DMY];
        day = date->parts[order != CLML_DATE_DMY];
    }
    if (year == 0 || year == 1 || year == NEVER_YEAR) {
        *seconds = NAN;
        return true;
    }
    if (year < 0 || day > UINT8_MAX || month > G_DATE_DECEMBER ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year)) {
        return false;
    }
    GDate found;
    g_date_clear(&found, 1);
    g_date_set_dmy(&found, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    *seconds += ((double)g_date_get_julian(&found) - EPOCH_JULIAN_DAY) * DAY_SECONDS;
    return true;
}

const char *date_format(double seconds, bool is_clock, char buffer[DATE_TEXT_BYTES])
{
    const double FAR = 1e12;
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_utc((gint64)floor(CLAMP(seconds, -FAR, FAR)));
    const char *form = is_clock ? "%T" : fmod(seconds, DAY_SECONDS) == 0 ? "%F" : "%F %T";
    g_autofree char *text = time ? g_date_time_format(time, form) : NULL;
    g_strlcpy(buffer, text ? text : "?", DATE_TEXT_BYTES);
    return buffer;
}
