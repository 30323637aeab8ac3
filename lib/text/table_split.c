#include "text/table_split.h"

#include "core/error.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    VECTOR_BYTES = 16
};

typedef char byte_vector __attribute__((vector_size(VECTOR_BYTES)));

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_padding(char c, char delimiter)
{
    return (c == ' ' || c == '\t') && c != delimiter;
}

/* The first lane that holds `stop` or a line end, or VECTOR_BYTES. */
static inline size_t find_stop(byte_vector bytes, char stop)
{
    const byte_vector found = (byte_vector)((bytes == stop) | (bytes == '\n') | (bytes == '\r'));
    unsigned lanes = 1U << VECTOR_BYTES;
#ifdef __SSE2__
    lanes |= (unsigned)_mm_movemask_epi8((__m128i)found);
#else
    for (unsigned lane = 0; lane < VECTOR_BYTES; lane++) {
        lanes |= ((unsigned)found[lane] & 1U) << lane;
    }
#endif
    return (size_t)__builtin_ctz(lanes);
}

/* Text is read at `at`, and cells are written at `to`. */
typedef struct cursor {
    const char *at;
    const char *end;
    char *to;
} cursor;

static inline bool is_at_line_end(const cursor *c)
{
    return c->at == c->end || is_line_end(*c->at);
}

/* Copies up to `stop` or the line's end. It may write a vector past that. */
static inline void copy_until(cursor *c, char stop)
{
    while (c->end - c->at >= VECTOR_BYTES) {
        byte_vector bytes;
        memcpy(&bytes, c->at, sizeof bytes);
        memcpy(c->to, &bytes, sizeof bytes);
        const size_t count = find_stop(bytes, stop);
        c->at += count;
        c->to += count;
        if (count < VECTOR_BYTES) {
            return;
        }
    }
    while (!is_at_line_end(c) && *c->at != stop) {
        *c->to++ = *c->at++;
    }
}

static inline void skip_white_space(cursor *c)
{
    while (!is_at_line_end(c) && g_ascii_isspace(*c->at)) {
        c->at++;
    }
}

static inline void skip_padding(cursor *c, char delimiter)
{
    if (delimiter == ' ') {
        skip_white_space(c);
    }
    while (c->at < c->end && is_padding(*c->at, delimiter)) {
        c->at++;
    }
}

static inline void copy_unquoted(cursor *c, char delimiter)
{
    if (delimiter == ' ') {
        while (c->at < c->end && !g_ascii_isspace(*c->at)) {
            *c->to++ = *c->at++;
        }
        return;
    }
    const char *first = c->at;
    copy_until(c, delimiter);
    for (const char *last = c->at; last > first && is_padding(last[-1], 0); last--) {
        c->to--;
    }
}

/* Copies up to the closing quote, and goes past it. False if the line ends first. */
static inline bool copy_quoted(cursor *c, char quote)
{
    for (copy_until(c, quote); !is_at_line_end(c); copy_until(c, quote)) {
        if (++c->at == c->end || *c->at != quote) {
            return true;
        }
        *c->to++ = *c->at++;
    }
    *c->to++ = '\n';
    return false;
}

static inline bool start_cell(record_list *list, const char *to)
{
    array *starts = &list->cells.starts;
    size_t *start = starts->count < starts->capacity ? (size_t *)starts->items + starts->count++
                                                     : array_extend(starts, 1, sizeof *start);
    if (start) {
        *start = (size_t)(to - (const char *)list->cells.text.items);
    }
    return start != NULL;
}

static bool mark_last_cell_quoted(record_list *list)
{
    const size_t more = strings_count(&list->cells) - list->quoted.count;
    bool *marks = array_append(&list->quoted, more, sizeof *marks);
    if (marks) {
        marks[more - 1] = true;
    }
    return marks != NULL;
}

