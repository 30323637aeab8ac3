#include "text/text.h"

#include "core/error.h"

enum {
    RUN_BYTES = 128, /* Compilers turn a loop of a fixed length into vector code. */
    MAX_TRAIL_BYTES = 3,
    TRAIL_MASK = 0xC0,
    TRAIL_BITS = 0x80,
};

clml_status text_load(input_source source, const char *encoding, clml_bytes **out,
                      clml_error *error)
{
    *out = NULL;
    g_auto(input_file) file = {0};
    const clml_status status = input_open(&file, source, error);
    return error_in_file(
        source.path, status == CLML_OK ? text_read(&file, encoding, 0, out, error) : status, error);
}

bool span_starts_with(text_span span, const char *prefix)
{
    return span_length(span) >= strlen(prefix) &&
           g_ascii_strncasecmp(span.start, prefix, strlen(prefix)) == 0;
}

static bool find_listed(text_span word, const char *list, bool as_suffix)
{
    for (const char *end = list; *end; list = end + 1) {
        for (end = list; *end && *end != '|'; end++) {
        }
        const size_t length = (size_t)(end - list);
        if ((length == span_length(word) || (as_suffix && length < span_length(word))) &&
            g_ascii_strncasecmp(word.end - length, list, length) == 0) {
            return true;
        }
    }
    return false;
}

bool span_is_listed(text_span word, const char *list)
{
    return find_listed(word, list, false);
}

bool span_has_listed_suffix(text_span word, const char *list)
{
    return find_listed(word, list, true);
}

bool span_read_count(text_span span, size_t *count)
{
    enum {
        DECIMAL_BASE = 10
    };
    size_t value = 0;
    for (const char *c = span.start; c < span.end; c++) {
        if (!g_ascii_isdigit(*c)) {
            return false;
        }
        value = size_add(size_mul(value, DECIMAL_BASE), (size_t)(*c - '0'));
    }
    if (count) {
        *count = value;
    }
    return span_length(span) > 0;
}

text_span span_skip_mark(text_span span)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    span.start += span_starts_with(span, MARK) ? strlen(MARK) : 0;
    return span;
}

text_span span_trim(text_span span)
{
    while (span.start < span.end && g_ascii_isspace(*span.start)) {
        span.start++;
    }
    while (span.start < span.end && g_ascii_isspace(span.end[-1])) {
        span.end--;
    }
    return span;
}

text_span span_next_field(text_span *rest)
{
    const char *start = rest->start;
    while (start < rest->end && g_ascii_isspace(*start)) {
        start++;
    }
    const char *end = start;
    while (end < rest->end && !g_ascii_isspace(*end)) {
        end++;
    }
    rest->start = end;
    return (text_span){start, end};
}

size_t span_count_fields(text_span text)
{
    size_t count = 0;
    while (span_length(span_next_field(&text))) {
        count++;
    }
    return count;
}

static bool is_ascii_run(const char *run)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < RUN_BYTES; i++) {
        bits |= (uint8_t)run[i] | (uint8_t)(run[i] - 1); /* A NUL wraps around. */
    }
    return bits <= INT8_MAX;
}

const char *span_find_invalid(text_span text)
{
    while (text.start < text.end) {
        const char *end = text.start + size_min(RUN_BYTES, span_length(text));
        if (end - text.start < RUN_BYTES || !is_ascii_run(text.start)) {
            for (int i = 0;
                 i < MAX_TRAIL_BYTES && end < text.end && (*end & TRAIL_MASK) == TRAIL_BITS; i++) {
                end++;
            }
            if (!g_utf8_validate_len(text.start, (size_t)(end - text.start), &end)) {
                return end;
            }
        }
        text.start = end;
    }
    return text.end;
}

static inline uint8_t count_run_line_ends(const char *run, size_t size)
{
    uint8_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += (run[i] == '\n') | ((run[i] == '\r') & (run[i + 1] != '\n'));
    }
    return count;
}

size_t span_count_line_ends(text_span text)
{
    size_t count = 0;
    for (; span_length(text) >= RUN_BYTES; text.start += RUN_BYTES) {
        count += count_run_line_ends(text.start, RUN_BYTES);
    }
    return count + count_run_line_ends(text.start, span_length(text));
}

bool text_next_line(text_lines *lines, text_span *line)
{
    if (lines->reader) {
        lines->next = text_reader_at(lines->reader, lines->offset);
    }
    if (!*lines->next) {
        return false;
    }
    const char *end = lines->next + strcspn(lines->next, "\r\n");
    *line = (text_span){lines->next, end};
    lines->next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->offset += (size_t)(lines->next - line->start);
    lines->number++;
    return true;
}

text_span text_next_filled_line(text_lines *lines)
{
    text_span line = span_of("");
    while (span_length(line) == 0 && text_next_line(lines, &line)) {
        line = span_trim(line);
    }
    return line;
}
