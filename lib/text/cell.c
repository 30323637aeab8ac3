#include "text/cell.h"

#include <float.h>
#include <math.h>

#include "text/date.h"
#include "text/number.h"
#include "text/table_rules.h"

enum {
    GROUP_DIGITS = 3,
    PERCENT = 100,
    ERROR_DIGITS = 3,
    YEAR_DIGITS = 4,
    LONGEST_DATE = 40
};

static const char DIGITS[] = "0123456789";

/* A spreadsheet's error in any language: "#DIV/0!", "#NAME?", "#WERT!", "#N/D", "#####" or
 * LibreOffice's "Err:502". */
static bool is_error_value(const char *cell)
{
    if (*cell != '#' && *cell != ' ') {
        const char *code = *cell == 'E' || *cell == 'F' ? strchr(cell, ':') : NULL;
        return code && (g_str_has_prefix(cell, "Err:") || g_str_has_prefix(cell, "Fehler:")) &&
               strspn(code + 1, DIGITS) == ERROR_DIGITS && !code[1 + ERROR_DIGITS];
    }
    const size_t length = strlen(cell);
    const bool is_capitalized_code = *cell == '#' && length > strlen("#N!") &&
                                     strchr("!?", cell[length - 1]) &&
                                     !strpbrk(cell, "abcdefghijklmnopqrstuvwxyz");
    return is_capitalized_code || (length >= strlen("###") && strspn(cell, "#") == length) ||
           span_is_listed(span_trim(span_of(cell)), ERROR_WORDS);
}

bool cell_is_missing(const char *cell)
{
    if (g_ascii_isdigit(*cell)) {
        return false;
    }
    const text_span text = span_trim(span_of(cell));
    return span_length(text) == 0 || span_is_listed(text, MISSING_WORDS) || is_error_value(cell);
}

bool cell_lacks_number(const char *cell)
{
    return !g_ascii_isdigit(cell[*cell == '-' || *cell == '$']) &&
           (cell_is_missing(cell) ||
            span_is_listed(span_trim(span_of(cell)), MISSING_NUMBER_WORDS));
}

bool cell_looks_numeric(const char *cell)
{
    bool has_digit = false;
    for (; *cell; cell++) {
        has_digit |= g_ascii_isdigit(*cell);
        if (!g_ascii_isdigit(*cell) && !strchr("+-.,eE%:/ ", *cell)) {
            return false;
        }
    }
    return has_digit;
}

static inline bool take(const char **at, const char *text)
{
    size_t length = 0;
    while (text[length] && (*at)[length] == text[length]) {
        length++;
    }
    *at += text[length] ? 0 : length;
    return !text[length];
}

static inline bool take_space(const char **at)
{
    return take(at, " ") || take(at, "\t") || take(at, "\u00A0") || take(at, "\u202F");
}

static inline void skip_spaces_and_currency(const char **at)
{
    while (**at && !g_ascii_isdigit(**at) &&
           (take_space(at) || take(at, "$") || take(at, "€") || take(at, "£") || take(at, "¥"))) {
    }
}

static inline size_t count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) {
        count++;
    }
    return count;
}

static inline size_t copy_digits(const char **at, char **to)
{
    const char *from = *at;
    char *into = *to;
    size_t count = 0;
    for (; g_ascii_isdigit(from[count]); count++) {
        into[count] = from[count];
    }
    *at += count;
    *to += count;
    return count;
}

/* Copies the digits before the decimal mark, without their separators. */
static inline void copy_whole_part(const char **at, char mark, char **to)
{
    const bool starts_with_zero = **at == '0';
    const size_t leading = copy_digits(at, to);
    if (starts_with_zero || leading == 0 || leading > GROUP_DIGITS) {
        return;
    }
    const char *next = *at;
    while ((take(&next, mark == '.' ? "," : ".") || take_space(&next) || take(&next, "'") ||
            take(&next, "’")) &&
           count_digits(next) == GROUP_DIGITS) {
        copy_digits(&next, to);
        *at = next;
    }
}