typedef enum cell_end {
    CELL_HAS_NEXT,
    CELL_IS_LAST,
    CELL_GOES_ON, /* In the next line. */
    CELL_HAS_STRAY_TEXT,
    CELL_IS_PAST_LIMIT,
    CELL_LACKS_MEMORY,
} cell_end;

/* Goes past the delimiter that follows a cell. */
static inline cell_end leave_cell(cursor *c, char delimiter)
{
    if (c->at < c->end && *c->at == delimiter && delimiter != ' ') {
        c->at++;
        return CELL_HAS_NEXT;
    }
    const char *after_cell = c->at;
    skip_padding(c, delimiter);
    if (is_at_line_end(c)) {
        return CELL_IS_LAST;
    }
    if (delimiter == ' ') {
        return c->at > after_cell ? CELL_HAS_NEXT : CELL_HAS_STRAY_TEXT;
    }
    return *c->at++ == delimiter ? CELL_HAS_NEXT : CELL_HAS_STRAY_TEXT;
}

/* Splits up to the line's end. The hot loop of every table: it works on copies, since the compiler
 * must assume that each byte written changes whatever is behind a pointer. */
static cell_end split_cells(splitter *with, cursor *place, bool is_in_quotes)
{
    record_list *list = with->list;
    const char delimiter = (char)(is_line_end(with->delimiter) ? 0 : with->delimiter);
    const char quote = (char)(list->quote == delimiter ? 0 : list->quote);
    cursor c = *place;
    size_t count = with->open.count;
    size_t filled = with->open.filled;
    cell_end outcome = CELL_HAS_NEXT;
    for (; outcome == CELL_HAS_NEXT; is_in_quotes = false) {
        const char *first = is_in_quotes ? NULL : c.to;
        if (!is_in_quotes) {
            if (count == SPLIT_MAX_COLUMNS || !start_cell(list, c.to)) {
                return count == SPLIT_MAX_COLUMNS ? CELL_IS_PAST_LIMIT : CELL_LACKS_MEMORY;
            }
            skip_padding(&c, delimiter);
            is_in_quotes = c.at < c.end && *c.at == quote;
            c.at += is_in_quotes;
            if (is_in_quotes && !mark_last_cell_quoted(list)) {
                return CELL_LACKS_MEMORY;
            }
        }
        if (!is_in_quotes) {
            copy_unquoted(&c, delimiter);
        } else if (!copy_quoted(&c, quote)) {
            outcome = CELL_GOES_ON;
            break;
        }
        count++;
        filled += c.to != first;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only `first` may be NULL. */
        *c.to++ = '\0';
        outcome = leave_cell(&c, delimiter);
    }
    with->open.count = count;
    with->open.filled = filled;
    *place = c;
    return outcome;
}

static cell_end split_record(splitter *with, cursor *c)
{
    with->open = (record){.first = strings_count(&with->list->cells), .line = with->line};
    cursor blank = *c;
    skip_white_space(&blank);
    if (!is_at_line_end(&blank)) {
        return split_cells(with, c, false);
    }
    *c = blank;
    *c->to++ = '\0';
    return start_cell(with->list, blank.to) ? CELL_IS_LAST : CELL_LACKS_MEMORY;
}

/* Stray quotes show by joining whole rows into one record. */
static void count_long_record(splitter *with, text_span line, bool is_first, bool is_last)
{
    if ((is_first && is_last) || span_length(line) == 0) {
        return;
    }
    const size_t tabs = records_count_byte(line, '\t');
    /* An indented line is a paragraph, not a row. */
    with->line_tabs = is_first || (tabs == with->line_tabs && *line.start != '\t') ? tabs : 0;
    if (is_last) {
        with->list->long_records++;
        with->list->joined_records +=
            with->line_tabs > 0 && with->line_tabs + 1 == with->open.count;
    }
}

static clml_status refuse(cell_end outcome, size_t line, clml_error *error)
{
    if (outcome == CELL_LACKS_MEMORY) {
        return FAIL_MEMORY(error, "the table");
    }
    if (outcome == CELL_IS_PAST_LIMIT) {
        return FAIL(error, CLML_ERROR_LIMIT, "line %zu: more than the limit of %d columns", line,
                    SPLIT_MAX_COLUMNS);
    }
    return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: %s", line,
                outcome == CELL_GOES_ON ? "a quoted cell is never closed"
                                        : "a quoted cell goes on after its closing quote; quotes "
                                          "inside it must be doubled");
}

clml_status split_line(splitter *with, text_span *rest, clml_error *error)
{
    array *text = &with->list->cells.text;
    /* Each cell's NUL takes the place of a delimiter, or of the line's end. */
    cursor c = {rest->start, rest->end,
                array_extend(text, span_length(*rest) + 1 + VECTOR_BYTES, 1)};
    if (!c.to) {
        return refuse(CELL_LACKS_MEMORY, 0, error);
    }
    with->line++;
    const bool is_first = with->open.line == 0;
    const cell_end outcome = is_first ? split_record(with, &c) : split_cells(with, &c, true);
    text->count = (size_t)(c.to - (char *)text->items);
    if (outcome != CELL_IS_LAST && outcome != CELL_GOES_ON) {
        return refuse(outcome, with->open.line, error);
    }
    count_long_record(with, (text_span){rest->start, c.at}, is_first, outcome == CELL_IS_LAST);
    const bool is_crlf = c.end - c.at >= 2 && c.at[0] == '\r' && c.at[1] == '\n';
    rest->start = c.at + (c.at < c.end) + is_crlf;
    if (outcome == CELL_IS_LAST) {
        if (!array_add(&with->list->records, &with->open, 1, sizeof with->open)) {
            return refuse(CELL_LACKS_MEMORY, 0, error);
        }
        with->open.line = 0;
    }
    return CLML_OK;
}

clml_status split_finish(const splitter *with, clml_error *error)
{
    return with->open.line ? refuse(CELL_GOES_ON, with->open.line, error) : CLML_OK;
}

/* The next `stop` or line end, or `end`. */
static const char *skip_until(const char *at, const char *end, char stop)
{
    for (; end - at >= VECTOR_BYTES; at += VECTOR_BYTES) {
        byte_vector bytes;
        memcpy(&bytes, at, sizeof bytes);
        const size_t count = find_stop(bytes, stop);
        if (count < VECTOR_BYTES) {
            return at + count;
        }
    }
    while (at < end && *at != stop && !is_line_end(*at)) {
        at++;
    }
    return at;
}

/* Whether a cell starts at `at`, which is outside quotes in the record that starts at `first`. */
static bool starts_cell(const char *first, const char *at, char delimiter)
{
    if (delimiter == ' ') {
        return at == first || g_ascii_isspace(at[-1]);
    }
    while (at > first && is_padding(at[-1], delimiter)) {
        at--;
    }
    return at == first || at[-1] == delimiter;
}

const char *split_find_open_record(text_span text, char delimiter, char quote,
                                   bool starts_in_quotes)
{
    bool is_in_quotes = starts_in_quotes;
    const char *first = text.start;
    const bool has_quotes = quote != delimiter && memchr(text.start, quote, span_length(text));
    const char *at = has_quotes ? text.start : text.end;
    while ((at = skip_until(at, text.end, quote)) < text.end) {
        const char *found = at++;
        if (*found != quote) {
            first = is_in_quotes ? first : at;
        } else if (!is_in_quotes) {
            is_in_quotes = starts_cell(first, found, delimiter);
        } else if (at < text.end && *at == quote) {
            at++;
        } else if (at == text.end || *at == delimiter || g_ascii_isspace(*at)) {
            is_in_quotes = false;
        } else {
            return text.end; /* Splitting fails here. */
        }
    }
    return is_in_quotes ? first : text.end;
}