bool cell_read_number(const char *cell, char mark, double *value)
{
    if (strlen(cell) >= CELL_LONGEST_NUMBER) {
        return false;
    }
    char plain[CELL_LONGEST_NUMBER];
    char *to = plain;
    skip_spaces_and_currency(&cell);
    const bool is_bracketed = take(&cell, "("); /* An accountant's minus. */
    if (is_bracketed || take(&cell, "-") || take(&cell, "\u2212")) {
        *to++ = '-';
    } else {
        take(&cell, "+");
    }
    skip_spaces_and_currency(&cell);
    copy_whole_part(&cell, mark, &to);
    if (*cell == mark) {
        cell++;
        *to++ = '.';
        copy_digits(&cell, &to);
    }
    if (*cell == 'e' || *cell == 'E') {
        *to++ = *cell++;
        if (*cell == '-' || *cell == '+') {
            *to++ = *cell++;
        }
        copy_digits(&cell, &to);
    }
    *to = '\0';
    skip_spaces_and_currency(&cell);
    const bool has_last_minus = to > plain && *plain != '-' && take(&cell, "-");
    const bool is_percent = take(&cell, "%");
    if (to == plain || is_bracketed != take(&cell, ")") || *cell) {
        return false;
    }
    double read = 0;
    const bool is_whole_text = number_read(plain, to, '.', &read) == to;
    read = is_percent ? read / PERCENT : read;
    *value = has_last_minus ? -read : read;
    return is_whole_text && fabs(*value) <= FLT_MAX;
}

bool cell_read_any_number(const char *cell, double *value)
{
    return cell_read_number(cell, '.', value) || cell_read_number(cell, ',', value);
}

bool cell_read_plain_number(text_span text, double *value)
{
    if (span_length(text) == 0) {
        return false;
    }
    char *end;
    *value = g_ascii_strtod(text.start, &end);
    return end == text.end && fabs(*value) <= FLT_MAX;
}

bool cell_is_year(double value)
{
    return value >= FIRST_YEAR && value <= LAST_YEAR && value == floor(value);
}

static bool names_month(const char *cell)
{
    for (const char *word = cell; *word;) {
        size_t length = 0;
        while (g_ascii_isalpha(word[length])) {
            length++;
        }
        if (date_find_month((text_span){word, word + length})) {
            return true;
        }
        word += size_max(length, 1);
    }
    return false;
}

static bool has_year(const char *cell)
{
    while (*(cell += strcspn(cell, DIGITS))) {
        const size_t digits = count_digits(cell);
        if (digits == YEAR_DIGITS && (*cell == '1' || *cell == '2')) {
            return true;
        }
        cell += digits;
    }
    return false;
}

/* Whether it has three numbers with the same separator between them, or hours and minutes. */
static bool has_date_shape(const char *cell)
{
    const size_t first = count_digits(cell);
    const char mark = cell[first];
    if (first == 0 || first > YEAR_DIGITS || !mark || !strchr("-/.:", mark)) {
        return false;
    }
    const char *rest = cell + first + 1;
    const size_t second = count_digits(rest);
    if (mark == ':') {
        return second == 2;
    }
    if (second == 0 || second > 2 || rest[second] != mark) {
        return false;
    }
    rest += second + 1;
    const size_t third = count_digits(rest);
    return (first == YEAR_DIGITS ? third > 0 : third == 2 || third == YEAR_DIGITS) &&
           !(rest[third] == mark && g_ascii_isdigit(rest[third + 1]));
}

cell_date cell_find_date(const char *cell)
{
    if (strlen(cell) > LONGEST_DATE || !strpbrk(cell, DIGITS)) {
        return CELL_NO_DATE;
    }
    if (!has_date_shape(cell) && !names_month(cell)) {
        date_cell date;
        return date_parse(cell, &date) && date_to_seconds(&date, CLML_DATE_DMY, &(double){0})
                   ? CELL_MAYBE_DATE
                   : CELL_NO_DATE;
    }
    return has_year(cell) || cell[count_digits(cell)] == '/' ? CELL_DATE : CELL_MAYBE_DATE;
}
